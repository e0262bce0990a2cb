//! The errors that every decoder or builder has.

use crate::{AnyReason, Finding};

/// Bytes that are no program, and where. `R` is the instruction set's `Undecodable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset:#x}: {reason}")]
pub struct DecodeError<R> {
    /// The distance from the start of the program, in bytes.
    pub offset: usize,
    /// What is wrong there.
    pub reason: R,
}

impl<R: Into<AnyReason>> From<DecodeError<R>> for Finding {
    fn from(error: DecodeError<R>) -> Self {
        Self::error(error.offset, error.reason)
    }
}

/// A builder's ifs and loops don't nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{found}` has no matching `{missing}`")]
pub struct NestingError {
    /// The builder's method that was called.
    pub found: &'static str,
    /// The one that it lacks.
    pub missing: &'static str,
}
