//! The ways to break the hardware's rules.

use isa_common::{Rule, Severity, Unlisted};

use crate::op::{AluOp, Tag, Unit, Units};
use crate::operand::Reg;
use crate::program::{PairFault, Undecodable};

/// A broken rule. A finding's offset is that of the bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The bytes are no bundle, or an opcode is not defined.
    #[error(transparent)]
    Undecodable(#[from] Undecodable),
    /// A field has a value that means nothing for this instruction.
    #[error("{owner}: {field} has a value that is not defined here")]
    Undefined {
        /// The unit.
        owner: &'static str,
        /// The field.
        field: &'static str,
    },
    /// Bits are set that are zero in all known code. A warning.
    #[error("{0}: bits of unknown meaning are set")]
    UnknownBits(&'static str),
    /// The unit does not implement the operation.
    #[error("{op} is on {unit}, but runs only on {units}")]
    WrongUnit {
        /// The operation.
        op: AluOp,
        /// Where it is.
        unit: Unit,
        /// Where it can be.
        units: Units,
    },
    /// A dot product or an all/any comparison writes other than one lane.
    #[error("{op} computes one lane, but its mask has {lanes}")]
    ReductionMask {
        /// The operation.
        op: AluOp,
        /// The lanes in its mask.
        lanes: u32,
    },
    /// The lanes of a look-up function read different elements.
    #[error(
        "{0} computes one value, but its lanes read different elements; use one instruction for each"
    )]
    LookUpLanes(AluOp),
    /// A pipeline register is read that the bundle's first stage has not written.
    #[error(
        "{unit} reads {reg}, which needs a write by vmul or sadd and a reader after them in the same bundle"
    )]
    PipelineUnwritten {
        /// The reader.
        unit: Unit,
        /// The register.
        reg: Reg,
    },
    /// Some of the lanes read from a pipeline register were not written. A warning.
    #[error("{unit} reads lanes of {reg} that the first stage leaves unwritten")]
    PipelinePartlyWritten {
        /// The reader.
        unit: Unit,
        /// The register.
        reg: Reg,
    },
    /// A select or a conditional branch has no condition in its bundle.
    #[error("the {reader} needs a condition: {unit} must write R31 in the same bundle")]
    NoCondition {
        /// "select" or "branch".
        reader: &'static str,
        /// The unit that computes it.
        unit: Unit,
    },
    /// The condition comes from the right stage, but not the unit that Mesa uses. A warning.
    #[error("the {reader}'s condition is known to work only from {unit}")]
    ConditionUnit {
        /// "select" or "branch".
        reader: &'static str,
        /// The unit that Mesa uses.
        unit: Unit,
    },
    /// A scalar condition is not in the lane that Mesa uses. A warning.
    #[error("the {0}'s condition is known to work only in lane w of R31")]
    ConditionLane(&'static str),
    /// Two units of one stage write the same bytes.
    #[error("{first} and {second} run at once, and write the same lanes of {reg}")]
    WriteClash {
        /// One unit.
        first: Unit,
        /// The other.
        second: Unit,
        /// The register.
        reg: Reg,
    },
    /// r26 is read in a bundle that has no constants.
    #[error("{0} reads the constants, but the bundle has none")]
    NoConstants(Unit),
    /// A register is written that only holds a uniform.
    #[error("{0} holds a uniform, and can't be written")]
    WritesUniform(Reg),
    /// One of r8 to r15 is only read, as a uniform is, but a higher one is written. A warning.
    #[error(
        "{read} is never written, yet holds no uniform: the write to {written} makes it a work register"
    )]
    UniformDisplaced {
        /// The register that is only read.
        read: Reg,
        /// The highest that is written.
        written: Reg,
    },
    /// The next tag is not the next bundle's.
    #[error("the next tag is `{found}`, but must be `{expected}`")]
    NextTag {
        /// What the bundle says.
        found: Tag,
        /// What follows it.
        expected: Tag,
    },
    /// The shader ends in mid-program, and nothing leads to the next bundle. A warning.
    #[error("the shader ends here, and no branch leads to the next bundle")]
    Unreachable,
    /// A branch does not land on a bundle or on the end.
    #[error("the branch by {0:+} quadwords lands on no bundle")]
    BranchTarget(i32),
    /// A branch's tag is not its target's.
    #[error("the branch's tag is `{found}`, but its target has `{expected}`")]
    BranchTag {
        /// What the branch says.
        found: Tag,
        /// What is there.
        expected: Tag,
    },
    /// T720 has no upper ALU tags.
    #[error("T720 faults on the tag `{0}`")]
    UpperTag(Tag),
    /// On T860, Mesa gives the upper tags to just the bundles that use the tilebuffer. A warning.
    #[error("the `writeout` tags go with branches that write to or wait for the tilebuffer")]
    WriteoutTag,
    /// A writeout's bundle does not write r0. A warning.
    #[error("a writeout is known to work only when its bundle writes R0")]
    WriteoutColour,
    /// Two load/store operations can't share a bundle.
    #[error(transparent)]
    Pair(#[from] PairFault),
    /// A barrier lacks its tag, or another operation has it.
    #[error("the tag `tex/bar` is for barriers, and barriers need it")]
    BarrierTag,
    /// T720 can't run bundles during a texture operation.
    #[error("T720 has no out-of-order texturing, so the count must be 0, not {0}")]
    NoOutOfOrder(u8),
    /// A bundle that may run during a texture operation must wait for it. A warning.
    #[error("{count} bundles may run during this operation, but only {safe} are independent of it")]
    OutOfOrder {
        /// What the word says.
        count: u8,
        /// How many are not texture operations, don't branch and don't read the result.
        safe: u8,
    },
    /// The findings that are only counted.
    #[error(transparent)]
    Unlisted(#[from] Unlisted),
}

impl Rule for Fault {
    fn severity(&self) -> Severity {
        match self {
            Self::UnknownBits(_)
            | Self::PipelinePartlyWritten { .. }
            | Self::ConditionUnit { .. }
            | Self::ConditionLane(_)
            | Self::UniformDisplaced { .. }
            | Self::Unlisted(Unlisted { errors: 0, .. })
            | Self::Unreachable
            | Self::WriteoutTag
            | Self::WriteoutColour
            | Self::OutOfOrder { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }
}
