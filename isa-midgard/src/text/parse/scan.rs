//! The pieces that every kind of instruction has: suffixes, lane letters and registers.

use isa_common::text::is_word_byte;
use isa_common::{AsmError, Cursor, Token, lookup};

use crate::operand::lower::List;
use crate::operand::{Lane, Reg, Swizzle};
use crate::text::error::{SyntaxError, fail};
use crate::text::names::{Alias, ELEMENTS};

pub(super) type Parsed<T> = Result<T, AsmError>;

/// Takes a dot and `name` if they are next.
#[inline]
pub(super) fn suffix(line: &mut Cursor<'_>, name: &str) -> bool {
    suffix_in(line, &[name]).is_some()
}

/// Takes a dot and one of the names that are not empty, and gives its index.
#[inline(always)]
pub(super) fn suffix_in(line: &mut Cursor<'_>, names: &[&str]) -> Option<usize> {
    line.sees(".").then(|| after_dot(line, names))?
}

fn after_dot(line: &mut Cursor<'_>, names: &[&str]) -> Option<usize> {
    let mut ahead = *line;
    ahead.take(1);
    let index = (names.iter()).position(|name| !name.is_empty() && ahead.eat_word(name))?;
    *line = ahead;
    Some(index)
}

/// Takes a dot and a word for which `read` has a value.
pub(super) fn suffix_with<T>(line: &mut Cursor<'_>, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let mut ahead = *line;
    let value = ahead.eat(".").then(|| read(ahead.word().text))??;
    *line = ahead;
    Some(value)
}

/// Confirms that no suffix is left. `allowed` lists those that could have stood here.
#[inline]
pub(super) fn end_suffixes(line: &mut Cursor<'_>, allowed: &'static str) -> Parsed<()> {
    if !line.sees(".") {
        return Ok(());
    }
    let start = line.take(1).start;
    line.word();
    Err(fail(line.span_since(start), SyntaxError::Suffix(allowed)))
}

/// The element that a letter names, in either case.
#[inline]
pub(super) const fn element(letter: u8) -> Option<u8> {
    static BY_LETTER: [Option<u8>; 256] = lookup!(256, None, |byte| {
        let (letters, mut element) = (ELEMENTS.as_bytes(), 0);
        while element < letters.len() && letters[element] != (byte as u8).to_ascii_lowercase() {
            element += 1;
        }
        if element < letters.len() { Some(element as u8) } else { None }
    });
    BY_LETTER[letter as usize]
}

pub(super) fn lane(letter: u8) -> Option<Lane> {
    Lane::ALL.get(usize::from(element(letter)?)).copied()
}

/// Takes `mark` and lane letters, if they are next and are not the name of a modifier.
#[inline(always)]
pub(super) fn letters<'s>(line: &mut Cursor<'s>, mark: u8) -> Option<Token<'s>> {
    static IS_LETTER: [bool; 256] = lookup!(256, false, |byte| {
        element(byte as u8).is_some() || matches!(byte as u8, b'~' | b'[' | b']' | b'(' | b')')
    });
    let rest = line.rest().strip_prefix(&[mark])?;
    let len = rest.iter().take_while(|byte| IS_LETTER[usize::from(**byte)]).count();
    let is_longer_word = rest.get(len).is_some_and(|byte| is_word_byte(*byte));
    let is = |name: &str| rest[..len].eq_ignore_ascii_case(name.as_bytes());
    if len == 0
        || is_longer_word
        || (matches!(len, 3 | 6) && (is("neg") || is("keeplo") || is("keephi")))
    {
        return None;
    }
    Some(line.take(1 + len).split_at(1).1)
}

/// Puts the elements that letters name into an empty list. `~` alone names none.
///
/// The list stays in its place, since a copy would wait for each of its bytes to be stored.
#[inline(always)]
pub(super) fn elements<'l>(letters: Token<'_>, list: &'l mut List<u8>) -> Parsed<&'l List<u8>> {
    if letters.text != "~" {
        for letter in letters.text.bytes() {
            list.push(element(letter).ok_or_else(|| bad_lanes(letters, "letters only"))?);
        }
    }
    Ok(list)
}

/// Takes a dot and four letters if they are next. Says whether they are of the upper half, which
/// only an operand that `has_halves` may be.
pub(super) fn swizzle(line: &mut Cursor<'_>, has_halves: bool) -> Parsed<(Swizzle, bool)> {
    let Some(letters) = letters(line, b'.') else {
        return Ok((Swizzle::IDENTITY, false));
    };
    let room = &mut List::default();
    let list = elements(letters, room)?;
    match (<[u8; 4]>::try_from(list.items()), half_of(list.items())) {
        (Ok(four), Some(upper)) if has_halves || !upper => {
            Ok((Swizzle::of(four.map(|element| Lane::ALL[usize::from(element % 4)])), upper))
        }
        _ if has_halves => Err(bad_lanes(letters, "four of xyzw, or four of efgh")),
        _ => Err(bad_lanes(letters, "four of xyzw")),
    }
}

/// Whether the elements are all of efgh, if they are all of that or all of xyzw.
pub(super) fn half_of(elements: &[u8]) -> Option<bool> {
    let all_in = |group| elements.iter().all(|element| element / 4 == group);
    [false, true].into_iter().find(|upper| all_in(u8::from(*upper)))
}

#[cold]
pub(super) fn bad_lanes(letters: Token<'_>, allowed: &'static str) -> AsmError {
    fail(letters.span(), SyntaxError::Lanes(allowed))
}

/// Takes a register. `name_here` gives the name of those that differ by direction.
#[inline]
pub(super) fn register(
    line: &mut Cursor<'_>,
    access: &'static str,
    name_here: impl Fn(Reg) -> &'static str,
) -> Parsed<Reg> {
    let name = line.expect_word("a register")?;
    let alias = || Alias::from_name(name.text).map(|alias| *alias.info());
    let Some(reg) = Reg::from_name(name.text).or_else(alias) else {
        return Err(name.unknown("register", Reg::ALL.iter().map(|reg| reg.name())));
    };
    if reg.differs_when_read() && !name.is(name_here(reg)) {
        return Err(fail(name.span(), SyntaxError::Direction(access)));
    }
    Ok(reg)
}
