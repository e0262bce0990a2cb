//! The routines of a whole file, from its bytes or from a [`Program`].

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use isa_common::{ListOptions, Routines, Sink};

use super::Printer;
use crate::program::codec::Directory;
use crate::program::{DecodeError, Version};
use crate::text::callee::{Callees, needs_escape};
use crate::{Instr, Op, Program, Target};

/// Each kernel declares every function, which Intel's parser ignores. Past this many bytes in all
/// the declarations are left out, so that a listing stays linear in its file.
const MAX_FUNCDECL_BYTES: usize = 1 << 24;

/// What the listing of any one routine needs to know of its file.
struct File<'a> {
    target: Target,
    bytes: &'a [u8],
    directory: Directory<'a>,
    functions: Vec<&'a [u8]>,
    callees: Callees,
}

/// Streams the listing of a file, holding one routine's tables and one instruction at a time.
pub(crate) fn print_bytes(target: Target, bytes: &[u8], out: &mut Sink<'_>) {
    match File::read(target, bytes) {
        Ok(file) if file.directory.entries.is_empty() => version(file.directory.version, out),
        Ok(file) => file.print(0..file.directory.entries.len(), out),
        Err(error) => out.fault(error.offset, error.reason),
    }
}

/// Each routine's own listing, if the file's header is sound and names any.
pub(crate) fn list_routines(
    target: Target,
    bytes: &[u8],
    options: ListOptions,
) -> Option<Routines<'_>> {
    let file = File::read(target, bytes).ok()?;
    let count = Some(file.directory.entries.len()).filter(|count| *count > 0)?;
    Some(Box::new((0..count).map(move |index| {
        let mut text = String::new();
        Sink::run(&mut text, options, |out| file.print([index], out))?;
        let name = String::from_utf8_lossy(file.directory.entries[index].name);
        Ok((name.into(), text))
    })))
}

pub(crate) fn print_program(program: &Program, out: &mut Sink<'_>) {
    let routines = program.routines.iter();
    let names = routines.clone().map(|routine| (routine.is_kernel(), &routine.name[..]));
    let (functions, mut callees) = (declared(names.clone()), Callees::default());
    if has_escapes(names) {
        for routine in routines.clone() {
            routine.code.iter().for_each(|instr| callees.note(routine, instr));
        }
    }
    if program.routines.is_empty() {
        version(program.version, out);
    }
    let kernels = routines.clone().filter(|routine| routine.is_kernel());
    for routine in kernels.chain(routines.filter(|routine| !routine.is_kernel())) {
        let mut printer = Printer::new(out, program.target, routine, &callees);
        printer.declarations(program.version, &functions);
        routine.code.iter().for_each(|instr| printer.line(instr, &[]));
        for binary in &routine.gen_binaries {
            gen_code(binary.platform, binary.code.len(), out);
        }
    }
}

impl<'a> File<'a> {
    fn read(target: Target, bytes: &'a [u8]) -> Result<Self, DecodeError> {
        let directory = Directory::read(bytes)?;
        let names = directory.entries.iter().map(|entry| (entry.linkage.is_none(), entry.name));
        let (functions, mut callees) = (declared(names.clone()), Callees::default());
        if has_escapes(names) {
            let mut instr = Instr::new(Op::Barrier);
            // Damage is reported when the listing gets there.
            for (routine, mut code) in
                directory.entries.iter().flat_map(|entry| directory.routine(entry))
            {
                while code.instr(&mut instr).is_ok() {
                    callees.note(&routine, &instr);
                }
            }
        }
        Ok(Self { target, bytes, directory, functions, callees })
    }

    /// Lists the routines at these indices, up to the first damage.
    fn print(&self, routines: impl IntoIterator<Item = usize>, out: &mut Sink<'_>) {
        if let Err(error) = routines.into_iter().try_for_each(|index| self.routine(index, out)) {
            out.fault(error.offset, error.reason);
        }
    }

    fn routine(&self, index: usize, out: &mut Sink<'_>) -> Result<(), DecodeError> {
        let (entry, mut instr) = (&self.directory.entries[index], Instr::new(Op::Barrier));
        let (routine, mut code) = self.directory.routine(entry)?;
        let mut printer = Printer::new(out, self.target, &routine, &self.callees);
        printer.offset = entry.body.start;
        printer.declarations(self.directory.version, &self.functions);
        while !code.is_empty() {
            printer.offset = code.position();
            code.instr(&mut instr)?;
            printer.line(&instr, &self.bytes[printer.offset..code.position()]);
        }
        printer.confirm_labels();
        for (platform, range) in &entry.gen_binaries {
            gen_code(*platform, range.len(), out);
        }
        Ok(())
    }
}

/// Whether a call could change a function's name, given whether each routine is a kernel, and its
/// name. Only then is the code read ahead.
fn has_escapes<'a>(mut routines: impl Iterator<Item = (bool, &'a [u8])>) -> bool {
    routines.any(|(is_kernel, name)| !is_kernel && needs_escape(name))
}

/// The functions that each kernel declares, given whether each routine is a kernel, and its name.
fn declared<'a>(routines: impl Iterator<Item = (bool, &'a [u8])> + Clone) -> Vec<&'a [u8]> {
    let kernels = routines.clone().filter(|(is_kernel, _)| *is_kernel).count();
    let functions = routines.filter(|(is_kernel, _)| !is_kernel).map(|(_, name)| name);
    let bytes: usize = functions.clone().map(|name| name.len() + ".funcdecl".len()).sum();
    functions.filter(|_| bytes.saturating_mul(kernels) <= MAX_FUNCDECL_BYTES).collect()
}

pub(super) fn version(version: Version, out: &mut Sink<'_>) {
    out.str(".version ").put(version.text()).newline();
}

fn gen_code(platform: u8, len: usize, out: &mut Sink<'_>) {
    if !out.is_plain() {
        out.str("// Not listed: ").unsigned(len as u64).str(" bytes of Gen code for platform ");
        out.unsigned(platform).newline();
    }
}
