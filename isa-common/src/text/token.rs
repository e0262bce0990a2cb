//! Pieces of the source, and the errors about them.

use alloc::string::String;
use core::ops::Range;

use super::{AsmError, AsmErrorKind};
use crate::Named;

/// How much of a token an error message quotes, and how long a name can get a suggestion.
const QUOTED: usize = 48;

/// A piece of the source, with its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Token<'s> {
    /// The text.
    pub text: &'s str,
    /// Its byte offset in the source.
    pub start: usize,
}

impl<'s> Token<'s> {
    /// The source's bytes that it covers.
    #[inline]
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether it is this text, in any letter case.
    #[inline]
    pub fn is(self, text: &str) -> bool {
        crate::name_index::same_name(self.text.as_bytes(), text.as_bytes())
    }

    /// The parts before and after the last `separator`.
    #[inline]
    pub fn split_last(self, separator: char) -> Option<(Self, Self)> {
        let (head, tail) = self.text.rsplit_once(separator)?;
        let start = self.span().end - tail.len();
        Some((Self { text: head, ..self }, Self { text: tail, start }))
    }

    /// The first `len` bytes and the rest. Off a character boundary, the rest is empty.
    #[inline]
    pub fn split_at(self, len: usize) -> (Self, Self) {
        let (head, text) = self.text.split_at_checked(len).unwrap_or((self.text, ""));
        (Self { text: head, ..self }, Self { text, start: self.start + head.len() })
    }

    /// The variant that it spells.
    ///
    /// # Errors
    /// It is an unknown `what`; the error suggests the nearest name.
    #[inline]
    pub fn lookup<T: Named>(self, what: &'static str) -> Result<T, AsmError> {
        T::from_name(self.text).ok_or_else(|| self.unknown(what, T::ALL.iter().map(|v| v.name())))
    }

    /// An error about this token.
    #[cold]
    pub fn error(self, kind: impl Into<AsmErrorKind>) -> AsmError {
        AsmError::new(self.span(), kind)
    }

    /// The error that this is an unknown `what`, suggesting the nearest of the known names.
    #[cold]
    pub fn unknown<'n>(
        self,
        what: &'static str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> AsmError {
        let tolerated = self.text.len().div_ceil(3);
        let near = known
            .into_iter()
            .filter(|name| name.len().abs_diff(self.text.len()) <= tolerated)
            .filter_map(|name| Some((edit_distance(self.text, name)?, name)))
            .filter(|(distance, _)| *distance <= tolerated)
            .min_by_key(|(distance, name)| (*distance, name.len().abs_diff(self.text.len())));
        self.error(AsmErrorKind::Unknown {
            what,
            found: self.quoted(),
            near: near.map(|(_, name)| name.into()),
        })
    }

    /// The text for a message: of modest length, with invisible characters spelled out.
    pub fn quoted(self) -> String {
        let mut quoted = String::new();
        for (count, character) in self.text.chars().enumerate() {
            match character {
                _ if count == QUOTED => return quoted + "...",
                ' '..='~' => quoted.push(character),
                _ if character.is_alphanumeric() => quoted.push(character),
                _ => quoted.extend(character.escape_default()),
            }
        }
        quoted
    }
}

/// Case-blind edit distance, where swapping neighbours is one edit. `None` for a long name.
fn edit_distance(typed: &str, name: &str) -> Option<usize> {
    let (typed, name) = (typed.as_bytes(), name.as_bytes());
    if typed.len().max(name.len()) > QUOTED {
        return None;
    }
    let same = |t: usize, n: usize| typed[t].eq_ignore_ascii_case(&name[n]);
    let mut above: [u8; QUOTED + 1] = core::array::from_fn(|n| n as u8);
    let (mut two_above, mut row) = (above, above);
    for t in 0..typed.len() {
        row[0] = t as u8 + 1;
        for n in 0..name.len() {
            let mut best = (above[n] + u8::from(!same(t, n))).min(above[n + 1].min(row[n]) + 1);
            if t > 0 && n > 0 && same(t, n - 1) && same(t - 1, n) {
                best = best.min(two_above[n - 1] + 1);
            }
            row[n + 1] = best;
        }
        (two_above, above) = (above, row);
    }
    Some(above[name.len()].into())
}
