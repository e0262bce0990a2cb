//! Decodes an a3xx shader, moves the constants of its two-source arithmetic up to make room for a
//! driver's own, and encodes it again. Every other bit stays as it was.

use std::error::Error;

use gpu_instr::{set, u10};
use isa_a3xx::word::{Cat2, InstrKind, SrcKind};
use isa_a3xx::{Isa, Program, Target};

const DRIVER_CONSTANTS: u16 = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = Target::A3xx.assemble(
        "mul.f r0.x, r0.x, c0.y
         add.f r0.y, (neg)c3.x, r0.y
         end",
    )?;

    let mut program = Program::decode(Target::A3xx, &bytes)?;
    for instr in program.instrs_mut() {
        if let InstrKind::Cat2(word) = instr.kind() {
            *instr = rebased(word)?.into();
        }
    }
    assert_eq!(program.footprint().constants, 12);
    assert_eq!(program.check(), []);

    print!("{}", Target::A3xx.listing(&program.encode())?);
    Ok(())
}

fn rebased(mut word: Cat2) -> Result<Cat2, gpu_instr::OutOfRange> {
    let moved = |num: u10| u10::try_from(num.get() + DRIVER_CONSTANTS);
    if let SrcKind::C(constant) = word.src1().kind() {
        set!(word.src1.c.src.num = moved(constant.src().num())?);
    }
    if let SrcKind::C(constant) = word.src2().kind() {
        set!(word.src2.c.src.num = moved(constant.src().num())?);
    }
    Ok(word)
}
