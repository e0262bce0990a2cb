//! Through the command line, beside existing tools. Output is discarded.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::chart::Bar;
use crate::family::Inputs;
use crate::timing::fastest;
use crate::{Fallible, table};

const MANY: usize = 1000;
const LISTING_GOAL: f64 = 10.0;
const ASSEMBLING_GOAL: f64 = 5.0;
const ENCODING_GOAL: f64 = 2.0;

pub struct Tools {
    gpu_isa: PathBuf,
    read_only: PathBuf,
    peers: Option<PathBuf>,
    scratch: TempDir,
}

fn run(command: &mut Command) {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(
        status.as_ref().is_ok_and(|status| status.success()),
        "{status:?} from {:?}",
        command.get_program()
    );
}

fn is_installed(tool: &str) -> bool {
    let paths = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&paths).any(|folder| folder.join(tool).is_file())
}

impl Tools {
    pub fn build(peers: Option<&Path>) -> Fallible<Self> {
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
            peers: peers.map(std::path::absolute).transpose()?,
            scratch,
        })
    }

    fn command(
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

    fn ours(&self, inputs: &Inputs, verb: &str, files: &[String]) -> Command {
        let after = if verb == "asm" { "-o /dev/null" } else { "" };
        self.command(
            &self.gpu_isa,
            &format!("{verb} --target {}", inputs.family.target.name()),
            files,
            after,
        )
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Fallible<Vec<String>> {
        std::fs::write(self.scratch.path().join(name), bytes)?;
        Ok(vec![name.into()])
    }

    /// `GenX_IR` wants these endings.
    fn program(&self, bytes: &[u8]) -> Fallible<Vec<String>> {
        self.write("in.isa", bytes)
    }

    fn source(&self, inputs: &Inputs, bytes: &[u8]) -> Fallible<Vec<String>> {
        self.write("in.visaasm", inputs.family.target.listing(bytes)?)
    }

    /// Writes the programs to files, in whole rounds until there are at least so many.
    fn files(&self, programs: &[Vec<u8>], count: usize) -> Fallible<Vec<String>> {
        let programs = programs.iter().cycle().take(count.next_multiple_of(programs.len()));
        let files = programs
            .enumerate()
            .map(|(index, program)| self.write(&format!("{index}.bin"), program));
        Ok(files.collect::<Fallible<Vec<_>>>()?.concat())
    }

    fn many(&self, inputs: &Inputs) -> Fallible<Vec<String>> {
        self.files(&inputs.programs, MANY)
    }

    /// The ten largest programs, over and over, to the size of the generated one.
    fn ten_largest(&self, inputs: &Inputs) -> Fallible<Vec<String>> {
        let ten = &inputs.programs[inputs.programs.len().saturating_sub(10)..];
        self.files(ten, inputs.large.len() * ten.len() / ten.concat().len())
    }

    fn peer(&self, inputs: &Inputs) -> Option<PathBuf> {
        Some(self.peers.as_ref()?.join(inputs.family.target.name())).filter(|peer| peer.is_file())
    }

    /// Prints one comparison.
    fn race(
        &self,
        what: [&str; 3],
        goal: f64,
        files: &[String],
        mut ours: Command,
        mut theirs: Command,
    ) -> Bar {
        let mut floor = self.command(&self.read_only, "", files, "");
        let [ours, theirs, floor] =
            fastest([&mut || run(&mut ours), &mut || run(&mut theirs), &mut || run(&mut floor)]);
        let (ratio, net) = (theirs / ours, (theirs - floor) / (ours - floor));
        let [job, input, peer] = what;
        println!(
            "| {job} | {input} | {:.1} | {peer} | {:.1} | **{ratio:.1}x** | {net:.1}x |",
            ours * 1e3,
            theirs * 1e3
        );
        Bar { label: format!("{job}, {input}"), ratio, goal }
    }

    pub fn against_peers(&self, all: &[Inputs]) -> Fallible<Vec<Bar>> {
        table(
            "Beside other tools",
            &[
                "Job",
                "Input",
                "Ours, ms",
                "Peer",
                "Peer, ms",
                "Ratio",
                "Net of start-up and reading",
            ],
        );
        let mut bars = Vec::new();
        for inputs in all {
            let (name, peer) = (inputs.family.target.name(), inputs.family.peer);
            let largest = inputs.programs.last().ok_or("no programs")?;
            let singles = [("generated", &inputs.large), ("largest", largest)];
            let job = format!("List {name}");
            if let Some(exe) = self.peer(inputs) {
                for input in ["ten largest", "generated", "1,000 files"] {
                    let files = match input {
                        "ten largest" => self.ten_largest(inputs)?,
                        "generated" => self.program(&inputs.large)?,
                        _ => self.many(inputs)?,
                    };
                    let (ours, theirs) =
                        (self.ours(inputs, "disasm", &files), self.command(&exe, "", &files, ""));
                    bars.push(self.race([&job, input, peer], LISTING_GOAL, &files, ours, theirs));
                }
            } else if peer == "GenX_IR" && is_installed(peer) {
                for (input, program) in singles {
                    let files = self.program(program)?;
                    let theirs = self.command(
                        peer,
                        "",
                        &files,
                        "-platform TGLLP -dumpcommonisa -asmOutput k -noverifyCISA -stopafter CFG",
                    );
                    bars.push(self.race(
                        [&job, input, peer],
                        LISTING_GOAL,
                        &files,
                        self.ours(inputs, "disasm", &files),
                        theirs,
                    ));
                }
            } else {
                println!("| {job} | | | {peer} was not found | | | |");
            }

            let assembler = match name {
                "gen8" => "iga64",
                "visa-tgllp" => "GenX_IR",
                _ => continue,
            };
            for (input, program) in singles
                .into_iter()
                .filter(|(_, program)| program.len() > 100_000 && is_installed(assembler))
            {
                let files = self.source(inputs, program)?;
                let theirs = if assembler == "iga64" {
                    run(&mut self.command(
                        assembler,
                        "-p=8 -d",
                        &self.program(program)?,
                        "-o iga.asm",
                    ));
                    self.command(assembler, "-p=8 -a iga.asm -o /dev/null", &[], "")
                } else {
                    // It reads one routine a file.
                    let routines = self
                        .ours(inputs, "disasm --split routines", &self.program(program)?)
                        .output()?
                        .stdout;
                    let first = String::from_utf8_lossy(&routines)
                        .lines()
                        .take(1)
                        .map(String::from)
                        .collect::<Vec<_>>();
                    self.write("routines.txt", routines)?;
                    self.command(assembler, "", &first, "-platform TGLLP -isaasmNamesOutputFile routines.txt -noverifyCISA -stopafter CFG")
                };
                let what = [&format!("Assemble {name}"), input, assembler];
                bars.push(self.race(
                    what,
                    ASSEMBLING_GOAL,
                    &files,
                    self.ours(inputs, "asm", &files),
                    theirs,
                ));
            }
        }
        for inputs in all.iter().filter(|inputs| inputs.family.target.name() == "evergreen") {
            bars.extend(self.encoding(inputs)?);
        }
        Ok(bars)
    }

    /// The peer times its own encoder, and prints the nanoseconds for each dword.
    fn encoding(&self, inputs: &Inputs) -> Fallible<Option<Bar>> {
        let Some(exe) = self.peer(inputs) else {
            return Ok(None);
        };
        let program = inputs.programs.last().ok_or("no programs")?;
        let printed = self.command(exe, "--encode", &self.program(program)?, "").output()?.stdout;
        let per_dword: f64 = String::from_utf8(printed)?
            .split_whitespace()
            .next()
            .ok_or("no time was printed")?
            .parse()?;
        let [ours] = fastest([&mut (inputs.family.decode)(program)]);
        let theirs = per_dword * 1e-9 * (program.len() / 4) as f64;
        let ratio = theirs / ours;
        println!(
            "| Encode evergreen | largest | {:.4} | Mesa sb | {:.4} | **{ratio:.1}x** | |",
            ours * 1e3,
            theirs * 1e3
        );
        Ok(Some(Bar { label: "Encode evergreen, largest".into(), ratio, goal: ENCODING_GOAL }))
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
                let mut floor = self.command(&self.read_only, "", &files, "");
                let seconds = fastest([
                    &mut || run(&mut list),
                    &mut || run(&mut plain),
                    // Some real programs break rules.
                    &mut || drop(check.stdout(Stdio::null()).stderr(Stdio::null()).status()),
                    &mut || asm.iter_mut().for_each(run),
                    &mut || run(&mut floor),
                ]);
                let mut cells = seconds.map(|seconds| {
                    format!("{:.1$}", seconds * 1e3, if seconds < 0.01 { 2 } else { 0 })
                });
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
