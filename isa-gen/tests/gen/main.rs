//! The crate from outside.

mod builder;
mod layout;
mod operands;
mod properties;
mod rules;
mod text;

use isa_common::testing;
use isa_gen::{Program, Target};

fn program(target: Target, source: &str) -> Program {
    Program::decode(target, &testing::assemble(&target, source)).unwrap()
}

/// Text with single spaces between its words, and no blank lines.
fn squeezed(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
