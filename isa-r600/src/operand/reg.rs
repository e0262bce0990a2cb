//! General registers, and the destinations of ALU instructions.

use core::fmt;
use core::ops::Neg;

use gpu_instr::{gpu_instr, u7};

use super::{Chan, ChanMask, Src};

/// A general register of four channels. Its two fields are `x_GPR` and `x_REL` in the C.
#[gpu_instr(bits = 8)]
pub struct Reg {
    /// Its number.
    pub gpr: u7,
    /// Whether an index is added to the number.
    pub rel: bool,
}

impl Reg {
    /// How many registers keep their value between clauses. The four above are [`T0`] to [`T3`].
    pub const COUNT: u8 = 124;

    /// Register `number`, if it is below [`COUNT`](Self::COUNT).
    pub const fn r(number: usize) -> Option<Self> {
        if number < Self::COUNT as usize { Some(Self::numbered(number as u8)) } else { None }
    }

    const fn numbered(number: u8) -> Self {
        Self::new().with_gpr(u7::wrapping_new(number))
    }

    /// Its number among the clause temporaries, if it is one.
    #[inline]
    pub const fn temporary(self) -> Option<u8> {
        self.gpr().get().checked_sub(Self::COUNT)
    }

    /// The same register, with an index added to its number.
    #[must_use]
    pub const fn relative(self) -> Self {
        self.with_rel(true)
    }

    /// One of its channels.
    #[inline]
    pub const fn chan(self, chan: Chan) -> Elem {
        Elem { reg: self, chan }
    }

    /// Its x channel.
    pub const fn x(self) -> Elem {
        self.chan(Chan::X)
    }

    /// Its y channel.
    pub const fn y(self) -> Elem {
        self.chan(Chan::Y)
    }

    /// Its z channel.
    pub const fn z(self) -> Elem {
        self.chan(Chan::Z)
    }

    /// Its w channel.
    pub const fn w(self) -> Elem {
        self.chan(Chan::W)
    }

    /// These channels of it and of the `further` registers after it.
    pub(crate) fn elems(self, further: u8, chans: ChanMask) -> impl Iterator<Item = Elem> {
        let first = self.gpr().get();
        let regs = (first..=first + further).filter_map(u7::new);
        regs.flat_map(move |gpr| chans.iter().map(move |chan| self.with_gpr(gpr).chan(chan)))
    }
}

macro_rules! registers {
    ($kind:literal, $first:expr, $($name:ident)+) => {
        $(
            #[doc = concat!($kind, " `", stringify!($name), "`.")]
            pub const $name: Reg = match u8::from_str_radix(stringify!($name).split_at(1).1, 10) {
                Ok(number) => Reg::numbered($first + number),
                Err(_) => panic!("a register's name is a letter and its number"),
            };
        )+
    };
}

registers!(
    "Register", 0,
    R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R14 R15
    R16 R17 R18 R19 R20 R21 R22 R23 R24 R25 R26 R27 R28 R29 R30 R31
);
registers!("The clause temporary", Reg::COUNT, T0 T1 T2 T3);

/// One channel of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Elem {
    /// The register.
    pub reg: Reg,
    /// The channel.
    pub chan: Chan,
}

impl Elem {
    /// Channel `index % 4` of register `index / 4`, for an allocator that counts scalars.
    pub fn nth(index: usize) -> Option<Self> {
        Some(Reg::r(index / 4)?.chan(Chan::ALL[index % 4]))
    }

    /// Its place among the 512 channels of all registers; the inverse of [`nth`](Self::nth).
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.reg.gpr().get()) * 4 + self.chan as usize
    }

    /// Its absolute value.
    pub fn abs(self) -> Src {
        Src::from(self).abs()
    }
}

impl Neg for Elem {
    type Output = Src;

    fn neg(self) -> Src {
        -Src::from(self)
    }
}

impl fmt::Display for Elem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reg.temporary() {
            Some(number) => write!(f, "T{number}.{}", self.chan),
            None => write!(f, "R{}.{}", self.reg.gpr().get(), self.chan),
        }
    }
}

/// Where an ALU instruction's result goes. An [`Elem`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dst {
    /// The register.
    pub reg: Reg,
    /// The channel, which also selects the slot.
    pub chan: Chan,
    /// Whether the register is written. `PV` or `PS` gets the result either way.
    pub write: bool,
}

impl Dst {
    /// No register: `__.x`.
    pub const fn none(chan: Chan) -> Self {
        Self { reg: R0, chan, write: false }
    }
}

impl From<Elem> for Dst {
    #[inline]
    fn from(Elem { reg, chan }: Elem) -> Self {
        Self { reg, chan, write: true }
    }
}
