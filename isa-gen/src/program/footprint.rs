//! The registers that a program uses.

use super::Program;
use crate::instr::RegSet;

/// The registers that a program may read or write. An indirect operand may reach any general one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// One more than the highest general register.
    pub registers: u32,
    /// All of them, architecture registers included.
    pub used: RegSet,
}

impl Program {
    /// The registers that the instructions use, named or not.
    pub fn footprint(&self) -> Footprint {
        let mut used = RegSet::default();
        for instr in self.instrs() {
            used |= instr.reads(self.target) | instr.writes(self.target);
        }
        let highest = used.grfs().next_back();
        Footprint { registers: highest.map_or(0, |highest| u32::from(highest) + 1), used }
    }
}
