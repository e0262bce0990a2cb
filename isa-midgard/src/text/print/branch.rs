//! Branches and their labels.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use isa_common::{Sink, Text, lookup, texts};

use super::Printer;
use crate::op::QUADWORD;
use crate::program::frame::{self, Frame, announced_at};
use crate::text::names::Keyword;
use crate::word::{AluControl, BranchExtended, CallMode, CompactBranch, Condition, JmpWriteoutOp};

/// By call mode: `.call`, or nothing for the default.
static MODES: [Text; 4] = texts!(4, |mode| {
    let is_named = mode != CallMode::Default as usize;
    Text::EMPTY.and_if(is_named, ".").and_if(is_named, CallMode::ALL[mode].name())
});

/// By operation: its name between dots.
static OPERATIONS: [Text; 8] = {
    let (mut texts, mut ops) = ([Text::EMPTY; 8], JmpWriteoutOp::ALL);
    while let [op, rest @ ..] = ops {
        texts[*op as usize] = Text::new(".").and(op.name()).and(".");
        ops = rest;
    }
    texts
};

static CONDITIONS: [Text<8>; 4] =
    lookup!(4, Text::EMPTY, |at| Text::new(Condition::ALL[at].name()).and(" "));

/// What is known of a quadword. It has a label if both hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    /// A bundle starts here, or the program ends.
    starts: bool,
    is_target: bool,
}

pub(super) fn marks(program: &[u8]) -> Vec<Mark> {
    let mut marks = alloc::vec![Mark::default(); program.len() / QUADWORD + 1];
    let (quadwords, mut next) = (program.as_chunks::<QUADWORD>().0, 0);
    // Stepping from bundle to bundle would make each load wait for the one before it.
    for (index, quadword) in quadwords.iter().enumerate() {
        let starts = index == next;
        let control = select_unpredictable(starts, frame::control(quadword), AluControl::new());
        marks[index].starts = starts;
        let stride = frame::control(quadword).r#type().stride() / QUADWORD;
        next = select_unpredictable(starts, index + stride, next);
        if (control.branch() || control.br_compact()) && control.r#type().is_alu() {
            mark_targets(&mut marks, &program[index * QUADWORD..], next * QUADWORD);
        }
    }
    // A program that is cut short has no end on which a label could stand.
    marks[quadwords.len()].starts = program.len().is_multiple_of(QUADWORD);
    marks
}

#[inline(never)]
fn mark_targets(marks: &mut [Mark], bundle: &[u8], end: usize) {
    let Ok(Frame::Alu(frame)) = Frame::new(bundle) else {
        return;
    };
    for branch in [frame.compact().map(CompactBranch::extend), frame.extended()] {
        let target = branch.and_then(|branch| branch.branch_target(end));
        if let Some(mark) = target.and_then(|target| marks.get_mut(target / QUADWORD)) {
            mark.is_target = true;
        }
    }
}

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    #[inline(always)]
    pub(super) fn label(&mut self, out: &mut Sink<'_>, offset: usize) {
        if self.has_label(offset) {
            label_name(out, offset).burst(|out| _ = out.str(":").newline());
        }
    }

    #[inline(always)]
    fn has_label(&self, offset: usize) -> bool {
        self.marks.get(offset / QUADWORD).is_some_and(|mark| mark.is_target && mark.starts)
    }

    /// Prints a branch; a compact one is given in the extended form.
    #[inline(never)]
    pub fn branch(&mut self, out: &mut Sink<'_>, branch: BranchExtended, compact: bool) {
        let Ok(op) = branch.op() else { return };
        self.branches_forward |= branch.offset().get() >= 0;
        let mode = &MODES[branch.call_mode() as usize];
        if compact && op == JmpWriteoutOp::BranchUncond {
            self.keyword(out, Keyword::Br).str(".").put(op.text()).put(mode).str(" ");
        } else {
            let (keyword, mode) = match compact {
                true => (Keyword::Br, &Text::EMPTY),
                false => (Keyword::Brx, mode),
            };
            self.line(out).put_all([keyword.text(), mode, &OPERATIONS[op as usize]]);
            match Condition::from_lut(branch.cond()) {
                Some(condition) => out.put(&CONDITIONS[condition as usize]),
                None => out.str("lut").upper_hex(branch.cond(), 1).str(" "),
            };
        }
        let target = branch.branch_target(self.end).filter(|at| self.has_label(*at));
        let offset = branch.offset().get();
        match target {
            Some(target) => label_name(out, target),
            None => out.str_if(offset >= 0, "+").signed(offset),
        };
        if target.is_none_or(|target| branch.dest_tag() != announced_at(self.program, target)) {
            out.str(" -> ").put(branch.dest_tag().text());
        }
        out.newline();
    }
}

#[inline(always)]
fn label_name<'s, 'a>(out: &'s mut Sink<'a>, offset: usize) -> &'s mut Sink<'a> {
    out.str("L").unsigned((offset / QUADWORD) as u64)
}
