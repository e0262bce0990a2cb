//! Control flow instructions to words and back.

use gpu_instr::{u2, u3, u4, u6, u7, u24};

use super::codec::{Layouts, Limits, Part, join, pack, parts, split};
use super::{AluClause, Cf, EncodeError, Export, ExportType, Flow, MemType, MemWrite, Slot64};
use crate::Target::{self, Cayman, Evergreen, R600, R700};
use crate::op::{ALU_EXT, CfKind, CfOp};
use crate::operand::CfIndex;
use crate::word::*;

/// `CF_INST` of the ALU clauses starts here. The other opcodes leave that bit clear.
const FIRST_ALU_INST: u8 = 8;

parts! { cf: Flow;
    CfWord1R6R7 CfWord1R6R7Fields [pop_count cf_const cond call_count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode,
        whole_quad_mode: cf.flags.whole_quad_mode, end_of_program: cf.flags.end_of_program,
    }
    CfWord1Eg CfWord1EgFields [pop_count cf_const cond count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode,
        whole_quad_mode: cf.flags.whole_quad_mode, end_of_program: cf.flags.end_of_program,
    }
    CfWord1Cm CfWord1CmFields [pop_count cf_const cond count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode,
    }
}

parts! { cf: AluClause;
    CfAluWord0 CfAluWord0Fields [addr] {
        kcache_bank0: cf.kcache[0].bank, kcache_bank1: cf.kcache[1].bank,
        kcache_mode0: cf.kcache[0].mode,
    }
    CfAluWord1R6 CfAluWord1R6Fields [count uses_waterfall] {
        kcache_addr0: cf.kcache[0].addr, kcache_addr1: cf.kcache[1].addr,
        kcache_mode1: cf.kcache[1].mode,
        barrier: cf.flags.barrier, whole_quad_mode: cf.flags.whole_quad_mode,
    }
    CfAluWord1R7EgCm CfAluWord1R7EgCmFields [count alt_const] {
        kcache_addr0: cf.kcache[0].addr, kcache_addr1: cf.kcache[1].addr,
        kcache_mode1: cf.kcache[1].mode,
        barrier: cf.flags.barrier, whole_quad_mode: cf.flags.whole_quad_mode,
    }
    CfAluWord0ExtEgCm CfAluWord0ExtEgCmFields [] {
        kcache_bank_index_mode0: cf.kcache[0].index_mode,
        kcache_bank_index_mode1: cf.kcache[1].index_mode,
        kcache_bank_index_mode2: cf.kcache[2].index_mode,
        kcache_bank_index_mode3: cf.kcache[3].index_mode,
        kcache_bank2: cf.kcache[2].bank, kcache_bank3: cf.kcache[3].bank,
        kcache_mode2: cf.kcache[2].mode,
    }
    CfAluWord1ExtEgCm CfAluWord1ExtEgCmFields [] {
        kcache_addr2: cf.kcache[2].addr, kcache_addr3: cf.kcache[3].addr,
        kcache_mode3: cf.kcache[3].mode,
    }
}

parts! { cf: Export;
    CfAllocExportWord0 CfAllocExportWord0Fields [array_base rw index_gpr elem_size] {}
    CfAllocExportWord1SwizR6R7 CfAllocExportWord1SwizR6R7Fields [sel burst_count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode,
        whole_quad_mode: cf.flags.whole_quad_mode, end_of_program: cf.flags.end_of_program,
    }
    CfAllocExportWord1SwizEg CfAllocExportWord1SwizEgFields [sel burst_count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode,
        mark: cf.flags.mark, end_of_program: cf.flags.end_of_program,
    }
    CfAllocExportWord1SwizCm CfAllocExportWord1SwizCmFields [sel burst_count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode, mark: cf.flags.mark,
    }
}

