//! `gpu-isa`: lists, assembles and checks GPU programs. Run it with `--help` for examples.

#![forbid(unsafe_code)]

mod buffer;
mod commands;
mod elf;
mod failure;
mod field_table;
mod highlight;
mod input;
mod output;
#[cfg(feature = "port")]
mod port;
mod snippet;
mod targets;

use std::process::ExitCode;

use clap::Parser;

use commands::{asm, check, disasm, explain, layout};

/// List, assemble and check programs for Adreno, Mali, Intel and AMD GPUs.
#[derive(Parser)]
#[command(
    version,
    // Only the chosen command's arguments are built, so the list of commands needs its own lines.
    defer = true,
    after_help = "\
Examples:
  gpu-isa disasm --target a3xx shader.bin > shader.s
  gpu-isa asm --target a3xx shader.s -o shader.bin
  gpu-isa check --target a3xx shader.bin
  gpu-isa explain --target a3xx 4070040e108e000e
  gpu-isa layout a3xx::Cat2

Exit status: 0 fine (warnings too), 1 the input has faults, 2 a wrong call or an I/O error."
)]
enum Command {
    /// List programs as assembly text
    Disasm(disasm::Disasm),
    /// Turn assembly text into a program
    Asm(asm::Asm),
    /// Hold programs against the hardware's rules
    Check(check::Check),
    /// Take an instruction apart, field by field
    Explain(explain::Explain),
    /// Show where a type's bits are, or list the types
    Layout(layout::LayoutCommand),
    /// Turn a C or C++ header into #[gpu_instr] types
    #[cfg(feature = "port")]
    Port(commands::port::Port),
}

fn main() -> ExitCode {
    let mut outcome = failure::Outcome::default();
    let result = match Command::parse() {
        Command::Disasm(command) => command.run(&mut outcome),
        Command::Asm(command) => command.run(),
        Command::Check(command) => command.run(&mut outcome),
        Command::Explain(command) => command.run(),
        Command::Layout(command) => command.run(),
        #[cfg(feature = "port")]
        Command::Port(command) => command.run(),
    };
    outcome.record(result);
    outcome.exit_code()
}
