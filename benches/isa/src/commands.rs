//! Through the command line. Output is discarded.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::family::Inputs;
use crate::timing::{fastest, milliseconds};
use crate::{Fallible, table};

const MANY: usize = 1000;

pub struct Tools {
    gpu_isa: PathBuf,
    read_only: PathBuf,
    scratch: TempDir,
}

pub fn run(command: &mut Command) {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(
        status.as_ref().is_ok_and(|status| status.success()),
        "{status:?} from {:?}",
        command.get_program()
    );
}

pub fn is_installed(tool: &str) -> bool {
    let paths = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&paths).any(|folder| folder.join(tool).is_file())
}

impl Tools {
    pub fn build() -> Fallible<Self> {
        let (here, exe) = (Path::new(env!("CARGO_MANIFEST_DIR")), std::env::current_exe()?);
        let target_dir = exe.ancestors().nth(2).ok_or("not run from a target folder")?;
        for (folder, binary) in [(here.join("../../cli"), "gpu-isa"), (here.into(), "read-only")] {
            let mut cargo = Command::new(env!("CARGO"));
            run(cargo
                .current_dir(folder)
                .args(["build", "--release", "--bin", binary, "--target-dir"])
                .arg(target_dir));
        }
        let scratch = TempDir::new()?;
        // `GenX_IR` lists into this file.
        std::os::unix::fs::symlink("/dev/null", scratch.path().join("k.visaasm"))?;
        Ok(Self {
            gpu_isa: target_dir.join("release/gpu-isa"),
            read_only: target_dir.join("release/read-only"),
            scratch,
        })
    }

    pub fn command(
        &self,
        program: impl AsRef<OsStr>,
        before: &str,
        files: &[String],
        after: &str,
    ) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.scratch)
            .args(before.split_whitespace())
            .args(files)
            .args(after.split_whitespace());
        command
    }

    pub fn ours(&self, inputs: &Inputs, verb: &str, files: &[String]) -> Command {
        let after = if verb == "asm" { "-o /dev/null" } else { "" };
        self.command(
            &self.gpu_isa,
            &format!("{verb} --target {}", inputs.family.target.name()),
            files,
            after,
        )
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Fallible<Vec<String>> {
        std::fs::write(self.scratch.path().join(name), bytes)?;
        Ok(vec![name.into()])
    }

    /// The process that only reads the files.
    pub fn floor(&self, files: &[String]) -> Command {
        self.command(&self.read_only, "", files, "")
    }

    /// `GenX_IR` wants these endings.
    pub fn program(&self, bytes: &[u8]) -> Fallible<Vec<String>> {
        self.write("in.isa", bytes)
    }

    pub fn source(&self, inputs: &Inputs, bytes: &[u8]) -> Fallible<Vec<String>> {
        self.write("in.visaasm", inputs.family.target.listing(bytes)?)
    }

    /// Writes the programs to files, in whole rounds until there are at least so many.
    pub fn files(&self, programs: &[Vec<u8>], count: usize) -> Fallible<Vec<String>> {
        let programs = programs.iter().cycle().take(count.next_multiple_of(programs.len()));
        let files = programs
            .enumerate()
            .map(|(index, program)| self.write(&format!("{index}.bin"), program));
        Ok(files.collect::<Fallible<Vec<_>>>()?.concat())
    }

    pub fn many(&self, inputs: &Inputs) -> Fallible<Vec<String>> {
        self.files(&inputs.programs, MANY)
    }

    pub fn alone(&self, all: &[Inputs]) -> Fallible {
        let columns = [
            "Target",
            "Input",
            "`disasm`",
            "`--plain`",
            "`check`",
            "`asm`",
            "Only reading",
            "`disasm` peak memory",
        ];
        table("The command line, in ms", &columns);
        for inputs in all {
            let typical = &inputs.programs[inputs.programs.len() / 2];
            for (input, program) in [
                ("typical", Some(typical)),
                ("generated", Some(&inputs.large)),
                ("1,000 files", None),
            ] {
                let files =
                    program.map_or_else(|| self.many(inputs), |program| self.program(program))?;
                let source = program.map(|program| self.source(inputs, program)).transpose()?;
                let [mut list, mut plain, mut check] = ["disasm", "disasm --plain", "check"]
                    .map(|verb| self.ours(inputs, verb, &files));
                let mut asm = source.map(|source| self.ours(inputs, "asm", &source));
                let mut floor = self.floor(&files);
                let seconds = fastest([
                    &mut || run(&mut list),
                    &mut || run(&mut plain),
                    // Some real programs break rules.
                    &mut || drop(check.stdout(Stdio::null()).stderr(Stdio::null()).status()),
                    &mut || asm.iter_mut().for_each(run),
                    &mut || run(&mut floor),
                ]);
                let mut cells = seconds.map(milliseconds);
                if program.is_none() {
                    cells[3].clear();
                }
                println!(
                    "| {} | {input} | {} | {} |",
                    inputs.family.target.name(),
                    cells.join(" | "),
                    self.peak_memory(&list)?
                );
            }
        }
        Ok(())
    }

    fn peak_memory(&self, command: &Command) -> Fallible<String> {
        if !is_installed("time") {
            return Ok("`time` was not found".into());
        }
        run(self
            .command("time", "-f %M -o peak", &[], "")
            .arg(command.get_program())
            .args(command.get_args()));
        let kibibytes: f64 =
            std::fs::read_to_string(self.scratch.path().join("peak"))?.trim().parse()?;
        Ok(format!("{:.1} MB", kibibytes * 1024.0 / 1e6))
    }
}
