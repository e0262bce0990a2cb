//! The scanner under every assembler.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{AsmError, AsmErrorKind, AsmErrors, Token};
use crate::Named;
use crate::name_index::same_name;

/// Whether a byte can be part of a word: a letter, a digit or `_`.
#[inline(always)]
pub fn is_word_byte(byte: u8) -> bool {
    static WORD: [bool; 256] = crate::lookup!(256, false, |byte| matches!(
        byte as u8,
        b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_'
    ));
    WORD[usize::from(byte)]
}

/// Reads assembly text, a token at a time.
///
/// It always stands at the start of a token or at the end of a line: blanks, `// line` and
/// `/* block */` comments are skipped after each token. Keywords match in any letter case. LF, CRLF
/// and CR all end a line. It is `Copy`, so looking ahead is trying a copy.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'s> {
    source: &'s str,
    at: usize,
    token_end: usize,
    /// A further byte that starts a line comment, or a blank.
    comment: u8,
}

impl<'s> Cursor<'s> {
    /// Starts at the first token. `comment` is a further byte that starts a line comment.
    pub fn new(source: &'s str, comment: Option<u8>) -> Self {
        let mut cursor = Self { source, at: 0, token_end: 0, comment: comment.unwrap_or(b' ') };
        cursor.advance(0);
        cursor.skip_lines();
        cursor
    }

    /// Calls `statement` for each line that has tokens, and gathers the errors.
    ///
    /// `statement` must read up to the end of a line. After an error, the next line is read, until
    /// there are more than [`AsmErrors::MAX`].
    pub fn statements(
        mut self,
        mut statement: impl FnMut(&mut Self) -> Result<(), AsmError>,
    ) -> Vec<AsmError> {
        let mut errors = Vec::new();
        while self.skip_lines() {
            if let Err(error) = statement(&mut self).and_then(|()| self.expect_line_end()) {
                errors.push(error);
                if errors.len() > AsmErrors::MAX {
                    break;
                }
                self.recover();
            }
        }
        errors
    }

    /// Moves over line ends to the next token, and says whether there is one.
    #[inline]
    pub fn skip_lines(&mut self) -> bool {
        let token_end = self.token_end;
        loop {
            match self.rest() {
                [] => return false,
                [b'\n' | b'\r', ..] => self.advance(1),
                // Joining files leaves byte order marks at the starts of lines.
                [0xef, 0xbb, 0xbf, ..] => self.advance(3),
                _ => return true,
            }
            self.token_end = token_end;
        }
    }

    /// The next byte in lower case; `\n` at the end of a line or of the source.
    #[inline(always)]
    pub fn peek(&self) -> u8 {
        match self.source.as_bytes().get(self.at) {
            None | Some(b'\r') => b'\n',
            Some(byte) => byte.to_ascii_lowercase(),
        }
    }

    /// The source from here to its end, for syntax that these methods don't cover.
    #[inline(always)]
    pub fn rest(&self) -> &'s [u8] {
        self.source.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Whether the line has no more tokens.
    #[inline(always)]
    pub fn at_line_end(&self) -> bool {
        matches!(self.rest(), [] | [b'\n' | b'\r', ..])
    }

    /// The next token's byte offset.
    #[inline(always)]
    pub fn position(&self) -> usize {
        self.at
    }

    /// Goes back to an earlier [`position`](Self::position).
    #[inline]
    pub fn rewind(&mut self, position: usize) {
        self.at = position;
        self.token_end = position;
    }

    /// A copy whose source ends after `len` more bytes, for a token whose extent is known.
    #[inline]
    #[must_use]
    pub fn limited(self, len: usize) -> Self {
        let end = self.source.floor_char_boundary(self.at.saturating_add(len));
        let source = &self.source[..end];
        Self { source, ..self }
    }

