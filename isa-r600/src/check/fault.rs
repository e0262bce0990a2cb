//! The ways to break a rule.

use isa_common::{Rule, Severity, Unlisted};

use crate::instr::{ExportType, Slot};
use crate::operand::Elem;
use crate::{AluOp, CfOp, EncodeError, FetchOp, GroupError, Target};

/// A broken rule. It is an error unless its description says that it is a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A patched instruction has no encoding.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// A group needs more slots or read ports than there are.
    #[error(transparent)]
    Group(#[from] GroupError),
    /// Control flow runs on past its last instruction.
    #[error("control flow has no end; its last instruction needs {}", match .0 {
        Target::Cayman => "to be CF_END or RET",
        _ => "EOP, or to be RET",
    })]
    NoEnd(Target),
    /// A warning: Mesa never ends a program on such an instruction.
    #[error("{0} ends the program, which Mesa avoids with a NOP after it")]
    EndOnBranch(CfOp),
    /// A branch goes to no instruction.
    #[error("{op} goes to dword {dword}, where no control flow instruction starts")]
    BranchTarget {
        /// The branch.
        op: CfOp,
        /// Its target.
        dword: u64,
    },
    /// A loop instruction points elsewhere than its loop needs.
    #[error("{op} goes to dword {found}, but its loop needs {expected}")]
    LoopTarget {
        /// The instruction.
        op: CfOp,
        /// Its target.
        found: u64,
        /// The right target.
        expected: u64,
    },
    /// A loop instruction belongs to no complete loop.
    #[error("{0} belongs to no loop that has both a start and a LOOP_END")]
    NoLoop(CfOp),
    /// More is popped than was pushed.
    #[error("{0} pops more than is on the stack")]
    StackUnderflow(CfOp),
    /// The hardware would wait for an export that never comes.
    #[error("the last {0} export is not EXPORT_DONE")]
    ExportNotDone(ExportType),
    /// A burst runs off the registers.
    #[error("the burst ends at R{0}, but the last register is R127")]
    Burst(u8),
    /// A warning: bits are set that the class reserves.
    #[error("reserved bits are set: {0:#x}")]
    ReservedBits(u128),
    /// A field has a value with no meaning.
    #[error("the {0} is one that is reserved on this class")]
    ReservedValue(&'static str),
    /// A fetch clause is not at a multiple of 16 bytes.
    #[error("this fetch clause starts at dword {0}, which is no multiple of 4")]
    Misaligned(usize),
    /// A fetch clause is too long.
    #[error("this clause has {found} fetches, but the class takes at most {max}")]
    TooManyFetches {
        /// Its length.
        found: usize,
        /// The limit.
        max: usize,
    },
    /// A fetch is in a clause that can't run it.
    #[error("{op} can't run in a {clause} clause on this class")]
    WrongClause {
        /// The fetch.
        op: FetchOp,
        /// Its clause.
        clause: CfOp,
    },
    /// A warning: a fetch takes its address from an earlier one of its clause, which Mesa avoids.
    #[error("{0} is read in the clause that fetches it, and may not have arrived")]
    FetchNotReady(Elem),
    /// A warning, since LLVM's tables allow some that Mesa's don't.
    #[error("{op} runs in slot {slot}, which Mesa's table doesn't allow on this class")]
    WrongSlot {
        /// The instruction.
        op: AluOp,
        /// Its slot.
        slot: Slot,
    },
    /// A group's instructions are not in the order of their slots.
    #[error("slot {slot} comes after slot {before}, but a group's order is x, y, z, w, t")]
    SlotOrder {
        /// The instruction's slot.
        slot: Slot,
        /// That of the one before it.
        before: Slot,
    },
    /// An operation of several slots lacks one.
    #[error("{op} must stand in slot {slot} too")]
    Incomplete {
        /// The operation.
        op: AluOp,
        /// The slot that lacks it.
        slot: Slot,
    },
    /// A constant lies outside what the clause locks.
    #[error("KC{set}[{index}] is read, but the clause locks {size} constants in that set")]
    Unlocked {
        /// The set.
        set: u8,
        /// The constant's place in it.
        index: u8,
        /// How many are locked.
        size: u16,
    },
    /// `PV` or `PS` has no result to give.
    #[error(
        "the result of slot {0} is read, but the group before has none there, or is in another clause"
    )]
    NoResult(Slot),
    /// A warning, since LLVM writes such programs. The builder refuses them.
    #[error(
        "the result of slot {slot} is read, but by Mesa's table the {op} before runs in another"
    )]
    DisputedResult {
        /// The instruction whose slot is in dispute.
        op: AluOp,
        /// The slot that is read.
        slot: Slot,
    },
    /// Something that ends with a clause is read before the clause sets it.
    #[error("{0} is read, but no earlier group of this clause sets it")]
    NotSet(&'static str),
    /// A clause temporary is read before the clause writes it.
    #[error("{0} is read, but no earlier group of this clause writes it")]
    Temporary(Elem),
    /// A warning, since Mesa does it: a clause leaves results in the local data share's queues.
    #[error("the clause ends with {0} result(s) left in the LDS queues")]
    QueueLeft(usize),
    /// A warning, since only some chips of R600 and R700 get it wrong.
    #[error(
        "{0} is read straight after its write, and one of the two is relative; some chips need a group in between"
    )]
    StaleRead(Elem),
    /// The findings that are only counted.
    #[error(transparent)]
    Unlisted(#[from] Unlisted),
}

impl Rule for Fault {
    fn severity(&self) -> Severity {
        match self {
            Self::EndOnBranch(_)
            | Self::ReservedBits(_)
            | Self::FetchNotReady(_)
            | Self::QueueLeft(_)
            | Self::StaleRead(_)
            | Self::DisputedResult { .. }
            | Self::Group(GroupError::Apart(_))
            | Self::Unlisted(Unlisted { errors: 0, .. })
            | Self::WrongSlot { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }
}
