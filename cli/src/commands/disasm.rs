//! `gpu-isa disasm`.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use isa_common::{Finding, ListError, ListOptions};

use crate::failure::{Failure, Outcome};
use crate::highlight::Highlighter;
use crate::input::{self, Program, Programs};
use crate::output::{self, Stdout};
use crate::targets::{self, TargetOption};

/// How much of a routine's name goes into its file's.
const MAX_NAME_CHARACTERS: usize = 100;

/// List programs as assembly text
///
/// The default listing hides nothing: `asm` turns it back into the very bytes. Bytes that decode to
/// nothing are listed as `.raw`, with exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gpu-isa disasm --target a3xx shader.bin
  gpu-isa disasm --target gen8 --plain --addresses kernel.bin
  echo '0x108e000e, 0x4070040e' | gpu-isa disasm --target a3xx -
  gpu-isa disasm --target visa-skl --split out/ kernels.isa")]
pub struct Disasm {
    #[command(flatten)]
    target: TargetOption,
    /// Print Mesa's or Intel's syntax alone, which hides some bits
    #[arg(long)]
    plain: bool,
    /// Show each line's address and hex
    #[arg(short, long)]
    addresses: bool,
    /// Write each routine to a file of its own in this folder, and print the files' names
    #[arg(long, value_name = "DIR")]
    split: Option<PathBuf>,
    #[command(flatten)]
    programs: Programs,
}

impl Disasm {
    pub fn run(self, outcome: &mut Outcome) -> Result<(), Failure> {
        let mut stdout = Stdout::new();
        let mut written = HashSet::new();
        self.programs.each(self.target.isa, outcome, |program, outcome| {
            let listed = match &self.split {
                Some(folder) => self.split(&program, folder, &mut written, &mut stdout)?,
                None => self.list(&program, &mut stdout),
            };
            let Err(ListError::Faulty { first, count }) = listed else {
                return listed.map_err(|_| stdout.failure());
            };
            let flushed = stdout.flush();
            outcome.record(Err(self.faulty(&program, &first, count)));
            flushed
        })?;
        stdout.flush()
    }

    fn options(&self) -> ListOptions {
        ListOptions { plain: self.plain, addresses: self.addresses }
    }

    fn list(&self, program: &Program<'_>, stdout: &mut Stdout) -> Result<(), ListError> {
        let colour = stdout.colour;
        let out: &mut dyn Write = if colour { &mut Highlighter::new(stdout) } else { stdout };
        let one_of_many = self.programs.files.len() > 1 || program.function.is_some();
        if one_of_many && writeln!(out, "// {}", program.name).is_err() {
            return Err(ListError::Write);
        }
        self.target.isa.list(program.bytes, self.options(), out)
    }

    fn split(
        &self,
        program: &Program<'_>,
        folder: &Path,
        written: &mut HashSet<String>,
        stdout: &mut Stdout,
    ) -> Result<Result<(), ListError>, Failure> {
        let isa = self.target.isa;
        let whole = || {
            let stem = program.path.file_stem().unwrap_or_default();
            let name = program.function.map_or(stem.to_string_lossy(), Into::into);
            let mut text = String::new();
            isa.list(program.bytes, self.options(), &mut text)?;
            Ok((name.into_owned(), text))
        };
        let routines = isa.routines(program.bytes, self.options());
        for routine in routines.unwrap_or_else(|| Box::new(std::iter::once(whole()))) {
            let (name, text) = match routine {
                Ok(routine) => routine,
                Err(error) => return Ok(Err(error)),
            };
            std::fs::create_dir_all(folder)
                .map_err(|error| Failure::io("make", input::name_of(folder), &error))?;
            let path =
                folder.join(file_stem(&name, written)).with_extension(isa.source_extension());
            output::spare(program.path, &path)?;
            output::write_file(&path, text.as_bytes())?;
            // The files are the result, so they are all written even if nobody reads the names.
            let _ = stdout.print(format_args!("{}\n", input::name_of(&path)));
        }
        Ok(Ok(()))
    }

    fn faulty(&self, program: &Program<'_>, first: &Finding, count: usize) -> Failure {
        let more = match count {
            1 => String::new(),
            _ => format!(" (the first of {count} faults)"),
        };
        Failure::faulty(
            &format!("{}:{:#x}", program.name, first.offset),
            format!("{}{more}", first.reason),
        )
        .hinting(targets::hint_for_program(self.target.isa, program.bytes))
    }
}

/// A routine's name as a file's: it stays inside the folder, and differs from those before.
fn file_stem(name: &str, taken: &mut HashSet<String>) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' }
    };
    let mut stem: String = name.chars().take(MAX_NAME_CHARACTERS).map(safe).collect();
    // Some file systems ignore letter case.
    while stem.is_empty() || !taken.insert(stem.to_ascii_lowercase()) {
        stem = format!("{stem}_{}", taken.len());
    }
    stem
}