    /// Takes `len` bytes as a token. They must end on a character boundary.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> Token<'s> {
        let start = self.at;
        let text = self.source.get(start..start.saturating_add(len)).unwrap_or_default();
        self.advance(text.len());
        Token { text, start }
    }

    /// Takes the run of bytes that `wanted` accepts, which may be empty.
    #[inline(always)]
    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> Token<'s> {
        let rest = self.rest();
        let len = rest.iter().position(|byte| !wanted(*byte));
        self.take(len.unwrap_or(rest.len()))
    }

    /// Takes letters, digits and `_`; there may be none.
    #[inline]
    pub fn word(&mut self) -> Token<'s> {
        self.take_while(is_word_byte)
    }

    /// Takes `text` if it is next, whatever follows it.
    #[inline(always)]
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        if found {
            self.advance(text.len());
        }
        found
    }

    /// Takes `word` if it is next and is not the start of a longer word.
    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found =
            self.sees(word) && !self.rest().get(word.len()).is_some_and(|next| is_word_byte(*next));
        if found {
            self.advance(word.len());
        }
        found
    }

    /// Whether `text` is next.
    #[inline(always)]
    pub fn sees(&self, text: &str) -> bool {
        let next = self.rest().get(..text.len());
        next.is_some_and(|next| same_name(text.as_bytes(), next))
    }

    /// Takes `text`.
    ///
    /// # Errors
    /// Something else is next.
    #[inline(always)]
    pub fn expect(&mut self, text: &str) -> Result<(), AsmError> {
        if self.eat(text) { Ok(()) } else { Err(self.expected_literal(text)) }
    }

    /// Confirms that the line has no more tokens.
    ///
    /// # Errors
    /// It has.
    #[inline]
    pub fn expect_line_end(&self) -> Result<(), AsmError> {
        if self.at_line_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// Takes a word, which must be there. `what` is for the error: "a label".
    ///
    /// # Errors
    /// No word is next.
    #[inline]
    pub fn expect_word(&mut self, what: &str) -> Result<Token<'s>, AsmError> {
        match self.rest() {
            [first, ..] if is_word_byte(*first) => Ok(self.word()),
            _ => Err(self.expected(what)),
        }
    }

    /// Takes a word that spells a variant. `what` is for the error: "type".
    ///
    /// # Errors
    /// No word is next, or an unknown one.
    #[inline]
    pub fn named<T: Named>(&mut self, what: &'static str) -> Result<T, AsmError> {
        let word = self.word();
        match T::from_name(word.text) {
            Some(variant) => Ok(variant),
            None if word.text.is_empty() => Err(self.expected(&format!("the {what}"))),
            None => word.lookup(what),
        }
    }

    /// Takes `name:` if it is next. The name does not start with a digit.
    #[inline]
    pub fn label_definition(&mut self) -> Option<Token<'s>> {
        let mut ahead = *self;
        let name = ahead.word();
        let named = name.text.bytes().next().is_some_and(|b| !b.is_ascii_digit());
        (named && ahead.eat(":")).then(|| {
            *self = ahead;
            name
        })
    }

    /// What was read since an earlier [`position`](Self::position), as one token.
    #[inline]
    pub fn since(&self, start: usize) -> Token<'s> {
        let text = self.source.get(start..self.token_end).unwrap_or_default();
        Token { text, start }
    }

    /// The span of [`since`](Self::since).
    #[inline]
    pub fn span_since(&self, start: usize) -> Range<usize> {
        start..self.token_end.max(start)
    }

    /// An error about what was read since an earlier [`position`](Self::position).
    #[cold]
    pub fn error_since(&self, start: usize, kind: impl Into<AsmErrorKind>) -> AsmError {
        AsmError::new(self.span_since(start), kind)
    }

    /// The error that `expected` ("a register") has to stand where the next token does.
    #[cold]
    #[inline(never)]
    pub fn expected(&self, expected: &str) -> AsmError {
        let mut ahead = *self;
        if self.sees("/*") {
            return AsmError::new(self.at..self.at + 2, AsmErrorKind::OpenComment);
        }
        let (span, found) = if self.at_line_end() {
            let end = self.token_end.min(self.at);
            (end..end, String::from("the end of the line"))
        } else {
            let mut token = ahead.word();
            if token.text.is_empty() {
                token = ahead.take(self.source.ceil_char_boundary(self.at + 1) - self.at);
            }
            (token.span(), format!("`{}`", token.quoted()))
        };
        let expected = expected.into();
        AsmError::new(span, AsmErrorKind::Expected { expected, found })
    }

    #[cold]
    #[inline(never)]
    fn expected_literal(&self, text: &str) -> AsmError {
        self.expected(&format!("`{text}`"))
    }

    /// Moves past `len` bytes and the blanks and comments after them.
    #[inline(always)]
    pub(super) fn advance(&mut self, len: usize) {
        let bytes = self.source.as_bytes();
        let mut at = self.at + len;
        self.token_end = at;
        while bytes.get(at) == Some(&b' ') {
            at += 1;
        }
        self.at = at;
        if matches!(bytes.get(at), Some(&byte) if matches!(byte, b'\t' | b'/') || byte == self.comment)
        {
            self.skip_comments();
        }
    }

    #[inline(never)]
    fn skip_comments(&mut self) {
        loop {
            let rest = self.rest();
            let line = || memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            self.at += match rest {
                [b' ' | b'\t', ..] => 1,
                [b'/', b'/', ..] => line(),
                [b'/', b'*', body @ ..] => match comment_end(body) {
                    Some(end) => end + "/**/".len(),
                    // It stays as the next token, which nothing accepts.
                    None => return,
                },
                [first, ..] if *first == self.comment => line(),
                _ => return,
            };
        }
    }

    /// Skips the rest of a faulty line.
    #[cold]
    fn recover(&mut self) {
        while !self.at_line_end() {
            if self.sees("/*") {
                self.at = self.source.len();
            } else {
                self.advance(1);
            }
        }
    }
}

fn comment_end(body: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'*', body).find(|star| body.get(star + 1) == Some(&b'/'))
}
