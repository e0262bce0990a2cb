//! From an [`Instr`] to bytes.
//!
//! Fields that an instruction does not use get what Mesa puts there, or else what Intel's assembler
//! does.

use gpu_instr::{set, u2, u4};

use super::compact::{self, Spare};
use super::jump::put_jumps;
use super::native::{Controls, Native, Scattered, Ternary, in_units};
use super::{EncodeError, Encoded, Fetched, Function, Instr, Operand, Options, Problem};
use crate::Target;
use crate::op::{Form, Opcode};
use crate::operand::{
    Dst, Flag, HorizStride, Imm, ImmType, Location, Reg, Region, Src, SrcReg, Swizzle, Type,
    VertStride, WriteMask,
};
use crate::word::{
    AccessMode, CompactInstruction, DependencyControl, Gen7NativeInstruction,
    Gen8NativeInstruction, GenericGen5, Imm16, Imm64, RegFile, Source3, ThreadControl,
    ThreeSources,
};

/// The types of three-source operands, by code.
pub(super) const TERNARY_TYPES: [Type; 5] = [Type::F, Type::D, Type::UD, Type::DF, Type::HF];

impl Instr {
    /// The instruction's bytes.
    ///
    /// The unused fields of a decoded instruction are kept, unless a change has given them a use.
    ///
    /// # Errors
    /// The target has no encoding for it. Whether the hardware would run it is for `check` to say.
    pub fn encode(&self, target: Target) -> Result<Encoded, EncodeError> {
        let usual = self.usual_bits(target)?;
        if let Some(unused) = self.unused.filter(|unused| unused.target == target) {
            let mask = u128::from_le_bytes(unused.mask);
            let kept = Fetched { native: usual.native ^ mask, spare: unused.spare, ..usual };
            let still_unused = usual.native & mask == u128::from_le_bytes(unused.usual)
                && kept.meaning(target) == usual.meaning(target);
            if let (true, Ok(encoded)) = (still_unused, kept.write(target)) {
                return Ok(encoded);
            }
        }
        usual.write(target)
    }

    /// The bits of its meaning alone.
    #[inline]
    pub(crate) fn usual_bits(&self, target: Target) -> Result<Fetched, EncodeError> {
        self.validate(target)?;
        Ok(Fetched {
            native: self.pack(target)?,
            compacted: self.has(Options::COMPACTED),
            spare: Spare::NONE,
        })
    }

    /// The native word of an instruction that was decoded or has passed `validate`.
    #[inline]
    pub(crate) fn pack(&self, target: Target) -> Result<u128, EncodeError> {
        match target {
            Target::Gen8 => self.pack_as::<Gen8NativeInstruction>(Target::Gen8),
            _ => self.pack_as::<Gen7NativeInstruction>(target),
        }
    }

    /// `a0.0`, as the source of a computed descriptor.
    pub(crate) fn descriptor_register(mode: AccessMode) -> SrcReg {
        Reg::A0.ud().scalar_in(mode)
    }

    fn pack_as<N: Native>(&self, target: Target) -> Result<u128, EncodeError> {
        let mut word = N::of(0);
        let form = self.op.form();
        match form {
            Form::Nop => return Ok(self.nop_word(target)),
            Form::Bare => {}
            Form::Ternary => word = self.three_sources()?,
            Form::Jump | Form::Call | Form::Return | Form::Wait => word = self.flow(target)?,
            Form::Unary | Form::Binary | Form::Send => {
                word.put_dst(&self.dst, self.mode).map_err(|problem| problem.of(Operand::Dst))?;
                self.put_source(&mut word, 0, &self.src[0])
                    .map_err(|problem| problem.of(Operand::Src(0)))?;
                if form != Form::Unary {
                    self.put_source(&mut word, 1, &self.src[1])
                        .map_err(|problem| problem.of(Operand::Src(1)))?;
                }
                if form == Form::Send {
                    word.put_dword3(
                        GenericGen5::from_bits(word.dword3())
                            .with_end_of_thread(self.has(Options::EOT))
                            .to_bits(),
                    );
                }
            }
        }
        let mut controls = self.controls()?;
        if self.over_flag(target).is_some() {
            controls.scattered.flag = word.scattered(false).flag;
        }
        word.put_controls(controls, form == Form::Ternary);
        Ok(word.bits())
    }

    /// The `bits2` of Gen7.5's `dim` and `brc`, whose immediate or UIP lies over the flag's field.
    #[inline(always)]
    pub(super) fn over_flag(&self, target: Target) -> Option<u32> {
        match (target, self.op, self.src[0]) {
            (Target::Gen75, Opcode::Dim, Src::Imm(imm)) if imm.ty() == ImmType::DF => {
                Some(imm.bits() as u32)
            }
            (Target::Gen75, Opcode::Brc, _) => {
                let stored = self.jump_field(target).stored(self.uip?.into());
                stored.ok().map(i32::cast_unsigned)
            }
            _ => None,
        }
    }