parts! { cf: MemWrite;
    CfAllocExportWord0 CfAllocExportWord0Fields [array_base rw index_gpr elem_size] {}
    CfAllocExportWord0RatEgCm CfAllocExportWord0RatEgCmFields
        [rat_id rat_inst rat_index_mode rw index_gpr elem_size] {}
    CfAllocExportWord1BufR6R7 CfAllocExportWord1BufR6R7Fields [arr_size comp_mask burst_count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode,
        whole_quad_mode: cf.flags.whole_quad_mode, end_of_program: cf.flags.end_of_program,
    }
    CfAllocExportWord1BufEg CfAllocExportWord1BufEgFields [arr_size comp_mask burst_count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode,
        mark: cf.flags.mark, end_of_program: cf.flags.end_of_program,
    }
    CfAllocExportWord1BufCm CfAllocExportWord1BufCmFields [arr_size comp_mask burst_count] {
        barrier: cf.flags.barrier, valid_pixel_mode: cf.flags.valid_pixel_mode, mark: cf.flags.mark,
    }
}

impl Flow {
    #[inline(always)]
    fn words(&self, limits: Limits, inst: u8) -> Result<[u32; 2], EncodeError> {
        let own =
            !matches!(self.op.kind(), CfKind::Alu | CfKind::Export | CfKind::Mem | CfKind::Rat);
        limits.is_kind(own, "a `Flow`")?;
        let (target, count) = (limits.target, self.count.get());
        let has_jumptable = target.since_evergreen() && self.op != CfOp::WaveSync;
        limits.lacks(self.jumptable_sel.get() != 0 && !has_jumptable, "jumptable_sel")?;
        limits.lacks(self.call_count.get() != 0 && target.since_evergreen(), "call_count")?;
        let word0 = if has_jumptable {
            limits.at_most("the address", self.addr as usize, u24::MAX.get() as usize)?;
            let word = CfWord0EgCm::new().with_addr(u24::wrapping_new(self.addr));
            word.with_jumptable_sel(self.jumptable_sel).to_bits()
        } else {
            CfWord0R6R7::new().with_addr(self.addr).to_bits()
        };
        let word1 = match target {
            R600 | R700 => {
                let max = if target == R600 { u3::MAX.get() } else { u4::MAX.get() };
                limits.at_most("COUNT", count.into(), max.into())?;
                let word = pack::<CfWord1R6R7>(self).with_count(u4::wrapping_new(count));
                word.with_cf_inst(u7::wrapping_new(inst)).to_bits()
            }
            Evergreen => pack::<CfWord1Eg>(self).with_cf_inst(inst).to_bits(),
            Cayman => pack::<CfWord1Cm>(self).with_cf_inst(inst).to_bits(),
        };
        Ok([word0, word1])
    }

    #[inline(always)]
    fn read(&mut self, target: Target, [word0, word1]: [u32; 2]) {
        if target.since_evergreen() && self.op != CfOp::WaveSync {
            let word = CfWord0EgCm::from_bits(word0);
            (self.addr, self.jumptable_sel) = (word.addr().get(), word.jumptable_sel());
        } else {
            self.addr = CfWord0R6R7::from_bits(word0).addr();
        }
        match target {
            R600 | R700 => {
                let word = CfWord1R6R7::from_bits(word1);
                self.unpack(word);
                // R600 reserves COUNT_3.
                let count = word.count().get();
                self.count = u6::wrapping_new(if target == R600 {
                    u3::wrapping_new(count).get()
                } else {
                    count
                });
            }
            Evergreen => self.unpack(CfWord1Eg::from_bits(word1)),
            Cayman => self.unpack(CfWord1Cm::from_bits(word1)),
        }
    }
}

impl AluClause {
    #[inline(always)]
    fn words(&self, limits: Limits, inst: u8) -> Result<[u32; 2], EncodeError> {
        limits.is_kind(self.op.kind() == CfKind::Alu, "an `AluClause`")?;
        let (target, inst) = (limits.target, u4::wrapping_new(inst));
        limits.lacks(self.uses_waterfall && target != R600, "uses_waterfall")?;
        limits.lacks(self.alt_const && target == R600, "alt_const")?;
        limits
            .lacks(!target.since_evergreen() && self.is_extended(), "KC2, KC3 or indexed bank")?;
        let word1 = match target {
            R600 => pack::<CfAluWord1R6>(self).with_cf_inst(inst).to_bits(),
            _ => pack::<CfAluWord1R7EgCm>(self).with_cf_inst(inst).to_bits(),
        };
        Ok([pack::<CfAluWord0>(self).to_bits(), word1])
    }

