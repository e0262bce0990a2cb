//! Turns what a builder has recorded into one class's control flow and clauses.

use alloc::vec::Vec;
use core::mem::take;

use gpu_instr::{u3, u6, u7, u22};
use isa_common::{Label, Labels, Rejected, Severity};

use super::builder::Item;
use super::{BuildError, Clause, Node, Program, Stack, StepError, split};
use crate::check::Fault;
use crate::op::CfKind;
use crate::{Alu, AluClause, AluOp, Cf, CfOp, EncodeError, Fetch, Flow, Group, Instr, Target};

struct Lowering {
    target: Target,
    labels: Labels,
    nodes: Vec<Node>,
    /// The nodes whose address is a label's.
    branches: Vec<(usize, Label)>,
    stack: Stack,
    /// Whether a label is bound after the last node.
    is_labelled: bool,
    /// The caller's instruction for the clause under way, with its step.
    header: Option<(usize, Cf)>,
    /// The clause under way, before it is split. It has groups or fetches, never both.
    groups: Vec<Group>,
    fetches: Vec<Fetch>,
    steps: Vec<usize>,
}

pub(super) fn lower(
    target: Target,
    items: &[(usize, Item)],
    labels: Labels,
) -> Result<Program, BuildError> {
    let mut lowering = Lowering {
        target,
        labels,
        nodes: Vec::new(),
        branches: Vec::new(),
        stack: Stack::default(),
        is_labelled: false,
        header: None,
        groups: Vec::new(),
        fetches: Vec::new(),
        steps: Vec::new(),
    };
    for (step, item) in items {
        lowering.item(*step, item)?;
    }
    lowering.flush()?;
    if lowering.is_labelled || !lowering.nodes.last().is_some_and(|node| node.cf.ends()) {
        lowering.end();
    }
    let program = lowering.place()?;
    let mut findings = program.check();
    // The builder assigns slots by Mesa's table, so here it is no matter of dispute.
    for finding in
        findings.iter_mut().filter(|finding| matches!(finding.reason, Fault::DisputedResult { .. }))
    {
        finding.severity = Severity::Error;
    }
    Rejected::if_errors(findings)?;
    Ok(program)
}

impl Lowering {
    fn item(&mut self, step: usize, item: &Item) -> Result<(), BuildError> {
        match item {
            Item::Instr(Instr::Group(group)) => return self.group(step, group),
            Item::Instr(Instr::Fetch(fetch)) => return self.fetch(step, *fetch),
            Item::Test(group) => return self.test(step, group),
            Item::Pop
                if self.is_own_alu_clause() && !self.groups.iter().any(split::ends_clause) =>
            {
                return self.flush_groups(Some(CfOp::AluPopAfter));
            }
            _ => self.flush()?,
        }
        match *item {
            Item::Instr(Instr::Cf(cf)) => {
                self.cf(step, cf, None).map_err(|error| error.at(step))?
            }
            Item::Branch(flow, to) => {
                self.cf(step, flow.into(), Some(to)).map_err(|error| error.at(step))?
            }
            Item::Bind(label) => {
                self.labels.bind(label, self.next_slot());
                self.is_labelled = true;
            }
            Item::Pop => self.fall_through(Flow::new(CfOp::Pop).popping(u3!(1))),
            Item::End => self.end(),
            _ => {}
        }
        Ok(())
    }

    fn cf(&mut self, step: usize, mut cf: Cf, to: Option<Label>) -> Result<(), StepError> {
        *cf.stray_mut() = 0;
        let op = cf.op();
        if let Cf::Flow(flow) = &mut cf {
            if op.kind() == CfKind::Fetch {
                flow.count = u6::MIN;
            }
            if op.kind() == CfKind::Fetch || op.has_target() {
                flow.addr = 0;
            }
        }
        cf.encode(self.target)?;
        match (cf, to) {
            (_, Some(to)) if op.has_target() => {
                self.branches.push((self.nodes.len(), to));
                self.node(cf, Clause::None);
            }
            (_, Some(_)) => return Err(StepError::TakesNoLabel(op)),
            (Cf::Flow(flow), _) if op.falls_through() => self.fall_through(flow),
            _ if op.has_target() => return Err(StepError::NeedsLabel(op)),
            _ if cf.clause().is_some() => self.header = Some((step, cf)),
            _ => self.node(cf, Clause::None),
        }
        Ok(())
    }

