//! The descriptor of a send, and its description.

use alloc::string::String;

use isa_common::{AsmError, Cursor, ListOptions, Sink};

use super::Statement;
use crate::Target;
use crate::instr::Function;
use crate::op::Sfid;
use crate::text::SyntaxError;
use crate::text::describe::{self, Words};

impl Statement<'_> {
    pub(super) fn payload_and_descriptor(
        &mut self,
        cursor: &mut Cursor<'_>,
        target: Target,
    ) -> Result<(), AsmError> {
        self.source(cursor, target, 0)?;
        let in_register = !cursor.peek().is_ascii_digit();
        if in_register {
            self.source(cursor, target, 1)?;
        }
        if cursor.peek().is_ascii_digit() {
            let start = cursor.position();
            let bits: u32 = cursor.integer("a descriptor")?;
            let span = cursor.span_since(start);
            if in_register {
                self.descriptor_bits = Some((bits, span));
            } else {
                (self.instr.src[1], self.operands[2]) = (bits.into(), span);
            }
        }
        Ok(())
    }

    /// The shared function, on this line or the next. Words after `MsgDesc:` must be the descriptor's.
    pub(super) fn description(
        &mut self,
        cursor: &mut Cursor<'_>,
        target: Target,
    ) -> Result<(), AsmError> {
        let (mut ahead, first_line_ends) = (*cursor, cursor.at_line_end());
        ahead.skip_lines();
        let second_line = ahead;
        let found = shared_function(&mut ahead);
        if found.is_err() && first_line_ends && !has_description(second_line) {
            return Err(expected_function(cursor));
        }
        *cursor = ahead;
        let sfid = found?;
        self.instr.function = Function::Send(sfid);
        if !cursor.eat_word("MsgDesc") {
            return Ok(());
        }
        cursor.expect(":")?;
        let ends = |cursor: &Cursor<'_>| matches!(cursor.peek(), b'{' | b';' | b'\n');
        if ends(cursor) {
            return Ok(());
        }
        let descriptor = self.instr.descriptor();
        for as_mesa in [false, true] {
            let mut text = Matcher::new(cursor);
            describe::message(&mut text, target, sfid, descriptor, as_mesa);
            if let Some(after) = text.finish(cursor).filter(ends) {
                *cursor = after;
                return Ok(());
            }
        }
        let found = cursor.take_while(|byte| !matches!(byte, b'{' | b';' | b'\n' | b'\r'));
        let mut meant = String::new();
        // Writing to a string can't fail.
        _ = Sink::run(&mut meant, ListOptions::default(), |out| {
            describe::message(out, target, sfid, descriptor, false)
        });
        Err(found.error(SyntaxError::Description(meant.trim().into())))
    }
}

/// Takes a shared function's name, which may have blanks in it.
pub(in crate::text) fn shared_function(cursor: &mut Cursor<'_>) -> Result<Sfid, AsmError> {
    let first = cursor.peek();
    for &sfid in Sfid::ALL.iter().filter(|sfid| sfid.name().as_bytes()[0] == first) {
        let mut text = Matcher::new(cursor);
        text.text(sfid.name());
        if let Some(after) = text.finish(cursor) {
            *cursor = after;
            return Ok(sfid);
        }
    }
    match cursor.word() {
        word if word.text.is_empty() => Err(expected_function(cursor)),
        word => Err(word.unknown("shared function", Sfid::ALL.iter().map(|sfid| sfid.name()))),
    }
}

/// Whether the line is a send's second, whatever is wrong with it.
#[cold]
fn has_description(mut line: Cursor<'_>) -> bool {
    line.take_while(|byte| !matches!(byte, b':' | b'\n' | b'\r'))
        .text
        .trim_end()
        .ends_with("MsgDesc")
}

#[cold]
fn expected_function(cursor: &Cursor<'_>) -> AsmError {
    cursor.expected("a shared function such as `sampler`, here or on the next line")
}

/// Holds the source against words, whatever their blanks and letter case.
struct Matcher<'s> {
    /// `None` once they have differed.
    rest: Option<&'s [u8]>,
}

impl<'s> Matcher<'s> {
    fn new(cursor: &Cursor<'s>) -> Self {
        Self { rest: Some(cursor.rest()) }
    }

    /// The cursor after the words, if they were there and ended with a word of the source.
    fn finish(self, start: &Cursor<'s>) -> Option<Cursor<'s>> {
        let rest = self.rest.filter(|rest| {
            !rest.first().is_some_and(|next| isa_common::text::is_word_byte(*next))
        })?;
        let mut cursor = *start;
        cursor.take(start.rest().len() - rest.len());
        Some(cursor)
    }

    #[inline(never)]
    fn loosely(&mut self, text: &[u8]) {
        for wanted in text.iter().filter(|byte| **byte != b' ') {
            self.rest = self.rest.and_then(|mut rest| {
                while let [b' ' | b'\t', tail @ ..] = rest {
                    rest = tail;
                }
                rest.split_first()
                    .filter(|(found, _)| found.eq_ignore_ascii_case(wanted))
                    .map(|(_, tail)| tail)
            });
        }
    }

    fn digits(&mut self, number: u64, radix: u64, at_least: usize) {
        if number >= radix || at_least > 1 {
            self.digits(number / radix, radix, at_least.saturating_sub(1));
        }
        self.loosely(&[b"0123456789abcdef"[(number % radix) as usize]]);
    }
}

impl Words for Matcher<'_> {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        match self.rest.and_then(|rest| rest.strip_prefix(text.as_bytes())) {
            Some(rest) => self.rest = Some(rest),
            None => self.loosely(text.as_bytes()),
        }
        self
    }

    fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        self.digits(number.into(), 10, 1);
        self
    }

    fn hex_digits(&mut self, number: u8, digits: usize) -> &mut Self {
        self.digits(number.into(), 16, digits);
        self
    }
}
