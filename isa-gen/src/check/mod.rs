//! The hardware's rules. [`Program::check`](crate::Program::check) applies them.
//!
//! ```
//! use isa_gen::check::Fault;
//! use isa_gen::instr::Operand;
//! use isa_gen::{Program, Target, text};
//!
//! let bytes = text::assemble(Target::Gen8, "mov(16) g4<2>F g8<8,8,1>F")?;
//! let findings = Program::decode(Target::Gen8, &bytes)?.check();
//! assert_eq!(findings[0].reason, Fault::Span { operand: Operand::Dst, registers: 4 });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fault;
mod flow;
mod operation;
mod region;
mod send;
mod types;

use alloc::vec::Vec;

use isa_common::{Finding, Findings};

pub use fault::Fault;

use crate::instr::{Fetched, Operand, Options};
use crate::op::Form;
use crate::operand::SrcReg;
use crate::{Instr, Target};

/// One instruction under examination.
struct Checker<'a> {
    target: Target,
    instr: &'a Instr,
    offset: usize,
    /// How many rules it has broken so far.
    broken: usize,
    findings: &'a mut Findings<Fault>,
}

impl<'a> Checker<'a> {
    #[inline]
    fn forbid(&mut self, broken: bool, fault: Fault) {
        if broken {
            self.broken += 1;
            self.findings.push(self.offset, fault);
        }
    }

    /// The sources that are read from registers.
    fn register_sources(&self) -> impl Iterator<Item = (Operand, SrcReg)> + use<'a> {
        let sources = self.instr.sources_read().iter().enumerate();
        sources.filter_map(|(index, source)| Some((Operand::Src(index), source.as_reg()?)))
    }
}

/// Checks any bytes, in one pass after a look at where instructions start.
pub(crate) fn check(target: Target, program: &[u8]) -> Vec<Finding<Fault>> {
    let map = flow::Map::of(target, program);
    let mut findings = Findings::default();
    let (mut instr, mut previous) = (Instr::nop(), Instr::nop());
    let (mut ends, mut last_offset) = (false, 0);
    let zeros = program.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
    for (offset, bytes) in Fetched::split(program) {
        // Intel's compiler pads with zeros.
        if offset >= zeros
            && previous.has(Options::EOT)
            && program.len().is_multiple_of(crate::instr::COMPACT_BYTES)
        {
            break;
        }
        last_offset = offset;
        if let Err(error) =
            Fetched::read(target, bytes).and_then(|bits| bits.meaning_into(target, &mut instr))
        {
            findings.push(offset, Fault::Undecodable(error));
            previous = Instr::nop();
            continue;
        }
        let mut checker =
            Checker { target, instr: &instr, offset, broken: 0, findings: &mut findings };
        checker.operation(&previous);
        match instr.op.form() {
            Form::Unary | Form::Binary | Form::Ternary => {
                checker.types();
                checker.regions();
            }
            Form::Send => checker.send(),
            Form::Jump | Form::Call => checker.jumps(&map),
            Form::Nop | Form::Bare | Form::Wait | Form::Return => {}
        }
        ends |= instr.has(Options::EOT) || instr.op.form() == Form::Return;
        previous = instr;
    }
    if !ends {
        findings.push(last_offset, Fault::NeverEnds);
    }
    findings.finish(last_offset)
}
