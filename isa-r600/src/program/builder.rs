//! Records a program in terms that every class shares.

use alloc::vec::Vec;

use gpu_instr::u3;
use isa_common::{Label, Labels, NestingError};

use super::record::{Item, Place, Record};
use super::{BuildError, Program, StepError, lower};
use crate::{CfOp, Flow, Group, Instr, Target};

#[derive(Clone, Copy, Debug)]
enum Block {
    /// `jump` is the item that skips the first arm, until there is a second.
    If {
        jump: Option<Place>,
        after: Label,
    },
    Loop {
        body: Label,
        after: Label,
    },
}

/// Makes a [`Program`] from instructions in the order in which they run.
///
/// It puts groups and fetches into clauses, and splits those at their limits. It assigns slots,
/// literal channels, bank swizzles and constant sets, and sets every address and count. Nothing
/// depends on the class until the end, so one builder serves all four.
///
/// ```
/// use isa_r600::prelude::*;
///
/// let mut b = Builder::new(Target::Evergreen);
/// b.begin_loop();
/// b.break_if(Alu::test(AluOp::PredSetge, R0.x(), 100.0));
/// b.push(Alu::op2(AluOp::Mul, R0.x(), R0.x(), Src::constant(u4!(0), u12!(37), Chan::X)));
/// b.end_loop();
/// b.push(Export::pixel(u3!(0), R0).done());
///
/// for &target in Target::ALL {
///     assert!(b.finish_for(target)?.to_string().contains("KC0[CB0:32-47]"));
/// }
/// # Ok::<(), BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    target: Target,
    record: Record,
    steps: usize,
    labels: Labels,
    /// The open blocks with their first steps, innermost last.
    blocks: Vec<(usize, Block)>,
    /// The `LOOP_END` of each open loop.
    loop_ends: Vec<Label>,
    misuse: Option<BuildError>,
}

