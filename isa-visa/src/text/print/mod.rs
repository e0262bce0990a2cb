//! The listing. An instruction's text follows the template in its form.

mod declarations;
mod file;
mod instr;
mod operand;

use core::fmt;

use isa_common::{PositionSet, Sink};

pub(crate) use self::file::{list_routines, print_bytes, print_program};
use super::callee::Callees;
use super::{ESCAPES, Names, divergence};
use crate::program::{Routine, RoutineKind};
use crate::word::LabelKind;
use crate::{Instr, Op, Target};

/// The width to which the hex beside an instruction is padded.
const HEX_BYTES: usize = 32;

/// Something that the text has no spelling for.
#[derive(Debug, thiserror::Error)]
#[error("{what} {value} is not defined")]
struct Undefined {
    what: &'static str,
    value: u32,
}

/// Something that the text shows, but that no parser reads.
#[derive(Debug, thiserror::Error)]
#[error("{0} is not valid vISA")]
struct Malformed(&'static str);

struct Printer<'p, 's> {
    out: &'p mut Sink<'s>,
    target: Target,
    routine: &'p Routine,
    names: Names<'p>,
    callees: &'p Callees,
    mentioned_labels: PositionSet,
    placed_labels: PositionSet,
    /// Whether the routine has said that its `.divS` is inverted.
    inverts: bool,
    /// Where in the file the current line comes from.
    offset: usize,
}

/// An instruction alone does not know its variables' names or types, so it shows their numbers.
impl fmt::Display for Instr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let routine = Routine::new(RoutineKind::Kernel, "");
        Sink::display(f, |out| {
            Printer::new(out, Target::Skl, &routine, &Callees::default()).instr(self)
        })
    }
}

impl<'p, 's> Printer<'p, 's> {
    fn new(
        out: &'p mut Sink<'s>,
        target: Target,
        routine: &'p Routine,
        callees: &'p Callees,
    ) -> Self {
        let no_labels = || PositionSet::up_to(routine.labels.len());
        Self {
            out,
            target,
            routine,
            names: Names::of(routine),
            callees,
            mentioned_labels: no_labels(),
            placed_labels: no_labels(),
            inverts: false,
            offset: 0,
        }
    }

    #[inline]
    fn line(&mut self, instr: &Instr, bytes: &[u8]) {
        match instr.op {
            // Intel's parser knows a label only in the first column.
            Op::Label | Op::Func => {
                let is_new = instr
                    .defined_label()
                    .is_none_or(|label| self.placed_labels.insert(label.into()));
                self.malformed_if(!is_new, "a label with two places");
                self.out.newline();
            }
            Op::Sample3d if !self.out.is_plain() => return self.inverted_sample(instr, bytes),
            _ => self.indent(bytes),
        }
        self.instr(instr);
        self.out.newline();
    }

    /// Ends the routine.
    fn confirm_labels(&mut self) {
        let is_elsewhere =
            |label: usize| self.routine.labels[label].kind == Ok(LabelKind::Composed);
        let is_lost = |label| !self.placed_labels.contains(label) && !is_elsewhere(label);
        let has_lost = self.mentioned_labels.iter().any(is_lost);
        self.malformed_if(has_lost, "a branch to a label with no place");
    }

    #[inline(always)]
    fn indent(&mut self, bytes: &[u8]) {
        self.out.begin(self.offset, bytes, HEX_BYTES).str("    ");
    }

    #[inline(never)]
    fn inverted_sample(&mut self, instr: &Instr, bytes: &[u8]) {
        if !core::mem::replace(&mut self.inverts, true) {
            self.out.str(".funcdecl ");
            self.quoted(divergence::MARKER.bytes());
            self.out.str(" // for Intel's parser: below, it marks a uniform sampler").newline();
        }
        let mut instr = instr.clone();
        divergence::invert(&mut instr);
        self.indent(bytes);
        self.instr(&instr);
        self.out.newline();
    }

    /// Writes a number that stands for nothing after a prefix, and notes the fault.
    #[cold]
    fn undefined(&mut self, prefix: &str, what: &'static str, value: impl Into<u32>) {
        let value = value.into();
        self.out.str(prefix).unsigned(value);
        self.out.fault(self.offset, Undefined { what, value });
    }

    /// Notes a fault if the condition holds, so that a listing without one always assembles.
    #[inline(always)]
    fn malformed_if(&mut self, condition: bool, what: &'static str) {
        if condition {
            self.out.fault(self.offset, Malformed(what));
        }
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
