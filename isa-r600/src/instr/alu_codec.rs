//! ALU instructions to words and back.

use gpu_instr::{u5, u6, u10, u11};

use super::codec::{Layouts, Limits, Part, join, pack, parts, split};
use super::{Alu, EncodeError};
use crate::Target;
use crate::op::{AluFlags, AluForm, AluOp};
use crate::operand::{BankSwizzle, Dst, ExecuteMaskOp, Omod, Origin, PredSel, Src};
use crate::word::*;

/// `ALU_INST` of every local data share operation.
const LDS_IDX_OP: u5 = u5!(0x11);
/// The two-source opcodes leave the high bits of the three-source opcode's field clear.
const FIRST_OP3: u8 = 4;

parts! { alu: Alu;
    AluWord0 AluWord0Fields [index_mode pred_sel] { src0: alu.src[0].word, src1: alu.src[1].word }
    AluWord1Op2R6 AluWord1Op2R6Fields [update_exec_mask update_pred fog_merge omod clamp] {
        src0_abs: alu.src[0].abs, src1_abs: alu.src[1].abs,
        write_mask: alu.dst.write, dst: alu.dst.reg, dst_chan: alu.dst.chan,
    }
    AluWord1Op2R7EgCm AluWord1Op2R7EgCmFields [update_exec_mask update_pred omod clamp] {
        src0_abs: alu.src[0].abs, src1_abs: alu.src[1].abs,
        write_mask: alu.dst.write, dst: alu.dst.reg, dst_chan: alu.dst.chan,
    }
    AluWord1Op3 AluWord1Op3Fields [clamp] {
        src2: alu.src[2].word, dst: alu.dst.reg, dst_chan: alu.dst.chan,
    }
    AluLdsIdxOpEgCm AluLdsIdxOpEgCmFields [index_mode pred_sel idx_offset] {
        dst_chan: alu.dst.chan,
    }
}

/// Which of its variants of the two-source word Cayman uses.
#[derive(PartialEq)]
enum Op2 {
    Usual,
    Mova,
    ExecMask,
}

impl Op2 {
    #[inline]
    fn of(target: Target, op: AluOp) -> Self {
        const SPECIAL: AluFlags = AluFlags::MOVA.union(AluFlags::PRED).union(AluFlags::KILL);
        match target {
            Target::Cayman if !op.is(SPECIAL) => Self::Usual,
            Target::Cayman if op.is(AluFlags::MOVA) => Self::Mova,
            Target::Cayman => Self::ExecMask,
            _ => Self::Usual,
        }
    }
}

impl Alu {
    /// Its 64 bits on a class; `last` ends the group. Literals are the group's to write.
    ///
    /// # Errors
    /// The class lacks the opcode or a field that is set, or a source has no place yet.
    #[inline(always)]
    pub fn encode(&self, target: Target, last: bool) -> Result<u64, EncodeError> {
        match self.op.number(target) {
            Some(number) if self.is_usual(target) => {
                // With the rare fields as constants, the compiler leaves out their packing.
                let Self { op, dst, clamp, bank_swizzle, .. } = *self;
                let src = self.src.map(|src| Src { abs: false, ..src });
                let usual = Self { op, dst, src, clamp, bank_swizzle, ..Self::NOP };
                Ok(usual.bits(target, number, last))
            }
            _ => self.vet_and_encode(target, last),
        }
    }

    #[cold]
    #[inline(never)]
    fn vet_and_encode(&self, target: Target, last: bool) -> Result<u64, EncodeError> {
        let number = self.vet_fields(target)?;
        if self.origins() & (Origin::Unpooled as u8 | Origin::Constant as u8) != 0 {
            return Err(EncodeError::Unplaced { op: self.op.name() });
        }
        Ok(self.bits(target, number, last))
    }

    #[inline(always)]
    fn bits(&self, target: Target, number: u8, last: bool) -> u64 {
        let swizzle = self.bank_swizzle.unwrap_or(BankSwizzle::Vec012);
        let word1 = match self.op.info().form {
            AluForm::Op2 if target == Target::R600 => pack::<AluWord1Op2R6>(self)
                .with_alu_inst(u10::from(number))
                .with_bank_swizzle(swizzle)
                .to_bits(),
            AluForm::Op2 => {
                let bits = pack::<AluWord1Op2R7EgCm>(self)
                    .with_alu_inst(u11::from(number))
                    .with_bank_swizzle(swizzle)
                    .to_bits();
                match Op2::of(target, self.op) {
                    Op2::Usual => bits,
                    Op2::Mova => {
                        AluWord1Op2MovaCm::from_bits(bits).with_mova_dst(self.mova_dst).to_bits()
                    }
                    Op2::ExecMask => AluWord1Op2ExecMaskCm::from_bits(bits)
                        .with_execute_mask_op(self.execute_mask_op)
                        .to_bits(),
                }
            }
            AluForm::Op3 => pack::<AluWord1Op3>(self)
                .with_alu_inst(u5::wrapping_new(number))
                .with_bank_swizzle(swizzle)
                .to_bits(),
            AluForm::Lds => {
                let word = self.pack_lds().with_lds_op(u6::wrapping_new(number));
                return word.with_bank_swizzle(swizzle).with_last(last).to_bits();
            }
        };
        join([pack::<AluWord0>(self).with_last(last).to_bits(), word1])
    }

