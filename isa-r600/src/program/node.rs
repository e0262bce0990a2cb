//! A control flow instruction in its place.

use core::ops::Range;

use crate::Cf;
use crate::instr::SLOT;

/// A control flow instruction of a [`Program`](crate::Program), in its place.
///
/// The program holds its clause: give the node's index to [`groups_of`](crate::Program::groups_of)
/// or [`fetches_of`](crate::Program::fetches_of).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The instruction.
    pub cf: Cf,
    // The layout is kept apart from `cf`, which a patch can change.
    slot: u32,
    size: u8,
    clause_slot: u32,
    clause_size: u8,
    pub(super) contents: Contents,
}

/// Where a clause is among its program's ALU instructions or fetches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// With no padding, a node has 64 bytes.
#[repr(Rust, packed)]
pub(super) struct Contents {
    first: u32,
    /// 0 for a fetch clause, whose size gives its length.
    alus: u8,
    /// Whether an earlier node runs the very same clause.
    pub is_shared: bool,
}

impl Contents {
    pub fn alus(range: Range<usize>) -> Self {
        Self { first: range.start as u32, alus: range.len() as u8, is_shared: false }
    }

    pub fn fetches(first: usize) -> Self {
        Self::alus(first..first)
    }
}

impl Node {
    #[inline(always)]
    pub(super) fn new(slot: usize, cf: Cf, contents: Contents) -> Self {
        let clause = cf.clause().unwrap_or_default();
        let (clause_slot, clause_size) = (clause.start as u32, clause.len() as u8);
        Self { cf, slot: slot as u32, size: cf.size() as u8, clause_slot, clause_size, contents }
    }

    /// The instruction's distance from the start of the program, in bytes.
    #[inline]
    pub fn offset(&self) -> usize {
        self.slots().start * SLOT
    }

    /// Whether an earlier node runs the very same clause.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.contents.is_shared
    }

    #[inline]
    pub(crate) fn slots(&self) -> Range<usize> {
        range(self.slot, self.size)
    }

    /// Empty if it has no clause.
    #[inline]
    pub(crate) fn clause_slots(&self) -> Range<usize> {
        range(self.clause_slot, self.clause_size)
    }

    /// Whether an instruction of this size, with this clause, fits its place.
    #[inline(always)]
    pub(super) fn has_layout(&self, size: usize, clause: Option<Range<usize>>) -> bool {
        size == usize::from(self.size)
            && clause.map_or(self.clause_size == 0, |clause| clause == self.clause_slots())
    }

    #[inline]
    pub(super) fn alus(&self) -> Range<usize> {
        if self.contents.alus > 0 { range(self.contents.first, self.contents.alus) } else { 0..0 }
    }

    #[inline]
    pub(super) fn fetches(&self) -> Range<usize> {
        if self.contents.alus > 0 { 0..0 } else { range(self.contents.first, self.clause_size / 2) }
    }
}

#[inline]
fn range(start: u32, len: u8) -> Range<usize> {
    start as usize..start as usize + usize::from(len)
}
