//! A program far longer than the samples.

use isa_r600::prelude::*;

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
