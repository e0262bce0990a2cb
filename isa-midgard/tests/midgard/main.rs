//! The crate from outside.

mod builder;
mod layout;
mod operands;
mod properties;
mod rules;
mod samples;
mod tables;
mod text;

use isa_common::testing;
use isa_midgard::{Program, Target};

/// The T860 program that a right text stands for.
#[track_caller]
fn program(source: &str) -> Program {
    Program::decode(Target::T860, &testing::assemble(&Target::T860, source))
}

/// A program's lossless listing on one line, with `; ` for each line end.
fn lines(program: &Program) -> String {
    program.to_string().lines().collect::<Vec<_>>().join("; ")
}