    #[inline(always)]
    fn pack_lds(&self) -> AluLdsIdxOpEgCm {
        let [a, b, c] = self.src.map(|src| src.word);
        let word = pack::<AluLdsIdxOpEgCm>(self).with_alu_inst(LDS_IDX_OP);
        let word = word.with_src0_sel(a.sel()).with_src0_rel(a.rel()).with_src0_chan(a.chan());
        let word = word.with_src1_sel(b.sel()).with_src1_rel(b.rel()).with_src1_chan(b.chan());
        word.with_src2_sel(c.sel()).with_src2_rel(c.rel()).with_src2_chan(c.chan())
    }

    #[inline]
    pub(crate) fn origins(&self) -> u8 {
        self.abs_and_origins().to_le_bytes()[1]
    }

    #[inline(always)]
    fn abs_and_origins(&self) -> u16 {
        self.src
            .iter()
            .fold(0, |all, src| all | u16::from_le_bytes([src.abs.into(), src.origin as u8]))
    }

    /// A quick test that most instructions pass: no rare field is set, and `vet_fields` has no
    /// objection but, perhaps, to the opcode.
    #[inline(always)]
    pub(crate) fn is_usual(&self, target: Target) -> bool {
        let info = self.op.info();
        let native = if target.since_evergreen() { Origin::SinceEvergreen } else { Origin::Cfile };
        let fields = u64::from_le_bytes([
            self.omod as u8,
            self.index_mode as u8,
            self.update_exec_mask.into(),
            self.update_pred.into(),
            self.idx_offset.get(),
            self.fog_merge.into(),
            self.mova_dst.get(),
            self.execute_mask_op as u8,
        ]);
        let rare = u16::from_le_bytes([true.into(), !(Origin::Pooled as u8 | native as u8)]);
        fields == 0
            && self.abs_and_origins() & rare == 0
            && self.source_count == info.sources
            && self.pred_sel == PredSel::Off
            && match info.form {
                AluForm::Op2 => Op2::of(target, self.op) != Op2::Mova,
                AluForm::Op3 => self.dst.write,
                AluForm::Lds => false,
            }
    }

    /// Refuses what the class lacks, and returns the opcode's number. Sources need no place yet.
    pub(crate) fn vet_fields(&self, target: Target) -> Result<u8, EncodeError> {
        let (op, info) = (self.op.name(), self.op.info());
        let limits = Limits { op, target };
        let number = limits.number(self.op.number(target))?;
        if self.source_count != info.sources {
            return Err(EncodeError::SourceCount {
                op,
                takes: info.sources,
                given: self.source_count,
            });
        }
        let (foreign, name) = if target.since_evergreen() {
            (Origin::Cfile, "constant file")
        } else {
            (Origin::SinceEvergreen, "Param, KC2 or KC3")
        };
        limits.lacks(self.origins() & foreign as u8 != 0, name)?;

        let variant = Op2::of(target, self.op);
        let (op2, lds) = (info.form == AluForm::Op2, info.form == AluForm::Lds);
        let deactivates = self.execute_mask_op == ExecuteMaskOp::Deactivate;
        let has_omod = op2 && variant != Op2::ExecMask;
        limits.lacks(self.omod != Omod::Off && !has_omod, "output modifier")?;
        limits.lacks(self.fog_merge && !(op2 && target == Target::R600), "fog_merge")?;
        limits.lacks(self.idx_offset.get() != 0 && !lds, "idx_offset")?;
        limits.lacks(self.mova_dst.get() != 0 && variant != Op2::Mova, "mova_dst")?;
        limits.lacks(!deactivates && variant != Op2::ExecMask, "execute_mask_op")?;
        let writes_elsewhere = self.dst.write && self.dst.reg.gpr() != self.mova_dst;
        limits.lacks(variant == Op2::Mova && writes_elsewhere, "destination register")?;
        if !op2 {
            limits.lacks(self.src.iter().any(|src| src.abs), "absolute value")?;
            limits.lacks(self.update_exec_mask, "update_exec_mask")?;
            limits.lacks(self.update_pred, "update_pred")?;
            limits.lacks(!lds && !self.dst.write, "way to leave its result unwritten")?;
        }
        if lds {
            limits.lacks(self.src.iter().any(|src| src.is_negated()), "negation")?;
            limits.lacks(self.dst.write, "destination register")?;
            limits.lacks(self.clamp, "clamp")?;
        }
        Ok(number)
    }

