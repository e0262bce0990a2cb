//! Why instructions are no program.

use isa_common::{LabelError, Rejected};

use super::Misfit;
use crate::check::Fault;

/// Why a builder has no program to give.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An instruction fits no bundle.
    #[error("instruction {index}: {reason}")]
    Instr {
        /// How many instructions were pushed before it.
        index: usize,
        /// Why not.
        reason: Misfit,
    },
    /// Instructions that pass a value through a pipeline register don't fit one bundle.
    #[error(
        "instruction {index} must share a bundle with those from {first} on, which use TMP0, TMP1 or R31: {reason}"
    )]
    Pipeline {
        /// How many instructions were pushed before the first of them.
        first: usize,
        /// How many were pushed before the one that does not fit.
        index: usize,
        /// Why it does not.
        reason: Misfit,
    },
    /// A branch can't be resolved.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// The program breaks the hardware's rules.
    #[error(transparent)]
    Check(#[from] Rejected<Fault>),
}
