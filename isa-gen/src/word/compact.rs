//! Instructions of 8 bytes. Most of their fields are indices into tables in the hardware.

use gpu_instr::{gpu_instr, i13, u1, u2, u3, u4, u5, u7, u9};

/// A compacted instruction with up to two sources.
#[gpu_instr(bits = 64)]
pub struct CompactInstruction {
    /// The operation.
    pub opcode: u7,
    /// A breakpoint.
    pub debug_control: bool,
    /// Picks the header's controls and the flag register.
    pub control_index: u5,
    /// Picks files, types and the destination's stride.
    pub datatype_index: u5,
    /// Picks the three subregisters.
    pub subreg_index: u5,
    /// Also write the accumulator.
    pub acc_wr_control: bool,
    /// The condition, the math function or the shared function.
    pub destreg_or_condmod: u4,
    /// Reserved.
    pub reserved: u1,
    /// Always set.
    pub cmpt_control: bool,
    /// Picks source 0's region and modifiers.
    pub src0_index: u5,
    /// Picks source 1's region and modifiers.
    pub src1_index: u5,
    /// The destination's register.
    pub dest_reg_nr: u8,
    /// Source 0's register.
    pub src0_reg_nr: u8,
    /// Source 1's register.
    pub src1_reg_nr: u8,
    /// The immediate, where there is one.
    #[join(src1_reg_nr, src1_index)]
    pub immediate: i13,
}

/// A compacted Gen8 instruction with three sources.
#[gpu_instr(bits = 64)]
pub struct Compact3Src {
    /// The operation.
    pub opcode: u7,
    /// Reserved.
    pub reserved0: u1,
    /// Picks the header's controls and the flag register.
    pub control_index: u2,
    /// Picks types, modifiers, swizzles and the write mask.
    pub source_index: u2,
    /// The destination's register.
    pub dest_reg_nr: u7,
    /// Reserved.
    pub reserved1: u9,
    /// Replicate one element of source 0.
    pub src0_rep_ctrl: bool,
    /// Always set.
    pub cmpt_control: bool,
    /// A breakpoint.
    pub debug_control: bool,
    /// Clamp the result.
    pub saturate: bool,
    /// Replicate one element of source 1.
    pub src1_rep_ctrl: bool,
    /// Replicate one element of source 2.
    pub src2_rep_ctrl: bool,
    /// Source 0's offset in dwords.
    pub src0_subreg_nr: u3,
    /// Source 1's offset in dwords.
    pub src1_subreg_nr: u3,
    /// Source 2's offset in dwords.
    pub src2_subreg_nr: u3,
    /// Source 0's register.
    pub src0_reg_nr: u7,
    /// Source 1's register.
    pub src1_reg_nr: u7,
    /// Source 2's register.
    pub src2_reg_nr: u7,
}
