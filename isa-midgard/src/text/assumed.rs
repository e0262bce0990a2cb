//! The word that the assembler makes of a word's lossless text, before any annotation.
//!
//! The printer prints that word and annotates the difference. The parser lets an annotation change
//! only what leaves that word the same.

use gpu_instr::{set, u1, u2, u3, u11, u48};
use isa_common::lookup;

use crate::op::{AluOp, LoadStoreForm, LoadStoreInfo, LoadStoreOp, Tag, TextureOp};
use crate::operand::{Address, Lane, LdstReg, Swizzle};
use crate::word::{
    ExpandMode, FloatMod, LoadStoreWord, Outmod, OutmodFloat, OutmodInt, RegMode, SamplerType,
    ScalarAlu, ScalarAluSrc, ScalarAluSrc2, ScalarInstr, ShrinkMode, SrcMod, TexHandleRegister,
    TexRegisterSelect, TextureMode, TextureWord, VaryingModifier, VectorAlu, VectorAluSrc,
    VectorInstr,
};

impl VectorAluSrc {
    /// With no modifier, and not widened.
    #[inline(always)]
    pub(super) fn bare(self) -> Self {
        self.with_mod(SrcMod::new()).with_expand_mode(ExpandMode::Passthrough)
    }
}

/// The bodies of an operation on 32 bits with nothing to annotate and no modifier but a float's
/// `abs` and `neg`, less their lanes.
#[derive(Clone, Copy)]
pub(super) struct BareBodies {
    vector: u64,
    scalar: u32,
    /// By whether the second source is inline: ones where a body must be as above.
    vector_fixed: [u64; 2],
    scalar_fixed: [u32; 2],
}

/// Has ones where the bodies of one [`BareBodies`] may differ.
#[derive(Clone, Copy)]
struct Free {
    vector: VectorAlu,
    scalar: ScalarAlu,
}

impl Free {
    const fn new(reads_floats: bool, has_inline: bool) -> Self {
        let signs = FloatMod::new().with_abs(reads_floats).with_neg(reads_floats);
        let (signs, lanes) = (SrcMod::new().with_float(signs), Swizzle::splat(Lane::W));
        // A component counts 16 bits, so only its lowest bit is no part of the lane.
        let lane = u3::wrapping_new(0b110);
        let swizzled = VectorAluSrc::new().with_swizzle(lanes);
        let scalar = ScalarAluSrc::new().with_mod(signs).with_component(lane);
        let (vector2, scalar2) = match has_inline {
            true => (
                swizzled.with_expand_mode(ExpandMode::from_bits(u3::MAX)),
                ScalarAluSrc2::from_bits(u11::MAX),
            ),
            false => (swizzled.with_mod(signs), ScalarAluSrc2::new().with_src(scalar)),
        };
        Self {
            vector: VectorAlu::from_bits(u48::ZERO)
                .with_src1(swizzled.with_mod(signs))
                .with_src2(vector2)
                .with_mask(u8::MAX),
            scalar: ScalarAlu::from_bits(0)
                .with_src1(scalar)
                .with_src2(scalar2)
                .with_output_component(lane),
        }
    }
}

impl BareBodies {
    pub const fn new(op: AluOp) -> Self {
        let (reads_floats, full) =
            (!op.info().reads_integers(), ScalarAluSrc::new().with_full(true));
        let free = [Free::new(reads_floats, false), Free::new(reads_floats, true)];
        // `.x2` is a modifier, and a reduction shows more lanes than a scalar source has. Those get
        // the bodies of another opcode, so that no instruction matches.
        let vector_op = if op.doubles_first() { AluOp::Iadd } else { op };
        let scalar_op = if op.info().channel_count.is_some() { AluOp::Iadd } else { vector_op };
        let outmod = match op.info().writes_integers() {
            true => Outmod::new().with_int(OutmodInt::Keeplo),
            false => Outmod::new().with_float(OutmodFloat::None),
        };
        let vector =
            VectorAlu::new().with_op(vector_op).with_outmod(outmod).with_reg_mode(RegMode::Bits32);
        let scalar = ScalarAlu::new().with_op(scalar_op).with_outmod(outmod).with_output_full(true);
        Self {
            vector: vector.with_shrink_mode(ShrinkMode::None).to_bits().get(),
            scalar: scalar.with_src1(full).with_src2(ScalarAluSrc2::new().with_src(full)).to_bits(),
            vector_fixed: lookup!(2, 0, |inline| !free[inline].vector.to_bits().get()),
            scalar_fixed: lookup!(2, 0, |inline| !free[inline].scalar.to_bits()),
        }
    }