    fn nop_word(&self, target: Target) -> u128 {
        if self.has(Options::COMPACTED) {
            compact::expand(target, CompactInstruction::new().with_opcode(self.op.code()).to_bits())
                .0
        } else {
            let mut word = Gen8NativeInstruction::from_bits(0);
            set!(word.header.opcode = self.op.code());
            word.to_bits()
        }
    }

    #[inline(always)]
    fn controls(&self) -> Result<Controls, EncodeError> {
        let mode = self.mode;
        let (predicate, inverse, flag) = match self.pred {
            Some(pred) => {
                let control = pred.control;
                (
                    control.code(mode).ok_or(EncodeError::Predicate { control, mode })?,
                    pred.inverse,
                    pred.flag,
                )
            }
            None => (u4::ZERO, false, if self.writes_flag() { self.flag } else { Flag::F0_0 }),
        };
        Ok(Controls {
            opcode: self.op.code(),
            mode,
            dependency: DependencyControl::new()
                .with_no_dd_clear(self.has(Options::NO_DD_CLEAR))
                .with_no_dd_check(self.has(Options::NO_DD_CHECK)),
            quarter: u2::new(self.first_channel / 8)
                .ok_or(EncodeError::FirstChannel(self.first_channel))?,
            thread: match (self.has(Options::ATOMIC), self.has(Options::SWITCH)) {
                (true, _) => ThreadControl::Atomic,
                (_, true) => ThreadControl::Switch,
                _ => ThreadControl::Normal,
            },
            predicate,
            inverse,
            exec: self.exec,
            function: match self.function {
                Function::None => u4::ZERO,
                Function::Cond(cond) => cond.to_bits(),
                Function::Math(function) => function.to_bits(),
                Function::Send(sfid) => sfid.to_bits(),
            },
            acc_write: self.has(Options::ACC_WRITE.union(Options::BRANCH_CONTROL)),
            breakpoint: self.has(Options::BREAKPOINT),
            saturate: self.has(Options::SATURATE),
            scattered: Scattered {
                we_all: self.has(Options::WE_ALL),
                nibble: !self.first_channel.is_multiple_of(8),
                flag,
            },
        })
    }

    #[inline(always)]
    fn put_source<N: Native>(
        &self,
        word: &mut N,
        index: usize,
        source: &Src,
    ) -> Result<(), Problem> {
        match source {
            Src::Reg(source) => word.put_src(index, source, self.mode),
            Src::Imm(imm) => {
                put_immediate(word, index, *imm, self.op, self.has(Options::COMPACTED))
            }
        }
    }

    fn three_sources<N: Native>(&self) -> Result<N, EncodeError> {
        let place = |reg: Reg| match reg.location {
            Location::Direct { nr, byte, .. } => Ok((nr, in_units(byte.into(), 4)?)),
            Location::Indirect { .. } => Err(Problem::NotGrf),
        };
        let code = |ty: Type| {
            let code = TERNARY_TYPES.iter().position(|other| *other == ty);
            code.map(|code| code as u8).ok_or(Problem::Type(ty.name()))
        };
        let (dst_nr, dst_dword) =
            place(self.dst.reg).map_err(|problem| problem.of(Operand::Dst))?;
        let mut fields = Ternary {
            dst_nr,
            dst_dword,
            mask: self.dst.mask,
            dst_type: code(self.dst.reg.ty).map_err(|problem| problem.of(Operand::Dst))?,
            src_type: code(self.src[0].ty()).map_err(|problem| problem.of(Operand::Src(0)))?,
            negate: [false; 3],
            abs: [false; 3],
        };
        let mut sources = [Source3::new(); 3];
        for (index, source) in self.src.iter().enumerate() {
            let operand = Operand::Src(index);
            let source = source.as_reg().ok_or(Problem::Immediate.of(operand))?;
            let (nr, dword) = place(source.reg).map_err(|problem| problem.of(operand))?;
            let scalar = source.region == Region::SCALAR;
            let swizzle =
                if scalar { scalar_swizzle(self.has(Options::COMPACTED)) } else { source.swizzle };
            sources[index] = Source3::new()
                .with_rep_ctrl(scalar)
                .with_swizzle(swizzle)
                .with_subreg_nr(dword)
                .with_reg_nr(nr);
            (fields.negate[index], fields.abs[index]) = (source.negate, source.abs);
        }
        let [src0, src1, src2] = sources;
        let mut word =
            N::of(ThreeSources::new().with_src0(src0).with_src1(src1).with_src2(src2).to_bits());
        let half = if self.dst.reg.ty == Type::HF { Operand::Dst } else { Operand::Src(0) };
        word.put_ternary(fields).map_err(|_| Problem::Type(Type::HF.name()).of(half))?;
        Ok(word)
    }

