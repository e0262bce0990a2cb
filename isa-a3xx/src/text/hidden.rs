//! The bits that Mesa's syntax hides, and what the assembler chooses for them.

use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::{FieldType, Layout, u4, u7};
use isa_common::PlacedWord;

use crate::op::{Cat0Opc, Cat2Opc, Cat5Opc, Cat6Opc, MemForm, Opc};
use crate::word::*;

/// The word that the assembler makes of this one's text, without its annotation.
pub(super) fn assumed(instr: Instr, opc: Opc) -> Instr {
    match opc {
        Opc::Cat0(opc) => flow(instr.cat0(), opc).into(),
        Opc::Cat1 => mov(instr.cat1()).into(),
        Opc::Cat2(opc) => alu(instr.cat2(), opc).into(),
        Opc::Cat3(_) => alu3(instr.cat3()).into(),
        Opc::Cat4(_) => sfu(instr.cat4()).into(),
        Opc::Cat5(opc) => texture(instr.cat5(), opc).into(),
        Opc::Cat6(opc) => memory(instr.cat6(), opc).into(),
    }
}

#[inline(always)]
pub(super) fn flow(word: Cat0, opc: Cat0Opc) -> Cat0 {
    let mut assumed = Cat0::new().with_opc(opc).with_repeat(word.repeat()).with_ss(word.ss());
    if opc.info().predicated {
        assumed = assumed.with_inv(word.inv()).with_comp(word.comp());
    }
    if opc.info().branches {
        assumed = assumed.with_distance(word.immed());
    }
    assumed.with_jmp_tgt(word.jmp_tgt()).with_sync(word.sync())
}

#[inline(always)]
pub(super) fn mov(word: Cat1) -> Cat1 {
    let (src, mut fields) = (word.src(), word.to_fields());
    fields.src_c &= !word.src_im();
    fields.src = match MoveSource::of(word) {
        MoveSource::Reg => Cat1Reg::from_fields(src.reg().to_fields()).into(),
        MoveSource::Rel => Cat1Rel::from_fields(src.rel().to_fields()).into(),
        MoveSource::Half => Cat1Half::from_fields(src.half().to_fields()).into(),
        MoveSource::Int | MoveSource::Float => src,
    };
    Cat1::from_fields(fields)
}

#[inline(always)]
fn source(src: Src) -> Src {
    match src.kind() {
        SrcKind::C(constant) => SrcConst::from_fields(constant.to_fields()).into(),
        _ => src,
    }
}

/// `full` and `dst_half`. Floats from the table have their own width, so they don't show `full`.
#[inline(always)]
fn widths(full: bool, dst: Reg8, dst_half: bool, first: Src, last: Src) -> (bool, bool) {
    match first.kind() {
        SrcKind::Flut(first) if matches!(last.kind(), SrcKind::Flut(_)) => {
            let dst_is_half = full == dst_half;
            (!first.half(), dst_is_half != first.half() && dst.has_width())
        }
        _ => (full, dst_half && dst.has_width()),
    }
}

#[inline(always)]
pub(super) fn alu(mut word: Cat2, opc: Cat2Opc) -> Cat2 {
    let is_binary = opc.info().sources == 2;
    let last = if is_binary { word.src2() } else { word.src1() };
    let (full, dst_half) = widths(word.full(), word.dst(), word.dst_half(), word.src1(), last);
    if !opc.info().compares {
        word.set_cond(Cond::Lt);
    }
    word.with_src1(source(word.src1()))
        .with_src2(if is_binary { source(word.src2()) } else { Src::from_bits(0) })
        .with_src2_r(word.src2_r() && is_binary)
        .with_full(full)
        .with_dst_half(dst_half)
}

#[inline(always)]
pub(super) fn alu3(word: Cat3) -> Cat3 {
    word.with_dst_half(word.dst_half() && word.dst().has_width())
}

#[inline(always)]
pub(super) fn sfu(word: Cat4) -> Cat4 {
    let (full, dst_half) = widths(word.full(), word.dst(), word.dst_half(), word.src(), word.src());
    Cat4::from_fields(Cat4Fields { src: source(word.src()), full, dst_half, ..word.to_fields() })
}

