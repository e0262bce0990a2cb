//! Flag registers and predicates.

use core::ops::Not;

use gpu_instr::{gpu_instr, u1};

use crate::op::PredControl;

/// Sixteen flag bits, one for each channel.
#[gpu_instr(bits = 2)]
pub struct Flag {
    /// The half of the register.
    pub subreg: u1,
    /// The register.
    pub reg: u1,
}

impl Flag {
    /// `f0.0`.
    pub const F0_0: Self = Self::new();
    /// `f0.1`.
    pub const F0_1: Self = Self::F0_0.with_subreg(u1::MAX);
    /// `f1.0`.
    pub const F1_0: Self = Self::F0_0.with_reg(u1::MAX);
    /// `f1.1`.
    pub const F1_1: Self = Self::F1_0.with_subreg(u1::MAX);

    /// Its place among the four, from `f0.0` up.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.to_bits().get() as usize
    }

    /// A predicate that combines this flag's bits: `(+f0.0.any8h)`.
    pub const fn by(self, control: PredControl) -> Pred {
        Pred { flag: self, control, inverse: false }
    }
}

/// Which channels an instruction runs on. A [`Flag`] converts to one, and `!` inverts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pred {
    /// The bits that are read.
    pub flag: Flag,
    /// How they are combined.
    pub control: PredControl,
    /// Whether the outcome is inverted.
    pub inverse: bool,
}

impl From<Flag> for Pred {
    fn from(flag: Flag) -> Self {
        flag.by(PredControl::Normal)
    }
}

impl Not for Pred {
    type Output = Self;

    fn not(self) -> Self {
        Self { inverse: !self.inverse, ..self }
    }
}

impl Not for Flag {
    type Output = Pred;

    fn not(self) -> Pred {
        !Pred::from(self)
    }
}
