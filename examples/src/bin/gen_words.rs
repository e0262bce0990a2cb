//! Builds a Gen8 pixel shader that clears to one colour, straight from the words, as a port of C
//! encoder code would.

use std::error::Error;

use gpu_instr::{set, u4, u5};
use isa_gen::op::{Opcode, RenderCacheOp, RenderTargetSimd, Sfid};
use isa_gen::operand::{ExecSize, HorizStride, ImmType, Type, VertStride, Width};
use isa_gen::word::{Gen8Bits3, Gen8NativeInstruction, RegFile, RenderTargetWrite};
use isa_gen::{Isa, Target};

/// A thread's last message comes from the top registers.
const PAYLOAD: u8 = 124;

fn main() -> Result<(), Box<dyn Error>> {
    let colour = [1.0, 0.5, 0.25, 1.0];
    let moves = (PAYLOAD..).zip(colour).map(|(reg, value)| mov(reg, value));
    let mut bytes: Vec<u8> =
        moves.chain([write_pixels()]).flat_map(Gen8NativeInstruction::to_le_bytes).collect();
    Target::Gen8.pad(&mut bytes);

    let listing = Target::Gen8.listing(&bytes)?;
    assert!(Target::Gen8.check(&bytes).is_empty());
    assert!(listing.contains("RT write SIMD8 LastRT Surface = 0 mlen 4 rlen 0"));
    print!("{listing}");
    Ok(())
}

fn next_insn(op: Opcode) -> Gen8NativeInstruction {
    let mut insn = Gen8NativeInstruction::new();
    set!(insn.header.opcode = op.code());
    set!(insn.header.execution_size = ExecSize::X8);
    set!(insn.bits1.da1.dest_horiz_stride = HorizStride::H1);
    insn
}

fn mov(reg: u8, value: f32) -> Gen8NativeInstruction {
    let mut insn = next_insn(Opcode::Mov);
    set!(insn.bits1.da1.dest_reg_file = RegFile::Grf);
    set!(insn.bits1.da1.dest_reg_type = Type::F.to_bits());
    set!(insn.bits1.da1.dest_reg_nr = reg);
    set!(insn.bits1.da1.src0_reg_file = RegFile::Imm);
    set!(insn.bits1.da1.src0_reg_type = ImmType::F.to_bits());
    set!(insn.bits2.da1.src1_reg_type = ImmType::F.to_bits());
    set!(insn.bits3.f = value);
    insn
}

fn write_pixels() -> Gen8NativeInstruction {
    let mut insn = next_insn(Opcode::Sendc);
    set!(insn.header.destreg_or_condmod = Sfid::RenderCache.to_bits());
    set!(insn.bits1.da1.src0_reg_file = RegFile::Grf);
    set!(insn.bits2.da1.src0_reg_nr = PAYLOAD);
    set!(insn.bits2.da1.src0_vert_stride = VertStride::V8);
    set!(insn.bits2.da1.src0_width = Width::W8);
    set!(insn.bits2.da1.src0_horiz_stride = HorizStride::H1);
    set!(insn.bits2.da1.src1_reg_file = RegFile::Imm);
    let descriptor = RenderTargetWrite::new()
        .with_msg_type(RenderCacheOp::RenderTargetWrite)
        .with_simd(RenderTargetSimd::Simd8)
        .with_last_render_target(true)
        .with_msg_length(u4!(4))
        .with_response_length(u5!(0))
        .with_end_of_thread(true);
    insn.with_bits3(Gen8Bits3::from_bits(descriptor.to_bits()))
}