    fn group(&mut self, step: usize, group: &Group) -> Result<(), BuildError> {
        if !self.fetches.is_empty() || matches!(self.header, Some((_, Cf::Flow(_)))) {
            self.flush()?;
        }
        let group = group.placed(self.target).map_err(|error| StepError::from(error).at(step))?;
        // Whoever chooses the clause has scheduled it, and knows what an index can reach.
        let same_base = self.header.is_some();
        if let Some(before) = self.groups.last()
            && let Some(elem) = group.stale_read(self.target, before, same_base)
        {
            if group.reads_previous() {
                return Err(StepError::NoRoomForNop(elem).at(step));
            }
            self.group(step, &Alu::NOP.into())?;
        }
        self.groups.push(group);
        self.steps.push(step);
        Ok(())
    }

    fn fetch(&mut self, step: usize, mut fetch: Fetch) -> Result<(), BuildError> {
        if !self.groups.is_empty() || matches!(self.header, Some((_, Cf::Alu(_)))) {
            self.flush()?;
        }
        *fetch.stray_mut() = 0;
        fetch.encode(self.target).map_err(|error| StepError::from(error).at(step))?;
        self.fetches.push(fetch);
        self.steps.push(step);
        Ok(())
    }

    /// The test joins the groups before it, so that it can read their `PV`.
    fn test(&mut self, step: usize, group: &Group) -> Result<(), BuildError> {
        if !group.instrs().iter().any(|alu| alu.update_exec_mask) {
            return Err(StepError::NoTest.at(step));
        }
        if matches!(self.header, Some((_, cf)) if cf.op() != CfOp::Alu) {
            self.flush()?;
        }
        self.group(step, group)?;
        self.flush_groups(Some(CfOp::AluPushBefore))
    }

    fn is_own_alu_clause(&self) -> bool {
        self.header.is_none() && !self.groups.is_empty()
    }

    fn flush(&mut self) -> Result<(), BuildError> {
        match self.header {
            _ if !self.groups.is_empty() => self.flush_groups(None),
            _ if !self.fetches.is_empty() => self.flush_fetches(),
            Some((step, cf)) => Err(StepError::EmptyClause(cf.op()).at(step)),
            None => Ok(()),
        }
    }

    /// `last_op` is for the last of the clauses, in place of a plain `ALU`.
    fn flush_groups(&mut self, last_op: Option<CfOp>) -> Result<(), BuildError> {
        let (header, own_breaks) = match self.header.take() {
            Some((_, Cf::Alu(header))) => (header, false),
            _ => (AluClause::new(CfOp::Alu), true),
        };
        let clauses = split::alu_clauses(
            self.target,
            header.kcache,
            own_breaks,
            take(&mut self.groups),
            &self.steps,
        )?;
        self.steps.clear();
        let count = clauses.len();
        for (at, (kcache, groups)) in clauses.into_iter().enumerate() {
            let op = match (header.op, last_op) {
                (CfOp::AluPushBefore, _) if at > 0 => CfOp::Alu,
                (CfOp::AluPushBefore | CfOp::AluValidPixelMode, _) => header.op,
                _ if at + 1 < count => CfOp::Alu,
                (_, Some(CfOp::AluPushBefore)) if self.stack.needs_separate_push(self.target) => {
                    self.fall_through(CfOp::Push.into());
                    CfOp::Alu
                }
                (op, last_op) => last_op.unwrap_or(op),
            };
            let mut instrs = groups.iter().flat_map(Group::instrs);
            let uses_waterfall = header.uses_waterfall
                || (own_breaks
                    && self.target == Target::R600
                    && instrs.any(loads_ar_for_each_pixel));
            self.node(
                AluClause { op, kcache, uses_waterfall, ..header }.into(),
                Clause::Alu(groups),
            );
        }
        Ok(())
    }

