//! `.divS`, which Intel's parser reads as the opposite of what Intel's printer means by it.
//!
//! The default listing is for that parser, so it inverts the flag. It says so in a `.funcdecl`,
//! which Intel's parser ignores and which, unlike a comment, is not lost when text is tidied.

use crate::operand::Operand;
use crate::word::SamplerOp;
use crate::{Instr, Op};

/// After a `.funcdecl` of this name, a routine's `.divS` marks a uniform sampler.
pub(super) const MARKER: &str = ".divS is inverted";

/// Inverts the flag of an instruction that has one.
#[inline]
pub(super) fn invert(instr: &mut Instr) {
    if instr.op == Op::Sample3d {
        let op = SamplerOp::from_bits(instr.field(0) as u16);
        instr.operands[0] = Operand::from(op.with_divergent(!op.divergent()));
    }
}
