//! The opcodes of fetch clauses.

use core::ops::RangeInclusive;

use super::by_number;
use crate::Target::{self, Cayman, Evergreen, R600, R700};

/// The low five bits of every memory read and global data share instruction.
pub(crate) const MEM_INST: u8 = 2;
pub(crate) const MEM_OP_GDS: u8 = 4;
pub(crate) const MEM_OP_TF_WRITE: u8 = 5;
/// `GDS_OP` from here up returns a value.
const FIRST_RETURNING_GDS_OP: u8 = 0x20;

/// The words that a fetch opcode uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FetchKind {
    /// Those of a [`Tex`](crate::instr::Tex).
    Tex,
    /// Those of a [`Vtx`](crate::instr::Vtx).
    Vtx,
    /// Those of a [`MemRead`](crate::instr::MemRead).
    MemRead,
    /// Those of a [`Gds`](crate::instr::Gds).
    Gds,
}
use FetchKind as K;

/// The properties of a [`FetchOp`]. Its numbers are the same on every class that has it.
#[derive(Clone, Debug)]
pub struct FetchInfo {
    /// The words that it uses.
    pub kind: FetchKind,
    /// `TEX_INST`, `VC_INST` or `MEM_INST`.
    pub inst: u8,
    /// `INST_MOD`, `MEM_OP` or `GDS_OP`.
    pub sub_op: u8,
    /// The classes that have it.
    pub targets: RangeInclusive<Target>,
}

const fn op(kind: FetchKind, inst: u8, sub_op: u8, targets: RangeInclusive<Target>) -> FetchInfo {
    FetchInfo { kind, inst, sub_op, targets }
}

const fn gds(gds_op: u8) -> FetchInfo {
    op(K::Gds, MEM_INST, gds_op, Evergreen..=Cayman)
}

impl FetchOp {
    /// The words that it uses.
    #[inline]
    pub const fn kind(self) -> FetchKind {
        self.info().kind
    }

    /// Whether a class has it.
    #[inline]
    pub const fn exists_on(self, target: Target) -> bool {
        let targets = &self.info().targets;
        *targets.start() as u8 <= target as u8 && target as u8 <= *targets.end() as u8
    }

    /// Whether it has a destination register.
    pub const fn has_dst(self) -> bool {
        !matches!(self.kind(), K::Gds) || self.info().sub_op >= FIRST_RETURNING_GDS_OP
    }

    /// Whether it sets gradients or offsets for a later fetch, which must be in the same clause.
    pub(crate) const fn sets_state(self) -> bool {
        let inst = self.info().inst;
        inst == Self::SetGradientsH.info().inst
            || inst == Self::SetGradientsV.info().inst
            || matches!(self, Self::SetTextureOffsets | Self::KeepGradients | Self::SetCubemapIndex)
    }

    /// The opcode with these numbers. `gds_op` counts only where `mem_op` selects the global data
    /// share, and `mem_op` only where `inst` is that of memory instructions.
    ///
    /// A texture opcode that differs from another only by `INST_MOD` is found as that other.
    #[inline]
    pub(crate) fn from_numbers(target: Target, inst: u8, mem_op: u8, gds_op: u8) -> Option<Self> {
        const MEM: usize = 256;
        const GDS: usize = 512;
        static OPS: [[Option<FetchOp>; 768]; 4] = by_number!(FetchOp, 768, |op, target| {
            let sub_op = op.info().sub_op as u16;
            match op.kind() {
                _ if !op.exists_on(target) => None,
                _ if matches!(op, FetchOp::TfWrite) => Some(MEM as u16 + MEM_OP_TF_WRITE as u16),
                K::Gds => Some(GDS as u16 + sub_op),
                K::MemRead => Some(MEM as u16 + sub_op),
                K::Tex | K::Vtx if sub_op == 0 => Some(op.info().inst as u16),
                K::Tex | K::Vtx => None,
            }
        });
        OPS[target as usize][match (inst, mem_op) {
            (MEM_INST, MEM_OP_GDS) if target >= Evergreen => GDS + usize::from(gds_op),
            (MEM_INST, _) => MEM + usize::from(mem_op),
            _ => usize::from(inst),
        }]
    }
}

