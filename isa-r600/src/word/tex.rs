//! Texture fetch words.

use gpu_instr::{gpu_instr, i5, i7, u1, u2, u3, u5, u7};

use crate::operand::{CfIndex, ChanMask, Reg, Swizzle};

/// The first dword of a texture fetch (R600).
#[doc(alias = "TEX_WORD0_R6")]
#[gpu_instr(bits = 32)]
pub struct TexWord0R6 {
    /// The number of a [`FetchOp`](crate::op::FetchOp).
    pub tex_inst: u5,
    /// Forces a black texel and a white border.
    pub bc_frac_mode: bool,
    #[must_be(0)]
    _reserved_6: u1,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// Which texture.
    pub resource_id: u8,
    /// The register that holds the address.
    #[bits(8)]
    pub src: Reg,
    #[must_be(0)]
    _reserved_24: u8,
}

/// The first dword of a texture fetch (R700).
#[doc(alias = "TEX_WORD0_R7")]
#[gpu_instr(bits = 32)]
pub struct TexWord0R7 {
    /// The number of a [`FetchOp`](crate::op::FetchOp).
    pub tex_inst: u5,
    /// Forces a black texel and a white border.
    pub bc_frac_mode: bool,
    #[must_be(0)]
    _reserved_6: u1,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// Which texture.
    pub resource_id: u8,
    /// The register that holds the address.
    #[bits(8)]
    pub src: Reg,
    /// Uses the other shader stage's constants.
    pub alt_const: bool,
    #[must_be(0)]
    _reserved_25: u7,
}

/// The first dword of a texture fetch (Evergreen, Cayman).
#[doc(alias = "TEX_WORD0_EGCM")]
#[gpu_instr(bits = 32)]
pub struct TexWord0EgCm {
    /// The number of a [`FetchOp`](crate::op::FetchOp).
    pub tex_inst: u5,
    /// The gathered channel, or the kind of gradient.
    pub inst_mod: u2,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// Which texture.
    pub resource_id: u8,
    /// The register that holds the address.
    #[bits(8)]
    pub src: Reg,
    /// Uses the other shader stage's constants.
    pub alt_const: bool,
    /// The index register added to `resource_id`.
    #[bits(2)]
    pub resource_index_mode: CfIndex,
    /// The index register added to `sampler_id`.
    #[bits(2)]
    pub sampler_index_mode: CfIndex,
    #[must_be(0)]
    _reserved_29: u3,
}

/// The second dword of a texture fetch.
#[doc(alias = "TEX_WORD1_ALL")]
#[gpu_instr(bits = 32)]
pub struct TexWord1 {
    /// The destination register.
    #[bits(8)]
    pub dst: Reg,
    #[must_be(0)]
    _reserved_40: u1,
    /// What each destination channel gets.
    #[bits(12)]
    pub dst_sel: Swizzle,
    /// Added to the level of detail; fixed point.
    pub lod_bias: i7,
    /// Which coordinates are normalised.
    #[bits(4)]
    pub coord_type: ChanMask,
}

/// The third dword of a texture fetch.
#[doc(alias = "TEX_WORD2_ALL")]
#[gpu_instr(bits = 32)]
pub struct TexWord2 {
    /// Added to x, in half texels.
    pub offset_x: i5,
    /// Added to y, in half texels.
    pub offset_y: i5,
    /// Added to z, in half texels.
    pub offset_z: i5,
    /// Which sampler.
    pub sampler_id: u5,
    /// Where each coordinate comes from.
    #[bits(12)]
    pub src_sel: Swizzle,
}
