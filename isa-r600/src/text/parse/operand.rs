//! The small pieces that several kinds of line have.

use arrayvec::ArrayVec;
use gpu_instr::{FieldType, u1, u2};
use isa_common::text::is_word_byte;
use isa_common::{AsmError, Cursor, Token};

use crate::operand::{CfIndex, Chan, R0, Reg, Sel};
use crate::text::SyntaxError;

/// An address in dwords, as a slot.
pub(super) fn address(line: &mut Cursor<'_>) -> Result<usize, AsmError> {
    let start = line.position();
    let dword = line.integer_in("an address", 0..=2 * u64::from(u32::MAX))?;
    if dword % 2 == 0 {
        Ok((dword / 2) as usize)
    } else {
        Err(line.error_since(start, SyntaxError::OddAddress))
    }
}

/// `R5`.
pub(super) fn register(line: &mut Cursor<'_>) -> Result<Reg, AsmError> {
    if !line.eat("r") {
        return Err(line.expected("a register"));
    }
    Ok(R0.with_gpr(line.integer("a register")?))
}

/// `.x`.
#[inline]
pub(super) fn chan(line: &mut Cursor<'_>) -> Result<Chan, AsmError> {
    let chan = match *line.rest() {
        [b'.', letter, ref rest @ ..] if !rest.first().is_some_and(|next| is_word_byte(*next)) => {
            Sel::from_letter(letter).and_then(Sel::chan)
        }
        _ => None,
    };
    let chan = chan.ok_or_else(|| line.expected("`.x`, `.y`, `.z` or `.w`"))?;
    line.take(".x".len());
    Ok(chan)
}

/// `.` and one character for each of `N` channels. `letter` reads the character of a channel.
pub(super) fn letters<T: Copy, const N: usize>(
    line: &mut Cursor<'_>,
    expected: &str,
    letter: impl Fn(usize, u8) -> Option<T>,
) -> Result<[T; N], AsmError> {
    let before = *line;
    let token = line.take_while(|byte| is_word_byte(byte) || byte == b'?');
    let read: Option<ArrayVec<T, N>> = match token.text.len() == N {
        true => token
            .text
            .bytes()
            .enumerate()
            .map(|(at, byte)| letter(at, byte.to_ascii_lowercase()))
            .collect(),
        false => None,
    };
    read.and_then(|read| read.into_inner().ok()).ok_or_else(|| before.expected(expected))
}

/// `.xy01`.
pub(super) fn sels<const N: usize>(line: &mut Cursor<'_>) -> Result<[Sel; N], AsmError> {
    line.expect(".")?;
    let expected = if N == 4 { "four of `xyzw01_`" } else { "three of `xyzw01_`" };
    letters(line, expected, |_, letter| Sel::from_letter(letter))
}

/// The options that a line has given, so that none overrides another.
#[derive(Default)]
pub(super) struct Options<'s>(ArrayVec<(&'s str, u8), 16>);

impl<'s> Options<'s> {
    /// The next option's name, without any number at its end. Commas between options are free.
    #[inline]
    pub fn next(&mut self, line: &mut Cursor<'s>) -> Result<Option<Token<'s>>, AsmError> {
        let before = *line;
        line.eat(",");
        let name = line.take_while(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        if name.text.is_empty() {
            *line = before;
            return Ok(None);
        }
        let (setting, which) = match () {
            () if name.is("INSTANCE") => ("VERTEX", 0),
            () if name.is("KC") => (name.text, { *line }.integer("a set").unwrap_or(u8::MAX)),
            () => (name.text, sees_index(*line).into()),
        };
        self.give(name, setting, which).map(|()| Some(name))
    }

    /// Notes that an option sets something. `which` tells apart settings that have one name.
    pub fn give(&mut self, name: Token<'_>, setting: &'s str, which: u8) -> Result<(), AsmError> {
        let is_given =
            self.0.iter().any(|given| given.1 == which && given.0.eq_ignore_ascii_case(setting));
        // No instruction has as many options as there is room for.
        if is_given || self.0.try_push((setting, which)).is_err() {
            return Err(name.error(SyntaxError::Repeated));
        }
        Ok(())
    }
}

/// What stands before an index register's number in a fetch's option.
pub(super) const INDEX: &str = "SQ_CF_INDEX_";

pub(super) fn sees_index(mut line: Cursor<'_>) -> bool {
    line.eat(":") && line.sees(INDEX)
}

/// The `:5` after an option's name.
pub(super) fn value<T: FieldType + TryFrom<i128>>(
    line: &mut Cursor<'_>,
    name: Token<'_>,
) -> Result<T, AsmError> {
    line.expect(":")?;
    line.integer(name.text)
}

/// As [`value`], for `:0` or `:1`.
pub(super) fn flag(line: &mut Cursor<'_>, name: Token<'_>) -> Result<bool, AsmError> {
    value::<u1>(line, name).map(bool::from)
}

/// As [`value`], for one of four variants.
pub(super) fn variant<T: Copy>(
    line: &mut Cursor<'_>,
    name: Token<'_>,
    variants: [T; 4],
) -> Result<T, AsmError> {
    Ok(variants[usize::from(value::<u2>(line, name)?)])
}

/// `prefix` and an index register's number, if they are next.
pub(super) fn cf_index(line: &mut Cursor<'_>, prefix: &str) -> Result<Option<CfIndex>, AsmError> {
    if !line.eat(prefix) {
        return Ok(None);
    }
    let indices = [CfIndex::Index0, CfIndex::Index1, CfIndex::Reserved];
    Ok(Some(indices[line.integer_in("an index register", 0..=indices.len() - 1)?]))
}
