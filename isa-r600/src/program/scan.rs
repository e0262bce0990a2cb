//! Finds the control flow instructions and their clauses in a program's bytes.

use alloc::collections::BTreeMap;
use core::ops::Range;

use super::Undecodable;
use crate::instr::Slot64;
use crate::{Cf, Target};

/// The most slots of control flow.
pub(super) const MAX_FLOW: usize = gpu_instr::u22::MAX.get() as usize + 1;

/// A control flow instruction at its place.
pub(crate) struct Step {
    pub slots: Range<usize>,
    /// The slot to which it branches.
    pub branch_target: Option<usize>,
}

/// Walks control flow from slot 0, to an end of program that no branch passes or to the first
/// clause.
pub(crate) struct Walk<'a> {
    target: Target,
    slots: &'a [Slot64],
    at: usize,
    first_clause: usize,
    /// The furthest slot known to be reached.
    reach: usize,
}

impl<'a> Walk<'a> {
    pub fn new(target: Target, slots: &'a [Slot64]) -> Self {
        Self { target, slots, at: 0, first_clause: slots.len(), reach: 0 }
    }
}

impl Iterator for Walk<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let slot = self.at;
        if slot >= self.first_clause || slot > self.reach {
            return None;
        }
        // The compiler drops the decoding of all that isn't asked for here.
        let (size, ends, branch_target, clause) =
            match Cf::decode_fields(self.target, &self.slots[slot..self.first_clause]) {
                Some(cf) => (cf.size(), cf.ends(), cf.branch_target(), cf.clause()),
                None => (1, false, None, None),
            };
        self.at += size;
        self.reach = self.reach.max(if ends { 0 } else { self.at }).max(branch_target.unwrap_or(0));
        if let Some(clause) =
            clause.filter(|clause| clause.start >= self.at && clause.end <= self.slots.len())
        {
            self.first_clause = self.first_clause.min(clause.start);
        }
        Some(Step { slots: slot..self.at, branch_target })
    }
}

struct Claim {
    end: usize,
    is_alu: bool,
    owner: usize,
}

/// The slots that a walk's steps use. No two clauses overlap, so a program's size bounds the work
/// on them.
pub(crate) struct Claims<'a> {
    target: Target,
    slots: &'a [Slot64],
    flow_end: usize,
    clauses: BTreeMap<usize, Claim>,
}

impl<'a> Claims<'a> {
    pub fn new(target: Target, slots: &'a [Slot64]) -> Self {
        Self { target, slots, flow_end: 0, clauses: BTreeMap::new() }
    }

    /// The next step's instruction, without its stray bits.
    #[inline]
    pub fn decode(&mut self, step: &Step) -> Result<Cf, Undecodable> {
        self.flow_end = step.slots.end;
        Cf::decode_fields(self.target, &self.slots[step.slots.clone()])
            .ok_or(Undecodable::Cf(self.target))
    }

    /// Takes the slots of that instruction's clause. Returns the slot of an earlier instruction
    /// that runs the very same clause, if there is one.
    pub fn claim(&mut self, step: &Step, cf: &Cf) -> Result<Option<usize>, Undecodable> {
        let Some(Range { start, end }) = cf.clause() else {
            return Ok(None);
        };
        let (op, is_alu) = (cf.op(), matches!(cf, Cf::Alu(_)));
        if end > self.slots.len() {
            let len = 2 * self.slots.len();
            return Err(Undecodable::Outside {
                op,
                start: 2 * start as u64,
                end: 2 * end as u64 - 1,
                len,
            });
        }
        // Clauses mostly come in order.
        let last = self.clauses.last_key_value().filter(|(last, _)| **last < end);
        match last.or_else(|| self.clauses.range(..end).next_back()) {
            Some((&at, other)) if (at, other.end, other.is_alu) == (start, end, is_alu) => {
                Ok(Some(other.owner))
            }
            other if start < self.flow_end || other.is_some_and(|(_, other)| other.end > start) => {
                Err(Undecodable::Overlap { op, start: 2 * start })
            }
            _ => {
                self.clauses.insert(start, Claim { end, is_alu, owner: step.slots.start });
                Ok(None)
            }
        }
    }

    /// After the walk: the runs of slots that hold neither control flow nor a clause.
    pub fn gaps(&self) -> impl Iterator<Item = Range<usize>> {
        let clauses = self.clauses.iter().map(|(start, claim)| *start..claim.end);
        let mut end = self.flow_end;
        let used = clauses.chain(core::iter::once(self.slots.len()..self.slots.len()));
        let gaps = used.map(move |used| core::mem::replace(&mut end, used.end)..used.start);
        gaps.filter(|gap| !gap.is_empty())
    }
}
