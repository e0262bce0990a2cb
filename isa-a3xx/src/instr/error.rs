//! Forms that have no encoding, and encodings that have no meaning.

use crate::op::Opc;
use crate::operand::Slot;

/// An operand that its instruction can't encode.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{slot} of `{opc}` {problem}")]
pub struct OperandError {
    /// The instruction.
    pub opc: Opc,
    /// The operand.
    pub slot: Slot,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with an operand.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// It is of a kind that can't stand there.
    #[error("is {found}, but has to be {allowed}")]
    Kind {
        /// What it is.
        found: &'static str,
        /// What can stand there.
        allowed: &'static str,
    },
    /// A number in it does not fit its field.
    #[error("has the {what} {found}, but the field takes {min} to {max}")]
    Range {
        /// What the number is.
        what: &'static str,
        /// The number.
        found: i64,
        /// The least that fits.
        min: i128,
        /// The most that fits.
        max: i128,
    },
    /// It is half where full is needed, or the reverse.
    #[error("has to be {} here", if *half { "half (`hr`, `hc`)" } else { "full (`r`, `c`)" })]
    Width {
        /// Whether it has to be half.
        half: bool,
    },
    /// It has a modifier for which there is no bit.
    #[error("can't take `{0}`")]
    Modifier(&'static str),
    /// It is a float that the table lacks.
    #[error(
        "is {0:?}, but the float table has only 0, 0.5, 1, 2, 4, e, pi, 1/pi and the base-2 \
         logarithms of e and 10 with their inverses; `mov` it to a register first"
    )]
    NotInTable(f32),
    /// It is a float that 16 bits can't hold exactly.
    #[error("is {0:?}, which is no exact `f16`")]
    NotHalf(f32),
    /// The opcode needs it.
    #[error("is missing")]
    Missing,
    /// The opcode has no such operand.
    #[error("is one too many")]
    Extra,
    /// A comparison has no condition, or another opcode has one.
    #[error("{} a condition", if *needed { "is compared, which needs" } else { "is not compared, so there can't be" })]
    Condition {
        /// Whether the opcode compares.
        needed: bool,
    },
}

/// Why bytes are no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecodable {
    /// The bytes end within it, after so many.
    #[error("the last instruction has {0} of its 8 bytes")]
    Truncated(u8),
    /// Its category is 7.
    #[error("category 7 is not defined; the categories are 0 to 6")]
    Category,
    /// Its category has no such opcode.
    #[error("category {category} has no opcode {number}")]
    Opcode {
        /// The category.
        category: u8,
        /// The opcode's number.
        number: u8,
    },
    /// A comparison has a condition with no meaning.
    #[error("condition {0} is not defined; the conditions are 0 to 5")]
    Condition(u8),
    /// A source lies beyond the float table.
    #[error("the float table has no entry {0}; its entries are 0 to 11")]
    Flut(u16),
}
