//! The words against the positions in Mesa's `sb_bc_fmt_def.inc`.

use std::collections::BTreeSet;

use gpu_instr::{u4, u6};
use isa_common::testing::CField;
use isa_r600::word::{AluLdsIdxOpEgCm, CfWord1R6R7, LAYOUTS};

/// The C writes `DST_GPR` where we write `dst.gpr`, and sets the two LDS dwords apart.
fn is_ported(field: &CField<'_>) -> bool {
    let layout = LAYOUTS.iter().find(|layout| layout.aliases.contains(&field.c_type));
    let layout = layout.unwrap_or_else(|| panic!("no type for {}", field.c_type));
    let lsb = field.lsb + if field.c_type == "ALU_WORD1_LDS_IDX_OP_EGCM" { 32 } else { 0 };
    let mut found = false;
    layout.for_each_leaf(|leaf| {
        found |= leaf.to_string().replace('.', "_").eq_ignore_ascii_case(field.path)
            && (leaf.lsb, leaf.width(), leaf.layout.is_signed())
                == (lsb, field.width, field.signed);
    });
    found
}

#[test]
fn every_c_field_has_its_name_place_and_sign() {
    let fields = CField::table(include_str!("data/r600.tsv"));
    assert_eq!(fields.len(), 379);
    let (ported, departures): (Vec<&CField<'_>>, Vec<_>) =
        fields.iter().partition(|field| is_ported(field));
    assert_eq!(ported.len(), 374);
    for field in departures {
        let ours = match (field.c_type, field.path) {
            ("CF_WORD1_R6R7", "COUNT") => "count_low",
            ("MEM_GDS_WORD1_EGCM", "SRC_GPR") => "src2_gpr",
            // A `ChanMask` of four flags.
            (_, "COMP_MASK") => {
                let layout = LAYOUTS.iter().find(|layout| layout.aliases.contains(&field.c_type));
                assert!(field.is_in(layout.unwrap()));
                continue;
            }
            _ => panic!("not ported: {field:?}"),
        };
        assert!(is_ported(&CField { path: ours, ..*field }));
    }
}

#[test]
fn every_c_type_is_listed_once() {
    let fields = CField::table(include_str!("data/r600.tsv"));
    let theirs: BTreeSet<_> = fields.iter().map(|field| field.c_type).collect();
    let mut ours: Vec<_> = LAYOUTS.iter().flat_map(|layout| layout.aliases).copied().collect();
    ours.sort_unstable();
    assert_eq!(ours, Vec::from_iter(theirs));
}

#[test]
fn split_fields_are_one_value() {
    assert_eq!(CfWord1R6R7::from_bits(0x0008_0800).count(), u4!(10));
    for (bit, place) in [59, 44, 60, 63, 12, 25].into_iter().enumerate() {
        let word = AluLdsIdxOpEgCm::new().with_idx_offset(u6::new(1 << bit).unwrap());
        assert_eq!(word.to_bits(), 1 << place);
    }
}
