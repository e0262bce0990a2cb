//! The words of a texture bundle.

use gpu_instr::{gpu_instr, i4, u1, u2, u3, u4, u6, u14, u24};

use super::OutmodFloat;
use crate::op::{Tag, TextureOp};
use crate::operand::{Lane, Swizzle};

/// What a sampling operation returns.
#[gpu_instr(bits = 4)]
#[doc(alias = "mali_texture_mode", alias = "mali_derivative_mode")]
pub enum TextureMode {
    /// For `DERIVATIVE`: along x.
    Dfdx = 0,
    /// The filtered colour. For `DERIVATIVE` it is [`DFDY`](Self::DFDY).
    Normal = 1,
    /// The result of a depth comparison.
    Shadow = 5,
    /// Four depth comparisons.
    GatherShadow = 6,
    /// The x of four texels.
    GatherX = 8,
    /// The y of four texels.
    GatherY = 9,
    /// The z of four texels.
    GatherZ = 10,
    /// The w of four texels.
    GatherW = 11,
}

impl TextureMode {
    /// For `DERIVATIVE`: along y.
    pub const DFDY: Self = Self::Normal;
}

/// What helper invocations do at a texture operation.
#[gpu_instr(bits = 2)]
#[doc(alias = "midgard_partial_execution")]
pub enum PartialExecution {
    /// Not known.
    Reserved = 0,
    /// They skip it.
    Skip = 1,
    /// They end.
    Kill = 2,
    /// They run it.
    None = 3,
}

isa_common::table! {
    /// The shape of a texture.
    #[gpu_instr(bits = 2)]
    pub enum TextureFormat {
        Cube = 0, "cube";
        D1 = 1, "1d";
        D2 = 2, "2d";
        D3 = 3, "3d";
    }
}

/// The type of a texture's texels.
#[gpu_instr(bits = 2)]
#[doc(alias = "mali_sampler_type")]
pub enum SamplerType {
    /// For moves and barriers, which have none.
    None = 0,
    /// Floats.
    Float = 1,
    /// Unsigned integers.
    Unsigned = 2,
    /// Signed integers.
    Signed = 3,
}

/// One element of a texture input register: a level of detail or a handle.
#[gpu_instr(bits = 8)]
#[doc(alias = "midgard_tex_register_select")]
pub struct TexRegisterSelect {
    /// It has 32 bits, not 16.
    pub full: bool,
    /// The second register, not the first.
    pub select: bool,
    /// With 16 bits, it is in the upper half.
    pub upper: bool,
    /// The lane.
    #[bits(2)]
    pub component: Lane,
    /// Zero in all known code.
    pub zero: u3,
}

/// A texture or sampler handle that comes from a register.
#[gpu_instr(bits = 16)]
pub struct TexHandleRegister {
    /// The register.
    #[bits(8)]
    pub register: TexRegisterSelect,
    _zero: u8,
}

/// A texel offset given as numbers.
#[gpu_instr(bits = 12)]
pub struct TexOffsetImmediate {
    /// Along x.
    pub x: i4,
    /// Along y.
    pub y: i4,
    /// Along z.
    pub z: i4,
}

/// A texel offset that comes from a register.
#[gpu_instr(bits = 12)]
pub struct TexOffsetRegister {
    /// Its elements have 32 bits, not 16.
    pub full: bool,
    /// The second register, not the first.
    pub select: bool,
    /// With 16 bits, they are in the upper half.
    pub upper: bool,
    /// The element for each axis.
    #[bits(8)]
    pub swizzle: Swizzle,
    /// Zero in all known code.
    pub zero: u1,
}

/// A texel offset. [`TextureWord::offset_register`] says which member holds.
#[gpu_instr(bits = 12)]
pub union TexOffset {
    /// From a register.
    pub register: TexOffsetRegister,
    /// As numbers.
    pub immediate: TexOffsetImmediate,
}

/// A texture bundle, which is one operation.
#[gpu_instr(bits = 128)]
#[doc(alias = "midgard_texture_word")]
pub struct TextureWord {
    /// This bundle's tag.
    #[bits(4)]
    pub r#type: Tag,
    /// The next bundle's tag.
    #[bits(4)]
    pub next_type: Tag,
    /// The operation.
    #[bits(4)]
    pub op: Result<TextureOp, u4>,
    /// What it returns.
    #[bits(4)]
    pub mode: Result<TextureMode, u4>,
    /// What helper invocations do.
    #[bits(2)]
    pub exec: PartialExecution,
    /// The texture's shape.
    #[bits(2)]
    pub format: TextureFormat,
    /// `sampler_handle` is a [`TexHandleRegister`].
    pub sampler_register: bool,
    /// `texture_handle` is a [`TexHandleRegister`].
    pub texture_register: bool,
    /// `bias` is a [`TexRegisterSelect`].
    pub lod_register: bool,
    /// `offset` names a register.
    pub offset_register: bool,
    /// The coordinates have 32 bits, not 16.
    pub in_reg_full: bool,
    /// The coordinates are in the second input register.
    pub in_reg_select: bool,
    /// With 16 bits, the coordinates are in the upper half.
    pub in_reg_upper: bool,
    /// The element for each coordinate.
    #[bits(8)]
    pub in_reg_swizzle: Swizzle,
    /// Zero in all known code.
    pub unknown8: u2,
    /// The result has 32 bits, not 16.
    pub out_full: bool,
    /// The type of the texels.
    #[bits(2)]
    pub sampler_type: SamplerType,
    /// The result goes to the second output register.
    pub out_reg_select: bool,
    /// With 16 bits, the result goes to the upper half.
    pub out_upper: bool,
    /// One bit for each lane that is written.
    pub mask: u4,
    /// How a float result is clamped.
    #[bits(2)]
    pub outmod: OutmodFloat,
    /// The texel's channel for each lane.
    #[bits(8)]
    pub swizzle: Swizzle,
    /// How many of the following bundles may run meanwhile.
    pub out_of_order: u4,
    /// Zero in all known code.
    pub unknown4: u8,
    /// The texel offset.
    #[bits(12)]
    pub offset: TexOffset,
    /// The level of detail or bias in 256ths; for `TEX_FETCH`, the whole level.
    pub bias: u8,
    /// The whole part of the level of detail or bias.
    pub bias_int: i8,
    /// The sampler's number.
    pub sampler_handle: u16,
    /// The texture's number.
    pub texture_handle: u16,
}

/// A texture bundle whose operation is [`TextureOp::Barrier`].
#[gpu_instr(bits = 128)]
#[doc(alias = "midgard_texture_barrier_word")]
pub struct TextureBarrierWord {
    /// [`Tag::Texture4Barrier`].
    #[bits(4)]
    pub r#type: Tag,
    /// The next bundle's tag.
    #[bits(4)]
    pub next_type: Tag,
    /// The number of [`TextureOp::Barrier`].
    pub op: u6,
    /// Zero.
    pub zero1: u2,
    /// Set.
    pub cont: bool,
    /// Set.
    pub last: bool,
    /// Zero.
    pub zero2: u14,
    /// Zero.
    pub zero3: u24,
    /// How many of the following bundles may run meanwhile.
    pub out_of_order: u4,
    /// Zero.
    pub zero4: u4,
    /// Zero.
    pub zero5: u64,
}
