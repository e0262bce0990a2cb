//! Beside the fastest existing tools, as whole processes.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::chart::Bar;
use crate::commands::{Tools, is_installed, run};
use crate::family::Inputs;
use crate::timing::{fastest, milliseconds};
use crate::{Fallible, table};

const LISTING_GOAL: f64 = 10.0;
const ASSEMBLING_GOAL: f64 = 5.0;
const ENCODING_GOAL: f64 = 2.0;
/// A smaller program would time the start of Intel's tools.
const SUBSTANTIAL_BYTES: usize = 100_000;
const GENX_OPTIONS: &str = "-platform TGLLP -noverifyCISA -stopafter CFG";

/// Writes an input's files, and returns their names.
type WriteFiles<'a> = &'a dyn Fn() -> Fallible<Vec<String>>;

struct Races<'a> {
    tools: &'a Tools,
    inputs: &'a Inputs,
    /// The executable that is named after the target.
    peer: Option<PathBuf>,
    bars: &'a mut Vec<Bar>,
}

pub fn compare(tools: &Tools, folder: Option<&Path>, all: &[Inputs]) -> Fallible<Vec<Bar>> {
    let net = "Net of start-up and reading";
    table("Beside other tools", &["Job", "Input", "Ours, ms", "Peer", "Peer, ms", "Ratio", net]);
    let (folder, mut bars) = (folder.map(std::path::absolute).transpose()?, Vec::new());
    for inputs in all {
        let name = inputs.family.target.name();
        let peer = folder.as_ref().map(|folder| folder.join(name)).filter(|peer| peer.is_file());
        let mut races = Races { tools, inputs, peer, bars: &mut bars };
        match name {
            "visa-tgllp" => races.genx_ir()?,
            "gen8" => races.listing().and_then(|()| races.iga64())?,
            "evergreen" => races.listing().and_then(|()| races.encoding())?,
            _ => races.listing()?,
        }
    }
    Ok(bars)
}

impl<'a> Races<'a> {
    fn listing(&mut self) -> Fallible {
        let Self { tools, inputs, .. } = *self;
        let Some(exe) = self.peer.clone() else {
            self.missing(inputs.family.peer);
            return Ok(());
        };
        let ten = &inputs.programs[inputs.programs.len().saturating_sub(10)..];
        let ten_count = inputs.large.len() * ten.len() / ten.concat().len();
        let sets: [(&str, WriteFiles<'_>); 4] = [
            ("generated", &|| tools.program(&inputs.large)),
            ("100 generated", &|| tools.files(&inputs.medium, 1)),
            ("ten largest", &|| tools.files(ten, ten_count)),
            ("1,000 files", &|| tools.many(inputs)),
        ];
        // Mesa's time for Gen grows with the square of the labels, so `iga64` is faster on that one.
        let skipped = usize::from(inputs.family.target.name() == "gen8");
        for (input, files) in &sets[skipped..] {
            let files = files()?;
            let theirs = tools.command(&exe, "", &files, "");
            self.race("disasm", input, &files, inputs.family.peer, theirs);
        }
        Ok(())
    }

    fn iga64(&mut self) -> Fallible {
        let Self { tools, inputs, .. } = *self;
        if !is_installed("iga64") {
            self.missing("iga64");
            return Ok(());
        }
        let files = tools.program(&inputs.large)?;
        let list = |output| tools.command("iga64", "-p=8 -d", &files, output);
        self.race("disasm", "generated", &files, "iga64", list("-o /dev/null"));
        run(&mut list("-o iga.asm"));
        let theirs = tools.command("iga64", "-p=8 -a iga.asm -o /dev/null", &[], "");
        self.race("asm", "generated", &tools.source(inputs, &inputs.large)?, "iga64", theirs);
        Ok(())
    }

    fn genx_ir(&mut self) -> Fallible {
        let Self { tools, inputs, .. } = *self;
        if !is_installed("GenX_IR") {
            self.missing("GenX_IR");
            return Ok(());
        }
        for (input, program) in self.singles().filter(|(_, bytes)| bytes.len() > SUBSTANTIAL_BYTES)
        {
            let genx = |files: &[String], options: &str| {
                tools.command("GenX_IR", "", files, &format!("{GENX_OPTIONS} {options}"))
            };
            let files = tools.program(program)?;
            self.race(
                "disasm",
                input,
                &files,
                "GenX_IR",
                genx(&files, "-dumpcommonisa -asmOutput k"),
            );

            // It reads one routine a file.
            let routines = tools.ours(inputs, "disasm --split routines", &files).output()?.stdout;
            let routines = String::from_utf8(routines)?;
            tools.write("routines.txt", &routines)?;
            let first = routines.lines().next().ok_or("no routines")?.into();
            let theirs = genx(&[first], "-isaasmNamesOutputFile routines.txt");
            self.race("asm", input, &tools.source(inputs, program)?, "GenX_IR", theirs);
        }
        Ok(())
    }

    /// The peer times its own encoder, and prints the nanoseconds for each dword.
    fn encoding(&mut self) -> Fallible {
        let Self { tools, inputs, .. } = *self;
        let Some(exe) = self.peer.clone() else {
            return Ok(());
        };
        for (input, program) in self.singles() {
            let printed = tools.command(&exe, "--encode", &tools.program(program)?, "").output()?;
            let printed = String::from_utf8(printed.stdout)?;
            let per_dword: f64 =
                printed.split_whitespace().next().ok_or("no time was printed")?.parse()?;
            // A small program takes little longer than reading the clock.
            let (encode, repeats) = ((inputs.family.decode)(program), 1 + 100_000 / program.len());
            let [ours] = fastest([&mut || (0..repeats).for_each(|_| encode())]);
            let seconds = [ours / repeats as f64, per_dword * 1e-9 * (program.len() / 4) as f64];
            self.row(["Encode", input, inputs.family.peer], seconds, ENCODING_GOAL, "");
        }
        Ok(())
    }

    fn singles(&self) -> impl Iterator<Item = (&'static str, &'a [u8])> + use<'a> {
        let Inputs { programs, large, .. } = self.inputs;
        let (typical, largest) = (&programs[programs.len() / 2], &programs[programs.len() - 1]);
        [("generated", &large[..]), ("largest", largest), ("typical", typical)].into_iter()
    }

    fn race(&mut self, verb: &str, input: &str, files: &[String], peer: &str, mut theirs: Command) {
        let (mut ours, mut floor) =
            (self.tools.ours(self.inputs, verb, files), self.tools.floor(files));
        let [ours, theirs, floor] =
            fastest([&mut || run(&mut ours), &mut || run(&mut theirs), &mut || run(&mut floor)]);
        let (job, goal) =
            if verb == "asm" { ("Assemble", ASSEMBLING_GOAL) } else { ("List", LISTING_GOAL) };
        let net = format!("{:.1}x", (theirs - floor) / (ours - floor));
        self.row([job, input, peer], [ours, theirs], goal, &net);
    }

    fn row(&mut self, [job, input, peer]: [&str; 3], seconds: [f64; 2], goal: f64, net: &str) {
        let (name, ratio) = (self.inputs.family.target.name(), seconds[1] / seconds[0]);
        let [ours, theirs] = seconds.map(milliseconds);
        println!(
            "| {job} {name} | {input} | {ours} | {peer} | {theirs} | **{ratio:.1}x** | {net} |"
        );
        self.bars.push(Bar { label: format!("{job} {name}, {input}"), ratio, goal });
    }

    fn missing(&self, peer: &str) {
        println!("| {} | | | {peer} was not found | | | |", self.inputs.family.target.name());
    }
}
