//! The words of an ALU bundle: control, registers, vector and scalar bodies.

use gpu_instr::{gpu_instr, u2, u3, u4, u5, u9};

use crate::op::{AluOp, Tag};
use crate::operand::{Reg, Swizzle};

/// The first word of an ALU bundle. The C has only the `ALU_ENAB_*` masks for it.
#[gpu_instr(bits = 32)]
pub struct AluControl {
    /// This bundle's tag.
    #[bits(4)]
    pub r#type: Tag,
    /// The next bundle's tag.
    #[bits(4)]
    pub next_type: Tag,
    /// Zero in all known code.
    pub unknown8: u9,
    /// The vector multiplier has an instruction.
    #[at(17)]
    pub vmul: bool,
    /// Zero in all known code.
    pub unknown18: bool,
    /// The scalar adder has an instruction.
    pub sadd: bool,
    /// Zero in all known code.
    pub unknown20: bool,
    /// The vector adder has an instruction.
    pub vadd: bool,
    /// Zero in all known code.
    pub unknown22: bool,
    /// The scalar multiplier has an instruction.
    pub smul: bool,
    /// Zero in all known code.
    pub unknown24: bool,
    /// The look-up unit has an instruction.
    pub vlut: bool,
    /// A compact branch follows the bodies.
    pub br_compact: bool,
    /// An extended branch follows.
    #[at(27)]
    pub branch: bool,
    /// Zero in all known code.
    pub unknown28: u4,
}

/// The registers of one ALU instruction.
#[gpu_instr(bits = 16)]
#[doc(alias = "midgard_reg_info")]
pub struct RegInfo {
    /// The first source.
    #[bits(5)]
    pub src1_reg: Reg,
    /// The second source, or the top of an inline constant.
    #[bits(5)]
    pub src2_reg: Reg,
    /// The destination.
    #[bits(5)]
    pub out_reg: Reg,
    /// The second source is an inline constant.
    pub src2_imm: bool,
}

/// The width of an operation's lanes.
#[gpu_instr(bits = 2)]
#[doc(alias = "midgard_reg_mode")]
pub enum RegMode {
    /// 16 lanes of 8 bits.
    Bits8 = 0,
    /// 8 lanes of 16 bits.
    Bits16 = 1,
    /// 4 lanes of 32 bits.
    Bits32 = 2,
    /// 2 lanes of 64 bits.
    Bits64 = 3,
}

impl RegMode {
    /// The bits in a lane.
    pub const fn bits(self) -> u32 {
        8 << self as u32
    }

    /// The lanes in a register.
    pub const fn lanes(self) -> u8 {
        16 >> self as u8
    }
}

/// Whether a result is narrowed to half its width, and which half of the register gets it.
#[gpu_instr(bits = 2)]
#[doc(alias = "midgard_shrink_mode")]
pub enum ShrinkMode {
    /// Into the lower 64 bits.
    Lower = 0,
    /// Into the upper 64 bits.
    Upper = 1,
    /// Not narrowed.
    None = 2,
}

/// Which halves of a register a vector source reads, and whether it widens their elements.
#[gpu_instr(bits = 3)]
#[doc(alias = "midgard_src_expand_mode")]
pub enum ExpandMode {
    /// Each half as it is.
    Passthrough = 0,
    /// The lower half twice. For 8 and 16 bits.
    RepLow = 1,
    /// The upper half twice. For 8 and 16 bits.
    RepHigh = 2,
    /// The halves exchanged. For 8 and 16 bits.
    Swap = 3,
    /// The lower half, widened.
    ExpandLow = 4,
    /// The upper half, widened.
    ExpandHigh = 5,
    /// The lower half, widened, then exchanged. For 16 bits.
    ExpandLowSwap = 6,
    /// The upper half, widened, then exchanged. For 16 bits.
    ExpandHighSwap = 7,
}

impl ExpandMode {
    /// Whether the source's elements have half the operation's width.
    #[doc(alias = "INPUT_EXPANDS")]
    pub const fn widens(self) -> bool {
        self as u8 >= Self::ExpandLow as u8
    }
}

/// How a half-width integer is widened.
#[gpu_instr(bits = 2)]
#[doc(alias = "midgard_int_mod")]
pub enum IntMod {
    /// With copies of its sign.
    SignExtend = 0,
    /// With zeros.
    ZeroExtend = 1,
    /// With a copy of itself.
    Replicate = 2,
    /// Into the upper half.
    LeftShift = 3,
}

/// What is done to a float source, after any widening.
#[gpu_instr(bits = 2)]
pub struct FloatMod {
    /// Take the magnitude.
    pub abs: bool,
    /// Then negate.
    pub neg: bool,
}

