//! The ways to break the rules.

use alloc::string::String;
use core::fmt;

use isa_common::{Rule, Severity, Unlisted};

use crate::instr::{OperandError, Sync, Undecodable};
use crate::op::Opc;
use crate::operand::{CONST_COUNT, GPR_COUNT, Operand, Register, Slot};
use crate::word::Type;

/// An operand that an earlier instruction is not done with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hazard {
    /// The register, or the relative operand.
    pub operand: Operand,
    /// It is surely the same register. Through `a0.x` it only may be.
    pub certain: bool,
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut operand = self.operand;
        // People write `a0.x`, though it is a half register.
        operand.half &= !operand.register().is_some_and(Register::is_special);
        write!(f, "{operand} {}", if self.certain { "is" } else { "may, through a0.x, be" })
    }
}

/// A broken rule.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The word is no instruction.
    #[error(transparent)]
    Undecodable(Undecodable),
    /// A field with a fixed value has another.
    #[error("`{field}` is {found}, but must be {required}")]
    MustBe {
        /// The field's path.
        field: String,
        /// Its value.
        found: u64,
        /// The value that it must have.
        required: u64,
    },
    /// An ALU result is read too soon.
    #[error(
        "{hazard} read too soon after it is written: it has {found} of the {required} delay slots that it needs"
    )]
    Delay {
        /// What is read.
        hazard: Hazard,
        /// The slots between the write and the read.
        found: u8,
        /// The slots that are needed.
        required: u8,
    },
    /// A result is used or overwritten before it has arrived.
    #[error("{hazard} still awaiting {}: this needs {sync}", sync.awaits())]
    Unsynced {
        /// The register.
        hazard: Hazard,
        /// The flag that is missing.
        sync: Sync,
    },
    /// A source is overwritten before its instruction has read it.
    #[error(
        "{0} overwritten while a special function, texture or memory instruction has yet to read it: this needs (ss)"
    )]
    Overwritten(Hazard),
    /// The program ends while a result is under way.
    #[error("the program ends while it awaits {}; if that is an output, this needs {}", .0.awaits(), .0)]
    PendingAtEnd(Sync),
    /// A register does not exist.
    #[error("{slot} touches {register}, but the registers are r0 to r{}, a0, p0 and r63", GPR_COUNT - 1)]
    NoSuchRegister {
        /// The operand.
        slot: Slot,
        /// The register.
        register: Register,
    },
    /// A constant does not exist.
    #[error("{slot} reads {register}, but the constants are c0 to c{}", CONST_COUNT - 1)]
    NoSuchConstant {
        /// The operand.
        slot: Slot,
        /// The constant.
        register: Register,
    },
    /// Both sources are constants.
    #[error("both sources are constants, but only one can be")]
    TwoConstants,
    /// Both sources are immediates.
    #[error("both sources are immediates, but only one can be")]
    TwoImmediates,
    /// The middle source of category 3 is a constant.
    #[error("source 2 of `{0}` is a constant, but has to be a register")]
    ConstantInMiddle(Opc),
    /// A move is relative on both sides.
    #[error("both the destination and the source are relative, but only one can be")]
    TwoRelative,
    /// A special function's source is no register.
    #[error("the source of `{0}` is not a register, which no known compiler emits")]
    SfuSource(Opc),
    /// A modifier does not suit the opcode's type.
    #[error("{modifier} on {slot} of `{opc}` is not known to work")]
    Modifier {
        /// The instruction.
        opc: Opc,
        /// The operand.
        slot: Slot,
        /// `(neg)` or `(abs)`.
        modifier: &'static str,
    },
    /// An immediate is an integer where the opcode takes floats, or the reverse.
    #[error(transparent)]
    ImmediateType(OperandError),
    /// A move's immediate has more bits than its type.
    #[error("{value} has more bits than its type, {type}")]
    WideImmediate {
        /// The immediate.
        value: i64,
        /// The move's source type.
        r#type: Type,
    },
    /// An instruction repeats more often than is known to work.
    #[error("(rpt{found}) on `{opc}` is not known to work; compilers stop at (rpt{limit})")]
    Repeat {
        /// The instruction.
        opc: Opc,
        /// Its count.
        found: u8,
        /// The highest count that compilers emit.
        limit: u8,
    },
    /// No known program confirms the operands of this memory instruction.
    #[error("the operands of `{0}` rest on the header alone")]
    Unconfirmed(Opc),
    /// A branch leaves the program.
    #[error(
        "the branch at instruction {index} goes {distance} on, outside the program's {len} instructions"
    )]
    TargetOutside {
        /// Its distance.
        distance: i16,
        /// Its index.
        index: usize,
        /// The program's length.
        len: usize,
    },
    /// A branch's target lacks `(jp)`.
    #[error("the target of this branch, {distance} instructions on, lacks (jp)")]
    TargetUnmarked {
        /// The branch's distance.
        distance: i16,
    },
    /// Control can run past the last instruction.
    #[error("control runs past the last instruction; a program has to reach `end`")]
    NoEnd,
    /// Every path loops for ever, or comes to a `ret` that no `call` leads to.
    #[error("no path reaches `end`")]
    NeverEnds,
    /// An input is read after `(ei)`.
    #[error("`bary.f` reads an input after (ei) has released the inputs")]
    InputAfterRelease,
    /// The last `bary.f` lacks `(ei)`.
    #[error("the last `bary.f` lacks (ei), so the inputs are held until the end")]
    InputsHeld,
    /// `a0.x` is used after `(ul)`.
    #[error("a0.x is used after (ul) has marked its last use")]
    AddressAfterRelease,
    /// The last use of a value in `a0.x` lacks `(ul)`.
    #[error("the last use of the value in a0.x lacks (ul)")]
    AddressHeld,
    /// The findings that are only counted.
    #[error(transparent)]
    Unlisted(#[from] Unlisted),
}

impl Rule for Fault {
    fn severity(&self) -> Severity {
        match self {
            Self::Delay { hazard, .. }
            | Self::Unsynced { hazard, .. }
            | Self::Overwritten(hazard)
                if !hazard.certain =>
            {
                Severity::Warning
            }
            Self::PendingAtEnd(_)
            | Self::SfuSource(_)
            | Self::Modifier { .. }
            | Self::ImmediateType(_)
            | Self::NeverEnds
            | Self::Unlisted(Unlisted { errors: 0, .. })
            | Self::Repeat { .. }
            | Self::Unconfirmed(_)
            | Self::InputsHeld
            | Self::AddressAfterRelease
            | Self::AddressHeld => Severity::Warning,
            _ => Severity::Error,
        }
    }
}
