//! From bytes to an [`Instr`].

use super::encode::TERNARY_TYPES;
use super::native::{Controls, Native, register_file, register_type};
use super::{DecodeError, Fetched, Function, Instr, JumpField, Options, Spare, Unused};
use crate::Target;
use crate::op::{Cond, Form, MathFn, Opcode, PredControl, Sfid};
use crate::operand::{
    Dst, ExecSize, File, Imm, ImmType, Location, Pred, Reg, Region, Src, SrcReg, Swizzle, Type,
};
use crate::word::{
    AccessMode, Gen7Bits3Branch, Gen7NativeInstruction, Gen8NativeInstruction, GenericGen5, Imm16,
    Imm64, RegFile, Source3, ThreadControl, ThreeSources,
};

impl Fetched {
    /// What the bits mean, without the unused ones.
    #[inline]
    pub fn meaning(&self, target: Target) -> Result<Instr, DecodeError> {
        let mut instr = Instr::nop();
        self.meaning_into(target, &mut instr)?;
        Ok(instr)
    }

    /// As [`meaning`](Self::meaning), in place: an `Instr` is large enough for a move to show.
    #[inline]
    pub fn meaning_into(&self, target: Target, instr: &mut Instr) -> Result<(), DecodeError> {
        match target {
            Target::Gen8 => unpack::<Gen8NativeInstruction>(Target::Gen8, self, instr),
            _ => unpack::<Gen7NativeInstruction>(target, self, instr),
        }
    }
}

impl Instr {
    /// Decodes the instruction at the start of `bytes`. [`size`](Self::size) says how many it took.
    ///
    /// # Errors
    /// The bytes are too few, or a field has a code that means nothing.
    pub fn decode(target: Target, bytes: &[u8]) -> Result<Self, DecodeError> {
        let fetched = Fetched::read(target, bytes)?;
        let mut instr = fetched.meaning(target)?;
        if let Ok(usual) = instr.pack(target) {
            let mask = usual ^ fetched.native;
            if mask != 0 || fetched.spare != Spare::NONE {
                instr.unused = Some(Unused {
                    target,
                    mask: mask.to_le_bytes(),
                    usual: (usual & mask).to_le_bytes(),
                    spare: fetched.spare,
                });
            }
        }
        Ok(instr)
    }
}

fn unpack<N: Native>(
    target: Target,
    fetched: &Fetched,
    instr: &mut Instr,
) -> Result<(), DecodeError> {
    let word = N::of(fetched.native);
    let code = Gen8NativeInstruction::from_bits(fetched.native)
        .header()
        .opcode();
    let op = Opcode::from_code(target, code).ok_or(DecodeError::Opcode {
        code: code.get(),
        target,
    })?;
    *instr = Instr::new(op, ExecSize::X1);
    instr.options.set(Options::COMPACTED, fetched.compacted);
    let form = op.form();
    if form == Form::Nop {
        return Ok(());
    }
    controls(target, word.controls(form == Form::Ternary)?, instr)?;
    let mode = instr.mode;
    if form == Form::Ternary {
        if fetched.compacted && target != Target::Gen8 {
            return Err(DecodeError::reserved(
                "opcode for a compacted instruction",
                code,
            ));
        }
        return ternary(word, instr);
    }
    if form.has_dst() {
        instr.dst = word.dst(mode)?;
    }
    match form {
        Form::Unary | Form::Return => instr.src[0] = last_source(word, 0, op, mode)?,
        Form::Binary | Form::Send => {
            instr.src[0] = Src::Reg(register(word, 0, mode)?);
            if form == Form::Send {
                descriptor(word, instr);
            } else {
                instr.src[1] = last_source(word, 1, op, mode)?;
            }
        }
        Form::Jump | Form::Call => jump(target, word, instr)?,
        _ => {}
    }
    Ok(())
}

#[inline(always)]
fn controls(target: Target, controls: Controls, instr: &mut Instr) -> Result<(), DecodeError> {
    let Controls {
        mode,
        scattered,
        function: code,
        ..
    } = controls;
    instr.exec = controls.exec;
    instr.mode = mode;
    instr.first_channel = controls.quarter.get() * 8 + u8::from(scattered.nibble) * 4;
    if controls.predicate.get() != 0 {
        let control = PredControl::from_code(mode, controls.predicate).ok_or(
            DecodeError::reserved("predicate control", controls.predicate),
        )?;
        instr.pred = Some(Pred {
            flag: scattered.flag,
            control,
            inverse: controls.inverse,
        });
    }
    let reserved = |field| DecodeError::reserved(field, code);
    instr.function = match instr.op {
        Opcode::Math => {
            Function::Math(MathFn::from_bits(code).map_err(|_| reserved("math function"))?)
        }
        Opcode::Send | Opcode::Sendc => {
            Function::Send(Sfid::from_bits(code).map_err(|_| reserved("shared function"))?)
        }
        _ if code.get() == 0 => Function::None,
        _ => Function::Cond(Cond::from_bits(code).map_err(|_| reserved("condition"))?),
    };
    if instr.writes_flag() {
        instr.flag = scattered.flag;
    }
    let when = |on: bool, option: Options| Options::from_bits_retain(u16::from(on) * option.bits());
    instr.options |= when(scattered.we_all, Options::WE_ALL)
        | when(controls.dependency.no_dd_clear(), Options::NO_DD_CLEAR)
        | when(controls.dependency.no_dd_check(), Options::NO_DD_CHECK)
        | when(controls.thread == ThreadControl::Atomic, Options::ATOMIC)
        | when(controls.thread == ThreadControl::Switch, Options::SWITCH)
        | when(controls.saturate, Options::SATURATE)
        | when(controls.breakpoint, Options::BREAKPOINT);
    if controls.acc_write {
        instr.options |= if instr.op.has_branch_control(target) {
            Options::BRANCH_CONTROL
        } else {
            Options::ACC_WRITE
        };
    }
    Ok(())
}

