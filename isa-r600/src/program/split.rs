//! Cuts a run of groups or of fetches into clauses.

use alloc::vec;
use alloc::vec::Vec;

use super::{BuildError, StepError};
use crate::instr::Kcache;
use crate::op::AluFlags;
use crate::operand::{Constant, Elem, Origin, PredSel, Src, SrcKind};
use crate::{AluClause, Fetch, Group, Target};

/// For each group, whether a clause can start with it.
///
/// `PV`, `PS`, the address register, the predicate, the clause temporaries and the local data
/// share's queues all end with their clause.
fn cuts(groups: &[Group]) -> Vec<bool> {
    let (mut ar, mut predicate, mut temporaries) = (None, None, [[None; 4]; 4]);
    let temporary = |elem: Elem| Some((usize::from(elem.reg.temporary()?), elem.chan as usize));
    let mut queued = 0usize;
    // The earliest group whose result each one needs.
    let mut needs = Vec::with_capacity(groups.len());
    for (at, group) in groups.iter().enumerate() {
        let mut first =
            if group.reads_previous() || queued > 0 { at.saturating_sub(1) } else { at };
        for alu in group.instrs() {
            let read = alu.reads().filter_map(temporary).map(|(reg, chan)| temporaries[reg][chan]);
            let state =
                [ar.filter(|_| alu.reads_ar()), predicate.filter(|_| alu.pred_sel != PredSel::Off)];
            first = read.chain(state).flatten().fold(first, usize::min);
        }
        needs.push(first);
        queued = queued.saturating_sub(group.lds_pops());
        for alu in group.instrs() {
            ar = alu.writes_ar().then_some(at).or(ar);
            predicate = alu.update_pred.then_some(at).or(predicate);
            queued += usize::from(alu.op.info().queued);
            if let Some((reg, chan)) = alu.writes().and_then(temporary) {
                let last = &mut temporaries[reg][chan];
                // A predicated write leaves the earlier value to the other pixels.
                *last = last.filter(|_| alu.pred_sel != PredSel::Off).or(Some(at));
            }
        }
    }
    let (mut cuts, mut first) = (vec![false; groups.len()], usize::MAX);
    for at in (0..groups.len()).rev() {
        first = first.min(needs[at]);
        cuts[at] = first == at;
    }
    cuts
}

/// Whether a group does something that only later clauses see.
pub(super) fn ends_clause(group: &Group) -> bool {
    let mut instrs = group.instrs().iter();
    instrs.any(|alu| alu.update_exec_mask || alu.op.is(AluFlags::KILL) || alu.writes_cf_index())
}

/// An ALU clause, with the constants that it locks.
type LockedClause = ([Kcache; 4], Vec<Group>);

/// An ALU clause under way.
#[derive(Clone)]
struct Part {
    groups: usize,
    slots: usize,
    /// One constant from each line that the builder has to lock.
    lines: Vec<Constant>,
    sets: [Kcache; 4],
}

impl Part {
    fn with(
        &self,
        target: Target,
        given: [Kcache; 4],
        groups: &[Group],
    ) -> Result<Self, StepError> {
        let mut part = self.clone();
        part.groups += groups.len();
        part.slots += groups.iter().map(Group::size).sum::<usize>();
        if part.slots > AluClause::MAX_SLOTS {
            return Err(StepError::Unsplittable("slots"));
        }
        for constant in groups.iter().flat_map(Group::constants) {
            if part.sets.iter().all(|set| set.index_of(constant).is_none()) {
                part.lines.push(constant);
                let sets = Kcache::cover(target, given, part.lines.iter().copied());
                part.sets = sets.ok_or(StepError::Unsplittable("sets of constants"))?;
            }
        }
        Ok(part)
    }
}

/// Cuts placed groups into clauses, and locks their constants in the sets that `given` leaves free.
///
/// `steps` has each group's step. With `own_breaks`, a clause also ends where [`ends_clause`] says.
pub(super) fn alu_clauses(
    target: Target,
    given: [Kcache; 4],
    own_breaks: bool,
    groups: Vec<Group>,
    steps: &[usize],
) -> Result<Vec<LockedClause>, BuildError> {
    for (group, &step) in groups.iter().zip(steps) {
        for src in group.sources() {
            if let SrcKind::Kcache { set, .. } = src.kind()
                && given[usize::from(set)].size() == 0
            {
                return Err(StepError::Unlocked(set.get()).at(step));
            }
        }
    }
    let empty = Part { groups: 0, slots: 0, lines: Vec::new(), sets: given };
    let (mut parts, mut is_open, mut start) = (Vec::<Part>::new(), false, 0);
    for unit in cuts(&groups).chunk_by(|_, cut| !cut) {
        let unit = &groups[start..start + unit.len()];
        match parts
            .last_mut()
            .filter(|_| is_open)
            .map(|last| (last.with(target, given, unit), last))
        {
            Some((Ok(longer), last)) => *last = longer,
            _ => {
                parts.push(empty.with(target, given, unit).map_err(|error| error.at(steps[start]))?)
            }
        }
        is_open = !(own_breaks && unit.iter().any(ends_clause));
        start += unit.len();
    }
    let mut groups = groups.into_iter();
    let clauses = parts.iter().map(|part| {
        let groups = groups.by_ref().take(part.groups);
        (part.sets, groups.map(|group| locked(group, part.sets)).collect())
    });
    Ok(clauses.collect())
}

fn locked(mut group: Group, sets: [Kcache; 4]) -> Group {
    for src in group.sources_mut().filter(|src| src.origin == Origin::Constant) {
        let constant = Constant::from_bits(src.value);
        let place = (0..)
            .zip(sets)
            .find_map(|(set, lock)| Some((gpu_instr::u2::new(set)?, lock.index_of(constant)?)));
        if let Some((set, index)) = place {
            *src = src.moved_to(Src::kcache(set, index, src.chan()));
        }
    }
    group
}

/// Cuts fetches into clauses. What sets gradients or offsets stays with the fetch that uses them.
///
/// With `own_breaks`, a clause also ends where the kind changes or a fetch needs an earlier result.
pub(super) fn fetch_clauses(
    target: Target,
    own_breaks: bool,
    fetches: &[Fetch],
    steps: &[usize],
) -> Result<Vec<Vec<Fetch>>, BuildError> {
    let (mut clauses, mut start) = (Vec::<Vec<Fetch>>::new(), 0);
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
                if last.len() + unit.len() <= target.max_fetches()
                    && !(own_breaks && last.iter().any(conflicts)) =>
            {
                last.extend(unit);
            }
            _ => clauses.push(unit.into()),
        }
        start += unit.len();
    }
    Ok(clauses)
}
