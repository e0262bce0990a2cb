//! The five arithmetic units.

use core::fmt;

use crate::operand::slots::ones;

isa_common::table! {
    /// An arithmetic unit, in the order of a bundle's words.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[doc(alias = "midgard_alu")]
    pub enum Unit {
        /// The vector multiplier, in the first stage.
        Vmul, "vmul";
        /// The scalar adder, in the first stage.
        Sadd, "sadd";
        /// The vector adder, in the second stage.
        Vadd, "vadd";
        /// The scalar multiplier, in the second stage.
        Smul, "smul";
        /// The look-up unit, in the second stage.
        Vlut, "vlut";
    }
}

impl Unit {
    /// Whether it computes a single lane.
    pub const fn is_scalar(self) -> bool {
        matches!(self, Self::Sadd | Self::Smul)
    }

    /// The pipeline stage, 1 or 2. The second sees the results of the first.
    pub const fn stage(self) -> u8 {
        match self {
            Self::Vmul | Self::Sadd => 1,
            Self::Vadd | Self::Smul | Self::Vlut => 2,
        }
    }
}

/// A set of units.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Units(u8);

impl Units {
    /// The set of these units.
    pub const fn of(mut units: &[Unit]) -> Self {
        let mut set = 0;
        while let [unit, rest @ ..] = units {
            set |= 1 << *unit as u8;
            units = rest;
        }
        Self(set)
    }

    /// Whether the unit is in the set.
    pub const fn contains(self, unit: Unit) -> bool {
        self.0 & (1 << unit as u8) != 0
    }

    pub(super) const fn is_only(self, unit: Unit) -> bool {
        self.0 == Self::of(&[unit]).0
    }

    /// The set of the units for which a test holds. It has no branch if the test has none.
    #[inline(always)]
    pub(crate) fn such_that(test: impl Fn(Unit) -> bool) -> Self {
        Self(Unit::ALL.iter().fold(0, |set, unit| set | u8::from(test(*unit)) << *unit as u8))
    }

    /// The units that both sets have.
    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// A number below 32 that stands for the set.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % (1 << Unit::ALL.len())
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// Whether the set has no unit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The units, in a bundle's order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Unit> {
        ones(self.0).map(|index| Unit::ALL[usize::from(index)])
    }
}

impl FromIterator<Unit> for Units {
    fn from_iter<I: IntoIterator<Item = Unit>>(units: I) -> Self {
        let sets = units.into_iter().map(|unit| Self::of(&[unit]).0);
        Self(sets.fold(0, |all, one| all | one))
    }
}

impl fmt::Debug for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("no known unit");
        }
        f.write_str(&isa_common::alternatives(self.iter()))
    }
}
