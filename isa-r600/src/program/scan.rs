//! Finds the control flow instructions and their clauses in a program's bytes.

use alloc::collections::BTreeMap;
use core::ops::Range;

use crate::instr::{SLOT, Slot64};
use crate::{Cf, CfOp, Target};

/// Bytes that are no program, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset:#x}: {reason}")]
pub struct DecodeError {
    /// The distance from the start of the program, in bytes.
    pub offset: usize,
    /// What is wrong there.
    pub reason: Undecodable,
}

/// Why bytes decode to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecodable {
    /// The opcode is unknown, or `ALU_EXT` stands before something other than an ALU clause.
    #[error("this is no control flow instruction of {0}")]
    Cf(Target),
    /// An opcode is unknown, or the group has no end.
    #[error(
        "this ALU group has an opcode that {0} lacks, or no end within five instructions and its clause"
    )]
    Group(Target),
    /// The opcode is unknown.
    #[error("this is no fetch instruction of {0}")]
    Fetch(Target),
    /// A clause ends after the last byte.
    #[error("{op} runs dwords {start} to {end}, but the program has {len}")]
    Outside {
        /// The clause's opcode.
        op: CfOp,
        /// Its first dword.
        start: u64,
        /// Its last dword.
        end: u64,
        /// The program's dwords.
        len: usize,
    },
    /// A clause covers control flow, or a part of another clause.
    #[error("{op} runs a clause at dword {start} that overlaps control flow or another clause")]
    Overlap {
        /// The clause's opcode.
        op: CfOp,
        /// Its first dword.
        start: usize,
    },
    /// The bytes end within a slot.
    #[error("{0} byte(s) are left over, but an instruction has 8 or 16")]
    Truncated(usize),
}

/// A control flow instruction at its place.
pub(crate) struct Step {
    pub slots: Range<usize>,
    /// Without its stray bits.
    pub cf: Result<Cf, Undecodable>,
    /// The slot of an earlier instruction that runs the very same clause.
    pub shares: Option<usize>,
}

struct Claim {
    end: usize,
    is_alu: bool,
    owner: usize,
}

/// Walks control flow from slot 0, to an end of program that no branch passes or to the first
/// clause. No two clauses that it yields overlap, so a program's size bounds the work on them.
pub(crate) struct Scan<'a> {
    target: Target,
    slots: &'a [Slot64],
    at: usize,
    first_clause: usize,
    /// The furthest slot known to be reached.
    reach: usize,
    clauses: BTreeMap<usize, Claim>,
}

impl<'a> Scan<'a> {
    pub fn new(target: Target, slots: &'a [Slot64]) -> Self {
        Self {
            target,
            slots,
            at: 0,
            first_clause: slots.len(),
            reach: 0,
            clauses: BTreeMap::new(),
        }
    }

    /// After the walk: the runs of slots that hold neither control flow nor a clause.
    pub fn gaps(&self) -> impl Iterator<Item = Range<usize>> {
        let clauses = self.clauses.iter().map(|(start, claim)| *start..claim.end);
        let mut end = self.at;
        let used = clauses.chain(core::iter::once(self.slots.len()..self.slots.len()));
        let gaps = used.map(move |used| core::mem::replace(&mut end, used.end)..used.start);
        gaps.filter(|gap| !gap.is_empty())
    }

    fn claim(&mut self, cf: &Cf, owner: usize) -> Result<Option<usize>, Undecodable> {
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
        match self.clauses.range(..end).next_back() {
            Some((&at, other)) if (at, other.end, other.is_alu) == (start, end, is_alu) => {
                Ok(Some(other.owner))
            }
            other if start < self.at || other.is_some_and(|(_, other)| other.end > start) => {
                Err(Undecodable::Overlap {
                    op,
                    start: 2 * start,
                })
            }
            _ => {
                self.clauses.insert(start, Claim { end, is_alu, owner });
                self.first_clause = self.first_clause.min(start);
                Ok(None)
            }
        }
    }
}

impl Iterator for Scan<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let slot = self.at;
        if slot >= self.first_clause || slot > self.reach {
            return None;
        }
        let cf = Cf::decode_fields(self.target, &self.slots[slot..self.first_clause]);
        self.at += cf.as_ref().map_or(1, Cf::size);
        let mut step = Step {
            slots: slot..self.at,
            cf: cf.ok_or(Undecodable::Cf(self.target)),
            shares: None,
        };
        if !cf.as_ref().is_some_and(Cf::ends) {
            self.reach = self.reach.max(self.at);
        }
        if let Some(cf) = &cf {
            self.reach = self.reach.max(cf.branch_target().unwrap_or(0));
            match self.claim(cf, slot) {
                Ok(shares) => step.shares = shares,
                Err(reason) => step.cf = Err(reason),
            }
        }
        Some(step)
    }
}

impl Undecodable {
    pub(crate) fn at(self, slot: usize) -> DecodeError {
        DecodeError {
            offset: slot * SLOT,
            reason: self,
        }
    }
}
