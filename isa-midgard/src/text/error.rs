//! What can be wrong with Midgard's text, beyond what all assemblers report.

use core::error::Error;
use core::ops::Range;

use isa_common::{AsmError, AsmErrorKind};

use crate::op::{AluOp, Unit};

/// A cause of an assembly error, inside [`AsmErrorKind::Isa`].
///
/// [`Problem`](crate::operand::Problem) and [`Misfit`](crate::program::Misfit) are causes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxError {
    /// An ALU mnemonic lacks its type, or has one that is not its result's.
    #[error("{} needs the type of its result: .{letter}8, .{letter}16, .{letter}32 or .{letter}64", .op.mnemonic())]
    Type {
        /// The operation.
        op: AluOp,
        /// `f` or `i`.
        letter: char,
    },
    /// A suffix is unknown, out of order or has no meaning here.
    #[error("this suffix has no place here; allowed, in this order: {0}")]
    Suffix(&'static str),
    /// Letters name lanes that the operand does not have.
    #[error("these lanes have no encoding; write {0}")]
    Lanes(&'static str),
    /// The register's number means another register in this direction.
    #[error("this register can't be {0} here")]
    Direction(&'static str),
    /// An ALU source starts as it would in another assembly language.
    #[error("a number is written `#1.5` or `<1, 2>`, and a float's sign as the suffix `.neg`")]
    Source,
    /// A store names a register that the load/store unit does not have.
    #[error("a store can't read this; move the value to AL0 or AL1 first")]
    Stored,
    /// A scalar unit is given more than it computes.
    #[error("{0} computes one lane of 32 bits")]
    NotScalar(Unit),
    /// An inline constant is in the first source, or does not fit.
    #[error("an inline constant is a second source of 16 bits, with no modifier")]
    Inline,
    /// Two operands give different values to the same bytes of the constants.
    #[error(
        "another operand has a different value in this place; without `@`, the assembler finds room"
    )]
    ConstantClash,
    /// An annotated instruction leaves a choice to the assembler.
    #[error("an annotation needs the instruction's unit, and the place of each constant")]
    Unplaced,
    /// Two lines claim the same part of a bundle.
    #[error("the bundle has its {0} already; `--` starts the next")]
    Taken(&'static str),
    /// Lines of different kinds are placed in one bundle.
    #[error("this line does not go into {0} bundle; `--` starts the next")]
    Kind(&'static str),
    /// A line that completes a bundle has none before it.
    #[error("this belongs after the instructions of {0} bundle")]
    NoBundle(&'static str),
    /// `fill` has more bytes than the bundle has room for.
    #[error("the bundle has room for {0} bytes of fill")]
    Fill(usize),
    /// Raw data has left a bundle or a label off a quadword's start.
    #[error("this must start at a multiple of 16 bytes, but `.raw` has left {0} over")]
    Misaligned(usize),
    /// A branch counts quadwords, whose number the text does not fix.
    #[error("the assembler has divided this text into bundles, so a branch needs a label")]
    NeedsLabel,
    /// `LD_VARY` has both interpolation and a vertex offset, which share their bits.
    #[error("a vertex offset takes the place of the interpolation's modifiers")]
    Interpolation,
    /// The type of a texture result disagrees with the sampler.
    #[error("a `.f` result goes with `fsampler`, and a `.i` result with the others")]
    SamplerType,
}

/// An error with a cause of this crate's.
#[cold]
pub(super) fn fail(span: Range<usize>, reason: impl Error + Send + Sync + 'static) -> AsmError {
    AsmError::new(span, AsmErrorKind::isa(reason))
}
