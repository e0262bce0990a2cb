//! Why the builder refuses a program.

use isa_common::{LabelError, Rejected};

use crate::check::Fault;
use crate::operand::Elem;
use crate::{CfOp, EncodeError, GroupError};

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
    Rejected(#[from] Rejected<Fault>),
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
    #[error("`{found}` has no matching `{missing}`")]
    Unmatched {
        /// The call.
        found: &'static str,
        /// The call that it lacks.
        missing: &'static str,
    },
}

impl StepError {
    pub(super) fn at(self, step: usize) -> BuildError {
        BuildError::Step { step, reason: self }
    }
}
