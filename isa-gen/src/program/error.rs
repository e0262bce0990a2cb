//! Why bytes or instructions are no program.

use isa_common::{LabelError, NestingError, Rejected};

use crate::check::Fault;
use crate::instr::{EncodeError, Undecodable};

/// Bytes that are no program, and where.
pub type DecodeError = isa_common::DecodeError<Undecodable>;

/// Why instructions are no program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An instruction has no encoding.
    #[error("instruction {index}: {reason}")]
    Encode {
        /// How many instructions come before it.
        index: usize,
        /// Why.
        reason: EncodeError,
    },
    /// A jump can't be resolved.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// The ifs and loops don't nest.
    #[error("instruction {index}: {reason}")]
    Nesting {
        /// How many instructions come before the fault.
        index: usize,
        /// What is wrong.
        reason: NestingError,
    },
    /// A jump of a program that is being rewritten does not go to an instruction.
    #[error("instruction {index} jumps to byte {to}, where no instruction starts")]
    StrayJump {
        /// The jump's place in the old program.
        index: usize,
        /// Where it goes.
        to: i64,
    },
    /// The program breaks the hardware's rules.
    #[error(transparent)]
    Check(#[from] Rejected<Fault>),
}
