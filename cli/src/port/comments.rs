//! The comment at the end of a field's line, which becomes its documentation.

use std::collections::HashMap;
use std::fs;

use super::c::{Source, Unit};

pub struct Comments<'a> {
    unit: &'a Unit,
    files: HashMap<u64, Vec<Option<String>>>,
}

impl<'a> Comments<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        let files = HashMap::new();
        Self { unit, files }
    }

    pub fn at(&mut self, source: Source) -> Option<String> {
        let lines = self.files.entry(source.file).or_insert_with(|| {
            // `#line` can name anything.
            let path = self.unit.files.get(&source.file).filter(|p| p.is_file());
            let bytes = path.and_then(|path| fs::read(path).ok());
            let bytes = bytes.unwrap_or_default();
            String::from_utf8_lossy(&bytes).lines().map(of).collect()
        });
        lines.get(source.line.checked_sub(1)? as usize)?.clone()
    }
}

/// The comment after a line's only declaration, as Markdown.
fn of(line: &str) -> Option<String> {
    let (code, rest) = line.split_once(';')?;
    let rest = rest.trim();
    let text = match rest.strip_prefix("//") {
        Some(text) => text,
        None => rest.strip_prefix("/*")?.strip_suffix("*/")?,
    };
    let words = text.trim_start_matches(['/', '*', '!', '<']);
    let mut markdown = String::new();
    for character in Vec::from_iter(words.split_whitespace()).join(" ").chars() {
        match character {
            '[' | ']' | '<' | '`' | '~' | '\\' => markdown.extend(['\\', character]),
            // Rust refuses those that change the direction of text.
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            _ if character.is_control() => {}
            _ => markdown.push(character),
        }
    }
    (!markdown.is_empty() && !code.contains([',', '{'])).then_some(markdown)
}
