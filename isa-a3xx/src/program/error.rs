//! Why bytes or instructions are no program.

use isa_common::{LabelError, Rejected};

use super::INSTR_BYTES;
use crate::check::Fault;
use crate::instr::{OperandError, Undecodable};

/// Bytes that are no program, and where.
pub type DecodeError = isa_common::DecodeError<Undecodable>;

/// The error for bytes that end within an instruction.
pub(crate) fn truncated(bytes: &[u8]) -> DecodeError {
    let len = bytes.len() % INSTR_BYTES;
    DecodeError { offset: bytes.len() - len, reason: Undecodable::Truncated(len as u8) }
}

/// Why there is no program. `?` turns an [`OperandError`] into one, so a backend needs only this.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An operand has no encoding.
    #[error(transparent)]
    Operand(#[from] OperandError),
    /// A branch can't be resolved.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// The program breaks the hardware's rules.
    #[error(transparent)]
    Check(#[from] Rejected<Fault>),
}
