//! What can be wrong with R600 text in particular.

use isa_common::AsmErrorKind;

use super::MAX_FILL;
use crate::instr::Slot;
use crate::{CfOp, EncodeError, GroupError};

/// The reasons inside [`AsmErrorKind::Isa`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxError {
    /// The class lacks an opcode or a field.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The lines don't fit one group.
    #[error(transparent)]
    Group(#[from] GroupError),
    /// An option would override another.
    #[error("an earlier option of this line sets the same thing")]
    Repeated,
    /// A line's letter is not its slot.
    #[error(
        "this instruction would run in slot {runs}, not {written}: the slot is the destination's channel, or t if that is taken or the opcode needs t"
    )]
    Slot {
        /// The letter in the text.
        written: Slot,
        /// The hardware's choice.
        runs: Slot,
    },
    /// `VEC_` in slot t, or `SCL_` elsewhere.
    #[error("slot {0} takes only {prefix} bank swizzles", prefix = if *.0 == Slot::T { "SCL_" } else { "VEC_" })]
    SwizzleKind(Slot),
    /// The relative operands of one instruction name different indices.
    #[error("all relative operands of an instruction share one index")]
    TwoIndices,
    /// A literal's two spellings disagree.
    #[error("{bits:#010x} is {value}, not the float after it; change both, or write only one", value = f32::from_bits(*bits))]
    LiteralMismatch {
        /// The hex.
        bits: u32,
    },
    /// A whole number could mean an integer or a float.
    #[error(
        "this would be an integer's bits in a float instruction; write {0}.0, or [{0}] for the integer"
    )]
    IntegerForFloat(i64),
    /// A range has a length that its field can't hold.
    #[error("this range must {0}")]
    Range(&'static str),
    /// An instruction stands outside a clause of its kind.
    #[error("this instruction belongs in a clause; put {0} before it")]
    NoClause(&'static str),
    /// A clause's count disagrees with its lines.
    #[error("the count is {stated}, but the clause has {found}; correct the count or leave it out")]
    Count {
        /// The count in the text.
        stated: usize,
        /// What follows it.
        found: usize,
    },
    /// A clause is empty or too long.
    #[error("this clause has a count of {found}, but takes 1 to {max}")]
    ClauseSize {
        /// Its count.
        found: usize,
        /// The limit.
        max: usize,
    },
    /// Data would leave what follows it out of step.
    #[error("the data here must be whole instructions of {0} bytes")]
    PartialSlot(usize),
    /// A branch has no target.
    #[error("{0} needs a target: a label, or `@` and a dword")]
    NoTarget(CfOp),
    /// An address is within a slot.
    #[error("addresses count dwords and must be even")]
    OddAddress,
    /// Two things are placed at one address.
    #[error(
        "this starts at dword {start}, but what is before it ends at dword {end}; leave the address out to have it placed"
    )]
    Overlap {
        /// Its first dword.
        start: u64,
        /// The first free dword.
        end: u64,
    },
    /// `SHARED` names no clause.
    #[error("SHARED needs the count and the address of another clause")]
    NotShared,
    /// Addresses leave too much to fill.
    #[error(
        "this address leaves a gap of {0} bytes; gaps may add up to {MAX_FILL} bytes beyond the program's own size"
    )]
    Gap(u64),
}

impl From<SyntaxError> for AsmErrorKind {
    fn from(error: SyntaxError) -> Self {
        Self::isa(error)
    }
}

impl From<EncodeError> for AsmErrorKind {
    fn from(error: EncodeError) -> Self {
        SyntaxError::from(error).into()
    }
}

impl From<GroupError> for AsmErrorKind {
    fn from(error: GroupError) -> Self {
        SyntaxError::from(error).into()
    }
}
