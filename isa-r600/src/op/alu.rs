//! ALU opcodes.

use super::{NONE, by_number};
use crate::Target;

/// The slots of a group in which an opcode can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slots {
    /// One of x, y, z and w.
    Vector,
    /// t. Cayman has no t, and runs the instruction in x, y and z at once, or in all four.
    Scalar,
    /// Any one slot.
    Any,
    /// Two vector slots at once.
    TwoVector,
    /// All four vector slots at once.
    FourVector,
}

/// The word that holds an opcode. Each form numbers its opcodes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AluForm {
    /// Up to two sources, with absolute values, an output modifier and an optional write.
    Op2,
    /// Three sources, and a write that can't be turned off.
    Op3,
    /// A local data share operation. Its results go to the output queues.
    Lds,
}

bitflags::bitflags! {
    /// What a scheduler or an optimiser asks about an opcode.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct AluFlags: u16 {
        /// The first two sources can be swapped.
        const COMMUTATIVE = 1;
        /// Follows IEEE rules for zero, infinity and NaN.
        const IEEE = 1 << 1;
        /// Can set the predicate and the execute mask.
        const PRED = 1 << 2;
        /// Can kill the pixel.
        const KILL = 1 << 3;
        /// Loads the address register.
        const MOVA = 1 << 4;
        /// Gives the same result in each of its slots.
        const REPLICATED = 1 << 5;
        /// Reads interpolation parameters.
        const INTERP = 1 << 6;
        /// The result is an integer.
        const INT_DST = 1 << 7;
        /// Takes a partial result from a neighbouring slot.
        const CHAINED = 1 << 8;
        /// Works on 64-bit floats, which span slots.
        const DOUBLE = 1 << 9;
    }
}
use AluFlags as F;

/// The properties of an [`AluOp`].
#[derive(Clone, Copy, Debug)]
// A row of 16 bytes is found with a shift.
#[repr(align(16))]
pub struct AluInfo {
    /// How many sources it reads.
    pub sources: u8,
    /// The word that holds it.
    pub form: AluForm,
    /// Its other properties.
    pub flags: AluFlags,
    /// How many results it appends to the local data share's output queues.
    pub queued: u8,
    numbers: [u8; 4],
    slots: [Option<Slots>; 4],
}

const NO: Option<Slots> = None;
const V: Option<Slots> = Some(Slots::Vector);
const S: Option<Slots> = Some(Slots::Scalar);
const VS: Option<Slots> = Some(Slots::Any);
const V2: Option<Slots> = Some(Slots::TwoVector);
const V4: Option<Slots> = Some(Slots::FourVector);

/// A row: the sources, the number before and since Evergreen, and the slots of each class.
const fn op(sources: u8, [old, new]: [u8; 2], slots: [Option<Slots>; 4]) -> AluInfo {
    let mut numbers = [old, old, new, new];
    let mut class = 0;
    while class < 4 {
        if slots[class].is_none() {
            numbers[class] = NONE;
        }
        class += 1;
    }
    AluInfo {
        sources,
        form: if sources == 3 { AluForm::Op3 } else { AluForm::Op2 },
        flags: F::empty(),
        queued: 0,
        numbers,
        slots,
    }
}

const fn lds(sources: u8, lds_op: u8, queued: u8) -> AluInfo {
    AluInfo { form: AluForm::Lds, queued, ..op(sources, [NONE, lds_op], [NO, NO, V, V]) }
}

impl AluInfo {
    const fn is(mut self, flag: AluFlags) -> Self {
        self.flags = self.flags.union(flag);
        self
    }
}

impl AluOp {
    /// `ALU_INST` on a class, or `LDS_OP` for [`AluForm::Lds`]. `None` if the class lacks it.
    #[inline]
    pub const fn number(self, target: Target) -> Option<u8> {
        match self.info().numbers[target as usize] {
            NONE => None,
            number => Some(number),
        }
    }

    /// Where it runs on a class. `None` if the class lacks it.
    #[inline]
    pub const fn slots(self, target: Target) -> Option<Slots> {
        self.info().slots[target as usize]
    }

    /// Whether it has any of these properties.
    #[inline]
    pub const fn is(self, flags: AluFlags) -> bool {
        self.info().flags.intersects(flags)
    }

    /// The opcode that has this [`number`](Self::number).
    #[inline]
    pub const fn from_number(target: Target, form: AluForm, number: u16) -> Option<Self> {
        static OPS: [[Option<AluOp>; 3 * 256]; 4] = by_number!(AluOp, 3 * 256, |op, target| {
            match op.number(target) {
                Some(number) => Some(op.info().form as u16 * 256 + number as u16),
                None => None,
            }
        });
        if number < 256 {
            OPS[target as usize][form as usize * 256 + number as usize]
        } else {
            None
        }
    }
}

