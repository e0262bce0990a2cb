//! The instruction set as tools see it.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::Layout;
use isa_common::{AsmErrors, Finding, Isa, Reading, Sink};

use crate::program::{self, INSTR_BYTES, Truncated};
use crate::{Instr, Program, text, word};

/// The GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    /// Adreno 305, 320 and 330.
    #[default]
    A3xx,
}

impl Target {
    /// Every target.
    pub const ALL: &'static [Self] = &[Self::A3xx];
}

impl Isa for Target {
    fn name(&self) -> &'static str {
        "a3xx"
    }

    fn layouts(&self) -> &'static [&'static Layout] {
        word::LAYOUTS
    }

    fn print(&self, program: &[u8], out: &mut Sink<'_>) {
        text::print_bytes(program, out);
    }

    fn assemble(&self, source: &str) -> Result<Vec<u8>, AsmErrors> {
        text::assemble(*self, source)
    }

    fn check(&self, program: &[u8]) -> Vec<Finding> {
        match Program::decode(*self, program) {
            Ok(program) => program.check().into_iter().map(Finding::erase).collect(),
            Err(cut) => vec![Finding::error(cut.offset, cut)],
        }
    }

    fn explain(&self, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
        let cut = || Finding::error(0, Truncated::at_end_of(bytes));
        let instr = Instr::from_le_bytes(*bytes.first_chunk().ok_or_else(cut)?);
        let words = text::words_in_use(instr);
        Ok(vec![Reading::new(instr.to_string(), INSTR_BYTES, words)])
    }

    fn pad(&self, program: &mut Vec<u8>) {
        // A `nop` is all zeros.
        program.resize(
            program.len().next_multiple_of(program::GROUP * INSTR_BYTES),
            0,
        );
    }
}
