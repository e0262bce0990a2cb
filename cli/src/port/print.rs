//! The module as text, laid out as rustfmt would.

use std::collections::BTreeSet;
use std::fmt::{Display, Formatter, Result};

use super::names::escaped;
use super::rust::{Constants, Enum, Item, Module, Record, Role, Ty};
use crate::input::printable;

const LINE: usize = 100;

const CHECK: &str = r#"
    /// A field may gain a leading `_`, or keep its old name as a `#[doc(alias)]`.
    #[track_caller]
    fn check(layout: &gpu_instr::Layout, bits: u32, fields: &[(&str, u32, u32)]) {
        assert_eq!(layout.bits, bits, "the width of {layout}");
        for &(name, lsb, width) in fields {
            let found = layout.fields().iter().find(|field| {
                field.name.trim_start_matches('_') == name || field.aliases.contains(&name)
            });
            let place = found.map(|field| (field.lsb, field.width()));
            assert_eq!(place, Some((lsb, width)), "{layout}.{name}");
        }
    }
}
"#;

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let header = self.header.escape_debug();
        writeln!(f, "// Ported from {header} by `gpu-isa port`.")?;
        for reason in &self.skipped {
            comment(f, "// ", reason)?;
        }
        self.imports(f)?;
        for item in &self.items {
            writeln!(f)?;
            match item {
                Item::Record(record) => record.fmt(f)?,
                Item::Enum(item) => item.fmt(f)?,
                Item::Constants(constants) => constants.fmt(f)?,
                Item::Same { name, origin, target } => {
                    comment(f, "/// ", &format!("`{origin}`."))?;
                    writeln!(f, "pub type {name} = {target};")?;
                }
            }
        }
        self.test(f)
    }
}

impl Module {
    fn records(&self) -> impl Iterator<Item = &Record> {
        self.items.iter().filter_map(|item| match item {
            Item::Record(record) => Some(record),
            _ => None,
        })
    }

    fn imports(&self, f: &mut Formatter<'_>) -> Result {
        if self.items.iter().all(|i| matches!(i, Item::Constants(_))) {
            return Ok(());
        }
        let fields = self.records().flat_map(|record| &record.shape.fields);
        let integers: BTreeSet<_> = fields
            .filter_map(|field| field.ty.import())
            .map(|(signed, bits)| (!signed, bits))
            .collect();
        let mut names = vec!["gpu_instr".to_owned()];
        names.extend(integers.into_iter().map(|(unsigned, bits)| {
            let signed = !unsigned;
            Ty::Int { signed, bits }.to_string()
        }));
        let line = format!("use gpu_instr::{{{}}};", names.join(", "));
        match names.len() {
            1 => writeln!(f, "\nuse gpu_instr::gpu_instr;"),
            _ if line.len() < LINE - 1 => writeln!(f, "\n{line}"),
            _ => {
                writeln!(f, "\nuse gpu_instr::{{")?;
                fill(f, "    ", names.iter().map(|name| format!("{name},")))?;
                writeln!(f, "}};")
            }
        }
    }

    fn test(&self, f: &mut Formatter<'_>) -> Result {
        if self.records().next().is_none() {
            return Ok(());
        }
        f.write_str(
            "\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n    \
             /// Each field's name, lowest bit and width, as the C compiler laid them out.\n    \
             #[test]\n    #[rustfmt::skip]\n    fn fields_are_where_c_has_them() {\n",
        )?;
        for Record { name, shape, .. } in self.records() {
            writeln!(f, "        check({name}::LAYOUT, {}, &[", shape.bits)?;
            let named = shape.fields.iter().filter(|f| f.role == Role::Named);
            let rows = named.map(|f| format!("({:?}, {}, {}),", f.name, f.lsb, f.width));
            fill(f, "            ", rows)?;
            writeln!(f, "        ]);")?;
        }
        write!(f, "    }}\n{CHECK}")
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        type_doc(f, &self.doc, &quoted(&self.origins))?;
        attributes(f, self.shape.bits, &self.name, &self.aliases)?;
        let keyword = if self.shape.is_union { "union" } else { "struct" };
        writeln!(f, "pub {keyword} {} {{", self.name)?;
        for (field, remarks) in self.shape.fields.iter().zip(&self.remarks) {
            for warning in &remarks.warnings {
                comment(f, "    // ", &format!("Warning: {warning}."))?;
            }
            doc(f, "    ", &remarks.doc)?;
            if let Some(alias) = &remarks.alias {
                writeln!(f, "    #[doc(alias = {alias:?})]")?;
            }
            let visibility = if field.role == Role::Named { "pub " } else { "" };
            writeln!(f, "    {visibility}{}: {},", escaped(&field.name), field.ty)?;
        }
        if !self.empty.is_empty() {
            let text = format!("Left out, as holding nothing: {}.", quoted(&self.empty));
            comment(f, "    // ", &text)?;
        }
        writeln!(f, "}}")
    }
}

