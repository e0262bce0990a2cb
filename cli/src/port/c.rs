//! A header's types, as the C compiler laid them out.

use std::collections::BTreeMap;
use std::ops::Index;
use std::path::PathBuf;

/// A type's offset in the debug information.
pub type Id = usize;

/// Every type of a translation unit.
#[derive(Default)]
pub struct Unit {
    pub types: BTreeMap<Id, Type>,
    /// The source files, by [`Source::file`].
    pub files: BTreeMap<u64, PathBuf>,
    pub is_cpp: bool,
}

/// Where something is declared.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Source {
    pub file: u64,
    pub line: u64,
}

pub struct Type {
    /// The tag, then the typedefs, with their C++ scopes. A type that has none is *inline*.
    pub names: Vec<String>,
    pub source: Source,
    pub bits: u64,
    pub kind: Kind,
}

pub enum Kind {
    Int {
        signed: bool,
    },
    Float,
    Enum(Vec<Enumerator>),
    /// The lengths are those of `x[2][3]`, in that order.
    Array {
        element: Id,
        lengths: Vec<u64>,
    },
    Struct(Record),
    Union(Record),
    /// A typedef or a qualifier. No member or array refers to one.
    Alias(Id),
    /// Declared, and never defined.
    Opaque,
    /// Anything else, with what to call it: "a pointer".
    Other(&'static str),
}

pub struct Enumerator {
    pub name: String,
    pub value: i128,
}

#[derive(Default)]
pub struct Record {
    pub members: Vec<Member>,
    /// What follows the last member.
    pub tail: Unnamed,
}

#[derive(Clone)]
pub struct Member {
    /// An anonymous struct or union has none, and neither has a base class.
    pub name: Option<String>,
    pub source: Source,
    pub ty: Id,
    pub lsb: u64,
    /// The width, if this is a bit-field.
    pub bit_field: Option<u64>,
    /// What lies between this and the member before.
    pub before: Unnamed,
}

/// A run of unnamed bit-fields.
#[derive(Clone, Copy, Default)]
pub struct Unnamed {
    pub bits: u64,
    /// One has width 0, which asks for the rest of its word to be skipped.
    pub aligns: bool,
}

impl Index<Id> for Unit {
    type Output = Type;

    /// An id that names no type stands for `void`.
    fn index(&self, id: Id) -> &Type {
        static VOID: Type = Type {
            names: Vec::new(),
            source: Source { file: 0, line: 0 },
            bits: 0,
            kind: Kind::Other("of an unknown type"),
        };
        self.types.get(&id).unwrap_or(&VOID)
    }
}

impl Unit {
    /// The type behind any typedefs and qualifiers.
    pub fn resolve(&self, mut id: Id) -> Id {
        while let Kind::Alias(target) = self[id].kind {
            id = target;
        }
        id
    }

    /// The size of a type in bits.
    pub fn bits(&self, mut id: Id) -> u64 {
        let mut count = 1u64;
        while let Kind::Array { element, lengths } = &self[id].kind {
            count = lengths.iter().fold(count, |n, len| n.saturating_mul(*len));
            id = *element;
        }
        count.saturating_mul(self[id].bits)
    }

    pub fn width(&self, member: &Member) -> u64 {
        member.bit_field.unwrap_or_else(|| self.bits(member.ty))
    }

    /// Whether a member can hold nothing: an array of no length, or an empty struct.
    pub fn is_empty(&self, member: &Member) -> bool {
        let ty = &self[member.ty];
        match (&ty.kind, ty.record()) {
            (Kind::Array { lengths, .. }, _) => lengths.contains(&0),
            (_, Some(record)) => ty.bits == 0 || record.members.is_empty(),
            _ => false,
        }
    }
}

impl Type {
    pub fn record(&self) -> Option<&Record> {
        match &self.kind {
            Kind::Struct(record) | Kind::Union(record) => Some(record),
            _ => None,
        }
    }

    pub fn record_mut(&mut self) -> Option<&mut Record> {
        match &mut self.kind {
            Kind::Struct(record) | Kind::Union(record) => Some(record),
            _ => None,
        }
    }

    /// Whether this is a struct, union or enum.
    pub fn is_tagged(&self) -> bool {
        matches!(self.kind, Kind::Struct(_) | Kind::Union(_) | Kind::Enum(_))
    }
}

/// A name without its C++ scopes.
pub fn unscoped(name: &str) -> &str {
    let mut depth = 0;
    let colon = name.rfind(|character| {
        depth += i32::from(character == '>') - i32::from(character == '<');
        character == ':' && depth == 0
    });
    &name[colon.map_or(0, |at| at + 1)..]
}
