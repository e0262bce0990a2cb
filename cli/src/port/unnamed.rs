//! Tells padding that a header declares (`unsigned : 5;`) from bits that it forgot.
//!
//! DWARF leaves unnamed bit-fields out, so both look like gaps. We give them names in a copy of the
//! preprocessed text, and let the compiler measure them there.

use super::c::{Kind, Unit, Unnamed};

const PREFIX: &str = "gpu_isa_unnamed_";
const TYPE_KEYWORDS: [&str; 9] = [
    "_Bool", "__int128", "bool", "char", "int", "long", "short", "signed", "unsigned",
];
/// Words that are neither a type's name nor a field's.
const FILLERS: [&str; 5] = ["__extension__", "const", "enum", "typename", "volatile"];
const ATTRIBUTES: [&str; 5] = [
    "__attribute__",
    "__attribute",
    "__declspec",
    "alignas",
    "_Alignas",
];

/// Splits off a word, a literal, a `#` line, `::` or one character.
fn token(text: &str) -> &str {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    let until = |end: Option<usize>| &text[..end.unwrap_or(text.len())];
    match text.chars().next() {
        Some('#') => until(text.find('\n')),
        Some(quote @ ('"' | '\'')) => {
            let mut escaped = true;
            let end = text.find(|c| {
                let closes = !escaped && c == quote;
                escaped = !escaped && c == '\\';
                closes
            });
            until(end.map(|end| end + 1))
        }
        Some('0'..='9') => until(text.find(|c| !is_word(c) && c != '\'')),
        Some(c) if is_word(c) => {
            let word = until(text.find(|c| !is_word(c)));
            let is_raw = matches!(word, "R" | "LR" | "uR" | "UR" | "u8R");
            let raw = text[word.len()..].strip_prefix('"').filter(|_| is_raw);
            raw.and_then(|raw| raw.split_once('('))
                .map_or(word, |(delimiter, _)| {
                    let close = format!("){delimiter}\"");
                    until(text.find(&close).map(|at| at + close.len()))
                })
        }
        _ if text.starts_with("::") => "::",
        _ => until(Some(text.ceil_char_boundary(1))),
    }
}

/// The tokens with their offsets, but for line markers and attributes.
fn tokens(source: &str) -> Vec<(usize, &str)> {
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    let mut attribute_depth = None;
    while !rest.is_empty() {
        let token = token(rest);
        attribute_depth = match (attribute_depth, token) {
            (Some(..=1), ")") => None,
            (Some(depth), "(") => Some(depth + 1),
            (Some(depth), ")") => Some(depth - 1),
            (None, _) if ATTRIBUTES.contains(&token) => Some(0),
            (None, _) if !token.starts_with('#') => {
                tokens.push((source.len() - rest.len(), token));
                None
            }
            (depth, _) => depth,
        };
        rest = rest[token.len()..].trim_start();
    }
    tokens
}

/// Whether a `{` after these tokens opens a struct, union or class.
fn opens_record(head: &[&str]) -> bool {
    let keyword = |token: &&str| matches!(*token, "struct" | "union" | "class");
    let start = head.iter().rposition(keyword);
    start.is_some_and(|start| !head[start..].iter().any(|t| matches!(*t, "(" | "=")))
        && !head.contains(&"enum")
}

/// Whether a `:` after these tokens of a member's declaration makes an unnamed bit-field.
fn lacks_name(head: &[&str]) -> bool {
    match head {
        [.., ","] => true,
        [.., last] if TYPE_KEYWORDS.contains(last) => true,
        // `enum name : uint8_t {` is no field.
        [] | ["enum" | "struct" | "class" | "union", _] => false,
        [only] => !matches!(*only, "struct" | "class"),
        [.., "::", _] => head.iter().skip(1).step_by(2).all(|token| *token == "::"),
        _ => false,
    }
}

