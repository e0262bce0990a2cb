//! The pass that adds the `nop`s and flags which `check` asks for.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::u3;
use isa_common::{Label, LabelError};

use super::{GROUP, Program};
use crate::Instr;
use crate::check::{Repair, flow, release};
use crate::instr::nop;

impl Program {
    /// Inserts delay slots, and sets `(ss)`, `(sy)`, `(jp)`, `(ei)` and `(ul)` where they are missing.
    ///
    /// It takes a relative operand to touch any register. It removes and reorders nothing, branches
    /// and labels follow their instructions, and a program of whole groups stays one.
    ///
    /// # Errors
    /// A branch no longer reaches its target. The program is then unchanged.
    pub fn legalize(&mut self) -> Result<(), LabelError> {
        let was_padded = self.instrs.len().is_multiple_of(GROUP);
        *self = self.legalized(|_| None)?;
        if was_padded {
            self.pad();
        }
        Ok(())
    }

    /// `label_of` gives the label that the branch at an index names, for the error.
    pub(super) fn legalized(
        &self,
        label_of: impl Fn(usize) -> Option<Label>,
    ) -> Result<Self, LabelError> {
        let mut repairs = vec![Repair::default(); self.instrs.len()];
        flow::trace(&self.instrs, true, |index, step| repairs[index] = step.repair);
        let mut marked = self.instrs.clone();
        release::each_missing(&self.instrs, |index, _, released| marked[index] = released);

        let mut program =
            Self { instrs: Vec::with_capacity(marked.len()), labels: self.labels.clone(), ..*self };
        // Where each instruction now starts, with what was put before it.
        let mut starts = Vec::with_capacity(marked.len() + 1);
        for (instr, repair) in marked.into_iter().zip(repairs) {
            starts.push(program.instrs.len());
            append(instr, repair, &mut program.instrs);
        }
        starts.push(program.instrs.len());

        program.labels.relocate(|index| starts[index]);
        for (index, instr) in self.instrs.iter().enumerate() {
            let Some(&target) = instr.branch_target(index).and_then(|target| starts.get(target))
            else {
                continue;
            };
            let name = label_of(index)
                .map_or_else(|| format!("L{target}"), |label| self.labels.name(label).into());
            program.link(starts[index + 1] - 1, target, &name)?;
        }
        Ok(program)
    }
}

fn append(mut instr: Instr, repair: Repair, out: &mut Vec<Instr>) {
    instr.set_sync(instr.sync() || repair.sy);
    if repair.ss {
        instr = instr.marked_ss().unwrap_or(instr);
    }
    let needs_carrier = repair.ss && !instr.ss();
    if repair.slots > 0 || needs_carrier {
        let repeat = u3::new(repair.slots.saturating_sub(1)).unwrap_or(u3::MAX);
        let filler = nop().with_repeat(repeat).with_ss(needs_carrier);
        out.push(filler.with_jmp_tgt(instr.jmp_tgt()).into());
        instr.set_jmp_tgt(false);
    }
    out.push(instr);
}
