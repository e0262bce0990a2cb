//! modular-bitfield in both directions: its types as our fields, and ours in its structs.

use core::fmt;
use core::marker::PhantomData;

use modular_bitfield::Specifier;
use modular_bitfield::error::{InvalidBitPattern, OutOfBounds};

use crate::layout::Kind;
use crate::support::limbs::{join, low_bits, split};
use crate::{FieldType, Int, Layout, support};

/// A [`Specifier`] type of modular-bitfield as a field.
///
/// It holds the raw bits, so the word's accessors stay `const` and no bit is lost.
///
/// ```
/// use gpu_instr::{Modular, gpu_instr, u6};
///
/// #[derive(modular_bitfield::Specifier, Debug, PartialEq)]
/// enum Rounding { Nearest, Up, Down, Zero }
///
/// #[gpu_instr(bits = 8)]
/// struct Convert {
///     rounding: Modular<Rounding>,
///     dst: u6,
/// }
///
/// let word = Convert::new().with_rounding(Modular::new(Rounding::Down)?);
/// assert_eq!(word.rounding().get(), Ok(Rounding::Down));
/// # Ok::<(), modular_bitfield::error::OutOfBounds>(())
/// ```
pub struct Modular<T> {
    raw: u128,
    specifier: PhantomData<fn() -> T>,
}

impl<T: Specifier<Bytes: Bytes>> Modular<T> {
    /// The bits of `value`.
    ///
    /// # Errors
    ///
    /// If `value` doesn't fit, as 8 doesn't fit `B3`.
    #[inline]
    pub fn new(value: T::InOut) -> Result<Self, OutOfBounds> {
        let raw = T::into_bytes(value)?.into();
        Some(Self::wrapping(raw)).filter(|field| field.raw == raw).ok_or(OutOfBounds)
    }

    /// The value with these bits.
    ///
    /// # Errors
    ///
    /// If there is none, as in an enum with holes.
    #[inline]
    pub fn get(self) -> Result<T::InOut, InvalidBitPattern<T::Bytes>> {
        T::from_bytes(T::Bytes::wrapping(self.raw))
    }

    #[inline(always)]
    const fn wrapping(raw: u128) -> Self {
        Self { raw: low_bits(raw, T::BITS as u32), specifier: PhantomData }
    }
}

impl<T> Copy for Modular<T> {}

impl<T> Clone for Modular<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Eq for Modular<T> {}

impl<T> PartialEq for Modular<T> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<T> fmt::Debug for Modular<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.raw.fmt(f)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Specifier<Bytes: Bytes>> FieldType for Modular<T> {
    const BITS: u32 = T::BITS as u32;
    const LAYOUT: &'static Layout = &support::layout("", T::BITS as u32, Kind::Unsigned);
    const DEFAULT: Self = Self::wrapping(0);
    type Raw = <T::Bytes as Bytes>::Raw;
    type Codec = Codec<T, Self::Raw>;
}

/// The primitives in which a `Specifier` travels.
pub trait Bytes: Into<u128> {
    type Raw;

    fn wrapping(raw: u128) -> Self;
}

/// Converts a `Modular<T>` from and to raw bits of type `R`.
pub struct Codec<T, R>(PhantomData<(T, R)>);

macro_rules! raw_forms {
    ($($($bytes:ident)*: |$raw:ident: $raw_type:ty| $decode:expr, |$value:ident| $encode:expr;)*) => {$(
        $(
            impl Bytes for $bytes {
                type Raw = $raw_type;

                #[inline(always)]
                fn wrapping(raw: u128) -> Self {
                    raw as Self
                }
            }
        )*

        impl<T: Specifier<Bytes: Bytes>> Codec<T, $raw_type> {
            #[inline(always)]
            pub const fn __wrapping_from_raw($raw: $raw_type) -> Modular<T> {
                Modular::wrapping($decode)
            }

            #[inline(always)]
            pub const fn __to_raw($value: Modular<T>) -> $raw_type {
                $encode
            }
        }
    )*};
}

raw_forms! {
    u8 u16 u32 u64: |raw: u64| raw as u128, |value| value.raw as u64;
    u128: |raw: [u64; 2]| join(raw), |value| split(value.raw);
}

macro_rules! integers {
    ($($bytes:ident: $($base:ident)*;)*) => {$($(
        impl<const N: u32> Specifier for Int<$base, N> {
            const BITS: usize = N as usize;
            type Bytes = $bytes;
            type InOut = Self;

            #[inline]
            fn into_bytes(value: Self) -> Result<$bytes, OutOfBounds> {
                Ok(value.get() as $bytes & Int::<$bytes, N>::MAX.get())
            }

            #[inline]
            fn from_bytes(bytes: $bytes) -> Result<Self, InvalidBitPattern<$bytes>> {
                match Int::<$bytes, N>::new(bytes) {
                    Some(_) => Ok(Self::wrapping_new(bytes as $base)),
                    None => Err(InvalidBitPattern::new(bytes)),
                }
            }
        }
    )*)*};
}

integers! {
    u8: u8 i8;
    u16: u16 i16;
    u32: u32 i32;
    u64: u64 i64;
    u128: u128 i128;
}
