//! Tells padding that a header declares (`unsigned : 5;`) from bits that it forgot.
//!
//! DWARF leaves unnamed bit-fields out, so both look like gaps. We give them names in a copy of the
//! preprocessed text, and let the compiler measure them there.

use super::c::{Kind, Unit, Unnamed};

const PREFIX: &str = "gpu_isa_unnamed_";
const TYPE_KEYWORDS: [&str; 9] =
    ["_Bool", "__int128", "bool", "char", "int", "long", "short", "signed", "unsigned"];
/// Words that are neither a type's name nor a field's.
const FILLERS: [&str; 5] = ["__extension__", "const", "enum", "typename", "volatile"];
const ATTRIBUTES: [&str; 5] = ["__attribute__", "__attribute", "__declspec", "alignas", "_Alignas"];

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
            raw.and_then(|raw| raw.split_once('(')).map_or(word, |(delimiter, _)| {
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

/// What a pair of braces encloses.
#[derive(PartialEq)]
enum Body {
    Record,
    Enum,
    Other,
}

/// What a `{` after these tokens opens.
fn body(head: &[&str]) -> Body {
    let keyword = |token: &&str| matches!(*token, "struct" | "union" | "class" | "enum");
    match head.iter().rposition(keyword) {
        Some(start) if head[start..].iter().any(|t| matches!(*t, "(" | "=")) => Body::Other,
        Some(_) if head.contains(&"enum") => Body::Enum,
        Some(_) => Body::Record,
        None => Body::Other,
    }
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

/// What takes the place of an unnamed bit-field.
#[derive(Clone, Copy, PartialEq)]
pub enum StandIn {
    /// A named one, which keeps the layout that the header may assert. Width 0 can't have a name,
    /// so an array of length 0 follows it, and an expression for 0 doesn't compile.
    BitField,
    /// An array as long as it is wide. Static assertions are turned off.
    Array,
}

/// The preprocessed source with a name for each unnamed bit-field, if it has any.
pub fn name_them(source: &str, stand_in: StandIn) -> Option<String> {
    let tokens = tokens(source);
    // Each has an offset, how many bytes go, and what comes.
    let mut edits = Vec::new();
    let (mut bodies, mut head) = (Vec::new(), Vec::new());
    for (index, &(offset, token)) in tokens.iter().enumerate() {
        let words = || Vec::from_iter(head.iter().copied().filter(|word| !FILLERS.contains(word)));
        match token {
            "{" => bodies.push(body(&head)),
            // The enum is the type of what follows.
            "}" if bodies.pop() == Some(Body::Enum) => {
                head = vec![token];
                continue;
            }
            "}" | ";" => {}
            ":" if matches!(head[..], ["public" | "protected" | "private"]) => {}
            _ => {
                if token == ":" && bodies.last() == Some(&Body::Record) && lacks_name(&words()) {
                    let name = format!("{PREFIX}{index}");
                    match (width(&tokens[index + 1..]), stand_in) {
                        (None, _) => {}
                        (Some((_, end)), StandIn::Array) => {
                            edits.extend([(offset, 1, format!(" {name}[")), (end, 0, "]".into())]);
                        }
                        (Some((width, end)), _) if is_zero(width) => {
                            edits.push((end, 0, format!(", {name}[0]")));
                        }
                        _ => edits.push((offset, 0, format!(" {name} "))),
                    }
                }
                let is_assertion =
                    matches!(head.last(), Some(&"static_assert" | &"_Static_assert"));
                if token == "(" && is_assertion && stand_in == StandIn::Array {
                    edits.push((offset, 1, "(1 || ".into()));
                }
                head.push(token);
                continue;
            }
        }
        head.clear();
    }
    let (mut named, mut copied) = (String::new(), 0);
    for (offset, removed, text) in edits {
        named.extend([source.get(copied..offset)?, &text]);
        copied = offset + removed;
    }
    (copied > 0).then(|| named + &source[copied..])
}

/// The tokens of the width that `rest` starts with, and the offset after them. `None` if this is
/// the base of an enum or class instead.
fn width<'t, 's>(rest: &'t [(usize, &'s str)]) -> Option<(&'t [(usize, &'s str)], usize)> {
    let mut depth = 0;
    let len = rest.iter().position(|&(_, token)| {
        depth += i32::from(token == "(") - i32::from(token == ")");
        matches!(token, ";" | "{") || token == "," && depth == 0
    })?;
    let (offset, last) = rest[..len].last().filter(|_| rest[len].1 != "{")?;
    Some((&rest[..len], offset + last.len()))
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
            if twin.name.as_ref().is_some_and(|name| name.starts_with(PREFIX)) {
                let width = match &named[twin.ty].kind {
                    Kind::Array { lengths, .. } => lengths.iter().product(),
                    _ => named.width(twin),
                };
                run.bits += width;
                run.aligns |= width == 0;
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
