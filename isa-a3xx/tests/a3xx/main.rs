//! isa-a3xx from outside.

mod builder;
mod layout;
mod operands;
mod properties;
mod rules;
mod text;

use isa_a3xx::{Program, Target};

const ISA: &Target = &Target::A3xx;
/// Synthetic words of nearly every opcode.
const SWEEP: &[u8] = include_bytes!("data/sweep.bin");
/// A long shader from Mesa's compiler.
const LARGE: &[u8] = include_bytes!("data/large-0-fs.bin");

/// A program from text, with `|` between its lines.
#[track_caller]
fn program(source: &str) -> Program {
    Program::decode(*ISA, &isa_common::testing::assemble(ISA, &source.replace('|', "\n"))).unwrap()
}
