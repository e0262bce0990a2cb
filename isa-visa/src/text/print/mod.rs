//! The listing. An instruction's text follows the template in its form.

mod declarations;
mod instr;
mod operand;

use core::fmt;

use isa_common::Sink;

use super::{ESCAPES, Names};
use crate::program::codec::Directory;
use crate::program::{DecodeError, Routine, RoutineKind, Version};
use crate::{Instr, Op, Program, Target};

/// Each kernel declares every function, which Intel's parser ignores. Past this many bytes in all
/// the declarations are left out, so that a listing stays linear in its file.
const MAX_FUNCDECL_BYTES: usize = 1 << 24;
/// The width to which the hex beside an instruction is padded.
const HEX_BYTES: usize = 32;

/// Something that the text has no spelling for.
#[derive(Debug, thiserror::Error)]
#[error("{what} {value} is not defined")]
struct Undefined {
    what: &'static str,
    value: u32,
}

struct Printer<'p, 's> {
    out: &'p mut Sink<'s>,
    target: Target,
    routine: &'p Routine,
    names: Names<'p>,
    /// Where in the file the current line comes from.
    offset: usize,
}

/// Streams the listing of a file, holding one routine's tables and one instruction at a time.
pub(crate) fn print_bytes(
    target: Target,
    file: &[u8],
    out: &mut Sink<'_>,
) -> Result<(), DecodeError> {
    let directory = Directory::read(file)?;
    let functions = declared(
        directory
            .entries
            .iter()
            .map(|entry| (entry.linkage.is_none(), entry.name)),
    );
    let chosen = out.options().routine;
    let mut instr = Instr::new(Op::Barrier);
    if directory.entries.is_empty() {
        version(directory.version, out);
    }
    for (_, entry) in directory
        .entries
        .iter()
        .enumerate()
        .filter(|(index, _)| chosen.is_none_or(|c| c == *index))
    {
        let (routine, mut code) = directory.routine(entry)?;
        let mut printer = Printer::new(out, target, &routine, entry.body.start);
        printer.declarations(directory.version, &functions);
        while !code.is_empty() {
            printer.offset = code.position();
            code.instr(&mut instr)?;
            printer.line(&instr, &file[printer.offset..code.position()]);
        }
        for (platform, range) in &entry.gen_binaries {
            gen_code(*platform, range.len(), out);
        }
    }
    Ok(())
}

pub(crate) fn print_program(program: &Program, out: &mut Sink<'_>) {
    let functions = declared(
        program
            .routines
            .iter()
            .map(|routine| (routine.is_kernel(), &routine.name[..])),
    );
    if program.routines.is_empty() {
        version(program.version, out);
    }
    for kernels in [true, false] {
        for routine in program
            .routines
            .iter()
            .filter(|routine| routine.is_kernel() == kernels)
        {
            let mut printer = Printer::new(out, program.target, routine, 0);
            printer.declarations(program.version, &functions);
            routine
                .code
                .iter()
                .for_each(|instr| printer.line(instr, &[]));
            routine
                .gen_binaries
                .iter()
                .for_each(|binary| gen_code(binary.platform, binary.code.len(), out));
        }
    }
}

/// An instruction alone does not know its variables' names or types, so it shows their numbers.
impl fmt::Display for Instr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let routine = Routine::new(RoutineKind::Kernel, "");
        Sink::display(f, |out| {
            Printer::new(out, Target::Skl, &routine, 0).instr(self)
        })
    }
}

/// The functions that each kernel declares, given whether each routine is a kernel, and its name.
fn declared<'a>(
    routines: impl Iterator<Item = (bool, &'a [u8])> + Clone,
) -> alloc::vec::Vec<&'a [u8]> {
    let kernels = routines.clone().filter(|(is_kernel, _)| *is_kernel).count();
    let functions = routines
        .filter(|(is_kernel, _)| !is_kernel)
        .map(|(_, name)| name);
    let bytes: usize = functions
        .clone()
        .map(|name| name.len() + ".funcdecl".len())
        .sum();
    functions
        .filter(|_| bytes.saturating_mul(kernels) <= MAX_FUNCDECL_BYTES)
        .collect()
}

fn version(version: Version, out: &mut Sink<'_>) {
    out.str(".version ").put(version.text()).newline();
}

fn gen_code(platform: u8, len: usize, out: &mut Sink<'_>) {
    if !out.is_plain() {
        out.str("// Not listed: ")
            .unsigned(len as u64)
            .str(" bytes of Gen code for platform ");
        out.unsigned(platform).newline();
    }
}

impl<'p, 's> Printer<'p, 's> {
    fn new(out: &'p mut Sink<'s>, target: Target, routine: &'p Routine, offset: usize) -> Self {
        Self {
            out,
            target,
            routine,
            names: Names::of(routine),
            offset,
        }
    }

    #[inline]
    fn line(&mut self, instr: &Instr, bytes: &[u8]) {
        // Intel's parser knows a label only in the first column.
        if matches!(instr.op, Op::Label | Op::Func) {
            self.out.newline();
        } else {
            self.out.begin(self.offset, bytes, HEX_BYTES).str("    ");
        }
        self.instr(instr);
        self.out.newline();
    }

    /// Writes a number that stands for nothing after a prefix, and notes the fault.
    #[cold]
    fn undefined(&mut self, prefix: &str, what: &'static str, value: impl Into<u32>) {
        let value = value.into();
        self.out.str(prefix).unsigned(value);
        self.out.fault(self.offset, Undefined { what, value });
    }

    fn quoted(&mut self, string: impl IntoIterator<Item = u8>) {
        self.out.char('"');
        for byte in string {
            match ESCAPES.iter().find(|(_, meant)| *meant == byte) {
                Some((letter, _)) => self.out.char('\\').char(char::from(*letter)),
                None if matches!(byte, b' '..=b'~') => self.out.char(byte.into()),
                None => self.out.str("\\x").hex(byte, 2),
            };
        }
        self.out.char('"');
    }
}