    /// The instruction that these bits are on a class. `None` if the class lacks the opcode.
    ///
    /// Its literals read as 0; [`Group::decode`](crate::instr::Group::decode) fills them in.
    #[inline(always)]
    pub fn decode(target: Target, bits: u64) -> Option<Self> {
        let [word0, word1] = split(bits);
        let op3 = AluWord1Op3::from_bits(word1);
        let op = AluOp::decode(target, bits)?;
        let (source_count, bank_swizzle) = (op.info().sources, Some(op3.bank_swizzle()));
        let mut alu = Self { op, source_count, bank_swizzle, ..Self::NOP };
        alu.unpack(AluWord0::from_bits(word0));
        match op.info().form {
            AluForm::Lds => {
                alu.unpack(AluLdsIdxOpEgCm::from_bits(bits));
                // The sources lie as in the three-source words, but for their negation bits.
                alu.src[2].word = op3.src2();
                for src in &mut alu.src {
                    src.word.set_neg(false);
                }
            }
            AluForm::Op3 => {
                alu.unpack(op3);
                alu.dst.write = true;
            }
            AluForm::Op2 if target == Target::R600 => alu.unpack(AluWord1Op2R6::from_bits(word1)),
            AluForm::Op2 => alu.unpack(AluWord1Op2R7EgCm::from_bits(word1)),
        }
        for at in 0..alu.src.len() {
            if at < usize::from(alu.source_count) {
                alu.src[at] = Src::from_word(target, alu.src[at].word, alu.src[at].abs);
            }
        }
        match Op2::of(target, alu.op) {
            Op2::Usual => {}
            Op2::Mova => {
                alu.mova_dst = AluWord1Op2MovaCm::from_bits(word1).mova_dst();
                if !alu.dst.write {
                    alu.dst.reg = Dst::none(alu.dst.chan).reg.with_rel(alu.dst.reg.rel());
                }
            }
            Op2::ExecMask => {
                alu.execute_mask_op = AluWord1Op2ExecMaskCm::from_bits(word1).execute_mask_op();
                alu.omod = Omod::Off;
            }
        }
        Some(alu)
    }

    /// Whether these bits end their group.
    #[inline]
    pub(crate) fn is_last(bits: u64) -> bool {
        AluWord0::from_bits(split(bits)[0]).last()
    }

    pub(crate) fn layouts(&self, target: Target) -> Layouts {
        ALU_WORDS[self.op.words(target)].iter().copied().collect()
    }
}

impl AluOp {
    /// The opcode in an instruction's bits. `None` if the class lacks it.
    #[inline(always)]
    pub(crate) fn decode(target: Target, bits: u64) -> Option<Self> {
        /// The two-source opcode's field covers the three-source one's, so it decides all but LDS.
        const FIELDS: usize = u11::MAX.get() as usize + 1;
        const fn table(target: Target) -> [Option<AluOp>; FIELDS] {
            isa_common::lookup!(FIELDS, None, |field| {
                let word = AluWord1Op2R7EgCm::new().with_alu_inst(u11::wrapping_new(field as u16));
                let op3 = AluWord1Op3::from_bits(word.to_bits()).alu_inst().get();
                let (form, number) = match target {
                    _ if op3 >= FIRST_OP3 => (AluForm::Op3, op3 as u16),
                    Target::R600 => {
                        (AluForm::Op2, AluWord1Op2R6::from_bits(word.to_bits()).alu_inst().get())
                    }
                    _ => (AluForm::Op2, word.alu_inst().get()),
                };
                AluOp::from_number(target, form, number)
            })
        }
        static OPS: [[Option<AluOp>; FIELDS]; 4] =
            isa_common::lookup!(4, [None; FIELDS], |class| table(Target::ALL[class]));
        let field = AluWord1Op2R7EgCm::from_bits(split(bits)[1]).alu_inst();
        OPS[target as usize][usize::from(field)].or_else(|| {
            let lds = AluLdsIdxOpEgCm::from_bits(bits);
            let is_lds = lds.alu_inst() == LDS_IDX_OP;
            Self::from_number(target, AluForm::Lds, lds.lds_op().into()).filter(|_| is_lds)
        })
    }

    /// Which of [`ALU_WORDS`] hold it.
    #[inline]
    pub(crate) fn words(self, target: Target) -> usize {
        match (self.info().form, Op2::of(target, self)) {
            (AluForm::Lds, _) => 0,
            (AluForm::Op3, _) => 1,
            (_, Op2::Mova) => 2,
            (_, Op2::ExecMask) => 3,
            _ if target == Target::R600 => 4,
            _ => 5,
        }
    }
}

/// The words of each form of instruction.
pub(crate) const ALU_WORDS: [&[&gpu_instr::Layout]; 6] = [
    &[AluLdsIdxOpEgCm::LAYOUT],
    &[AluWord0::LAYOUT, AluWord1Op3::LAYOUT],
    &[AluWord0::LAYOUT, AluWord1Op2MovaCm::LAYOUT],
    &[AluWord0::LAYOUT, AluWord1Op2ExecMaskCm::LAYOUT],
    &[AluWord0::LAYOUT, AluWord1Op2R6::LAYOUT],
    &[AluWord0::LAYOUT, AluWord1Op2R7EgCm::LAYOUT],
];
