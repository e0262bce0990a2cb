//! Ifs and loops, whose channels part and meet again.
//!
//! A JIP is where the thread goes when no channel is left, which is the end of the innermost part.
//! A UIP is where the channels that leave come back.

use isa_common::Label;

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
    pub fn if_(&mut self, exec: ExecSize, pred: impl Into<Pred>) {
        let (otherwise, endif) = (self.label("else"), self.label("endif"));
        let instr = steering(Opcode::If, exec, Some(pred.into()));
        self.branch(instr, otherwise, endif);
        let (end, loop_end) = (
            self.label("end of if"),
            self.blocks.last().and_then(|outer| outer.loop_end),
        );
        self.blocks.push(Block {
            part: Part::Then { otherwise, endif },
            exec,
            mode: instr.mode,
            end,
            loop_end,
        });
    }

    /// Starts the part that the other channels run.
    pub fn else_(&mut self) {
        let Some(
            &block @ Block {
                part: Part::Then { otherwise, endif },
                ..
            },
        ) = self.blocks.last()
        else {
            return self.misnested("`else_` does not follow the first part of an `if_`");
        };
        self.bind(block.end);
        self.jump(block.closing(Opcode::Else), endif);
        self.bind(otherwise);
        self.blocks.pop();
        self.blocks.push(Block {
            part: Part::Else,
            end: endif,
            ..block
        });
    }

    /// Ends an if.
    pub fn end_if(&mut self) {
        let Some(block) = self
            .blocks
            .pop_if(|block| !matches!(block.part, Part::Loop { .. }))
        else {
            return self.misnested("`end_if` has no `if_` to end");
        };
        self.bind(block.end);
        if let Part::Then { otherwise, endif } = block.part {
            self.bind(otherwise);
            self.bind(endif);
        }
        let next = self.label("after endif");
        let outer_end = self.blocks.last().map_or(next, |outer| outer.end);
        self.jump(block.closing(Opcode::Endif), outer_end);
        self.bind(next);
    }

    /// Starts a loop, which [`end_loop`](Self::end_loop) or [`while_`](Self::while_) ends.
    pub fn loop_(&mut self, exec: ExecSize) {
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
    pub fn while_(&mut self, pred: impl Into<Pred>) {
        self.close_loop(Some(pred.into()));
    }

    /// Ends a loop that channels leave only by a break.
    pub fn end_loop(&mut self) {
        self.close_loop(None);
    }

    /// The running channels leave the innermost loop.
    pub fn break_(&mut self) {
        self.leave(Opcode::Break, None);
    }

    /// The channels that `pred` enables leave the innermost loop.
    pub fn break_if(&mut self, pred: impl Into<Pred>) {
        self.leave(Opcode::Break, Some(pred.into()));
    }

    /// The running channels skip to the end of the innermost loop's body.
    pub fn continue_(&mut self) {
        self.leave(Opcode::Cont, None);
    }

    /// The channels that `pred` enables skip to the end of the innermost loop's body.
    pub fn continue_if(&mut self, pred: impl Into<Pred>) {
        self.leave(Opcode::Cont, Some(pred.into()));
    }

    pub(super) fn close_nesting(&mut self) -> Result<(), BuildError> {
        match self.blocks.last().map(|block| block.part) {
            Some(Part::Loop { .. }) => self.misnested("a `loop_` is never ended"),
            Some(_) => self.misnested("an `if_` is never ended"),
            None => {}
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    fn close_loop(&mut self, pred: Option<Pred>) {
        let Some(&Block {
            part: Part::Loop { top },
            exec,
            end,
            ..
        }) = self.blocks.last()
        else {
            return self.misnested("the innermost open part is no `loop_` to end");
        };
        self.blocks.pop();
        self.bind(end);
        self.jump(steering(Opcode::While, exec, pred), top);
    }

    fn leave(&mut self, op: Opcode, pred: Option<Pred>) {
        let Some(&Block {
            end,
            loop_end: Some((loop_end, exec)),
            ..
        }) = self.blocks.last()
        else {
            return self.misnested("a break or continue is in no `loop_`");
        };
        self.branch(steering(op, exec, pred), end, loop_end);
    }

    fn misnested(&mut self, what: &'static str) {
        self.fault.get_or_insert(BuildError::Nesting {
            index: self.instrs.len(),
            what,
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
