//! Texture operations as a compiler writes them.

use gpu_instr::{i4, u4};

use crate::op::{Tag, TextureOp};
use crate::operand::{ALL_LANES, Lane, Problem, Swizzle, TexReg};
use crate::word::{
    PartialExecution, SamplerType, TexOffset, TexOffsetImmediate, TexOffsetImmediateFields,
    TexRegisterSelect, TextureFormat, TextureMode, TextureWord,
};

/// The steps of an immediate level of detail in one level.
const LOD_STEPS: f32 = 256.0;

/// Constructors. They are for four floats of 32 bits, in a fragment shader. A vertex shader's
/// operations need `with_type(Tag::Texture4Vtx)`.
impl TextureWord {
    /// Waits for the workgroup's other threads.
    pub const BARRIER: Self = Self::new()
        .with_type(Tag::Texture4Barrier)
        .with_op(TextureOp::Barrier)
        .with_exec(PartialExecution::None);

    /// Samples a texture with the sampler of the same number.
    pub const fn sample(dst: TexReg, format: TextureFormat, texture: u16, coords: TexReg) -> Self {
        Self::new()
            .with_type(Tag::Texture4)
            .with_op(TextureOp::Normal)
            .with_mode(TextureMode::Normal)
            .with_exec(PartialExecution::None)
            .with_format(format)
            .with_in_reg_full(true)
            .with_in_reg_select(coords.select())
            .with_in_reg_swizzle(Swizzle::IDENTITY)
            .with_out_full(true)
            .with_sampler_type(SamplerType::Float)
            .with_out_reg_select(dst.select())
            .with_mask(ALL_LANES)
            .with_swizzle(Swizzle::IDENTITY)
            .with_sampler_handle(texture)
            .with_texture_handle(texture)
    }

    /// As [`sample`](Self::sample), at an explicit level of detail.
    pub const fn sample_at(
        dst: TexReg,
        format: TextureFormat,
        texture: u16,
        coords: TexReg,
    ) -> Self {
        Self::sample(dst, format, texture, coords).with_op(TextureOp::Gradient)
    }

    /// Reads one texel.
    pub const fn fetch(dst: TexReg, format: TextureFormat, texture: u16, coords: TexReg) -> Self {
        let word = Self::sample(dst, format, texture, coords);
        word.with_op(TextureOp::Fetch).with_type(Tag::Texture4Vtx)
    }

    /// The derivative of lanes x and y, along [`TextureMode::Dfdx`] or [`TextureMode::DFDY`].
    pub const fn derivative(dst: TexReg, axis: TextureMode, src: TexReg) -> Self {
        let word = Self::sample(dst, TextureFormat::D2, 0, src).with_mask(u4!(0b0011));
        word.with_op(TextureOp::Derivative).with_mode(axis)
    }

    pub(crate) fn has_defined_mode(self) -> bool {
        match (self.op(), self.mode()) {
            (Ok(TextureOp::Derivative), mode) => {
                matches!(mode, Ok(TextureMode::Dfdx | TextureMode::DFDY))
            }
            (_, mode) => mode.is_ok_and(|mode| mode != TextureMode::Dfdx),
        }
    }

    /// The immediate level of detail or bias.
    pub fn lod(self) -> f32 {
        match self.op() {
            Ok(TextureOp::Fetch) => self.bias().into(),
            _ => f32::from(self.bias_int()) + f32::from(self.bias()) / LOD_STEPS,
        }
    }

    /// Sets the level of detail or bias, to the nearest 256th.
    ///
    /// # Errors
    /// It does not fit.
    pub fn with_lod(self, lod: f32) -> Result<Self, Problem> {
        let steps = (lod * LOD_STEPS + 0.5f32.copysign(lod)) as i32;
        let (bias, whole) = match (self.op(), i16::try_from(steps)) {
            (Ok(TextureOp::Fetch), _) if f32::from(lod as u8) == lod => (lod as u8, 0),
            (Ok(TextureOp::Fetch), _) => return Err(Problem::Lod(lod)),
            (_, Ok(steps)) if !lod.is_nan() => steps.to_le_bytes().into(),
            _ => return Err(Problem::Lod(lod)),
        };
        let word = self.with_lod_register(false);
        Ok(word.with_bias(bias).with_bias_int(whole.cast_signed()))
    }

    /// Takes the level of detail or bias from a lane of an input.
    #[must_use]
    pub const fn with_lod_in(self, input: TexReg, lane: Lane) -> Self {
        let select = TexRegisterSelect::new().with_full(true).with_select(input.select());
        let word = self.with_lod_register(true).with_bias_int(0);
        word.with_bias(select.with_component(lane).to_bits())
    }

    /// Adds an offset in texels. By the header, only a fetch takes a negative one.
    #[must_use]
    pub const fn with_texel_offset(self, [x, y, z]: [i4; 3]) -> Self {
        let offset = TexOffsetImmediate::from_fields(TexOffsetImmediateFields { x, y, z });
        self.with_offset_register(false).with_offset(TexOffset::new().with_immediate(offset))
    }
}
