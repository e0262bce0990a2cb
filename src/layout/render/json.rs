//! A layout as JSON.

use core::fmt::{self, Display, Formatter, Write};

use super::{each_char, is_tagged, joined, kind_name, try_walk};
use crate::layout::{Kind, Layout, Node, Role, Step};

/// Goes up when a key is removed or changes its meaning.
const VERSION: u32 = 1;

/// An object with the keys of the type and `fields`, a flat list of the fields at every depth.
///
/// | Where | Keys |
/// |---|---|
/// | The whole | `version` (1), `fields` |
/// | The whole and each field | `type`, `type_aliases`, `kind`, `width` |
/// | By kind | `tagged` (union), `length` (array), `variants` (enum; `name`, `value`) |
/// | Each field | `path`, `aliases`, `lsb` (in the whole word), `role`, `leaf` |
/// | By role | `value` (`tag`, `must_be`), `parts` (`join`; `name`, `lsb`, `width`, lowest first) |
#[derive(Clone, Copy, Debug)]
pub struct Json(pub &'static Layout);

impl Display for Json {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let keys = type_keys(self.0, ",\n  ");
        write!(f, "{{\n  \"version\": {VERSION},\n  {keys},\n  \"fields\": [")?;
        let mut comma = "";
        try_walk(self.0, |node| {
            write!(f, "{}\n    ", core::mem::replace(&mut comma, ","))?;
            field(f, node).map(|()| true)
        })?;
        f.write_str("\n  ]\n}\n")
    }
}

/// A list of types without their fields: `version`, and `types` with a `name` of your choosing
/// and the keys that [`Json`] has for a type.
#[derive(Clone, Copy, Debug)]
pub struct JsonIndex<'a, N>(pub &'a [(N, &'static Layout)]);

impl<N: Display> Display for JsonIndex<'_, N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let types = self.0.iter().map(|(name, layout)| {
            fmt::from_fn(move |f| {
                let (name, keys) = (string(name), type_keys(layout, ", "));
                write!(f, "\n    {{\"name\": {name}, {keys}}}")
            })
        });
        let types = joined(types, ",");
        writeln!(f, "{{\n  \"version\": {VERSION},\n  \"types\": [{types}\n  ]\n}}")
    }
}

fn type_keys(layout: &'static Layout, comma: &str) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "\"type\": {}{comma}", string(layout))?;
        write!(f, "\"type_aliases\": {}{comma}", strings(layout.aliases))?;
        write!(f, "\"kind\": \"{}\"{comma}", kind_name(layout))?;
        write!(f, "\"width\": {}", layout.bits)?;
        match layout.kind {
            Kind::Union { .. } => write!(f, "{comma}\"tagged\": {}", is_tagged(layout)),
            Kind::Array { len, .. } => write!(f, "{comma}\"length\": {len}"),
            Kind::Enum { variants } => {
                let variants = variants.iter().map(|variant| {
                    let (name, value) = (string(variant.name), variant.value);
                    fmt::from_fn(move |f| write!(f, "{{\"name\": {name}, \"value\": {value}}}"))
                });
                write!(f, "{comma}\"variants\": [{}]", joined(variants, ", "))
            }
            _ => Ok(()),
        }
    })
}

fn field(f: &mut Formatter<'_>, node: &Node<'_>) -> fmt::Result {
    let aliases = match node.step {
        Step::Field(field) => field.aliases,
        Step::Index(_) => &[],
    };
    let role = match node.role {
        Role::Plain => "plain",
        Role::Padding => "padding",
        Role::Tag(_) => "tag",
        Role::MustBe(_) => "must_be",
        Role::Join(_) => "join",
        Role::Part => "part",
        Role::Member => "member",
        Role::Fallback => "fallback",
        Role::Shared => "shared",
    };
    write!(f, "{{\"path\": {}, \"lsb\": {}", string(node), node.lsb)?;
    write!(f, ", \"role\": \"{role}\", \"leaf\": {}", node.is_leaf())?;
    write!(f, ", \"aliases\": {}", strings(aliases))?;
    match node.role {
        Role::Tag(value) | Role::MustBe(value) => write!(f, ", \"value\": {value}")?,
        Role::Join(parts) => {
            f.write_str(", \"parts\": [")?;
            for (index, (part, (lsb, width))) in parts.iter().zip(node.ranges()).enumerate() {
                let (comma, name) = (if index == 0 { "" } else { ", " }, string(part.name));
                write!(f, "{comma}{{\"name\": {name}, \"lsb\": {lsb}, \"width\": {width}}}")?;
            }
            f.write_char(']')?;
        }
        _ => {}
    }
    write!(f, ", {}}}", type_keys(node.layout, ", "))
}

fn strings(texts: &[&str]) -> impl Display {
    fmt::from_fn(move |f| write!(f, "[{}]", joined(texts.iter().map(string), ", ")))
}

fn string(text: impl Display) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        each_char(&text, |character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            ..' ' => write!(f, "\\u{:04x}", u32::from(character)),
            _ => f.write_char(character),
        })?;
        f.write_char('"')
    })
}
