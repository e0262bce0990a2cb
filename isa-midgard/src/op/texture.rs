//! The texture opcode table.

use gpu_instr::gpu_instr;

use crate::word::RegMode;

/// The properties of a [`TextureOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "mir_tex_op_props")]
#[non_exhaustive]
pub struct TextureInfo {
    /// The width of its lanes.
    pub reg_mode: RegMode,
    /// Whether it takes derivatives, for which helper invocations must run.
    pub needs_helpers: bool,
}

const ALONE: TextureInfo = TextureInfo { reg_mode: RegMode::Bits32, needs_helpers: false };
const IN_QUAD: TextureInfo = TextureInfo { needs_helpers: true, ..ALONE };

isa_common::table! {
    /// An operation of the texture unit. `Fetch` is the C's `midgard_tex_op_fetch`.
    #[gpu_instr(bits = 4)]
    #[doc(alias = "mali_texture_op", alias = "tex_opcode_props")]
    pub enum TextureOp: TextureInfo {
        /// Samples with an implicit level of detail and a bias.
        Normal = 1, "TEX", IN_QUAD;
        /// Samples with an explicit level of detail.
        Gradient = 2, "TEX_GRAD", ALONE;
        /// Reads one texel, unfiltered.
        Fetch = 4, "TEX_FETCH", ALONE;
        GradFromDerivative = 9, "DER_TO_GRAD", ALONE;
        Mov = 10, "MOV", ALONE;
        Barrier = 11, "BARRIER", ALONE;
        GradFromCoords = 12, "COORDS_TO_GRAD", ALONE;
        Derivative = 13, "DERIVATIVE", IN_QUAD;
    }
}
