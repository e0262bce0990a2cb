//! Cuts a run of groups or of fetches into clauses.

use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;

use super::{BuildError, Groups, StepError};
use crate::instr::Kcache;
use crate::op::AluFlags;
use crate::operand::{Constant, Elem, Origin, PredSel, Src, SrcKind};
use crate::{Alu, AluClause, Fetch, Group, Target};

/// Groups that no clause break may part.
struct Unit {
    /// The step of its first group.
    step: usize,
    instrs: Range<usize>,
    slots: usize,
    /// Whether it does something that only later clauses see.
    ends_clause: bool,
}

/// Where the values that end with their clause were last set: the first instruction of that group.
#[derive(Default)]
struct Setters {
    ar: Option<usize>,
    predicate: Option<usize>,
    temporaries: [[Option<usize>; 4]; 4],
    /// How many results the local data share's queues hold.
    queued: usize,
}

impl Setters {
    /// Notes the group at `at`, which follows that at `before`. Returns the earliest group whose
    /// result it needs.
    fn pass(&mut self, group: &Group, at: usize, before: usize) -> usize {
        let temporary = |elem: Elem| Some((usize::from(elem.reg.temporary()?), elem.chan as usize));
        let mut first = if group.reads_previous() || self.queued > 0 { before } else { at };
        for alu in group.instrs() {
            for (reg, chan) in alu.reads().filter_map(temporary) {
                first = first.min(self.temporaries[reg][chan].unwrap_or(at));
            }
            let ar = self.ar.filter(|_| alu.reads_ar());
            let predicate = self.predicate.filter(|_| alu.pred_sel != PredSel::Off);
            first = first.min(ar.unwrap_or(at)).min(predicate.unwrap_or(at));
        }
        if self.queued > 0 {
            self.queued = self.queued.saturating_sub(group.lds_pops());
        }
        for alu in group.instrs() {
            self.ar = alu.writes_ar().then_some(at).or(self.ar);
            self.predicate = alu.update_pred.then_some(at).or(self.predicate);
            self.queued += usize::from(alu.op.info().queued);
            if let Some((reg, chan)) = alu.writes().and_then(temporary) {
                let last = &mut self.temporaries[reg][chan];
                // A predicated write leaves the earlier value to the other pixels.
                *last = last.filter(|_| alu.pred_sel != PredSel::Off).or(Some(at));
            }
        }
        first
    }
}

/// An ALU clause.
#[derive(Clone)]
pub(super) struct Part {
    pub instrs: Range<usize>,
    pub slots: usize,
    pub sets: [Kcache; 4],
    /// One constant from each line that the builder has to lock. Four sets hold eight lines.
    lines: ArrayVec<Constant, 8>,
}

impl Part {
    /// Adds a unit, whose instructions that read constants are among `readers`. After an error the
    /// part is unchanged.
    fn add(
        &mut self,
        target: Target,
        given: [Kcache; 4],
        unit: &Unit,
        readers: &[Alu],
    ) -> Result<(), StepError> {
        if self.slots + unit.slots > AluClause::MAX_SLOTS {
            return Err(StepError::Unsplittable("slots"));
        }
        if !readers.is_empty() {
            let (mut sets, mut lines) = (self.sets, self.lines.clone());
            for constant in readers.iter().flat_map(Alu::constants) {
                if sets.iter().all(|set| set.index_of(constant).is_none()) {
                    let cover =
                        Kcache::cover(target, given, lines.iter().copied().chain([constant]));
                    sets = cover.ok_or(StepError::Unsplittable("sets of constants"))?;
                    lines.push(constant);
                }
            }
            (self.sets, self.lines) = (sets, lines);
        }
        self.instrs.end = unit.instrs.end;
        self.slots += unit.slots;
        Ok(())
    }
}

/// The groups at the end of a program that are in no clause yet.
///
/// `PV`, `PS`, the address register, the predicate, the clause temporaries and the local data
/// share's queues all end with their clause, so their writers and readers make one unit.
#[derive(Default)]
pub(super) struct Run {
    units: Vec<Unit>,
    setters: Setters,
    /// The first instruction of the last group.
    last: usize,
    /// The sets that sources name, in order of first use, each with the step of that use.
    named_sets: ArrayVec<(u8, usize), 4>,
    has_constants: bool,
    /// What `split` made.
    pub parts: Vec<Part>,
}

impl Run {
    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// Whether a group does something that only later clauses see.
    pub fn ends_clause(&self) -> bool {
        self.units.iter().any(|unit| unit.ends_clause)
    }