    #[cfg(test)]
    pub fn blank(&self) -> (VectorAlu, ScalarAlu) {
        (VectorAlu::from_bits(u48::wrapping_new(self.vector)), ScalarAlu::from_bits(self.scalar))
    }

    #[inline(always)]
    pub fn has_vector(&self, instr: VectorInstr) -> bool {
        let differences = instr.alu().to_bits().get() ^ self.vector;
        differences & self.vector_fixed[usize::from(instr.regs().src2_imm())] == 0
    }

    #[inline(always)]
    pub fn has_scalar(&self, instr: ScalarInstr) -> bool {
        let differences = instr.alu().to_bits() ^ self.scalar;
        differences & self.scalar_fixed[usize::from(instr.regs().src2_imm())] == 0
    }
}

#[inline(always)]
pub(super) fn vector(instr: VectorInstr, op: AluOp) -> VectorInstr {
    let (alu, info) = (instr.alu(), op.info());
    let (mode, slots) = (alu.reg_mode(), alu.written_slots());
    let source = |src: VectorAluSrc| {
        let expand = mode.defined(src.expand_mode());
        let src = src.with_expand_mode(expand);
        match expand.widens() {
            false if info.reads_integers() => src.with_mod(SrcMod::new()),
            true if mode == RegMode::Bits64 => {
                let upper = |[first, _]: [Lane; 2]| first as u8 >= Lane::Z as u8;
                src.with_swizzle(Swizzle::of_pairs(src.swizzle().pairs().map(upper)))
            }
            _ => src,
        }
    };
    let (shrink, outmod) = match alu.shrink() {
        ShrinkMode::Upper if slots == 0 => (ShrinkMode::Lower, alu.outmod()),
        ShrinkMode::None if info.writes_integers() => {
            (ShrinkMode::None, alu.outmod().with_int(OutmodInt::Keeplo))
        }
        shrink => (shrink, alu.outmod()),
    };
    let src2 = match instr.regs().src2_imm() {
        true => alu.src2().with_mod(SrcMod::new()),
        false => source(alu.src2()),
    };
    let alu = alu.with_src1(source(alu.src1())).with_src2(src2).with_mask(mode.mask_of(slots));
    instr.with_alu(alu.with_shrink_mode(shrink).with_outmod(outmod))
}

pub(super) fn scalar(instr: ScalarInstr, op: AluOp) -> ScalarInstr {
    vector(instr.to_vector(), op).to_scalar().unwrap_or(instr)
}

