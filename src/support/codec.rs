//! The built-in field types.
//!
//! The macro converts these inline when it knows them by name. Behind an alias they go through
//! a codec, as any other type does.

use core::marker::PhantomData;

use super::layout;
use super::limbs::{join, split};
use crate::layout::Kind;
use crate::{FieldType, Int, Layout};

/// Converts `T` from and to raw bits.
pub struct Codec<T>(PhantomData<T>);

macro_rules! field_type {
    (
        [$($generics:tt)*] $type:ty, $name:literal, $bits:expr, $kind:ident, $default:expr,
        |$raw:ident: $raw_type:ty| $decode:expr, |$value:ident| $encode:expr
    ) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> FieldType for $type {
            const BITS: u32 = $bits;
            const LAYOUT: &'static Layout = &layout($name, $bits, Kind::$kind);
            const DEFAULT: Self = $default;
            type Raw = $raw_type;
            type Codec = Codec<Self>;
        }

        impl<$($generics)*> Codec<$type> {
            #[inline(always)]
            pub const fn __wrapping_from_raw($raw: $raw_type) -> $type {
                $decode
            }

            #[inline(always)]
            pub const fn __to_raw($value: $type) -> $raw_type {
                $encode
            }
        }
    };
}

field_type!([] bool, "bool", 1, Bool, false, |raw: u64| raw & 1 != 0, |value| value as u64);
field_type!([] f32, "f32", 32, Float, 0.0, |raw: u64| f32::from_bits(raw as u32), |value| value.to_bits() as u64);
field_type!([] f64, "f64", 64, Float, 0.0, |raw: u64| f64::from_bits(raw), |value| value.to_bits());

macro_rules! integers {
    ($kind:ident: $($narrow:ident)*, $wide:ident) => {
        $(
            field_type!(
                [] $narrow, "", $narrow::BITS, $kind, 0,
                |raw: u64| raw as $narrow,
                |value| value as u64 & const { u64::MAX >> (64 - $narrow::BITS) }
            );
            field_type!(
                [const N: u32] Int<$narrow, N>, "", N, $kind, Self::ZERO,
                |raw: u64| Int::<$narrow, N>::wrapping_new(raw as $narrow),
                |value| value.get() as u64 & const { u64::MAX >> (64 - N) }
            );
        )*
        field_type!(
            [] $wide, "", 128, $kind, 0,
            |raw: [u64; 2]| join(raw) as $wide,
            |value| split(value as u128)
        );
        field_type!(
            [const N: u32] Int<$wide, N>, "", N, $kind, Self::ZERO,
            |raw: [u64; 2]| Int::<$wide, N>::wrapping_new(join(raw) as $wide),
            |value| split(value.get() as u128 & const { u128::MAX >> (128 - N) })
        );
    };
}

integers!(Unsigned: u8 u16 u32 u64, u128);
integers!(Signed: i8 i16 i32 i64, i128);
