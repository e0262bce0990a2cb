//! Runs the user's C or C++ compiler on a header.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

use super::c::Unit;
use super::dwarf;
use super::unnamed::{self, StandIn};
use crate::buffer::Buffer;
use crate::failure::{Failure, complain};
use crate::input;

/// Every type, used or not, as plain DWARF in one object file. These follow the user's flags.
const DEBUG_FLAGS: [&str; 8] = [
    "-c",
    "-g2",
    "-gdwarf-5",
    "-fno-eliminate-unused-debug-types",
    "-fno-debug-types-section",
    "-fno-lto",
    "-gno-split-dwarf",
    "-gz=none",
];

/// What many headers expect to have been included before them.
const PRELUDE: &str = "\
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if __has_include(<stdio.h>)
#include <assert.h>
#include <stdio.h>
#endif
";

#[derive(Clone, Copy, PartialEq)]
enum Language {
    C,
    Cpp,
}

/// One way to compile the header.
#[derive(Clone, Copy)]
struct Attempt {
    language: Language,
    prelude: bool,
}

/// What the compiler wrote, or its messages if it refused.
type Compiled = Result<Vec<u8>, String>;

pub struct Compiler<'a> {
    /// What messages call the header.
    name: &'a str,
    /// A file that holds it.
    pub header: PathBuf,
    flags: Vec<OsString>,
    scratch: TempDir,
}

impl<'a> Compiler<'a> {
    pub fn new(header: &Path, name: &'a str, flags: &[OsString]) -> Result<Self, Failure> {
        let mut buffer = Buffer::default();
        let text = input::read_source(header, name, &mut buffer)
            .map_err(|failure| failure.hinting(None))?;
        let (scratch, mut flags) = (tempfile::tempdir().map_err(no_scratch)?, flags.to_vec());
        // The path is absolute, so that the compiler can't take it for an option.
        let header = if header.is_file() && !input::is_standard_stream(header) {
            std::path::absolute(header).map_err(|error| Failure::io("read", name, &error))?
        } else {
            let copy = scratch.path().join("stdin.h");
            fs::write(&copy, &*text).map_err(no_scratch)?;
            flags.push("-iquote.".into());
            copy
        };
        Ok(Self { name, header, flags, scratch })
    }

    /// Compiles the header and reads its types.
    pub fn types(&self, warnings: &mut Vec<String>) -> Result<Unit, Failure> {
        let (attempt, object) = self.first_success()?;
        let mut unit = self.read(&object)?;
        if self.add_unnamed(attempt, &mut unit)?.is_none() {
            let reason = "unnamed bit-fields could not be measured, so they count as missing bits";
            warnings.push(format!("{}: {reason}", self.name));
        }
        unnamed::place_full_width_fields(&mut unit);
        Ok(unit)
    }

    /// A `.h` file may be in either language, and any header may count on [`PRELUDE`] or clash
    /// with it.
    fn first_success(&self) -> Result<(Attempt, Vec<u8>), Failure> {
        let extension = self.header.extension().unwrap_or_default();
        let languages: &[_] = match extension.to_ascii_lowercase().to_str() {
            Some("hpp" | "hh" | "hxx" | "h++" | "cpp" | "cc" | "cxx") => &[Language::Cpp],
            _ => &[Language::C, Language::Cpp],
        };
        let mut refusals = Vec::new();
        for &language in languages {
            for prelude in [false, true] {
                let attempt = Attempt { language, prelude };
                match self.run_on_header(attempt, &DEBUG_FLAGS) {
                    Ok(Ok(object)) => return Ok((attempt, object)),
                    Ok(Err(messages)) => refusals.push(messages),
                    Err(failure) if refusals.is_empty() => return Err(failure),
                    Err(_) => {}
                }
            }
        }
        complain(self.most_telling(&refusals));
        let hint =
            "compiler flags go last, as in `gpu-isa port x.h -- -I include -include types.h`";
        Err(Failure::faulty(self.name, "the header doesn't compile").hinting(Some(hint.into())))
    }

