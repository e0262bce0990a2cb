//! The one interface through which tools know an instruction set.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use gpu_instr::Layout;

use crate::{AsmErrors, Finding, ListError, ListOptions, Reading, Sink};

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
