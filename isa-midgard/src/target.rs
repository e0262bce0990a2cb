//! The instruction set as tools see it.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::{FieldType, Layout};
use isa_common::{AsmErrors, Finding, Isa, PlacedWord, Reading, Sink};

use crate::op::{QUADWORD, TextureOp};
use crate::program::Bundle;
use crate::word::{LoadStore, TextureBarrierWord, TextureWord};
use crate::{Program, text, word};

/// The GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    /// Mali-T720, whose texture unit shares registers with the others.
    T720,
    /// Mali-T860 and T880.
    #[default]
    T860,
}

impl Target {
    /// Every target.
    pub const ALL: &'static [Self] = &[Self::T720, Self::T860];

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
        match self {
            Self::T720 => "t720",
            Self::T860 => "t860",
        }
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
        let findings = Program::decode(*self, program).check();
        findings.into_iter().map(Finding::erase).collect()
    }

    fn explain(&self, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
        let bundle = Bundle::decode(bytes).and_then(|bundle| bundle.defined().map(|()| bundle));
        let bundle = bundle.map_err(|error| Finding::error(0, error))?;
        let (mut words, mut lsb) = (Vec::new(), 0);
        let mut place = |name, layout: &'static Layout| {
            words.push(PlacedWord::new(name, lsb, layout));
            lsb += layout.bits;
        };
        match &bundle {
            Bundle::Alu(alu) => {
                alu.for_each_word(|name, layout, _| place(name, layout));
                if alu.constants.is_some() {
                    let first = (bundle.size() - QUADWORD) as u32 * u8::BITS;
                    let names = ["constants.x", "constants.y", "constants.z", "constants.w"];
                    let placed =
                        |(nth, name)| PlacedWord::new(name, first + nth * u32::BITS, u32::LAYOUT);
                    words.extend((0..).zip(names).map(placed));
                }
            }
            Bundle::LoadStore(_) => place("", LoadStore::LAYOUT),
            Bundle::Texture(word) if word.op() == Ok(TextureOp::Barrier) => {
                place("", TextureBarrierWord::LAYOUT)
            }
            _ => place("", TextureWord::LAYOUT),
        }
        let (text, len) = (bundle.display(*self).to_string(), bundle.size());
        Ok(vec![Reading { text, len, words }])
    }

    fn pad(&self, program: &mut Vec<u8>) {
        // The hardware faults when a shader ends at a 16 MiB boundary.
        if !program.is_empty() {
            Bundle::Padding.encode_into(program);
        }
    }
}
