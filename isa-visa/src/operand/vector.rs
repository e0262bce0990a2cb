//! Operands that have a value for each channel.

use core::ops::{Neg, Not};

use gpu_instr::u3;
use isa_common::f16;

use super::{Addr, Sampler, Storage, Surface, Var};
use crate::word::{
    ExecSize, Modifier, OperandClass, OperandTag, Predicate, Region, StateClass, Stride, Type,
    TypeAlign,
};

/// Where a [`Vector`] operand's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// In a general variable: `x(1,0)<8;8,1>`.
    General {
        /// The variable.
        var: Var,
        /// The first element's register, within the variable.
        row: u8,
        /// The first element, within that register.
        column: u8,
        /// The further elements.
        region: Region,
    },
    /// In an address variable: `A0(1)<1>`.
    Address {
        /// The variable.
        addr: Addr,
        /// The first element.
        element: u8,
        /// The number of elements, as an [`ExecSize`].
        width: u8,
    },
    /// In a predicate variable: `P1`.
    Predicate(Predicate),
    /// Where an address variable points: `r[A0(0),16]<8;8,1>:f`.
    Indirect {
        /// The address variable.
        addr: Addr,
        /// Its element.
        element: u8,
        /// The bytes that are added to the address.
        offset: i16,
        /// The type of what is there.
        ty: TypeAlign,
        /// The elements. With no vertical stride, each row has an address of its own.
        region: Region,
    },
    /// In the instruction: `0x3f800000:f`.
    Immediate {
        /// The type.
        ty: TypeAlign,
        /// The value. A file has 64 bits for `df`, `q` and `uq`, and 32 for the other types.
        bits: u64,
    },
    /// In a surface or sampler variable: `T6(0)`.
    State {
        /// Which of the two.
        class: StateClass,
        /// The variable's number.
        id: u16,
        /// The first element.
        element: u8,
    },
}

impl Location {
    /// Its class.
    #[inline]
    pub const fn class(&self) -> OperandClass {
        match self {
            Self::General { .. } => OperandClass::General,
            Self::Address { .. } => OperandClass::Address,
            Self::Predicate(_) => OperandClass::Predicate,
            Self::Indirect { .. } => OperandClass::Indirect,
            Self::Immediate { .. } => OperandClass::Immediate,
            Self::State { .. } => OperandClass::State,
        }
    }

    /// Its region, if it is general or indirect.
    pub const fn region(&self) -> Option<Region> {
        match *self {
            Self::General { region, .. } | Self::Indirect { region, .. } => Some(region),
            _ => None,
        }
    }

    pub(super) fn storage(&self) -> Option<Storage> {
        Some(match *self {
            Self::General { var, .. } => Storage::General(var),
            Self::Address { addr, .. } => Storage::Address(addr),
            Self::Predicate(predicate) => predicate.into(),
            Self::Indirect { addr, .. } => Storage::Indirect(addr),
            Self::State { class, id, .. } => class.storage(id),
            Self::Immediate { .. } => return None,
        })
    }

    const fn with_region(mut self, new: Region) -> Self {
        if let Self::General { region, .. } | Self::Indirect { region, .. } = &mut self {
            *region = new;
        }
        self
    }
}

/// A source: some lanes of a variable with a modifier, or a number.
///
/// Rust's numbers convert to immediates of the like type: `1.5` is `f`, `7` is `d`, `7u16` is `uw`.
/// [`Vector::double`] makes a `df`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "vector_opnd")]
pub struct Vector {
    tag: OperandTag,
    location: Location,
}

impl Vector {
    /// An operand with no modifier.
    #[inline]
    pub const fn new(location: Location) -> Self {
        Self::tagged(OperandTag::new(), location)
    }

    #[inline]
    pub(crate) const fn tagged(tag: OperandTag, location: Location) -> Self {
        Self { tag: tag.with_class(location.class()), location }
    }

    /// An immediate of any type, from its bits.
    #[inline]
    pub const fn immediate(ty: Type, bits: u64) -> Self {
        Self::new(Location::Immediate { ty: TypeAlign::new().with_ty(ty), bits })
    }

    /// A `df` immediate.
    pub const fn double(value: f64) -> Self {
        Self::immediate(Type::Df, value.to_bits())
    }

    /// Where its values are.
    #[inline]
    pub const fn location(&self) -> &Location {
        &self.location
    }

    /// What is done to them.
    ///
    /// # Errors
    /// The bits are no modifier.
    #[inline]
    pub const fn modifier(&self) -> Result<Modifier, u3> {
        self.tag.modifier()
    }

    /// The same values with another modifier.
    #[must_use]
    #[inline]
    pub const fn with_modifier(mut self, modifier: Modifier) -> Self {
        self.tag = self.tag.with_modifier(modifier);
        self
    }

    /// The absolute value. On a float immediate it clears the sign, as there are no modifiers.
    #[must_use]
    pub fn abs(self) -> Self {
        self.with_sign(|bits, sign| bits & !sign).unwrap_or(self.with_modifier(Modifier::Abs))
    }

    pub(crate) const fn tag(&self) -> OperandTag {
        self.tag
    }

    /// The form for a slot that reads one element.
    pub(crate) fn into_scalar(mut self) -> Self {
        if self.location.region() == Some(Region::CONTIGUOUS) {
            self.location = self.location.with_region(Region::SCALAR);
        }
        self
    }

