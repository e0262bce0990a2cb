//! Scalar instructions as the vector instructions that do the same.
//!
//! A scalar unit does what a 32-bit vector operation on one lane does, so everything else in this
//! crate is written for the vector form only.

use gpu_instr::{u3, u6};

use isa_common::lookup;

use super::{Lane, Swizzle};
use crate::word::{
    ExpandMode, RegMode, ScalarAlu, ScalarAluSrc, ScalarAluSrc2, ScalarInstr, ShrinkMode,
    VectorAlu, VectorAluSrc, VectorInstr,
};

/// A component, which counts 16 bits, as a lane and whether that is in the upper half.
#[inline]
const fn lane_of(component: u3, full: bool) -> (Lane, bool) {
    let component = component.get() as usize;
    match full {
        true => (Lane::ALL[component / 2], false),
        false => (Lane::ALL[component % 4], component >= 4),
    }
}

#[inline]
fn component_of(lane: u8, full: bool, upper: bool) -> Option<u3> {
    u3::new(if full { 2 * lane } else { lane + 4 * u8::from(upper) })
}

impl ScalarAluSrc {
    #[inline(always)]
    pub(crate) const fn to_vector(self) -> VectorAluSrc {
        static VECTOR: [VectorAluSrc; 1 << ScalarAluSrc::BITS] =
            lookup!(1 << ScalarAluSrc::BITS, VectorAluSrc::new(), |bits| {
                ScalarAluSrc::from_bits(u6::wrapping_new(bits as u8)).as_vector()
            });
        VECTOR[self.to_bits().get() as usize]
    }

    const fn as_vector(self) -> VectorAluSrc {
        let (lane, upper) = lane_of(self.component(), self.full());
        let expand = match (self.full(), upper) {
            (true, _) => ExpandMode::Passthrough,
            (false, false) => ExpandMode::ExpandLow,
            (false, true) => ExpandMode::ExpandHigh,
        };
        let src = VectorAluSrc::new().with_mod(self.r#mod());
        src.with_expand_mode(expand).with_swizzle(Swizzle::splat(lane))
    }
}

impl VectorAluSrc {
    #[inline]
    fn to_scalar(self, slot: u8) -> Option<ScalarAluSrc> {
        let full = !self.expand_mode().widens();
        let lane = self.swizzle().lane(slot) as u8;
        let component = component_of(lane, full, self.expand_mode() == ExpandMode::ExpandHigh)?;
        let src = ScalarAluSrc::new().with_mod(self.r#mod());
        Some(src.with_full(full).with_component(component))
    }
}

impl ScalarInstr {
    /// The vector instruction that does the same. Bits without meaning are dropped.
    #[inline(always)]
    pub fn to_vector(self) -> VectorInstr {
        let scalar = self.alu();
        let (lane, upper) = lane_of(scalar.output_component(), scalar.output_full());
        let shrink = match (scalar.output_full(), upper) {
            (true, _) => ShrinkMode::None,
            (false, false) => ShrinkMode::Lower,
            (false, true) => ShrinkMode::Upper,
        };
        let alu = VectorAlu::from_fields(crate::word::VectorAluFields {
            op: scalar.op(),
            reg_mode: RegMode::Bits32,
            src1: scalar.src1().to_vector(),
            src2: VectorAluSrc::new(),
            shrink_mode: Ok(shrink),
            outmod: scalar.outmod(),
            mask: RegMode::Bits32.mask_of(1 << lane as u8),
        });
        let instr = VectorInstr::new().with_regs(self.regs());
        match self.inline() {
            Some(value) => instr.with_alu(alu).with_inline(value),
            None => instr.with_alu(alu.with_src2(scalar.src2().src().to_vector())),
        }
    }
}

impl VectorInstr {
    /// Whether it writes one lane of 32 bits.
    #[inline]
    pub(crate) fn has_scalar_form(self) -> bool {
        self.alu().reg_mode() == RegMode::Bits32 && self.alu().written_slots().is_power_of_two()
    }

    /// The scalar instruction that does the same, if this writes one lane of 32 bits.
    ///
    /// Whether a scalar unit has the operation is not looked at.
    #[inline]
    pub fn to_scalar(self) -> Option<ScalarInstr> {
        if !self.has_scalar_form() {
            return None;
        }
        let vector = self.alu();
        let (slot, shrink) = (vector.written_slots().trailing_zeros() as u8, vector.shrink());
        let full = shrink == ShrinkMode::None;
        let alu = ScalarAlu::from_fields(crate::word::ScalarAluFields {
            op: vector.op(),
            src1: vector.src1().to_scalar(slot)?,
            src2: ScalarAluSrc2::new().with_src(vector.src2().to_scalar(slot)?),
            reserved: false,
            outmod: vector.outmod(),
            output_full: full,
            output_component: component_of(slot, full, shrink == ShrinkMode::Upper)?,
        });
        let instr = ScalarInstr::new().with_regs(self.regs()).with_alu(alu);
        Some(self.inline().map_or(instr, |value| instr.with_inline(value)))
    }
}
