//! VideoCore IV's QPU, the port that docs/porting.md walks through.

#![allow(missing_docs, reason = "the header says little about its fields")]

pub mod op;
mod text;
pub mod word;

use gpu_instr::Layout;
use isa_common::{AsmErrors, Cursor, Finding, Isa, PlacedWord, Reading, Sink};

use word::{Instr, InstrKind};

const BYTES: usize = 8;
const CUT_SHORT: &str = "the last instruction has fewer than 8 bytes";

/// The target.
pub struct Vc4;

impl Isa for Vc4 {
    fn name(&self) -> &'static str {
        "vc4"
    }

    fn layouts(&self) -> &'static [&'static Layout] {
        &[Instr::LAYOUT]
    }

    fn print(&self, program: &[u8], out: &mut Sink<'_>) {
        let (words, rest) = program.as_chunks();
        for (index, bytes) in words.iter().enumerate() {
            out.begin(index * BYTES, bytes, BYTES);
            text::instr(Instr::from_le_bytes(*bytes), out);
            out.newline();
        }
        if !rest.is_empty() {
            out.raw(words.len() * BYTES, rest, BYTES, CUT_SHORT);
        }
    }

    /// Reads `.raw` lines only: the guide stops at the printer.
    fn assemble(&self, source: &str) -> Result<Vec<u8>, AsmErrors> {
        let mut bytes = Vec::new();
        let errors = Cursor::new(source, None)
            .statements(|line| line.expect(".raw").and_then(|()| line.data(&mut bytes)));
        AsmErrors::check(source, errors).map(|()| bytes)
    }

    fn check(&self, program: &[u8]) -> Vec<Finding> {
        let faults = program.chunks(BYTES).map(|bytes| {
            match bytes.try_into().map(Instr::from_le_bytes).map(Instr::kind) {
                Err(_) => Some(CUT_SHORT),
                Ok(InstrKind::Alu(alu)) => alu.op_add().err().map(|_| "a reserved `op_add`"),
                Ok(_) => None,
            }
        });
        let finding =
            |(index, fault): (usize, Option<_>)| Some(Finding::error(index * BYTES, fault?));
        faults.enumerate().filter_map(finding).collect()
    }

    fn explain(&self, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
        let bytes = bytes.first_chunk().ok_or(Finding::error(0, CUT_SHORT))?;
        let instr = Instr::from_le_bytes(*bytes);
        let text = std::fmt::from_fn(|f| Sink::display(f, |out| text::instr(instr, out)));
        let words = vec![PlacedWord::new("", 0, Instr::LAYOUT)];
        Ok(vec![Reading::new(text.to_string(), BYTES, words)])
    }
}
