//! The hardware's rules. [`Program::check`](crate::Program::check) applies them.

mod fault;
pub(crate) mod flow;
mod hazard;
mod operands;
mod registers;
pub(crate) mod release;

use alloc::vec::Vec;

use isa_common::Finding;

pub use fault::{Fault, Hazard};
pub(crate) use hazard::Repair;

use crate::Instr;
use crate::program::INSTR_BYTES;

pub(crate) fn check(instrs: &[Instr]) -> Vec<Finding<Fault>> {
    let mut findings = Vec::new();
    let mut report = |index: usize, fault| findings.push(Finding::new(index * INSTR_BYTES, fault));
    for (index, instr) in instrs.iter().enumerate() {
        operands::check(*instr, &mut |fault| report(index, fault));
        if let Some(distance) = instr.branch_distance() {
            match instr
                .branch_target(index)
                .and_then(|target| instrs.get(target))
            {
                None => report(
                    index,
                    Fault::TargetOutside {
                        distance,
                        index,
                        len: instrs.len(),
                    },
                ),
                Some(target) if !target.jmp_tgt() => {
                    report(index, Fault::TargetUnmarked { distance })
                }
                Some(_) => {}
            }
        }
    }
    let runs_off = flow::trace(instrs, false, |index, step| {
        step.faults
            .into_iter()
            .flatten()
            .for_each(|fault| report(index, fault));
    });
    if runs_off {
        report(instrs.len().saturating_sub(1), Fault::NoEnd);
    }
    release::each_missing(instrs, |index, fault, _| report(index, fault));
    findings.sort_by_key(|finding| finding.offset);
    findings
}
