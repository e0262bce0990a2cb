//! The one interface through which tools know an instruction set.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use gpu_instr::Layout;
use gpu_instr::layout::Place;

use crate::{AsmErrors, Finding, Sink};

/// One target of an instruction set, seen as bytes and text.
///
/// Each ISA crate's `Target` implements this. It is object safe, so a tool can hold a list of
/// `&dyn Isa`.
pub trait Isa: Sync {
    /// The target's name on the command line.
    fn name(&self) -> &'static str;

    /// Every word type of the instruction set.
    fn layouts(&self) -> &'static [&'static Layout];

    /// The printer. Callers want [`list`](Self::list) or [`listing`](Self::listing).
    ///
    /// It starts each line with [`Sink::begin`], and reports bytes that decode to nothing with
    /// [`Sink::raw`] or [`Sink::fault`].
    fn print(&self, program: &[u8], out: &mut Sink<'_>);

    /// Turns assembly text into bytes. It reorders nothing and appends nothing.
    ///
    /// # Errors
    /// Every fault in the text.
    fn assemble(&self, source: &str) -> Result<Vec<u8>, AsmErrors>;

    /// Holds a program against the hardware's rules. The findings are in order of position.
    fn check(&self, program: &[u8]) -> Vec<Finding>;

    /// Takes the instruction at the start of `bytes` apart.
    ///
    /// There are several readings where the bytes alone don't say what kind of word they are.
    ///
    /// # Errors
    /// The bytes are too few, or no instruction.
    fn explain(&self, bytes: &[u8]) -> Result<Vec<Reading>, Finding>;

    /// Appends the padding that the hardware wants after a program. By default there is none.
    fn pad(&self, _program: &mut Vec<u8>) {}

    /// Lists each routine of a container as a text of its own, one at a time.
    ///
    /// It is `None`, as by default, where the bytes are no container of routines.
    fn routines<'a>(&self, _program: &'a [u8], _options: ListOptions) -> Option<Routines<'a>> {
        None
    }

    /// The file name extension of assembly text.
    fn source_extension(&self) -> &'static str {
        "s"
    }

    /// `e_machine` of the ELF objects that hold such programs, one in each function.
    fn elf_machine(&self) -> Option<u16> {
        None
    }

    /// The name of the target for which an ELF object with these `e_flags` was compiled, if they say.
    fn elf_target(&self, _flags: u32) -> Option<&'static str> {
        None
    }

    /// Streams a program's listing.
    ///
    /// # Errors
    /// `out` failed, or the program has bytes that decode to nothing. Those are listed as `.raw`.
    fn list(
        &self,
        program: &[u8],
        options: ListOptions,
        out: &mut dyn fmt::Write,
    ) -> Result<(), ListError> {
        Sink::run(out, options, |sink| self.print(program, sink))
    }

    /// A sound program's lossless listing.
    ///
    /// # Errors
    /// The program has bytes that decode to nothing; [`list`](Self::list) shows them.
    fn listing(&self, program: &[u8]) -> Result<String, ListError> {
        let mut text = String::new();
        self.list(program, ListOptions::default(), &mut text)?;
        Ok(text)
    }
}

/// The name and the listing of each routine, from [`Isa::routines`].
pub type Routines<'a> = Box<dyn Iterator<Item = Result<(String, String), ListError>> + 'a>;

/// How to list. The default is the lossless listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ListOptions {
    /// Print the reference tool's syntax, which hides bits, with no additions.
    pub plain: bool,
    /// Start each line with its address and hex, as a comment.
    pub addresses: bool,
}

impl ListOptions {
    /// The reference tool's syntax.
    pub const PLAIN: Self = Self {
        plain: true,
        addresses: false,
    };
}

/// Why a listing is not that of a sound program.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    /// The destination refused the text.
    #[error("the listing could not be written")]
    Write,
    /// The program has faults. All that could be listed was.
    #[error("{first}{}", More(count.saturating_sub(1)))]
    Faulty {
        /// The first fault.
        first: Finding,
        /// How many there are in all.
        count: usize,
    },
}

struct More(usize);

impl fmt::Display for More {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => Ok(()),
            more => write!(f, " (and {more} more)"),
        }
    }
}

/// One way to read some bytes as an instruction.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The instruction's lossless text; for one reading of several, it says which.
    pub text: String,
    /// How many bytes the instruction has.
    pub len: usize,
    /// The words that are really in use.
    pub words: Vec<PlacedWord>,
    meanings: Vec<(String, String)>,
}

impl Reading {
    /// A reading whose fields mean what their types say.
    pub fn new(text: String, len: usize, words: Vec<PlacedWord>) -> Self {
        let meanings = Vec::new();
        Self {
            text,
            len,
            words,
            meanings,
        }
    }

    /// Says what a field means here, where its type can't: an opcode that is a bare number, say.
    ///
    /// `field` is a path or its last names, as in `src0.sel`.
    pub fn set_meaning(&mut self, field: impl fmt::Display, meaning: impl fmt::Display) {
        self.meanings.push((field.to_string(), meaning.to_string()));
    }

    /// What [`set_meaning`](Self::set_meaning) said of the field with this path.
    pub fn meaning(&self, path: &str) -> Option<&str> {
        let is_whole = |start: &str| start.is_empty() || start.ends_with('.');
        let mut meanings = self.meanings.iter();
        let found = meanings.find(|(field, _)| path.strip_suffix(field).is_some_and(is_whole));
        found.map(|(_, meaning)| meaning.as_str())
    }
}

/// A word at its place in an instruction.
///
/// Its bits say which member of a tagged union is in use. They don't for a plain union, so one that
/// is part of a word is passed over: list its member in use as a further word.
#[derive(Clone, Copy, Debug)]
pub struct PlacedWord {
    /// Its path in the instruction, as in `bits1.da1`; empty for the whole instruction.
    /// One that starts with `.` continues the last path that doesn't.
    pub name: &'static str,
    /// Its first bit, counted from the instruction's.
    pub lsb: u32,
    /// Its type.
    pub layout: &'static Layout,
}

impl PlacedWord {
    /// A word of type `layout` at bit `lsb`.
    pub const fn new(name: &'static str, lsb: u32, layout: &'static Layout) -> Self {
        Self { name, lsb, layout }
    }

    /// Its place, for reading and writing its fields in the instruction's bytes.
    pub const fn place(&self) -> Place {
        Place {
            lsb: self.lsb,
            ..self.layout.place()
        }
    }
}
