//! Words from 1 bit to 512, signed fields, fields across limbs, and bytes.

use gpu_instr::{
    BytesError, Word, gpu_instr, i2, i10, i63, i100, u1, u2, u3, u13, u25, u48, u60, u63,
};
use proptest::prelude::*;

use crate::sample::{Cat2, Ia1, Src};

macro_rules! words {
    ($($name:ident $bits:literal: $ty:ty,)*) => {$(
        #[gpu_instr(bits = $bits)]
        struct $name { all: $ty }
    )*};
}

words! {
    Bit 1: bool,
    Byte 8: i8,
    Odd 13: u13,
    Half 48: u48,
    Sixty 60: u60,
    Full 64: i64,
    Double 128: i128,
}

#[gpu_instr(bits = 512)]
struct Descriptor {
    low: u60,
    across: i10,
    wide: i100,
    double: Double,
    unplaced: u128,
    sixty: Sixty,
    last: u25,
    top: Bit,
}

#[test]
fn sizes_are_those_of_c() {
    let sizes = [
        size_of::<Byte>(),
        size_of::<Src>(),
        size_of::<Ia1>(),
        size_of::<Cat2>(),
        size_of::<Double>(),
    ];
    assert_eq!(sizes, [1, 2, 4, 8, 16]);
    assert_eq!(size_of::<Descriptor>(), 64);
}

#[test]
fn minus_three_in_ten_bits_leaves_its_neighbours_alone() {
    #[gpu_instr(bits = 16)]
    struct Signed {
        below: u3,
        value: i10,
        above: u3,
    }

    assert_eq!(Signed::new().with_value(i10!(-3)).to_bits(), 0x1fe8);
    assert_eq!(Signed::from_bits(!0).with_value(i10!(-3)).to_bits(), 0xffef);
    assert_eq!(Signed::from_bits(0x1fe8).value().get(), -3);
    let fields = SignedFields { below: u3::ZERO, value: i10!(-3), above: u3::ZERO };
    assert_eq!(Signed::from(fields).to_bits(), 0x1fe8);
}

#[test]
fn a_signed_field_may_fill_its_word() {
    assert_eq!(Byte::new().with_all(-3).to_bits(), 0xfd);
    assert_eq!(Full::new().with_all(-3).to_bits(), !2);
    assert_eq!(Full::from_bits(!2).all(), -3);
    assert_eq!(Double::from_bits(!2).all(), -3);
    assert_eq!(Double::new().with_all(i128::MIN).to_bits(), 1 << 127);
}

#[test]
fn sixty_three_bits_at_bit_two() {
    #[gpu_instr(bits = 128)]
    struct Straddle {
        below: i2,
        value: i63,
        above: u63,
    }

    let word = Straddle::new().with_value(i63!(-3));
    assert_eq!(word.to_bits(), ((1 << 63) - 3) << 2);
    assert_eq!((word.below().get(), word.value().get(), word.above().get()), (0, -3, 0));
    assert_eq!(Straddle::from_bits(!0).with_value(i63!(-3)).to_bits(), !8);
}

#[test]
fn bytes_come_in_both_orders() {
    let word = Half::from_bits(u48!(0x0102_0304_0506));
    assert_eq!((word.to_le_bytes(), word.to_be_bytes()), ([6, 5, 4, 3, 2, 1], [1, 2, 3, 4, 5, 6]));
    assert_eq!(Half::from_be_bytes([1, 2, 3, 4, 5, 6]), word);
    assert_eq!(Half::from_le_slice(&[6, 5, 4, 3, 2, 1]), Some(word));
    assert_eq!(Double::from_bits(0x0102).to_be_bytes(), 0x0102_u128.to_be_bytes());
}

#[test]
fn bytes_with_excess_bits_are_refused() {
    assert_eq!(Odd::from_le_bytes([0xff, 0x1f]), Some(Odd::from_bits(u13::MAX)));
    assert_eq!(Odd::from_le_bytes([0, 0x20]), None);
    assert_eq!(Bit::from_be_bytes([1]), Some(Bit::from_bits(u1!(1))));
    assert_eq!(Sixty::from_be_bytes([0x10, 0, 0, 0, 0, 0, 0, 0]), None);
}

#[test]
fn a_slice_reads_as_a_run_of_words() {
    let bytes = [0, 1, 0, 2, 0x20];
    let numbers = |words: &mut dyn Iterator<Item = Src>| Vec::from_iter(words.map(Src::to_bits));
    assert_eq!(numbers(&mut Src::le_words(&bytes[1..]).unwrap()), [1, 0x2002]);
    assert_eq!(numbers(&mut Src::be_words(&bytes[1..]).unwrap()), [0x100, 0x220]);
    assert_eq!(Src::le_words(&bytes).err(), Some(BytesError::Length { found: 5, word_bytes: 2 }));
    assert_eq!(
        Odd::le_words(&bytes[1..]).err(),
        Some(BytesError::ExcessBits { offset: 2, bits: 13 })
    );
}

#[test]
fn spare_bits_of_a_nested_word_reach_no_neighbour() {
    #[gpu_instr(bits = 15)]
    struct Outer {
        odd: Odd,
        above: u2,
    }

    assert_eq!(Outer::new().with_odd(Odd(!0)).above().get(), 0);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_write_changes_its_own_bits_and_no_others(old: [u8; 64], new: [u8; 64]) {
        let (word, source) = (Descriptor::from_le_bytes(old), Descriptor::from_le_bytes(new));
        prop_assert_eq!(Descriptor::from_fields(word.to_fields()).to_le_bytes(), old);
        let bit = |bytes: [u8; 64], index: usize| bytes[index / 8] >> (index % 8) & 1;
        for (range, written) in [
            (60..70, word.with_across(source.across())),
            (70..170, word.with_wide(source.wide())),
            (170..298, word.with_double(source.double())),
            (298..426, word.with_unplaced(source.unplaced())),
            (426..486, word.with_sixty(source.sixty())),
            (486..511, word.with_last(source.last())),
            (511..512, word.with_top(source.top())),
        ] {
            let expected = |index| bit(if range.contains(&index) { new } else { old }, index);
            prop_assert!((0..512).all(|index| bit(written.to_le_bytes(), index) == expected(index)));
        }
        let wide = Descriptor::LAYOUT.find("wide").unwrap().read_int(&old);
        prop_assert_eq!(wide, Some(word.wide().get()));
    }
}
