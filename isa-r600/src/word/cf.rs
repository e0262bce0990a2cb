//! Control flow words.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u5, u6, u7, u10, u22, u24};

use crate::operand::{CfIndex, Cond, KcacheMode};

/// The address of a control flow instruction (R600, R700).
#[doc(alias = "CF_WORD0_R6R7")]
#[gpu_instr(bits = 32)]
pub struct CfWord0R6R7 {
    /// The clause or branch target, in 64-bit slots from the program's start.
    pub addr: u32,
}

/// The address of a control flow instruction (Evergreen, Cayman).
#[doc(alias = "CF_WORD0_EGCM")]
#[gpu_instr(bits = 32)]
pub struct CfWord0EgCm {
    /// The clause or branch target, in 64-bit slots from the program's start.
    pub addr: u24,
    /// Where `JUMPTABLE` takes its index from.
    pub jumptable_sel: u3,
    #[must_be(0)]
    _reserved_27: u5,
}

/// The first dword of `WAVE_SYNC` (Evergreen, Cayman).
#[doc(alias = "CF_GWS_WORD0_EGCM")]
#[gpu_instr(bits = 32)]
pub struct CfGwsWord0EgCm {
    /// The operand.
    pub value: u10,
    #[must_be(0)]
    _reserved_10: u6,
    /// Which global resource to use.
    pub resource: u5,
    #[must_be(0)]
    _reserved_21: u4,
    /// Whether `value` is signed.
    pub sign: bool,
    /// The index register added to `value`.
    #[bits(2)]
    pub val_index_mode: CfIndex,
    /// The index register added to `resource`.
    #[bits(2)]
    pub rsrc_index_mode: CfIndex,
    /// The semaphore or barrier operation.
    pub gws_opcode: u2,
}

/// The second dword of a control flow instruction (R600, R700).
#[doc(alias = "CF_WORD1_R6R7")]
#[gpu_instr(bits = 32)]
pub struct CfWord1R6R7 {
    /// How many stack entries to pop.
    pub pop_count: u3,
    /// Which loop or boolean constant to use.
    pub cf_const: u5,
    /// Which pixels pass the test.
    #[bits(2)]
    pub cond: Cond,
    count_low: u3,
    /// What a call adds to the nesting counter.
    pub call_count: u6,
    count_3: u1,
    #[must_be(0)]
    _reserved_52: u1,
    /// Ends the program.
    pub end_of_program: bool,
    /// Treats invalid pixels as inactive.
    pub valid_pixel_mode: bool,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u7,
    /// Runs all four pixels of a quad if any is active.
    pub whole_quad_mode: bool,
    /// Waits for all earlier instructions.
    pub barrier: bool,
    /// The clause's length less one. R600 has only the low three bits.
    #[join(count_low, count_3)]
    pub count: u4,
}

/// The second dword of a control flow instruction (Evergreen).
#[doc(alias = "CF_WORD1_EG")]
#[gpu_instr(bits = 32)]
pub struct CfWord1Eg {
    /// How many stack entries to pop.
    pub pop_count: u3,
    /// Which loop or boolean constant to use.
    pub cf_const: u5,
    /// Which pixels pass the test.
    #[bits(2)]
    pub cond: Cond,
    /// The clause's length less one, or the stream of a vertex.
    pub count: u6,
    #[must_be(0)]
    _reserved_48: u4,
    /// Treats invalid pixels as inactive.
    pub valid_pixel_mode: bool,
    /// Ends the program.
    pub end_of_program: bool,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u8,
    /// Runs all four pixels of a quad if any is active.
    pub whole_quad_mode: bool,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}

/// The second dword of a control flow instruction (Cayman).
#[doc(alias = "CF_WORD1_CM")]
#[gpu_instr(bits = 32)]
pub struct CfWord1Cm {
    /// How many stack entries to pop.
    pub pop_count: u3,
    /// Which loop or boolean constant to use.
    pub cf_const: u5,
    /// Which pixels pass the test.
    #[bits(2)]
    pub cond: Cond,
    /// The clause's length less one, or the stream of a vertex.
    pub count: u6,
    #[must_be(0)]
    _reserved_48: u4,
    /// Treats invalid pixels as inactive.
    pub valid_pixel_mode: bool,
    #[must_be(0)]
    _reserved_53: u1,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u8,
    #[must_be(0)]
    _reserved_62: u1,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}

