//! The shapes that most compiled words have. The printer is compiled once more for each, with the
//! other bits known, which drops its tests for everything rare.

use gpu_instr::{u3, u9, u10};

use crate::op::{Cat2Opc, Cat3Opc};
use crate::word::*;

/// The words that lie between two, bit by bit.
pub(super) struct Shape {
    fixed: u64,
    free: u64,
}

impl Shape {
    const fn between(least: u64, most: u64) -> Self {
        Self { fixed: least, free: least ^ most }
    }

    /// The instruction if it has this shape, in a form from which the compiler sees that.
    #[inline(always)]
    pub fn of(&self, instr: Instr) -> Option<Instr> {
        let bits = instr.to_bits();
        (bits & !self.free == self.fixed).then_some(Instr::from_bits(bits & self.free | self.fixed))
    }
}

/// The last of the registers and constants that the printer has in a table.
const LAST: Reg12 = Reg12::new().with_num(u10!(63)).with_comp(Comp::W);
const ANY_REGISTER: Reg8 = Reg8::from_bits(u8::MAX);

/// `nop`, with any repeat.
pub(super) const NOP: Shape =
    Shape::between(Cat0::new().to_bits(), Cat0::new().with_repeat(u3::MAX).to_bits());

/// A move from a register or constant, with no flag.
pub(super) const MOVE: Shape = {
    let src = Cat1Reg::new().with_src(Reg11::new().with_num(u9!(63)).with_comp(Comp::W));
    let most =
        Cat1::new().with_dst(ANY_REGISTER).with_src(Cat1Src::new().with_reg(src)).with_src_c(true);
    Shape::between(
        Cat1::new().to_bits(),
        most.with_src_type(Type::S8).with_dst_type(Type::S8).to_bits(),
    )
};

/// Arithmetic on full registers and constants, with no flag and no modifier but `(neg)`.
pub(super) const ALU: Shape = {
    let (least, src) = (
        Cat2::new().with_full(true),
        Src::new().with_c(SrcConst::new().with_src(LAST).with_neg(true)),
    );
    let most = least.with_opc(Cat2Opc::Msad).with_dst(ANY_REGISTER).with_src1(src).with_src2(src);
    Shape::between(least.to_bits(), most.to_bits())
};

/// As [`ALU`], with three sources.
pub(super) const ALU3: Shape = {
    let src = Cat3Src::new().with_c(Cat3Const::new().with_src(LAST));
    let most = Cat3::new()
        .with_opc(Cat3Opc::SadS32)
        .with_dst(ANY_REGISTER)
        .with_src1(src)
        .with_src2(ANY_REGISTER)
        .with_src3(src);
    Shape::between(
        Cat3::new().to_bits(),
        most.with_src1_neg(true).with_src2_neg(true).with_src3_neg(true).to_bits(),
    )
};
