//! A whole program's text.

use alloc::string::String;
use core::cell::Cell;

use isa_common::{ListOptions, Sink};

use super::hidden;
use super::labels::LabelNumbers;
use super::print::{BlankJumps, Line};
use crate::instr::{COMPACT_BYTES, Fetched, NATIVE_BYTES, Native, Spare, Undecodable};
use crate::op::Form;
use crate::program::HALF_PADDING;
use crate::word::{Gen7NativeInstruction, Gen8NativeInstruction};
use crate::{Instr, Target};

/// Lists any bytes.
pub(crate) fn print_bytes(target: Target, program: &[u8], out: &mut Sink<'_>) {
    let labels = LabelNumbers::find(target, program, out.is_plain());
    print_with(target, program, &labels, out);
    if program.len().is_multiple_of(COMPACT_BYTES) {
        labels.define(program.len(), out);
    }
}

/// The first instruction's text, with its jumps as numbers.
pub(crate) fn of_first(target: Target, bytes: &[u8]) -> String {
    let first = Fetched::first(bytes);
    let mut text = String::new();
    // A fault shows in the text, as `.raw`.
    _ = Sink::run(&mut text, ListOptions::default(), |out| {
        print_with(target, first, &LabelNumbers::default(), out)
    });
    text.pop();
    text
}

fn print_with(target: Target, program: &[u8], labels: &LabelNumbers, out: &mut Sink<'_>) {
    match target {
        Target::Gen8 => print_as::<Gen8NativeInstruction>(Target::Gen8, program, labels, out),
        _ => print_as::<Gen7NativeInstruction>(target, program, labels, out),
    }
}

#[inline(never)]
fn print_as<N: Native>(target: Target, program: &[u8], labels: &LabelNumbers, out: &mut Sink<'_>) {
    let (mut rest, mut blanks) = (program, BlankJumps::NONE);
    while !rest.is_empty() {
        let offset = program.len() - rest.len();
        labels.define(offset, out);
        let start = out.mark();
        let size = match print_one::<N>(target, offset, rest, labels, &mut blanks, out) {
            Ok(size) => size,
            Err(_) if rest == HALF_PADDING => {
                out.erase_since(start)
                    .begin(offset, rest, NATIVE_BYTES)
                    .str(".padding ")
                    .data(rest)
                    .newline();
                rest.len()
            }
            Err(error) => {
                let bytes = Fetched::first(rest);
                out.erase_since(start).raw(offset, bytes, NATIVE_BYTES, error);
                bytes.len()
            }
        };
        rest = &rest[size..];
    }
}

/// Lists the instruction at the start of `bytes`, and returns its size.
#[inline(always)]
fn print_one<N: Native>(
    target: Target,
    offset: usize,
    bytes: &[u8],
    labels: &LabelNumbers,
    blanks: &mut BlankJumps,
    out: &mut Sink<'_>,
) -> Result<usize, Undecodable> {
    let found = Fetched::read(target, bytes)?;
    let op = found.opcode(target)?;
    let (form, size) = (op.form(), if found.compacted { COMPACT_BYTES } else { NATIVE_BYTES });
    if out.options().addresses {
        out.begin(offset, &bytes[..size], NATIVE_BYTES);
    }
    let line = Line {
        word: N::of(found.native),
        target,
        op,
        compacted: found.compacted,
        stray: Cell::new(0),
    };
    // Whether the text hides nothing, if it could be written straight from the word.
    let complete = if is_computing(form) {
        Some(line.computing(out, form))
    } else {
        structured_jump(&line, offset, labels, blanks, out)
    };
    if complete != Some(true) || found.spare != Spare::NONE {
        finish_decoded(&line, found.spare, offset, labels, complete.is_some(), out)?;
    } else if line.stray.get() != 0 && !out.is_plain() {
        let found = Fetched { native: line.word.bits(), ..found };
        hidden::annotate_stray(out, target, &found, line.stray.get());
    }
    out.newline();
    Ok(size)
}

#[inline(always)]
fn is_computing(form: Form) -> bool {
    matches!(form, Form::Unary | Form::Binary | Form::Ternary | Form::Send)
}

#[inline(never)]
fn structured_jump<N: Native>(
    line: &Line<N>,
    offset: usize,
    labels: &LabelNumbers,
    blanks: &mut BlankJumps,
    out: &mut Sink<'_>,
) -> Option<bool> {
    if !line.is_structured_jump() {
        return None;
    }
    let found = Fetched { native: line.word.bits(), compacted: false, spare: Spare::NONE };
    let [jip, uip] = found.jumps(line.target, line.op);
    let labels = labels.of_jumps(line.op, [jip, uip], offset, false);
    Some(line.structured_jump(out, (jip?, uip), labels, blanks))
}

/// What needs the whole instruction: its hidden bits, and the text of the rarer forms.
#[inline(never)]
fn finish_decoded<N: Native>(
    line: &Line<N>,
    spare: Spare,
    offset: usize,
    labels: &LabelNumbers,
    is_written: bool,
    out: &mut Sink<'_>,
) -> Result<(), Undecodable> {
    let (target, found) =
        (line.target, Fetched { native: line.word.bits(), compacted: line.compacted, spare });
    let instr = &mut Instr::nop();
    found.meaning_into(target, instr)?;
    let jumps = labels.of_jumps(instr.op, [instr.jip, instr.uip], offset, out.is_plain());
    if !is_written {
        line.steering(out, instr, jumps);
    }
    if !out.is_plain() {
        hidden::annotate(out, target, instr, &found, jumps[0].is_some());
    }
    Ok(())
}
