//! Choosing a unit for each ALU instruction of a bundle.

use isa_common::lookup;

use super::Misfit;
use crate::instr::Span;
use crate::op::{AluOp, Unit, Units};
use crate::operand::Reg;
use crate::operand::lower::Draft;
use crate::word::OutmodInt;

/// The most ALU instructions in a bundle.
pub(crate) const MAX_INSTRS: usize = Unit::ALL.len();

/// The unit whose result is a conditional branch's condition.
pub(crate) const BRANCH_CONDITION_UNIT: Unit = Unit::Smul;

impl AluOp {
    /// For a select, the unit whose result is its condition.
    pub(crate) const fn condition_unit(self) -> Option<Unit> {
        match (self.is_select(), self.is_vector_select()) {
            (false, _) => None,
            (true, true) => Some(Unit::Vmul),
            (true, false) => Some(Unit::Sadd),
        }
    }
}

impl Draft {
    /// The units that can run it.
    #[inline]
    pub fn units(&self) -> Result<Units, Misfit> {
        let (op, info) = (self.op, self.op.info());
        // Mesa keeps saturating and high-half results off the scalar units.
        let narrows_plainly =
            !info.writes_integers() || self.instr.alu().outmod().int() == OutmodInt::Keeplo;
        let scalar =
            self.instr.has_scalar_form() && info.channel_count.is_none() && narrows_plainly;
        let able = Units::such_that(|unit| scalar || !unit.is_scalar());
        let units = info.units.and(able);
        match self.unit {
            None if units.is_empty() => Err(Misfit::NoUnit { op }),
            None => Ok(units),
            Some(unit) if units.contains(unit) || (units.is_empty() && able.contains(unit)) => {
                Ok(Units::of(&[unit]))
            }
            Some(unit) => Err(Misfit::WrongUnit { op, unit, units }),
        }
    }
}

/// How many ways there are to give five instructions the five units.
const WAYS: usize = 120;

/// Each way, as the unit of each instruction. The best come first.
static UNITS: [[Unit; MAX_INSTRS]; WAYS] = lookup!(WAYS, [Unit::Vmul; MAX_INSTRS], |way| {
    // Scalar words are shorter, and leave the vector units to those that need them.
    let mut units = [Unit::Sadd, Unit::Smul, Unit::Vmul, Unit::Vadd, Unit::Vlut];
    let (mut index, mut alike) = (0, WAYS);
    while index < MAX_INSTRS {
        let left = MAX_INSTRS - index;
        alike /= left;
        units.split_at_mut(index).1.split_at_mut(way / alike % left + 1).0.rotate_right(1);
        index += 1;
    }
    units
});

/// A set of the ways in [`UNITS`], one bit each.
type Ways = u128;

/// The [`Ways`] whose units meet a condition, at compile time.
macro_rules! ways {
    (|$units:ident| $condition:expr) => {{
        let (mut ways, mut way): (Ways, _) = (0, 0);
        while way < WAYS {
            let $units = &UNITS[way];
            ways |= ($condition as Ways) << way;
            way += 1;
        }
        ways
    }};
}

/// The ways in which an instruction is on one of some units.
#[inline]
fn on(index: usize, units: Units) -> Ways {
    const SETS: usize = 1 << Unit::ALL.len();
    static ON: [[Ways; SETS]; MAX_INSTRS] = lookup!(MAX_INSTRS, [0; SETS], |index| {
        lookup!(SETS, 0, |set| ways!(|units| Units::from_index(set).contains(units[index])))
    });
    ON[index][units.index()]
}

/// What a later instruction asks of an earlier one's unit.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Any,
    /// It overwrites what the earlier one reads.
    Before,
    /// It reads or overwrites the earlier one's result.
    StageBefore,
}

impl Order {
    #[inline]
    fn between(earlier: &Entry, later: &Entry) -> Self {
        let reads = |entry: &Entry, written| {
            entry.reads[0].overlaps(written) | entry.reads[1].overlaps(written)
        };
        let needs_result = reads(later, earlier.write) | later.write.overlaps(earlier.write);
        let overwrites =
            reads(earlier, later.write) | (earlier.is_select & later.writes_condition());
        [[Self::Any, Self::Before], [Self::StageBefore; 2]][usize::from(needs_result)]
            [usize::from(overwrites)]
    }

