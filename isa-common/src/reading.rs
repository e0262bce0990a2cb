//! What `explain` says about an instruction.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use gpu_instr::Layout;
use gpu_instr::layout::Place;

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
        Self { text, len, words, meanings }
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
        Place { lsb: self.lsb, ..self.layout.place() }
    }
}
