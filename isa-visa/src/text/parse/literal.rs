//! Names, strings, choices and immediates.

use alloc::vec::Vec;

use isa_common::text::is_word_byte;
use isa_common::{Cursor, Token, f16};

use super::{Parsed, Refusal};
use crate::operand::Vector;
use crate::program::Strings;
use crate::text::{ESCAPES, callee};
use crate::word::Type;

/// Takes a variable's name, which may be empty.
#[inline]
pub(super) fn variable<'s>(line: &mut Cursor<'s>) -> Token<'s> {
    line.take_while(|byte| is_word_byte(byte) || byte == b'%')
}

pub(super) fn is_label_byte(byte: u8) -> bool {
    is_word_byte(byte) || matches!(byte, b'$' | b'@' | b'?' | b'-')
}

/// Takes a label's name, which may be in quotes.
pub(super) fn label<'s>(line: &mut Cursor<'s>) -> Parsed<Token<'s>> {
    if line.peek() == b'"' {
        let (_, Token { text, start }) = string(line)?;
        return Ok(Token { text: &text[1..text.len() - 1], start: start + 1 });
    }
    let name = line.take_while(is_label_byte);
    if name.text.is_empty() { Err(line.expected("a label")) } else { Ok(name) }
}

/// Takes an identifier or a string literal that can be one of a routine's strings.
pub(super) fn name<'s>(line: &mut Cursor<'s>) -> Parsed<(Vec<u8>, Token<'s>)> {
    let (name, source) = word_or_string(line)?;
    confirm_name(&name, source).map(|()| (name, source))
}

/// As [`name`], for a function's, which may be [escaped](callee::escape).
pub(super) fn function<'s>(line: &mut Cursor<'s>) -> Parsed<(Vec<u8>, Token<'s>)> {
    let (name, source) = word_or_string(line)?;
    let name = callee::unescape(&name).unwrap_or(name);
    confirm_name(&name, source).map(|()| (name, source))
}

fn word_or_string<'s>(line: &mut Cursor<'s>) -> Parsed<(Vec<u8>, Token<'s>)> {
    match line.peek() {
        b'"' => string(line),
        _ => line.expect_word("a name").map(|word| (word.text.into(), word)),
    }
}

#[inline]
pub(super) fn confirm_name(name: &[u8], source: Token<'_>) -> Parsed {
    match name {
        _ if name.len() > Strings::MAX_LEN => {
            Err(source.error(Refusal::LongString(Strings::MAX_LEN)))
        }
        _ if name.contains(&0) => Err(source.error(Refusal::Zero)),
        _ => Ok(()),
    }
}

/// Takes a string literal, with C's escapes.
pub(super) fn string<'s>(line: &mut Cursor<'s>) -> Parsed<(Vec<u8>, Token<'s>)> {
    let (source, mut bytes, mut at) = (line.rest(), Vec::new(), 1);
    let expected = |at: usize, what: &str| {
        let mut there = *line;
        there.rewind(line.position() + at);
        there.expected(what)
    };
    loop {
        let (byte, len) = match source[at..] {
            [b'"', ..] => break,
            [] | [b'\n' | b'\r', ..] => return Err(expected(at, "the closing `\"`")),
            [b'\\', ref escaped @ ..] => escape(escaped)
                .ok_or_else(|| expected(at + 1, "an escape such as `\\\\` or `\\x7f`"))?,
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        at += len;
    }
    let token = line.take(at + 1);
    // A tool that reads other encodings as UTF-8 leaves this in place of the real bytes.
    if token.text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(token.error(Refusal::Encoding));
    }
    Ok((bytes, token))
}

/// The byte that the text after a backslash stands for, and the length with the backslash.
fn escape(text: &[u8]) -> Option<(u8, usize)> {
    let (prefix, radix, most) = match *text.first()? {
        b'x' => (1, 16, 2),
        b'0'..=b'7' => (0, 8, 3),
        b'?' => return Some((b'?', 2)),
        letter => {
            return ESCAPES.iter().find(|(known, _)| *known == letter).map(|(_, byte)| (*byte, 2));
        }
    };
    let digits = text[prefix..]
        .iter()
        .take(most)
        .take_while(|byte| char::from(**byte).is_digit(radix))
        .count();
    let byte =
        u8::from_str_radix(str::from_utf8(&text[prefix..prefix + digits]).ok()?, radix).ok()?;
    Some((byte, 1 + prefix + digits))
}

/// Takes the longest choice that is next.
pub(super) fn choice(line: &mut Cursor<'_>, choices: &[(u32, &str)]) -> Parsed<u32> {
    let ends_well = |name: &str| {
        let next = line.rest().get(name.len());
        !(name.ends_with(|last: char| last.is_ascii_digit())
            && next.is_some_and(u8::is_ascii_digit))
    };
    let seen = choices.iter().filter(|(_, name)| line.sees(name) && ends_well(name));
    let Some((code, name)) = seen.max_by_key(|(_, name)| name.len()) else {
        let allowed =
            isa_common::alternatives(choices.iter().map(|(_, name)| alloc::format!("`{name}`")));
        return Err(line.expected(&allowed));
    };
    line.eat(name);
    Ok(*code)
}

/// Takes `0x1f:ud`, `-3:w` or `1.5:f`.
pub(super) fn immediate(line: &mut Cursor<'_>) -> Parsed<Vector> {
    let mut number = *line;
    let negative = line.sign();
    let digits =
        line.take_while(|byte| is_word_byte(byte) || matches!(byte, b'.' | b'+' | b'-')).text;
    if !line.eat(":") {
        return Err(line.expected("`:` and the number's type"));
    }
    let ty: Type = line.named("type")?;
    let is_hex = matches!(digits.as_bytes(), [b'0', b'x' | b'X', ..]);
    let vector = match ty {
        Type::F | Type::Df | Type::Hf | Type::Bf if is_hex => {
            number.sign();
            let magnitude = Vector::immediate(ty, integer(&mut number, ty)?);
            if negative { -magnitude } else { magnitude }
        }
        Type::F | Type::Df | Type::Hf
            if digits != "0" && digits.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            return Err(line.error_since(number.position(), Refusal::WholeFloat));
        }
        Type::F => number.float::<f32>()?.into(),
        Type::Df => Vector::double(number.float()?),
        Type::Hf => number.float::<f16>()?.into(),
        Type::Bf => return Err(number.expected("`0x` and the bits")),
        _ => Vector::immediate(ty, integer(&mut number, ty)?),
    };
    number.expect(":").map(|()| vector)
}

/// Takes an integer that fits the type as a signed or an unsigned number, and returns what a file
/// stores for it: a narrow one is extended to 32 bits.
#[inline]
pub(super) fn integer(line: &mut Cursor<'_>, ty: Type) -> Parsed<u64> {
    let (before, span) = (*line, 1i128 << (ty.bytes() * u8::BITS));
    let extends = matches!(ty, Type::B | Type::W);
    // A listing shows a negative `b` or `w` as 32 bits.
    if extends
        && let Ok(bits) = line.integer::<u32>("")
        && (-span / 2..0).contains(&bits.cast_signed().into())
    {
        return Ok(bits.into());
    }
    *line = before;
    let value = line.integer_in("this type", -span / 2..=span - 1)?.rem_euclid(span);
    Ok(ty.extend(value as u64))
}
