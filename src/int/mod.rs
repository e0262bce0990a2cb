//! Integers of the widths that Rust lacks.

mod convert;
pub(crate) mod names;
mod range;
#[cfg(feature = "serde")]
mod serde;

use core::fmt;

use crate::support::limbs::low_bits;
pub use range::OutOfRange;

/// An integer of `N` bits, kept in `T`, the smallest primitive that holds it.
///
/// Name it by an alias such as [`u11`](type@crate::u11) or [`i10`](type@crate::i10). Safe code
/// can't make one that is out of range, so a setter that takes one needs no check.
///
/// ```
/// use gpu_instr::{i10, u11};
///
/// assert_eq!(i10!(-3).get(), -3); // a literal is checked at compile time
/// assert_eq!(u11::new(2048), None);
/// assert_eq!(u11::wrapping_new(2049), u11!(1));
/// let error = u11::try_from(-1_i32).unwrap_err();
/// assert_eq!(error.to_string(), "-1 does not fit u11 (0 to 2047)");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Int<T, const N: u32>(pub(crate) T);

macro_rules! methods {
    ($($base:ident above $floor:literal, |$value:ident| $wrap:expr;)*) => {$(
        impl<const N: u32> Int<$base, N> {
            const SPARE: u32 = {
                assert!($floor < N && N < $base::BITS, "use an alias such as u11 or i10");
                $base::BITS - N
            };
            /// The width in bits.
            pub const BITS: u32 = N;
            /// The smallest value.
            pub const MIN: Self = Self($base::MIN >> Self::SPARE);
            /// The largest value.
            pub const MAX: Self = Self($base::MAX >> Self::SPARE);
            /// Zero.
            pub const ZERO: Self = Self(0);

            /// `value`, if it is in range.
            #[inline(always)]
            #[must_use]
            pub const fn new(value: $base) -> Option<Self> {
                if Self::MIN.0 <= value && value <= Self::MAX.0 { Some(Self(value)) } else { None }
            }

            /// The low `N` bits of `value`.
            #[inline(always)]
            #[must_use]
            pub const fn wrapping_new($value: $base) -> Self {
                Self($wrap)
            }

            /// The value as a primitive.
            #[inline(always)]
            #[must_use]
            pub const fn get(self) -> $base {
                self.0
            }

            /// Behind the literal macros, which call it in a constant.
            #[doc(hidden)]
            #[track_caller]
            pub const fn __literal(value: i128) -> Self {
                crate::support::check::fits("the literal", value, N, $base::MIN != 0);
                Self(value as $base)
            }

            #[doc(hidden)]
            #[track_caller]
            pub const fn __constant(value: $base) -> Self {
                Self::__literal(value as i128)
            }
        }
    )*};
}

methods! {
    u8 above 0, |value| value & Self::MAX.0;
    u16 above 8, |value| value & Self::MAX.0;
    u32 above 16, |value| value & Self::MAX.0;
    u64 above 32, |value| value & Self::MAX.0;
    u128 above 64, |value| value & Self::MAX.0;
    i8 above 0, |value| value << Self::SPARE >> Self::SPARE;
    i16 above 8, |value| value << Self::SPARE >> Self::SPARE;
    i32 above 16, |value| value << Self::SPARE >> Self::SPARE;
    i64 above 32, |value| value << Self::SPARE >> Self::SPARE;
    i128 above 64, |value| value << Self::SPARE >> Self::SPARE;
}

macro_rules! formats {
    ($($format:ident)*) => {$(
        impl<T: fmt::$format, const N: u32> fmt::$format for Int<T, N> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

formats!(Debug Display);

/// As for a primitive, a negative value shows its two's complement in its own width.
macro_rules! radixes {
    ($($format:ident)*) => {$(radixes!(@ $format: u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);)*};
    (@ $format:ident: $($base:ident)*) => {$(
        impl<const N: u32> fmt::$format for Int<$base, N> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$format::fmt(&low_bits(self.0 as u128, N), f)
            }
        }
    )*};
}

radixes!(LowerHex UpperHex Binary Octal);
