//! Conditions, predicates and math functions.

use gpu_instr::{gpu_instr, u4};

use crate::word::AccessMode;

isa_common::table! {
    /// What a result is tested for; `cmp` and `sel` compare their sources instead.
    #[gpu_instr(bits = 4)]
    pub enum Cond {
        Eq = 1, "z";
        Ne = 2, "nz";
        Gt = 3, "g";
        Ge = 4, "ge";
        Lt = 5, "l";
        Le = 6, "le";
        /// The round increment of Gen5, reserved here.
        Round = 7, "r";
        Overflow = 8, "o";
        Unordered = 9, "u";
    }
}

isa_common::table! {
    /// What `math` computes.
    #[gpu_instr(bits = 4)]
    pub enum MathFn {
        Inv = 1, "inv";
        /// Base 2.
        Log = 2, "log";
        /// Base 2.
        Exp = 3, "exp";
        Sqrt = 4, "sqrt";
        Rsq = 5, "rsq";
        Sin = 6, "sin";
        Cos = 7, "cos";
        Fdiv = 9, "fdiv";
        Pow = 10, "pow";
        /// The remainder follows the quotient.
        IntDivMod = 11, "intdivmod";
        IntDiv = 12, "intdiv";
        IntMod = 13, "intmod";
        /// Starts an IEEE division (Gen8).
        Invm = 14, "invm";
        /// Starts an IEEE square root (Gen8).
        Rsqrtm = 15, "rsqrtm";
    }
}

impl MathFn {
    /// How many sources it reads.
    pub const fn sources(self) -> usize {
        match self {
            Self::Fdiv | Self::Pow | Self::Invm => 2,
            _ if self.is_integer() => 2,
            _ => 1,
        }
    }

    /// Whether it divides integers.
    pub const fn is_integer(self) -> bool {
        matches!(self, Self::IntDivMod | Self::IntDiv | Self::IntMod)
    }

    /// Whether it starts an IEEE sequence, and so flags the channels that are already done.
    pub const fn is_macro(self) -> bool {
        matches!(self, Self::Invm | Self::Rsqrtm)
    }
}

isa_common::table! {
    /// How flag bits enable a channel.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum PredControl {
        /// By its own bit. The text leaves this out.
        Normal, "normal";
        /// By its bit in either flag register.
        AnyV, "anyv";
        /// By its bit in both flag registers.
        AllV, "allv";
        Any2H, "any2h";
        All2H, "all2h";
        Any4H, "any4h";
        All4H, "all4h";
        Any8H, "any8h";
        All8H, "all8h";
        Any16H, "any16h";
        All16H, "all16h";
        Any32H, "any32h";
        All32H, "all32h";
        X, "x";
        Y, "y";
        Z, "z";
        W, "w";
    }
}

impl PredControl {
    /// The controls of an access mode, from code 1 up.
    const fn of(mode: AccessMode) -> &'static [Self] {
        use PredControl::{All4H, Any4H, Normal, W, X, Y, Z};
        match mode {
            AccessMode::Align1 => Self::ALL.split_at(X as usize).0,
            AccessMode::Align16 => &[Normal, X, Y, Z, W, Any4H, All4H],
        }
    }

    /// The value of the header's `predicate_control`, if the access mode has this control.
    #[inline]
    pub fn code(self, mode: AccessMode) -> Option<u4> {
        let place = Self::of(mode).iter().position(|other| *other == self)?;
        u4::try_from(place + 1).ok()
    }

    /// The control with this code. Code 0 is no predicate.
    #[inline]
    pub fn from_code(mode: AccessMode, code: u4) -> Option<Self> {
        Self::of(mode).get(usize::from(code.get()).checked_sub(1)?).copied()
    }
}
