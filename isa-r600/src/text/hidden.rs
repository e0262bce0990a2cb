//! What the syntax hides.
//!
//! Each `shown` gives the instruction that the assembler makes of another's plain text. The printer
//! annotates the difference, and the assembler refuses an annotation that changes what is shown.

use arrayvec::ArrayVec;
use gpu_instr::{u2, u3, u5, u6, u7, u13};
use isa_common::PlacedWord;

use super::spelling::spelling;
use crate::instr::{Kcache, Layouts, Slot};
use crate::op::CfKind;
use crate::operand::{
    AluSrc, BankSwizzle, Chan, Dst, EndianSwap, ExecuteMaskOp, FetchType, IndexMode, KcacheMode,
    PredSel, Special, Src,
};
use crate::{Alu, Cf, Export, Fetch, Flow, Gds, MemRead, MemWrite, Target, Tex, Vtx};

/// The names of a group's literals, for those that no source reads.
pub(super) const LITERAL_NAMES: [&str; 4] = ["literal_x", "literal_y", "literal_z", "literal_w"];

/// An instruction's words at their places. The first `prefix` of them are those of `ALU_EXT`.
#[inline]
pub(super) fn placed(layouts: Layouts, prefix: usize) -> ArrayVec<PlacedWord, 4> {
    let mut lsb = 0;
    let words = layouts.into_iter().enumerate().map(|(at, layout)| {
        lsb += layout.bits;
        PlacedWord::new(if at < prefix { "ext" } else { "" }, lsb - layout.bits, layout)
    });
    words.collect()
}

impl Cf {
    pub(super) fn placed_words(&self, target: Target) -> ArrayVec<PlacedWord, 4> {
        placed(self.layouts(target), 2 * (self.size() - 1))
    }

    #[inline(always)]
    pub(super) fn shown(&self) -> Self {
        match *self {
            Self::Flow(flow) => Self::Flow(Flow {
                count: if matches!(flow.op.kind(), CfKind::Fetch | CfKind::Emit) {
                    flow.count
                } else {
                    u6::MIN
                },
                cf_const: u5::MIN,
                call_count: u6::MIN,
                jumptable_sel: u3::MIN,
                stray: 0,
                ..flow
            }),
            Self::Alu(mut clause) => {
                let was_extended = clause.is_extended();
                for set in &mut clause.kcache {
                    if set.mode == KcacheMode::Nop {
                        *set = Kcache::NONE;
                    }
                }
                (clause.uses_waterfall, clause.alt_const, clause.force_ext, clause.stray) =
                    (false, false, false, 0);
                clause.force_ext = was_extended && !clause.is_extended();
                Self::Alu(clause)
            }
            Self::Export(mut export) => {
                export.flags.mark = false;
                Self::Export(Export {
                    rw: export.rw.with_rel(false),
                    index_gpr: u7::MIN,
                    elem_size: u2::MAX,
                    stray: 0,
                    ..export
                })
            }
            Self::Mem(mem) => Self::Mem(MemWrite {
                kind: mem.kind,
                comp_mask: mem.comp_mask,
                index_gpr: if mem.kind.is_indexed() { mem.index_gpr } else { u7::MIN },
                elem_size: mem.elem_size,
                rat_inst: mem.rat_inst,
                flags: mem.flags,
                ..MemWrite::new(mem.op, mem.array_base, mem.rw.with_rel(false))
            }),
        }
    }
}

impl Src {
    /// Its bits that the text may not show.
    #[inline]
    fn hidden_bits(&self, target: Target) -> u16 {
        self.word.to_bits().get() & spelling(target, self.word).hidden.to_bits().get()
    }

    #[inline]
    fn shown(self, target: Target) -> Self {
        // The negated integer 1 prints as the constant -1 does.
        if self.is_negated() && self.is(Special::OneInt) && !self.abs {
            return Special::MinusOneInt.into();
        }
        let bits = u13::wrapping_new(self.word.to_bits().get() ^ self.hidden_bits(target));
        Self { word: AluSrc::from_bits(bits).with_neg(self.is_negated()), ..self }
    }
}

impl Alu {
    /// A quick test that clears most instructions of all that `shown` changes.
    #[inline]
    pub(super) fn may_hide(&self, target: Target) -> bool {
        let source = |at: u8| {
            let src = &self.src[usize::from(at)];
            if at < self.source_count {
                src.hidden_bits(target)
            } else {
                src.word.to_bits().get() | u16::from(src.abs)
            }
        };
        let modes = self.execute_mask_op as u8 | self.pred_sel as u8 | self.index_mode as u8;
        let dst = if self.dst.write { 0 } else { self.dst.reg.to_bits() };
        u16::from(modes | dst | u8::from(self.fog_merge)) | source(0) | source(1) | source(2) != 0
    }

    #[inline(always)]
    pub(super) fn shown(&self, target: Target, slot: Slot) -> Self {
        let mut shown =
            Self { fog_merge: false, execute_mask_op: ExecuteMaskOp::Deactivate, ..*self };
        for (at, src) in shown.src.iter_mut().enumerate() {
            *src =
                if at < usize::from(self.source_count) { src.shown(target) } else { Src::UNUSED };
        }
        if !self.dst.write {
            shown.dst = Dst::none(self.dst.chan);
        }
        if self.pred_sel == PredSel::Reserved {
            shown.pred_sel = PredSel::Off;
        }
        if self.bank_swizzle.is_some_and(|swizzle| swizzle.name(slot == Slot::T).is_none()) {
            shown.bank_swizzle = Some(BankSwizzle::Vec012);
        }
        shown.index_mode = match self.index_mode {
            IndexMode::ArX => IndexMode::ArX,
            _ if !shown.is_relative() => IndexMode::ArX,
            IndexMode::Reserved => IndexMode::Global,
            mode => mode,
        };
        shown
    }
}

impl Fetch {
    #[inline]
    pub(super) fn shown(&self, target: Target) -> Self {
        match *self {
            Self::Tex(tex) => Self::Tex(Tex {
                fetch_whole_quad: false,
                bc_frac_mode: false,
                alt_const: false,
                inst_mod: u2::MIN,
                stray: 0,
                ..tex
            }),
            Self::Vtx(vtx) => Self::Vtx(Vtx {
                semantic_id: 0,
                fetch_type: if vtx.fetch_type == FetchType::Reserved {
                    FetchType::NoIndexOffset
                } else {
                    vtx.fetch_type
                },
                endian_swap: EndianSwap::None,
                const_buf_no_stride: false,
                mega_fetch: vtx.mega_fetch.map(|_| true),
                alt_const: false,
                structured_read: u2::MIN,
                lds_req: false,
                coalesced_read: false,
                stray: 0,
                ..vtx
            }),
            Self::MemRead(mem) => Self::MemRead(MemRead {
                src_sel_y: if target == Target::Cayman { mem.src_sel_y } else { Chan::X },
                endian_swap: EndianSwap::None,
                lds_req: false,
                coalesced_read: false,
                stray: 0,
                ..mem
            }),
            Self::Gds(gds) => {
                let blank = Gds::new(gds.op, gds.src_gpr, gds.src_sel);
                let dst = if gds.op.has_dst() { gds } else { blank };
                Self::Gds(Gds {
                    dst_gpr: dst.dst_gpr,
                    dst_sel: dst.dst_sel,
                    uav_id: gds.uav_id,
                    uav_index_mode: gds.uav_index_mode,
                    alloc_consume: gds.alloc_consume,
                    bcast_first_req: gds.bcast_first_req,
                    ..blank
                })
            }
        }
    }
}
