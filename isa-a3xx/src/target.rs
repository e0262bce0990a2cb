//! The instruction set as tools see it.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::Layout;
use isa_common::{AsmErrors, Finding, Isa, Reading, Sink};

use crate::program::{self, INSTR_BYTES, truncated};
use crate::{Instr, Program, text, word};

isa_common::table! {
    /// The GPU.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Target {
        /// Adreno 305, 320 and 330.
        A3xx, "a3xx";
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
        text::print_bytes(program, out);
    }

    fn assemble(&self, source: &str) -> Result<Vec<u8>, AsmErrors> {
        text::assemble(*self, source)
    }

    fn check(&self, program: &[u8]) -> Vec<Finding> {
        match Program::decode(*self, program) {
            Ok(program) => Finding::erase_all(program.check()),
            Err(error) => vec![error.into()],
        }
    }

    fn explain(&self, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
        let cut = || truncated(bytes);
        let instr = Instr::from_le_bytes(*bytes.first_chunk().ok_or_else(cut)?);
        let words = text::words_in_use(instr);
        Ok(vec![Reading::new(instr.to_string(), INSTR_BYTES, words)])
    }

    fn pad(&self, program: &mut Vec<u8>) {
        // A `nop` is all zeros.
        program.resize(program.len().next_multiple_of(program::GROUP * INSTR_BYTES), 0);
    }
}
