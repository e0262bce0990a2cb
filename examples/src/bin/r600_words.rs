//! An Evergreen pixel shader that samples a texture and exports it, straight from typed words, as a
//! port of a C encoder would write it.

use std::error::Error;

use gpu_instr::{u2, u5, u6, u24};
use isa_r600::instr::ExportType;
use isa_r600::op::{CfOp, FetchOp};
use isa_r600::operand::{ChanMask, R0, R1, Swizzle};
use isa_r600::word::*;
use isa_r600::{Isa, Target, swizzle};

const TARGET: Target = Target::Evergreen;

fn main() -> Result<(), Box<dyn Error>> {
    let cf_inst = |op: CfOp| op.number(TARGET).ok_or("no such opcode");
    let dwords = [
        // One fetch, in the slot after the two of control flow.
        CfWord0EgCm::new().with_addr(u24!(2)).to_bits(),
        CfWord1Eg::new()
            .with_cf_inst(cf_inst(CfOp::Tex)?)
            .with_count(u6!(0))
            .with_barrier(true)
            .to_bits(),
        CfAllocExportWord0::new()
            .with_type(u2::try_from(ExportType::Pixel as u8)?)
            .with_rw(R1)
            .with_elem_size(u2!(3))
            .to_bits(),
        CfAllocExportWord1SwizEg::new()
            .with_cf_inst(cf_inst(CfOp::ExportDone)?)
            .with_sel(Swizzle::XYZW)
            .with_end_of_program(true)
            .with_barrier(true)
            .to_bits(),
        TexWord0EgCm::new()
            .with_tex_inst(u5::try_from(FetchOp::Sample.info().inst)?)
            .with_resource_id(3)
            .with_src(R0)
            .to_bits(),
        TexWord1::new()
            .with_dst(R1)
            .with_dst_sel(Swizzle::XYZW)
            .with_coord_type(ChanMask::XYZW)
            .to_bits(),
        TexWord2::new().with_sampler_id(u5!(1)).with_src_sel(swizzle!("xy00")).to_bits(),
        FetchWord3::new().to_bits(),
    ];
    let bytes = dwords.map(u32::to_le_bytes).concat();

    let text = "TEX\n SAMPLE R1.xyzw, R0.xy00, RID:3, SID:1\nEXPORT_DONE PIXEL 0 R1.xyzw EOP";
    assert_eq!(bytes, TARGET.assemble(text)?);
    assert!(TARGET.check(&bytes).is_empty());
    print!("{}", TARGET.listing(&bytes)?);
    Ok(())
}
