//! The small values that instructions are made of.

use core::f32::consts;

use gpu_instr::{gpu_instr, i11, u6, u9, u10, u20, u21};
use isa_common::table;

/// The number of the address register.
pub const REG_A0: u32 = 61;
/// The number of the predicate register.
pub const REG_P0: u32 = 62;

table! {
    /// One of a register's four components.
    #[gpu_instr(bits = 2)]
    pub enum Comp {
        X = 0, "x";
        Y = 1, "y";
        Z = 2, "z";
        W = 3, "w";
    }
}

table! {
    /// The type of a move, a texture result or a memory access.
    #[gpu_instr(bits = 3)]
    #[doc(alias = "type_t")]
    pub enum Type {
        F16 = 0, "f16";
        F32 = 1, "f32";
        U16 = 2, "u16";
        U32 = 3, "u32";
        S16 = 4, "s16";
        S32 = 5, "s32";
        U8 = 6, "u8";
        S8 = 7, "s8";
    }
}

impl Type {
    /// The size in bits.
    #[doc(alias = "type_size")]
    pub const fn size(self) -> u32 {
        match self {
            Self::F32 | Self::U32 | Self::S32 => 32,
            Self::F16 | Self::U16 | Self::S16 => 16,
            Self::U8 | Self::S8 => 8,
        }
    }

    /// The float of one width.
    pub(crate) const fn float(half: bool) -> Self {
        if half { Self::F16 } else { Self::F32 }
    }

    /// Whether it lives in a half register.
    pub const fn is_half(self) -> bool {
        self.size() < 32
    }

    /// Whether it is a float.
    #[doc(alias = "type_float")]
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32)
    }

    /// Whether it is an unsigned integer.
    #[doc(alias = "type_uint")]
    pub const fn is_uint(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32)
    }

    /// Whether it is a signed integer.
    #[doc(alias = "type_sint")]
    pub const fn is_sint(self) -> bool {
        matches!(self, Self::S8 | Self::S16 | Self::S32)
    }
}

table! {
    /// The condition of a comparison.
    #[gpu_instr(bits = 3)]
    pub enum Cond {
        Lt = 0, "lt";
        Le = 1, "le";
        Gt = 2, "gt";
        Ge = 3, "ge";
        Eq = 4, "eq";
        Ne = 5, "ne";
    }
}

table! {
    /// The floats that categories 2 and 4 can take as immediates. `info()` is the value.
    #[gpu_instr(bits = 10)]
    pub enum Flut: f32 {
        Zero = 0, "(0.0)", 0.0;
        Half = 1, "(0.5)", 0.5;
        One = 2, "(1.0)", 1.0;
        Two = 3, "(2.0)", 2.0;
        E = 4, "(e)", consts::E;
        Pi = 5, "(pi)", consts::PI;
        InvPi = 6, "(1/pi)", consts::FRAC_1_PI;
        InvLog2E = 7, "(1/log2(e))", consts::LN_2;
        Log2E = 8, "(log2(e))", consts::LOG2_E;
        InvLog2Ten = 9, "(1/log2(10))", consts::LOG10_2;
        Log2Ten = 10, "(log2(10))", consts::LOG2_10;
        Four = 11, "(4.0)", 4.0;
    }
}

impl Flut {
    /// The entry with exactly this value.
    pub fn find(value: f32) -> Option<Self> {
        let mut entries = Self::ALL.iter().copied();
        entries.find(|entry| entry.info().to_bits() == value.to_bits())
    }
}

/// The components that a texture instruction writes, counted from its destination.
#[gpu_instr(bits = 4)]
pub struct WriteMask {
    /// The destination itself.
    pub x: bool,
    /// The register after it.
    pub y: bool,
    /// The second after it.
    pub z: bool,
    /// The third after it.
    pub w: bool,
}

impl WriteMask {
    /// One component.
    pub const X: Self = Self::new().with_x(true);
    /// Two components.
    pub const XY: Self = Self::X.with_y(true);
    /// Three components.
    pub const XYZ: Self = Self::XY.with_z(true);
    /// All four components.
    pub const XYZW: Self = Self::XYZ.with_w(true);
}

/// A register or an immediate, as the C header passes them around.
///
/// Instructions hold the narrower [`Reg8`], [`Reg11`] and [`Reg12`], which is what the header's
/// `dummy8` to `dummy13` members cast from.
#[gpu_instr(bits = 32)]
#[doc(alias("reg_t", "dummy8", "dummy10", "dummy11", "dummy12", "dummy13"))]
pub union Reg {
    /// As a register or constant.
    pub reg: RegNum,
    /// As an immediate.
    pub im: RegImm,
    /// All the bits.
    pub dummy32: u32,
}

impl Reg {
    /// Whether it is `a0` or `p0`.
    #[doc(alias = "reg_special")]
    pub const fn is_special(self) -> bool {
        matches!(self.reg().num().get() as u32, REG_A0 | REG_P0)
    }
}

/// [`Reg`] as a register or constant.
#[gpu_instr(bits = 32)]
pub struct RegNum {
    /// The component.
    #[bits(2)]
    pub comp: Comp,
    /// The register's number.
    pub num: u10,
    _pad: u20,
}

/// [`Reg`] as an immediate.
#[gpu_instr(bits = 32)]
pub struct RegImm {
    /// The value.
    pub iim_val: i11,
    _pad: u21,
}

macro_rules! register_field {
    ($(#[$doc:meta] $name:ident: $bits:literal, $num:ident;)*) => {$(
        #[$doc]
        #[gpu_instr(bits = $bits)]
        pub struct $name {
            /// The component.
            #[bits(2)]
            pub comp: Comp,
            /// The register's number.
            pub num: $num,
        }
    )*};
}

register_field! {
    /// A register in 8 bits: every destination, and the sources of categories 5 and 6.
    Reg8: 8, u6;
    /// A register in 11 bits: an ALU source.
    Reg11: 11, u9;
    /// A constant in 12 bits: an ALU source.
    Reg12: 12, u10;
}
