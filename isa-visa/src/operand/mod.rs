//! Variables, and the ways in which an instruction names them.
//!
//! A [`Vector`] operand has a value for each channel, and a [`Dst`] is one that can be written. A
//! [`Raw`] operand is the payload of a message. A [`Var`] converts to all three:
//!
//! ```
//! use isa_visa::prelude::*;
//!
//! let (x, y) = (Var(32), Var(33));
//! let instr = add(Exec::SIMD8, x.step(Stride::S2).sat(), -y.at(1, 0), y.at(0, 3).scalar());
//! assert_eq!(
//!     instr.to_string(),
//!     "add.sat (M1, 8) V32(0,0)<2> (-)V33(1,0)<1;1,0> V33(0,3)<0;1,0>"
//! );
//! ```

mod variable;
mod vector;

pub use self::variable::{Addr, Sampler, Storage, Surface, Var};
pub(crate) use self::variable::{PREDEFINED, PREDEFINED_SURFACES};
pub use self::vector::{Dst, Lanes, Location, Vector};
use crate::program::StringId;

/// What stands in one [`Slot`](crate::op::Slot) of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A number, a choice or a packed word.
    Field(u32),
    /// A value for each channel.
    Vector(Vector),
    /// A message's payload.
    Raw(Raw),
    /// A surface.
    Surface(Surface),
    /// A sampler.
    Sampler(Sampler),
    /// An index into [`Routine::labels`](crate::program::Routine::labels).
    Label(u16),
    /// A file's or a function's name.
    String(StringId),
}

/// A variable from a byte offset on, with no type or region: `x.32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "raw_opnd")]
pub struct Raw {
    /// The variable.
    pub var: Var,
    /// The first byte.
    pub offset: u16,
}

impl From<Var> for Raw {
    fn from(var: Var) -> Self {
        Self { var, offset: 0 }
    }
}

macro_rules! operands {
    ($($variant:ident: $($from:ty),+;)+) => {$($(
        impl From<$from> for Operand {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)+};
}

operands! {
    Field: u32, bool;
    Vector: Vector, Dst, Lanes, f32;
    Raw: Raw, Var;
    Surface: Surface;
    Sampler: Sampler;
    String: StringId;
}

impl Operand {
    /// What kind of operand this is, for messages.
    pub(crate) const fn kind(&self) -> &'static str {
        match self {
            Self::Field(_) => "a number",
            Self::Vector(_) => "a vector operand",
            Self::Raw(_) => "a raw operand",
            Self::Surface(_) => "a surface",
            Self::Sampler(_) => "a sampler",
            Self::Label(_) => "a label",
            Self::String(_) => "a string",
        }
    }

    /// Whether it names `%null`.
    pub(crate) fn is_null(&self) -> bool {
        self.storage() == Some(Storage::General(Var::NULL))
    }

    /// The variable that it names, if any.
    pub fn storage(&self) -> Option<Storage> {
        Some(match *self {
            Self::Raw(raw) => Storage::General(raw.var),
            Self::Surface(surface) => Storage::Surface(surface.0.into()),
            Self::Sampler(sampler) => Storage::Sampler(sampler.0.into()),
            Self::Vector(vector) => return vector.location().storage(),
            Self::Field(_) | Self::Label(_) | Self::String(_) => return None,
        })
    }
}
