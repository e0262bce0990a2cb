//! The shapes that most compiled words have. The printer is compiled once more for each, with the
//! other bits known, which drops its tests for everything rare.

use gpu_instr::{u3, u9, u10};

use crate::op::{Cat0Opc, Cat2Opc, Cat3Opc, Cat4Opc};
use crate::word::*;

/// The words that have certain bits in common.
pub(super) struct Shape {
    fixed: u64,
    free: u64,
}

impl Shape {
    /// The bits in which these words agree are fixed, except `(ss)`, `(sy)` and `(jp)`.
    const fn spanning(mut words: &[u64]) -> Self {
        let flags = Cat0::new().with_ss(true).with_sync(true).with_jmp_tgt(true);
        let (mut in_all, mut in_any) = (u64::MAX, flags.to_bits());
        while let [word, rest @ ..] = words {
            (in_all, in_any, words) = (in_all & *word, in_any | *word, rest);
        }
        Self { fixed: in_all, free: in_all ^ in_any }
    }

    /// The instruction if it has this shape, in a form from which the compiler sees that.
    #[inline(always)]
    pub fn of(&self, instr: Instr) -> Option<Instr> {
        let bits = instr.to_bits();
        (bits & !self.free == self.fixed).then_some(Instr::from_bits(bits & self.free | self.fixed))
    }
}

macro_rules! shape {
    ($($word:expr),+ $(,)?) => { Shape::spanning(&[$($word.to_bits()),+]) };
}

/// The last of the registers and constants that the printer has in a table.
const LAST: Reg12 = Reg12::new().with_num(u10!(63)).with_comp(Comp::W);
const ANY_SOURCE: Src = Src::new().with_c(SrcConst::new().with_src(LAST).with_neg(true));
const ANY_REGISTER: Reg8 = Reg8::from_bits(u8::MAX);

/// `nop`, with any repeat.
pub(super) const NOP: Shape = shape!(Cat0::new(), Cat0::new().with_repeat(u3::MAX));

/// `br`, `jump` and `call`.
pub(super) const BRANCH: Shape = shape!(
    Cat0::new().with_opc(Cat0Opc::Br).with_inv(true).with_comp(Comp::W),
    Cat0::new().with_opc(Cat0Opc::Jump).with_immed(-1).with_dummy1(u16::MAX),
);

/// A move from a register or constant.
pub(super) const MOVE: Shape = {
    let src = Cat1Reg::new().with_src(Reg11::new().with_num(u9!(63)).with_comp(Comp::W));
    shape!(
        Cat1::new().with_dst(ANY_REGISTER).with_src(Cat1Src::new().with_reg(src)).with_src_c(true),
        Cat1::new().with_src_type(Type::S8).with_dst_type(Type::S8),
    )
};

/// A move from an `f32` or `u32` immediate.
pub(super) const MOVE_IMMEDIATE: Shape = {
    let mov = Cat1::new().with_src_im(true);
    shape!(
        mov.with_src_type(Type::F32).with_dst_type(Type::F32).with_dst(ANY_REGISTER),
        mov.with_src_type(Type::U32)
            .with_dst_type(Type::U32)
            .with_src(Cat1Src::from_bits(u32::MAX)),
    )
};

/// Arithmetic on full registers and constants, with no modifier but `(neg)`.
pub(super) const ALU: Shape = {
    let alu = Cat2::new().with_full(true);
    shape!(
        alu.with_cond(Cond::Ge).with_dst(ANY_REGISTER).with_src1(ANY_SOURCE).with_src2(ANY_SOURCE),
        alu.with_cond(Cond::Eq).with_opc(Cat2Opc::Msad),
    )
};

/// As [`ALU`], with three sources.
pub(super) const ALU3: Shape = {
    let (alu, src) = (Cat3::new(), Cat3Src::new().with_c(Cat3Const::new().with_src(LAST)));
    shape!(
        alu.with_dst(ANY_REGISTER).with_src1(src).with_src2(ANY_REGISTER).with_src3(src),
        alu.with_opc(Cat3Opc::SadS32).with_src1_neg(true).with_src2_neg(true).with_src3_neg(true),
    )
};

/// As [`ALU`], for a special function.
pub(super) const SFU: Shape = {
    let sfu = Cat4::new().with_full(true);
    shape!(
        sfu.with_opc(Cat4Opc::Rsq).with_dst(ANY_REGISTER),
        sfu.with_opc(Cat4Opc::Sqrt).with_src(ANY_SOURCE),
    )
};
