//! r8 to r15, which hold either values or uniforms: the count of work registers decides.

use alloc::vec::Vec;

use super::{Fault, Report};
use crate::Target;
use crate::instr::Place;
use crate::operand::Reg;
use crate::program::Bundle;
use crate::word::{RegInfo, ScalarInstr, VectorInstr};

/// The registers of r8 to r15 that are never written, yet lie below one that is.
#[derive(Default)]
pub(super) struct Displaced {
    /// Those that have had no finding yet.
    unwritten: Vec<Reg>,
    highest: Reg,
}

/// By register, whether the program writes it.
#[derive(Default)]
pub(super) struct Written([bool; Reg::ALL.len()]);

impl Written {
    pub fn add(&mut self, bundle: &Bundle) {
        match bundle {
            Bundle::Alu(alu) => {
                let mut add = |regs: Option<RegInfo>| {
                    self.0[regs.unwrap_or_default().out_reg() as usize] |= regs.is_some()
                };
                add(alu.vmul.map(VectorInstr::regs));
                add(alu.sadd.map(ScalarInstr::regs));
                add(alu.vadd.map(VectorInstr::regs));
                add(alu.smul.map(ScalarInstr::regs));
                add(alu.vlut.map(VectorInstr::regs));
            }
            Bundle::LoadStore(pair) => {
                for word in [pair.word1(), pair.word2()] {
                    self.0[word.reg() as usize] |= word.writes().next().is_some();
                }
            }
            _ => {}
        }
    }

    pub fn displaced(&self) -> Displaced {
        let work = &Reg::ALL[..usize::from(Reg::WORK_COUNT)];
        let highest = work.iter().rposition(|reg| self.0[*reg as usize]).unwrap_or(0);
        let is_displaced = |reg: &Reg| reg.uniform_number().is_some() && !self.0[*reg as usize];
        Displaced {
            unwritten: work[..highest].iter().copied().filter(is_displaced).collect(),
            highest: work[highest],
        }
    }
}

impl Displaced {
    pub fn is_empty(&self) -> bool {
        self.unwritten.is_empty()
    }

    #[inline]
    pub fn check(&mut self, target: Target, bundle: &Bundle, report: Report<'_>) {
        if self.is_empty() {
            return;
        }
        let reads = bundle.reads(target);
        let is_read = |reg: &mut Reg| reads.iter().any(|read| read.place == Place::Reg(*reg));
        for read in self.unwritten.extract_if(.., is_read) {
            report(Fault::UniformDisplaced { read, written: self.highest });
        }
    }
}
