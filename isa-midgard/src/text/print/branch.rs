//! Branches and their labels.

use isa_common::{Sink, Text, lookup, texts};

use super::Printer;
use crate::op::QUADWORD;
use crate::program::frame::announced_at;
use crate::text::names::Keyword;
use crate::word::{BranchExtended, CallMode, Condition, JmpWriteoutOp};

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

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    #[inline(always)]
    pub(super) fn label(&mut self, out: &mut Sink<'_>, offset: usize) {
        if self.has_room_for_label(offset) {
            label_name(out, offset).burst(|out| _ = out.str(":").newline());
        }
    }

    /// A program that is cut short has no end on which a label could stand.
    #[inline(always)]
    fn has_room_for_label(&self, target: usize) -> bool {
        target + QUADWORD <= self.program.len() || target == self.program.len()
    }

    /// Prints a branch of the bundle that ends at `end`. A compact one is given in the extended form.
    #[inline(never)]
    pub fn branch(
        &mut self,
        out: &mut Sink<'_>,
        branch: BranchExtended,
        compact: bool,
        end: usize,
    ) {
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
        let target = (branch.branch_target(end))
            .filter(|at| self.landings.is_target(*at) && self.has_room_for_label(*at));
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
