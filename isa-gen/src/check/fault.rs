//! The ways to break a rule.

use isa_common::{Rule, Severity, Unlisted};

use crate::instr::{Operand, Undecodable};
use crate::op::{MathFn, Opcode, Sfid, Traits};
use crate::operand::{Region, Type};

/// A broken rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields are")]
pub enum Fault {
    #[error(transparent)]
    Undecodable(Undecodable),
    #[error("`illegal` stops the thread")]
    Illegal,
    #[error("no message has EOT, so the thread runs past the end of the program")]
    NeverEnds,
    #[error(transparent)]
    Unlisted(#[from] Unlisted),

    // Registers.
    #[error("{operand} is a message register; these targets send from g0 to g127")]
    MessageRegister { operand: Operand },
    #[error("{operand} reaches g{nr}, but the last register is g127")]
    PastLastRegister { operand: Operand, nr: usize },
    #[error("{operand} is architecture register {nr:#x}, which does not exist")]
    NoSuchRegister { operand: Operand, nr: u8 },
    #[error(
        "{operand} is an accumulator; only src0 should read one, not in `mul`, and `math` should use none"
    )]
    Accumulator { operand: Operand },
    #[error("{operand} is read, but is null")]
    NullSource { operand: Operand },
    #[error("{operand} starts at byte {byte} of its register, but needs a multiple of {unit}")]
    Misaligned { operand: Operand, byte: usize, unit: usize },
    #[error("the channels use flag bits up to {last}, but a flag register has bits 0 to 31")]
    FlagOverrun { last: usize },
    #[error(
        "{channels} channels can't start at channel {first}; it must be a multiple of {channels}"
    )]
    FirstChannel { first: u8, channels: usize },

    // Regions.
    #[error("{operand} has rows of {width}, more than the {channels} channels")]
    WideRow { operand: Operand, width: usize, channels: usize },
    #[error(
        "{operand} has the region {found}; the hardware wants the same elements written {wanted}"
    )]
    RegionSpelling { operand: Operand, found: Region, wanted: &'static str },
    #[error("a row of {operand} crosses into the next register; only the vertical stride may")]
    RowCrossesRegister { operand: Operand },
    #[error("{operand} spans {registers} registers, but at most 2 are allowed")]
    Span { operand: Operand, registers: usize },
    #[error("{operand} has a VxH region, which only an indirect src0 in align1 can have")]
    Gather { operand: Operand },
    #[error(
        "{operand} has vertical stride {stride}; align16 allows 0 and 4, and after Gen7 also 2"
    )]
    VectorStride { operand: Operand, stride: usize },
    #[error("the destination has stride {found}, but needs {wanted}")]
    DstStride { found: usize, wanted: usize },
    #[error(
        "the destination has {lower} channels in one {part} and {upper} in the next; they must be split evenly"
    )]
    UnevenSplit { part: &'static str, lower: usize, upper: usize },
    #[error(
        "before Gen8, each of two destination registers must come from its own register of {operand}"
    )]
    SplitSource { operand: Operand },

    // Types.
    #[error("{operand} has type {found}, but `{op}` takes {wanted}")]
    SourceType { operand: Operand, op: Opcode, found: Type, wanted: &'static str },
    #[error("the sources mix types {0} and {1}; convert one with `mov`")]
    MixedSources(Type, Type),
    #[error("there is no direct conversion from {from} to {to}")]
    Conversion { from: Type, to: Type },
    #[error("align16 can't convert {from} to {to} on this many channels; use align1")]
    VectorConversion { from: Type, to: Type },
    #[error("Broadwell converts between HF and F only with `mov`; `{0}` needs Cherryview for it")]
    MixedFloats(Opcode),
    #[error("only a plain `mov` of bytes can write packed bytes; give the destination a stride")]
    PackedBytes,
    #[error(
        "a vector immediate needs a destination whose elements are {wanted} bytes apart, not {found}"
    )]
    VectorImmediate { found: usize, wanted: usize },

    // Single opcodes.
    #[error("`{0}` has no condition")]
    NoCondition(Opcode),
    #[error("before Gen8, a comparison into null needs the option `switch`")]
    NeedsSwitch,
    #[error("before Gen8, a comparison can write only a general register or null")]
    CompareIntoArf,
    #[error("{operand} can't be {what} in this instruction on this target")]
    Unsupported { operand: Operand, what: &'static str },
    #[error(
        "before Gen8, `mul` reads only the low 16 bits of src1; make it a word, or follow with `mach`"
    )]
    NarrowMultiply,
    #[error("`math {0}` needs Gen8")]
    MacroFunction(MathFn),
    #[error("on Gen8 a write of two registers can't follow `math pow`; put a `nop` between")]
    WideAfterPow,

    // Messages.
    #[error("the payload must be general registers, named directly")]
    Payload,
    #[error("a message needs at least one register, but its length is 0")]
    EmptyMessage,
    #[error("a message with EOT is sent from g{nr}, but must come from g112 to g127")]
    EotRegister { nr: u8 },
    #[error("a message with EOT asks for {length} registers back, but the thread is gone by then")]
    EotResponse { length: u8 },
    #[error("on Gen8 a response that overlaps its payload can't include g127")]
    ResponseOverlap,
    #[error("Gen7 has no shared function `{0}`")]
    SharedFunction(Sfid),
    #[error("a message to the URB needs {0}")]
    Urb(&'static str),

    // Jumps.
    #[error("the {jump} goes to byte {to}, where no instruction starts")]
    JumpTarget { jump: &'static str, to: i64 },
    #[error("the {jump} of `{op}` must go {wanted}")]
    JumpDirection { op: Opcode, jump: &'static str, wanted: &'static str },
    #[error("the JIP of `{0}` is 0; it should go ahead")]
    JumpToItself(Opcode),
    #[error("the UIP of `{op}` does not go to its `{wanted}`")]
    Unmatched { op: Opcode, wanted: Opcode },
    #[error("`jmpi` moves the whole thread, so it should have one channel and WE_all")]
    MaskedJmpi,
}

impl Rule for Fault {
    /// A rule that shipped programs break without harm gives a warning.
    fn severity(&self) -> Severity {
        let tolerated = match *self {
            Self::SourceType { op, .. } => op.is(Traits::LOGIC),
            Self::Unlisted(rest) => rest.errors == 0,
            Self::VectorImmediate { found, wanted } => found > wanted,
            Self::NeverEnds
            | Self::Accumulator { .. }
            | Self::FlagOverrun { .. }
            | Self::FirstChannel { .. }
            | Self::WideRow { .. }
            | Self::RegionSpelling { .. }
            | Self::MixedFloats(_)
            | Self::NeedsSwitch
            | Self::NarrowMultiply
            | Self::JumpToItself(_)
            | Self::MaskedJmpi => true,
            _ => false,
        };
        if tolerated { Severity::Warning } else { Severity::Error }
    }
}
