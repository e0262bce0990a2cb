//! The rules of control flow.

use alloc::vec::Vec;

use gpu_instr::u7;
use isa_common::PositionSet;

use super::{Fault, Report};
use crate::instr::ExportType;
use crate::operand::{CfIndex, Sel};
use crate::program::{Node, Stack};
use crate::{Cf, CfOp, Program};

pub(super) fn check(program: &Program, report: &mut Report) {
    let last = program.nodes().last();
    let mut starts = PositionSet::up_to(last.map_or(0, slot_of));
    for node in program.nodes() {
        starts.insert(slot_of(node));
    }
    let mut stack = Stack::default();
    let mut undone = [None; ExportType::ALL.len()];
    for node in program.nodes() {
        let (cf, op, slot) = (&node.cf, node.cf.op(), slot_of(node));
        if let Some(to) = cf.branch_target() {
            let outside = !starts.contains(to);
            report.add_if(outside, slot, Fault::BranchTarget { op, dword: 2 * to as u64 });
        }
        report.add_if(cf.ends() && !op.can_end(), slot, Fault::EndOnBranch(op));
        report.add_if(!stack.apply(cf) && op != CfOp::LoopEnd, slot, Fault::StackUnderflow(op));
        if let Cf::Export(export) = cf {
            undone[export.kind as usize] = (op == CfOp::Export).then_some((slot, export.kind));
        }
        fields(cf, slot, report);
    }
    for (slot, kind) in undone.into_iter().flatten() {
        report.add(slot, Fault::ExportNotDone(kind));
    }
    report.add_if(
        !last.is_some_and(|node| node.cf.ends()),
        last.map_or(0, slot_of),
        Fault::NoEnd(program.target()),
    );
    loops(program.nodes(), report);
}

fn slot_of(node: &Node) -> usize {
    node.slots().start
}

fn fields(cf: &Cf, slot: usize, report: &mut Report) {
    report.add_if(cf.stray() != 0, slot, Fault::ReservedBits(cf.stray().into()));
    let mut reserved =
        |is_reserved, field| report.add_if(is_reserved, slot, Fault::ReservedValue(field));
    let (first, further) = match cf {
        Cf::Flow(_) => return,
        Cf::Alu(clause) => {
            return reserved(
                clause.kcache.iter().any(|set| set.index_mode == CfIndex::Reserved),
                "index register",
            );
        }
        Cf::Export(export) => {
            reserved(export.kind == ExportType::Reserved, "export type");
            reserved(export.sel.sels().contains(&Sel::Reserved), "channel selector");
            (export.rw, export.burst_count)
        }
        Cf::Mem(mem) => {
            reserved(mem.rat_index_mode == CfIndex::Reserved, "index register");
            (mem.rw, mem.burst_count)
        }
    };
    let last = first.gpr().get() + further.get();
    report.add_if(last > u7::MAX.get(), slot, Fault::Burst(last));
}

/// A loop's start goes to the slot after its end, and its end to the slot after its start. Breaks
/// and continues go to the end itself.
fn loops(nodes: &[Node], report: &mut Report) {
    // The starts of the open loops, each followed by its breaks and continues.
    let mut open = Vec::<&Node>::new();
    let mut starts = Vec::new();
    for node in nodes {
        let (op, slot) = (node.cf.op(), slot_of(node));
        match op {
            _ if op.starts_loop() => {
                starts.push(open.len());
                open.push(node);
            }
            CfOp::LoopBreak | CfOp::LoopContinue if !starts.is_empty() => open.push(node),
            CfOp::LoopEnd if let Some(start) = starts.pop() => {
                expect_target(node, slot_of(open[start]) + 1, report);
                for member in open.drain(start..) {
                    expect_target(member, slot + usize::from(member.cf.op().starts_loop()), report);
                }
            }
            CfOp::LoopBreak | CfOp::LoopContinue | CfOp::LoopEnd => {
                report.add(slot, Fault::NoLoop(op))
            }
            _ => {}
        }
    }
    for start in starts {
        report.add(slot_of(open[start]), Fault::NoLoop(open[start].cf.op()));
    }
}

fn expect_target(node: &Node, expected: usize, report: &mut Report) {
    if let Some(found) = node.cf.branch_target().filter(|found| *found != expected) {
        let [found, expected] = [found, expected].map(|slot| 2 * slot as u64);
        report.add(slot_of(node), Fault::LoopTarget { op: node.cf.op(), found, expected });
    }
}
