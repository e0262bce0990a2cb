//! The instructions of fetch clauses to words and back.

use gpu_instr::{u2, u3, u5, u6};

use super::codec::{Layouts, Limits, Part, join, pack, parts, split};
use super::{EncodeError, Fetch, Gds, MemRead, Tex, Vtx};
use crate::Target::{self, Cayman, Evergreen, R600, R700};
use crate::op::{FetchKind, FetchOp, MEM_INST, MEM_OP_GDS, MEM_OP_TF_WRITE};
use crate::operand::{CfIndex, Chan, R0};
use crate::word::*;

/// Sixteen bytes, the widest element.
const WIDEST_MEGA_FETCH: u6 = u6!(15);

parts! { tex: Tex;
    TexWord0R6 TexWord0R6Fields [bc_frac_mode fetch_whole_quad resource_id src] {}
    TexWord0R7 TexWord0R7Fields [bc_frac_mode fetch_whole_quad resource_id src alt_const] {}
    TexWord0EgCm TexWord0EgCmFields [
        inst_mod fetch_whole_quad resource_id src alt_const resource_index_mode sampler_index_mode
    ] {}
    TexWord1 TexWord1Fields [dst dst_sel lod_bias coord_type] {}
    TexWord2 TexWord2Fields [sampler_id src_sel] {
        offset_x: tex.offset[0], offset_y: tex.offset[1], offset_z: tex.offset[2],
    }
}

parts! { vtx: Vtx;
    VtxWord0R6R7Eg VtxWord0R6R7EgFields [fetch_type fetch_whole_quad buffer_id] {
        src: vtx.src.reg, src_sel_x: vtx.src.chan,
    }
    VtxWord0Cm VtxWord0CmFields [
        fetch_type fetch_whole_quad buffer_id src_sel_y structured_read lds_req coalesced_read
    ] { src: vtx.src.reg, src_sel_x: vtx.src.chan }
    VtxWord1Gpr VtxWord1GprFields [dst dst_sel use_const_fields] {
        data_format: vtx.format.data, num_format_all: vtx.format.num,
        format_comp_all: vtx.format.signed, srf_mode_all: vtx.format.no_zero,
    }
    VtxWord1Sem VtxWord1SemFields [semantic_id dst_sel use_const_fields] {
        data_format: vtx.format.data, num_format_all: vtx.format.num,
        format_comp_all: vtx.format.signed, srf_mode_all: vtx.format.no_zero,
    }
    VtxWord2R6 VtxWord2R6Fields [offset endian_swap const_buf_no_stride] {}
    VtxWord2R7 VtxWord2R7Fields [offset endian_swap const_buf_no_stride alt_const] {}
    VtxWord2Eg VtxWord2EgFields [offset endian_swap const_buf_no_stride alt_const buffer_index_mode] {}
    VtxWord2Cm VtxWord2CmFields [offset endian_swap const_buf_no_stride alt_const buffer_index_mode] {}
}

parts! { mem: MemRead;
    MemRdWord0R7EgCm MemRdWord0R7EgCmFields [
        elem_size fetch_whole_quad uncached indexed src_sel_y burst_count lds_req coalesced_read
    ] { src: mem.src.reg, src_sel_x: mem.src.chan }
    MemRdWord1R7EgCm MemRdWord1R7EgCmFields [dst dst_sel] {
        data_format: mem.format.data, num_format_all: mem.format.num,
        format_comp_all: mem.format.signed, srf_mode_all: mem.format.no_zero,
    }
    MemRdWord2R7EgCm MemRdWord2R7EgCmFields [array_base endian_swap arr_size] {}
}

