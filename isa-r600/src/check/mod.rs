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

use isa_common::Finding;

pub use fault::Fault;

use crate::instr::SLOT;
use crate::program::Clause;
use crate::{Cf, Program};

#[derive(Default)]
struct Report(Vec<Finding<Fault>>);

impl Report {
    fn add(&mut self, slot: usize, fault: impl Into<Fault>) {
        self.0.push(Finding::new(slot * SLOT, fault.into()));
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
        flow::check(self, &mut report);
        for node in self.nodes() {
            let (own, clause) = node.slots();
            if let Err(error) = node.emit(target, &mut scratch) {
                report.add(own.start, error);
                continue;
            }
            match (&node.cf, &node.clause) {
                (Cf::Alu(cf), Clause::Alu(groups)) => alu::check(target, cf, groups, &mut report),
                (cf, Clause::Fetch(fetches)) => fetch::check(
                    target,
                    cf.op(),
                    own.start,
                    clause.start,
                    fetches,
                    &mut report,
                ),
                _ => {}
            }
        }
        report.0.sort_by_key(|finding| finding.offset);
        report.0
    }
}
