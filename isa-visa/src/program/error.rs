//! Why bytes are no file, and why a builder or a program has none.

use isa_common::{LabelError, Rejected};

use super::Version;
use crate::check::Fault;
use crate::instr::OperandError;
use crate::op::Group;

/// Bytes that are no program, and where.
pub type DecodeError = isa_common::DecodeError<Undecodable>;

/// The cause of a [`DecodeError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecodable {
    /// The magic number is missing.
    #[error("this is no vISA file, which starts with `CISA`")]
    Magic,
    /// The format is unknown.
    #[error("format {0}.{1} is unknown; the known ones are 3.1 to 4.1")]
    Version(u8, u8),
    /// The file or the routine ends within a field.
    #[error("the {0} ends too early")]
    Cut(&'static str),
    /// A table has more entries than there are bytes for.
    #[error("{count} {what} can't fit in the {left} bytes that are left")]
    Count {
        /// What is counted.
        what: &'static str,
        /// The count.
        count: u32,
        /// The bytes after it.
        left: usize,
    },
    /// The header places something outside the file.
    #[error("{size} bytes at {start:#x} do not lie within the file's {len} bytes")]
    Outside {
        /// Where it starts.
        start: u32,
        /// Its size.
        size: u32,
        /// The file's size.
        len: usize,
    },
    /// Two parts of the file share bytes.
    #[error("a routine or its Gen code starts here, before the previous part ends at {0:#x}")]
    Overlap(usize),
    /// An offset or a size disagrees with the bytes.
    #[error("{what} is given as {given}, but is {actual}")]
    Misplaced {
        /// What is measured.
        what: &'static str,
        /// The number in the file.
        given: u32,
        /// The right number.
        actual: usize,
    },
    /// A table that Intel's tools no longer read is not empty.
    #[error("the file has {0}, which are obsolete and not supported")]
    Obsolete(&'static str),
    /// A string is longer than [`Strings::MAX_LEN`](super::Strings::MAX_LEN).
    #[error("this string has {0} bytes; the limit is {max}", max = super::Strings::MAX_LEN)]
    LongString(usize),
    /// An opcode is not in use.
    #[error("{0:#04x} is no opcode")]
    Opcode(u8),
    /// A sub-opcode is not in use.
    #[error("{1:#04x} is no sub-opcode of `{0}`")]
    SubOpcode(Group, u8),
    /// A field without which the instruction can't be read has a value that means nothing.
    #[error("{1} is no {0}")]
    Undefined(&'static str, u8),
}

/// A program that its format can't hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// A number is too large for its field.
    #[error("{what} is {value}, but format {version} holds at most {max}")]
    TooLarge {
        /// The field.
        what: &'static str,
        /// The number.
        value: u64,
        /// The most that fits.
        max: u64,
        /// The format.
        version: Version,
    },
    /// The format has no field for something.
    #[error("format {version} has no place for {what}")]
    NoPlace {
        /// What it is.
        what: &'static str,
        /// The format.
        version: Version,
    },
}

/// Why there is no program. `?` turns an [`OperandError`] into one, so a backend needs only this.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An instruction has no place for an operand.
    #[error(transparent)]
    Operand(#[from] OperandError),
    /// A branch can't be resolved.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// There is more of something than a file holds.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// The program breaks the rules of vISA.
    #[error(transparent)]
    Check(#[from] Rejected<Fault>),
}
