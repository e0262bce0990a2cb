//! Category 5.

use gpu_instr::{gpu_instr, u1, u3, u4, u5, u7, u23};

use super::{Reg8, Reg11, Type, WriteMask};
use crate::op::Cat5Opc;

/// A texture instruction.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat5_t")]
pub struct Cat5 {
    /// The sources.
    #[bits(32)]
    pub src: Cat5Src,
    /// The first register of the result.
    #[at(32)]
    #[bits(8)]
    pub dst: Reg8,
    /// The components that are written.
    #[bits(4)]
    pub wrmask: WriteMask,
    /// The type of the result.
    #[bits(3)]
    pub r#type: Type,
    _dummy2: u1,
    /// `.3d`: there is a third coordinate.
    pub is_3d: bool,
    /// `.a`: there is an array index.
    pub is_a: bool,
    /// `.s`: there is a shadow reference.
    pub is_s: bool,
    /// `.s2en`: registers name the sampler and texture.
    pub is_s2en: bool,
    /// `.o`: there are texel offsets.
    pub is_o: bool,
    /// `.p`: there is a projector.
    pub is_p: bool,
    /// The opcode.
    pub opc: Result<Cat5Opc, u5>,
    /// `(jp)`: a branch lands here.
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    pub sync: bool,
    #[tag(5)]
    _opc_cat: u3,
}

/// The sources of a texture instruction. Its `is_s2en` picks the member.
#[gpu_instr(bits = 32)]
pub union Cat5Src {
    /// With the sampler and texture as numbers.
    pub norm: Cat5Norm,
    /// With the sampler and texture in registers.
    pub s2en: Cat5S2en,
    /// What both have.
    pub common: Cat5Common,
}

/// Texture sources with the sampler and texture as numbers.
#[gpu_instr(bits = 32)]
pub struct Cat5Norm {
    /// The sources are full registers, not half ones.
    pub full: bool,
    /// The first of the coordinates.
    #[bits(8)]
    pub src1: Reg8,
    /// The first of the offsets and the level of detail or bias.
    #[bits(8)]
    pub src2: Reg8,
    _dummy1: u4,
    /// The sampler.
    pub samp: u4,
    /// The texture.
    pub tex: u7,
}

/// Texture sources with the sampler and texture in registers.
#[gpu_instr(bits = 32)]
pub struct Cat5S2en {
    /// The sources are full registers, not half ones.
    pub full: bool,
    /// The first of the coordinates.
    #[bits(8)]
    pub src1: Reg8,
    /// The first of the offsets and the level of detail or bias.
    #[bits(11)]
    pub src2: Reg11,
    _dummy1: u1,
    /// The first of the two half registers that hold the sampler and the texture.
    #[bits(8)]
    pub src3: Reg8,
    _dummy2: u3,
}

/// What both forms of texture sources have.
#[gpu_instr(bits = 32)]
pub struct Cat5Common {
    /// The sources are full registers, not half ones.
    pub full: bool,
    /// The first of the coordinates.
    #[bits(8)]
    pub src1: Reg8,
    _pad: u23,
}
