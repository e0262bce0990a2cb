//! Replacing a `bool` or an [`Int`] within one limb. There is a module for each type of limb.
//!
//! Most fields are of these types, and `cargo check` gets through one call sooner than through the
//! same masks and shifts written out. They are too small to cost much in an unoptimised build.

use crate::Int;

macro_rules! limbs {
    ($($module:ident $limb:ident: $($base:ident)*;)*) => {$(
        pub mod $module {
            use super::Int;

            #[inline(always)]
            pub const fn bool(limb: $limb, value: bool, lsb: u32) -> $limb {
                limb & !(1 << lsb) | (value as $limb) << lsb
            }

            $(
                #[inline(always)]
                pub const fn $base<const N: u32>(limb: $limb, value: Int<$base, N>, lsb: u32) -> $limb {
                    // Only a signed value has bits above its width.
                    let ones = const { $limb::MAX >> ($limb::BITS - N) };
                    let above = const { if $base::MIN == 0 { $limb::MAX } else { 0 } };
                    limb & !(ones << lsb) | (value.0 as $limb & (ones | above)) << lsb
                }
            )*
        }
    )*};
}

limbs! {
    in_u8 u8: u8 i8;
    in_u16 u16: u8 i8 u16 i16;
    in_u32 u32: u8 i8 u16 i16 u32 i32;
    in_u64 u64: u8 i8 u16 i16 u32 i32 u64 i64;
}
