//! What only this syntax can get wrong.

use isa_common::AsmErrorKind;

use crate::op::Opc;

/// Text that is well formed, but says something that has no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxError {
    /// The instruction's category has no bit for a flag.
    #[error("`{opc}` can't take `({flag})`{}", if *flag == "ss" { "; put `(ss)nop` before it" } else { "" })]
    NoSuchFlag {
        /// The instruction.
        opc: Opc,
        /// The flag.
        flag: &'static str,
    },
    /// A source's modifiers are repeated or out of order.
    #[error("a source takes each modifier once, in the order `(neg)(abs)(r)`")]
    ModifierOrder,
    /// A flag stands twice.
    #[error("this instruction already has that flag")]
    FlagTwice,
    /// Data has left the position between two instructions.
    #[error(
        "this would start {0} bytes into an instruction; the `.raw` data before it must fill whole 8-byte words"
    )]
    Misaligned(usize),
}

impl From<SyntaxError> for AsmErrorKind {
    fn from(error: SyntaxError) -> Self {
        Self::isa(error)
    }
}