impl Builder {
    /// An empty program.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            record: Record::default(),
            steps: 0,
            labels: Labels::default(),
            blocks: Vec::new(),
            loop_ends: Vec::new(),
            misuse: None,
        }
    }

    /// The class for which [`finish`](Self::finish) builds.
    pub fn target(&self) -> Target {
        self.target
    }

    /// How many calls have added to the program. [`BuildError::Step`] counts the same.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Makes a label, to [`bind`](Self::bind) once. The name serves error messages.
    pub fn label(&mut self, name: &str) -> Label {
        self.labels.create(name)
    }

    /// Puts a label before the next instruction, which starts a new clause.
    pub fn bind(&mut self, label: Label) {
        self.step([Item::Bind(label)]);
    }

    /// Adds an instruction. An [`Alu`](crate::instr::Alu) is a group of its own; an array of them is one.
    ///
    /// Groups and fetches need no clause of yours. To choose a clause's opcode, flags or constant
    /// sets, push its control flow instruction first. Reserved bits are cleared.
    pub fn push(&mut self, instr: impl Into<Instr>) {
        match instr.into() {
            Instr::Cf(cf) => self.step([Item::Cf(cf)]),
            Instr::Group(group) => self.step([Item::Group(&group)]),
            Instr::Fetch(fetch) => self.step([Item::Fetch(fetch)]),
        }
    }

    /// Adds a jump, a loop instruction or a call. `PUSH` and `POP` need no label, and can be pushed.
    pub fn push_branch(&mut self, branch: impl Into<Flow>, to: Label) {
        self.step([Item::Branch(branch.into(), to)]);
    }

    /// Makes the next group or fetch start a new clause.
    pub fn end_clause(&mut self) {
        self.step([Item::EndClause]);
    }

    /// Ends the program here, as the class needs it. Call it only if subroutines follow.
    pub fn end(&mut self) {
        self.step([Item::End]);
    }

    /// Runs what follows for the pixels that pass an [`Alu::test`](crate::instr::Alu::test).
    pub fn begin_if(&mut self, test: impl Into<Group>) {
        let after = self.label("end_if");
        let step = self.steps;
        self.step([Item::Test(&test.into())]);
        let jump = Some(self.record.push(false, Item::Branch(popping(CfOp::Jump), after)));
        self.blocks.push((step, Block::If { jump, after }));
    }

    /// Runs what follows for the pixels that failed the innermost test.
    pub fn begin_else(&mut self) {
        let Some((_, Block::If { jump, after })) = self.blocks.last_mut() else {
            return self.unmatched("begin_else", "begin_if");
        };
        let (Some(jump), after) = (jump.take(), *after) else {
            return self.unmatched("begin_else", "begin_if");
        };
        let otherwise = self.label("else");
        self.record.redirect(jump, otherwise);
        self.step([Item::Bind(otherwise), Item::Branch(popping(CfOp::Else), after)]);
    }

    /// Ends the innermost `if`.
    pub fn end_if(&mut self) {
        match self.blocks.pop() {
            Some((_, Block::If { after, .. })) => self.step([Item::Pop, Item::Bind(after)]),
            _ => self.unmatched("end_if", "begin_if"),
        }
    }

    /// Starts a loop that runs until every pixel has broken out of it.
    pub fn begin_loop(&mut self) {
        let [body, end, after] = ["loop", "loop_end", "after_loop"].map(|name| self.label(name));
        self.blocks.push((self.steps, Block::Loop { body, after }));
        self.loop_ends.push(end);
        self.step([Item::Branch(CfOp::LoopStartDx10.into(), after), Item::Bind(body)]);
    }

    /// Takes the active pixels out of the innermost loop.
    pub fn break_loop(&mut self) {
        self.leave(CfOp::LoopBreak, "break_loop");
    }

    /// Sends the active pixels to the next round of the innermost loop.
    pub fn continue_loop(&mut self) {
        self.leave(CfOp::LoopContinue, "continue_loop");
    }

    /// Takes the pixels that pass an [`Alu::test`](crate::instr::Alu::test) out of the innermost loop.
    pub fn break_if(&mut self, test: impl Into<Group>) {
        self.begin_if(test);
        self.break_loop();
        self.end_if();
    }

    /// Sends the pixels that pass an [`Alu::test`](crate::instr::Alu::test) to the innermost loop's next
    /// round.
    pub fn continue_if(&mut self, test: impl Into<Group>) {
        self.begin_if(test);
        self.continue_loop();
        self.end_if();
    }

    /// Ends the innermost loop.
    pub fn end_loop(&mut self) {
        match (self.blocks.pop(), self.loop_ends.pop()) {
            (Some((_, Block::Loop { body, after })), Some(end)) => {
                self.step([
                    Item::Bind(end),
                    Item::Branch(CfOp::LoopEnd.into(), body),
                    Item::Bind(after),
                ]);
            }
            _ => self.unmatched("end_loop", "begin_loop"),
        }
    }

    /// Lays the program out, ends it unless it has an end, and checks it.
    ///
    /// # Errors
    /// The first step that is impossible, a faulty label, or every error that `check` finds.
    pub fn finish(self) -> Result<Program, BuildError> {
        if let Some(misuse) = self.misuse {
            return Err(misuse);
        }
        let (step, found, missing) = match self.blocks.last() {
            None => return lower::lower(self.target, self.record, self.labels),
            Some((step, Block::If { .. })) => (*step, "begin_if", "end_if"),
            Some((step, Block::Loop { .. })) => (*step, "begin_loop", "end_loop"),
        };
        Err(StepError::Nesting(NestingError { found, missing }).at(step))
    }

    /// As [`finish`](Self::finish), for any class, and as often as you like.
    ///
    /// # Errors
    /// As for `finish`. What the class lacks is an error, and is never dropped.
    pub fn finish_for(&self, target: Target) -> Result<Program, BuildError> {
        Self { target, ..self.clone() }.finish()
    }

    #[inline(always)]
    fn step<const N: usize>(&mut self, items: [Item<'_>; N]) {
        for (at, item) in items.into_iter().enumerate() {
            self.record.push(at == 0, item);
        }
        self.steps += 1;
    }

    fn leave(&mut self, op: CfOp, call: &'static str) {
        match self.loop_ends.last() {
            Some(&end) => self.push_branch(op, end),
            None => self.unmatched(call, "begin_loop"),
        }
    }

    fn unmatched(&mut self, found: &'static str, missing: &'static str) {
        self.misuse
            .get_or_insert(StepError::Nesting(NestingError { found, missing }).at(self.steps));
    }
}

impl<I: Into<Instr>> Extend<I> for Builder {
    fn extend<T: IntoIterator<Item = I>>(&mut self, instrs: T) {
        instrs.into_iter().for_each(|instr| self.push(instr));
    }
}

fn popping(op: CfOp) -> Flow {
    Flow::new(op).popping(u3!(1))
}