impl Display for Enum {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        type_doc(f, &self.doc, &format!("`{}`", self.origin))?;
        attributes(f, self.bits, &self.name, &self.aliases)?;
        writeln!(f, "pub enum {} {{", self.name)?;
        let largest = self.variants.iter().map(|(_, value)| *value).max();
        for (name, value) in &self.variants {
            writeln!(f, "    {name} = {},", literal(*value, largest))?;
        }
        if !self.left_out.is_empty() {
            let text = format!("Too large for the field: {}.", quoted(&self.left_out));
            comment(f, "    // ", &text)?;
        }
        writeln!(f, "}}")?;
        if self.synonyms.is_empty() {
            return Ok(());
        }
        writeln!(f, "\nimpl {} {{", self.name)?;
        for (name, variant) in &self.synonyms {
            writeln!(f, "    pub const {name}: Self = Self::{variant};")?;
        }
        writeln!(f, "}}")
    }
}

impl Display for Constants {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if let Some(remark) = &self.remark {
            comment(f, "// ", remark)?;
        }
        let largest = self.values.iter().map(|(_, value)| *value).max();
        for (name, value) in &self.values {
            let (ty, value) = (&self.ty, literal(*value, largest));
            writeln!(f, "pub const {name}: {ty} = {value};")?;
        }
        Ok(())
    }
}

/// Sets with large values are mostly flags and opcodes, which people write in hex.
fn literal(value: i128, largest: Option<i128>) -> String {
    match value >= 0 && largest > Some(99) {
        true => format!("{value:#x}"),
        false => value.to_string(),
    }
}

fn doc(f: &mut Formatter<'_>, indent: &str, lines: &[String]) -> Result {
    (lines.iter()).try_for_each(|line| writeln!(f, "{}", format!("{indent}/// {line}").trim_end()))
}

/// What the header says of a type, and what C calls it.
fn type_doc(f: &mut Formatter<'_>, lines: &[String], origins: &str) -> Result {
    doc(f, "", lines)?;
    f.write_str(if lines.is_empty() { "" } else { "///\n" })?;
    comment(f, "/// ", &format!("{origins}."))
}

fn attributes(f: &mut Formatter<'_>, bits: u64, name: &str, aliases: &[String]) -> Result {
    writeln!(f, "#[gpu_instr(bits = {bits})]")?;
    // Rust refuses an alias that is the name, or that holds a quote.
    let is_allowed = |alias: &&String| *alias != name && !alias.contains(['"', '\'']);
    for alias in BTreeSet::from_iter(aliases.iter().filter(is_allowed)) {
        writeln!(f, "#[doc(alias = {alias:?})]")?;
    }
    Ok(())
}

fn quoted(names: &[String]) -> String {
    format!("`{}`", names.join("`, `"))
}

fn comment(f: &mut Formatter<'_>, start: &str, text: &str) -> Result {
    fill(f, start, printable(text).split(' ').map(String::from))
}

/// Writes as many words on each line as fit.
fn fill(f: &mut Formatter<'_>, start: &str, words: impl Iterator<Item = String>) -> Result {
    let mut line = String::new();
    for word in words {
        if !line.is_empty() && start.len() + line.len() + word.len() >= LINE {
            writeln!(f, "{start}{}", line.trim_end())?;
            line.clear();
        }
        line.extend([&word, " "]);
    }
    writeln!(f, "{start}{}", line.trim_end())
}
