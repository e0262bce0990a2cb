//! The module that we write.

use std::fmt;

use super::comments::Doc;

/// The type of a field.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Ty {
    Bool,
    Int {
        signed: bool,
        bits: u64,
    },
    Float {
        bits: u64,
    },
    Named(String),
    /// An enum that lacks a variant for some value.
    Fallible {
        name: String,
        bits: u64,
    },
    Array(Box<Ty>, u64),
}

impl Ty {
    pub fn unsigned(bits: u64) -> Self {
        let signed = false;
        Self::Int { signed, bits }
    }

    /// Whether it is signed and its width, if the type needs an integer from `gpu_instr`.
    pub fn import(&self) -> Option<(bool, u64)> {
        match *self {
            Self::Int { bits: 8 | 16 | 32 | 64 | 128, .. } => None,
            Self::Int { signed, bits } => Some((signed, bits)),
            Self::Fallible { bits, .. } => Self::unsigned(bits).import(),
            Self::Array(ref element, _) => element.import(),
            _ => None,
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Int { signed, bits } => write!(f, "{}{bits}", if *signed { 'i' } else { 'u' }),
            Self::Float { bits } => write!(f, "f{bits}"),
            Self::Named(name) => f.write_str(name),
            Self::Fallible { name, bits } => write!(f, "Result<{name}, u{bits}>"),
            Self::Array(element, len) => write!(f, "[{element}; {len}]"),
        }
    }
}

/// Why a field is there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Named,
    /// Unnamed bit-fields, the alignment of a plain member, or the rest of a union.
    Padding,
    /// Bits that the C may have forgotten.
    Missing,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    pub ty: Ty,
    pub lsb: u64,
    pub width: u64,
    pub role: Role,
}

/// What makes two structs or unions the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    pub is_union: bool,
    pub bits: u64,
    pub fields: Vec<Field>,
}

/// What is written above a field.
#[derive(Default)]
pub struct Remarks {
    pub doc: Doc,
    /// The C name, if ours is more than another case of it.
    pub alias: Option<String>,
    pub warnings: Vec<String>,
}

pub struct Record {
    pub doc: Doc,
    pub name: String,
    /// The C types that have this shape: names, or paths for inline types.
    pub origins: Vec<String>,
    pub aliases: Vec<String>,
    pub shape: Shape,
    /// One for each field.
    pub remarks: Vec<Remarks>,
    /// The C members that hold nothing.
    pub empty: Vec<String>,
}

pub struct Enum {
    pub doc: Doc,
    pub name: String,
    pub origin: String,
    pub aliases: Vec<String>,
    pub bits: u64,
    pub variants: Vec<(String, i128)>,
    /// Further names of variants, each with the variant's.
    pub synonyms: Vec<(String, String)>,
    /// The C names whose values don't fit.
    pub left_out: Vec<String>,
}

/// A C enum that can't be a Rust one.
pub struct Constants {
    pub remark: Option<String>,
    pub ty: Ty,
    pub values: Vec<(String, i128)>,
}

pub enum Item {
    Record(Record),
    Enum(Enum),
    Constants(Constants),
    /// A named C type with the shape of an earlier one.
    Same {
        name: String,
        origin: String,
        target: String,
    },
}

pub struct Module {
    /// The header's file name.
    pub header: String,
    /// Why each type that was skipped was.
    pub skipped: Vec<String>,
    pub items: Vec<Item>,
}
