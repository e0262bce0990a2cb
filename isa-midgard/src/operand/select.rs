//! The sources and destinations of ALU instructions.

use core::ops::Neg;

use super::lower::List;
use super::{Lane, Reg, Swizzle};
use crate::word::{IntMod, OutmodFloat, OutmodInt};

/// One to four lanes of a register.
///
/// As a destination, they are the lanes that are written. As a source there is one for each
/// written lane, or one for them all, or four for lanes x to w whether written or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Select {
    pub(crate) reg: Reg,
    lanes: Swizzle,
    len: usize,
}

impl Select {
    pub(crate) fn lanes(self) -> impl ExactSizeIterator<Item = Lane> {
        self.lanes.lanes().into_iter().take(self.len)
    }
}

impl From<Reg> for Select {
    fn from(reg: Reg) -> Self {
        reg.at(Swizzle::IDENTITY.lanes())
    }
}

/// As [`Select`], for the up to 16 elements of a register with narrow lanes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elements {
    reg: Reg,
    elements: Option<List<u8>>,
}

impl From<Reg> for Elements {
    fn from(reg: Reg) -> Self {
        let elements = None;
        Self { reg, elements }
    }
}

impl From<Select> for Elements {
    #[inline]
    fn from(select: Select) -> Self {
        let lanes = select.lanes.lanes().map(|lane| lane as u8);
        Self { reg: select.reg, elements: Some(List::starting(lanes, select.len)) }
    }
}

impl Reg {
    /// One to four lanes. Any other number does not compile.
    pub const fn at<const N: usize>(self, lanes: [Lane; N]) -> Select {
        Select { reg: self, lanes: Swizzle::starting(lanes), len: N }
    }

    /// Elements by number, from 0.
    pub fn elements(self, elements: impl IntoIterator<Item = u8>) -> Elements {
        let elements = Some(elements.into_iter().collect());
        Elements { reg: self, elements }
    }

    /// Lane x.
    pub const fn x(self) -> Select {
        self.at([Lane::X])
    }

    /// Lane y.
    pub const fn y(self) -> Select {
        self.at([Lane::Y])
    }

    /// Lane z.
    pub const fn z(self) -> Select {
        self.at([Lane::Z])
    }

    /// Lane w.
    pub const fn w(self) -> Select {
        self.at([Lane::W])
    }
}

impl Swizzle {
    /// The swizzle that starts with these lanes, and goes on with x.
    pub(crate) const fn starting<const N: usize>(lanes: [Lane; N]) -> Self {
        const { assert!(1 <= N && N <= 4, "give one to four lanes") };
        let mut all = [Lane::X; 4];
        all.split_at_mut(N).0.copy_from_slice(&lanes);
        Self::of(all)
    }
}

/// Where an ALU instruction writes. A [`Reg`], [`Select`] or [`Elements`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dst {
    pub(crate) reg: Reg,
    pub(crate) elements: Option<List<u8>>,
    pub(crate) shrinks: bool,
    pub(crate) clamp: Option<OutmodFloat>,
    pub(crate) narrow: Option<OutmodInt>,
}

impl Dst {
    /// Clamps a float result.
    #[must_use]
    pub fn clamped(self, clamp: OutmodFloat) -> Self {
        let clamp = Some(clamp);
        Self { clamp, ..self }
    }

    /// Writes elements of half the width: a float is converted, an integer keeps its low half.
    #[must_use]
    pub fn shrink(mut self) -> Self {
        self.shrinks = true;
        self
    }

    /// Writes integers of half the width, in a given way.
    #[must_use]
    pub fn narrow(mut self, how: OutmodInt) -> Self {
        self.narrow = Some(how);
        self.shrink()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Reg(Reg, Option<List<u8>>),
    /// With their count.
    Floats([f64; 8], u8),
    Integers([i64; 8], u8),
}

/// What an ALU instruction reads.
///
/// A [`Reg`], [`Select`] or [`Elements`] converts to it, and so does a number or an array of up
/// to eight, with one for each written lane. A number becomes an inline constant where it can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Src {
    pub(crate) value: Value,
    pub(crate) abs: bool,
    pub(crate) neg: bool,
    pub(crate) widened: bool,
    pub(crate) extend: Option<IntMod>,
}

impl Src {
    const fn new(value: Value) -> Self {
        Self { value, abs: false, neg: false, widened: false, extend: None }
    }

    /// The magnitude of a float.
    #[must_use]
    pub fn abs(mut self) -> Self {
        (self.abs, self.neg) = (true, false);
        self
    }

    /// Reads elements of half the width: a float is converted, an integer is sign-extended.
    #[must_use]
    pub fn widen(mut self) -> Self {
        self.widened = true;
        self
    }

    /// Reads integers of half the width, in a given way.
    #[must_use]
    pub fn extend(mut self, how: IntMod) -> Self {
        self.extend = Some(how);
        self.widen()
    }
}

impl Neg for Src {
    type Output = Self;

    fn neg(mut self) -> Self {
        self.neg = !self.neg;
        self
    }
}

macro_rules! register_operands {
    ($($operand:ident)*) => {$(
        impl From<$operand> for Src {
            #[inline]
            fn from(operand: $operand) -> Self {
                let Elements { reg, elements } = operand.into();
                Self::new(Value::Reg(reg, elements))
            }
        }

        impl From<$operand> for Dst {
            #[inline]
            fn from(operand: $operand) -> Self {
                let Elements { reg, elements } = operand.into();
                Self { reg, elements, shrinks: false, clamp: None, narrow: None }
            }
        }

        impl Neg for $operand {
            type Output = Src;

            fn neg(self) -> Src {
                -Src::from(self)
            }
        }

        impl $operand {
            register_operands!(@forward Src: abs() widen() extend(how: IntMod));
            register_operands!(@forward Dst: clamped(clamp: OutmodFloat) shrink() narrow(how: OutmodInt));
        }
    )*};
    (@forward $to:ident: $($method:ident($($argument:ident: $type:ty)?))*) => {$(
        #[doc = concat!("See [`", stringify!($to), "::", stringify!($method), "`].")]
        pub fn $method(self $(, $argument: $type)?) -> $to {
            $to::from(self).$method($($argument)?)
        }
    )*};
}

register_operands!(Reg Select Elements);

macro_rules! number_operands {
    ($($variant:ident: $($number:ty)*;)*) => {$($(
        impl From<$number> for Src {
            fn from(number: $number) -> Self {
                [number].into()
            }
        }

        impl<const N: usize> From<[$number; N]> for Src {
            fn from(numbers: [$number; N]) -> Self {
                const { assert!(1 <= N && N <= 8, "give one to eight numbers") };
                let number = |index: usize| numbers[index % N].into();
                Self::new(Value::$variant(core::array::from_fn(number), N as u8))
            }
        }
    )*)*};
}

number_operands! {
    Floats: f32 f64;
    Integers: i32 u32 i64;
}
