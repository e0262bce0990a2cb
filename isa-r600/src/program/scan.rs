//! Finds the control flow instructions and their clauses in a program's bytes.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Undecodable;
use crate::instr::Slot64;
use crate::{AluClause, Cf, Target};

/// The most slots of control flow.
pub(super) const MAX_FLOW: usize = gpu_instr::u22::MAX.get() as usize + 1;

/// Walks control flow from slot 0, to an end of program that no branch passes or to the first
/// clause.
pub(crate) struct Walk<'a> {
    slots: &'a [Slot64],
    /// The slot of the next instruction.
    pub at: usize,
    first_clause: usize,
    /// The furthest slot known to be reached.
    reach: usize,
}

impl<'a> Walk<'a> {
    pub fn new(slots: &'a [Slot64]) -> Self {
        Self { slots, at: 0, first_clause: slots.len(), reach: 0 }
    }

    /// The next instruction's slots, and the instruction without its stray bits if they hold one.
    #[inline(always)]
    pub fn step(&mut self, target: Target) -> Option<(Range<usize>, Option<Cf>)> {
        self.step_with(target, |slots, cf| (slots, cf))
    }

    /// As `step`. If `visit` is inlined, it is compiled once for each kind of instruction, without
    /// the decoding of all that it doesn't ask for.
    #[inline(always)]
    pub fn step_with<R>(
        &mut self,
        target: Target,
        mut visit: impl FnMut(Range<usize>, Option<Cf>) -> R,
    ) -> Option<R> {
        let slot = self.at;
        if slot >= self.first_clause || slot > self.reach {
            return None;
        }
        let result = Cf::decode_with(
            target,
            &self.slots[slot..self.first_clause],
            #[inline(always)]
            |cf| {
                self.pass(&cf);
                visit(slot..self.at, Some(cf))
            },
        );
        if result.is_some() {
            return result;
        }
        self.at += 1;
        self.reach = self.reach.max(self.at);
        Some(visit(slot..self.at, None))
    }

    #[inline(always)]
    fn pass(&mut self, cf: &Cf) {
        self.at += cf.size();
        let next = if cf.ends() { 0 } else { self.at };
        self.reach = self.reach.max(next).max(cf.branch_target().unwrap_or(0));
        if let Some(clause) = cf.clause()
            && clause.start >= self.at
            && clause.end <= self.slots.len()
        {
            self.first_clause = self.first_clause.min(clause.start);
        }
    }
}

/// The slots that a walk's clauses use. No two overlap, so a program's size bounds the work on
/// them.
pub(crate) struct Claims {
    /// For each slot, the [`mark`] of the clause that starts there, or 0.
    marks: Vec<u8>,
    /// Where the highest clause ends.
    end: usize,
}

/// The most slots in a clause of either kind.
const LONGEST: usize = AluClause::MAX_SLOTS;

/// A clause's kind and size in one byte. Fetches have two slots each.
#[inline]
fn mark(is_alu: bool, size: usize) -> u8 {
    (if is_alu { size } else { LONGEST + size / 2 }) as u8
}

#[inline]
fn size(mark: u8) -> usize {
    let mark = usize::from(mark);
    if mark <= LONGEST { mark } else { 2 * (mark - LONGEST) }
}

impl Claims {
    pub fn new(slots: usize) -> Self {
        Self { marks: vec![0; slots], end: 0 }
    }

    /// Takes the clause of the instruction that ends at `flow_end`. Says whether an earlier one
    /// runs the very same clause.
    #[inline(always)]
    pub fn claim(&mut self, flow_end: usize, cf: &Cf) -> Result<bool, Undecodable> {
        let Some(Range { start, end }) = cf.clause() else {
            return Ok(false);
        };
        let (op, own) = (cf.op(), mark(matches!(cf, Cf::Alu(_)), end - start));
        if end > self.marks.len() {
            let len = 2 * self.marks.len();
            let (start, end) = (2 * start as u64, 2 * end as u64 - 1);
            return Err(Undecodable::Outside { op, start, end, len });
        }
        if self.marks[start] == own {
            return Ok(true);
        }
        // Clauses mostly come in order.
        if start < flow_end || (start < self.end && self.overlaps(start..end)) {
            return Err(Undecodable::Overlap { op, start: 2 * start });
        }
        self.marks[start] = own;
        self.end = self.end.max(end);
        Ok(false)
    }

    fn overlaps(&self, Range { start, end }: Range<usize>) -> bool {
        let last = (start.saturating_sub(LONGEST)..end).rfind(|slot| self.marks[*slot] != 0);
        last.is_some_and(|last| last + size(self.marks[last]) > start)
    }

    /// After the walk: the runs of slots that hold neither control flow nor a clause.
    pub fn gaps(&self, flow_end: usize) -> impl Iterator<Item = Range<usize>> {
        let mut at = flow_end;
        core::iter::from_fn(move || {
            while *self.marks.get(at)? != 0 {
                at += size(self.marks[at]);
            }
            let start = at;
            at += self.marks[at..].iter().take_while(|mark| **mark == 0).count();
            Some(start..at)
        })
    }
}
