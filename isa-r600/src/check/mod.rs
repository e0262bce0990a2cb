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

use alloc::vec::Vec;

use isa_common::{Finding, Findings};

pub use fault::Fault;

use crate::instr::SLOT;
use crate::target::per_class;
use crate::{AluClause, Cf, DecodeError, Program, Target};

#[derive(Default)]
struct Report(Findings<Fault>);

impl Report {
    #[cold]
    fn add(&mut self, slot: usize, fault: impl Into<Fault>) {
        self.0.push(slot * SLOT, fault.into());
    }

    /// Checks what the node with this index runs, unless an earlier one does too.
    fn clause(&mut self, program: &Program, index: usize) {
        let (target, node) = (program.target(), &program.nodes()[index]);
        let (slot, clause) = (node.slots().start, node.clause_slots());
        match &node.cf {
            _ if node.is_shared() || clause.is_empty() => {}
            Cf::Alu(cf) => alu::check(target, cf, program.groups_of(index), self),
            cf => {
                fetch::check(target, cf.op(), slot, clause.start, program.fetches_of(index), self)
            }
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
        self.findings(true)
    }

    /// As `check`, for a program fresh from the builder, which has vetted its clauses' fields.
    pub(crate) fn check_built(&self) -> Vec<Finding<Fault>> {
        self.findings(false)
    }

    fn findings(&self, encodes_clauses: bool) -> Vec<Finding<Fault>> {
        /// The scratch room takes one instruction with its prefix, and then its clause.
        const CLAUSE_SLOT: usize = 2;
        let mut scratch = [[0; SLOT]; CLAUSE_SLOT + AluClause::MAX_SLOTS];
        let (mut report, clause_slot) = (Report::default(), encodes_clauses.then_some(CLAUSE_SLOT));
        per_class!(self.target(), |target| {
            for (index, node) in self.nodes().iter().enumerate() {
                match self.emit(target, node, 0, clause_slot, &mut scratch) {
                    Ok(()) => report.clause(self, index),
                    Err(error) => report.add(node.slots().start, error),
                }
            }
        });
        report.finish(self)
    }
}

/// As decoding and then checking, but holds only one clause at a time.
pub(crate) fn check_bytes(
    target: Target,
    bytes: &[u8],
) -> Result<Vec<Finding<Fault>>, DecodeError> {
    let mut report = Report::default();
    let flow = Program::decode_each(
        target,
        bytes,
        Some(&mut |program, node| report.clause(program, node)),
    )?;
    Ok(report.finish(&flow))
}
