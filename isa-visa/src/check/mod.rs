//! The rules of vISA.
//!
//! What Intel's verifier refuses, or its tools crash on, is an error. What only Intel's documents
//! forbid is a warning.

mod alu;
mod fault;
mod instr;
mod lsc;
mod message;
mod operand;
mod tables;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use isa_common::{Finding, PositionSet};

pub use self::fault::{Broken, Fault};
use crate::op::Platform;
use crate::operand::{Storage, Var};
use crate::program::codec::Offsets;
use crate::program::{EncodeError, Routine};
use crate::text::Names;
use crate::{Instr, Program};

/// How much of a name a finding quotes.
const QUOTED: usize = 64;

struct Checker<'a> {
    routine: &'a Routine,
    names: Names<'a>,
    platform: Platform,
    register: u32,
    /// For each declared variable, the one that owns its bytes and where in it they start.
    bases: Vec<(Var, u32)>,
    bound: PositionSet,
    offset: usize,
    findings: &'a mut Vec<Finding<Fault>>,
}

/// `misfit` is why the program can't be encoded, if it can't.
pub(crate) fn program(
    program: &Program,
    misfit: Option<EncodeError>,
    offsets: &[Offsets],
) -> Vec<Finding<Fault>> {
    let mut findings = Vec::new();
    findings.extend(misfit.map(|error| {
        Finding::new(
            0,
            Fault {
                subject: "the file".into(),
                broken: error.into(),
            },
        )
    }));
    for (routine, offsets) in program.routines.iter().zip(offsets) {
        let mut checker = Checker {
            routine,
            names: Names::of(routine),
            platform: program.target.platform(),
            register: program.target.register_bytes(),
            bases: Vec::new(),
            bound: PositionSet::up_to(routine.labels.len()),
            offset: offsets.start,
            findings: &mut findings,
        };
        checker.tables(program.version);
        // Labels are placed first, since a branch may lead forwards.
        for check in [Checker::definition, Checker::instr] {
            for (instr, offset) in routine.code.iter().zip(&offsets.code) {
                checker.offset = *offset;
                check(&mut checker, instr);
            }
        }
    }
    findings.sort_by_key(|finding| finding.offset);
    findings
}

fn quoted(name: &str) -> String {
    format!("`{}`", &name[..name.floor_char_boundary(QUOTED)])
}

impl Checker<'_> {
    #[cold]
    fn report(&mut self, subject: impl Display, broken: Broken) {
        self.findings.push(Finding::new(
            self.offset,
            Fault {
                subject: subject.to_string(),
                broken,
            },
        ));
    }

    /// Reports a fault of a whole instruction.
    #[cold]
    fn at_instr(&mut self, instr: &Instr, broken: Broken) {
        self.report(quoted(instr.op.name()), broken);
    }

    /// Reports a fault of one of an instruction's operands.
    #[cold]
    fn at_operand(&mut self, instr: &Instr, slot: &str, broken: Broken) {
        let variable = instr
            .get(slot)
            .filter(|_| instr.repeats() == 0)
            .and_then(|operand| operand.storage());
        let variable = variable.map_or(String::new(), |storage| {
            format!(" ({})", self.name(storage))
        });
        self.report(format_args!("{slot}{variable} of `{}`", instr.op), broken);
    }

    /// Reports an instruction that does not keep a rule, which is stated as what it needs.
    #[inline]
    fn require(&mut self, instr: &Instr, holds: bool, needs: &'static str) {
        if !holds {
            self.at_instr(instr, Broken::Needs(needs));
        }
    }

    /// A variable's name in the listing.
    fn name(&self, storage: Storage) -> String {
        let (letter, id) = storage.number();
        let name = if let Storage::General(var) = storage {
            self.names.variable(var)
        } else {
            None
        };
        name.map_or_else(|| format!("`{letter}{id}`"), quoted)
    }

    fn base(&self, var: Var) -> (Var, u32) {
        var.index()
            .and_then(|index| self.bases.get(index))
            .map_or((var, 0), |base| *base)
    }
}
