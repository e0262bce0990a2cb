//! Turns what a builder has recorded into one class's control flow and clauses.

use alloc::vec::Vec;

use gpu_instr::{u3, u6, u7, u22};
use isa_common::{Label, Labels, Rejected, Severity};

use super::node::Contents;
use super::record::{Item, Record};
use super::split::{self, Run};
use super::{BuildError, Groups, Node, Program, Stack, StepError};
use crate::check::Fault;
use crate::op::CfKind;
use crate::queue::Queue;
use crate::{Alu, AluClause, AluOp, Cf, CfOp, EncodeError, Fetch, Flow, Group, Target};

struct Lowering {
    target: Target,
    labels: Labels,
    /// Its blocks take the memory that the record frees.
    nodes: Queue<Node>,
    groups: Groups,
    fetches: Vec<Fetch>,
    /// The nodes whose address is a label's.
    branches: Queue<(usize, Label)>,
    stack: Stack,
    /// Whether a label is bound after the last node.
    is_labelled: bool,
    /// The caller's instruction for the clause under way, with its step.
    header: Option<(usize, Cf)>,
    /// The clause under way, before it is split. It has groups or fetches, never both.
    run: Run,
    /// The steps of the last of `fetches`.
    fetch_steps: Vec<usize>,
}

pub(super) fn lower(target: Target, record: Record, labels: Labels) -> Result<Program, BuildError> {
    let [alus, fetches] = record.counts();
    let mut lowering = Lowering {
        target,
        labels,
        nodes: Queue::default(),
        groups: Groups::with_capacity(alus),
        fetches: Vec::with_capacity(fetches),
        branches: Queue::default(),
        stack: Stack::default(),
        is_labelled: false,
        header: None,
        run: Run::default(),
        fetch_steps: Vec::new(),
    };
    record.replay(|step, item| lowering.item(step, item))?;
    lowering.flush()?;
    if lowering.is_labelled || !lowering.nodes.last().is_some_and(|node| node.cf.ends()) {
        lowering.end();
    }
    let program = lowering.place()?;
    let mut findings = program.check_built();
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
    #[inline(always)]
    fn item(&mut self, step: usize, item: Item<'_>) -> Result<(), BuildError> {
        match item {
            Item::Group(group) => return self.group(step, group),
            Item::Fetch(fetch) => return self.fetch(step, fetch),
            Item::Test(group) => return self.test(step, group),
            Item::Pop if self.is_own_alu_clause() && !self.run.ends_clause() => {
                return self.flush_groups(Some(CfOp::AluPopAfter));
            }
            _ => self.flush()?,
        }
        match item {
            Item::Cf(cf) => self.cf(step, cf, None).map_err(|error| error.at(step))?,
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
                self.node(cf, Contents::default());
            }
            (_, Some(_)) => return Err(StepError::TakesNoLabel(op)),
            (Cf::Flow(flow), _) if op.falls_through() => self.fall_through(flow),
            _ if op.has_target() => return Err(StepError::NeedsLabel(op)),
            _ if cf.clause().is_some() => self.header = Some((step, cf)),
            _ => self.node(cf, Contents::default()),
        }
        Ok(())
    }

    fn group(&mut self, step: usize, group: &Group) -> Result<(), BuildError> {
        if !self.fetch_steps.is_empty() || matches!(self.header, Some((_, Cf::Flow(_)))) {
            self.flush()?;
        }
        let mut placed = Group::new();
        group.place(self.target, &mut placed).map_err(|error| StepError::from(error).at(step))?;
        // Whoever chooses the clause has scheduled it, and knows what an index can reach.
        let same_base = self.header.is_some();
        if let Some(before) = self.run.last(&self.groups)
            && let Some(elem) = placed.stale_read(self.target, before, same_base)
        {
            if placed.reads_previous() {
                return Err(StepError::NoRoomForNop(elem).at(step));
            }
            self.group(step, &Alu::NOP.into())?;
        }
        self.run.push(step, &placed, &mut self.groups);
        Ok(())
    }

    fn fetch(&mut self, step: usize, mut fetch: Fetch) -> Result<(), BuildError> {
        if !self.run.is_empty() || matches!(self.header, Some((_, Cf::Alu(_)))) {
            self.flush()?;
        }
        *fetch.stray_mut() = 0;
        fetch.encode(self.target).map_err(|error| StepError::from(error).at(step))?;
        self.fetches.push(fetch);
        self.fetch_steps.push(step);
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
        self.header.is_none() && !self.run.is_empty()
    }

    fn flush(&mut self) -> Result<(), BuildError> {
        match self.header {
            _ if !self.run.is_empty() => self.flush_groups(None),
            _ if !self.fetch_steps.is_empty() => self.flush_fetches(),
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
        let count = self.run.split(self.target, header.kcache, own_breaks, &mut self.groups)?;
        for at in 0..count {
            let split::Part { instrs, slots, sets: kcache, .. } = self.run.parts[at].clone();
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
            let uses_waterfall = header.uses_waterfall
                || (own_breaks
                    && self.target == Target::R600
                    && self.groups.instrs()[instrs.clone()].iter().any(loads_ar_for_each_pixel));
            let count = u7::wrapping_new((slots - 1) as u8);
            let cf = AluClause { op, count, kcache, uses_waterfall, ..header };
            self.node(cf.into(), Contents::alus(instrs));
        }
        Ok(())
    }

    fn flush_fetches(&mut self) -> Result<(), BuildError> {
        let header = self.header.take().map(|(_, cf)| cf);
        let mut first = self.fetches.len() - self.fetch_steps.len();
        let (fetches, steps) = (&self.fetches[first..], &self.fetch_steps);
        let lens = split::fetch_clauses(self.target, header.is_none(), fetches, steps)?;
        self.fetch_steps.clear();
        for len in lens {
            let mut flow = match header {
                Some(Cf::Flow(flow)) => flow,
                _ => self.fetches[first].clause_op(self.target).into(),
            };
            flow.count = u6::wrapping_new((len - 1) as u8);
            flow.flags.end_of_program &= first + len == self.fetches.len();
            self.node(flow.into(), Contents::fetches(first));
            first += len;
        }
        Ok(())
    }

    fn end(&mut self) {
        if self.target == Target::Cayman {
            return self.node(CfOp::CfEnd.into(), Contents::default());
        }
        let can_end = |cf: &Cf| !matches!(cf, Cf::Alu(_)) && cf.op().can_end() && !cf.ends();
        if self.is_labelled || !self.nodes.last().is_some_and(|node| can_end(&node.cf)) {
            self.node(CfOp::Nop.into(), Contents::default());
        }
        if let Some(last) = self.nodes.last_mut() {
            last.cf.flags_mut().end_of_program = true;
        }
    }

    fn next_slot(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.slots().end)
    }

    /// Adds a stack instruction whose target is the instruction after it.
    fn fall_through(&mut self, flow: Flow) {
        let addr = u32::try_from(self.next_slot() + 1).unwrap_or(u32::MAX);
        self.node(Flow { addr, ..flow }.into(), Contents::default());
        self.is_labelled = true;
    }

    fn node(&mut self, cf: Cf, contents: Contents) {
        self.stack.apply(&cf);
        self.is_labelled = false;
        self.nodes.push(Node::new(self.next_slot(), cf, contents));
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
        for &(node, label) in self.branches.iter() {
            if let Cf::Flow(flow) = &mut self.nodes.get_mut(node).cf {
                flow.addr = address(self.labels.position(label)?)?;
            }
        }
        let mut slots = self.next_slot();
        let mut nodes = Vec::with_capacity(self.nodes.len());
        for mut node in self.nodes {
            if !node.clause_slots().is_empty() {
                match &mut node.cf {
                    Cf::Alu(cf) => {
                        cf.addr =
                            u22::try_from(slots).map_err(|_| too_large(slots, u22::MAX.get()))?;
                    }
                    Cf::Flow(cf) => cf.addr = address(slots.next_multiple_of(2))?,
                    _ => {}
                }
                node = Node::new(node.slots().start, node.cf, node.contents);
                slots = node.clause_slots().end;
            }
            nodes.push(node);
        }
        let Self { groups, fetches, labels, .. } = self;
        Ok(Program { target, nodes, groups, fetches, unreached: Vec::new(), slots, labels })
    }
}

fn loads_ar_for_each_pixel(alu: &Alu) -> bool {
    alu.writes_ar() && alu.op != AluOp::MovaGprInt
}
