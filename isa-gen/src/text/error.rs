//! Faults in assembly text that only this instruction set has.

use alloc::string::String;

use isa_common::AsmErrorKind;

use crate::op::Opcode;

/// Why text that is well formed means no instruction. It comes as [`AsmErrorKind::Isa`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxError {
    /// A number is none of those that its field has codes for.
    #[error("{what} can't be {found}; it is {allowed}")]
    NoCode {
        /// The field.
        what: &'static str,
        /// The number.
        found: u8,
        /// The numbers that have codes.
        allowed: &'static str,
    },
    /// One bit means `-` or `~`, by opcode and target.
    #[error("`{op}` on this target can only have `{allowed}` before a source")]
    Modifier {
        /// The opcode.
        op: Opcode,
        /// The modifier that it has.
        allowed: char,
    },
    /// The last digit of a hex float could also be part of its type.
    #[error("this could be an F that ends in the digit D, or a DF; write all 8 or 16 digits")]
    AmbiguousFloat,
    /// Two options exclude each other.
    #[error("an earlier option has already set {0}")]
    Conflict(&'static str),
    /// The description of a message is not that of its descriptor.
    #[error(
        "the descriptor means `{0}`; change the descriptor to change the message, and leave this text out"
    )]
    Description(String),
    /// The hex after a descriptor's register is not that operand's encoding.
    #[error("this hex disagrees with the descriptor's register or with EOT; leave it out")]
    DescriptorBits,
}

impl From<SyntaxError> for AsmErrorKind {
    fn from(error: SyntaxError) -> Self {
        Self::isa(error)
    }
}
