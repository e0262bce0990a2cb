//! The opcode tables against Mesa's `r600_isa.c`.

use isa_r600::Target;
use isa_r600::op::{AluFlags, AluForm, FetchKind, Slots};
use isa_r600::op::{AluOp, CfOp, FetchOp};

/// The rows of one kind: name, sources, four numbers, four slots, flags.
fn rows(kind: &str) -> Vec<Vec<&'static str>> {
    let rows =
        include_str!("data/r600-ops.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    rows.filter(|row| row[0] == kind).map(|row| row[1..].to_vec()).collect()
}

fn number(row: &[&str], target: Target) -> Option<u32> {
    Some(u32::from_str_radix(row[2 + target as usize].strip_prefix("0x")?, 16).unwrap())
}

fn has(row: &[&str], flag: &str) -> bool {
    row[10].split('|').any(|found| found == flag)
}

#[test]
fn alu_opcodes() {
    let mut rows = rows("alu");
    // That is the form of all the LDS opcodes, and no operation.
    rows.retain(|row| row[0] != "LDS_IDX_OP");
    assert_eq!(rows.len(), AluOp::ALL.len());
    for row in rows {
        let op = AluOp::from_name(row[0]).unwrap();
        assert_eq!(op.info().sources.to_string(), row[1], "{op}");
        assert_eq!(op.info().form == AluForm::Lds, has(&row, "LDS"), "{op}");
        for (ours, theirs) in
            [(AluFlags::KILL, "KILL"), (AluFlags::MOVA, "MOVA"), (AluFlags::COMMUTATIVE, "M_COMM")]
        {
            assert_eq!(op.is(ours), has(&row, theirs), "{op} {theirs}");
        }
        assert_eq!(op.is(AluFlags::PRED), row[0].starts_with("PRED_"), "{op}");
        for &target in Target::ALL {
            let slots = match row[6 + target as usize] {
                "V" => Some(Slots::Vector),
                "S" => Some(Slots::Scalar),
                "VS" => Some(Slots::Any),
                "2V" => Some(Slots::TwoVector),
                "4V" => Some(Slots::FourVector),
                _ => None,
            };
            assert_eq!(op.slots(target), slots, "{op} on {target}");
            let expected =
                slots.and(number(&row, target)).map(|n| if has(&row, "LDS") { n >> 8 } else { n });
            assert_eq!(op.number(target).map(u32::from), expected, "{op} on {target}");
            if let Some(number) = op.number(target) {
                assert_eq!(AluOp::from_number(target, op.info().form, number.into()), Some(op));
            }
        }
    }
}

#[test]
fn control_flow_opcodes() {
    let mut rows = rows("cf");
    // A prefix, and a name for sb's own use.
    rows.retain(|row| !["ALU_EXT", "CF_NATIVE"].contains(&row[0]));
    assert_eq!(rows.len(), CfOp::ALL.len());
    for row in rows {
        let op = CfOp::from_name(row[0]).unwrap();
        for &target in Target::ALL {
            assert_eq!(op.number(target).map(u32::from), number(&row, target), "{op} on {target}");
            if let Some(number) = op.number(target) {
                assert_eq!(CfOp::from_number(target, has(&row, "ALU"), number), Some(op));
            }
        }
    }
}

#[test]
fn fetch_opcodes() {
    let rows = rows("fetch");
    assert_eq!(rows.len(), FetchOp::ALL.len());
    for row in rows {
        let op = FetchOp::from_name(row[0]).unwrap();
        assert_eq!(op.kind() == FetchKind::Gds, has(&row, "GDS"), "{op}");
        for &target in Target::ALL {
            let ours = op.exists_on(target).then_some([op.info().inst, op.info().sub_op]);
            let theirs = number(&row, target).map(|n| match op {
                // Mesa's number has its `MEM_OP` where the others have `GDS_OP`.
                FetchOp::TfWrite => [n as u8, 0],
                _ => [n as u8, (n >> 8) as u8],
            });
            assert_eq!(ours, theirs, "{op} on {target}");
        }
    }
}