#[inline(always)]
pub(super) fn load_store(
    word: LoadStoreWord,
    op: LoadStoreOp,
    info: &LoadStoreInfo,
) -> LoadStoreWord {
    use LoadStoreForm::*;
    let (found, bare) = (word.view(), LoadStoreWord::new().with_op(op));
    let base = bare.with_reg(word.reg()).with_mask(word.mask()).with_swizzle(word.swizzle());
    let with_arg =
        |kept: LoadStoreWord| kept.with_arg_reg(word.arg_reg()).with_arg_comp(word.arg_comp());
    let indexed =
        |kept: LoadStoreWord| kept.indexed(word.index_reg(), word.index_comp(), word.index_shift());
    let toggled = |kept: LoadStoreWord| kept.with_bitsize_toggle(word.bitsize_toggle());
    let slot = found.attribute().slot();
    match info.form {
        Noop => bare,
        Trap => bare.with_signed_offset(word.signed_offset()),
        Move => base.with_arg_reg(word.arg_reg()),
        Project => toggled(base).with_arg_reg(word.arg_reg()),
        Colour => (base.with_arg_reg(word.arg_reg()))
            .edit(|view| set!(view.colour.format = found.colour().format())),
        Lea | Memory | Atomic | CompareExchange => {
            let mut kept = Address::NULL.on(op, base).with_signed_offset(word.signed_offset());
            if word.arg_reg() != LdstReg::Zero {
                kept = toggled(with_arg(kept));
            }
            if info.form == CompareExchange {
                kept = kept.comparing(word.index_reg(), word.index_comp());
            } else if word.index_reg() != LdstReg::Zero {
                kept = indexed(kept).with_index_format(word.index_format());
            }
            match info.is_atomic() {
                true => kept.with_operand(found.atomic().src_reg(), found.atomic().src_comp()),
                false => kept,
            }
        }
        Ubo => with_arg(indexed(base)).edit(|view| {
            set!(view.ubo.offset = found.ubo().offset());
            if found.ubo().immediate() {
                set!(view.ubo.immediate = true);
                set!(view.ubo.buffer = found.ubo().buffer());
            }
        }),
        Special => indexed(base).edit(|view| set!(view.attribute.slot = slot)),
        Image | LeaImage => toggled(with_arg(indexed(base))).edit(|view| {
            set!(view.attribute.slot = slot);
            set!(view.attribute.auto32 = found.attribute().auto32());
        }),
        Attribute | Varying if word.bitsize_toggle() => word,
        Attribute | Varying => {
            let kept = word.edit(|view| set!(view.attribute.vertex_offset = gpu_instr::i9::ZERO));
            let params = word.varying_params().with_zero0(false);
            let modifier = params.modifier().unwrap_or(VaryingModifier::None);
            match info.form == Varying && !info.is_store {
                true => kept.with_varying_params(params.with_modifier(modifier)),
                false => kept,
            }
        }
        Tilebuffer => with_arg(base).edit(|view| {
            set!(view.tilebuffer.target = found.tilebuffer().target());
            set!(view.tilebuffer.sample_register = found.tilebuffer().sample_register());
        }),
    }
}

pub(super) fn texture(word: TextureWord, op: TextureOp) -> TextureWord {
    if op == TextureOp::Barrier {
        let barrier = TextureWord::BARRIER.with_next_type(word.next_type());
        return barrier.with_out_of_order(word.out_of_order());
    }
    let select = |select: TexRegisterSelect| select.with_zero(u3::ZERO);
    let handle = |is_register: bool, bits: u16| match is_register {
        true => select(TexHandleRegister::from_bits(bits).register()).to_bits().into(),
        false => bits,
    };
    let mut kept = word
        .with_unknown4(0)
        .with_unknown8(u2::ZERO)
        .with_out_upper(word.out_upper() && word.mask().get() != 0)
        .with_texture_handle(handle(word.texture_register(), word.texture_handle()))
        .with_sampler_handle(handle(word.sampler_register(), word.sampler_handle()));
    if word.r#type() != Tag::Texture4Vtx {
        kept.set_type(Tag::Texture4);
    }
    if !word.has_defined_mode() {
        kept.set_mode(TextureMode::Normal);
    }
    if word.sampler_type() != SamplerType::Float {
        kept.set_outmod(OutmodFloat::None);
    }
    if word.offset_register() {
        set!(kept.offset.register.zero = u1::ZERO);
    }
    if word.lod_register() {
        kept.set_bias(select(TexRegisterSelect::from_bits(word.bias())).to_bits());
    }
    if word.lod_register() || op == TextureOp::Fetch {
        kept.set_bias_int(0);
    }
    kept
}
