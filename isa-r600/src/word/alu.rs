//! ALU words.

use gpu_instr::{gpu_instr, u1, u2, u5, u6, u7, u9, u10, u11, u13};

use crate::operand::{AluSrc, BankSwizzle, Chan, ExecuteMaskOp, IndexMode, Omod, PredSel, Reg};

/// The first dword of an ALU instruction.
#[doc(alias = "ALU_WORD0_ALL")]
#[gpu_instr(bits = 32)]
pub struct AluWord0 {
    /// The first source.
    #[bits(13)]
    pub src0: AluSrc,
    /// The second source.
    #[bits(13)]
    pub src1: AluSrc,
    /// What relative operands add.
    #[bits(3)]
    pub index_mode: IndexMode,
    /// Whether the predicate gates the instruction.
    #[bits(2)]
    pub pred_sel: PredSel,
    /// Ends the group.
    pub last: bool,
}

/// The second dword of an ALU instruction with up to two sources (R600).
#[doc(alias = "ALU_WORD1_OP2_R6")]
#[gpu_instr(bits = 32)]
pub struct AluWord1Op2R6 {
    /// Takes the first source's absolute value.
    pub src0_abs: bool,
    /// Takes the second source's absolute value.
    pub src1_abs: bool,
    /// Sets the execute mask from the result.
    pub update_exec_mask: bool,
    /// Sets the predicate from the result.
    pub update_pred: bool,
    /// Writes the destination; `PV` or `PS` gets the result either way.
    pub write_mask: bool,
    /// Merges the scalar result into the export as fog.
    pub fog_merge: bool,
    /// Scales the result.
    #[bits(2)]
    pub omod: Omod,
    /// The number of an [`AluOp`](crate::op::AluOp).
    pub alu_inst: u10,
    /// The cycles in which the sources are read.
    #[bits(3)]
    pub bank_swizzle: BankSwizzle,
    /// The destination register.
    #[bits(8)]
    pub dst: Reg,
    /// The destination channel, which also selects the slot.
    #[bits(2)]
    pub dst_chan: Chan,
    /// Clamps the result to 0.0..=1.0.
    pub clamp: bool,
}

/// The second dword of an ALU instruction with up to two sources (R700 and later).
#[doc(alias = "ALU_WORD1_OP2_R7EGCM")]
#[gpu_instr(bits = 32)]
pub struct AluWord1Op2R7EgCm {
    /// Takes the first source's absolute value.
    pub src0_abs: bool,
    /// Takes the second source's absolute value.
    pub src1_abs: bool,
    /// Sets the execute mask from the result.
    pub update_exec_mask: bool,
    /// Sets the predicate from the result.
    pub update_pred: bool,
    /// Writes the destination; `PV` or `PS` gets the result either way.
    pub write_mask: bool,
    /// Scales the result.
    #[bits(2)]
    pub omod: Omod,
    /// The number of an [`AluOp`](crate::op::AluOp).
    pub alu_inst: u11,
    /// The cycles in which the sources are read.
    #[bits(3)]
    pub bank_swizzle: BankSwizzle,
    /// The destination register.
    #[bits(8)]
    pub dst: Reg,
    /// The destination channel, which also selects the slot.
    #[bits(2)]
    pub dst_chan: Chan,
    /// Clamps the result to 0.0..=1.0.
    pub clamp: bool,
}

/// The second dword of `MOVA_INT` (Cayman).
#[doc(alias = "ALU_WORD1_OP2_MOVA_CM")]
#[gpu_instr(bits = 32)]
pub struct AluWord1Op2MovaCm {
    /// Takes the first source's absolute value.
    pub src0_abs: bool,
    /// Takes the second source's absolute value.
    pub src1_abs: bool,
    /// Sets the execute mask from the result.
    pub update_exec_mask: bool,
    /// Sets the predicate from the result.
    pub update_pred: bool,
    /// Writes the destination; `PV` or `PS` gets the result either way.
    pub write_mask: bool,
    /// Scales the result.
    #[bits(2)]
    pub omod: Omod,
    /// The number of an [`AluOp`](crate::op::AluOp).
    pub alu_inst: u11,
    /// The cycles in which the sources are read.
    #[bits(3)]
    pub bank_swizzle: BankSwizzle,
    /// The number of a [`MovaDst`](crate::operand::MovaDst).
    pub mova_dst: u7,
    /// Whether the destination is relative.
    pub dst_rel: bool,
    /// The destination channel, which also selects the slot.
    #[bits(2)]
    pub dst_chan: Chan,
    /// Clamps the result to 0.0..=1.0.
    pub clamp: bool,
}

