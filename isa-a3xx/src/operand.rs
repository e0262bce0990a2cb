//! Registers, constants and immediates, before they are packed into an instruction.
//!
//! These hold any number. The constructor that takes one says whether it fits there.

use core::fmt;
use core::ops::Neg;

use isa_common::f16;

use crate::word::{Comp, Flut, REG_A0, REG_P0};

/// The registers that programs compute in are `r0` to `r47`.
pub const GPR_COUNT: u32 = 48;
/// The constants are `c0` to `c511`.
pub const CONST_COUNT: u32 = 512;
/// The number of the register that discards what is written to it.
pub const REG_NULL: u32 = 63;

/// `a0.x`, the address register.
pub const A0: Register = hr(REG_A0);
/// `p0.x`, the predicate register.
pub const P0: Register = r(REG_P0);

/// `rN.x`, a full register.
pub const fn r(num: u32) -> Register {
    Register { file: File::Gpr, half: false, num, comp: Comp::X }
}

/// `hrN.x`, a half register. Half registers are apart from the full ones.
pub const fn hr(num: u32) -> Register {
    Register { half: true, ..r(num) }
}

/// `cN.x`, a constant.
pub const fn c(num: u32) -> Register {
    Register { file: File::Const, ..r(num) }
}

/// `hcN.x`, a constant read at half precision.
pub const fn hc(num: u32) -> Register {
    Register { half: true, ..c(num) }
}

isa_common::table! {
    /// Where a value lives.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum File {
        /// In a register; `a0` and `p0` are among them.
        Gpr, "r";
        /// In a constant, which the driver sets.
        Const, "c";
    }
}

/// One component of a register or constant: `r1.y`, `hc2.z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register {
    /// Register or constant.
    pub file: File,
    /// It has 16 bits, not 32.
    pub half: bool,
    /// Its number.
    pub num: u32,
    /// Its component.
    pub comp: Comp,
}

impl Register {
    /// The x component.
    pub const fn x(self) -> Self {
        Self { comp: Comp::X, ..self }
    }

    /// The y component.
    pub const fn y(self) -> Self {
        Self { comp: Comp::Y, ..self }
    }

    /// The z component.
    pub const fn z(self) -> Self {
        Self { comp: Comp::Z, ..self }
    }

    /// The w component.
    pub const fn w(self) -> Self {
        Self { comp: Comp::W, ..self }
    }

    /// So many components further on: `r(0).plus(5)` is `r1.y`, which suits a scalar allocator.
    #[inline]
    pub const fn plus(self, components: u32) -> Self {
        let comp = self.comp as u32 + components % 4;
        Self {
            num: self.num.saturating_add(components / 4 + comp / 4),
            comp: Comp::ALL[comp as usize % 4],
            ..self
        }
    }

    /// How many components come before it in its file.
    #[inline]
    pub const fn index(self) -> u64 {
        self.num as u64 * 4 + self.comp as u64
    }

    /// The component that is `a0.x` further on: `c(2).y().relative()` is `c<a0.x + 9>`.
    pub const fn relative(self) -> Operand {
        Operand::new(Value::Relative(self.file, self.index() as i64), self.half)
    }

    /// With `(abs)`.
    pub fn abs(self) -> Operand {
        Operand::from(self).abs()
    }

    /// With `(r)`: it advances with each repeat of the instruction.
    pub fn advancing(self) -> Operand {
        Operand::from(self).advancing()
    }

    /// Whether it is a component of `a0` or `p0`.
    #[doc(alias = "reg_special")]
    pub const fn is_special(self) -> bool {
        matches!((self.file, self.num), (File::Gpr, REG_A0 | REG_P0))
    }

    /// Whether a result's width means nothing here: in `p0` and in `r63`.
    #[inline]
    pub(crate) const fn has_no_width(self) -> bool {
        matches!((self.file, self.num), (File::Gpr, REG_P0 | REG_NULL))
    }
}

