//! The words against the C header, as a C compiler lays it out.

use gpu_instr::Layout;
use isa_a3xx::word::*;
use isa_common::testing::{CField, assert_ported};

/// Each C field that has no twin of the same name, position, width and sign.
const DEPARTURES: &[&str] = &[
    // The third bit is `sat`.
    "instr_cat2_t.repeat",
    "instr_cat3_t.repeat",
    "instr_cat4_t.repeat",
    // Relative offsets are signed.
    "instr_cat2_t.rel1.src1",
    "instr_cat2_t.rel2.src2",
    "instr_cat3_t.rel1.src1",
    "instr_cat3_t.rel2.src3",
    "instr_cat4_t.rel.src",
    // The count is unsigned.
    "instr_cat6_t.iim_val",
    "instr_cat6a_t.iim_val",
    "instr_cat6b_t.iim_val",
    // `off` is the whole signed offset; these 8 bits are `off_lo`.
    "instr_cat6b_t.off",
    // These only step over bits that another member names.
    "instr_cat2_t.c1.dummy",
    "instr_cat2_t.c2.dummy",
    "instr_cat2_t.rel1.dummy",
    "instr_cat2_t.rel2.dummy",
    "instr_cat3_t.c1.dummy",
    "instr_cat3_t.c2.dummy",
    "instr_cat3_t.rel1.dummy",
    "instr_cat3_t.rel2.dummy",
    "instr_cat4_t.c.dummy",
    "instr_cat4_t.rel.dummy",
    "instr_cat6_t.pad1",
    "instr_cat6_t.pad2",
    "instr_cat6_t.pad3",
    "instr_t.pad1",
    "instr_t.pad2",
    "instr_t.pad3",
    // These casts are the types `Reg8`, `Reg11` and `Reg12`.
    "reg_t.dummy8",
    "reg_t.dummy10",
    "reg_t.dummy11",
    "reg_t.dummy12",
    "reg_t.dummy13",
];

fn layout_of(c_type: &str) -> &'static Layout {
    let found = LAYOUTS.iter().find(|layout| layout.aliases.contains(&c_type));
    found.unwrap_or_else(|| panic!("no type has the alias {c_type}"))
}

#[test]
fn every_c_field_is_ported_or_a_listed_departure() {
    // A member of a union stands in the table twice: under the union, and under its own type.
    const MEMBERS: [(&str, &str, &str); 9] = [
        ("instr_t", "cat0.", "instr_cat0_t"),
        ("instr_t", "cat1.", "instr_cat1_t"),
        ("instr_t", "cat2.", "instr_cat2_t"),
        ("instr_t", "cat3.", "instr_cat3_t"),
        ("instr_t", "cat4.", "instr_cat4_t"),
        ("instr_t", "cat5.", "instr_cat5_t"),
        ("instr_t", "cat6.", "instr_cat6_t"),
        ("instr_cat6_t", "a.", "instr_cat6a_t"),
        ("instr_cat6_t", "b.", "instr_cat6b_t"),
    ];
    let mut fields = CField::table(include_str!("data/a3xx.tsv"));
    for field in &mut fields {
        for (union, prefix, c_type) in MEMBERS {
            if let Some(path) = field.path.strip_prefix(prefix).filter(|_| field.c_type == union) {
                let member = layout_of(union).find(prefix.trim_end_matches('.')).unwrap();
                assert_eq!((member.lsb, member.layout.name), (0, layout_of(c_type).name));
                *field = CField { c_type, path, ..*field };
            }
        }
    }
    assert_ported(&fields, |field| layout_of(field.c_type), DEPARTURES);
}

#[test]
fn sizes_are_those_of_the_c_types() {
    assert_eq!(size_of::<Reg>(), 4);
    assert_eq!(
        [size_of::<Instr>(), size_of::<Cat0>(), size_of::<Cat5>(), size_of::<Cat6>()],
        [8; 4]
    );
}

#[test]
fn the_departures_read_real_words_rightly() {
    let sat = Cat2::from_bits(0x4070040e_108e000e);
    assert_eq!((sat.sat(), sat.repeat().get()), (true, 0));
    assert_eq!(Cat2::from_bits(0x4070001f_10012801).src1().flut().entry(), Ok(Flut::Half));
    assert_eq!(Cat0::from_bits(0x00900000_0000ffe0).immed(), -32);
    assert_eq!(Cat0::from_bits(0x00900000_ffffffe0).immed(), -32);
}
