//! A whole program's text, with its labels.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use isa_common::{ListOptions, PositionSet, Sink};

use super::hidden;
use super::print::{self, JumpLabels, Line};
use crate::instr::{COMPACT_BYTES, DecodeError, Fetched, NATIVE_BYTES, Native, Spare};
use crate::op::{Form, Opcode};
use crate::word::{Gen7NativeInstruction, Gen8NativeInstruction};
use crate::{Instr, Target};

/// By an opcode's code: whether it jumps on some target.
static JUMP_CODES: [bool; 128] = {
    let mut jumps = [false; 128];
    let mut rest = Opcode::ALL;
    while let [op, tail @ ..] = rest {
        jumps[op.code().get() as usize] = matches!(op.info().form, Form::Jump | Form::Call);
        rest = tail;
    }
    jumps
};

/// The labels of a listing. Positions count the smallest instruction.
#[derive(Default)]
struct LabelNumbers {
    /// By position, one more than the label's number. It is empty if nothing jumps.
    numbers: Vec<u32>,
}

impl LabelNumbers {
    /// Numbers the jumps' targets by first mention, UIP before JIP, as Mesa does.
    fn find(target: Target, program: &[u8], plain: bool) -> Self {
        let mut jumps = PositionSet::up_to(program.len() / COMPACT_BYTES);
        let starts = Fetched::starts(program, |position, code| {
            if JUMP_CODES[usize::from(code) % JUMP_CODES.len()] {
                jumps.insert(position);
            }
        });
        let (mut labels, mut count) = (Self::default(), 0u32);
        for offset in jumps.iter().map(|position| position * COMPACT_BYTES) {
            let Ok(found) = Fetched::read(target, &program[offset..]) else {
                continue;
            };
            let Ok(op) = found.opcode(target) else {
                continue;
            };
            let [jip, uip] = if takes_labels(op, plain) {
                found.jumps(target, op)
            } else {
                [None; 2]
            };
            for jump in [uip, jip] {
                let Some(position) =
                    aimed_at(op, offset, jump).filter(|position| starts.contains(*position))
                else {
                    continue;
                };
                if labels.numbers.is_empty() {
                    labels.numbers = vec![0; program.len() / COMPACT_BYTES + 1];
                }
                // Past four billion labels, jumps keep their numbers.
                if let (0, Some(next)) = (labels.numbers[position], count.checked_add(1)) {
                    (labels.numbers[position], count) = (next, next);
                }
            }
        }
        labels
    }

    #[inline(always)]
    fn at(&self, position: usize) -> Option<u32> {
        self.numbers.get(position)?.checked_sub(1)
    }

    #[inline(always)]
    fn define(&self, offset: usize, out: &mut Sink<'_>) {
        if let Some(number) = self.at(offset / COMPACT_BYTES) {
            out.newline()
                .str(print::LABEL)
                .unsigned(number)
                .str(":")
                .newline();
        }
    }

    #[inline(always)]
    fn of_jumps(&self, instr: &Instr, offset: usize, plain: bool) -> JumpLabels {
        if instr.jip.is_none() || !takes_labels(instr.op, plain) {
            return [None; 2];
        }
        let label = |jump| self.at(aimed_at(instr.op, offset, jump)?);
        [label(instr.jip), label(instr.uip)]
    }
}

#[inline(always)]
fn aimed_at(op: Opcode, offset: usize, jump: Option<i32>) -> Option<usize> {
    Fetched::position(op.jump_origin(offset) + i64::from(jump?))
}

/// Mesa prints `jmpi` with a number.
#[inline(always)]
fn takes_labels(op: Opcode, plain: bool) -> bool {
    matches!(op.form(), Form::Jump | Form::Call) && !(plain && op == Opcode::Jmpi)
}

/// Lists any bytes.
pub(crate) fn print_program(target: Target, program: &[u8], out: &mut Sink<'_>) {
    let labels = LabelNumbers::find(target, program, out.is_plain());
    print_with(target, program, &labels, out);
    if program.len().is_multiple_of(COMPACT_BYTES) {
        labels.define(program.len(), out);
    }
}

/// The first instruction's text, with its jumps as numbers.
pub(crate) fn of_first(target: Target, bytes: &[u8]) -> String {
    let first = Fetched::split(bytes)
        .next()
        .map_or(bytes, |(_, first)| first);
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
    for (offset, bytes) in Fetched::split(program) {
        labels.define(offset, out);
        let start = out.mark();
        match print_one::<N>(
            target,
            offset,
            bytes,
            labels,
            out.begin(offset, bytes, NATIVE_BYTES),
        ) {
            Ok(()) => _ = out.newline(),
            Err(error) => out
                .erase_since(start)
                .raw(offset, bytes, NATIVE_BYTES, error),
        }
    }
}

#[inline(always)]
fn print_one<N: Native>(
    target: Target,
    offset: usize,
    bytes: &[u8],
    labels: &LabelNumbers,
    out: &mut Sink<'_>,
) -> Result<(), DecodeError> {
    let found = Fetched::read(target, bytes)?;
    let op = found.opcode(target)?;
    let form = op.form();
    let line = Line {
        word: N::of(found.native),
        target,
        op,
        compacted: found.compacted,
    };
    if is_computing(form) && line.computing(out, form) && found.spare == Spare::NONE {
        return Ok(());
    }
    finish_decoded(&line, found.spare, offset, labels, out)
}

#[inline(always)]
fn is_computing(form: Form) -> bool {
    matches!(
        form,
        Form::Unary | Form::Binary | Form::Ternary | Form::Send
    )
}

/// What needs the whole instruction: its jumps, and its hidden bits.
#[inline(never)]
fn finish_decoded<N: Native>(
    line: &Line<N>,
    spare: Spare,
    offset: usize,
    labels: &LabelNumbers,
    out: &mut Sink<'_>,
) -> Result<(), DecodeError> {
    let (target, found) = (
        line.target,
        Fetched {
            native: line.word.bits(),
            compacted: line.compacted,
            spare,
        },
    );
    let mut instr = const { Instr::nop() };
    found.meaning_into(target, &mut instr)?;
    let jumps = labels.of_jumps(&instr, offset, out.is_plain());
    if !is_computing(line.op.form()) {
        line.steering(out, &instr, jumps);
    }
    if !out.is_plain() {
        hidden::annotate(out, target, &mut instr, &found, jumps[0].is_some());
    }
    Ok(())
}