    fn flush_fetches(&mut self) -> Result<(), BuildError> {
        let header = self.header.take().map(|(_, cf)| cf);
        let clauses =
            split::fetch_clauses(self.target, header.is_none(), &self.fetches, &self.steps)?;
        self.fetches.clear();
        self.steps.clear();
        let count = clauses.len();
        for (at, fetches) in clauses.into_iter().enumerate() {
            let mut cf = header.unwrap_or_else(|| fetches[0].clause_op(self.target).into());
            cf.flags_mut().end_of_program &= at + 1 == count;
            self.node(cf, Clause::Fetch(fetches));
        }
        Ok(())
    }

    fn end(&mut self) {
        if self.target == Target::Cayman {
            return self.node(CfOp::CfEnd.into(), Clause::None);
        }
        let can_end = |cf: &Cf| !matches!(cf, Cf::Alu(_)) && cf.op().can_end() && !cf.ends();
        if self.is_labelled || !self.nodes.last().is_some_and(|node| can_end(&node.cf)) {
            self.node(CfOp::Nop.into(), Clause::None);
        }
        if let Some(last) = self.nodes.last_mut() {
            last.cf.flags_mut().end_of_program = true;
        }
    }

    fn next_slot(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.slots.end)
    }

    /// Adds a stack instruction whose target is the instruction after it.
    fn fall_through(&mut self, flow: Flow) {
        let next = self.labels.create("the next instruction");
        self.branches.push((self.nodes.len(), next));
        self.node(flow.into(), Clause::None);
        self.labels.bind(next, self.next_slot());
        self.is_labelled = true;
    }

    fn node(&mut self, cf: Cf, clause: Clause) {
        self.stack.apply(&cf);
        self.is_labelled = false;
        self.nodes.push(Node::new(self.next_slot(), cf, clause));
    }

    /// Gives branches their targets, and puts the clauses after the control flow, in its order.
    fn place(mut self) -> Result<Program, BuildError> {
        self.labels.verify()?;
        let target = self.target;
        let too_large = |value: usize, max: u32| EncodeError::TooLarge {
            field: "an address",
            value,
            max: max as usize,
            target,
        };
        let address = |slot: usize| u32::try_from(slot).map_err(|_| too_large(slot, u32::MAX));
        for &(node, label) in &self.branches {
            if let Cf::Flow(flow) = &mut self.nodes[node].cf {
                flow.addr = address(self.labels.position(label)?)?;
            }
        }
        let mut slots = self.next_slot();
        for node in &mut self.nodes {
            match (&mut node.cf, &node.clause) {
                (Cf::Alu(cf), Clause::Alu(groups)) => {
                    cf.addr = u22::try_from(slots).map_err(|_| too_large(slots, u22::MAX.get()))?;
                    cf.count =
                        u7::wrapping_new((groups.iter().map(Group::size).sum::<usize>() - 1) as u8);
                }
                (Cf::Flow(cf), Clause::Fetch(fetches)) => {
                    cf.addr = address(slots.next_multiple_of(2))?;
                    cf.count = u6::wrapping_new((fetches.len() - 1) as u8);
                }
                _ => {}
            }
            node.clause_slots = node.cf.clause();
            slots = node.clause_slots.as_ref().map_or(slots, |clause| clause.end);
        }
        Ok(Program { target, nodes: self.nodes, unreached: Vec::new(), slots, labels: self.labels })
    }
}

fn loads_ar_for_each_pixel(alu: &Alu) -> bool {
    alu.writes_ar() && alu.op != AluOp::MovaGprInt
}
