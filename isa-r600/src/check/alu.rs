//! The rules of ALU clauses.

use super::{Fault, Report};
use crate::instr::Slot;
use crate::op::Slots;
use crate::operand::{Chan, IndexMode, PredSel, Special, Src, SrcKind};
use crate::{Alu, AluClause, AluOp, Group, GroupError, Target};

/// What the earlier groups of a clause have left.
#[derive(Default)]
struct State {
    /// The slots in which the group before had a result.
    results: [bool; Group::MAX],
    /// Those in which LLVM would have had one.
    disputed: [Option<AluOp>; Group::MAX],
    temporaries: [[bool; 4]; 4],
    has_ar: bool,
    has_predicate: bool,
    queued: usize,
}

pub(super) fn check<'a>(
    target: Target,
    clause: &AluClause,
    groups: impl Iterator<Item = Group<&'a [Alu]>>,
    report: &mut Report,
) {
    let mut state = State::default();
    let mut start = clause.addr.get() as usize;
    let mut before = None;
    for group in groups {
        let slots = group.slots(target);
        let ports = || {
            group
                .check_constant_ports(target, &slots)
                .and_then(|()| group.check_register_ports(&slots))
        };
        if let Err(error) =
            group.check_results().and_then(|()| ports()).and_then(|()| group.check_pairs())
        {
            report.add(start, error);
        }
        if let Some(elem) =
            before.replace(group).and_then(|before| group.stale_read(target, before, true))
        {
            report.add(start, Fault::StaleRead(elem));
        }
        for (index, alu) in group.instrs().iter().enumerate() {
            let mut add = |fault: Option<Fault>| {
                if let Some(fault) = fault {
                    report.add(start + index, fault);
                }
            };
            add(placement(target, group, &slots, index));
            add(state.instr(target, alu));
            alu.sources().iter().for_each(|src| add(state.source(target, clause, *src)));
        }
        state.advance(target, group, &slots);
        start += group.size();
    }
    report.add_if(state.queued > 0, start.saturating_sub(1), Fault::QueueLeft(state.queued));
}

fn placement(target: Target, group: Group<&[Alu]>, slots: &[Slot], index: usize) -> Option<Fault> {
    let (op, slot) = (group.instrs()[index].op, slots[index]);
    if slots[..index].contains(&slot) {
        return Some(GroupError::SlotTaken { op, slot }.into());
    }
    if let Some(&before) = slots[..index].last().filter(|before| **before > slot) {
        return Some(Fault::SlotOrder { slot, before });
    }
    let holders = || {
        group.instrs().iter().zip(slots).filter(|(other, _)| other.op == op).map(|(_, slot)| *slot)
    };
    let (partners, allowed): (&[Chan], _) = match op.slots(target)? {
        Slots::TwoVector if slot < Slot::Z => (&Chan::ALL[..2], true),
        Slots::TwoVector => (&Chan::ALL[2..], slot != Slot::T),
        Slots::Any => (&[], true),
        Slots::Scalar if target.has_scalar_slot() => (&[], slot == Slot::T),
        _ => (op.slots_at_once(target), slot != Slot::T),
    };
    let mut partners = partners.iter().map(|chan| Slot::from(*chan));
    match partners.find(|partner| holders().all(|holder| holder != *partner)) {
        Some(missing) if holders().next() == Some(slot) => {
            Some(Fault::Incomplete { op, slot: missing })
        }
        _ => (!allowed).then_some(Fault::WrongSlot { op, slot }),
    }
}

/// Where LLVM can put an instruction that Mesa's table keeps from that slot.
fn llvm_slot(target: Target, alu: &Alu) -> Option<Slot> {
    match (target, alu.op) {
        (Target::R600, AluOp::AshrInt | AluOp::LshrInt | AluOp::LshlInt) => {
            Some(alu.dst.chan.into())
        }
        (Target::Evergreen, AluOp::FltToInt) => Some(Slot::T),
        _ => None,
    }
}

impl State {
    fn instr(&self, target: Target, alu: &Alu) -> Option<Fault> {
        let reserved_index = match alu.index_mode {
            IndexMode::ArY | IndexMode::ArZ | IndexMode::ArW => target.since_evergreen(),
            mode => mode == IndexMode::Reserved,
        };
        Some(match alu.pred_sel {
            _ if reserved_index && alu.is_relative() => Fault::ReservedValue("index mode"),
            _ if !self.has_ar && alu.reads_ar() => Fault::NotSet("the address register"),
            PredSel::Reserved => Fault::ReservedValue("predicate selector"),
            PredSel::Zero | PredSel::One if !self.has_predicate => Fault::NotSet("the predicate"),
            _ => return None,
        })
    }

    fn source(&self, target: Target, clause: &AluClause, src: Src) -> Option<Fault> {
        use Special::{LdsOqA, LdsOqAPop, LdsOqB, LdsOqBPop, Ps, Pv};
        let result = |slot: Slot| match self.disputed[slot as usize] {
            _ if self.results[slot as usize] => None,
            Some(op) => Some(Fault::DisputedResult { op, slot }),
            None => Some(Fault::NoResult(slot)),
        };
        match src.kind() {
            SrcKind::Gpr(reg) => {
                let is_written =
                    self.temporaries[usize::from(reg.temporary()?)][src.chan() as usize];
                (!is_written && !reg.rel()).then_some(Fault::Temporary(reg.chan(src.chan())))
            }
            SrcKind::Kcache { set, index } => {
                let (size, set, index) =
                    (clause.kcache[usize::from(set)].size(), set.get(), index.get());
                (u16::from(index) >= size).then_some(Fault::Unlocked { set, index, size })
            }
            SrcKind::Special(special) if !special.exists_on(target) => {
                Some(Fault::ReservedValue("source"))
            }
            SrcKind::Reserved(_) => Some(Fault::ReservedValue("source")),
            SrcKind::Special(Pv) => result(src.chan().into()),
            SrcKind::Special(Ps) => result(Slot::T),
            SrcKind::Special(LdsOqA | LdsOqB | LdsOqAPop | LdsOqBPop) if self.queued == 0 => {
                Some(Fault::NotSet("an LDS queue"))
            }
            _ => None,
        }
    }

    fn advance(&mut self, target: Target, group: Group<&[Alu]>, slots: &[Slot]) {
        (self.results, self.disputed) = Default::default();
        if self.queued > 0 {
            self.queued = self.queued.saturating_sub(group.lds_pops());
        }
        for (alu, &slot) in group.instrs().iter().zip(slots) {
            self.results[slot as usize] = true;
            if let Some(other) = llvm_slot(target, alu) {
                self.disputed[other as usize] = Some(alu.op);
            }
            self.has_ar |= alu.writes_ar();
            self.has_predicate |= alu.update_pred;
            self.queued += usize::from(alu.op.info().queued);
            if let Some(elem) = alu.writes()
                && let Some(number) = elem.reg.temporary()
            {
                self.temporaries[usize::from(number)][elem.chan as usize] = true;
            }
        }
    }
}
