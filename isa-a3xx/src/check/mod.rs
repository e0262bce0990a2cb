//! The hardware's rules. [`Program::check`](crate::Program::check) applies them.

mod fault;
pub(crate) mod flow;
mod hazard;
mod operands;
mod registers;
pub(crate) mod release;

use alloc::vec::Vec;

use isa_common::{Finding, Rule, Severity};

pub use fault::{Fault, Hazard};
pub(crate) use hazard::Repair;

use crate::Instr;
use crate::op::Cat0Opc;
use crate::program::INSTR_BYTES;

/// Bytes that are no program break a rule in every word, and a finding is far larger than a word.
const MAX_FINDINGS: usize = 100_000;

pub(crate) fn check(instrs: &[Instr]) -> Vec<Finding<Fault>> {
    let mut findings = Vec::new();
    let (mut errors, mut warnings) = (0, 0);
    let mut report = |index: usize, fault: Fault| match fault.severity() {
        _ if findings.len() < MAX_FINDINGS => {
            findings.push(Finding::new(index * INSTR_BYTES, fault))
        }
        Severity::Error => errors += 1,
        Severity::Warning => warnings += 1,
    };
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
    let (last, mut can_end) = (instrs.len().saturating_sub(1), false);
    let runs_off = flow::trace(instrs, false, |index, step| {
        can_end |= matches!(instrs[index].flow_opc(), Some(Cat0Opc::End | Cat0Opc::Chsh));
        step.faults
            .into_iter()
            .flatten()
            .for_each(|fault| report(index, fault));
    });
    if runs_off {
        report(last, Fault::NoEnd);
    }
    release::each_missing(instrs, |index, fault, _| report(index, fault));
    if errors + warnings > 0 {
        findings.push(Finding::new(
            last * INSTR_BYTES,
            Fault::More { errors, warnings },
        ));
    }
    if !can_end && !findings.iter().any(Finding::is_error) {
        findings.push(Finding::new(0, Fault::NeverEnds));
    }
    findings.sort_by_key(|finding| finding.offset);
    findings
}
