//! The rules of vISA.
//!
//! What Intel's verifier refuses, or its tools crash on, is an error. What only Intel's documents
//! forbid is a warning.

mod alu;
mod documented;
mod fault;
mod instr;
mod lsc;
mod message;
mod operand;
mod payload;
mod tables;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use isa_common::{Finding, Findings, PositionSet, Unlisted};

pub use self::fault::{Broken, Fault};
use crate::op::Platform;
use crate::operand::{Storage, Var};
use crate::program::codec::{Directory, Offsets};
use crate::program::{DecodeError, EncodeError, Routine, Version};
use crate::text::Names;
use crate::{Instr, Op, Program, Target};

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
    findings: &'a mut Findings<Fault>,
}

/// `misfit` is why the program can't be encoded, if it can't.
pub(crate) fn program(
    program: &Program,
    misfit: Option<EncodeError>,
    offsets: &[Offsets],
) -> Vec<Finding<Fault>> {
    let mut findings = Findings::default();
    if let Some(error) = misfit {
        findings.push(0, of_file(error.into()));
    }
    let mut last = 0;
    for (routine, offsets) in program.routines.iter().zip(offsets) {
        let mut checker = Checker::new(program.target, routine, &mut findings);
        checker.start(offsets.start, program.version);
        for pass in Checker::PASSES {
            for (instr, offset) in routine.code.iter().zip(&offsets.code) {
                checker.offset = *offset;
                pass(&mut checker, instr);
            }
        }
        last = last.max(checker.offset);
    }
    findings.finish(last)
}

/// Checks a file, holding one routine's tables and one instruction at a time.
pub(crate) fn file(target: Target, bytes: &[u8]) -> Result<Vec<Finding<Fault>>, DecodeError> {
    let directory = Directory::read(bytes)?;
    let (mut findings, mut instr) = (Findings::default(), Instr::new(Op::Barrier));
    for entry in &directory.entries {
        let (routine, code) = directory.routine(entry)?;
        let mut checker = Checker::new(target, &routine, &mut findings);
        checker.start(entry.body.start, directory.version);
        for pass in Checker::PASSES {
            let mut code = code.clone();
            while !code.is_empty() {
                checker.offset = code.position();
                code.instr(&mut instr)?;
                pass(&mut checker, &instr);
            }
        }
    }
    Ok(findings.finish(bytes.len()))
}

fn of_file(broken: Broken) -> Fault {
    Fault { subject: "the file".into(), broken }
}

impl From<Unlisted> for Fault {
    fn from(rest: Unlisted) -> Self {
        of_file(Broken::Unlisted(rest))
    }
}

fn quoted(name: &str) -> String {
    format!("`{}`", &name[..name.floor_char_boundary(QUOTED)])
}

impl<'a> Checker<'a> {
    /// Each runs over all of a routine's code. Labels come first, since a branch may lead forwards.
    const PASSES: [fn(&mut Self, &Instr); 2] = [Self::definition, Self::instr];

    fn new(target: Target, routine: &'a Routine, findings: &'a mut Findings<Fault>) -> Self {
        Self {
            routine,
            names: Names::of(routine),
            platform: target.platform(),
            register: target.register_bytes(),
            bases: Vec::new(),
            bound: PositionSet::up_to(routine.labels.len()),
            offset: 0,
            findings,
        }
    }

    /// Checks what comes before the code of a routine at `offset`.
    fn start(&mut self, offset: usize, version: Version) {
        self.offset = offset;
        self.tables(version);
    }

    #[cold]
    fn report(&mut self, subject: impl Display, broken: Broken) {
        let subject = subject.to_string();
        self.findings.push(self.offset, Fault { subject, broken });
    }

    /// Reports a fault of a whole instruction.
    #[cold]
    fn at_instr(&mut self, instr: &Instr, broken: Broken) {
        self.report(quoted(instr.op.name()), broken);
    }

    /// Reports a fault of one of an instruction's operands.
    #[cold]
    fn at_operand(&mut self, instr: &Instr, slot: &str, broken: Broken) {
        let variable =
            instr.get(slot).filter(|_| instr.repeats() == 0).and_then(|operand| operand.storage());
        let variable =
            variable.map_or(String::new(), |storage| format!(" ({})", self.name(storage)));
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
        let name =
            if let Storage::General(var) = storage { self.names.variable(var) } else { None };
        name.map_or_else(|| format!("`{letter}{id}`"), quoted)
    }

    fn base(&self, var: Var) -> (Var, u32) {
        var.index().and_then(|index| self.bases.get(index)).map_or((var, 0), |base| *base)
    }
}
