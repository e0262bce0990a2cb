//! The instruction set as tools see it.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::Layout;
use isa_common::{AsmErrors, Finding, Isa, ListOptions, Reading, Routines, Sink};

use crate::op::Platform;
use crate::program::Version;
use crate::program::codec::{Reader, words_of};
use crate::{Instr, Op, check, text, word};

isa_common::table! {
    /// The GPU that a program is meant for. A file does not record it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Target {
        /// Broadwell (Gen8).
        Bdw, "visa-bdw";
        /// Skylake (Gen9).
        Skl, "visa-skl";
        /// Tiger Lake (Xe-LP).
        Tgllp, "visa-tgllp";
        /// Arc Alchemist (Xe-HPG).
        Dg2, "visa-dg2";
        /// Ponte Vecchio XT (Xe-HPC).
        Pvc, "visa-pvc";
    }
}

impl Target {
    /// Its generation, whose name is what Intel's tools take as `-platform`.
    pub const fn platform(self) -> Platform {
        match self {
            Self::Bdw => Platform::Bdw,
            Self::Skl => Platform::Skl,
            Self::Tgllp => Platform::Tgllp,
            Self::Dg2 => Platform::Dg2,
            Self::Pvc => Platform::PvcXt,
        }
    }

    /// The size of a register, which is what an operand's row counts.
    pub const fn register_bytes(self) -> u32 {
        match self {
            Self::Pvc => 64,
            _ => 32,
        }
    }
}

impl Isa for Target {
    fn name(&self) -> &'static str {
        Self::name(*self)
    }

    fn layouts(&self) -> &'static [&'static Layout] {
        word::LAYOUTS
    }

    fn print(&self, program: &[u8], out: &mut Sink<'_>) {
        text::print_bytes(*self, program, out);
    }

    fn assemble(&self, source: &str) -> Result<Vec<u8>, AsmErrors> {
        text::assemble(*self, source)
    }

    fn check(&self, program: &[u8]) -> Vec<Finding> {
        match check::file(*self, program) {
            Ok(findings) => Finding::erase_all(findings),
            Err(error) => vec![error.into()],
        }
    }

    /// The bytes are one instruction in the latest format, not a file.
    fn explain(&self, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
        let mut reader = Reader::new(bytes, 0..bytes.len(), Version::LATEST, "input");
        let mut instr = Instr::new(Op::Barrier);
        reader.instr(&mut instr)?;
        let mut reading = Reading::new(instr.to_string(), reader.position(), words_of(&instr));
        reading.set_meaning("opcode", instr.op);
        reading.set_meaning("sub_opcode", instr.op);
        Ok(vec![reading])
    }

    fn routines<'a>(&self, program: &'a [u8], options: ListOptions) -> Option<Routines<'a>> {
        text::list_routines(*self, program, options)
    }

    fn source_extension(&self) -> &'static str {
        "visaasm"
    }
}