#[inline(always)]
fn register<N: Native>(word: N, index: usize, mode: AccessMode) -> Result<SrcReg, DecodeError> {
    let (file, code) = word.class(index);
    let file = register_file(file).ok_or(DecodeError::reserved(
        "file for the first of two sources",
        file as u8,
    ))?;
    word.src(index, file, register_type(code)?, mode)
}

/// The source that may be an immediate.
#[inline(always)]
fn last_source<N: Native>(
    word: N,
    index: usize,
    op: Opcode,
    mode: AccessMode,
) -> Result<Src, DecodeError> {
    let (file, code) = word.class(index);
    if file != RegFile::Imm {
        return register(word, index, mode).map(Src::Reg);
    }
    let reserved = DecodeError::reserved("immediate type for this source", code);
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
    Ok(Src::Imm(Imm::of(ty, bits)))
}

#[inline(always)]
fn descriptor<N: Native>(word: N, instr: &mut Instr) {
    let descriptor = GenericGen5::from_bits(word.dword3());
    instr.options.set(Options::EOT, descriptor.end_of_thread());
    instr.src[1] = if word.class(1).0 == RegFile::Imm {
        descriptor.with_end_of_thread(false).to_bits().into()
    } else {
        // The hardware reads a0.0 whatever the operand says, and Beignet's fences leave junk here.
        let named = register(word, 1, instr.mode)
            .ok()
            .filter(|source| source.reg.byte().is_some());
        Src::Reg(named.unwrap_or_else(|| Instr::descriptor_register(instr.mode)))
    };
}

fn ternary<N: Native>(word: N, instr: &mut Instr) -> Result<(), DecodeError> {
    if instr.mode != AccessMode::Align16 {
        return Err(DecodeError::reserved(
            "access mode for three sources",
            instr.mode as u8,
        ));
    }
    let fields = word.ternary();
    let ty = |code: u8| {
        TERNARY_TYPES
            .get(usize::from(code))
            .copied()
            .ok_or(DecodeError::reserved("three-source type", code))
    };
    let reg = |nr, dword: u8, ty: Type| Reg {
        location: Location::Direct {
            file: File::Grf,
            nr,
            byte: u16::from(dword) * 4,
        },
        ty,
    };
    instr.dst = Dst {
        mask: fields.mask,
        ..reg(fields.dst_nr, fields.dst_dword.get(), ty(fields.dst_type)?).into()
    };
    let (sources, ty) = (ThreeSources::from_bits(word.bits()), ty(fields.src_type)?);
    let source = |index: usize, source: Source3| {
        let (region, swizzle) = if source.rep_ctrl() {
            (Region::SCALAR, Swizzle::XYZW)
        } else {
            (Region::VECTORS, source.swizzle())
        };
        let reg = reg(source.reg_nr(), source.subreg_nr().get(), ty);
        Src::Reg(SrcReg {
            reg,
            region,
            swizzle,
            negate: fields.negate[index],
            abs: fields.abs[index],
        })
    };
    instr.src = [
        source(0, sources.src0()),
        source(1, sources.src1()),
        source(2, sources.src2()),
    ];
    Ok(())
}

fn jump<N: Native>(target: Target, word: N, instr: &mut Instr) -> Result<(), DecodeError> {
    let field = JumpField::of(target, instr);
    let short = Gen7Bits3Branch::from_bits(word.dword3());
    let (jip, uip) = if field.short {
        (short.jip().into(), short.uip().into())
    } else {
        let word = Gen8NativeInstruction::from_bits(word.bits());
        (
            word.bits3().gen8_branch().jip(),
            word.bits2().gen8_branch().uip(),
        )
    };
    let jip = field.distance(jip);
    if let Some(index) = instr.op.distance_source() {
        let class = word.class(index);
        let computed = match instr.op {
            Opcode::Jmpi => class != (RegFile::Imm, ImmType::D as u8) || jip.is_none(),
            _ => class.0 == RegFile::Grf,
        };
        if computed {
            instr.src[0] = last_source(word, index, instr.op, instr.mode)?;
            return Ok(());
        }
    }
    instr.jip = jip;
    instr.uip = field.distance(uip).filter(|_| instr.op.has_uip(target));
    Ok(())
}
