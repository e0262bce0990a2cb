//! Decodes an R700 shader, moves its textures up and makes its multiplications follow IEEE rules,
//! and encodes it again: in place, and then for Cayman.

use std::error::Error;

use isa_r600::prelude::*;

const DRIVER_TEXTURES: u8 = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = Target::R700.assemble(
        "TEX
             SAMPLE R1.xyzw, R0.xy00, RID:2, SID:2
         ALU
             x: MUL R1.x, R1.x, R1.w
             y: MUL R1.y, R1.y, R1.w
             RECIP_IEEE R1.w, R1.w
         EXPORT_DONE PIXEL 0 R1.xyzw EOP",
    )?;

    let mut program = Program::decode(Target::R700, &bytes)?;
    for fetch in program.fetches_mut() {
        if let Fetch::Tex(tex) = fetch {
            tex.resource_id += DRIVER_TEXTURES;
        }
    }
    for alu in program.alus_mut() {
        if alu.op == AluOp::Mul {
            alu.op = AluOp::MulIeee;
        }
    }
    assert_eq!(program.encode()?.len(), bytes.len());
    assert!(program.check().is_empty() && program.to_string().contains("RID:18"));

    // Cayman has other opcode numbers, no t slot and no end bit, so the layout changes.
    let cayman = program.to_builder().finish_for(Target::Cayman)?;
    print!("// R700\n{program}// Cayman\n{cayman}");
    Ok(())
}
