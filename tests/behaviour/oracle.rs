//! The same layouts in modular-bitfield, which shares no code with this crate.

#![allow(dead_code, reason = "modular-bitfield warns of an unused `new`")]

use gpu_instr::{gpu_instr, u3, u5, u7, u9, u11, u13, u17, u31, u33, u61, u63, u65, u70, u127};
use modular_bitfield::prelude::*;
use proptest::prelude::*;

macro_rules! both {
    ($($test:ident $bits:literal { $($field:ident $set:ident: $ours:ident $theirs:ident,)* })*) => {$(
        #[test]
        fn $test() {
            #[gpu_instr(bits = $bits)]
            struct Ours { $($field: $ours),* }

            #[bitfield]
            #[derive(Clone)]
            struct Theirs { $($field: $theirs),* }

            proptest!(crate::seeded(), |(old: [u8; $bits / 8], new: [u8; $bits / 8])| {
                let (mut ours, mut theirs) = (Ours::from_le_bytes(old), Theirs::from_bytes(old));
                let (our_source, their_source) = (Ours::from_le_bytes(new), Theirs::from_bytes(new));
                $(
                    prop_assert_eq!(u128::from(ours.$field()), u128::from(theirs.$field()));
                    prop_assert_eq!(u128::from(ours.to_fields().$field), u128::from(theirs.$field()));
                    ours.$set(our_source.$field());
                    theirs.$set(their_source.$field());
                    let bytes = theirs.clone().into_bytes();
                    prop_assert_eq!(ours.to_le_bytes(), bytes);
                    prop_assert_eq!(Ours::from_fields(ours.to_fields()).to_le_bytes(), bytes);

                )*
            });
        }
    )*};
}

both! {
    agrees_on_16_bits 16 { a set_a: u3 B3, b set_b: bool bool, c set_c: u7 B7, d set_d: u5 B5, }
    agrees_on_48_bits 48 { a set_a: u9 B9, b set_b: u8 B8, c set_c: u31 B31, }
    agrees_on_64_bits 64 { a set_a: u17 B17, b set_b: u33 B33, c set_c: u13 B13, d set_d: bool bool, }
    agrees_on_128_bits 128 { a set_a: u61 B61, b set_b: u5 B5, c set_c: bool bool, d set_d: u61 B61, }
    agrees_on_536_bits 536 {
        a set_a: u7 B7, b set_b: u64 B64, c set_c: u63 B63, d set_d: u128 B128, e set_e: u65 B65,
        f set_f: u127 B127, g set_g: u11 B11, h set_h: bool bool, i set_i: u70 B70,
    }
}