parts! { gds: Gds;
    MemGdsWord0EgCm MemGdsWord0EgCmFields [src_gpr src_rel_mode] {
        src_sel_x: gds.src_sel[0], src_sel_y: gds.src_sel[1], src_sel_z: gds.src_sel[2],
    }
    MemGdsWord1EgCm MemGdsWord1EgCmFields [
        dst_gpr dst_rel_mode src2_gpr uav_index_mode uav_id alloc_consume bcast_first_req
    ] {}
    MemGdsWord2EgCm MemGdsWord2EgCmFields [dst_sel] {}
}

impl Tex {
    #[inline(always)]
    fn words(&self, limits: Limits) -> Result<[u32; 3], EncodeError> {
        let (info, target) = (self.op.info(), limits.target);
        limits.is_kind(info.kind == FetchKind::Tex, "a `Tex`")?;
        let (old, inst_mod) = (!target.since_evergreen(), self.inst_mod.get());
        let implied = info.sub_op != 0 && inst_mod != info.sub_op;
        limits.lacks(inst_mod != 0 && (old || implied), "inst_mod")?;
        limits.lacks(self.bc_frac_mode && !old, "bc_frac_mode")?;
        limits.lacks(self.alt_const && target == R600, "alt_const")?;
        limits.lacks(self.resource_index_mode != CfIndex::None && old, "resource_index_mode")?;
        limits.lacks(self.sampler_index_mode != CfIndex::None && old, "sampler_index_mode")?;
        let inst = u5::wrapping_new(info.inst);
        let word0 = match target {
            R600 => pack::<TexWord0R6>(self).with_tex_inst(inst).to_bits(),
            R700 => pack::<TexWord0R7>(self).with_tex_inst(inst).to_bits(),
            Evergreen | Cayman => {
                let word = pack::<TexWord0EgCm>(self).with_tex_inst(inst);
                word.with_inst_mod(u2::wrapping_new(inst_mod.max(info.sub_op))).to_bits()
            }
        };
        Ok([word0, pack::<TexWord1>(self).to_bits(), pack::<TexWord2>(self).to_bits()])
    }

    #[inline]
    fn read(&mut self, target: Target, [word0, word1, word2]: [u32; 3]) {
        match target {
            R600 => self.unpack(TexWord0R6::from_bits(word0)),
            R700 => self.unpack(TexWord0R7::from_bits(word0)),
            Evergreen | Cayman => self.unpack(TexWord0EgCm::from_bits(word0)),
        }
        self.unpack(TexWord1::from_bits(word1));
        self.unpack(TexWord2::from_bits(word2));
    }
}

impl Vtx {
    #[inline(always)]
    fn words(&self, limits: Limits) -> Result<[u32; 3], EncodeError> {
        let (info, target) = (self.op.info(), limits.target);
        limits.is_kind(info.kind == FetchKind::Vtx, "a `Vtx`")?;
        limits.lacks(self.alt_const && target == R600, "alt_const")?;
        let indexed = self.buffer_index_mode != CfIndex::None;
        limits.lacks(indexed && !target.since_evergreen(), "buffer_index_mode")?;
        let inst = u5::wrapping_new(info.inst);
        let word0 = if target == Cayman {
            limits.lacks(self.mega_fetch.is_some(), "mega_fetch")?;
            limits.lacks(self.mega_fetch_count.is_some(), "mega_fetch_count")?;
            pack::<VtxWord0Cm>(self).with_vc_inst(inst).to_bits()
        } else {
            limits.lacks(self.src_sel_y != Chan::X, "src_sel_y")?;
            limits.lacks(self.structured_read.get() != 0, "structured_read")?;
            limits.lacks(self.lds_req, "lds_req")?;
            limits.lacks(self.coalesced_read, "coalesced_read")?;
            let count = self.mega_fetch_count.unwrap_or(WIDEST_MEGA_FETCH);
            pack::<VtxWord0R6R7Eg>(self).with_vc_inst(inst).with_mega_fetch_count(count).to_bits()
        };
        let word1 = if self.op == FetchOp::Semfetch {
            limits.lacks(self.dst != R0, "destination register")?;
            pack::<VtxWord1Sem>(self).to_bits()
        } else {
            limits.lacks(self.semantic_id != 0, "semantic_id")?;
            pack::<VtxWord1Gpr>(self).to_bits()
        };
        let mega_fetch = self.mega_fetch.unwrap_or(true);
        let word2 = match target {
            R600 => pack::<VtxWord2R6>(self).with_mega_fetch(mega_fetch).to_bits(),
            R700 => pack::<VtxWord2R7>(self).with_mega_fetch(mega_fetch).to_bits(),
            Evergreen => pack::<VtxWord2Eg>(self).with_mega_fetch(mega_fetch).to_bits(),
            Cayman => pack::<VtxWord2Cm>(self).to_bits(),
        };
        Ok([word0, word1, word2])
    }

