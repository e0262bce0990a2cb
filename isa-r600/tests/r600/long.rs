//! Programs and clauses far longer than the samples.

use isa_r600::prelude::*;
use isa_r600::program::Undecodable;

/// Long enough for every list that grows in blocks, and for group numbers of five digits.
#[test]
fn a_long_program_survives_building_listing_and_assembling() {
    const IFS: u32 = 3400;
    let mut b = Builder::new(Target::R700);
    b.begin_loop();
    for value in 2..2 + IFS {
        b.begin_if(Alu::test(AluOp::PredSetgtInt, R0.x(), value));
        b.push(Alu::mov(R1.x(), value));
        b.begin_else();
        b.push(Alu::mov(R1.y(), 2.5));
        b.end_if();
    }
    b.end_loop();
    let program = b.finish().unwrap();
    for nodes in program.nodes().windows(3).filter(|nodes| nodes[0].cf.op() == CfOp::Jump) {
        assert_eq!(nodes[0].cf.branch_target(), Some(nodes[2].offset() / 8));
    }
    let listing = program.to_string();
    for number in ["\n   999 ", "\n  1000 ", "\n  9001 ", "\n 10000 ", "\n 10200 "] {
        assert!(listing.contains(number), "{number}");
    }
    assert_eq!(listing.matches("R1.y,  [0x40200000 2.5].x\n").count(), IFS as usize);
    assert_eq!(Target::R700.assemble(&listing).unwrap(), program.encode().unwrap());
}

/// Clauses of the largest sizes, whose lengths just fit the bytes that hold them.
#[test]
fn the_longest_clauses_are_shared_and_never_overlap() {
    let target = Target::Evergreen;
    for (op, count, line) in
        [("ALU", 128, "MOV R0.x, R1.x\n"), ("TEX", 64, "SAMPLE R1.xyzw, R0.xyzw\n")]
    {
        let source = format!(
            "{op} @8\n{}{op} {count} @8 SHARED\nNOP EOP\n.org @264\n.data 0x00000000, 0x00000000, 0x00000000, 0x00000000",
            line.repeat(count)
        );
        let mut bytes = target.assemble(&source).unwrap();
        let program = Program::decode(target, &bytes).unwrap();
        assert_eq!(program.groups_of(1).count() + program.fetches_of(1).len(), count);
        assert_eq!(program.encode().unwrap(), bytes);

        // A fetch clause that starts on the last slot of the first clause.
        let late = Cf::from(Flow { addr: 131, ..CfOp::Tex.into() }).encode(target).unwrap();
        bytes[8..16].copy_from_slice(&late.to_le_bytes()[..8]);
        let reason = Undecodable::Overlap { op: CfOp::Tex, start: 262 };
        assert_eq!(Program::decode(target, &bytes).unwrap_err().reason, reason);
    }
}
