//! `gpu-isa port`.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::failure::{Failure, complain};
use crate::highlight::WARNING;
use crate::input::printable;
use crate::output::Stdout;

/// Turn a C or C++ header into #[gpu_instr] types
///
/// Positions come from your compiler: CC or CXX, or else cc or c++. The module carries a test of
/// them. A struct that doesn't fill its word gets a warning, and so does a type that is skipped.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gpu-isa port instr.h > src/word.rs
  gpu-isa port /usr/include/linux/tcp.h --type tcphdr
  CC=clang gpu-isa port isa.h -- -I include -DGEN=8")]
pub struct Port {
    /// The header; `-` is standard input
    header: PathBuf,
    /// Port this type and what it needs [default: all that the header itself declares]
    #[arg(long = "type", value_name = "NAME")]
    types: Vec<String>,
    /// Flags for the compiler
    #[arg(last = true, value_name = "COMPILER_FLAGS")]
    flags: Vec<OsString>,
}

impl Port {
    pub fn run(self) -> Result<(), Failure> {
        let mut warnings = Vec::new();
        let module = crate::port::port(&self.header, &self.types, &self.flags, &mut warnings);
        for warning in warnings {
            complain(&format!("{WARNING}warning:{WARNING:#} {}\n", printable(&warning)));
        }
        let mut stdout = Stdout::new();
        stdout.print(module?)?;
        stdout.flush()
    }
}
