//! Ifs and loops, whose channels part and meet again.
//!
//! A JIP is where the thread goes when no channel is left, which is the end of the innermost part.
//! A UIP is where the channels that leave come back.

use isa_common::{Label, NestingError};

use super::{BuildError, Builder};
use crate::Instr;
use crate::op::Opcode;
use crate::operand::{ExecSize, Pred};
use crate::word::AccessMode;

/// An open if or loop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    part: Part,
    exec: ExecSize,
    mode: AccessMode,
    /// The `else`, `endif` or `while` that ends this part.
    end: Label,
    /// The `while` of the innermost loop, and that loop's execution size.
    loop_end: Option<(Label, ExecSize)>,
}

impl Block {
    fn closing(&self, op: Opcode) -> Instr {
        let mut instr = Instr::jump(op, self.exec);
        instr.mode = self.mode;
        instr
    }
}

#[derive(Clone, Copy, Debug)]
enum Part {
    Then { otherwise: Label, endif: Label },
    Else,
    Loop { top: Label },
}

impl Builder {
    /// Starts a part that only the channels which `pred` enables run.
    pub fn begin_if(&mut self, exec: ExecSize, pred: impl Into<Pred>) {
        let (otherwise, endif) = (self.label("else"), self.label("endif"));
        let instr = steering(Opcode::If, exec, Some(pred.into()));
        self.push_branch_with_uip(instr, otherwise, endif);
        let (end, loop_end) =
            (self.label("end of if"), self.blocks.last().and_then(|outer| outer.loop_end));
        self.blocks.push(Block {
            part: Part::Then { otherwise, endif },
            exec,
            mode: instr.mode,
            end,
            loop_end,
        });
    }

    /// Starts the part that the other channels run.
    pub fn begin_else(&mut self) {
        let Some(&block @ Block { part: Part::Then { otherwise, endif }, .. }) = self.blocks.last()
        else {
            return self.unmatched("begin_else", "begin_if");
        };
        self.bind(block.end);
        self.push_branch(block.closing(Opcode::Else), endif);
        self.bind(otherwise);
        self.blocks.pop();
        self.blocks.push(Block { part: Part::Else, end: endif, ..block });
    }

    /// Ends an if.
    pub fn end_if(&mut self) {
        let Some(block) = self.blocks.pop_if(|block| !matches!(block.part, Part::Loop { .. }))
        else {
            return self.unmatched("end_if", "begin_if");
        };
        self.bind(block.end);
        if let Part::Then { otherwise, endif } = block.part {
            self.bind(otherwise);
            self.bind(endif);
        }
        let next = self.label("after endif");
        let outer_end = self.blocks.last().map_or(next, |outer| outer.end);
        self.push_branch(block.closing(Opcode::Endif), outer_end);
        self.bind(next);
    }

    /// Starts a loop, which [`end_loop`](Self::end_loop) or
    /// [`end_loop_while`](Self::end_loop_while) ends.
    pub fn begin_loop(&mut self, exec: ExecSize) {
        let (top, end) = (self.label("loop"), self.label("while"));
        self.bind(top);
        self.blocks.push(Block {
            part: Part::Loop { top },
            exec,
            mode: AccessMode::Align1,
            end,
            loop_end: Some((end, exec)),
        });
    }

    /// Ends a loop that the channels which `pred` enables go round again.
    pub fn end_loop_while(&mut self, pred: impl Into<Pred>) {
        self.close_loop("end_loop_while", Some(pred.into()));
    }

    /// Ends a loop that channels leave only by a break.
    pub fn end_loop(&mut self) {
        self.close_loop("end_loop", None);
    }

    /// The running channels leave the innermost loop.
    pub fn break_loop(&mut self) {
        self.leave("break_loop", Opcode::Break, None);
    }

    /// The channels that `pred` enables leave the innermost loop.
    pub fn break_if(&mut self, pred: impl Into<Pred>) {
        self.leave("break_if", Opcode::Break, Some(pred.into()));
    }

    /// The running channels skip to the end of the innermost loop's body.
    pub fn continue_loop(&mut self) {
        self.leave("continue_loop", Opcode::Cont, None);
    }

    /// The channels that `pred` enables skip to the end of the innermost loop's body.
    pub fn continue_if(&mut self, pred: impl Into<Pred>) {
        self.leave("continue_if", Opcode::Cont, Some(pred.into()));
    }

    pub(super) fn close_nesting(&mut self) -> Result<(), BuildError> {
        match self.blocks.last().map(|block| block.part) {
            Some(Part::Loop { .. }) => self.unmatched("begin_loop", "end_loop"),
            Some(_) => self.unmatched("begin_if", "end_if"),
            None => {}
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    fn close_loop(&mut self, call: &'static str, pred: Option<Pred>) {
        let Some(&Block { part: Part::Loop { top }, exec, end, .. }) = self.blocks.last() else {
            return self.unmatched(call, "begin_loop");
        };
        self.blocks.pop();
        self.bind(end);
        self.push_branch(steering(Opcode::While, exec, pred), top);
    }

    fn leave(&mut self, call: &'static str, op: Opcode, pred: Option<Pred>) {
        let Some(&Block { end, loop_end: Some((loop_end, exec)), .. }) = self.blocks.last() else {
            return self.unmatched(call, "begin_loop");
        };
        self.push_branch_with_uip(steering(op, exec, pred), end, loop_end);
    }

    fn unmatched(&mut self, found: &'static str, missing: &'static str) {
        self.fault.get_or_insert(BuildError::Nesting {
            index: self.count,
            reason: NestingError { found, missing },
        });
    }
}

/// A jump in the access mode that its predicate needs.
fn steering(op: Opcode, exec: ExecSize, pred: Option<Pred>) -> Instr {
    let mut instr = Instr::jump(op, exec);
    instr.pred = pred;
    if pred.is_some_and(|pred| pred.control.code(AccessMode::Align1).is_none()) {
        instr.mode = AccessMode::Align16;
    }
    instr
}
