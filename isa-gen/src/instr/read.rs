//! What each part of a native word means. The decoder and the printer both read through these.

use gpu_instr::u4;

use super::encode::TERNARY_TYPES;
use super::native::{Controls, Native, register_file, register_type};
use super::{Function, Instr, Undecodable};
use crate::Target;
use crate::op::{Cond, MathFn, Opcode, PredControl, Sfid};
use crate::operand::{Dst, File, Imm, ImmType, Location, Pred, Reg, Region, Src, SrcReg, Swizzle};
use crate::word::{AccessMode, GenericGen5, Imm16, Imm64, RegFile, Source3, ThreeSources};

impl Controls {
    #[inline(always)]
    pub fn first_channel(&self) -> u8 {
        self.quarter.get() * 8 + u8::from(self.scattered.nibble) * 4
    }

    #[inline(always)]
    pub fn pred(&self) -> Result<Option<Pred>, Undecodable> {
        Ok(predicate(self.predicate, self.mode)?.map(|control| Pred {
            flag: self.scattered.flag,
            control,
            inverse: self.inverse,
        }))
    }
}

#[inline(always)]
pub(crate) fn predicate(code: u4, mode: AccessMode) -> Result<Option<PredControl>, Undecodable> {
    if code.get() == 0 {
        return Ok(None);
    }
    PredControl::from_code(mode, code)
        .map(Some)
        .ok_or(Undecodable::reserved("predicate control", code))
}

#[inline(always)]
pub(crate) fn function(code: u4, op: Opcode) -> Result<Function, Undecodable> {
    let reserved = |field| Undecodable::reserved(field, code);
    Ok(match op {
        Opcode::Math => {
            Function::Math(MathFn::from_bits(code).map_err(|_| reserved("math function"))?)
        }
        Opcode::Send | Opcode::Sendc => {
            Function::Send(Sfid::from_bits(code).map_err(|_| reserved("shared function"))?)
        }
        _ if code.get() == 0 => Function::None,
        _ => Function::Cond(Cond::from_bits(code).map_err(|_| reserved("condition"))?),
    })
}

#[inline(always)]
pub(crate) fn register<N: Native>(
    word: N,
    index: usize,
    mode: AccessMode,
) -> Result<SrcReg, Undecodable> {
    let (file, code) = word.class(index);
    let file = register_file(file)
        .ok_or(Undecodable::reserved("file for the first of two sources", file as u8))?;
    word.src(index, file, register_type(code)?, mode)
}

/// The source that may be an immediate.
#[inline(always)]
pub(crate) fn last_source<N: Native>(
    word: N,
    index: usize,
    op: Opcode,
    mode: AccessMode,
) -> Result<Src, Undecodable> {
    if word.class(index).0 == RegFile::Imm {
        immediate(word, index, op).map(Src::Imm)
    } else {
        register(word, index, mode).map(Src::Reg)
    }
}

#[inline(always)]
pub(crate) fn immediate<N: Native>(word: N, index: usize, op: Opcode) -> Result<Imm, Undecodable> {
    let code = word.class(index).1;
    let reserved = Undecodable::reserved("immediate type for this source", code);
    let ty = match *ImmType::ALL.get(usize::from(code)).ok_or(reserved)? {
        ImmType::F if op == Opcode::Dim => ImmType::DF,
        ty => ty,
    };
    let bits = match ty.width() {
        16 => Imm16::from_bits(word.dword3()).imm_low().into(),
        32 => word.dword3().into(),
        _ if index == 0 => Imm64::from_bits(word.bits()).value(),
        _ => return Err(reserved),
    };
    Ok(Imm::of(ty, bits))
}

/// A send's second source, without the end-of-thread bit.
#[inline(always)]
pub(crate) fn descriptor<N: Native>(word: N, mode: AccessMode) -> Src {
    if word.class(1).0 == RegFile::Imm {
        return GenericGen5::from_bits(word.dword3()).with_end_of_thread(false).to_bits().into();
    }
    // The hardware reads a0.0 whatever the operand says, and Beignet's fences leave junk here.
    let named = register(word, 1, mode).ok().filter(|source| source.reg.byte().is_some());
    Src::Reg(named.unwrap_or_else(|| Instr::descriptor_register(mode)))
}

#[inline(always)]
pub(crate) fn allow_three_sources(
    target: Target,
    mode: AccessMode,
    compacted: bool,
) -> Result<(), Undecodable> {
    match mode {
        _ if compacted && target != Target::Gen8 => {
            Err(Undecodable::reserved("compaction bit for three sources", 1u8))
        }
        AccessMode::Align1 => {
            Err(Undecodable::reserved("access mode for three sources", mode as u8))
        }
        AccessMode::Align16 => Ok(()),
    }
}

#[inline(always)]
pub(crate) fn dst_of_three<N: Native>(word: N) -> Result<Dst, Undecodable> {
    let fields = word.ternary();
    Ok(ternary_register(fields.dst_nr, fields.dst_dword.get(), fields.dst_type)?.mask(fields.mask))
}

#[inline(always)]
pub(crate) fn source_word<N: Native>(word: N, index: usize) -> Source3 {
    let sources = ThreeSources::from_bits(word.bits());
    [sources.src0(), sources.src1(), sources.src2()][index]
}

#[inline(always)]
pub(crate) fn one_of_three<N: Native>(word: N, index: usize) -> Result<SrcReg, Undecodable> {
    let (fields, source) = (word.ternary(), source_word(word, index));
    let (region, swizzle) = if source.rep_ctrl() {
        (Region::SCALAR, Swizzle::XYZW)
    } else {
        (Region::VECTORS, source.swizzle())
    };
    let reg = ternary_register(source.reg_nr(), source.subreg_nr().get(), fields.src_type)?;
    Ok(SrcReg { reg, region, swizzle, negate: fields.negate[index], abs: fields.abs[index] })
}

#[inline(always)]
fn ternary_register(nr: u8, dword: u8, code: u8) -> Result<Reg, Undecodable> {
    let ty = TERNARY_TYPES
        .get(usize::from(code))
        .ok_or(Undecodable::reserved("three-source type", code))?;
    Ok(Reg {
        location: Location::Direct { file: File::Grf, nr, byte: u16::from(dword) * 4 },
        ty: *ty,
    })
}
