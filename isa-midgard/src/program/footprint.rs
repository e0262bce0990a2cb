//! How many registers a program needs.

use alloc::vec::Vec;

use super::{Bundle, Program};
use crate::Target;
use crate::instr::{Access, Place};
use crate::operand::Reg;

/// What a driver has to give a program. Each count is one more than the highest number in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// The work registers of each thread.
    pub registers: u32,
    /// The uniforms to preload.
    pub uniforms: u32,
}

impl Program {
    /// The work registers and uniforms that the bundles name.
    pub fn footprint(&self) -> Footprint {
        let read = || self.registers(Bundle::reads);
        // One of r8 to r15 that is only read holds a uniform.
        let work = read()
            .filter(|reg| reg.uniform_number().is_none())
            .chain(self.registers(Bundle::writes));
        let registers = count(work.filter_map(Reg::work_number));
        let uniforms = read().filter(|reg| *reg as u32 >= registers);
        Footprint { registers, uniforms: count(uniforms.filter_map(Reg::uniform_number)) }
    }

    fn registers(&self, accesses: fn(&Bundle, Target) -> Vec<Access>) -> impl Iterator<Item = Reg> {
        let all = self.bundles.iter().flat_map(move |bundle| accesses(bundle, self.target));
        all.filter_map(|access| match access.place {
            Place::Reg(reg) => Some(reg),
            _ => None,
        })
    }
}

fn count(numbers: impl Iterator<Item = u8>) -> u32 {
    numbers.max().map_or(0, |highest| u32::from(highest) + 1)
}
