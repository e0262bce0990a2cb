//! What an instruction reads.

use core::ops::Neg;

use super::{Channel, ExecSize, GRF_BYTES, Imm, Location, Reg, Region, Swizzle, Type, VertStride};
use crate::word::AccessMode;

/// A register as a source. `-` negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SrcReg {
    /// The first element.
    pub reg: Reg,
    /// Where the other channels read.
    pub region: Region,
    /// The components that are read; [`Swizzle::XYZW`] in Align1.
    pub swizzle: Swizzle,
    /// Negated, after `abs`. In Gen8's `and`, `or`, `xor` and `not` it is inverted instead.
    pub negate: bool,
    /// Without its sign.
    pub abs: bool,
}

impl Reg {
    /// As a source with any region.
    #[inline]
    pub const fn with_region(self, region: Region) -> SrcReg {
        SrcReg { reg: self, region, swizzle: Swizzle::XYZW, negate: false, abs: false }
    }

    /// As a source with the region `<VERT,WIDTH,HORIZ>`. Numbers without a code fail the build.
    pub const fn region<const VERT: usize, const WIDTH: usize, const HORIZ: usize>(self) -> SrcReg {
        self.with_region(Region::of::<VERT, WIDTH, HORIZ>())
    }

    /// As a source whose first element goes to every channel.
    pub const fn scalar(self) -> SrcReg {
        self.with_region(Region::SCALAR)
    }

    /// As [`scalar`](Self::scalar), in the terms of an access mode.
    pub(crate) fn scalar_in(self, mode: AccessMode) -> SrcReg {
        match mode {
            AccessMode::Align1 => self.scalar(),
            AccessMode::Align16 => self.scalar().for_align16(false),
        }
    }

    /// As an Align16 source with its components rearranged.
    pub const fn swizzle(self, swizzle: Swizzle) -> SrcReg {
        self.with_region(Region::VECTORS).swizzle(swizzle)
    }

    /// As a source without its sign.
    pub const fn abs(self) -> SrcReg {
        self.with_region(Region::PACKED).abs()
    }
}

impl SrcReg {
    /// The same source with this swizzle.
    #[must_use]
    pub const fn swizzle(self, swizzle: Swizzle) -> Self {
        Self { swizzle, ..self }
    }

    /// The same source without its sign.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self { abs: true, negate: false, ..self }
    }

    /// Whether some row has elements in two registers. Only the vertical stride may cross over.
    pub(crate) fn row_crosses_register(self, exec: ExecSize, size: usize) -> bool {
        let width = self.region.width.get();
        let last = (width - 1) * self.region.horiz.get() * size + size - 1;
        let Some(origin) = self.reg.byte() else {
            return last >= GRF_BYTES && width <= exec.get();
        };
        (0..exec.get() / width).any(|row| {
            (origin + row * self.region.vert.get() * size) % GRF_BYTES + last >= GRF_BYTES
        })
    }

    /// The same elements, in rows that Align1 allows for this many channels.
    pub(crate) fn for_align1(self, exec: ExecSize) -> Self {
        let with = |region: Option<Region>| Self { region: region.unwrap_or(self.region), ..self };
        match self.region.step() {
            Some(step) if step == 0 || exec == ExecSize::X1 => with(Some(Region::SCALAR)),
            Some(step) => {
                let mut width = self.region.width.get().min(exec.get());
                while width > 1 {
                    let rows = with(Region::new(width * step, width, step));
                    if !rows.row_crosses_register(exec, self.reg.ty.size()) {
                        return rows;
                    }
                    width /= 2;
                }
                with(Region::new(step, 1, 0))
            }
            None => self,
        }
    }

    /// The same elements as Align16 names them, where it can. Encoding refuses the others.
    pub(crate) fn for_align16(mut self, three_sources: bool) -> Self {
        const VECTOR_BYTES: u16 = 16;
        match (self.region.step(), &mut self.reg.location) {
            (Some(1), _) => self.region = Region::VECTORS,
            (Some(0), _) if three_sources => self.region = Region::SCALAR,
            (Some(0), Location::Direct { byte, .. })
                if self.swizzle == Swizzle::XYZW
                    && self.reg.ty.size() == 4
                    && byte.is_multiple_of(4) =>
            {
                self.swizzle =
                    Swizzle::of([Channel::ALL[usize::from(*byte % VECTOR_BYTES / 4)]; 4]);
                *byte -= *byte % VECTOR_BYTES;
                self.region = Region::vectors(VertStride::V0);
            }
            _ => {}
        }
        self
    }
}

impl From<Reg> for SrcReg {
    fn from(reg: Reg) -> Self {
        reg.with_region(Region::PACKED)
    }
}

impl Neg for SrcReg {
    type Output = Self;

    fn neg(self) -> Self {
        Self { negate: !self.negate, ..self }
    }
}

impl Neg for Reg {
    type Output = SrcReg;

    fn neg(self) -> SrcReg {
        -SrcReg::from(self)
    }
}

/// A source. Registers, immediates and Rust's numbers convert to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Src {
    /// Read from registers.
    Reg(SrcReg),
    /// A constant, which only the last source can be.
    Imm(Imm),
}

impl Src {
    /// No source.
    pub const NULL: Self = Self::Reg(Reg::NULL.scalar());

    /// The type that each channel sees.
    pub const fn ty(self) -> Type {
        match self {
            Self::Reg(source) => source.reg.ty,
            Self::Imm(imm) => imm.ty().element(),
        }
    }

    /// The register operand, unless it is an immediate.
    #[inline]
    pub const fn as_reg(self) -> Option<SrcReg> {
        match self {
            Self::Reg(source) => Some(source),
            Self::Imm(_) => None,
        }
    }
}

impl From<Reg> for Src {
    fn from(reg: Reg) -> Self {
        Self::Reg(reg.into())
    }
}

impl From<SrcReg> for Src {
    fn from(source: SrcReg) -> Self {
        Self::Reg(source)
    }
}

impl From<Imm> for Src {
    fn from(imm: Imm) -> Self {
        Self::Imm(imm)
    }
}