/// The preprocessed source with a name for each unnamed bit-field, if it has any.
///
/// One of width 0 can't have a name, so it is followed by an array of length 0.
pub fn name_them(source: &str) -> Option<String> {
    let tokens = tokens(source);
    let (mut named, mut copied) = (String::new(), 0);
    let (mut in_record, mut head) = (Vec::new(), Vec::new());
    for (index, &(offset, token)) in tokens.iter().enumerate() {
        match token {
            "{" => in_record.push(opens_record(&head)),
            "}" => _ = in_record.pop(),
            ";" => {}
            ":" if matches!(head[..], ["public" | "protected" | "private"]) => {}
            _ => {
                let is_width = token == ":" && in_record.last() == Some(&true);
                let words = || head.iter().copied().filter(|word| !FILLERS.contains(word));
                if is_width && lacks_name(&Vec::from_iter(words())) {
                    let rest = &tokens[index + 1..];
                    let ends = |(_, token): &(_, &str)| matches!(*token, ";" | "," | "{");
                    let (width, end) = rest.split_at(rest.iter().position(ends)?);
                    let (at, insert) = match (is_zero(width), end[0]) {
                        (_, (_, "{")) => (offset, String::new()),
                        (true, (end, _)) => (end, format!(", {PREFIX}{index}[0]")),
                        (false, _) => (offset, format!(" {PREFIX}{index} ")),
                    };
                    if !insert.is_empty() {
                        named.extend([source.get(copied..at)?, &insert]);
                        copied = at;
                    }
                }
                head.push(token);
                continue;
            }
        }
        head.clear();
    }
    (copied > 0).then(|| named + &source[copied..])
}

fn is_zero(width: &[(usize, &str)]) -> bool {
    let is_blank = |token: &str| token.chars().all(|c| "()0xXuUlL".contains(c));
    width.iter().all(|(_, token)| is_blank(token)) && width.iter().any(|(_, t)| t.starts_with('0'))
}

/// Copies the widths that `named` has into `unit`. `None` if the two don't have the same records.
pub fn measure(unit: &mut Unit, named: &Unit) -> Option<()> {
    let mut twins = named.types.values().filter_map(|ty| ty.record());
    for record in unit.types.values_mut().filter_map(|ty| ty.record_mut()) {
        let (mut members, mut run) = (record.members.iter_mut(), Unnamed::default());
        for twin in &twins.next()?.members {
            if twin
                .name
                .as_ref()
                .is_some_and(|name| name.starts_with(PREFIX))
            {
                run.bits += named.width(twin);
                run.aligns |= named.width(twin) == 0;
            } else {
                let member = members.next().filter(|member| member.name == twin.name)?;
                member.before = std::mem::take(&mut run);
            }
        }
        record.tail = run;
    }
    Some(())
}

/// Older versions of clang describe a packed bit-field that is as wide as its type (`char x : 8`)
/// as a plain member, at the byte in which it starts. No plain member overlaps what is before it.
pub fn place_full_width_fields(unit: &mut Unit) {
    for id in Vec::from_iter(unit.types.keys().copied()) {
        let Kind::Struct(record) = &unit[id].kind else {
            continue;
        };
        let (mut members, mut end) = (record.members.clone(), 0u64);
        for member in &mut members {
            let (start, width) = (end.saturating_add(member.before.bits), unit.width(member));
            let is_number = matches!(unit[member.ty].kind, Kind::Int { .. } | Kind::Enum(_));
            if is_number && member.lsb < start && member.lsb == start / 8 * 8 {
                (member.lsb, member.bit_field) = (start, Some(width));
            }
            // The next member may lie in the tail of a base class.
            let is_base = member.name.is_none();
            end = member.lsb.saturating_add(if is_base { 0 } else { width });
        }
        if let Some(record) = unit.types.get_mut(&id).and_then(|ty| ty.record_mut()) {
            record.members = members;
        }
    }
}