    /// The ways that keep it between two instructions.
    #[inline]
    fn ways(self, earlier: usize, later: usize) -> Ways {
        static KEPT: [[[Ways; 3]; MAX_INSTRS]; MAX_INSTRS] =
            lookup!(MAX_INSTRS, [[0; 3]; MAX_INSTRS], |a| {
                lookup!(MAX_INSTRS, [0; 3], |b| [
                    ways!(|_units| true),
                    ways!(|units| (units[a] as u8) < units[b] as u8),
                    ways!(|units| units[a].stage() < units[b].stage()),
                ])
            });
        KEPT[earlier][later][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// Assembly text has placed it, rightly or not.
    pinned: bool,
    is_select: bool,
    reads: [Span; 2],
    write: Span,
}

impl Entry {
    #[inline]
    fn writes_condition(&self) -> bool {
        self.write.overlaps(Span { reg: Reg::CONDITION, bytes: u16::MAX })
    }
}

/// Units for instructions, such that the bundle computes what they would one after another.
///
/// An instruction moves to another unit when a later one needs its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assignment {
    entries: [Entry; MAX_INSTRS],
    len: usize,
    /// The ways that suit all the instructions so far.
    sound: Ways,
    /// The ways that keep them in order.
    ordered: Ways,
}

impl Default for Assignment {
    fn default() -> Self {
        let all = const { ways!(|_units| true) };
        Self { entries: Default::default(), len: 0, sound: all, ordered: all }
    }
}

impl Assignment {
    /// The unit of each instruction, in the order in which they were added.
    #[inline]
    pub fn units(&self) -> &'static [Unit] {
        let best = match self.sound & self.ordered {
            0 => self.sound,
            ordered => ordered,
        };
        &UNITS[best.trailing_zeros() as usize % WAYS][..self.len]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds an instruction. `pinned` keeps its unit whatever the rules say. After an error the
    /// assignment is of no use.
    pub fn add(&mut self, draft: &Draft, pinned: bool) -> Result<(), Misfit> {
        let pinned = pinned && draft.unit.is_some();
        let units = match draft.unit {
            Some(unit) if pinned => Units::of(&[unit]),
            _ => draft.units()?,
        };
        let (op, index) = (draft.op, self.len);
        if index >= MAX_INSTRS {
            return Err(Misfit::UnitsTaken { op, units });
        }
        let [first, second] = draft.instr.source_spans(op);
        let (reads, write) = ([first.writable(), second.writable()], draft.instr.result_span());
        let entry = Entry { pinned, is_select: op.is_select(), reads, write };
        let (mut sound, mut depends, mut fed_by) = (self.sound & on(index, units), false, None);
        for (at, earlier) in self.entries[..index].iter().enumerate() {
            let order = match op.condition_unit() {
                _ if pinned && earlier.pinned => Order::Any,
                Some(unit) if earlier.writes_condition() => {
                    sound &= on(at, Units::of(&[unit]));
                    fed_by = Some(unit);
                    Order::StageBefore
                }
                _ => Order::between(earlier, &entry),
            };
            sound &= order.ways(at, index);
            depends |= order != Order::Any;
        }
        if let Some(last) = index.checked_sub(1) {
            self.ordered &= Order::Before.ways(last, index);
        }
        (self.entries[index], self.len, self.sound) = (entry, index + 1, sound);
        match fed_by {
            _ if sound != 0 => Ok(()),
            Some(unit) => Err(Misfit::Condition { unit }),
            None if depends => Err(Misfit::Depends { op, units }),
            None => Err(Misfit::UnitsTaken { op, units }),
        }
    }

    /// Moves the last instruction that writes a condition to where a branch reads it.
    pub fn feed_branch(&mut self) -> Result<(), Misfit> {
        let (unit, entries) = (BRANCH_CONDITION_UNIT, &self.entries[..self.len]);
        let writer = entries.iter().rposition(Entry::writes_condition);
        if let Some(index) = writer.filter(|index| !entries[*index].pinned) {
            self.sound &= on(index, Units::of(&[unit]));
        }
        (self.sound != 0).then_some(()).ok_or(Misfit::Condition { unit })
    }
}
