//! `From` where every value fits, and `TryFrom` elsewhere.

use super::{Int, OutOfRange};

/// Why `value` doesn't fit.
#[cold]
fn refuse<P: Copy + TryInto<i128> + TryInto<u128>>(
    value: P,
    bits: u32,
    signed: bool,
) -> OutOfRange {
    match TryInto::<u128>::try_into(value) {
        Ok(magnitude) => OutOfRange::new(false, magnitude, bits, signed),
        Err(_) => {
            let magnitude = TryInto::<i128>::try_into(value).map_or(0, i128::unsigned_abs);
            OutOfRange::new(true, magnitude, bits, signed)
        }
    }
}

/// A row sorts the primitives by how they stand to the integers kept in `$base`.
macro_rules! conversions {
    ($($base:ident: narrower [$($narrow:ident)*] wider [$($wide:ident)*] neither [$($other:ident)*])*) => {$(
        $(
            impl<const N: u32> From<$narrow> for Int<$base, N> {
                #[inline(always)]
                fn from(value: $narrow) -> Self {
                    Self(value as $base)
                }
            }

            impl<const M: u32, const N: u32> From<Int<$narrow, M>> for Int<$base, N> {
                #[inline(always)]
                fn from(value: Int<$narrow, M>) -> Self {
                    Self(value.0 as $base)
                }
            }
        )*
        $(
            impl<const N: u32> From<Int<$base, N>> for $wide {
                #[inline(always)]
                fn from(value: Int<$base, N>) -> Self {
                    value.0 as $wide
                }
            }
        )*
        conversions!(@checked $base from [$($wide)* $($other)*] into [$($narrow)* $($other)*]);
    )*};
    (@checked $base:ident from [$($from:ident)*] into [$($into:ident)*]) => {
        $(
            impl<const N: u32> TryFrom<$from> for Int<$base, N> {
                type Error = OutOfRange;

                #[inline(always)]
                fn try_from(value: $from) -> Result<Self, OutOfRange> {
                    // A value fits if it survives the trip there and back with its sign.
                    let narrowed = Self::wrapping_new(value as $base);
                    if narrowed.0 as $from == value && (narrowed.0 > 0) == (value > 0) {
                        Ok(narrowed)
                    } else {
                        Err(refuse(value, N, $base::MIN != 0))
                    }
                }
            }
        )*
        $(
            impl<const N: u32> TryFrom<Int<$base, N>> for $into {
                type Error = OutOfRange;

                #[inline]
                fn try_from(value: Int<$base, N>) -> Result<Self, OutOfRange> {
                    Self::try_from(value.0).map_err(|_| refuse(value.0, Self::BITS, Self::MIN != 0))
                }
            }
        )*
    };
}

conversions! {
    u8: narrower [] wider [u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize] neither []
    u16: narrower [u8] wider [u16 u32 u64 u128 usize i16 i32 i64 i128 isize] neither [i8]
    u32: narrower [u8 u16] wider [u32 u64 u128 i32 i64 i128] neither [usize i8 i16 isize]
    u64: narrower [u8 u16 u32] wider [u64 u128 i64 i128] neither [usize i8 i16 i32 isize]
    u128: narrower [u8 u16 u32 u64] wider [u128 i128] neither [usize i8 i16 i32 i64 isize]
    i8: narrower [] wider [i8 i16 i32 i64 i128 isize] neither [u8 u16 u32 u64 u128 usize]
    i16: narrower [u8 i8] wider [i16 i32 i64 i128 isize] neither [u16 u32 u64 u128 usize]
    i32: narrower [u8 u16 i8 i16] wider [i32 i64 i128] neither [u32 u64 u128 usize isize]
    i64: narrower [u8 u16 u32 i8 i16 i32] wider [i64 i128] neither [u64 u128 usize isize]
    i128: narrower [u8 u16 u32 u64 i8 i16 i32 i64] wider [i128] neither [u128 usize isize]
}

/// A width as a type, since stable Rust has no `where M < N`.
pub struct Width<const N: u32>;

/// Holds for `Width<M>` when `M < N` and both are kept in primitives of one size.
#[diagnostic::on_unimplemented(message = "`From` only widens; narrow with `try_from(value.get())`")]
pub trait Below<const N: u32> {}

/// Implements [`Below`] for every pair of an ascending list.
macro_rules! ascending {
    () => {};
    ($low:literal $($high:literal)*) => {
        $(#[diagnostic::do_not_recommend] impl $crate::int::convert::Below<$high> for $crate::int::convert::Width<$low> {})*
        $crate::int::convert::ascending!($($high)*);
    };
}
pub(super) use ascending;

macro_rules! widen_within_a_size {
    ($($from:ident $to:ident,)*) => {$(
        impl<const M: u32, const N: u32> From<Int<$from, M>> for Int<$to, N>
        where
            Width<M>: Below<N>,
        {
            #[inline(always)]
            fn from(value: Int<$from, M>) -> Self {
                Self(value.0 as $to)
            }
        }
    )*};
}

widen_within_a_size! {
    u8 u8, u16 u16, u32 u32, u64 u64, u128 u128,
    u8 i8, u16 i16, u32 i32, u64 i64, u128 i128,
    i8 i8, i16 i16, i32 i32, i64 i64, i128 i128,
}

impl<const N: u32> From<bool> for Int<u8, N> {
    #[inline(always)]
    fn from(value: bool) -> Self {
        Self(value as u8)
    }
}

impl From<Int<u8, 1>> for bool {
    #[inline(always)]
    fn from(value: Int<u8, 1>) -> Self {
        value.0 != 0
    }
}