isa_common::table! {
    /// What an instruction of a fetch clause does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum FetchOp: FetchInfo {
        Vfetch, "VFETCH", op(K::Vtx, 0x00, 0, R600..=Cayman);
        Semfetch, "SEMFETCH", op(K::Vtx, 0x01, 0, R600..=Cayman);
        ReadScratch, "READ_SCRATCH", op(K::MemRead, MEM_INST, 0, R700..=Cayman);
        ReadReduct, "READ_REDUCT", op(K::MemRead, MEM_INST, 1, R700..=R700);
        ReadMem, "READ_MEM", op(K::MemRead, MEM_INST, 2, R700..=Cayman);
        DsLocalWrite, "DS_LOCAL_WRITE", op(K::MemRead, MEM_INST, 4, R700..=R700);
        DsLocalRead, "DS_LOCAL_READ", op(K::MemRead, MEM_INST, 5, R700..=R700);
        GdsAdd, "GDS_ADD", gds(0x00);
        GdsSub, "GDS_SUB", gds(0x01);
        GdsRsub, "GDS_RSUB", gds(0x02);
        GdsInc, "GDS_INC", gds(0x03);
        GdsDec, "GDS_DEC", gds(0x04);
        GdsMinInt, "GDS_MIN_INT", gds(0x05);
        GdsMaxInt, "GDS_MAX_INT", gds(0x06);
        GdsMinUint, "GDS_MIN_UINT", gds(0x07);
        GdsMaxUint, "GDS_MAX_UINT", gds(0x08);
        GdsAnd, "GDS_AND", gds(0x09);
        GdsOr, "GDS_OR", gds(0x0a);
        GdsXor, "GDS_XOR", gds(0x0b);
        GdsMskor, "GDS_MSKOR", gds(0x0c);
        GdsWrite, "GDS_WRITE", gds(0x0d);
        GdsWriteRel, "GDS_WRITE_REL", gds(0x0e);
        GdsWrite2, "GDS_WRITE2", gds(0x0f);
        GdsCmpStore, "GDS_CMP_STORE", gds(0x10);
        GdsCmpStoreSpf, "GDS_CMP_STORE_SPF", gds(0x11);
        GdsByteWrite, "GDS_BYTE_WRITE", gds(0x12);
        GdsShortWrite, "GDS_SHORT_WRITE", gds(0x13);
        GdsAddRet, "GDS_ADD_RET", gds(0x20);
        GdsSubRet, "GDS_SUB_RET", gds(0x21);
        GdsRsubRet, "GDS_RSUB_RET", gds(0x22);
        GdsIncRet, "GDS_INC_RET", gds(0x23);
        GdsDecRet, "GDS_DEC_RET", gds(0x24);
        GdsMinIntRet, "GDS_MIN_INT_RET", gds(0x25);
        GdsMaxIntRet, "GDS_MAX_INT_RET", gds(0x26);
        GdsMinUintRet, "GDS_MIN_UINT_RET", gds(0x27);
        GdsMaxUintRet, "GDS_MAX_UINT_RET", gds(0x28);
        GdsAndRet, "GDS_AND_RET", gds(0x29);
        GdsOrRet, "GDS_OR_RET", gds(0x2a);
        GdsXorRet, "GDS_XOR_RET", gds(0x2b);
        GdsMskorRet, "GDS_MSKOR_RET", gds(0x2c);
        GdsXchgRet, "GDS_XCHG_RET", gds(0x2d);
        GdsXchgRelRet, "GDS_XCHG_REL_RET", gds(0x2e);
        GdsXchg2Ret, "GDS_XCHG2_RET", gds(0x2f);
        GdsCmpXchgRet, "GDS_CMP_XCHG_RET", gds(0x30);
        GdsCmpXchgSpfRet, "GDS_CMP_XCHG_SPF_RET", gds(0x31);
        GdsReadRet, "GDS_READ_RET", gds(0x32);
        GdsReadRelRet, "GDS_READ_REL_RET", gds(0x33);
        GdsRead2Ret, "GDS_READ2_RET", gds(0x34);
        GdsReadwriteRet, "GDS_READWRITE_RET", gds(0x35);
        GdsByteReadRet, "GDS_BYTE_READ_RET", gds(0x36);
        GdsUbyteReadRet, "GDS_UBYTE_READ_RET", gds(0x37);
        GdsShortReadRet, "GDS_SHORT_READ_RET", gds(0x38);
        GdsUshortReadRet, "GDS_USHORT_READ_RET", gds(0x39);
        GdsAtomicOrderedAlloc, "GDS_ATOMIC_ORDERED_ALLOC", gds(0x3f);
        TfWrite, "TF_WRITE", op(K::Gds, MEM_INST, 0, Evergreen..=Cayman);
        DsGlobalWrite, "DS_GLOBAL_WRITE", op(K::MemRead, MEM_INST, 6, R700..=R700);
        DsGlobalRead, "DS_GLOBAL_READ", op(K::MemRead, MEM_INST, 7, R700..=R700);
        Ld, "LD", op(K::Tex, 0x03, 0, R600..=Cayman);
        Ldfptr, "LDFPTR", op(K::Tex, 0x03, 1, Evergreen..=Cayman);
        GetTextureResinfo, "GET_TEXTURE_RESINFO", op(K::Tex, 0x04, 0, R600..=Cayman);
        GetNumberOfSamples, "GET_NUMBER_OF_SAMPLES", op(K::Tex, 0x05, 0, R600..=Cayman);
        GetLod, "GET_LOD", op(K::Tex, 0x06, 0, R600..=Cayman);
        GetGradientsH, "GET_GRADIENTS_H", op(K::Tex, 0x07, 0, R600..=Cayman);
        GetGradientsV, "GET_GRADIENTS_V", op(K::Tex, 0x08, 0, R600..=Cayman);
        GetGradientsHFine, "GET_GRADIENTS_H_FINE", op(K::Tex, 0x07, 1, Evergreen..=Cayman);
        GetGradientsVFine, "GET_GRADIENTS_V_FINE", op(K::Tex, 0x08, 1, Evergreen..=Cayman);
        GetLerp, "GET_LERP", op(K::Tex, 0x09, 0, R600..=R700);
        SetTextureOffsets, "SET_TEXTURE_OFFSETS", op(K::Tex, 0x09, 0, Evergreen..=Cayman);
        KeepGradients, "KEEP_GRADIENTS", op(K::Tex, 0x0a, 0, R700..=Cayman);
        SetGradientsH, "SET_GRADIENTS_H", op(K::Tex, 0x0b, 0, R600..=Cayman);
        SetGradientsV, "SET_GRADIENTS_V", op(K::Tex, 0x0c, 0, R600..=Cayman);
        SetGradientsHCoarse, "SET_GRADIENTS_H_COARSE", op(K::Tex, 0x0b, 1, Cayman..=Cayman);
        SetGradientsVCoarse, "SET_GRADIENTS_V_COARSE", op(K::Tex, 0x0c, 1, Cayman..=Cayman);
        SetGradientsHPackedFine, "SET_GRADIENTS_H_PACKED_FINE", op(K::Tex, 0x0b, 2, Cayman..=Cayman);
        SetGradientsVPackedFine, "SET_GRADIENTS_V_PACKED_FINE", op(K::Tex, 0x0c, 2, Cayman..=Cayman);
        SetGradientsHPackedCoarse, "SET_GRADIENTS_H_PACKED_COARSE", op(K::Tex, 0x0b, 3, Cayman..=Cayman);
        SetGradientsVPackedCoarse, "SET_GRADIENTS_V_PACKED_COARSE", op(K::Tex, 0x0c, 3, Cayman..=Cayman);
        Pass, "PASS", op(K::Tex, 0x0d, 0, R600..=Cayman);
        Pass1, "PASS1", op(K::Tex, 0x0d, 1, Evergreen..=Cayman);
        Pass2, "PASS2", op(K::Tex, 0x0d, 2, Evergreen..=Cayman);
        Pass3, "PASS3", op(K::Tex, 0x0d, 3, Evergreen..=Cayman);
        SetCubemapIndex, "SET_CUBEMAP_INDEX", op(K::Tex, 0x0e, 0, R600..=R700);
        GetBufferResinfo, "GET_BUFFER_RESINFO", op(K::Vtx, 0x0e, 0, Evergreen..=Cayman);
        Fetch4, "FETCH4", op(K::Tex, 0x0f, 0, R600..=R700);
        Sample, "SAMPLE", op(K::Tex, 0x10, 0, R600..=Cayman);
        SampleL, "SAMPLE_L", op(K::Tex, 0x11, 0, R600..=Cayman);
        SampleLb, "SAMPLE_LB", op(K::Tex, 0x12, 0, R600..=Cayman);
        SampleLz, "SAMPLE_LZ", op(K::Tex, 0x13, 0, R600..=Cayman);
        SampleG, "SAMPLE_G", op(K::Tex, 0x14, 0, R600..=Cayman);
        SampleGL, "SAMPLE_G_L", op(K::Tex, 0x15, 0, R600..=R700);
        Gather4, "GATHER4", op(K::Tex, 0x15, 0, Evergreen..=Cayman);
        SampleGLb, "SAMPLE_G_LB", op(K::Tex, 0x16, 0, R600..=Cayman);
        SampleGLz, "SAMPLE_G_LZ", op(K::Tex, 0x17, 0, R600..=R700);
        Gather4O, "GATHER4_O", op(K::Tex, 0x17, 0, Evergreen..=Cayman);
        SampleC, "SAMPLE_C", op(K::Tex, 0x18, 0, R600..=Cayman);
        SampleCL, "SAMPLE_C_L", op(K::Tex, 0x19, 0, R600..=Cayman);
        SampleCLb, "SAMPLE_C_LB", op(K::Tex, 0x1a, 0, R600..=Cayman);
        SampleCLz, "SAMPLE_C_LZ", op(K::Tex, 0x1b, 0, R600..=Cayman);
        SampleCG, "SAMPLE_C_G", op(K::Tex, 0x1c, 0, R600..=Cayman);
        SampleCGL, "SAMPLE_C_G_L", op(K::Tex, 0x1d, 0, R600..=R700);
        Gather4C, "GATHER4_C", op(K::Tex, 0x1d, 0, Evergreen..=Cayman);
        SampleCGLb, "SAMPLE_C_G_LB", op(K::Tex, 0x1e, 0, R600..=Cayman);
        SampleCGLz, "SAMPLE_C_G_LZ", op(K::Tex, 0x1f, 0, R600..=R700);
        Gather4CO, "GATHER4_C_O", op(K::Tex, 0x1f, 0, Evergreen..=Cayman);
    }
}
