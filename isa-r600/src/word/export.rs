//! The words of exports and memory writes.

use gpu_instr::{gpu_instr, u1, u2, u4, u5, u6, u7, u12, u13};

use crate::operand::{CfIndex, ChanMask, Reg, Swizzle};

/// The first dword of an export or a memory write.
#[doc(alias = "CF_ALLOC_EXPORT_WORD0_ALL")]
#[gpu_instr(bits = 32)]
pub struct CfAllocExportWord0 {
    /// The first export target or array element.
    pub array_base: u13,
    /// The kind of export or memory access.
    pub r#type: u2,
    /// The first register that is written out.
    #[bits(8)]
    pub rw: Reg,
    /// The register that holds the index.
    pub index_gpr: u7,
    /// The dwords in an element, less one.
    pub elem_size: u2,
}

/// The first dword of a write to a random access target (Evergreen, Cayman).
#[doc(alias = "CF_ALLOC_EXPORT_WORD0_RAT_EGCM")]
#[gpu_instr(bits = 32)]
pub struct CfAllocExportWord0RatEgCm {
    /// Which random access target.
    pub rat_id: u4,
    /// The number of a [`RatInst`](crate::op::RatInst).
    pub rat_inst: u6,
    #[must_be(0)]
    _reserved_10: u1,
    /// The index register added to `rat_id`.
    #[bits(2)]
    pub rat_index_mode: CfIndex,
    /// The kind of export or memory access.
    pub r#type: u2,
    /// The first register that is written out.
    #[bits(8)]
    pub rw: Reg,
    /// The register that holds the index.
    pub index_gpr: u7,
    /// The dwords in an element, less one.
    pub elem_size: u2,
}

/// The second dword of a memory write (R600, R700).
#[doc(alias = "CF_ALLOC_EXPORT_WORD1_BUF_R6R7")]
#[gpu_instr(bits = 32)]
pub struct CfAllocExportWord1BufR6R7 {
    /// The array's size, to which the index is clamped.
    pub arr_size: u12,
    /// Which channels are written.
    #[bits(4)]
    pub comp_mask: ChanMask,
    #[must_be(0)]
    _reserved_48: u1,
    /// How many further registers follow the first.
    pub burst_count: u4,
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
}

/// The second dword of a memory write (Evergreen).
#[doc(alias = "CF_ALLOC_EXPORT_WORD1_BUF_EG")]
#[gpu_instr(bits = 32)]
pub struct CfAllocExportWord1BufEg {
    /// The array's size, to which the index is clamped.
    pub arr_size: u12,
    /// Which channels are written.
    #[bits(4)]
    pub comp_mask: ChanMask,
    /// How many further registers follow the first.
    pub burst_count: u4,
    /// Treats invalid pixels as inactive.
    pub valid_pixel_mode: bool,
    /// Ends the program.
    pub end_of_program: bool,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u8,
    /// Asks for an acknowledgement, which `WAIT_ACK` awaits.
    pub mark: bool,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}

/// The second dword of a memory write (Cayman).
#[doc(alias = "CF_ALLOC_EXPORT_WORD1_BUF_CM")]
#[gpu_instr(bits = 32)]
pub struct CfAllocExportWord1BufCm {
    /// The array's size, to which the index is clamped.
    pub arr_size: u12,
    /// Which channels are written.
    #[bits(4)]
    pub comp_mask: ChanMask,
    /// How many further registers follow the first.
    pub burst_count: u4,
    /// Treats invalid pixels as inactive.
    pub valid_pixel_mode: bool,
    #[must_be(0)]
    _reserved_53: u1,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u8,
    /// Asks for an acknowledgement, which `WAIT_ACK` awaits.
    pub mark: bool,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}

/// The second dword of an export (R600, R700).
#[doc(alias = "CF_ALLOC_EXPORT_WORD1_SWIZ_R6R7")]
#[gpu_instr(bits = 32)]
pub struct CfAllocExportWord1SwizR6R7 {
    /// What each exported channel holds.
    #[bits(12)]
    pub sel: Swizzle,
    #[must_be(0)]
    _reserved_44: u5,
    /// How many further registers follow the first.
    pub burst_count: u4,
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
}

/// The second dword of an export (Evergreen).
#[doc(alias = "CF_ALLOC_EXPORT_WORD1_SWIZ_EG")]
#[gpu_instr(bits = 32)]
pub struct CfAllocExportWord1SwizEg {
    /// What each exported channel holds.
    #[bits(12)]
    pub sel: Swizzle,
    #[must_be(0)]
    _reserved_44: u4,
    /// How many further registers follow the first.
    pub burst_count: u4,
    /// Treats invalid pixels as inactive.
    pub valid_pixel_mode: bool,
    /// Ends the program.
    pub end_of_program: bool,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u8,
    /// Asks for an acknowledgement, which `WAIT_ACK` awaits.
    pub mark: bool,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}

/// The second dword of an export (Cayman).
#[doc(alias = "CF_ALLOC_EXPORT_WORD1_SWIZ_CM")]
#[gpu_instr(bits = 32)]
pub struct CfAllocExportWord1SwizCm {
    /// What each exported channel holds.
    #[bits(12)]
    pub sel: Swizzle,
    #[must_be(0)]
    _reserved_44: u4,
    /// How many further registers follow the first.
    pub burst_count: u4,
    /// Treats invalid pixels as inactive.
    pub valid_pixel_mode: bool,
    #[must_be(0)]
    _reserved_53: u1,
    /// The number of a [`CfOp`](crate::op::CfOp).
    pub cf_inst: u8,
    /// Asks for an acknowledgement, which `WAIT_ACK` awaits.
    pub mark: bool,
    /// Waits for all earlier instructions.
    pub barrier: bool,
}
