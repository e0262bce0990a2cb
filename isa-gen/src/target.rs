//! The instruction set as tools see it.

use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::Layout;
use isa_common::{AsmErrors, Finding, Isa, Reading, Sink};

use crate::{Instr, check, program, text, word};

isa_common::table! {
    /// The GPU. A later one compares as greater.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Target {
        /// Ivy Bridge.
        Gen7, "gen7";
        /// Haswell.
        Gen75, "gen75";
        /// Broadwell.
        Gen8, "gen8";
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
        Finding::erase_all(check::check(*self, program))
    }

    fn explain(&self, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
        let instr = Instr::decode(*self, bytes).map_err(|error| Finding::error(0, error))?;
        let text = text::of_first(*self, bytes);
        let mut reading = Reading::new(text, instr.size(), instr.words(*self));
        instr.add_meanings(&mut reading);
        Ok(vec![reading])
    }

    fn pad(&self, program: &mut Vec<u8>) {
        program::pad(*self, program);
    }
}
