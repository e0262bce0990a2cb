//! Follows what is under way along every path through a program.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::rc::Rc;
use alloc::vec::Vec;

use isa_common::PositionSet;

use super::hazard::{Pending, Step};
use crate::Instr;
use crate::op::Cat0Opc;

/// Stands for the place after any `call`, since a `ret` may go to each of them.
const RETURN: usize = usize::MAX;

/// What is pending at each join, kept so that instructions can be visited again.
pub(crate) struct Tracer<'a> {
    instrs: &'a [Instr],
    cautious: bool,
    /// Where paths meet.
    joins: PositionSet,
    after_calls: Vec<usize>,
    /// What is under way at each join that is reached.
    entries: BTreeMap<usize, Rc<Pending>>,
    /// The newest entry. It is a hundred times the size of a branch, so a run of them shares one.
    newest: Rc<Pending>,
    stale: BTreeSet<usize>,
}

/// Visits each instruction that can run. One in a loop is visited again, and its last step holds.
///
/// `cautious` is as for [`Pending::step`].
pub(crate) fn trace(
    instrs: &[Instr],
    cautious: bool,
    mut visit: impl FnMut(usize, &Step),
) -> Tracer<'_> {
    let mut tracer = Tracer {
        instrs,
        cautious,
        joins: PositionSet::up_to(instrs.len()),
        after_calls: Vec::new(),
        entries: BTreeMap::new(),
        newest: Rc::default(),
        stale: BTreeSet::new(),
    };
    tracer.joins.insert(instrs.len());
    for (index, instr) in instrs.iter().enumerate() {
        if let Some(target) = instr.branch_target(index).filter(|target| *target < instrs.len()) {
            tracer.joins.insert(target);
        }
        if instr.flow_opc() == Some(Cat0Opc::Call) {
            tracer.joins.insert(index + 1);
            tracer.after_calls.push(index + 1);
        }
    }
    tracer.reach(0, &Pending::default());
    tracer.settle(&mut visit);
    tracer
}

impl Tracer<'_> {
    /// Whether control can pass the last instruction.
    pub fn runs_off(&self) -> bool {
        self.entries.contains_key(&self.instrs.len())
    }

    /// Visits these instructions and their neighbours once more, in order, with the steps that hold.
    pub fn revisit(&mut self, indices: &PositionSet, mut visit: impl FnMut(usize, &Step)) {
        let join_before = |index| self.entries.range(..=index).next_back().map(|(join, _)| *join);
        self.stale.extend(indices.iter().filter_map(join_before));
        self.settle(&mut visit);
    }

    fn reach(&mut self, join: usize, pending: &Pending) {
        let mut merged = *pending;
        if let Some(entry) = self.entries.get(&join) {
            merged.merge(entry);
            if merged == **entry {
                return;
            }
        }
        if merged != *self.newest {
            self.newest = Rc::new(merged);
        }
        self.entries.insert(join, Rc::clone(&self.newest));
        self.stale.insert(join);
    }

    /// Sweeps forwards, again and again, so that a loop doesn't start over for each back edge.
    fn settle(&mut self, visit: &mut dyn FnMut(usize, &Step)) {
        let mut from = 0;
        while let Some(&join) = self.stale.range(from..).next().or(self.stale.first()) {
            self.stale.remove(&join);
            from = join.saturating_add(1);
            let pending = *self.entries[&join];
            if join == RETURN {
                for call in 0..self.after_calls.len() {
                    self.reach(self.after_calls[call], &pending);
                }
            } else {
                self.run(join, pending, visit);
            }
        }
    }

    /// Runs from one join to the next.
    fn run(&mut self, start: usize, mut pending: Pending, visit: &mut dyn FnMut(usize, &Step)) {
        for (index, instr) in self.instrs.iter().enumerate().skip(start) {
            visit(index, &pending.step(*instr, self.cautious));
            if let Some(target) =
                instr.branch_target(index).filter(|target| *target < self.instrs.len())
            {
                // What a discarded fragment goes on to compute is never used.
                let is_discarded =
                    index > start && follows_its_kill(self.instrs[index - 1], *instr);
                self.reach(target, &if is_discarded { Pending::default() } else { pending });
            }
            match instr.flow_opc() {
                Some(Cat0Opc::Ret) => return self.reach(RETURN, &pending),
                Some(Cat0Opc::Call) => return,
                _ if !instr.falls_through() => return,
                _ if self.joins.contains(index + 1) => return self.reach(index + 1, &pending),
                _ => {}
            }
        }
    }
}

/// Whether a branch is taken only by the fragments that the instruction before it discards.
///
/// Mesa sends those to `end` this way, out of loops that they might never leave, and syncs nothing.
fn follows_its_kill(before: Instr, branch: Instr) -> bool {
    let predicate = |instr: Instr| (instr.cat0().comp(), instr.cat0().inv());
    (before.flow_opc(), branch.flow_opc()) == (Some(Cat0Opc::Kill), Some(Cat0Opc::Br))
        && predicate(before) == predicate(branch)
}
