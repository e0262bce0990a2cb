//! A [`Layout`] as a text table, as JSON or as an SVG bit diagram. Needs the feature `render`.
//!
//! Each is a `Display` type, and none allocates.
//!
//! ```
//! use gpu_instr::layout::render::{Json, Svg, Table};
//! use gpu_instr::{gpu_instr, i5, u3};
//!
//! #[gpu_instr(bits = 8)]
//! struct Jump {
//!     offset: i5,
//!     #[tag(6)]
//!     _opcode: u3,
//! }
//!
//! assert_eq!(
//!     Table(Jump::LAYOUT).to_string(),
//!     "\
//! Jump: struct, 8 bits
//!
//! bits  field    type
//!  4:0  offset   i5
//!  7:5  _opcode  u3    tag 6
//! "
//! );
//! assert!(Json(Jump::LAYOUT).to_string().contains(r#""path": "offset""#));
//! assert!(Svg(Jump::LAYOUT).to_string().starts_with("<svg"));
//! ```

mod json;
mod svg;
mod table;

use core::fmt::{self, Display, Write};

pub use json::{Json, JsonIndex};
pub use svg::Svg;
pub use table::Table;

use super::{Kind, Layout, Place};

/// The bits of a field as hardware manuals write them: `5`, `7:3`, or `47,56:48` for a join,
/// highest part first.
#[derive(Clone, Copy, Debug)]
pub struct Bits(pub Place);

impl Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.0.ranges().count();
        for (lsb, width) in (0..count).rev().filter_map(|n| self.0.ranges().nth(n)) {
            if width > 1 {
                write!(f, "{}:", lsb + width - 1)?;
            }
            write!(f, "{lsb}{}", if lsb == self.0.lsb { "" } else { "," })?;
        }
        Ok(())
    }
}

/// What kind of type a layout has, in a word: `struct`, `union`, `enum`, `array`, `bool`,
/// `unsigned`, `signed` or `float`.
#[must_use]
pub const fn kind_name(layout: &Layout) -> &'static str {
    match layout.kind {
        Kind::Bool => "bool",
        Kind::Unsigned => "unsigned",
        Kind::Signed => "signed",
        Kind::Float => "float",
        Kind::Enum { .. } => "enum",
        Kind::Array { .. } => "array",
        Kind::Struct { .. } => "struct",
        Kind::Union { .. } => "union",
    }
}

const fn is_tagged(layout: &Layout) -> bool {
    matches!(layout.kind, Kind::Union { tagged: true, .. })
}

/// Hands each character of some text to a function.
fn each_char(text: impl Display, visit: impl FnMut(char) -> fmt::Result) -> fmt::Result {
    struct Chars<F>(F);

    impl<F: FnMut(char) -> fmt::Result> Write for Chars<F> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(&mut self.0)
        }
    }

    write!(Chars(visit), "{text}")
}

/// The number of characters in some text.
fn len(text: impl Display) -> usize {
    let mut len = 0;
    let counted = each_char(text, |_| {
        len += 1;
        Ok(())
    });
    counted.map_or(0, |()| len)
}

/// [`Layout::walk`] with a visitor that can fail.
fn try_walk(
    layout: &'static Layout,
    mut visit: impl FnMut(&super::Node<'_>) -> Result<bool, fmt::Error>,
) -> fmt::Result {
    let mut result = Ok(());
    layout.walk(|node| {
        let descend = result.and_then(|()| visit(node));
        result = descend.map(drop);
        descend == Ok(true)
    });
    result
}

/// Writes items with something between them.
fn joined(items: impl Iterator<Item: Display> + Clone, between: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let mut items = items.clone().enumerate();
        items.try_for_each(|(n, item)| write!(f, "{}{item}", if n == 0 { "" } else { between }))
    })
}