/// A source modifier. The operation says which member holds.
#[gpu_instr(bits = 2)]
pub union SrcMod {
    /// For a widened integer.
    pub int: IntMod,
    /// For a float.
    pub float: FloatMod,
}

/// How a float result is clamped.
#[gpu_instr(bits = 2)]
#[doc(alias = "midgard_outmod_float")]
pub enum OutmodFloat {
    /// Not at all.
    None = 0,
    /// To 0 or more.
    Clamp0Inf = 1,
    /// Between -1 and 1.
    ClampM11 = 2,
    /// Between 0 and 1.
    Clamp01 = 3,
}

/// How an integer result is narrowed. One that keeps its width has `Keeplo`.
#[gpu_instr(bits = 2)]
#[doc(alias = "midgard_outmod_int")]
pub enum OutmodInt {
    /// Saturate as signed.
    Ssat = 0,
    /// Saturate as unsigned.
    Usat = 1,
    /// Keep the low half.
    Keeplo = 2,
    /// Keep the high half.
    Keephi = 3,
}

/// An output modifier. The operation says which member holds.
#[gpu_instr(bits = 2)]
pub union Outmod {
    /// For an integer result.
    pub int: OutmodInt,
    /// For a float result.
    pub float: OutmodFloat,
}

/// How a vector unit reads a source.
#[gpu_instr(bits = 13)]
#[doc(alias = "midgard_vector_alu_src")]
pub struct VectorAluSrc {
    /// The modifier.
    #[bits(2)]
    pub r#mod: SrcMod,
    /// The halves that are read.
    #[bits(3)]
    pub expand_mode: ExpandMode,
    /// The element for each lane. With 8 or 16 bits, both halves share it.
    #[bits(8)]
    pub swizzle: Swizzle,
}

/// The body of an instruction on `vmul`, `vadd` or `vlut`.
#[gpu_instr(bits = 48)]
#[doc(alias = "midgard_vector_alu")]
pub struct VectorAlu {
    /// The operation.
    #[bits(8)]
    pub op: Result<AluOp, u8>,
    /// The width of its lanes.
    #[bits(2)]
    pub reg_mode: RegMode,
    /// The first source.
    #[bits(13)]
    pub src1: VectorAluSrc,
    /// The second source, or part of an inline constant.
    #[bits(13)]
    pub src2: VectorAluSrc,
    /// Whether the result is narrowed.
    #[bits(2)]
    pub shrink_mode: Result<ShrinkMode, u2>,
    /// The output modifier.
    #[bits(2)]
    pub outmod: Outmod,
    /// One bit for each 16 bits of the result, before any narrowing.
    pub mask: u8,
}

/// How a scalar unit reads a source.
#[gpu_instr(bits = 6)]
#[doc(alias = "midgard_scalar_alu_src")]
pub struct ScalarAluSrc {
    /// The modifier.
    #[bits(2)]
    pub r#mod: SrcMod,
    /// The element has 32 bits, not 16.
    pub full: bool,
    /// Where the element starts, in units of 16 bits.
    pub component: u3,
}

/// A scalar unit's second source, which has room for an inline constant.
#[gpu_instr(bits = 11)]
pub struct ScalarAluSrc2 {
    /// The source, when it is a register.
    #[bits(6)]
    pub src: ScalarAluSrc,
    /// Zero, unless the source is an inline constant.
    pub rest: u5,
}

/// The body of an instruction on `sadd` or `smul`.
#[gpu_instr(bits = 32)]
#[doc(alias = "midgard_scalar_alu")]
pub struct ScalarAlu {
    /// The operation.
    #[bits(8)]
    pub op: Result<AluOp, u8>,
    /// The first source.
    #[bits(6)]
    pub src1: ScalarAluSrc,
    /// The second source, or part of an inline constant.
    #[bits(11)]
    pub src2: ScalarAluSrc2,
    /// Zero in all known code.
    pub reserved: bool,
    /// The output modifier.
    #[bits(2)]
    pub outmod: Outmod,
    /// The result has 32 bits, not 16.
    pub output_full: bool,
    /// Where the result starts, in units of 16 bits.
    pub output_component: u3,
}

/// A vector instruction. In a bundle its two words lie apart.
#[gpu_instr(bits = 64)]
pub struct VectorInstr {
    /// The register word.
    #[bits(16)]
    pub regs: RegInfo,
    /// The body.
    #[bits(48)]
    pub alu: VectorAlu,
}

/// A scalar instruction. In a bundle its two words lie apart.
#[gpu_instr(bits = 48)]
pub struct ScalarInstr {
    /// The register word.
    #[bits(16)]
    pub regs: RegInfo,
    /// The body.
    #[bits(32)]
    pub alu: ScalarAlu,
}
