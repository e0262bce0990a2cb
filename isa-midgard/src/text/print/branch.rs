//! Branches and their labels.

use isa_common::{PositionSet, Sink, Text, texts};

use super::Printer;
use crate::lookup;
use crate::op::QUADWORD;
use crate::program::frame::{self, Frame, announced_at};
use crate::text::names::Keyword;
use crate::word::{AluControl, BranchExtended, CallMode, Condition, JmpWriteoutOp};

/// By call mode: `.call`, or nothing for the default.
static MODES: [Text; 4] = texts!(4, |mode| {
    let is_named = mode != CallMode::Default as usize;
    Text::EMPTY
        .and_if(is_named, ".")
        .and_if(is_named, CallMode::ALL[mode].name())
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
    lookup!(4, Text::EMPTY, |at| Text::new(Condition::ALL[at].name())
        .and(" "));

/// The quadwords that a branch goes to, and where a bundle or the end is.
pub(super) fn labels(program: &[u8]) -> PositionSet {
    let last = program.len() / QUADWORD;
    let [mut starts, mut targets, mut labels] = [last; 3].map(PositionSet::up_to);
    starts.insert(last);
    for (offset, bytes) in frame::divide(program) {
        starts.insert(offset / QUADWORD);
        let control = bytes.first_chunk().copied().map(AluControl::from_le_bytes);
        if control.is_some_and(|control| {
            (control.branch() || control.br_compact()) && control.r#type().is_alu()
        }) && let Ok(Frame::Alu(frame)) = Frame::new(bytes)
        {
            for target in frame
                .branches()
                .filter_map(|branch| branch.destination(offset + bytes.len()))
            {
                targets.insert(target / QUADWORD);
            }
        }
    }
    // A program that is cut short has no end on which a label could stand.
    let ends_whole = program.len().is_multiple_of(QUADWORD);
    for target in targets
        .iter()
        .filter(|at| starts.contains(*at) && (*at != last || ends_whole))
    {
        labels.insert(target);
    }
    labels
}

impl Printer<'_> {
    #[inline(always)]
    pub(super) fn label(&mut self, out: &mut Sink<'_>, offset: usize) {
        if self.labels.contains(offset / QUADWORD) {
            label_name(out, offset).str(":").newline();
        }
    }

    /// Prints a branch; a compact one is given in the extended form.
    #[inline(never)]
    pub fn branch(&mut self, out: &mut Sink<'_>, branch: BranchExtended, compact: bool) {
        let Ok(op) = branch.op() else { return };
        self.branches_forward |= branch.offset().get() >= 0;
        let mode = &MODES[branch.call_mode() as usize];
        if compact && op == JmpWriteoutOp::BranchUncond {
            self.keyword(out, Keyword::Br)
                .str(".")
                .put(op.text())
                .put(mode)
                .str(" ");
        } else {
            match compact {
                true => self.keyword(out, Keyword::Br),
                false => self.keyword(out, Keyword::Brx).put(mode),
            };
            out.put(&OPERATIONS[op as usize]);
            match Condition::from_lut(branch.cond()) {
                Some(condition) => out.put(&CONDITIONS[condition as usize]),
                None => out.str("lut").upper_hex(branch.cond(), 1).str(" "),
            };
        }
        let target = branch
            .destination(self.end)
            .filter(|at| self.labels.contains(at / QUADWORD));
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
