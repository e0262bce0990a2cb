//! The words against the C compiler's layout of `midgard.h`.

use isa_common::testing::{CField, assert_ported};
use isa_midgard::word::{LAYOUTS, ScalarInstr, VectorInstr};

#[test]
fn every_c_field_is_ported() {
    let layout_of = |field: &CField<'_>| {
        let found = LAYOUTS.iter().find(|layout| layout.aliases.contains(&field.c_type));
        *found.unwrap_or_else(|| panic!("no word has the alias {}", field.c_type))
    };
    assert_ported(&CField::table(include_str!("../data/midgard.tsv")), layout_of, &[]);
}

#[test]
fn each_bit_of_an_inline_constant_has_its_place() {
    // In the instruction, whose first 16 bits are the register word.
    let vector = [44, 45, 46, 47, 48, 49, 50, 51, 41, 42, 43, 5, 6, 7, 8, 9];
    let scalar = [36, 37, 38, 39, 40, 33, 34, 35, 32, 30, 31, 5, 6, 7, 8, 9];
    for bit in 0..16 {
        let (value, flag) = (1 << bit, 1 << 15);
        assert_eq!(VectorInstr::from_bits(0).with_inline(value).to_bits(), 1 << vector[bit] | flag);
        assert_eq!(
            ScalarInstr::from_bits(gpu_instr::u48::ZERO).with_inline(value).to_bits().get(),
            1 << scalar[bit] | flag
        );
    }
}
