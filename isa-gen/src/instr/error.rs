//! Why bytes are no instruction, or an instruction has no bytes.

use core::fmt;

use gpu_instr::OutOfRange;

use super::JumpError;
use crate::Target;
use crate::op::{Opcode, PredControl};
use crate::word::AccessMode;

/// Why bytes are no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecodable {
    /// The distance of a `brd` or `brc` on Gen7.5 does not fit 32 bits once it counts bytes.
    #[error("the jump goes further than 2 GB")]
    FarJump,
    /// The bytes end within it.
    #[error("the program ends after {found} of an instruction's {needed} bytes")]
    Truncated {
        /// The bytes that are left.
        found: u8,
        /// The instruction's size.
        needed: u8,
    },
    /// The target has no such opcode.
    #[error("{target} has no opcode {code}")]
    Opcode {
        /// The opcode's code.
        code: u8,
        /// The target.
        target: Target,
    },
    /// A field has a code that means nothing.
    #[error("{value} is not a valid {field}")]
    Reserved {
        /// The field.
        field: &'static str,
        /// Its code.
        value: u8,
    },
}

impl Undecodable {
    pub(crate) fn reserved(field: &'static str, value: impl Into<u8>) -> Self {
        Self::Reserved { field, value: value.into() }
    }
}

/// One of an instruction's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The destination.
    Dst,
    /// The source with this index.
    Src(usize),
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dst => f.write_str("the destination"),
            Self::Src(index) => write!(f, "src{index}"),
        }
    }
}

/// Why an instruction has no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The target lacks the opcode.
    #[error("{target} has no `{op}`")]
    Opcode {
        /// The opcode.
        op: Opcode,
        /// The target.
        target: Target,
    },
    /// An operand has no encoding.
    #[error("{operand} {problem}")]
    Operand {
        /// Which.
        operand: Operand,
        /// Why.
        problem: Problem,
    },
    /// The instruction has something that its opcode lacks on this target.
    #[error("`{op}` can't have {what} here")]
    Unwanted {
        /// The opcode.
        op: Opcode,
        /// What it has.
        what: &'static str,
    },
    /// The instruction lacks something that its opcode has.
    #[error("`{op}` needs {what}")]
    Missing {
        /// The opcode.
        op: Opcode,
        /// What it lacks.
        what: &'static str,
    },
    /// The predicate and the condition share one field for their flag.
    #[error("the predicate and the condition must use the same flag register")]
    TwoFlags,
    /// The access mode has no such predicate.
    #[error("{mode} has no predicate `.{control}`")]
    Predicate {
        /// The predicate's control.
        control: PredControl,
        /// The access mode.
        mode: AccessMode,
    },
    /// The first channel has no code.
    #[error("the first channel is {0}, but must be one of 0, 4, ... 28")]
    FirstChannel(u8),
    /// A jump's field can't hold its distance.
    #[error(transparent)]
    Jump(#[from] JumpError),
    /// The instruction is marked as compacted, but has no such form.
    #[error("the instruction can't be compacted: the 8-byte form lacks its {0}")]
    NotCompactable(&'static str),
}

/// Why an operand has no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The opcode has no such operand.
    #[error("is given, but the opcode has none")]
    Surplus,
    /// A number is too large for its field.
    #[error("has no room for its {0}: {1}")]
    Range(&'static str, OutOfRange),
    /// The operand's offset is not a multiple of what its field counts.
    #[error("starts at byte {found}, but this form needs a multiple of {unit}")]
    Misaligned {
        /// The offset in bytes.
        found: i32,
        /// The field's unit.
        unit: u8,
    },
    /// The type has no code in this form on this target.
    #[error("can't have type {0} in this instruction on this target")]
    Type(&'static str),
    /// Only the last source can be an immediate.
    #[error("can't be an immediate; only the last of one or two sources can")]
    Immediate,
    /// A 64-bit immediate needs the bits of both sources.
    #[error("is a 64-bit immediate, which only an instruction with one source can have")]
    WideImmediate,
    /// Align1 has no components.
    #[error("has a swizzle or write mask, which needs align16")]
    NeedsAlign16,
    /// The form has no such region.
    #[error("must have {0}")]
    Shape(&'static str),
    /// The form names only general registers.
    #[error("must be a general register, named directly")]
    NotGrf,
    /// The three sources share one type.
    #[error("must have the type of src0")]
    MixedTypes,
}

impl Problem {
    pub(super) fn of(self, operand: Operand) -> EncodeError {
        EncodeError::Operand { operand, problem: self }
    }
}
