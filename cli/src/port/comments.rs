//! The comment at the end of a declaration's line or right above it, as documentation.

use std::collections::HashMap;
use std::fs;

use super::c::{Source, Unit};

/// A longer comment is about more than one declaration.
const MAX_LINES: usize = 40;

/// Lines of Markdown.
pub type Doc = Vec<String>;

pub struct Comments<'a> {
    unit: &'a Unit,
    files: HashMap<u64, Vec<String>>,
    done: HashMap<(Source, bool), Doc>,
}

impl<'a> Comments<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        let (files, done) = (HashMap::new(), HashMap::new());
        Self { unit, files, done }
    }

    pub fn of_field(&mut self, source: Source) -> Doc {
        self.at(source, true)
    }

    pub fn of_type(&mut self, source: Source) -> Doc {
        self.at(source, false)
    }

    fn at(&mut self, source: Source, is_field: bool) -> Doc {
        let lines = self.files.entry(source.file).or_insert_with(|| {
            // `#line` can name anything.
            let path = self.unit.files.get(&source.file).filter(|p| p.is_file());
            let bytes = path.and_then(|path| fs::read(path).ok());
            let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
            let lines = text.trim_start_matches('\u{feff}').lines();
            lines.map(String::from).collect()
        });
        let find = || {
            let (before, rest) = lines.split_at_checked(source.line.checked_sub(1)? as usize)?;
            let line = rest.first()?;
            if !is_field {
                return above(before, line);
            }
            // The line must declare this field alone.
            let (code, end) = line.split_once(';')?;
            let is_alone = end.trim().is_empty() || end.trim_start().starts_with('/');
            if code.contains([',', '{']) || !is_alone {
                return None;
            }
            // Above `} name;` stands what is about the members within.
            after(end, &rest[1..]).or_else(|| above(before, line).filter(|_| !code.contains('}')))
        };
        let doc = self.done.entry((source, is_field));
        doc.or_insert_with(|| markdown(&find().unwrap_or_default())).clone()
    }
}

/// The comment that starts at the `end` of a line.
fn after(end: &str, below: &[String]) -> Option<String> {
    if end.trim_start().starts_with("//") {
        return Some(end.into());
    }
    let mut text = end.trim().strip_prefix("/*")?.to_owned();
    let mut below = below.iter().take(MAX_LINES);
    while !text.contains("*/") {
        text.extend(["\n", below.next()?]);
    }
    let (comment, rest) = text.split_once("*/")?;
    rest.trim().is_empty().then(|| comment.into())
}

/// The comment that has the lines right above `line` to itself.
fn above(before: &[String], line: &str) -> Option<String> {
    let before = &before[before.len().saturating_sub(MAX_LINES)..];
    let starts = |line: &String, opener| line.trim_start().starts_with(opener);
    let first = match before.last()?.trim_end().ends_with("*/") {
        true => before.iter().rposition(|line| line.contains("/*"))?,
        false => (before.iter().rposition(|line| !starts(line, "//"))).map_or(0, |code| code + 1),
    };
    let (top, text) = (before.get(first)?, before[first..].join("\n"));
    let text = text.trim_end().trim_end_matches("*/");
    // The file's first is about the file. One that is further in continues the line before.
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_own = first > 0 && starts(top, "/") && indent(top) <= indent(line);
    (is_own && describes(text)).then(|| text.into())
}

/// Whether a comment is no heading (`/* dword1 */`), licence or disabled code.
fn describes(comment: &str) -> bool {
    let text = bare(comment).to_lowercase();
    let start = text.trim_start_matches(['d', 'q']);
    let number = start.strip_prefix("word").or(start.strip_prefix('w'));
    let is_heading = number.is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric));
    let is_licence = text.contains("copyright") || text.contains("spdx-");
    !is_heading && !is_licence && !text.ends_with([':', ';'])
}

/// Without the comment's own signs.
fn bare(text: &str) -> &str {
    let text = text.trim().trim_start_matches(['/', '*', '!', '<']);
    text.trim_end_matches('*').trim()
}

fn markdown(comment: &str) -> Doc {
    let says_something = |line: &&str| line.contains(char::is_alphanumeric);
    let mut doc = Doc::new();
    for line in comment.lines().map(bare) {
        if says_something(&line) {
            doc.push(escaped(line));
        } else if doc.last().is_some_and(|last| !last.is_empty()) {
            doc.push(String::new());
        }
    }
    doc.pop_if(|last| last.is_empty());
    doc
}

fn escaped(line: &str) -> String {
    let mut words = Vec::new();
    for word in line.split_whitespace() {
        let mut text = String::new();
        for character in word.chars() {
            match character {
                '[' | ']' | '<' | '`' | '~' | '\\' => text.extend(['\\', character]),
                // Rust refuses those that change the direction of text.
                '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
                _ if character.is_control() => {}
                _ => text.push(character),
            }
        }
        // Clippy wants the lines after a list item or a quotation indented.
        let sign = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_item = matches!(sign, "." | ")") || matches!(&*text, "-" | "+" | "*");
        if words.is_empty() && (is_item || text.starts_with(['>', '#'])) {
            text.insert(if is_item { text.len() - 1 } else { 0 }, '\\');
        }
        // Rustdoc warns of a bare address.
        if let Some(at) = text.find("http://").or(text.find("https://")) {
            let end = text.trim_end_matches(['.', ',', ')']).len();
            text.insert(end, '>');
            text.insert(at, '<');
        }
        words.push(text);
    }
    words.join(" ")
}
