//! The hardware's rules. [`Program::check`](crate::Program::check) applies them.

mod fault;
pub(crate) mod flow;
mod hazard;
mod operands;
mod registers;
pub(crate) mod release;

use alloc::vec::Vec;

use isa_common::{Finding, Findings, PositionSet};

pub use fault::{Fault, Hazard};
pub(crate) use hazard::Repair;

use crate::Instr;
use crate::op::Cat0Opc;
use crate::program::INSTR_BYTES;

pub(crate) fn check(instrs: &[Instr]) -> Vec<Finding<Fault>> {
    let mut findings = Findings::default();
    let mut report = |index: usize, fault| findings.push(index * INSTR_BYTES, fault);
    for (index, instr) in instrs.iter().enumerate() {
        operands::check(*instr, &mut |fault| report(index, fault));
        if let Some(distance) = instr.branch_distance() {
            match instr.branch_target(index).and_then(|target| instrs.get(target)) {
                None => report(index, Fault::TargetOutside { distance, index, len: instrs.len() }),
                Some(target) if !target.jmp_tgt() => {
                    report(index, Fault::TargetUnmarked { distance })
                }
                Some(_) => {}
            }
        }
    }
    let (last, mut can_end) = (instrs.len().saturating_sub(1), false);
    // Only the last visit of an instruction counts, so the faults are collected afterwards.
    let mut suspects = PositionSet::up_to(instrs.len());
    let mut tracer = flow::trace(instrs, false, |index, step| {
        can_end |= matches!(instrs[index].flow_opc(), Some(Cat0Opc::End | Cat0Opc::Chsh));
        if step.faults.iter().any(Option::is_some) {
            suspects.insert(index);
        }
    });
    tracer.revisit(&suspects, |index, step| {
        step.faults.iter().flatten().for_each(|fault| report(index, fault.clone()));
    });
    if tracer.runs_off() {
        report(last, Fault::NoEnd);
    }
    release::each_missing(instrs, |index, fault, _| report(index, fault));
    let mut findings = findings.finish(last * INSTR_BYTES);
    if !can_end && !findings.iter().any(Finding::is_error) {
        let place = findings.partition_point(|finding| finding.offset == 0);
        findings.insert(place, Finding::new(0, Fault::NeverEnds));
    }
    findings
}
