//! `gpu-isa asm`.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::buffer::Buffer;
use crate::failure::Failure;
use crate::targets::{self, TargetOption};
use crate::{input, output, snippet};

/// Turn assembly text into a program
///
/// It reads what `disasm` prints, with or without `--plain`. If it fails, OUT is left as it was.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gpu-isa asm --target a3xx shader.s -o shader.bin
  gpu-isa asm --target a3xx --pad shader.s -o - | gpu-isa check --target a3xx -")]
pub struct Asm {
    #[command(flatten)]
    target: TargetOption,
    /// Append the padding that the hardware wants
    #[arg(long)]
    pad: bool,
    /// Assembly text; `-` is standard input
    file: PathBuf,
    /// Where to write the program; `-` is standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Asm {
    pub fn run(self) -> Result<(), Failure> {
        let (isa, name) = (self.target.isa, input::name_of(&self.file));
        let mut buffer = Buffer::default();
        let source = input::read_source(&self.file, &name, &mut buffer)?;
        let mut program = isa.assemble(&source).map_err(|errors| {
            snippet::show(&name, &source, &errors.0);
            let count = super::counted(errors.0.len(), "error");
            Failure::faulty(&name, format!("{count}; nothing was written"))
                .hinting(targets::hint_for_source(isa, &source))
        })?;
        // An empty source is most often a failure further up a pipe.
        if program.is_empty() && fs::metadata(&self.output).is_ok_and(|old| old.len() > 0) {
            let output = input::name_of(&self.output);
            return Err(Failure::faulty(
                &name,
                format!("no instructions; {output} is left as it was"),
            ));
        }
        if self.pad {
            isa.pad(&mut program);
        }
        self.write(&program)
    }

    fn write(&self, program: &[u8]) -> Result<(), Failure> {
        if input::is_standard_stream(&self.output) {
            let mut stdout = io::stdout().lock();
            if stdout.is_terminal() {
                return Err(Failure::Call("a program is binary; name a file or a pipe".into()));
            }
            // Unlike a listing, a program that is cut short is lost, so a closed pipe is an error.
            let written = stdout.write_all(program).and_then(|()| stdout.flush());
            return written.map_err(|error| Failure::io("write", "to standard output", &error));
        }
        output::spare(&self.file, &self.output)?;
        output::write_file(&self.output, program)
    }
}
