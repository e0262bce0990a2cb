//! r8 to r15, which hold either values or uniforms: the count of work registers decides.

use super::{Fault, Report};
use crate::Target;
use crate::instr::{Access, Place};
use crate::operand::Reg;
use crate::program::Bundle;

/// Which of r8 to r15 the program writes, or has had a finding for.
pub(super) struct Shared {
    settled: [bool; Reg::WORK_COUNT as usize],
    highest: Option<Reg>,
}

fn shared(access: Access) -> Option<Reg> {
    match access.place {
        Place::Reg(reg) => reg.work_number().and(reg.uniform_number()).map(|_| reg),
        _ => None,
    }
}

impl Shared {
    pub fn new(target: Target, bundles: &[Bundle]) -> Self {
        let mut settled = [false; Reg::WORK_COUNT as usize];
        for reg in bundles
            .iter()
            .flat_map(|bundle| bundle.writes(target))
            .filter_map(shared)
        {
            settled[reg as usize] = true;
        }
        let highest = settled
            .iter()
            .rposition(|written| *written)
            .map(|number| Reg::ALL[number]);
        Self { settled, highest }
    }

    pub fn check(&mut self, target: Target, bundle: &Bundle, report: Report<'_>) {
        let Some(written) = self.highest else { return };
        for read in bundle.reads(target).into_iter().filter_map(shared) {
            if (read as u8) < written as u8
                && !core::mem::replace(&mut self.settled[read as usize], true)
            {
                report(Fault::UniformDisplaced { read, written });
            }
        }
    }
}