    #[inline(always)]
    fn prefix(&self) -> [u32; 2] {
        let word1 = pack::<CfAluWord1ExtEgCm>(self).with_cf_inst(ALU_EXT);
        [
            pack::<CfAluWord0ExtEgCm>(self).to_bits(),
            word1.with_barrier(self.flags.barrier).to_bits(),
        ]
    }

    #[inline(always)]
    fn read(&mut self, target: Target, [word0, word1]: [u32; 2]) {
        self.unpack(CfAluWord0::from_bits(word0));
        match target {
            R600 => self.unpack(CfAluWord1R6::from_bits(word1)),
            _ => self.unpack(CfAluWord1R7EgCm::from_bits(word1)),
        }
    }

    #[inline(always)]
    fn read_prefix(&mut self, [word0, word1]: [u32; 2]) {
        self.unpack(CfAluWord0ExtEgCm::from_bits(word0));
        self.unpack(CfAluWord1ExtEgCm::from_bits(word1));
        self.force_ext = !self.is_extended();
    }
}

impl Export {
    #[inline(always)]
    fn words(&self, limits: Limits, inst: u8) -> Result<[u32; 2], EncodeError> {
        limits.is_kind(self.op.kind() == CfKind::Export, "an `Export`")?;
        let word0 = pack::<CfAllocExportWord0>(self).with_type(u2::wrapping_new(self.kind as u8));
        let word1 = match limits.target {
            R600 | R700 => pack::<CfAllocExportWord1SwizR6R7>(self)
                .with_cf_inst(u7::wrapping_new(inst))
                .to_bits(),
            Evergreen => pack::<CfAllocExportWord1SwizEg>(self).with_cf_inst(inst).to_bits(),
            Cayman => pack::<CfAllocExportWord1SwizCm>(self).with_cf_inst(inst).to_bits(),
        };
        Ok([word0.to_bits(), word1])
    }

