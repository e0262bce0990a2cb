//! The flags that release something after its last use: `(ei)` and `(ul)`.

use super::Fault;
use crate::Instr;
use crate::op::{Cat0Opc, Cat2Opc, Opc};
use crate::operand::A0;

/// Visits each instruction that is surely a last use but lacks its flag, with the flag set.
pub(crate) fn each_missing(instrs: &[Instr], mut visit: impl FnMut(usize, Fault, Instr)) {
    let input = last_input(instrs).filter(|index| !instrs[*index].cat2().ei());
    let with_ei = |index: usize, instr: Instr| match input == Some(index) {
        true => instr.cat2().with_ei(true).into(),
        false => instr,
    };
    if let Some(index) = input {
        visit(index, Fault::InputsHeld, with_ei(index, instrs[index]));
    }
    let mut last_use = None;
    for (index, instr) in instrs.iter().enumerate() {
        if instr.is_relative() {
            last_use = Some(index);
        } else if instr.branch_distance().is_some() || instr.flow_opc() == Some(Cat0Opc::Ret) {
            // The value may be used where this goes.
            last_use = None;
        }
        let Some(used) = last_use else {
            continue;
        };
        if instr.flow_opc() == Some(Cat0Opc::End) || instr.writes().any(|register| register == A0) {
            last_use = None;
            if let Some(marked) = instrs[used].marked_ul().filter(|marked| *marked != instrs[used])
            {
                visit(used, Fault::AddressHeld, with_ei(used, marked));
            }
        }
    }
}

/// The last `bary.f`, if it runs exactly once: before any branch and any branch target.
fn last_input(instrs: &[Instr]) -> Option<usize> {
    let last = instrs.iter().rposition(|instr| instr.opc() == Ok(Opc::Cat2(Cat2Opc::BaryF)))?;
    let mut branches = (0..).zip(instrs).filter(|(_, instr)| instr.branch_distance().is_some());
    branches
        .all(|(index, branch)| index > last && branch.branch_target(index) > Some(last))
        .then_some(last)
}
