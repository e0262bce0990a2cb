//! The opcode tables against the corrected tables of `midgard_ops.c`.

use std::collections::BTreeSet;
use std::fmt::Debug;

use isa_midgard::op::{AluOp, LoadStoreOp, RoundMode, Sources, Tag, TextureOp};

/// The number, the C name without prefix or `_`, the mnemonic and the properties.
type Row = (u8, String, String, BTreeSet<String>);

fn expected(table: &str, prefix: &str) -> Vec<Row> {
    let rows = include_str!("../data/midgard-ops.tsv")
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let row = |cells: Vec<&str>| {
        let name = cells[2].strip_prefix(prefix).unwrap().replace('_', "").to_lowercase();
        let properties = cells[4].split('|').filter(|name| *name != "-").map(String::from);
        (
            u8::from_str_radix(&cells[1][2..], 16).unwrap(),
            name,
            cells[3].into(),
            properties.collect(),
        )
    };
    rows.filter(|cells| cells[0] == table).map(row).collect()
}

fn row(
    number: u8,
    op: impl Debug,
    mnemonic: &str,
    flags: &[(&str, bool)],
    more: Vec<String>,
) -> Row {
    let flags = flags.iter().filter(|(_, set)| *set).map(|(name, _)| name.to_string());
    (number, format!("{op:?}").to_lowercase(), mnemonic.into(), flags.chain(more).collect())
}

#[track_caller]
fn assert_rows(ours: impl ExactSizeIterator<Item = Row>, expected: Vec<Row>) {
    assert_eq!(ours.len(), expected.len());
    ours.zip(expected).for_each(|(ours, expected)| assert_eq!(ours, expected));
}

#[test]
fn alu() {
    let ours = AluOp::ALL.iter().map(|&op| {
        let info = op.info();
        let units = info.units.iter().map(|unit| format!("UNIT_{unit}").to_uppercase());
        let channels = info.channel_count.map(|count| format!("OP_CHANNEL_COUNT({count})"));
        let flags = [
            ("OP_COMMUTES", info.commutes),
            ("OP_TYPE_CONVERT", info.converts_type),
            ("MIDGARD_ROUNDS", info.rounds),
            ("QUIRK_FLIPPED_R24", info.sources == Sources::Second),
        ];
        row(op as u8, op, op.mnemonic(), &flags, units.chain(channels).collect())
    });
    assert_rows(ours, expected("alu", "midgard_alu_op_"));
}

#[test]
fn load_store() {
    let ours = LoadStoreOp::ALL.iter().map(|&op| {
        let info = op.info();
        let flags = [
            ("LDST_STORE", info.is_store),
            ("LDST_ADDRESS", info.has_address()),
            ("LDST_ATTRIB", info.uses_attribute()),
            ("LDST_ATOMIC", info.is_atomic()),
            ("LDST_SIDE_FX", info.has_side_effects()),
            ("LDST_SPECIAL_MASK", info.special_mask),
        ];
        // Mesa does not print an empty slot.
        let name = if op == LoadStoreOp::LdStNoop { "-" } else { op.name() };
        row(
            op as u8,
            op,
            name,
            &flags,
            info.reg_mode.iter().map(|mode| format!("M{}", mode.bits())).collect(),
        )
    });
    assert_rows(ours, expected("ldst", "midgard_op_"));
}

#[test]
fn texture_and_tags() {
    let texture = |&op: &TextureOp| {
        row(op as u8, op, op.name(), &[], vec![format!("M{}", op.info().reg_mode.bits())])
    };
    assert_rows(TextureOp::ALL.iter().map(texture), expected("tex", "midgard_tex_op_"));
    let tag = |&tag: &Tag| {
        row(tag as u8, tag, tag.name(), &[], vec![format!("QUADWORDS({})", tag.info().quadwords)])
    };
    assert_rows(Tag::ALL.iter().map(tag), expected("tag", "TAG_"));
}

#[test]
fn rounding_applies_to_the_operations_that_round() {
    for op in AluOp::ALL {
        assert_eq!(op.with_rounding(RoundMode::Rtz).is_some(), op.info().rounds, "{op}");
    }
    assert_eq!(AluOp::F2uRte.with_rounding(RoundMode::Rtn), Some(AluOp::F2uRtn));
}