/// The first dword of an ALU clause's instruction.
#[doc(alias = "CF_ALU_WORD0_ALL")]
#[gpu_instr(bits = 32)]
pub struct CfAluWord0 {
    /// The clause, in 64-bit slots from the program's start.
    pub addr: u22,
    /// The constant buffer of set 0.
    pub kcache_bank0: u4,
    /// The constant buffer of set 1.
    pub kcache_bank1: u4,
    /// How many lines set 0 locks.
    #[bits(2)]
    pub kcache_mode0: KcacheMode,
}

/// The second dword of an ALU clause's instruction (R600).
#[doc(alias = "CF_ALU_WORD1_R6")]
#[gpu_instr(bits = 32)]
pub struct CfAluWord1R6 {
    /// How many lines set 1 locks.
    #[bits(2)]
    pub kcache_mode1: KcacheMode,
    /// The first line of set 0; a line is 16 constants.
    pub kcache_addr0: u8,
    /// The first line of set 1; a line is 16 constants.
    pub kcache_addr1: u8,
    /// The clause's length in 64-bit slots, less one.
    pub count: u7,
    /// The clause indexes constants differently for each pixel.
    pub uses_waterfall: bool,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u4,
    /// Runs all four pixels of a quad if any is active.
    pub whole_quad_mode: bool,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}

/// The second dword of an ALU clause's instruction (R700 and later).
#[doc(alias = "CF_ALU_WORD1_R7EGCM")]
#[gpu_instr(bits = 32)]
pub struct CfAluWord1R7EgCm {
    /// How many lines set 1 locks.
    #[bits(2)]
    pub kcache_mode1: KcacheMode,
    /// The first line of set 0; a line is 16 constants.
    pub kcache_addr0: u8,
    /// The first line of set 1; a line is 16 constants.
    pub kcache_addr1: u8,
    /// The clause's length in 64-bit slots, less one.
    pub count: u7,
    /// Uses the other shader stage's constants.
    pub alt_const: bool,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u4,
    /// Runs all four pixels of a quad if any is active.
    pub whole_quad_mode: bool,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}

/// The first dword of the `ALU_EXT` prefix (Evergreen, Cayman).
#[doc(alias = "CF_ALU_WORD0_EXT_EGCM")]
#[gpu_instr(bits = 32)]
pub struct CfAluWord0ExtEgCm {
    #[must_be(0)]
    _reserved_0: u4,
    /// The index register added to the bank of set 0.
    #[bits(2)]
    pub kcache_bank_index_mode0: CfIndex,
    /// The index register added to the bank of set 1.
    #[bits(2)]
    pub kcache_bank_index_mode1: CfIndex,
    /// The index register added to the bank of set 2.
    #[bits(2)]
    pub kcache_bank_index_mode2: CfIndex,
    /// The index register added to the bank of set 3.
    #[bits(2)]
    pub kcache_bank_index_mode3: CfIndex,
    #[must_be(0)]
    _reserved_12: u10,
    /// The constant buffer of set 2.
    pub kcache_bank2: u4,
    /// The constant buffer of set 3.
    pub kcache_bank3: u4,
    /// How many lines set 2 locks.
    #[bits(2)]
    pub kcache_mode2: KcacheMode,
}

/// The second dword of the `ALU_EXT` prefix (Evergreen, Cayman).
#[doc(alias = "CF_ALU_WORD1_EXT_EGCM")]
#[gpu_instr(bits = 32)]
pub struct CfAluWord1ExtEgCm {
    /// How many lines set 3 locks.
    #[bits(2)]
    pub kcache_mode3: KcacheMode,
    /// The first line of set 2; a line is 16 constants.
    pub kcache_addr2: u8,
    /// The first line of set 3; a line is 16 constants.
    pub kcache_addr3: u8,
    #[must_be(0)]
    _reserved_50: u8,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u4,
    #[must_be(0)]
    _reserved_62: u1,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}