    pub fn last<'a>(&self, groups: &'a Groups) -> Option<Group<&'a [Alu]>> {
        self.units.last().and_then(|unit| groups.iter(self.last..unit.instrs.end).next())
    }

    /// Adds a placed group, here and to the program's.
    pub fn push(&mut self, step: usize, group: &Group, groups: &mut Groups) {
        let at = groups.len();
        groups.push(group);
        let mut ends_clause = false;
        for alu in group.instrs() {
            ends_clause |=
                alu.update_exec_mask || alu.op.is(AluFlags::KILL) || alu.writes_cf_index();
            self.has_constants |= alu.origins() & Origin::Constant as u8 != 0;
            for src in alu.sources() {
                if let SrcKind::Kcache { set, .. } = src.kind()
                    && self.named_sets.iter().all(|(named, _)| *named != set.get())
                {
                    self.named_sets.push((set.get(), step));
                }
            }
        }
        let needs = self.setters.pass(group, at, core::mem::replace(&mut self.last, at));
        let mut unit = Unit { step, instrs: at..groups.len(), slots: group.size(), ends_clause };
        while let Some(before) = self.units.pop_if(|before| before.instrs.end > needs) {
            (unit.step, unit.instrs.start) = (before.step, before.instrs.start);
            unit.slots += before.slots;
            unit.ends_clause |= before.ends_clause;
        }
        self.units.push(unit);
    }

    /// Cuts the groups into `parts`, and locks their constants in the sets that `given` leaves
    /// free. Returns how many parts there are. The next run starts.
    ///
    /// With `own_breaks`, a clause also ends after what only later clauses see.
    pub fn split(
        &mut self,
        target: Target,
        given: [Kcache; 4],
        own_breaks: bool,
        groups: &mut Groups,
    ) -> Result<usize, BuildError> {
        for (set, step) in self.named_sets.drain(..) {
            if given[usize::from(set)].size() == 0 {
                return Err(StepError::Unlocked(set).at(step));
            }
        }
        let (has_constants, mut is_open) = (core::mem::take(&mut self.has_constants), false);
        self.setters = Setters::default();
        self.parts.clear();
        for unit in self.units.drain(..) {
            let readers = if has_constants { &groups.instrs()[unit.instrs.clone()] } else { &[] };
            let add = |part: &mut Part| part.add(target, given, &unit, readers);
            if self.parts.last_mut().filter(|_| is_open).is_none_or(|last| add(last).is_err()) {
                let instrs = unit.instrs.clone();
                let part = Part { instrs, slots: 0, sets: given, lines: ArrayVec::new() };
                add(self.parts.push_mut(part)).map_err(|error| error.at(unit.step))?;
            }
            is_open = !(own_breaks && unit.ends_clause);
        }
        for part in self.parts.iter().filter(|_| has_constants) {
            lock(&mut groups.instrs_mut()[part.instrs.clone()], part.sets);
        }
        Ok(self.parts.len())
    }
}

fn lock(instrs: &mut [Alu], sets: [Kcache; 4]) {
    let sources = instrs.iter_mut().flat_map(Alu::sources_mut);
    for src in sources.filter(|src| src.origin == Origin::Constant) {
        let constant = Constant::from_bits(src.value);
        let place = (0..)
            .zip(sets)
            .find_map(|(set, lock)| Some((gpu_instr::u2::new(set)?, lock.index_of(constant)?)));
        if let Some((set, index)) = place {
            *src = src.moved_to(Src::kcache(set, index, src.chan()));
        }
    }
}

/// Cuts fetches into clauses, and returns their lengths. What sets gradients or offsets stays with
/// the fetch that uses them.
///
/// With `own_breaks`, a clause also ends where the kind changes or a fetch needs an earlier result.
pub(super) fn fetch_clauses(
    target: Target,
    own_breaks: bool,
    fetches: &[Fetch],
    steps: &[usize],
) -> Result<Vec<usize>, BuildError> {
    let (mut clauses, mut start) = (Vec::<usize>::new(), 0);
    for unit in fetches.chunk_by(|fetch, _| fetch.op().sets_state()) {
        let conflicts = |earlier: &Fetch| {
            unit.iter().any(|fetch| {
                fetch.clause_op(target) != earlier.clause_op(target)
                    || fetch.needs(earlier).is_some()
            })
        };
        match clauses.last_mut() {
            _ if unit.len() > target.max_fetches() => {
                return Err(StepError::Unsplittable("fetches").at(steps[start]));
            }
            Some(last)
                if *last + unit.len() <= target.max_fetches()
                    && !(own_breaks && fetches[start - *last..start].iter().any(conflicts)) =>
            {
                *last += unit.len();
            }
            _ => clauses.push(unit.len()),
        }
        start += unit.len();
    }
    Ok(clauses)
}
