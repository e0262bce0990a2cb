//! The instruction set as tools see it.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::Layout;
use isa_common::{AsmErrors, Finding, Isa, Reading, Sink};

use crate::program::Bundle;
use crate::{check, explain, text, word};

isa_common::table! {
    /// The GPU.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Target {
        /// Mali-T720, whose texture unit shares registers with the others.
        T720, "t720";
        /// Mali-T860 and T880.
        T860, "t860";
    }
}

impl Target {
    /// Whether bundles that use the tilebuffer have the upper ALU tags.
    #[doc(alias = "MIDGARD_NO_UPPER_ALU")]
    pub const fn has_writeout_tags(self) -> bool {
        matches!(self, Self::T860)
    }

    /// Whether other bundles can run during a texture operation.
    #[doc(alias = "MIDGARD_NO_OOO")]
    pub const fn has_out_of_order(self) -> bool {
        matches!(self, Self::T860)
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
        let bundle = Bundle::decode(bytes).and_then(|bundle| bundle.defined().map(|()| bundle));
        let bundle = bundle.map_err(|error| Finding::error(0, error))?;
        let words = explain::words(&bundle);
        let mut reading = Reading::new(bundle.display(*self).to_string(), bundle.size(), words);
        if let Bundle::Alu(alu) = &bundle {
            explain::name_inline_constants(alu, &mut reading);
        }
        Ok(vec![reading])
    }

    fn pad(&self, program: &mut Vec<u8>) {
        // The hardware faults when a shader ends at a 16 MiB boundary.
        if !program.is_empty() {
            Bundle::Padding.encode_into(program);
        }
    }
}