/// What an operand is, apart from its width and modifiers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// A register or constant, by number and component.
    Direct(File, u32, Comp),
    /// The component at `a0.x` plus this offset.
    Relative(File, i64),
    /// An integer.
    Int(i64),
    /// A float. Outside a move it has to be in the float table.
    F32(f32),
    /// A half float.
    F16(f16),
    /// An entry of the float table, with exactly the operand's width.
    Table(Flut),
}

/// A source or destination. Registers, integers and floats convert into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operand {
    /// What it is.
    pub value: Value,
    /// It has 16 bits. A plain integer or float takes the width of the other source.
    pub half: bool,
    /// `(neg)`, which `-` also sets.
    pub neg: bool,
    /// `(abs)`, applied before `(neg)`.
    pub abs: bool,
    /// `(r)`: it advances with each repeat of the instruction.
    pub advance: bool,
}

impl Operand {
    /// An operand with no modifiers.
    #[inline]
    pub const fn new(value: Value, half: bool) -> Self {
        Self { value, half, neg: false, abs: false, advance: false }
    }

    /// The absolute value.
    pub const fn abs(self) -> Self {
        Self { abs: true, neg: false, ..self }
    }

    /// With `(r)`: it advances with each repeat of the instruction.
    pub const fn advancing(self) -> Self {
        Self { advance: true, ..self }
    }

    /// The register or constant that it names, unless it is relative or an immediate.
    #[inline]
    pub const fn register(self) -> Option<Register> {
        match self.value {
            Value::Direct(file, num, comp) => Some(Register { file, half: self.half, num, comp }),
            _ => None,
        }
    }

    /// Where it lives, unless it is an immediate.
    #[inline]
    pub const fn file(self) -> Option<File> {
        match self.value {
            Value::Direct(file, ..) | Value::Relative(file, _) => Some(file),
            _ => None,
        }
    }

    /// Whether it goes through `a0.x`.
    #[inline]
    pub const fn is_relative(self) -> bool {
        matches!(self.value, Value::Relative(..))
    }
}

impl From<Register> for Operand {
    #[inline]
    fn from(Register { file, half, num, comp }: Register) -> Self {
        Self::new(Value::Direct(file, num, comp), half)
    }
}

impl From<i32> for Operand {
    fn from(value: i32) -> Self {
        Self::new(Value::Int(value.into()), false)
    }
}

impl From<u32> for Operand {
    fn from(value: u32) -> Self {
        Self::new(Value::Int(value.into()), false)
    }
}

impl From<f32> for Operand {
    fn from(value: f32) -> Self {
        Self::new(Value::F32(value), false)
    }
}

impl From<f16> for Operand {
    fn from(value: f16) -> Self {
        Self::new(Value::F16(value), true)
    }
}

impl From<Flut> for Operand {
    fn from(entry: Flut) -> Self {
        Self::from(*entry.info())
    }
}

impl Neg for Operand {
    type Output = Self;

    fn neg(self) -> Self {
        Self { neg: !self.neg, ..self }
    }
}

impl Neg for Register {
    type Output = Operand;

    fn neg(self) -> Operand {
        -Operand::from(self)
    }
}

/// An operand's place in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// What is written.
    Dst,
    /// The first source: a branch's predicate, a memory instruction's address.
    Src1,
    /// The second source: the data of a store.
    Src2,
    /// The third source: the registers that name a sampler and texture.
    Src3,
    /// The number of a sampler.
    Sampler,
    /// The number of a texture.
    Texture,
}

impl Slot {
    pub(crate) const SOURCES: [Self; 3] = [Self::Src1, Self::Src2, Self::Src3];
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dst => "the destination",
            Self::Src1 => "source 1",
            Self::Src2 => "source 2",
            Self::Src3 => "source 3",
            Self::Sampler => "the sampler",
            Self::Texture => "the texture",
        })
    }
}
