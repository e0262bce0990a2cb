//! How many registers and stack entries a program needs.

use super::Program;
use super::stack::{ELEMENTS_IN_ENTRY, Stack};
use crate::CfOp;

/// What a driver has to give a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// One more than the highest register that it names, not counting the clause temporaries.
    ///
    /// A relative operand counts as its base, so add the arrays that you index. A driver also
    /// counts the inputs that the hardware or a fetch shader loads.
    pub registers: u32,
    /// The stack entries that a driver has to reserve (`STACK_SIZE`), on any chip of the class.
    ///
    /// Subroutines count as if each called the next. Recursion has no bound, and is not counted.
    pub stack_depth: u32,
}

impl Program {
    /// The registers and the stack that it needs.
    pub fn footprint(&self) -> Footprint {
        Footprint {
            registers: self.register_count(),
            stack_depth: u32::try_from(self.stack_depth()).unwrap_or(u32::MAX),
        }
    }

    fn register_count(&self) -> u32 {
        let cf = self.nodes.iter().flat_map(|node| node.cf.reads().chain(node.cf.writes()));
        let alu = self.alus().iter().flat_map(|alu| alu.reads().chain(alu.writes()));
        let fetch = self.fetches.iter().flat_map(|fetch| fetch.reads().chain(fetch.writes()));
        let lasting = cf.chain(alu).chain(fetch).filter(|elem| elem.reg.temporary().is_none());
        lasting.map(|elem| u32::from(elem.reg.gpr()) + 1).max().unwrap_or(0)
    }

    fn stack_depth(&self) -> usize {
        let has_calls = self.nodes.iter().any(|node| node.cf.op() == CfOp::Call);
        let routines = self.nodes.split_inclusive(|node| has_calls && node.cf.ends());
        let elements = routines.map(|routine| {
            let mut stack = Stack::default();
            let depths = routine.iter().map(|node| {
                stack.apply(&node.cf);
                let mut peak = stack;
                match node.cf.op() {
                    CfOp::Call => peak.frames += 1,
                    // These use an element only while they run.
                    CfOp::CallFs | CfOp::AluBreak | CfOp::AluContinue | CfOp::AluElseAfter => {
                        peak.pushes += 1
                    }
                    _ => {}
                }
                peak.elements(self.target)
            });
            depths.max().unwrap_or(0)
        });
        elements.sum::<usize>().div_ceil(ELEMENTS_IN_ENTRY)
    }
}
