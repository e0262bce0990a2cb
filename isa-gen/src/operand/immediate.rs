//! Constants in an instruction.

use core::fmt;

use gpu_instr::{gpu_instr, i4, u3, u4};
use isa_common::f16;

use super::Type;

isa_common::table! {
    /// The type of an immediate. The last four need Gen8, but `dim` takes a `DF`.
    #[gpu_instr(bits = 4)]
    pub enum ImmType {
        UD = 0, "UD";
        D = 1, "D";
        UW = 2, "UW";
        W = 3, "W";
        /// Eight unsigned 4-bit integers.
        UV = 4, "UV";
        /// Four 8-bit floats.
        VF = 5, "VF";
        /// Eight signed 4-bit integers.
        V = 6, "V";
        F = 7, "F";
        UQ = 8, "UQ";
        Q = 9, "Q";
        DF = 10, "DF";
        HF = 11, "HF";
    }
}

impl ImmType {
    /// How many bits a value has.
    #[inline]
    pub const fn width(self) -> u32 {
        // By code. A `match` costs several branches.
        const WIDTHS: &[u8; ImmType::ALL.len()] = &[32, 32, 16, 16, 32, 32, 32, 32, 64, 64, 64, 16];
        WIDTHS[self as usize] as u32
    }

    /// The type that each channel sees.
    pub const fn element(self) -> Type {
        match self {
            Self::UD => Type::UD,
            Self::D => Type::D,
            Self::UW | Self::UV => Type::UW,
            Self::W | Self::V => Type::W,
            Self::F | Self::VF => Type::F,
            Self::UQ => Type::UQ,
            Self::Q => Type::Q,
            Self::DF => Type::DF,
            Self::HF => Type::HF,
        }
    }

    /// Whether channels see different values.
    pub(crate) const fn is_vector(self) -> bool {
        matches!(self, Self::UV | Self::V | Self::VF)
    }
}

/// One of the floats of a `VF` immediate. Zero apart, its value is (1 + m/16) * 2^(e - 3).
#[gpu_instr(bits = 8)]
struct Float8 {
    mantissa: u4,
    exponent: u3,
    negative: bool,
}

impl Float8 {
    fn value(self) -> f32 {
        let magnitude = match (self.exponent().get(), self.mantissa().get()) {
            (0, 0) => 0.0,
            (exponent, mantissa) => f32::from(u16::from(16 + mantissa) << exponent) / 128.0,
        };
        if self.negative() { -magnitude } else { magnitude }
    }
}

/// The integers of a `V` or `UV` immediate.
#[gpu_instr(bits = 32)]
struct Nibbles {
    elements: [u4; 8],
}

/// A constant. Rust's numbers convert to the immediate of their type: `1.0_f32`, `4_u16`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Imm {
    ty: ImmType,
    /// A `u64` would pad every source to 24 bytes.
    bytes: [u8; 8],
}

impl fmt::Debug for Imm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imm({:#x}:{})", self.bits(), self.ty)
    }
}

impl Imm {
    /// The immediate with these bits, if the type has room for them.
    #[inline]
    pub const fn from_bits(ty: ImmType, bits: u64) -> Option<Self> {
        if u64::BITS - bits.leading_zeros() <= ty.width() { Some(Self::of(ty, bits)) } else { None }
    }

    /// For a caller that read exactly the type's width.
    #[inline]
    pub(crate) const fn of(ty: ImmType, bits: u64) -> Self {
        Self { ty, bytes: bits.to_le_bytes() }
    }

    /// Its type.
    #[inline]
    pub const fn ty(self) -> ImmType {
        self.ty
    }

    /// Its bits, zero-extended.
    #[inline]
    pub const fn bits(self) -> u64 {
        u64::from_le_bytes(self.bytes)
    }

    /// `0x76543210UV`: each channel's index among eight.
    pub const CHANNEL_INDICES: Self = Self::of(ImmType::UV, 0x7654_3210);

    /// A `DF`. There is no `From<f64>`, so that a plain `1.0` is an `F`.
    pub const fn df(value: f64) -> Self {
        Self::of(ImmType::DF, value.to_bits())
    }

    /// A `UV` vector, channel 0 first.
    pub fn uv(elements: [u4; 8]) -> Self {
        Self::of(ImmType::UV, Nibbles::new().with_elements(elements).to_bits().into())
    }

    /// A `V` vector, channel 0 first.
    pub fn v(elements: [i4; 8]) -> Self {
        let nibbles = elements.map(|element| u4::wrapping_new(element.get().cast_unsigned()));
        Self::of(ImmType::V, Self::uv(nibbles).bits())
    }

    /// A `VF` vector, if each value is exact in 8 bits: 0, or five binary digits up to ±31.
    pub fn vf(elements: [f32; 4]) -> Option<Self> {
        let mut bytes = [0; 4];
        for (byte, element) in bytes.iter_mut().zip(elements) {
            *byte = (0..=u8::MAX)
                .find(|code| Float8::from_bits(*code).value().to_bits() == element.to_bits())?;
        }
        Some(Self::of(ImmType::VF, u32::from_le_bytes(bytes).into()))
    }

    /// The values of a `VF` vector.
    pub(crate) fn as_vf(self) -> Option<[f32; 4]> {
        let bits = u32::try_from(self.bits()).ok().filter(|_| self.ty == ImmType::VF)?;
        Some(bits.to_le_bytes().map(|code| Float8::from_bits(code).value()))
    }
}

macro_rules! conversions {
    ($($rust:ty => $ty:ident, $bits:expr;)*) => {$(
        impl From<$rust> for Imm {
            #[inline]
            fn from(value: $rust) -> Self {
                Self::of(ImmType::$ty, $bits(value).into())
            }
        }

        impl From<$rust> for super::Src {
            #[inline]
            fn from(value: $rust) -> Self {
                Self::Imm(value.into())
            }
        }
    )*};
}

conversions! {
    u16 => UW, core::convert::identity;
    u32 => UD, core::convert::identity;
    u64 => UQ, core::convert::identity;
    i16 => W, i16::cast_unsigned;
    i32 => D, i32::cast_unsigned;
    i64 => Q, i64::cast_unsigned;
    f16 => HF, f16::to_bits;
    f32 => F, f32::to_bits;
}