/// The second dword of a predicate or kill instruction (Cayman).
#[doc(alias = "ALU_WORD1_OP2_EXEC_MASK_CM")]
#[gpu_instr(bits = 32)]
pub struct AluWord1Op2ExecMaskCm {
    /// Takes the first source's absolute value.
    pub src0_abs: bool,
    /// Takes the second source's absolute value.
    pub src1_abs: bool,
    /// Sets the execute mask from the result.
    pub update_exec_mask: bool,
    /// Sets the predicate from the result.
    pub update_pred: bool,
    /// Writes the destination; `PV` or `PS` gets the result either way.
    pub write_mask: bool,
    /// What happens to the pixels that fail.
    #[bits(2)]
    pub execute_mask_op: ExecuteMaskOp,
    /// The number of an [`AluOp`](crate::op::AluOp).
    pub alu_inst: u11,
    /// The cycles in which the sources are read.
    #[bits(3)]
    pub bank_swizzle: BankSwizzle,
    /// The destination register.
    #[bits(8)]
    pub dst: Reg,
    /// The destination channel, which also selects the slot.
    #[bits(2)]
    pub dst_chan: Chan,
    /// Clamps the result to 0.0..=1.0.
    pub clamp: bool,
}

/// The second dword of an ALU instruction with three sources.
#[doc(alias = "ALU_WORD1_OP3_ALL")]
#[gpu_instr(bits = 32)]
pub struct AluWord1Op3 {
    /// The third source.
    #[bits(13)]
    pub src2: AluSrc,
    /// The number of an [`AluOp`](crate::op::AluOp).
    pub alu_inst: u5,
    /// The cycles in which the sources are read.
    #[bits(3)]
    pub bank_swizzle: BankSwizzle,
    /// The destination register.
    #[bits(8)]
    pub dst: Reg,
    /// The destination channel, which also selects the slot.
    #[bits(2)]
    pub dst_chan: Chan,
    /// Clamps the result to 0.0..=1.0.
    pub clamp: bool,
}

/// Both dwords of a local data share instruction, whose offset is spread over the two (Evergreen, Cayman).
#[doc(alias = "ALU_WORD0_LDS_IDX_OP_EGCM")]
#[doc(alias = "ALU_WORD1_LDS_IDX_OP_EGCM")]
#[gpu_instr(bits = 64)]
pub struct AluLdsIdxOpEgCm {
    /// What source 0 reads.
    pub src0_sel: u9,
    /// Whether source 0 is relative.
    pub src0_rel: bool,
    /// The channel of source 0.
    #[bits(2)]
    pub src0_chan: Chan,
    idx_offset_4: u1,
    /// What source 1 reads.
    pub src1_sel: u9,
    /// Whether source 1 is relative.
    pub src1_rel: bool,
    /// The channel of source 1.
    #[bits(2)]
    pub src1_chan: Chan,
    idx_offset_5: u1,
    /// What relative operands add.
    #[bits(3)]
    pub index_mode: IndexMode,
    /// Whether the predicate gates the instruction.
    #[bits(2)]
    pub pred_sel: PredSel,
    /// Ends the group.
    pub last: bool,
    /// What source 2 reads.
    pub src2_sel: u9,
    /// Whether source 2 is relative.
    pub src2_rel: bool,
    /// The channel of source 2.
    #[bits(2)]
    pub src2_chan: Chan,
    idx_offset_1: u1,
    /// The number of an [`AluOp`](crate::op::AluOp).
    pub alu_inst: u5,
    /// The cycles in which the sources are read.
    #[bits(3)]
    pub bank_swizzle: BankSwizzle,
    /// The local data share operation.
    pub lds_op: u6,
    idx_offset_0: u1,
    idx_offset_2: u1,
    /// The destination channel, which also selects the slot.
    #[bits(2)]
    pub dst_chan: Chan,
    idx_offset_3: u1,
    /// Added to the address.
    #[join(idx_offset_0, idx_offset_1, idx_offset_2, idx_offset_3, idx_offset_4, idx_offset_5)]
    pub idx_offset: u6,
}

/// The literal that addresses `LDS_A` (Evergreen, Cayman).
#[doc(alias = "ALU_WORD1_LDS_DIRECT_LITERAL_LO_EGCM")]
#[gpu_instr(bits = 32)]
pub struct AluWord1LdsDirectLiteralLoEgCm {
    /// The first dword of read A.
    pub offset_a: u13,
    /// The stride of read A.
    pub stride_a: u7,
    #[must_be(0)]
    _reserved_52: u2,
    /// Whether read A is relative to the thread.
    pub thread_rel_a: bool,
    #[must_be(0)]
    _reserved_55: u9,
}

/// The literal that addresses `LDS_B` (Evergreen, Cayman).
#[doc(alias = "ALU_WORD1_LDS_DIRECT_LITERAL_HI_EGCM")]
#[gpu_instr(bits = 32)]
pub struct AluWord1LdsDirectLiteralHiEgCm {
    /// The first dword of read B.
    pub offset_b: u13,
    /// The stride of read B.
    pub stride_b: u7,
    #[must_be(0)]
    _reserved_52: u2,
    /// Whether read B is relative to the thread.
    pub thread_rel_b: bool,
    #[must_be(0)]
    _reserved_55: u8,
    /// Reads 32 dwords at once.
    pub direct_read_32: bool,
}
