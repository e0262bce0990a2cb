//! The hardware's rules, as findings with a position.
//!
//! ```
//! use isa_r600::prelude::*;
//!
//! let bytes = Target::R700.assemble("ALU\n MOV R0.x, KC0[3].x\nNOP EOP")?;
//! let findings = Program::decode(Target::R700, &bytes)?.check();
//! assert_eq!(
//!     findings[0].to_string(),
//!     "error at byte 0x10: KC0[3] is read, but the clause locks 0 constants in that set"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alu;
mod fault;
mod fetch;
mod flow;

use alloc::vec;
use alloc::vec::Vec;

use isa_common::{Finding, Findings};

pub use fault::Fault;

use crate::instr::SLOT;
use crate::program::{Clause, Node, emit};
use crate::{Cf, DecodeError, Program, Target};

#[derive(Default)]
struct Report(Findings<Fault>);

impl Report {
    fn add(&mut self, slot: usize, fault: impl Into<Fault>) {
        self.0.push(slot * SLOT, fault.into());
    }

    fn clause(&mut self, target: Target, node: &Node) {
        let (own, clause) = node.slots();
        match (&node.cf, &node.clause) {
            (Cf::Alu(cf), Clause::Alu(groups)) => alu::check(target, cf, groups, self),
            (cf, Clause::Fetch(fetches)) => {
                fetch::check(target, cf.op(), own.start, clause.start, fetches, self)
            }
            _ => {}
        }
    }

    /// Adds the rules of control flow to those of the clauses.
    fn finish(mut self, program: &Program) -> Vec<Finding<Fault>> {
        flow::check(program, &mut self);
        self.0.finish(program.size().saturating_sub(SLOT))
    }

    fn add_if(&mut self, broken: bool, slot: usize, fault: Fault) {
        if broken {
            self.add(slot, fault);
        }
    }
}

impl Program {
    /// Holds the program against the hardware's rules. The findings are in order of position.
    ///
    /// A clause that several instructions share is checked with the first of them.
    pub fn check(&self) -> Vec<Finding<Fault>> {
        let (target, mut report) = (self.target(), Report::default());
        let mut scratch = vec![[0; SLOT]; self.size() / SLOT];
        for node in self.nodes() {
            match emit(target, core::slice::from_ref(node), &mut scratch) {
                Ok(()) => report.clause(target, node),
                Err(error) => report.add(node.slots().0.start, error),
            }
        }
        report.finish(self)
    }
}

/// As decoding and then checking, but holds only one clause at a time.
pub(crate) fn check_bytes(
    target: Target,
    bytes: &[u8],
) -> Result<Vec<Finding<Fault>>, DecodeError> {
    let mut report = Report::default();
    let flow = Program::decode_each(target, bytes, |node| {
        report.clause(target, node);
        node.clause = Clause::None;
    })?;
    Ok(report.finish(&flow))
}
