//! The `gpu-isa` command.

#![forbid(unsafe_code)]

fn main() {}