isa_common::table! {
    /// What an ALU instruction does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum AluOp: AluInfo {
        Add, "ADD", op(2, [0x00, 0x00], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        Mul, "MUL", op(2, [0x01, 0x01], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        MulIeee, "MUL_IEEE", op(2, [0x02, 0x02], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::IEEE);
        Max, "MAX", op(2, [0x03, 0x03], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        Min, "MIN", op(2, [0x04, 0x04], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        MaxDx10, "MAX_DX10", op(2, [0x05, 0x05], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        MinDx10, "MIN_DX10", op(2, [0x06, 0x06], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        Sete, "SETE", op(2, [0x08, 0x08], [VS, VS, VS, VS]);
        Setgt, "SETGT", op(2, [0x09, 0x09], [VS, VS, VS, VS]);
        Setge, "SETGE", op(2, [0x0a, 0x0a], [VS, VS, VS, VS]);
        Setne, "SETNE", op(2, [0x0b, 0x0b], [VS, VS, VS, VS]);
        SeteDx10, "SETE_DX10", op(2, [0x0c, 0x0c], [VS, VS, VS, VS]).is(F::INT_DST);
        SetgtDx10, "SETGT_DX10", op(2, [0x0d, 0x0d], [VS, VS, VS, VS]).is(F::INT_DST);
        SetgeDx10, "SETGE_DX10", op(2, [0x0e, 0x0e], [VS, VS, VS, VS]).is(F::INT_DST);
        SetneDx10, "SETNE_DX10", op(2, [0x0f, 0x0f], [VS, VS, VS, VS]).is(F::INT_DST);
        Fract, "FRACT", op(1, [0x10, 0x10], [VS, VS, VS, VS]);
        Trunc, "TRUNC", op(1, [0x11, 0x11], [VS, VS, VS, VS]);
        Ceil, "CEIL", op(1, [0x12, 0x12], [VS, VS, VS, VS]);
        Rndne, "RNDNE", op(1, [0x13, 0x13], [VS, VS, VS, VS]);
        Floor, "FLOOR", op(1, [0x14, 0x14], [VS, VS, VS, VS]);
        AshrInt, "ASHR_INT", op(2, [0x70, 0x15], [S, VS, VS, VS]).is(F::INT_DST);
        LshrInt, "LSHR_INT", op(2, [0x71, 0x16], [S, VS, VS, VS]).is(F::INT_DST);
        LshlInt, "LSHL_INT", op(2, [0x72, 0x17], [S, VS, VS, VS]).is(F::INT_DST);
        Mov, "MOV", op(1, [0x19, 0x19], [VS, VS, VS, VS]);
        Nop, "ALU_NOP", op(0, [0x1a, 0x1a], [VS, VS, VS, VS]);
        PredSetgtUint, "PRED_SETGT_UINT", op(2, [0x1e, 0x1e], [VS, VS, VS, VS]).is(F::PRED);
        PredSetgeUint, "PRED_SETGE_UINT", op(2, [0x1f, 0x1f], [VS, VS, VS, VS]).is(F::PRED);
        PredSete, "PRED_SETE", op(2, [0x20, 0x20], [VS, VS, VS, VS]).is(F::PRED);
        PredSetgt, "PRED_SETGT", op(2, [0x21, 0x21], [VS, VS, VS, VS]).is(F::PRED);
        PredSetge, "PRED_SETGE", op(2, [0x22, 0x22], [VS, VS, VS, VS]).is(F::PRED);
        PredSetne, "PRED_SETNE", op(2, [0x23, 0x23], [VS, VS, VS, VS]).is(F::PRED);
        PredSetInv, "PRED_SET_INV", op(1, [0x24, 0x24], [VS, VS, VS, VS]).is(F::PRED);
        PredSetPop, "PRED_SET_POP", op(2, [0x25, 0x25], [VS, VS, VS, VS]).is(F::PRED);
        PredSetClr, "PRED_SET_CLR", op(0, [0x26, 0x26], [VS, VS, VS, VS]).is(F::PRED);
        PredSetRestore, "PRED_SET_RESTORE", op(1, [0x27, 0x27], [VS, VS, VS, VS]).is(F::PRED);
        PredSetePush, "PRED_SETE_PUSH", op(2, [0x28, 0x28], [VS, VS, VS, VS]).is(F::PRED);
        PredSetgtPush, "PRED_SETGT_PUSH", op(2, [0x29, 0x29], [VS, VS, VS, VS]).is(F::PRED);
        PredSetgePush, "PRED_SETGE_PUSH", op(2, [0x2a, 0x2a], [VS, VS, VS, VS]).is(F::PRED);
        PredSetnePush, "PRED_SETNE_PUSH", op(2, [0x2b, 0x2b], [VS, VS, VS, VS]).is(F::PRED);
        Kille, "KILLE", op(2, [0x2c, 0x2c], [VS, VS, VS, VS]).is(F::KILL);
        Killgt, "KILLGT", op(2, [0x2d, 0x2d], [VS, VS, VS, VS]).is(F::KILL);
        Killge, "KILLGE", op(2, [0x2e, 0x2e], [VS, VS, VS, VS]).is(F::KILL);
        Killne, "KILLNE", op(2, [0x2f, 0x2f], [VS, VS, VS, VS]).is(F::KILL);
        AndInt, "AND_INT", op(2, [0x30, 0x30], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::INT_DST);
        OrInt, "OR_INT", op(2, [0x31, 0x31], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::INT_DST);
        XorInt, "XOR_INT", op(2, [0x32, 0x32], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::INT_DST);
        NotInt, "NOT_INT", op(1, [0x33, 0x33], [VS, VS, VS, VS]).is(F::INT_DST);
        AddInt, "ADD_INT", op(2, [0x34, 0x34], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::INT_DST);
        SubInt, "SUB_INT", op(2, [0x35, 0x35], [VS, VS, VS, VS]).is(F::INT_DST);
        MaxInt, "MAX_INT", op(2, [0x36, 0x36], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::INT_DST);
        MinInt, "MIN_INT", op(2, [0x37, 0x37], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::INT_DST);
        MaxUint, "MAX_UINT", op(2, [0x38, 0x38], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::INT_DST);
        MinUint, "MIN_UINT", op(2, [0x39, 0x39], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::INT_DST);
        SeteInt, "SETE_INT", op(2, [0x3a, 0x3a], [VS, VS, VS, VS]).is(F::INT_DST);
        SetgtInt, "SETGT_INT", op(2, [0x3b, 0x3b], [VS, VS, VS, VS]).is(F::INT_DST);
        SetgeInt, "SETGE_INT", op(2, [0x3c, 0x3c], [VS, VS, VS, VS]).is(F::INT_DST);
        SetneInt, "SETNE_INT", op(2, [0x3d, 0x3d], [VS, VS, VS, VS]).is(F::INT_DST);
        SetgtUint, "SETGT_UINT", op(2, [0x3e, 0x3e], [VS, VS, VS, VS]).is(F::INT_DST);
        SetgeUint, "SETGE_UINT", op(2, [0x3f, 0x3f], [VS, VS, VS, VS]).is(F::INT_DST);
        KillgtUint, "KILLGT_UINT", op(2, [0x40, 0x40], [VS, VS, VS, VS]).is(F::KILL);
        KillgeUint, "KILLGE_UINT", op(2, [0x41, 0x41], [VS, VS, VS, VS]).is(F::KILL);
        PredSeteInt, "PRED_SETE_INT", op(2, [0x42, 0x42], [VS, VS, VS, VS]).is(F::PRED);
        PredSetgtInt, "PRED_SETGT_INT", op(2, [0x43, 0x43], [VS, VS, VS, VS]).is(F::PRED);
        PredSetgeInt, "PRED_SETGE_INT", op(2, [0x44, 0x44], [VS, VS, VS, VS]).is(F::PRED);
        PredSetneInt, "PRED_SETNE_INT", op(2, [0x45, 0x45], [VS, VS, VS, VS]).is(F::PRED);
        KilleInt, "KILLE_INT", op(2, [0x46, 0x46], [VS, VS, VS, VS]).is(F::KILL);
        KillgtInt, "KILLGT_INT", op(2, [0x47, 0x47], [VS, VS, VS, VS]).is(F::KILL);
        KillgeInt, "KILLGE_INT", op(2, [0x48, 0x48], [VS, VS, VS, VS]).is(F::KILL);
        KillneInt, "KILLNE_INT", op(2, [0x49, 0x49], [VS, VS, VS, VS]).is(F::KILL);
        PredSetePushInt, "PRED_SETE_PUSH_INT", op(2, [0x4a, 0x4a], [VS, VS, VS, VS]).is(F::PRED);
        PredSetgtPushInt, "PRED_SETGT_PUSH_INT", op(2, [0x4b, 0x4b], [VS, VS, VS, VS]).is(F::PRED);
        PredSetgePushInt, "PRED_SETGE_PUSH_INT", op(2, [0x4c, 0x4c], [VS, VS, VS, VS]).is(F::PRED);
        PredSetnePushInt, "PRED_SETNE_PUSH_INT", op(2, [0x4d, 0x4d], [VS, VS, VS, VS]).is(F::PRED);
        PredSetltPushInt, "PRED_SETLT_PUSH_INT", op(2, [0x4e, 0x4e], [VS, VS, VS, VS]).is(F::PRED);
        PredSetlePushInt, "PRED_SETLE_PUSH_INT", op(2, [0x4f, 0x4f], [VS, VS, VS, VS]).is(F::PRED);
        FltToInt, "FLT_TO_INT", op(1, [0x6b, 0x50], [S, S, V, V]).is(F::INT_DST);
        BfrevInt, "BFREV_INT", op(1, [NONE, 0x51], [NO, NO, VS, VS]).is(F::INT_DST);
        AddcUint, "ADDC_UINT", op(2, [NONE, 0x52], [NO, NO, VS, VS]).is(F::INT_DST);
        SubbUint, "SUBB_UINT", op(2, [NONE, 0x53], [NO, NO, VS, VS]).is(F::INT_DST);
        GroupBarrier, "GROUP_BARRIER", op(0, [NONE, 0x54], [NO, NO, VS, VS]);
        GroupSeqBegin, "GROUP_SEQ_BEGIN", op(0, [NONE, 0x55], [NO, NO, VS, NO]);
        GroupSeqEnd, "GROUP_SEQ_END", op(0, [NONE, 0x56], [NO, NO, VS, NO]);
        SetMode, "SET_MODE", op(2, [NONE, 0x57], [NO, NO, VS, VS]);
        SetCfIdx0, "SET_CF_IDX0", op(0, [NONE, 0x58], [NO, NO, VS, NO]);
        SetCfIdx1, "SET_CF_IDX1", op(0, [NONE, 0x59], [NO, NO, VS, NO]);
        SetLdsSize, "SET_LDS_SIZE", op(2, [NONE, 0x5a], [NO, NO, VS, VS]);
        MulInt24, "MUL_INT24", op(2, [NONE, 0x5b], [NO, NO, NO, V]).is(F::INT_DST);
        MulhiInt24, "MULHI_INT24", op(2, [NONE, 0x5c], [NO, NO, NO, V]).is(F::INT_DST);
        FltToIntTrunc, "FLT_TO_INT_TRUNC", op(1, [NONE, 0x5d], [NO, NO, NO, V]).is(F::INT_DST);
        ExpIeee, "EXP_IEEE", op(1, [0x61, 0x81], [S, S, S, S]).is(F::IEEE);
        LogClamped, "LOG_CLAMPED", op(1, [0x62, 0x82], [S, S, S, S]);
        LogIeee, "LOG_IEEE", op(1, [0x63, 0x83], [S, S, S, S]).is(F::IEEE);
        RecipClamped, "RECIP_CLAMPED", op(1, [0x64, 0x84], [S, S, S, S]);
        RecipFf, "RECIP_FF", op(1, [0x65, 0x85], [S, S, S, S]);
        RecipIeee, "RECIP_IEEE", op(1, [0x66, 0x86], [S, S, S, S]).is(F::IEEE);
        RecipsqrtClamped, "RECIPSQRT_CLAMPED", op(1, [0x67, 0x87], [S, S, S, S]);
        RecipsqrtFf, "RECIPSQRT_FF", op(1, [0x68, 0x88], [S, S, S, S]);
        RecipsqrtIeee, "RECIPSQRT_IEEE", op(1, [0x69, 0x89], [S, S, S, S]).is(F::IEEE);
        SqrtIeee, "SQRT_IEEE", op(1, [0x6a, 0x8a], [S, S, S, S]).is(F::IEEE);
        Sin, "SIN", op(1, [0x6e, 0x8d], [S, S, S, S]);
        Cos, "COS", op(1, [0x6f, 0x8e], [S, S, S, S]);
        MulloInt, "MULLO_INT", op(2, [0x73, 0x8f], [S, S, S, V4]).is(F::COMMUTATIVE).is(F::REPLICATED).is(F::INT_DST);
        MulhiInt, "MULHI_INT", op(2, [0x74, 0x90], [S, S, S, V4]).is(F::COMMUTATIVE).is(F::REPLICATED).is(F::INT_DST);
        MulloUint, "MULLO_UINT", op(2, [0x75, 0x91], [S, S, S, V4]).is(F::COMMUTATIVE).is(F::REPLICATED).is(F::INT_DST);
        MulhiUint, "MULHI_UINT", op(2, [0x76, 0x92], [S, S, S, V4]).is(F::COMMUTATIVE).is(F::REPLICATED).is(F::INT_DST);
        RecipInt, "RECIP_INT", op(1, [0x77, 0x93], [S, S, S, NO]).is(F::INT_DST);
        RecipUint, "RECIP_UINT", op(1, [0x78, 0x94], [S, S, S, NO]).is(F::INT_DST);
        Recip64, "RECIP_64", op(2, [NONE, 0x95], [NO, NO, S, S]).is(F::DOUBLE);
        RecipClamped64, "RECIP_CLAMPED_64", op(2, [NONE, 0x96], [NO, NO, S, S]).is(F::DOUBLE);
        Recipsqrt64, "RECIPSQRT_64", op(2, [NONE, 0x97], [NO, NO, S, S]).is(F::DOUBLE);
        RecipsqrtClamped64, "RECIPSQRT_CLAMPED_64", op(2, [NONE, 0x98], [NO, NO, S, S]).is(F::DOUBLE);
        Sqrt64, "SQRT_64", op(2, [NONE, 0x99], [NO, NO, S, S]).is(F::DOUBLE);
        FltToUint, "FLT_TO_UINT", op(1, [0x79, 0x9a], [S, S, S, V]).is(F::INT_DST);
        IntToFlt, "INT_TO_FLT", op(1, [0x6c, 0x9b], [S, S, S, V]);
        UintToFlt, "UINT_TO_FLT", op(1, [0x6d, 0x9c], [S, S, S, V]);
        BfmInt, "BFM_INT", op(2, [NONE, 0xa0], [NO, NO, V, V]).is(F::INT_DST);
        Flt32ToFlt16, "FLT32_TO_FLT16", op(1, [NONE, 0xa2], [NO, NO, V, V]);
        Flt16ToFlt32, "FLT16_TO_FLT32", op(1, [NONE, 0xa3], [NO, NO, V, V]);
        Ubyte0Flt, "UBYTE0_FLT", op(1, [NONE, 0xa4], [NO, NO, V, V]);
        Ubyte1Flt, "UBYTE1_FLT", op(1, [NONE, 0xa5], [NO, NO, V, V]);
        Ubyte2Flt, "UBYTE2_FLT", op(1, [NONE, 0xa6], [NO, NO, V, V]);
        Ubyte3Flt, "UBYTE3_FLT", op(1, [NONE, 0xa7], [NO, NO, V, V]);
        BcntInt, "BCNT_INT", op(1, [NONE, 0xaa], [NO, NO, V, V]).is(F::INT_DST);
        FfbhUint, "FFBH_UINT", op(1, [NONE, 0xab], [NO, NO, V, V]).is(F::INT_DST);
        FfblInt, "FFBL_INT", op(1, [NONE, 0xac], [NO, NO, V, V]).is(F::INT_DST);
        FfbhInt, "FFBH_INT", op(1, [NONE, 0xad], [NO, NO, V, V]).is(F::INT_DST);
        FltToUint4, "FLT_TO_UINT4", op(1, [NONE, 0xae], [NO, NO, V, V]).is(F::INT_DST);
        DotIeee, "DOT_IEEE", op(2, [NONE, 0xaf], [NO, NO, V, V]).is(F::IEEE).is(F::CHAINED);
        FltToIntRpi, "FLT_TO_INT_RPI", op(1, [NONE, 0xb0], [NO, NO, V, V]).is(F::INT_DST);
        FltToIntFloor, "FLT_TO_INT_FLOOR", op(1, [NONE, 0xb1], [NO, NO, V, V]).is(F::INT_DST);
        MulhiUint24, "MULHI_UINT24", op(2, [NONE, 0xb2], [NO, NO, V, V]).is(F::INT_DST);
        Mbcnt32hiInt, "MBCNT_32HI_INT", op(1, [NONE, 0xb3], [NO, NO, V, V]).is(F::INT_DST);
        OffsetToFlt, "OFFSET_TO_FLT", op(1, [NONE, 0xb4], [NO, NO, V, V]);
        MulUint24, "MUL_UINT24", op(2, [NONE, 0xb5], [NO, NO, V, V]).is(F::INT_DST);
        BcntAccumPrevInt, "BCNT_ACCUM_PREV_INT", op(1, [NONE, 0xb6], [NO, NO, V, V]).is(F::INT_DST).is(F::CHAINED);
        Mbcnt32loAccumPrevInt, "MBCNT_32LO_ACCUM_PREV_INT", op(1, [NONE, 0xb7], [NO, NO, V, V]).is(F::INT_DST).is(F::CHAINED);
        Sete64, "SETE_64", op(2, [NONE, 0xb8], [NO, NO, V, V]).is(F::DOUBLE);
        Setne64, "SETNE_64", op(2, [NONE, 0xb9], [NO, NO, V, V]).is(F::DOUBLE);
        Setgt64, "SETGT_64", op(2, [NONE, 0xba], [NO, NO, V, V]).is(F::DOUBLE);
        Setge64, "SETGE_64", op(2, [NONE, 0xbb], [NO, NO, V, V]).is(F::DOUBLE);
        Min64, "MIN_64", op(2, [NONE, 0xbc], [NO, NO, V, V]).is(F::DOUBLE);
        Max64, "MAX_64", op(2, [NONE, 0xbd], [NO, NO, V, V]).is(F::DOUBLE);
        Dot4, "DOT4", op(2, [0x50, 0xbe], [V4, V4, V4, V4]).is(F::REPLICATED);
        Dot4Ieee, "DOT4_IEEE", op(2, [0x51, 0xbf], [V4, V4, V4, V4]).is(F::IEEE).is(F::REPLICATED);
        Cube, "CUBE", op(2, [0x52, 0xc0], [V4, V4, V4, V4]);
        Max4, "MAX4", op(1, [0x53, 0xc1], [V4, V4, V4, V4]).is(F::REPLICATED);
        Frexp64, "FREXP_64", op(1, [0x07, 0xc4], [V, V, V, V]).is(F::DOUBLE);
        Ldexp64, "LDEXP_64", op(2, [0x7a, 0xc5], [V, V, V, V]).is(F::DOUBLE);
        Fract64, "FRACT_64", op(1, [0x7b, 0xc6], [V, V, V, V]).is(F::DOUBLE);
        PredSetgt64, "PRED_SETGT_64", op(2, [0x7c, 0xc7], [V, V, V, V]).is(F::PRED).is(F::DOUBLE);
        PredSete64, "PRED_SETE_64", op(2, [0x7d, 0xc8], [V, V, V, V]).is(F::PRED).is(F::DOUBLE);
        PredSetge64, "PRED_SETGE_64", op(2, [0x7e, 0xc9], [V, V, V, V]).is(F::PRED).is(F::DOUBLE);
        Mul64, "MUL_64", op(2, [0x1b, 0xca], [V, V, V, V4]).is(F::DOUBLE);
        Add64, "ADD_64", op(2, [0x17, 0xcb], [V, V, V, V]).is(F::DOUBLE);
        MovaInt, "MOVA_INT", op(1, [0x18, 0xcc], [V, V, V, V]).is(F::MOVA);
        Flt64ToFlt32, "FLT64_TO_FLT32", op(1, [0x1c, 0xcd], [V, V, V, V]).is(F::DOUBLE);
        Flt32ToFlt64, "FLT32_TO_FLT64", op(1, [0x1d, 0xce], [V, V, V, V]).is(F::DOUBLE);
        SadAccumPrevUint, "SAD_ACCUM_PREV_UINT", op(2, [NONE, 0xcf], [NO, NO, V, V]).is(F::INT_DST).is(F::CHAINED);
        Dot, "DOT", op(2, [NONE, 0xd0], [NO, NO, V, V]).is(F::CHAINED);
        MulPrev, "MUL_PREV", op(1, [NONE, 0xd1], [NO, NO, V, V]).is(F::CHAINED);
        MulIeeePrev, "MUL_IEEE_PREV", op(1, [NONE, 0xd2], [NO, NO, V, V]).is(F::IEEE).is(F::CHAINED);
        AddPrev, "ADD_PREV", op(1, [NONE, 0xd3], [NO, NO, V, V]).is(F::CHAINED);
        MuladdPrev, "MULADD_PREV", op(2, [NONE, 0xd4], [NO, NO, V, V]).is(F::CHAINED);
        MuladdIeeePrev, "MULADD_IEEE_PREV", op(2, [NONE, 0xd5], [NO, NO, V, V]).is(F::IEEE).is(F::CHAINED);
        InterpXy, "INTERP_XY", op(2, [NONE, 0xd6], [NO, NO, V4, V4]).is(F::INTERP);
        InterpZw, "INTERP_ZW", op(2, [NONE, 0xd7], [NO, NO, V4, V4]).is(F::INTERP);
        InterpX, "INTERP_X", op(2, [NONE, 0xd8], [NO, NO, V2, V2]).is(F::INTERP);
        InterpZ, "INTERP_Z", op(2, [NONE, 0xd9], [NO, NO, V2, V2]).is(F::INTERP);
        StoreFlags, "STORE_FLAGS", op(1, [NONE, 0xda], [NO, NO, V, V]);
        LoadStoreFlags, "LOAD_STORE_FLAGS", op(1, [NONE, 0xdb], [NO, NO, V, V]);
        Lds1a, "LDS_1A", op(2, [NONE, 0xdc], [NO, NO, V, V]);
        Lds1a1d, "LDS_1A1D", op(2, [NONE, 0xdd], [NO, NO, V, V]);
        Lds2a, "LDS_2A", op(2, [NONE, 0xdf], [NO, NO, V, V]);
        InterpLoadP0, "INTERP_LOAD_P0", op(1, [NONE, 0xe0], [NO, NO, V, V]).is(F::INTERP);
        InterpLoadP10, "INTERP_LOAD_P10", op(1, [NONE, 0xe1], [NO, NO, V, V]).is(F::INTERP);
        InterpLoadP20, "INTERP_LOAD_P20", op(1, [NONE, 0xe2], [NO, NO, V, V]).is(F::INTERP);
        BfeUint, "BFE_UINT", op(3, [NONE, 0x04], [NO, NO, V, V]).is(F::INT_DST);
        BfeInt, "BFE_INT", op(3, [NONE, 0x05], [NO, NO, V, V]).is(F::INT_DST);
        BfiInt, "BFI_INT", op(3, [NONE, 0x06], [NO, NO, V, V]).is(F::INT_DST);
        Fma, "FMA", op(3, [NONE, 0x07], [NO, NO, V, V]);
        MuladdInt24, "MULADD_INT24", op(3, [NONE, 0x08], [NO, NO, NO, V]).is(F::INT_DST);
        Cndne64, "CNDNE_64", op(3, [NONE, 0x09], [NO, NO, V, V]).is(F::DOUBLE);
        Fma64, "FMA_64", op(3, [NONE, 0x0a], [NO, NO, V, V4]).is(F::DOUBLE);
        LerpUint, "LERP_UINT", op(3, [NONE, 0x0b], [NO, NO, V, V]).is(F::INT_DST);
        BitAlignInt, "BIT_ALIGN_INT", op(3, [NONE, 0x0c], [NO, NO, V, V]).is(F::INT_DST);
        ByteAlignInt, "BYTE_ALIGN_INT", op(3, [NONE, 0x0d], [NO, NO, V, V]).is(F::INT_DST);
        SadAccumUint, "SAD_ACCUM_UINT", op(3, [NONE, 0x0e], [NO, NO, V, V]).is(F::INT_DST);
        SadAccumHiUint, "SAD_ACCUM_HI_UINT", op(3, [NONE, 0x0f], [NO, NO, V, V]).is(F::INT_DST);
        MuladdUint24, "MULADD_UINT24", op(3, [NONE, 0x10], [NO, NO, V, V]).is(F::INT_DST);
        Muladd, "MULADD", op(3, [0x10, 0x14], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        MuladdM2, "MULADD_M2", op(3, [0x11, 0x15], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        MuladdM4, "MULADD_M4", op(3, [0x12, 0x16], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        MuladdD2, "MULADD_D2", op(3, [0x13, 0x17], [VS, VS, VS, VS]).is(F::COMMUTATIVE);
        MuladdIeee, "MULADD_IEEE", op(3, [0x14, 0x18], [VS, VS, VS, VS]).is(F::COMMUTATIVE).is(F::IEEE);
        Cnde, "CNDE", op(3, [0x18, 0x19], [VS, VS, VS, VS]);
        Cndgt, "CNDGT", op(3, [0x19, 0x1a], [VS, VS, VS, VS]);
        Cndge, "CNDGE", op(3, [0x1a, 0x1b], [VS, VS, VS, VS]);
        CndeInt, "CNDE_INT", op(3, [0x1c, 0x1c], [VS, VS, VS, VS]);
        CndgtInt, "CNDGT_INT", op(3, [0x1d, 0x1d], [VS, VS, VS, VS]);
        CndgeInt, "CNDGE_INT", op(3, [0x1e, 0x1e], [VS, VS, VS, VS]);
        MulLit, "MUL_LIT", op(3, [0x0c, 0x1f], [S, S, S, V]);
        Mova, "MOVA", op(1, [0x15, NONE], [V, V, NO, NO]).is(F::MOVA);
        MovaFloor, "MOVA_FLOOR", op(1, [0x16, NONE], [V, V, NO, NO]).is(F::MOVA);
        MovaGprInt, "MOVA_GPR_INT", op(1, [0x60, NONE], [S, NO, NO, NO]).is(F::MOVA);
        Muladd64, "MULADD_64", op(3, [0x08, NONE], [V, V, NO, NO]).is(F::DOUBLE);
        Muladd64M2, "MULADD_64_M2", op(3, [0x09, NONE], [V, V, NO, NO]).is(F::DOUBLE);
        Muladd64M4, "MULADD_64_M4", op(3, [0x0a, NONE], [V, V, NO, NO]).is(F::DOUBLE);
        Muladd64D2, "MULADD_64_D2", op(3, [0x0b, NONE], [V, V, NO, NO]).is(F::DOUBLE);
        MulLitM2, "MUL_LIT_M2", op(3, [0x0d, NONE], [VS, VS, NO, NO]);
        MulLitM4, "MUL_LIT_M4", op(3, [0x0e, NONE], [VS, VS, NO, NO]);
        MulLitD2, "MUL_LIT_D2", op(3, [0x0f, NONE], [VS, VS, NO, NO]);
        MuladdIeeeM2, "MULADD_IEEE_M2", op(3, [0x15, NONE], [VS, VS, NO, NO]).is(F::COMMUTATIVE).is(F::IEEE);
        MuladdIeeeM4, "MULADD_IEEE_M4", op(3, [0x16, NONE], [VS, VS, NO, NO]).is(F::COMMUTATIVE).is(F::IEEE);
        MuladdIeeeD2, "MULADD_IEEE_D2", op(3, [0x17, NONE], [VS, VS, NO, NO]).is(F::COMMUTATIVE).is(F::IEEE);
        LdsAdd, "LDS_ADD", lds(2, 0x00, 0);
        LdsSub, "LDS_SUB", lds(2, 0x01, 0);
        LdsRsub, "LDS_RSUB", lds(2, 0x02, 0);
        LdsInc, "LDS_INC", lds(2, 0x03, 0);
        LdsDec, "LDS_DEC", lds(2, 0x04, 0);
        LdsMinInt, "LDS_MIN_INT", lds(2, 0x05, 0);
        LdsMaxInt, "LDS_MAX_INT", lds(2, 0x06, 0);
        LdsMinUint, "LDS_MIN_UINT", lds(2, 0x07, 0);
        LdsMaxUint, "LDS_MAX_UINT", lds(2, 0x08, 0);
        LdsAnd, "LDS_AND", lds(2, 0x09, 0);
        LdsOr, "LDS_OR", lds(2, 0x0a, 0);
        LdsXor, "LDS_XOR", lds(2, 0x0b, 0);
        LdsMskor, "LDS_MSKOR", lds(3, 0x0c, 0);
        LdsWrite, "LDS_WRITE", lds(2, 0x0d, 0);
        LdsWriteRel, "LDS_WRITE_REL", lds(3, 0x0e, 0);
        LdsWrite2, "LDS_WRITE2", lds(3, 0x0f, 0);
        LdsCmpStore, "LDS_CMP_STORE", lds(3, 0x10, 0);
        LdsCmpStoreSpf, "LDS_CMP_STORE_SPF", lds(3, 0x11, 0);
        LdsByteWrite, "LDS_BYTE_WRITE", lds(2, 0x12, 0);
        LdsShortWrite, "LDS_SHORT_WRITE", lds(2, 0x13, 0);
        LdsAddRet, "LDS_ADD_RET", lds(2, 0x20, 1);
        LdsSubRet, "LDS_SUB_RET", lds(2, 0x21, 1);
        LdsRsubRet, "LDS_RSUB_RET", lds(2, 0x22, 1);
        LdsIncRet, "LDS_INC_RET", lds(2, 0x23, 1);
        LdsDecRet, "LDS_DEC_RET", lds(2, 0x24, 1);
        LdsMinIntRet, "LDS_MIN_INT_RET", lds(2, 0x25, 1);
        LdsMaxIntRet, "LDS_MAX_INT_RET", lds(2, 0x26, 1);
        LdsMinUintRet, "LDS_MIN_UINT_RET", lds(2, 0x27, 1);
        LdsMaxUintRet, "LDS_MAX_UINT_RET", lds(2, 0x28, 1);
        LdsAndRet, "LDS_AND_RET", lds(2, 0x29, 1);
        LdsOrRet, "LDS_OR_RET", lds(2, 0x2a, 1);
        LdsXorRet, "LDS_XOR_RET", lds(2, 0x2b, 1);
        LdsMskorRet, "LDS_MSKOR_RET", lds(3, 0x2c, 1);
        LdsXchgRet, "LDS_XCHG_RET", lds(2, 0x2d, 1);
        LdsXchgRelRet, "LDS_XCHG_REL_RET", lds(3, 0x2e, 2);
        LdsXchg2Ret, "LDS_XCHG2_RET", lds(3, 0x2f, 2);
        LdsCmpXchgRet, "LDS_CMP_XCHG_RET", lds(3, 0x30, 1);
        LdsCmpXchgSpfRet, "LDS_CMP_XCHG_SPF_RET", lds(3, 0x31, 1);
        LdsReadRet, "LDS_READ_RET", lds(1, 0x32, 1);
        LdsReadRelRet, "LDS_READ_REL_RET", lds(1, 0x33, 2);
        LdsRead2Ret, "LDS_READ2_RET", lds(2, 0x34, 2);
        LdsReadwriteRet, "LDS_READWRITE_RET", lds(3, 0x35, 1);
        LdsByteReadRet, "LDS_BYTE_READ_RET", lds(1, 0x36, 1);
        LdsUbyteReadRet, "LDS_UBYTE_READ_RET", lds(1, 0x37, 1);
        LdsShortReadRet, "LDS_SHORT_READ_RET", lds(1, 0x38, 1);
        LdsUshortReadRet, "LDS_USHORT_READ_RET", lds(1, 0x39, 1);
    }
}