    #[inline]
    fn read(&mut self, target: Target, [word0, word1, word2]: [u32; 3]) {
        if target == Cayman {
            self.unpack(VtxWord0Cm::from_bits(word0));
        } else {
            let word = VtxWord0R6R7Eg::from_bits(word0);
            self.unpack(word);
            self.mega_fetch_count = Some(word.mega_fetch_count());
            self.mega_fetch = Some(VtxWord2R6::from_bits(word2).mega_fetch());
        }
        match self.op {
            FetchOp::Semfetch => self.unpack(VtxWord1Sem::from_bits(word1)),
            _ => self.unpack(VtxWord1Gpr::from_bits(word1)),
        }
        match target {
            R600 => self.unpack(VtxWord2R6::from_bits(word2)),
            R700 => self.unpack(VtxWord2R7::from_bits(word2)),
            Evergreen => self.unpack(VtxWord2Eg::from_bits(word2)),
            Cayman => self.unpack(VtxWord2Cm::from_bits(word2)),
        }
    }
}

impl MemRead {
    fn words(&self, limits: Limits) -> Result<[u32; 3], EncodeError> {
        let info = self.op.info();
        limits.is_kind(info.kind == FetchKind::MemRead, "a `MemRead`")?;
        let word0 = pack::<MemRdWord0R7EgCm>(self).with_mem_inst(u5::wrapping_new(MEM_INST));
        let word0 = word0.with_mem_op(u3::wrapping_new(info.sub_op)).to_bits();
        Ok([
            word0,
            pack::<MemRdWord1R7EgCm>(self).to_bits(),
            pack::<MemRdWord2R7EgCm>(self).to_bits(),
        ])
    }

    fn read(&mut self, [word0, word1, word2]: [u32; 3]) {
        self.unpack(MemRdWord0R7EgCm::from_bits(word0));
        self.unpack(MemRdWord1R7EgCm::from_bits(word1));
        self.unpack(MemRdWord2R7EgCm::from_bits(word2));
    }
}

impl Gds {
    fn words(&self, limits: Limits) -> Result<[u32; 3], EncodeError> {
        let info = self.op.info();
        limits.is_kind(info.kind == FetchKind::Gds, "a `Gds`")?;
        let mem_op = if self.op == FetchOp::TfWrite { MEM_OP_TF_WRITE } else { MEM_OP_GDS };
        let word0 = pack::<MemGdsWord0EgCm>(self).with_mem_inst(u5::wrapping_new(MEM_INST));
        let word1 = pack::<MemGdsWord1EgCm>(self).with_gds_op(u6::wrapping_new(info.sub_op));
        let word2 = pack::<MemGdsWord2EgCm>(self);
        Ok([
            word0.with_mem_op(u3::wrapping_new(mem_op)).to_bits(),
            word1.to_bits(),
            word2.to_bits(),
        ])
    }

    fn read(&mut self, [word0, word1, word2]: [u32; 3]) {
        self.unpack(MemGdsWord0EgCm::from_bits(word0));
        self.unpack(MemGdsWord1EgCm::from_bits(word1));
        self.unpack(MemGdsWord2EgCm::from_bits(word2));
    }
}

