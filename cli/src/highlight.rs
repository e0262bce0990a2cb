//! Colour for listings. It goes by the look of a line, so it serves every ISA.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use isa_common::text::is_word_byte;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const HINT: Style = AnsiColor::Cyan.on_default().bold();
const MNEMONIC: Style = Style::new().bold();
const LABEL: Style = AnsiColor::Magenta.on_default();
const NUMBER: Style = AnsiColor::Cyan.on_default();
const BRACED: Style = AnsiColor::Yellow.on_default();
const COMMENT: Style = Style::new().dimmed();

/// Colours whole lines on their way to `out`.
pub struct Highlighter<'a> {
    out: &'a mut dyn Write,
    line: String,
}

impl<'a> Highlighter<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, line: String::new() }
    }
}

impl Write for Highlighter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.split_inclusive('\n') {
            self.line.push_str(piece);
            if let Some(line) = self.line.strip_suffix('\n') {
                highlight(line, self.out)?;
                self.line.clear();
            }
        }
        Ok(())
    }
}

fn highlight(mut rest: &str, out: &mut dyn Write) -> fmt::Result {
    let mut before_mnemonic = true;
    while let Some(&first) = rest.as_bytes().first() {
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let word = || rest.bytes().take_while(|b| is_word_byte(*b) || *b == b'.').count();
        let (len, style) = match first {
            b'/' if rest.starts_with("//") => (rest.len(), COMMENT),
            b'/' if rest.starts_with("/*") => (through("*/"), COMMENT),
            b'{' => (through("}"), BRACED),
            b'(' if before_mnemonic => (through(")"), BRACED),
            b'0'..=b'9' => (word(), NUMBER),
            _ if word() == 0 => (rest.ceil_char_boundary(1), Style::new()),
            _ if !before_mnemonic => (word(), Style::new()),
            _ if rest[word()..].starts_with(':') => (word() + 1, LABEL),
            _ => {
                before_mnemonic = false;
                (word(), if rest.starts_with(".raw") { ERROR } else { MNEMONIC })
            }
        };
        let (token, tail) = rest.split_at(len);
        write!(out, "{style}{token}{style:#}")?;
        rest = tail;
    }
    out.write_char('\n')
}
