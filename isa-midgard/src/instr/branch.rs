//! Branches to labels.

use gpu_instr::i23;
use isa_common::Label;

use crate::word::{BranchExtended, CallMode, Condition, JmpWriteoutOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    None,
    Label(Label),
    ThisBundle,
    NextBundle,
}

/// A branch to a label. It gets the compact form where that reaches.
///
/// A conditional one reads what an instruction of its bundle writes to
/// [`Reg::CONDITION`](crate::operand::Reg::CONDITION), lane w.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub(crate) word: BranchExtended,
    pub(crate) goal: Goal,
    pub(crate) keep_extended: bool,
}

impl Branch {
    /// A discard has these in place of a target.
    pub(crate) const DISCARD_OFFSET: i23 = i23!(2);

    const fn new(op: JmpWriteoutOp, goal: Goal) -> Self {
        Self {
            word: BranchExtended::new().with_op(op).with_cond(Condition::Always.lut()),
            goal,
            keep_extended: false,
        }
    }

    /// A branch whose word is complete.
    pub(crate) const fn of_word(word: BranchExtended) -> Self {
        Self { word, goal: Goal::None, keep_extended: true }
    }

    /// Jumps.
    pub const fn jump(label: Label) -> Self {
        // Mesa avoids the unconditional operation in the extended form, as having "issues".
        Self::new(JmpWriteoutOp::BranchCond, Goal::Label(label))
    }

    /// Jumps if the condition is true.
    pub const fn if_true(label: Label) -> Self {
        Self::jump(label).when(Condition::True)
    }

    /// Jumps if the condition is false.
    pub const fn if_false(label: Label) -> Self {
        Self::jump(label).when(Condition::False)
    }

    /// Calls a subroutine.
    pub const fn call(label: Label) -> Self {
        Self::jump(label).in_mode(CallMode::Call)
    }

    /// Returns from a subroutine.
    pub const fn ret() -> Self {
        Self::new(JmpWriteoutOp::BranchCond, Goal::NextBundle).in_mode(CallMode::Return)
    }

    /// Ends the fragment with no output.
    pub const fn discard() -> Self {
        let mut branch = Self::new(JmpWriteoutOp::Discard, Goal::None);
        branch.word.set_offset(Self::DISCARD_OFFSET);
        branch
    }

    /// Writes r0 to the tilebuffer, or jumps if it can't yet.
    ///
    /// [`Builder::end_fragment`](crate::Builder::end_fragment) emits the whole loop.
    pub const fn write_out(retry: Label) -> Self {
        Self::new(JmpWriteoutOp::Writeout, Goal::Label(retry))
    }

    /// Loops in a bundle of its own until the tilebuffer can be read.
    pub const fn wait_for_tilebuffer() -> Self {
        Self::new(JmpWriteoutOp::TilebufferPending, Goal::ThisBundle)
    }

    /// Sets when it is taken.
    #[must_use]
    pub const fn when(self, condition: Condition) -> Self {
        self.when_lut(condition.lut())
    }

    /// Sets when it is taken, as a truth table over four conditions.
    #[must_use]
    pub const fn when_lut(mut self, lut: u16) -> Self {
        self.word.set_cond(lut);
        self
    }

    /// Keeps the extended form at any distance, as Mesa's compiler does.
    #[must_use]
    pub const fn extended(mut self) -> Self {
        self.keep_extended = true;
        self
    }

    /// The label that it goes to.
    pub const fn target(&self) -> Option<Label> {
        match self.goal {
            Goal::Label(label) => Some(label),
            _ => None,
        }
    }

    const fn in_mode(mut self, mode: CallMode) -> Self {
        self.word.set_call_mode(mode);
        self
    }
}