pub(super) fn texture(word: Cat5, opc: Cat5Opc) -> Cat5 {
    let (info, mut fields) = (opc.info(), word.to_fields());
    let [has_src1, has_src2, _] = word.sources().map(|source| source.is_some());
    let (norm, s2en) = (word.src().norm(), word.src().s2en());
    let full = norm.full() && (has_src1 || has_src2);
    let src1 = if has_src1 { norm.src1() } else { Reg8::new() };
    fields.src = if word.is_s2en() {
        let src2 = if has_src2 { s2en.src2() } else { Reg11::new() };
        Cat5S2en::from_fields(Cat5S2enFields { full, src1, src2, src3: s2en.src3() }).into()
    } else {
        Cat5Norm::from_fields(Cat5NormFields {
            full,
            src1,
            src2: if has_src2 { norm.src2() } else { Reg8::new() },
            samp: if info.has_samp { norm.samp() } else { u4::ZERO },
            tex: if info.has_tex { norm.tex() } else { u7::ZERO },
        })
        .into()
    };
    if !info.has_type {
        fields.r#type = Type::float(word.r#type().is_half());
    }
    Cat5::from_fields(fields)
}

pub(super) fn memory(word: Cat6, opc: Cat6Opc) -> Cat6 {
    let load = Cat6a::from_fields(word.a().to_fields());
    match opc.info().form {
        MemForm::Load => load.into(),
        MemForm::Prefetch => load.with_dst(Reg8::new()).into(),
        MemForm::Store => Cat6b::from_fields(word.b().to_fields()).into(),
    }
}

/// The member of [`Cat1Src`] that a move uses.
enum MoveSource {
    Reg,
    Rel,
    Half,
    Int,
    Float,
}

impl MoveSource {
    #[inline(always)]
    fn of(word: Cat1) -> Self {
        match word.src_type() {
            _ if word.src_rel() => Self::Rel,
            _ if !word.src_im() => Self::Reg,
            Type::F16 | Type::S16 => Self::Half,
            Type::F32 => Self::Float,
            _ => Self::Int,
        }
    }
}

/// The instruction's word, and the member in use of each plain union in it.
pub(crate) fn words_in_use(instr: Instr) -> Vec<PlacedWord> {
    let at_start = |name, layout: &'static Layout| PlacedWord::new(name, 0, layout);
    let whole = |layout| at_start("", layout);
    match instr.kind() {
        InstrKind::Cat0(_) => vec![whole(Cat0::LAYOUT)],
        InstrKind::Cat1(word) => {
            let src = match MoveSource::of(word) {
                MoveSource::Reg => at_start("reg", Cat1Reg::LAYOUT),
                MoveSource::Rel => at_start("rel", Cat1Rel::LAYOUT),
                MoveSource::Half => at_start("half", Cat1Half::LAYOUT),
                MoveSource::Int => at_start("iim_val", i32::LAYOUT),
                MoveSource::Float => at_start("fim_val", f32::LAYOUT),
            };
            vec![src, whole(Cat1::LAYOUT)]
        }
        InstrKind::Cat2(_) => vec![whole(Cat2::LAYOUT)],
        InstrKind::Cat3(_) => vec![whole(Cat3::LAYOUT)],
        InstrKind::Cat4(_) => vec![whole(Cat4::LAYOUT)],
        InstrKind::Cat5(word) if word.is_s2en() => {
            vec![at_start("s2en", Cat5S2en::LAYOUT), whole(Cat5::LAYOUT)]
        }
        InstrKind::Cat5(_) => vec![at_start("norm", Cat5Norm::LAYOUT), whole(Cat5::LAYOUT)],
        InstrKind::Cat6(word) => match word.opc().map(|opc| opc.info().form) {
            Ok(MemForm::Store) => vec![whole(Cat6b::LAYOUT)],
            _ => vec![whole(Cat6a::LAYOUT)],
        },
        InstrKind::Unclaimed => vec![whole(Instr::LAYOUT)],
    }
}
