//! Choosing a unit for each ALU instruction of a bundle.

use super::Misfit;
use crate::instr::{Access, Place};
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
    pub fn units(&self) -> Result<Units, Misfit> {
        let (op, info) = (self.op, self.op.info());
        // Mesa keeps saturating and high-half results off the scalar units.
        let narrows_plainly =
            !info.writes_integers() || self.instr.alu().outmod().int() == OutmodInt::Keeplo;
        let scalar =
            self.instr.to_scalar().is_some() && info.channel_count.is_none() && narrows_plainly;
        let able = |unit: &Unit| scalar || !unit.is_scalar();
        let units: Units = info.units.iter().filter(able).collect();
        match self.unit {
            None if units.is_empty() => Err(Misfit::NoUnit { op }),
            None => Ok(units),
            Some(unit) if units.contains(unit) || (units.is_empty() && able(&unit)) => {
                Ok(Units::of(&[unit]))
            }
            Some(unit) => Err(Misfit::WrongUnit { op, unit, units }),
        }
    }
}

/// What a later instruction asks of an earlier one's unit.
#[derive(Clone, Copy, Debug, Default)]
enum Order {
    #[default]
    Any,
    /// It overwrites what the earlier one reads.
    Before,
    /// It reads or overwrites the earlier one's result.
    StageBefore,
    /// The earlier one computes its condition.
    FeedsFrom(Unit),
}

impl Order {
    fn between(earlier: &Entry, later: &Entry) -> Self {
        let touches = |accesses: &[Option<Access>], written: Option<Access>| {
            written.is_some_and(|written| accesses.iter().flatten().any(|a| a.overlaps(written)))
        };
        match later.op.condition_unit() {
            _ if earlier.pinned && later.pinned => Self::Any,
            Some(unit) if earlier.writes_condition() => Self::FeedsFrom(unit),
            _ if touches(&later.reads, earlier.write) || touches(&[later.write], earlier.write) => {
                Self::StageBefore
            }
            _ if touches(&earlier.reads, later.write) => Self::Before,
            _ => Self::Any,
        }
    }

    fn allows(self, earlier: Unit, later: Unit) -> bool {
        match self {
            Self::Any => earlier != later,
            Self::Before => earlier < later,
            Self::StageBefore => earlier.stage() < later.stage(),
            Self::FeedsFrom(unit) => earlier == unit && earlier.stage() < later.stage(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    op: AluOp,
    units: Units,
    /// Assembly text has placed it, rightly or not.
    pinned: bool,
    reads: [Option<Access>; 3],
    write: Option<Access>,
    after: [Order; MAX_INSTRS],
}

impl Entry {
    fn writes_condition(&self) -> bool {
        self.write.is_some_and(|write| write.place == Place::Reg(Reg::CONDITION))
    }
}

/// Units for instructions, such that the bundle computes what they would one after another.
///
/// An instruction moves to another unit when a later one needs its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assignment {
    entries: [Option<Entry>; MAX_INSTRS],
    units: [Unit; MAX_INSTRS],
    len: usize,
}

impl Default for Assignment {
    fn default() -> Self {
        Self { entries: [None; MAX_INSTRS], units: [Unit::Vmul; MAX_INSTRS], len: 0 }
    }
}

impl Assignment {
    /// The unit of each instruction, in the order in which they were added.
    pub fn units(&self) -> &[Unit] {
        &self.units[..self.len]
    }

    /// Adds an instruction. `pinned` keeps its unit whatever the rules say. After an error the
    /// assignment is of no use.
    pub fn add(&mut self, draft: &Draft, pinned: bool) -> Result<(), Misfit> {
        let pinned = pinned && draft.unit.is_some();
        let units = match draft.unit {
            Some(unit) if pinned => Units::of(&[unit]),
            _ => draft.units()?,
        };
        let (op, mut reads) = (draft.op, draft.instr.reads());
        let mut entry = Entry {
            op,
            units,
            pinned,
            reads: core::array::from_fn(|_| reads.next()),
            write: draft.instr.writes().next(),
            after: Default::default(),
        };
        for (index, earlier) in self.entries.iter().flatten().enumerate() {
            entry.after[index] = Order::between(earlier, &entry);
        }
        let taken = Misfit::UnitsTaken { op, units };
        *self.entries.get_mut(self.len).ok_or(taken)? = Some(entry);
        self.len += 1;
        if self.solve() {
            return Ok(());
        }
        let conditioned = entry.after.iter().any(|order| matches!(order, Order::FeedsFrom(_)));
        Err(match op.condition_unit() {
            Some(unit) if conditioned => Misfit::Condition { unit },
            _ if entry.after.iter().all(|order| matches!(order, Order::Any)) => taken,
            _ => Misfit::Depends { op, units },
        })
    }

    /// Moves the last instruction that writes a condition to where a branch reads it.
    pub fn feed_branch(&mut self) -> Result<(), Misfit> {
        let unit = BRANCH_CONDITION_UNIT;
        let mut entries = self.entries.iter_mut().flatten();
        let Some(entry) = entries.rfind(|entry| entry.writes_condition()).filter(|e| !e.pinned)
        else {
            return Ok(());
        };
        entry.units = entry.units.iter().filter(|able| *able == unit).collect();
        self.solve().then_some(()).ok_or(Misfit::Condition { unit })
    }

    /// Searches the at most 120 choices, first those that keep the instructions in order.
    fn solve(&mut self) -> bool {
        self.extend(0, true) || self.extend(0, false)
    }

    fn extend(&mut self, index: usize, in_order: bool) -> bool {
        let Some(&Some(Entry { units, after, .. })) = self.entries.get(index) else {
            return true;
        };
        // Scalar words are shorter, and leave the vector units to those that need them.
        const PREFERRED: [Unit; MAX_INSTRS] =
            [Unit::Sadd, Unit::Smul, Unit::Vmul, Unit::Vadd, Unit::Vlut];
        PREFERRED.into_iter().any(|unit| {
            self.units[index] = unit;
            let mut earlier = self.units[..index].iter().zip(after);
            units.contains(unit)
                && earlier.all(|(other, order)| {
                    order.allows(*other, unit) && (*other < unit || !in_order)
                })
                && self.extend(index + 1, in_order)
        })
    }
}