    /// The operands and jumps of an instruction that steers the thread.
    fn flow<N: Native>(&self, target: Target) -> Result<N, EncodeError> {
        let (dst, mut sources) = self.implied_operands(target);
        let named = match (self.op.distance_source(), self.jip) {
            (Some(index), None) => Some(index),
            _ => (self.op == Opcode::Ret).then_some(0),
        };
        if let Some(index) = named {
            sources[index] = Some(self.src[0]);
        }
        let mut word = N::of(0);
        word.put_dst(&dst, self.mode).map_err(|problem| problem.of(Operand::Dst))?;
        for (index, source) in sources.iter().enumerate() {
            if let Some(source) = source {
                self.put_source(&mut word, index, source)
                    .map_err(|problem| problem.of(Operand::Src(0)))?;
            }
        }
        if let Some(jip) = self.jip {
            put_jumps(&mut word, target, self.op, self.has(Options::COMPACTED), (jip, self.uip))?;
        }
        Ok(word)
    }

    /// What such an instruction has in the operand fields that its text leaves out.
    fn implied_operands(&self, target: Target) -> (Dst, [Option<Src>; 2]) {
        use Opcode::{Brc, Brd, Call, Calla, Cont, Else, Endif, If, Jmpi, Join, Ret, Wait, While};
        let null = Reg::NULL.d();
        let reg = |reg: Reg, region: Region| Some(Src::Reg(reg.with_region(region)));
        let zero = |ty| Some(Src::Imm(Imm::of(ty, 0)));
        let rows = if self.mode == AccessMode::Align16 { Region::VECTORS } else { Region::PACKED };
        let pair = Region::of::<2, 2, 1>();
        let (dst, sources) = match (self.op, target) {
            (Wait, _) => {
                let channel = self
                    .dst
                    .mask
                    .channels()
                    .next()
                    .map_or(Swizzle::X, |channel| Swizzle::of([channel; 4]));
                return (self.dst, [Some(self.dst.reg.scalar().swizzle(channel).into()), None]);
            }
            (Call | Calla, _) => return (self.dst, [reg(Reg::NULL.ud(), pair), zero(ImmType::D)]),
            (Ret, _) => (Reg::NULL.ud(), [None, None]),
            (Jmpi, _) => (Reg::IP, [reg(Reg::IP, Region::SCALAR), zero(ImmType::D)]),
            (Join, _) => (Reg::NULL.ud(), [None, zero(ImmType::D)]),
            (Brd | Brc, Target::Gen8) => (Reg::IP.d(), [zero(ImmType::D), None]),
            (Brd | Brc, _) => (Reg::IP.d(), [zero(ImmType::W), None]),
            (Cont, Target::Gen8) => (Reg::IP, [zero(ImmType::D), None]),
            (Endif, Target::Gen8) => {
                return (
                    Dst { stride: HorizStride::H0, mask: WriteMask::NONE, reg: Reg::NULL.ud() },
                    [zero(ImmType::D), None],
                );
            }
            (_, Target::Gen8) => (null, [zero(ImmType::D), None]),
            (Cont, _) => (
                Reg::IP,
                [reg(Reg::IP, Region { vert: VertStride::V4, ..Region::SCALAR }), zero(ImmType::D)],
            ),
            (If, _) => (null, [reg(null, Region::SCALAR), zero(ImmType::W)]),
            (Else | Endif | While, _) => (null, [reg(null, rows), zero(ImmType::W)]),
            _ => (null, [reg(null, rows), zero(ImmType::D)]),
        };
        (dst.into(), sources)
    }
}

#[inline(always)]
pub(crate) fn put_immediate<N: Native>(
    word: &mut N,
    index: usize,
    imm: Imm,
    op: Opcode,
    compacted: bool,
) -> Result<(), Problem> {
    let code = match imm.ty() {
        ImmType::DF if op == Opcode::Dim => ImmType::F as u8,
        ty => ty as u8,
    };
    let no_such_type = |_| Problem::Type(imm.ty().name());
    word.put_class(index, (RegFile::Imm, code)).map_err(no_such_type)?;
    match imm.ty().width() {
        64 => {
            *word = N::of(Imm64::from_bits(word.bits()).with_value(imm.bits()).to_bits());
            return Ok(());
        }
        32 => word.put_dword3(imm.bits() as u32),
        // The compacted form can only extend the sign.
        _ if compacted => word.put_dword3(i32::from(imm.bits() as i16).cast_unsigned()),
        _ => word.put_dword3(
            Imm16::new().with_imm_low(imm.bits() as u16).with_imm_high(imm.bits() as u16).to_bits(),
        ),
    }
    // The manual wants an absent source 1 typed as the immediate; the compaction tables don't.
    if index == 0 && !compacted {
        word.put_class(1, (RegFile::Arf, code)).map_err(no_such_type)?;
    }
    Ok(())
}

/// What the unused swizzle of a scalar among three sources is. The compaction tables have only one.
#[inline(always)]
pub(crate) const fn scalar_swizzle(compacted: bool) -> Swizzle {
    if compacted { Swizzle::XYZW } else { Swizzle::X }
}
