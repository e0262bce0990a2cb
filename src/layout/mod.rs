//! Reflection: where a type's bits are and what they mean.
//!
//! Every `#[gpu_instr]` type has a [`Layout`] in its `LAYOUT` constant. [`Layout::walk`] and its
//! shorthands visit the fields, and a [`Place`] reads and writes one in little-endian bytes.

mod place;
#[cfg(feature = "render")]
pub mod render;
mod value;
mod walk;

use core::fmt;

pub use place::{Place, WriteError};
pub use value::Value;
pub use walk::{Node, Step};

/// A type's width and meaning.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The type's name. It is empty for integers and arrays, which `Display` spells out.
    pub name: &'static str,
    /// The type's `#[doc(alias)]` names.
    pub aliases: &'static [&'static str],
    /// The width in bits.
    pub bits: u32,
    /// What the bits mean. A newtype has the kind of the type that it wraps.
    pub kind: Kind,
    /// Prints raw bits through the type's own `Debug`, where it has one.
    pub debug: Option<fn(u64, &mut fmt::Formatter<'_>) -> fmt::Result>,
}

/// What a type's bits mean.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A `bool`.
    Bool,
    /// An unsigned integer, or a `custom` type.
    Unsigned,
    /// A two's complement integer.
    Signed,
    /// An `f32` or `f64`.
    Float,
    /// An enum, which may have holes.
    Enum {
        /// In the order of declaration.
        variants: &'static [Variant],
    },
    /// An array, with element 0 in the lowest bits.
    Array {
        /// The type of each element.
        element: &'static Layout,
        /// The number of elements.
        len: u32,
    },
    /// A struct.
    Struct {
        /// In the order of declaration.
        fields: &'static [Field],
    },
    /// A union.
    Union {
        /// Its members and shared fields, in the order of declaration.
        fields: &'static [Field],
        /// Whether tags tell the members apart.
        tagged: bool,
    },
}

/// A variant of an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Its name in Rust.
    pub name: &'static str,
    /// Its discriminant.
    pub value: u64,
}

/// A field of a struct, or a member or shared field of a union.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The name as declared, with any leading `_` and without `r#`.
    pub name: &'static str,
    /// The field's `#[doc(alias)]` names.
    pub aliases: &'static [&'static str],
    /// The lowest bit, counted within the parent. A join has that of its first part.
    pub lsb: u32,
    /// The field's type, and with it its width.
    pub layout: &'static Layout,
    /// What the field is for.
    pub role: Role,
}

/// What a field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An ordinary field, or an element of an array.
    Plain,
    /// A field named `_something`, with no `#[tag]` or `#[must_be]`.
    Padding,
    /// `#[tag]`, with its raw bits.
    Tag(u128),
    /// `#[must_be]`, with its raw bits.
    MustBe(u128),
    /// `#[join]`, with its parts from the lowest up. It takes no space.
    Join(&'static [Part]),
    /// A field that a join includes.
    Part,
    /// A member of a union.
    Member,
    /// The `#[fallback]` member of a tagged union, which has the bits that no other claims.
    Fallback,
    /// A field of all members that a union declares again. It takes no space.
    Shared,
}

/// One piece of a joined field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// The name of the field that holds it.
    pub name: &'static str,
    /// The lowest bit, counted within the struct.
    pub lsb: u32,
    /// The width in bits.
    pub width: u32,
}

impl Layout {
    /// The fields of a struct or union. Other types have none.
    #[must_use]
    pub const fn fields(&self) -> &'static [Field] {
        match self.kind {
            Kind::Struct { fields } | Kind::Union { fields, .. } => fields,
            _ => &[],
        }
    }

    /// The variants of an enum. Other types have none.
    #[must_use]
    pub const fn variants(&self) -> &'static [Variant] {
        match self.kind {
            Kind::Enum { variants } => variants,
            _ => &[],
        }
    }

    /// Whether this is a signed integer.
    #[must_use]
    pub const fn is_signed(&self) -> bool {
        matches!(self.kind, Kind::Signed)
    }

    /// Whether this is an enum that lacks a variant for some value.
    #[must_use]
    pub const fn has_holes(&self) -> bool {
        matches!(self.kind, Kind::Enum { variants } if (variants.len() as u128) >> self.bits == 0)
    }

    /// Whether this type has a `#[tag]` by which a tagged union can know it.
    ///
    /// A struct has its own tags and those of the structs within it. A union within a struct
    /// adds none: an unknown operand form doesn't change what kind of instruction this is.
    pub(crate) const fn has_tags(&self) -> bool {
        let fields = self.fields();
        let mut index = 0;
        while index < fields.len() {
            let field = &fields[index];
            if matches!(field.role, Role::Tag(_)) || field.lends_tags() && field.layout.has_tags() {
                return true;
            }
            index += 1;
        }
        false
    }

    /// The first tagged union among a struct's fields. Its tags serve a struct that has none.
    pub(crate) const fn tag_union(&self) -> Option<&'static Field> {
        let mut fields = self.fields();
        while let [field, rest @ ..] = fields {
            if let (Role::Plain, Kind::Union { tagged: true, .. }) = (field.role, field.layout.kind)
            {
                return Some(field);
            }
            fields = rest;
        }
        None
    }
}

/// The type as Rust spells it: `u11`, `[Src; 3]`.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name, self.kind) {
            ("", Kind::Array { element, len }) => write!(f, "[{element}; {len}]"),
            ("", Kind::Signed) => write!(f, "i{}", self.bits),
            ("", _) => write!(f, "u{}", self.bits),
            (name, _) => f.write_str(name),
        }
    }
}

impl Field {
    /// The width in bits.
    #[must_use]
    pub const fn width(&self) -> u32 {
        self.layout.bits
    }

    /// Whether tags within this field count as tags of its parent.
    pub(crate) const fn lends_tags(&self) -> bool {
        match self.role {
            Role::Member | Role::Fallback => true,
            Role::Plain => matches!(self.layout.kind, Kind::Struct { .. }),
            _ => false,
        }
    }
}
