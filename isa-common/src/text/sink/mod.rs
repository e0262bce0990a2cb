//! Where listings are written.

mod bytes;
mod number;

use core::fmt::{self, Write};

use super::burst::{Burst, ROOM as SLACK};
use super::piece::{MAX_TEXT, Text};
use crate::{AnyReason, Finding, ListError, ListOptions};

/// How much text gathers before it is handed on. The buffer is on the stack.
const CHUNK: usize = 4096;

/// How much text a [`Mark`] keeps from being handed on.
const ERASABLE: usize = 1024;

/// A place in a listing to go back to.
#[derive(Clone, Copy, Debug)]
pub struct Mark(usize);

/// Streams a listing to a [`fmt::Write`], without allocating.
///
/// Writes don't return errors: a failure of the destination is reported once, at the end.
pub struct Sink<'a> {
    /// Has slack after `CHUNK`, so that one comparison covers several [`Text`]s.
    buffer: &'a mut [u8; CHUNK + SLACK],
    len: usize,
    /// Where in `buffer` the line starts. It wraps below 0 when that part is handed on.
    line_start: usize,
    out: &'a mut dyn Write,
    options: ListOptions,
    outcome: Result<(), ListError>,
}

impl Sink<'_> {
    /// Runs a printer.
    ///
    /// # Errors
    /// The destination failed, or the printer met a [`fault`](Self::fault).
    pub fn run(
        out: &mut dyn Write,
        options: ListOptions,
        print: impl FnOnce(&mut Sink<'_>),
    ) -> Result<(), ListError> {
        let mut sink = Sink {
            buffer: &mut [0; CHUNK + SLACK],
            len: 0,
            line_start: 0,
            out,
            options,
            outcome: Ok(()),
        };
        print(&mut sink);
        sink.drain();
        sink.outcome
    }

    /// Runs a printer for a `Display` impl: `{}` is the lossless text, and `{:#}` the plain one.
    ///
    /// # Errors
    /// The formatter failed.
    pub fn display(f: &mut fmt::Formatter<'_>, print: impl FnOnce(&mut Sink<'_>)) -> fmt::Result {
        let options = ListOptions { plain: f.alternate(), ..ListOptions::default() };
        match Sink::run(f, options, print) {
            Err(ListError::Write) => Err(fmt::Error),
            _ => Ok(()),
        }
    }

    /// What the caller asked for.
    #[inline]
    pub fn options(&self) -> ListOptions {
        self.options
    }

    /// Whether to leave out what the reference syntax hides.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.options.plain
    }

    /// Writes a padded string. This is the fast way to write one that a table holds.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, text: &Text<N>) -> &mut Self {
        self.copy(&text.bytes, text.len.into())
    }

    /// Writes several padded strings, of at most 255 bytes in all, with one check for room.
    #[inline(always)]
    pub fn put_all<const N: usize, const K: usize>(&mut self, texts: [&Text<N>; K]) -> &mut Self {
        const { assert!(N * K <= u8::MAX as usize) };
        self.burst(
            #[inline(always)]
            |burst| {
                for text in texts {
                    burst.put(text);
                }
            },
        )
    }

    /// Writes strings of several sizes, of at most 255 bytes in all, with one check for room.
    #[inline(always)]
    pub fn burst(&mut self, write: impl FnOnce(&mut Burst<'_>)) -> &mut Self {
        let start = self.room();
        let Some(room) = self.buffer[start..].first_chunk_mut() else {
            unreachable!("the buffer has slack after any position that `room` gives")
        };
        let mut burst = Burst { room, len: 0, line_start: None };
        write(&mut burst);
        self.len = start + usize::from(burst.len);
        if let Some(line_start) = burst.line_start {
            self.line_start = start + usize::from(line_start);
        }
        self
    }

    /// Writes a string of at most 64 bytes if the condition holds, without a branch.
    #[inline(always)]
    pub fn put_if<const N: usize>(&mut self, condition: bool, text: &Text<N>) -> &mut Self {
        self.copy(&text.bytes, usize::from(text.len) * usize::from(condition))
    }

    /// Writes any string. A literal is as fast as a [`Text`].
    #[inline(always)]
    pub fn str(&mut self, text: &str) -> &mut Self {
        if text.len() > MAX_TEXT {
            self.long_str(text);
            return self;
        }
        self.copy(text.as_bytes(), text.len())
    }

    /// Writes a literal if the condition holds, without a branch.
    #[inline(always)]
    pub fn str_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if text.len() > MAX_TEXT {
            return self.str(if condition { text } else { "" });
        }
        self.copy(text.as_bytes(), text.len() * usize::from(condition))
    }

    /// Writes one character.
    #[inline(always)]
    pub fn char(&mut self, character: char) -> &mut Self {
        if character.is_ascii() {
            self.copy(&[character as u8], 1)
        } else {
            self.str(character.encode_utf8(&mut [0; 4]))
        }
    }

    /// Writes any value through `core::fmt`, which is slow: keep it for rare lines.
    #[cold]
    pub fn show(&mut self, value: impl fmt::Display) -> &mut Self {
        if write!(self, "{value}").is_err() {
            self.outcome = Err(ListError::Write);
        }
        self
    }

    /// Ends the line.
    #[inline(always)]
    pub fn newline(&mut self) -> &mut Self {
        self.str("\n");
        self.line_start = self.len;
        self
    }

    /// How many bytes the line has, not counting what [`begin`](Self::begin) wrote.
    #[inline(always)]
    pub fn column(&self) -> usize {
        self.len.wrapping_sub(self.line_start)
    }

    /// What the line has from a [column](Self::column) on, to keep a number that was slow to
    /// format. It is `None` if that is too long, or handed on already.
    #[inline(always)]
    pub fn since<const N: usize>(&self, column: usize) -> Option<Text<N>> {
        let start = self.line_start.wrapping_add(column);
        let len = self.len.checked_sub(start).filter(|len| *len <= N)?;
        Some(Text { bytes: *self.buffer[start..].first_chunk()?, len: len as u8 })
    }

    /// Writes spaces up to a column: at least one, and at most 64.
    #[inline(always)]
    pub fn pad_to(&mut self, column: usize) -> &mut Self {
        match column.wrapping_sub(self.column()) {
            spaces @ 1..=16 => self.copy(&[b' '; 16], spaces),
            spaces @ 17..=32 => self.copy(&[b' '; 32], spaces),
            spaces => self
                .copy(&[b' '; MAX_TEXT], spaces.cast_signed().clamp(1, MAX_TEXT as isize) as usize),
        }
    }

    /// Marks the start of a line, for a printer that finds faults as it writes.
    ///
    /// Up to 1,024 bytes after it can be taken back with [`erase_since`](Self::erase_since).
    #[inline(always)]
    pub fn mark(&mut self) -> Mark {
        if self.len > CHUNK - ERASABLE {
            self.drain();
        }
        Mark(self.len)
    }

    /// Takes back what was written since the last [`mark`](Self::mark).
    #[cold]
    pub fn erase_since(&mut self, mark: Mark) -> &mut Self {
        self.len = self.len.min(mark.0);
        self.line_start = self.len;
        self
    }

    /// Notes that the input has a fault at a byte offset. The listing goes on.
    #[cold]
    pub fn fault(&mut self, offset: usize, reason: impl Into<AnyReason>) {
        match &mut self.outcome {
            Ok(()) => {
                let first = Finding::error(offset, reason);
                self.outcome = Err(ListError::Faulty { first, count: 1 });
            }
            Err(ListError::Faulty { count, .. }) => *count += 1,
            Err(ListError::Write) => {}
        }
    }

    /// Copies all of `padded`, at most `MAX_TEXT` bytes, and keeps the first `len`.
    #[inline(always)]
    fn copy(&mut self, padded: &[u8], len: usize) -> &mut Self {
        let at = self.room();
        self.buffer[at..at + padded.len()].copy_from_slice(padded);
        self.len = at + len;
        self
    }

    /// The end of the text, after which `SLACK` bytes are free.
    #[inline(always)]
    fn room(&mut self) -> usize {
        if self.len > CHUNK {
            self.drain();
            return 0;
        }
        self.len
    }

    #[cold]
    fn long_str(&mut self, text: &str) {
        self.drain();
        self.line_start = self.line_start.wrapping_sub(text.len());
        hand_on(self.out, &mut self.outcome, Some(text));
    }

    #[cold]
    #[inline(never)]
    fn drain(&mut self) {
        let text = simdutf8::basic::from_utf8(&self.buffer[..self.len]).ok();
        hand_on(self.out, &mut self.outcome, text);
        self.line_start = self.line_start.wrapping_sub(self.len);
        self.len = 0;
    }
}

fn hand_on(out: &mut dyn Write, outcome: &mut Result<(), ListError>, text: Option<&str>) {
    let failed = matches!(outcome, Err(ListError::Write));
    if !failed && text.is_none_or(|text| out.write_str(text).is_err()) {
        *outcome = Err(ListError::Write);
    }
}

impl Write for Sink<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.str(text);
        Ok(())
    }
}