impl Fetch {
    /// Its 128 bits on a class.
    ///
    /// # Errors
    /// The class lacks the opcode, or a field that is set.
    pub fn encode(&self, target: Target) -> Result<u128, EncodeError> {
        self.encode_inline(target)
    }

    /// For a loop that knows its class.
    #[inline(always)]
    pub(crate) fn encode_inline(&self, target: Target) -> Result<u128, EncodeError> {
        let limits = |op: FetchOp| {
            let limits = Limits { op: op.name(), target };
            limits.number(op.exists_on(target).then_some(limits))
        };
        let [word0, word1, word2] = match self {
            Self::Tex(tex) => tex.words(limits(tex.op)?)?,
            Self::Vtx(vtx) => vtx.words(limits(vtx.op)?)?,
            Self::MemRead(mem) => mem.words(limits(mem.op)?)?,
            Self::Gds(gds) => gds.words(limits(gds.op)?)?,
        };
        Ok((u128::from(join([word0, word1])) | u128::from(word2) << u64::BITS) ^ self.stray())
    }

    /// The instruction that these bits are on a class. `None` if the class lacks the opcode.
    pub fn decode(target: Target, bits: u128) -> Option<Self> {
        let mut fetch = Self::decode_fields(target, bits)?;
        *fetch.stray_mut() = bits ^ fetch.encode(target).ok()?;
        Some(fetch)
    }

    /// As `decode`, but leaves out the stray bits.
    #[inline(always)]
    pub(crate) fn decode_fields(target: Target, bits: u128) -> Option<Self> {
        let ([word0, word1], [word2, _]) = (split(bits as u64), split((bits >> u64::BITS) as u64));
        let first = MemGdsWord0EgCm::from_bits(word0);
        let gds_op = MemGdsWord1EgCm::from_bits(word1).gds_op().get();
        let op =
            FetchOp::from_numbers(target, first.mem_inst().get(), first.mem_op().get(), gds_op)?;
        let (mut fetch, words) = (Self::blank(op), [word0, word1, word2]);
        match &mut fetch {
            Self::Tex(tex) => tex.read(target, words),
            Self::Vtx(vtx) => vtx.read(target, words),
            Self::MemRead(mem) => mem.read(words),
            Self::Gds(gds) => gds.read(words),
        }
        Some(fetch)
    }

    pub(crate) fn layouts(&self, target: Target) -> Layouts {
        let [word0, word1, word2] = match self {
            Self::Tex(_) => {
                let word0 = match target {
                    R600 => TexWord0R6::LAYOUT,
                    R700 => TexWord0R7::LAYOUT,
                    Evergreen | Cayman => TexWord0EgCm::LAYOUT,
                };
                [word0, TexWord1::LAYOUT, TexWord2::LAYOUT]
            }
            Self::Vtx(vtx) => [
                if target == Cayman { VtxWord0Cm::LAYOUT } else { VtxWord0R6R7Eg::LAYOUT },
                if vtx.op == FetchOp::Semfetch { VtxWord1Sem::LAYOUT } else { VtxWord1Gpr::LAYOUT },
                match target {
                    R600 => VtxWord2R6::LAYOUT,
                    R700 => VtxWord2R7::LAYOUT,
                    Evergreen => VtxWord2Eg::LAYOUT,
                    Cayman => VtxWord2Cm::LAYOUT,
                },
            ],
            Self::MemRead(_) => {
                [MemRdWord0R7EgCm::LAYOUT, MemRdWord1R7EgCm::LAYOUT, MemRdWord2R7EgCm::LAYOUT]
            }
            Self::Gds(_) => {
                [MemGdsWord0EgCm::LAYOUT, MemGdsWord1EgCm::LAYOUT, MemGdsWord2EgCm::LAYOUT]
            }
        };
        [word0, word1, word2, FetchWord3::LAYOUT].into()
    }
}
