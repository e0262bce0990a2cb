//! A layout as text.

use core::fmt::{self, Display, Formatter};

use super::{Bits, is_tagged, joined, kind_name, len, try_walk};
use crate::layout::{Kind, Layout, Node, Role, Step};

/// A line for each field at every depth, with its bits in the whole word. An enum has a line for
/// each variant.
#[derive(Clone, Copy, Debug)]
pub struct Table(pub &'static Layout);

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let layout = self.0;
        let tagged = if is_tagged(layout) { "tagged " } else { "" };
        let (kind, bits) = (kind_name(layout), layout.bits);
        let plural = if bits == 1 { "" } else { "s" };
        write!(f, "{layout}: {tagged}{kind}, {bits} bit{plural}")?;
        if !layout.aliases.is_empty() {
            write!(f, ", also called {}", joined(layout.aliases.iter(), ", "))?;
        }
        writeln!(f)?;
        match layout.kind {
            Kind::Enum { variants } => {
                let widest = variants.iter().map(|variant| len(variant.value)).max();
                let width = widest.unwrap_or(0).max("value".len());
                writeln!(f, "\n{:>width$}  variant", "value")?;
                (variants.iter()).try_for_each(|v| writeln!(f, "{:width$}  {}", v.value, v.name))
            }
            Kind::Struct { .. } | Kind::Union { .. } | Kind::Array { .. } => self.fields(f),
            _ => Ok(()),
        }
    }
}

impl Table {
    fn fields(self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut widths = ["bits", "field", "type"].map(str::len);
        self.0.walk(|node| {
            let lens = [len(Bits(node.place)), len(label(node)), len(node.layout)];
            widths = [0, 1, 2].map(|column| widths[column].max(lens[column]));
            is_worth_opening(node.layout)
        });
        let [bits, field, ty] = widths;
        writeln!(f, "\n{:>bits$}  {:field$}  type", "bits", "field")?;
        try_walk(self.0, |node| {
            let (range, label, note) = (Bits(node.place), label(node), note(node));
            let (before, after) = (bits - len(range), field - len(&label));
            write!(f, "{:before$}{range}  {label}{:after$}  {}", "", "", node.layout)?;
            if len(&note) > 0 {
                write!(f, "{:1$}  {note}", "", ty - len(node.layout))?;
            }
            writeln!(f)?;
            Ok(is_worth_opening(node.layout))
        })
    }
}

/// The type of an array of numbers says it all.
fn is_worth_opening(layout: &Layout) -> bool {
    match layout.kind {
        Kind::Array { element, .. } => is_worth_opening(element),
        _ => !layout.fields().is_empty(),
    }
}

fn label(node: &Node<'_>) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{:1$}", "", 2 * node.depth())?;
        match node.step {
            Step::Field(field) => f.write_str(field.name),
            Step::Index(index) => write!(f, "[{index}]"),
        }
    })
}

fn note(node: &Node<'_>) -> impl Display {
    fmt::from_fn(move |f| match (node.role, node.layout.kind) {
        (Role::Tag(value), _) => write!(f, "tag {value}"),
        (Role::MustBe(value), _) => write!(f, "must be {value}"),
        (Role::Padding, _) => f.write_str("padding"),
        (Role::Join(parts), _) => {
            let names = parts.iter().rev().map(|part| part.name);
            write!(f, "joins {}", joined(names, ", "))
        }
        (Role::Part, _) => f.write_str("part of a join"),
        (Role::Shared, _) => f.write_str("shared by the members"),
        (Role::Fallback, _) => f.write_str("if no other member's tags match"),
        (_, Kind::Union { tagged: true, .. }) => f.write_str("tagged union"),
        (_, Kind::Union { .. }) => f.write_str("union"),
        _ => Ok(()),
    })
}
