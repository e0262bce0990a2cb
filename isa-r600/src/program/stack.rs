//! The branch stack.

use crate::{Cf, CfOp, Target};

/// The stack size that a driver sets counts entries of four elements, on every chip.
pub(super) const ELEMENTS_IN_ENTRY: usize = 4;

/// The branch stack, as control flow leaves it when no jump is taken.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stack {
    /// Saved execute masks, of one element each.
    pub pushes: usize,
    /// Loops and whole-quad pushes, of a whole row each.
    pub frames: usize,
}

impl Stack {
    /// Applies an instruction, and says whether the stack had all that it pops.
    pub fn apply(&mut self, cf: &Cf) -> bool {
        use CfOp::{
            AluPop2After, AluPopAfter, AluPushBefore, LoopEnd, Pop, PopJump, PopPush, PopPushElse,
            PopWqm, Push, PushElse, PushWqm,
        };
        let op = cf.op();
        let pops = match (op, cf) {
            (AluPopAfter, _) => 1,
            (AluPop2After, _) => 2,
            (Pop | PopJump | PopPush | PopPushElse, Cf::Flow(flow)) => flow.pop_count.into(),
            _ => 0,
        };
        let closes = usize::from(matches!(op, LoopEnd | PopWqm));
        let sound = pops <= self.pushes && closes <= self.frames;
        let pushes = matches!(op, AluPushBefore | Push | PushElse | PopPush | PopPushElse);
        self.pushes = self.pushes.saturating_sub(pops) + usize::from(pushes);
        self.frames =
            self.frames.saturating_sub(closes) + usize::from(op.starts_loop() || op == PushWqm);
        sound
    }

    /// Whether `ALU_PUSH_BEFORE` could fail here on some chip of the class, so that Mesa writes
    /// `PUSH` and `ALU`: at the edge of a row on Evergreen, and in nested loops on Cayman.
    pub fn needs_separate_push(self, target: Target) -> bool {
        match target {
            Target::R600 | Target::R700 => false,
            Target::Evergreen => matches!((self.pushes + 1) % ELEMENTS_IN_ENTRY, 0 | 3),
            Target::Cayman => self.frames > 1,
        }
    }

    /// With the elements that the hardware keeps for itself, on the class's most demanding chip.
    pub(super) fn elements(self, target: Target) -> usize {
        let pushed = usize::from(self.pushes > 0);
        let (row, reserved) = match target {
            Target::R600 | Target::R700 => (8, 2 * pushed),
            Target::Evergreen => (8, pushed),
            Target::Cayman => (4, 2 * usize::from(self.pushes + self.frames > 0) + pushed),
        };
        self.frames * row + self.pushes + reserved
    }
}
