//! Why bytes or instructions are no program.

use isa_common::{LabelError, NestingError, Rejected};

use super::scan::MAX_FLOW;
use crate::check::Fault;
use crate::instr::SLOT;
use crate::operand::Elem;
use crate::{CfOp, EncodeError, GroupError, Target};

/// Why a [`Builder`](crate::Builder) has no program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// One call to the builder asked for something impossible.
    #[error("step {step}: {reason}")]
    Step {
        /// What [`Builder::steps`](crate::Builder::steps) gave before that call.
        step: usize,
        /// What is wrong with it.
        reason: StepError,
    },
    /// A label is unbound or bound twice.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// The program is too large for the address fields.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The program breaks the hardware's rules.
    #[error(transparent)]
    Check(#[from] Rejected<Fault>),
}

/// What is wrong with one call to a [`Builder`](crate::Builder).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The class lacks an opcode or a field.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The instructions don't fit one group.
    #[error(transparent)]
    Group(#[from] GroupError),
    /// Instructions that must share a clause are too much for one.
    #[error(
        "the instructions from here on pass values that don't outlive a clause, and need more {0} than one clause has"
    )]
    Unsplittable(&'static str),
    /// A `NOP` has to go before a group, where it would replace the results that the group reads.
    #[error(
        "{0} may have just been written, and with a relative operand this class needs a NOP in between; read registers here, not PV or PS"
    )]
    NoRoomForNop(Elem),
    /// A source names a set that the clause doesn't lock.
    #[error(
        "KC{0} is read in a clause that doesn't lock it; push an `AluClause` that does, or use `Src::constant`"
    )]
    Unlocked(u8),
    /// A clause's instruction has nothing to run.
    #[error("{0} opens a clause, but no instruction of that kind follows")]
    EmptyClause(CfOp),
    /// A branch was pushed with no label.
    #[error("{0} needs a label; use `Builder::push_branch`")]
    NeedsLabel(CfOp),
    /// A label was given to an instruction that has no target.
    #[error("{0} is no branch, and takes no label")]
    TakesNoLabel(CfOp),
    /// The test of an `if` has no effect.
    #[error("no instruction of the test sets the execute mask; use `Alu::test`")]
    NoTest,
    /// The `if` and loop helpers are not nested properly.
    #[error(transparent)]
    Nesting(#[from] NestingError),
}

impl StepError {
    pub(super) fn at(self, step: usize) -> BuildError {
        BuildError::Step { step, reason: self }
    }
}

/// Bytes that are no program, and where.
pub type DecodeError = isa_common::DecodeError<Undecodable>;

/// Why bytes decode to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecodable {
    /// The opcode is unknown, or `ALU_EXT` stands before something other than an ALU clause.
    #[error("this is no control flow instruction of {0}")]
    Cf(Target),
    /// An opcode is unknown, or the group has no end.
    #[error(
        "this ALU group has an opcode that {0} lacks, or no end within five instructions and its clause"
    )]
    Group(Target),
    /// The opcode is unknown.
    #[error("this is no fetch instruction of {0}")]
    Fetch(Target),
    /// A clause ends after the last byte.
    #[error("{op} runs dwords {start} to {end}, but the program has {len}")]
    Outside {
        /// The clause's opcode.
        op: CfOp,
        /// Its first dword.
        start: u64,
        /// Its last dword.
        end: u64,
        /// The program's dwords.
        len: usize,
    },
    /// A clause covers control flow, or a part of another clause.
    #[error("{op} runs a clause at dword {start} that overlaps control flow or another clause")]
    Overlap {
        /// The clause's opcode.
        op: CfOp,
        /// Its first dword.
        start: usize,
    },
    /// Control flow goes on past the last place at which an ALU clause can start.
    #[error("control flow has no end within {} MiB", (MAX_FLOW * SLOT) >> 20)]
    TooLong,
    /// The bytes end within a slot.
    #[error("{0} byte(s) are left over, but an instruction has 8 or 16")]
    Truncated(usize),
}

impl Undecodable {
    pub(crate) fn at(self, slot: usize) -> DecodeError {
        DecodeError { offset: slot * SLOT, reason: self }
    }
}