    #[inline(always)]
    fn read(&mut self, target: Target, [word0, word1]: [u32; 2]) {
        let word0 = CfAllocExportWord0::from_bits(word0);
        self.unpack(word0);
        self.kind = ExportType::ALL[usize::from(word0.r#type().get())];
        match target {
            R600 | R700 => self.unpack(CfAllocExportWord1SwizR6R7::from_bits(word1)),
            Evergreen => self.unpack(CfAllocExportWord1SwizEg::from_bits(word1)),
            Cayman => self.unpack(CfAllocExportWord1SwizCm::from_bits(word1)),
        }
    }
}

impl MemWrite {
    /// What the values of `TYPE` mean.
    #[inline(always)]
    fn types(&self, target: Target) -> [MemType; 4] {
        use MemType::{Read, ReadInd, Write, WriteAck, WriteInd, WriteIndAck};
        match (target, self.op) {
            (R600, CfOp::MemScratch) => [Write, WriteInd, Read, ReadInd],
            _ => [Write, WriteInd, WriteAck, WriteIndAck],
        }
    }

    #[inline(always)]
    fn words(&self, limits: Limits, inst: u8) -> Result<[u32; 2], EncodeError> {
        limits.is_kind(matches!(self.op.kind(), CfKind::Mem | CfKind::Rat), "a `MemWrite`")?;
        let kind = self.types(limits.target).iter().position(|kind| *kind == self.kind);
        limits.lacks(kind.is_none(), self.kind.name())?;
        let kind = u2::wrapping_new(kind.unwrap_or_default() as u8);
        let word0 = if self.op.kind() == CfKind::Rat {
            limits.lacks(self.array_base.get() != 0, "array_base")?;
            pack::<CfAllocExportWord0RatEgCm>(self).with_type(kind).to_bits()
        } else {
            limits.lacks(self.rat_id.get() != 0, "rat_id")?;
            limits.lacks(self.rat_inst.get() != 0, "rat_inst")?;
            limits.lacks(self.rat_index_mode != CfIndex::None, "rat_index_mode")?;
            pack::<CfAllocExportWord0>(self).with_type(kind).to_bits()
        };
        let word1 = match limits.target {
            R600 | R700 => pack::<CfAllocExportWord1BufR6R7>(self)
                .with_cf_inst(u7::wrapping_new(inst))
                .to_bits(),
            Evergreen => pack::<CfAllocExportWord1BufEg>(self).with_cf_inst(inst).to_bits(),
            Cayman => pack::<CfAllocExportWord1BufCm>(self).with_cf_inst(inst).to_bits(),
        };
        Ok([word0, word1])
    }

    #[inline(always)]
    fn read(&mut self, target: Target, [word0, word1]: [u32; 2]) {
        let plain = CfAllocExportWord0::from_bits(word0);
        self.kind = self.types(target)[usize::from(plain.r#type().get())];
        match self.op.kind() {
            CfKind::Rat => self.unpack(CfAllocExportWord0RatEgCm::from_bits(word0)),
            _ => self.unpack(plain),
        }
        match target {
            R600 | R700 => self.unpack(CfAllocExportWord1BufR6R7::from_bits(word1)),
            Evergreen => self.unpack(CfAllocExportWord1BufEg::from_bits(word1)),
            Cayman => self.unpack(CfAllocExportWord1BufCm::from_bits(word1)),
        }
    }
}

impl Cf {
    /// Its bits on a class: [`size`](Self::size) slots, the first in the low half.
    ///
    /// # Errors
    /// The class lacks the opcode, or a field that is set.
    pub fn encode(&self, target: Target) -> Result<u128, EncodeError> {
        self.encode_inline(target)
    }

    /// For a loop that knows its class.
    #[inline(always)]
    pub(crate) fn encode_inline(&self, target: Target) -> Result<u128, EncodeError> {
        let limits = Limits { op: self.op().name(), target };
        let inst = limits.number(self.op().number(target))?;
        self.vet_flags(limits)?;
        let slot = u128::from(join(match self {
            Self::Flow(flow) => flow.words(limits, inst)?,
            Self::Alu(clause) => clause.words(limits, inst)?,
            Self::Export(export) => export.words(limits, inst)?,
            Self::Mem(mem) => mem.words(limits, inst)?,
        }));
        let bits = match self {
            Self::Alu(clause) if clause.is_extended() => {
                u128::from(join(clause.prefix())) | slot << u64::BITS
            }
            _ => slot,
        };
        Ok(bits ^ u128::from(self.stray()))
    }

    #[inline(always)]
    fn vet_flags(&self, limits: Limits) -> Result<(), EncodeError> {
        let (flags, target) = (self.flags(), limits.target);
        let alu = matches!(self, Self::Alu(_));
        let has_mark = matches!(self, Self::Export(_) | Self::Mem(_)) && target.since_evergreen();
        let has_wqm = alu || !(has_mark || target == Cayman);
        limits.lacks(flags.mark && !has_mark, "MARK")?;
        limits.lacks(flags.whole_quad_mode && !has_wqm, "WQM")?;
        limits.lacks(flags.valid_pixel_mode && alu, "VPM")?;
        limits.lacks(flags.end_of_program && (alu || target == Cayman), "EOP")
    }

    /// The instruction at the start of `bytes`. It has [`size`](Self::size) slots of 8 bytes.
    ///
    /// `None` if the class lacks the opcode, or `ALU_EXT` is not followed by an ALU clause.
    pub fn decode(target: Target, bytes: &[u8]) -> Option<Self> {
        let slots = bytes.as_chunks().0;
        Some(Self::decode_with(target, slots, |cf| cf)?.with_stray(target, slots))
    }

    /// Keeps the bits of the slots from which it was decoded that no field holds.
    #[inline(always)]
    pub(crate) fn with_stray(mut self, target: Target, slots: &[Slot64]) -> Self {
        // The slot after a prefix has no such bits.
        let found = super::join_slots(slots) as u64;
        *self.stray_mut() = self.encode_inline(target).map_or(0, |known| known as u64 ^ found);
        self
    }

    /// As `decode`, but leaves out the stray bits. `then` is called in one place for each variant.
    #[inline(always)]
    pub(crate) fn decode_with<R>(
        target: Target,
        slots: &[Slot64],
        mut then: impl FnMut(Self) -> R,
    ) -> Option<R> {
        let slot = |at: usize| Some(split(u64::from_le_bytes(*slots.get(at)?)));
        let alu_inst = |[_, word1]: [u32; 2]| CfAluWord1R7EgCm::from_bits(word1).cf_inst();
        let alu_clause = |words| {
            let op = CfOp::from_number(target, true, alu_inst(words).get())?;
            let mut clause = AluClause::new(op);
            clause.read(target, words);
            Some(clause)
        };
        let words = slot(0)?;
        if target.since_evergreen() && alu_inst(words) == ALU_EXT {
            let mut clause = alu_clause(slot(1)?)?;
            clause.read_prefix(words);
            return Some(then(clause.into()));
        }
        if alu_inst(words).get() >= FIRST_ALU_INST {
            return Some(then(alu_clause(words)?.into()));
        }
        let inst = match target {
            R600 | R700 => CfWord1R6R7::from_bits(words[1]).cf_inst().get(),
            Evergreen | Cayman => CfWord1Eg::from_bits(words[1]).cf_inst(),
        };
        Some(match Self::from(CfOp::from_number(target, false, inst)?) {
            Self::Flow(mut flow) => {
                flow.read(target, words);
                then(flow.into())
            }
            Self::Export(mut export) => {
                export.read(target, words);
                then(export.into())
            }
            Self::Mem(mut mem) => {
                mem.read(target, words);
                then(mem.into())
            }
            Self::Alu(_) => return None,
        })
    }

    pub(crate) fn layouts(&self, target: Target) -> Layouts {
        let by_class = |old, evergreen, cayman| match target {
            R600 | R700 => old,
            Evergreen => evergreen,
            Cayman => cayman,
        };
        let word0 = match self {
            Self::Alu(_) => CfAluWord0::LAYOUT,
            Self::Flow(flow) if flow.op == CfOp::WaveSync => CfGwsWord0EgCm::LAYOUT,
            Self::Flow(_) => {
                by_class(CfWord0R6R7::LAYOUT, CfWord0EgCm::LAYOUT, CfWord0EgCm::LAYOUT)
            }
            Self::Mem(mem) if mem.op.kind() == CfKind::Rat => CfAllocExportWord0RatEgCm::LAYOUT,
            Self::Export(_) | Self::Mem(_) => CfAllocExportWord0::LAYOUT,
        };
        let word1 = match self {
            Self::Alu(_) if target == R600 => CfAluWord1R6::LAYOUT,
            Self::Alu(_) => CfAluWord1R7EgCm::LAYOUT,
            Self::Flow(_) => by_class(CfWord1R6R7::LAYOUT, CfWord1Eg::LAYOUT, CfWord1Cm::LAYOUT),
            Self::Export(_) => by_class(
                CfAllocExportWord1SwizR6R7::LAYOUT,
                CfAllocExportWord1SwizEg::LAYOUT,
                CfAllocExportWord1SwizCm::LAYOUT,
            ),
            Self::Mem(_) => by_class(
                CfAllocExportWord1BufR6R7::LAYOUT,
                CfAllocExportWord1BufEg::LAYOUT,
                CfAllocExportWord1BufCm::LAYOUT,
            ),
        };
        let all = [CfAluWord0ExtEgCm::LAYOUT, CfAluWord1ExtEgCm::LAYOUT, word0, word1];
        all.into_iter().skip(4 - 2 * self.size()).collect()
    }
}
