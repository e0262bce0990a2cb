//! Compiles a shader, prints its listing, and can write the binary.

#![forbid(unsafe_code)]

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gpu_instr_examples::backend::{self, Backend};
use isa_common::ListOptions;

/// Compile a small shader for a GPU, and print its listing.
#[derive(Parser)]
struct Arguments {
    /// The GPU
    #[arg(short, long, default_value = "a3xx", ignore_case = true, value_parser = targets())]
    target: &'static dyn Backend,
    /// Also write the binary here
    #[arg(short, long)]
    output: Option<PathBuf>,
    /// The shader's source, such as examples/shaders/glow.shader
    file: PathBuf,
}

fn targets() -> impl TypedValueParser<Value = &'static dyn Backend> {
    PossibleValuesParser::new(backend::all().iter().map(|target| target.name()))
        .try_map(|name| backend::find(&name).ok_or("no such target"))
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { target, output, file }: &Arguments) -> Result<(), String> {
    let (program, listing) =
        compile(*target, file).map_err(|error| format!("{}: {error}", file.display()))?;
    if let Some(output) = output {
        if output
            .canonicalize()
            .is_ok_and(|output| file.canonicalize().is_ok_and(|file| file == output))
        {
            return Err(format!("the output would replace the source, {}", file.display()));
        }
        write(output, &program)
            .map_err(|error| format!("can't write {}: {error}", output.display()))?;
    }
    match io::stdout().write_all(listing.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.to_string()),
        _ => Ok(()),
    }
}

fn compile(target: &dyn Backend, file: &Path) -> Result<(Vec<u8>, String), Box<dyn Error>> {
    let program = gpu_instr_examples::compile(target, &std::fs::read_to_string(file)?)?;
    let mut listing = String::new();
    target.list(
        &program,
        ListOptions { addresses: true, ..ListOptions::default() },
        &mut listing,
    )?;
    Ok((program, listing))
}

/// Writes beside the old file and then renames, so that a failure leaves it as it was.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe is written to, not replaced, and a symbolic link stays one.
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut new = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |name| std::fs::File::create_new(name))?;
    new.write_all(bytes)?;
    new.persist(path).map(drop).map_err(io::Error::from)
}
