//! Operands that have no encoding.

use crate::op::{AluOp, LoadStoreOp};

/// An ALU operand that has no encoding.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the {operand} of {op}: {problem}")]
pub struct OperandError {
    /// The operation.
    pub op: AluOp,
    /// "destination", "first source" or "second source".
    pub operand: &'static str,
    /// What is wrong with it.
    pub problem: Problem,
}

/// Why an operand has no encoding.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// A source names the wrong number of elements or values.
    #[error("{found} lanes are given; give 1, the {read} that are read, or all {all}")]
    LaneCount {
        /// How many it names.
        found: usize,
        /// How many lanes the instruction reads.
        read: u32,
        /// How many lanes a register has at this width.
        all: u8,
    },
    /// A destination's lanes repeat, are out of order or don't exist.
    #[error(
        "written lanes must ascend, among the {lanes} of a result or of one half if it shrinks"
    )]
    Mask {
        /// How many lanes the result has.
        lanes: u8,
    },
    /// No swizzle and expand mode reach these elements.
    #[error(
        "no swizzle reaches these elements: four lanes read one group of four, and two groups share their order"
    )]
    Swizzle,
    /// An 8-bit operand splits a pair of lanes.
    #[error("8-bit lanes go in aligned pairs, such as xy or zw")]
    SplitPair,
    /// There are no 4-bit elements.
    #[error("an 8-bit operation can't widen a source or shrink its result")]
    NoHalves,
    /// A modifier for floats is on an integer, or the reverse.
    #[error("`{modifier}` does not apply to {applies_not_to}")]
    Modifier {
        /// The modifier.
        modifier: &'static str,
        /// What the operand is.
        applies_not_to: &'static str,
    },
    /// A constant is a float where an integer is read, or the reverse.
    #[error("the operation reads {0}")]
    ConstantType(&'static str),
    /// An integer does not fit an element.
    #[error("{value} does not fit {bits} bits")]
    IntegerRange {
        /// The integer.
        value: i64,
        /// The width of an element.
        bits: u32,
    },
    /// A float does not fit an element.
    #[error("{value} is outside the range of a {bits}-bit float")]
    FloatRange {
        /// The float.
        value: f64,
        /// The width of an element.
        bits: u32,
    },
    /// The operation reads two sources, and one is given.
    #[error("it is missing")]
    Missing,
    /// The operation does not read the source that is given.
    #[error("the operation has one source, and would ignore this one")]
    Ignored,
    /// An ALU source is r26, which reads as the constants.
    #[error("the ALU can't read AL0: its number names the bundle's constants")]
    ReadsAl0,
    /// A level of detail does not fit its field.
    #[error(
        "{0} does not fit a level of detail, which takes -128 to 127.996, or 0 to 255 whole for TEX_FETCH"
    )]
    Lod(f32),
    /// An atomic was asked for with another operation.
    #[error("{0} is not an atomic with one operand")]
    NotAtomic(LoadStoreOp),
}