    /// The form for a slot that is written, which has one stride in place of a region.
    pub(crate) fn into_written(mut self) -> Self {
        if let Some(region) = self.location.region() {
            let step = match (region.vertical(), region.width()) {
                (Ok(Stride::S0), Ok(Stride::S1)) => Ok(Stride::S1),
                (vertical, Ok(Stride::S1)) => vertical,
                _ => region.horizontal(),
            };
            self.location = self.location.with_region(step.map_or(region, Region::step));
        }
        self
    }

    /// Changes a float immediate, given its bits and its sign bit.
    fn with_sign(self, change: impl Fn(u64, u64) -> u64) -> Option<Self> {
        let Location::Immediate { ty, bits } = self.location else {
            return None;
        };
        let sign = match ty.ty() {
            Type::Hf | Type::Bf => f16::NEG_ZERO.to_bits().into(),
            Type::F => (-0f32).to_bits().into(),
            Type::Df => (-0f64).to_bits(),
            _ => return None,
        };
        Some(Self::immediate(ty.ty(), change(bits, sign)))
    }
}

/// On a float immediate it changes the sign, as there are no modifiers.
impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        let negated = self.with_modifier(match self.modifier() {
            Ok(Modifier::Neg) => Modifier::None,
            Ok(Modifier::Abs) => Modifier::NegAbs,
            Ok(Modifier::NegAbs) => Modifier::Abs,
            _ => Modifier::Neg,
        });
        self.with_sign(|bits, sign| bits ^ sign).unwrap_or(negated)
    }
}

/// The bitwise complement, which only logic instructions take.
impl Not for Vector {
    type Output = Self;

    fn not(self) -> Self {
        self.with_modifier(match self.modifier() {
            Ok(Modifier::Not) => Modifier::None,
            _ => Modifier::Not,
        })
    }
}

/// A destination. An immediate or a negated variable does not convert to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dst(Vector);

/// Some elements of a variable, to read or to write. They start out side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lanes(Location);

impl Lanes {
    /// Picks the elements by a region.
    #[must_use]
    pub const fn region(self, region: Region) -> Self {
        Self(self.0.with_region(region))
    }
}

impl Var {
    /// The elements from a register and an element within it on.
    pub const fn at(self, row: u8, column: u8) -> Lanes {
        Lanes(Location::General { var: self, row, column, region: Region::CONTIGUOUS })
    }
}

impl Addr {
    /// The addresses themselves, from an element on.
    pub const fn at(self, element: u8, width: ExecSize) -> Lanes {
        Lanes(Location::Address { addr: self, element, width: width as u8 })
    }

    /// What lies `offset` bytes after the address in an element.
    pub const fn indirect(self, element: u8, offset: i16, ty: Type) -> Lanes {
        let ty = TypeAlign::new().with_ty(ty);
        Lanes(Location::Indirect { addr: self, element, offset, ty, region: Region::CONTIGUOUS })
    }
}

macro_rules! lanes {
    ($($from:ty: |$value:ident| $location:expr;)+) => {
        $(impl From<$from> for Lanes {
            fn from($value: $from) -> Self {
                Self($location)
            }
        })+
    };
}

lanes! {
    Var: |var| var.at(0, 0).0;
    Addr: |addr| addr.at(0, ExecSize::S1).0;
    Predicate: |predicate| Location::Predicate(predicate);
    Surface: |surface| Location::State { class: StateClass::Surface, id: surface.0.into(), element: 0 };
    Sampler: |sampler| Location::State { class: StateClass::Sampler, id: sampler.0.into(), element: 0 };
}

impl<T: Into<Lanes>> From<T> for Vector {
    fn from(lanes: T) -> Self {
        Self::new(lanes.into().0)
    }
}

impl<T: Into<Lanes>> From<T> for Dst {
    fn from(lanes: T) -> Self {
        Self(Vector::from(lanes).into_written())
    }
}

impl From<Dst> for Vector {
    fn from(dst: Dst) -> Self {
        dst.0
    }
}

macro_rules! modifiers {
    ($($lanes:ty),+) => {$(
        impl $lanes {
            /// The first element, for all channels.
            pub fn scalar(self) -> Lanes {
                Lanes::from(self).region(Region::SCALAR)
            }

            /// Every so-manyth element.
            pub fn step(self, stride: Stride) -> Lanes {
                Lanes::from(self).region(Region::of(stride, Stride::S1, Stride::S0))
            }

            /// The absolute value.
            pub fn abs(self) -> Vector {
                Vector::from(self).abs()
            }

            /// A destination that clamps: a float to 0..=1, an integer to its type.
            pub fn sat(self) -> Dst {
                Dst(Dst::from(self).0.with_modifier(Modifier::Sat))
            }
        }

        impl Neg for $lanes {
            type Output = Vector;

            fn neg(self) -> Vector {
                -Vector::from(self)
            }
        }

        impl Not for $lanes {
            type Output = Vector;

            fn not(self) -> Vector {
                !Vector::from(self)
            }
        }
    )+};
}

modifiers!(Var, Lanes);

macro_rules! immediates {
    ($($from:ty: $ty:ident, $bits:expr;)+) => {$(
        impl From<$from> for Vector {
            fn from(value: $from) -> Self {
                Self::immediate(Type::$ty, u64::from($bits(value)))
            }
        }
    )+};
}

immediates! {
    u8: Ub, u32::from;
    u16: Uw, u32::from;
    u32: Ud, u32::from;
    u64: Uq, u64::from;
    i8: B, |value| i32::from(value).cast_unsigned();
    i16: W, |value| i32::from(value).cast_unsigned();
    i32: D, i32::cast_unsigned;
    i64: Q, i64::cast_unsigned;
    f16: Hf, f16::to_bits;
    f32: F, f32::to_bits;
}
