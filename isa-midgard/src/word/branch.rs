//! The branch words of an ALU bundle.

use gpu_instr::{gpu_instr, i7, i23, u3, u13};

use crate::op::Tag;

isa_common::table! {
    /// What a branch does.
    #[gpu_instr(bits = 3)]
    #[doc(alias = "midgard_jmp_writeout_op")]
    pub enum JmpWriteoutOp {
        /// Jumps.
        BranchUncond = 1, "uncond";
        /// Jumps if the condition holds.
        BranchCond = 2, "cond";
        /// Ends the fragment if the condition holds. It has no target.
        Discard = 4, "discard";
        /// Jumps while the tilebuffer can't be read.
        TilebufferPending = 6, "tilebuffer";
        /// Writes r0 to the tilebuffer, or jumps if it can't yet.
        Writeout = 7, "write";
    }
}

isa_common::table! {
    /// When a branch is taken: a truth table over one condition.
    #[gpu_instr(bits = 2)]
    #[doc(alias = "midgard_condition")]
    pub enum Condition {
        /// Never.
        Write0 = 0, "write0";
        False = 1, "false";
        True = 2, "true";
        Always = 3, "always";
    }
}

impl Condition {
    /// The same as an extended branch's table over four conditions.
    pub const fn lut(self) -> u16 {
        self as u16 * 0x5555
    }

    /// The condition that a table stands for, if it looks at the first input only.
    pub const fn from_lut(lut: u16) -> Option<Self> {
        let first = Self::ALL[lut as usize % Self::ALL.len()];
        if first.lut() == lut { Some(first) } else { None }
    }
}

isa_common::table! {
    /// Whether a branch is a call or a return.
    #[gpu_instr(bits = 2)]
    #[doc(alias = "midgard_call_mode")]
    pub enum CallMode {
        /// The header has no name for it, but Mesa's compiler uses it in every branch.
        Reserved = 0, "reserved";
        Default = 1, "default";
        Call = 2, "call";
        Return = 3, "return";
    }
}

/// A compact branch with no condition.
#[gpu_instr(bits = 16)]
#[doc(alias = "midgard_branch_uncond")]
pub struct BranchUncond {
    /// [`JmpWriteoutOp::BranchUncond`].
    #[bits(3)]
    pub op: Result<JmpWriteoutOp, u3>,
    /// The target's tag.
    #[bits(4)]
    pub dest_tag: Tag,
    /// Jump, call or return.
    #[bits(2)]
    pub call_mode: CallMode,
    /// Quadwords from the end of the bundle.
    pub offset: i7,
}

/// A compact branch with a condition.
#[gpu_instr(bits = 16)]
#[doc(alias = "midgard_branch_cond")]
pub struct BranchCond {
    /// Any but [`JmpWriteoutOp::BranchUncond`].
    #[bits(3)]
    pub op: Result<JmpWriteoutOp, u3>,
    /// The target's tag.
    #[bits(4)]
    pub dest_tag: Tag,
    /// Quadwords from the end of the bundle.
    pub offset: i7,
    /// When it is taken.
    #[bits(2)]
    pub cond: Condition,
}

/// The header's older view of a compact writeout, whose bits are those of [`BranchCond`].
#[gpu_instr(bits = 16)]
#[doc(alias = "midgard_writeout")]
pub struct Writeout {
    /// [`JmpWriteoutOp::Writeout`].
    #[bits(3)]
    pub op: Result<JmpWriteoutOp, u3>,
    /// The tag, offset and condition.
    pub unknown: u13,
}

/// A 16-bit branch. Its operation says which member holds.
#[gpu_instr(bits = 16)]
pub union CompactBranch {
    /// For [`JmpWriteoutOp::BranchUncond`].
    pub uncond: BranchUncond,
    /// For every other operation.
    pub cond: BranchCond,
    /// For a writeout, undivided.
    pub writeout: Writeout,
}

/// A 48-bit branch.
#[gpu_instr(bits = 48)]
#[doc(alias = "midgard_branch_extended")]
pub struct BranchExtended {
    /// What it does.
    #[bits(3)]
    pub op: Result<JmpWriteoutOp, u3>,
    /// The target's tag.
    #[bits(4)]
    pub dest_tag: Tag,
    /// Jump, call or return.
    #[bits(2)]
    pub call_mode: CallMode,
    /// Quadwords from the end of the bundle.
    pub offset: i23,
    /// A truth table over four conditions; see [`Condition::lut`].
    pub cond: u16,
}

impl CompactBranch {
    /// The extended branch with the same fields.
    pub fn extend(self) -> BranchExtended {
        let (uncond, cond) = (self.uncond(), self.cond());
        let (call_mode, offset, condition) = match cond.op() {
            Ok(JmpWriteoutOp::BranchUncond) => {
                (uncond.call_mode(), uncond.offset(), Condition::Always)
            }
            _ => (CallMode::Reserved, cond.offset(), cond.cond()),
        };
        BranchExtended::from_fields(BranchExtendedFields {
            op: cond.op(),
            dest_tag: cond.dest_tag(),
            call_mode,
            offset: offset.into(),
            cond: condition.lut(),
        })
    }
}

impl BranchExtended {
    /// The compact branch with the same fields, if they fit.
    pub fn compact(self) -> Option<CompactBranch> {
        let (op, dest_tag) = (self.op(), self.dest_tag());
        let offset = i7::try_from(self.offset().get()).ok()?;
        let compact = if op == Ok(JmpWriteoutOp::BranchUncond) {
            CompactBranch::new().with_uncond(BranchUncond::from_fields(BranchUncondFields {
                op,
                dest_tag,
                call_mode: self.call_mode(),
                offset,
            }))
        } else {
            CompactBranch::new().with_cond(BranchCond::from_fields(BranchCondFields {
                op,
                dest_tag,
                offset,
                cond: Condition::from_lut(self.cond())?,
            }))
        };
        (compact.extend() == self).then_some(compact)
    }

    /// Whether it reads the condition in r31.
    pub const fn is_conditional(self) -> bool {
        !matches!(Condition::from_lut(self.cond()), Some(Condition::Always | Condition::Write0))
    }

    /// The quadwords from the bundle's end to the target. A discard has none.
    #[inline]
    pub const fn distance(self) -> Option<i32> {
        match self.op() {
            Ok(JmpWriteoutOp::Discard) | Err(_) => None,
            Ok(_) => Some(self.offset().get()),
        }
    }

    /// Whether it waits for the tilebuffer or writes to it.
    pub const fn uses_tilebuffer(self) -> bool {
        matches!(self.op(), Ok(JmpWriteoutOp::Writeout | JmpWriteoutOp::TilebufferPending))
    }
}
