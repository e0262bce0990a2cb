//! What a program needs of the hardware: registers and stack.

use super::Program;
use crate::{Cf, CfOp, Fetch, Group, Target};

/// The stack size that a driver sets counts entries of four elements, on every chip.
const ELEMENTS_IN_ENTRY: usize = 4;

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
    fn elements(self, target: Target) -> usize {
        let pushed = usize::from(self.pushes > 0);
        let (row, reserved) = match target {
            Target::R600 | Target::R700 => (8, 2 * pushed),
            Target::Evergreen => (8, pushed),
            Target::Cayman => (4, 2 * usize::from(self.pushes + self.frames > 0) + pushed),
        };
        self.frames * row + self.pushes + reserved
    }
}

impl Program {
    /// One more than the highest register that it names, not counting the clause temporaries.
    ///
    /// A relative operand counts as its base, so add the arrays that you index. A driver also
    /// counts the inputs that the hardware or a fetch shader loads.
    pub fn register_count(&self) -> usize {
        let cf = self
            .nodes
            .iter()
            .flat_map(|node| node.cf.reads().chain(node.cf.writes()));
        let alu = self
            .groups()
            .flat_map(|group: &Group| group.reads().chain(group.writes()));
        let fetch = self
            .fetches()
            .flat_map(|fetch: &Fetch| fetch.reads().chain(fetch.writes()));
        let lasting = cf
            .chain(alu)
            .chain(fetch)
            .filter(|elem| elem.reg.temporary().is_none());
        lasting
            .map(|elem| usize::from(elem.reg.gpr()) + 1)
            .max()
            .unwrap_or(0)
    }

    /// The stack entries that a driver has to reserve (`STACK_SIZE`), on any chip of the class.
    ///
    /// Subroutines count as if each called the next. Recursion has no bound, and is not counted.
    pub fn stack_depth(&self) -> usize {
        let has_calls = self.nodes.iter().any(|node| node.cf.op() == CfOp::Call);
        let routines = self
            .nodes
            .split_inclusive(|node| has_calls && node.cf.ends());
        let elements = routines.map(|routine| {
            let mut stack = Stack::default();
            let depths = routine.iter().map(|node| {
                stack.apply(&node.cf);
                let mut peak = stack;
                match node.cf.op() {
                    CfOp::Call => peak.frames += 1,
                    // These use an element only while they run.
                    CfOp::CallFs | CfOp::AluBreak | CfOp::AluContinue | CfOp::AluElseAfter => {
                        peak.pushes += 1
                    }
                    _ => {}
                }
                peak.elements(self.target)
            });
            depths.max().unwrap_or(0)
        });
        elements.sum::<usize>().div_ceil(ELEMENTS_IN_ENTRY)
    }
}
