//! A Midgard vertex shader straight from typed words, as a port of C encoder code would write it:
//! it loads a position, scales it, and stores it to a varying.

use gpu_instr::{set, u4};
use isa_midgard::op::{AluOp, LoadStoreOp, Tag};
use isa_midgard::operand::{LdstReg, Reg, Swizzle};
use isa_midgard::program::{AluBundle, Bundle};
use isa_midgard::word::*;
use isa_midgard::{Program, Target};

fn main() {
    // Start from zeros, as `memset` would.
    let in_table = LoadStoreWord::new()
        .with_mask(u4!(0b1111))
        .with_swizzle(Swizzle::IDENTITY)
        .with_arg_reg(LdstReg::Zero)
        .with_index_reg(LdstReg::Zero);
    let load = in_table.with_op(LoadStoreOp::LdAttr32).with_reg(Reg::R0);
    let store = in_table.with_op(LoadStoreOp::StVary32).with_stored(LdstReg::Al0);
    let store = store.edit(|view| set!(view.attribute.secondary = true));

    // Or use the twin. It has every field, so forgetting one does not compile.
    let whole = VectorAluSrc::new().with_swizzle(Swizzle::IDENTITY);
    let alu = VectorAlu::from_fields(VectorAluFields {
        op: Ok(AluOp::Fmul),
        reg_mode: RegMode::Bits32,
        src1: whole,
        src2: whole,
        shrink_mode: Ok(ShrinkMode::None),
        outmod: OutmodFloat::None.into(),
        mask: u8::MAX,
    });
    let regs = RegInfo::from_fields(RegInfoFields {
        src1_reg: Reg::R0,
        src2_reg: Reg::CONSTANT,
        out_reg: Reg::Al0,
        src2_imm: false,
    });
    let scale = AluBundle {
        vmul: Some(VectorInstr::from_fields(VectorInstrFields { regs, alu })),
        constants: Some(Constants::from_floats([0.5, -0.5, 1.0, 1.0])),
        ..AluBundle::default()
    };

    let mut bundles = vec![
        Bundle::LoadStore(LoadStore::pair(load, None)),
        Bundle::Alu(scale),
        Bundle::LoadStore(LoadStore::pair(store, None)),
    ];
    // Each bundle announces the one after it.
    let mut next = Tag::Break;
    for bundle in bundles.iter_mut().rev() {
        bundle.set_next_tag(next);
        next = bundle.tag();
    }

    let program = Program::new(Target::T860, bundles);
    assert_eq!(program.check(), []);
    assert_eq!((program.first_tag(), program.encode().len()), (Tag::LoadStore4, 64));
    print!("{program}");
}