    /// The messages of the attempt that came closest.
    fn most_telling<'m>(&self, refusals: &'m [String]) -> &'m str {
        let file = self.header.file_name().unwrap_or_default().to_string_lossy();
        let distance = |&(index, text): &(usize, &String)| {
            // A driver that lacks C++ has one error, which is not about the header.
            let is_beside_the_point = !text.contains(&*file);
            // A missing include ends the run. C++ finds all that C does, so it gets further.
            let is_cut_short = text.contains("fatal error");
            let errors = text.matches("error").count().wrapping_sub(1);
            let later = is_cut_short.then_some(Reverse(index));
            (is_beside_the_point, is_cut_short, errors, later)
        };
        let closest = refusals.iter().enumerate().min_by_key(distance);
        closest.map_or("", |(_, text)| text)
    }

    /// Compiles a copy in which the unnamed bit-fields have names, as DWARF leaves them out.
    fn add_unnamed(&self, attempt: Attempt, unit: &mut Unit) -> Result<Option<()>, Failure> {
        let Ok(source) = self.run_on_header(attempt, &["-E"])? else {
            return Ok(None);
        };
        let source = String::from_utf8_lossy(&source);
        for stand_in in [StandIn::BitField, StandIn::Array] {
            let Some(named) = unnamed::name_them(&source, stand_in) else {
                return Ok(Some(()));
            };
            let copy = self.save("named.i", &named)?;
            let mut command = attempt.language.command();
            command.args(&self.flags);
            let kind = if unit.is_cpp { "c++-cpp-output" } else { "cpp-output" };
            command.args(DEBUG_FLAGS).args(["-x", kind]).arg(copy);
            if let Ok(object) = self.run(command, attempt.language)? {
                return Ok(unnamed::measure(unit, &self.read(&object)?));
            }
        }
        Ok(None)
    }

    fn read(&self, object: &[u8]) -> Result<Unit, Failure> {
        dwarf::read(object)
            .map_err(|error| Failure::Call(format!("can't use the compiler's output: {error}")))
    }

    fn run_on_header(&self, attempt: Attempt, stage: &[&str]) -> Result<Compiled, Failure> {
        let mut command = attempt.language.command();
        if attempt.prelude {
            command.arg("-include").arg(self.save("prelude.h", PRELUDE)?);
        }
        command.args(&self.flags).args(stage).arg(&self.header);
        self.run(command, attempt.language)
    }

    fn save(&self, name: &str, text: &str) -> Result<PathBuf, Failure> {
        let path = self.scratch.path().join(name);
        fs::write(&path, text).map_err(no_scratch)?;
        Ok(path)
    }

    fn run(&self, mut command: Command, language: Language) -> Result<Compiled, Failure> {
        let product = self.scratch.path().join("product");
        command.arg("-o").arg(&product).stdin(Stdio::null());
        let program = input::name_of(command.get_program().as_ref()).into_owned();
        let output = command.output().map_err(|error| {
            let (variable, ..) = language.spellings();
            Failure::Call(format!(
                "can't run the compiler `{program}`: {error}; install gcc or clang, or name one \
                 in {variable}"
            ))
        })?;
        if !output.status.success() {
            return Ok(Err(String::from_utf8_lossy(&output.stderr).into_owned()));
        }
        let unreadable = |error| Failure::io("read", format!("the output of `{program}`"), &error);
        fs::read(product).map(Ok).map_err(unreadable)
    }
}

fn no_scratch(error: std::io::Error) -> Failure {
    Failure::io("write", "a temporary file", &error)
}

impl Language {
    fn command(self) -> Command {
        let (variable, default, name) = self.spellings();
        // Either driver takes both languages. The usual one may have another target than the
        // one that the user named for the other language.
        let values = [variable, "CC", "CXX"].map(|name| env::var(name).unwrap_or_default());
        let value = values.into_iter().find(|value| !value.trim().is_empty());
        let value = value.unwrap_or_default();
        // As in make, the variable may hold arguments: `ccache gcc -m32`.
        let words = shlex::split(&value).filter(|_| !Path::new(&value).is_file());
        let words = words.unwrap_or(vec![value]);
        let mut command = Command::new(words.first().map_or(default, String::as_str));
        command.args(words.iter().skip(1));
        command.args(["-w", "-x", name]);
        command
    }

    /// The variable that names its compiler, the usual compiler, and its name after `-x`.
    fn spellings(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::C => ("CC", "cc", "c"),
            Self::Cpp => ("CXX", "c++", "c++"),
        }
    }
}
