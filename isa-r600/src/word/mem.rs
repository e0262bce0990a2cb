//! The words of memory reads and of the global data share.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u5, u6, u7, u12, u13, u20};

use crate::operand::{CfIndex, Chan, EndianSwap, NumFormat, Reg, Sel, Swizzle};

/// The first dword of a global data share instruction (Evergreen, Cayman).
#[doc(alias = "MEM_GDS_WORD0_EGCM")]
#[gpu_instr(bits = 32)]
pub struct MemGdsWord0EgCm {
    /// Marks a memory instruction.
    pub mem_inst: u5,
    #[must_be(0)]
    _reserved_5: u3,
    /// Which memory instruction.
    pub mem_op: u3,
    /// The register that holds the address and the data.
    pub src_gpr: u7,
    /// How the source is indexed.
    pub src_rel_mode: u2,
    /// The channel that holds the address.
    #[bits(3)]
    pub src_sel_x: Sel,
    /// The channel that holds the first operand.
    #[bits(3)]
    pub src_sel_y: Sel,
    /// The channel that holds the second operand.
    #[bits(3)]
    pub src_sel_z: Sel,
    #[must_be(0)]
    _reserved_29: u3,
}

/// The second dword of a global data share instruction (Evergreen, Cayman).
#[doc(alias = "MEM_GDS_WORD1_EGCM")]
#[gpu_instr(bits = 32)]
pub struct MemGdsWord1EgCm {
    /// The destination register.
    pub dst_gpr: u7,
    /// How the destination is indexed.
    pub dst_rel_mode: u2,
    /// The global data share operation.
    pub gds_op: u6,
    #[must_be(0)]
    _reserved_47: u1,
    /// A second source register; `SRC_GPR` in the C, like the first.
    pub src2_gpr: u7,
    #[must_be(0)]
    _reserved_55: u1,
    /// The index register added to `uav_id`.
    #[bits(2)]
    pub uav_index_mode: CfIndex,
    /// Which append counter.
    pub uav_id: u4,
    /// Addresses an append counter.
    pub alloc_consume: bool,
    /// Serves the first active thread, and gives all its result.
    pub bcast_first_req: bool,
}

/// The third dword of a global data share instruction (Evergreen, Cayman).
#[doc(alias = "MEM_GDS_WORD2_EGCM")]
#[gpu_instr(bits = 32)]
pub struct MemGdsWord2EgCm {
    /// What each destination channel gets.
    #[bits(12)]
    pub dst_sel: Swizzle,
    #[must_be(0)]
    _reserved_76: u20,
}

/// The first dword of a memory read (R700 and later).
#[doc(alias = "MEM_RD_WORD0_R7EGCM")]
#[gpu_instr(bits = 32)]
pub struct MemRdWord0R7EgCm {
    /// Marks a memory instruction.
    pub mem_inst: u5,
    /// The dwords in an element, less one.
    pub elem_size: u2,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// Which memory instruction.
    pub mem_op: u3,
    /// Bypasses the cache.
    pub uncached: bool,
    /// Adds the source register to the address.
    pub indexed: bool,
    /// The channel that holds the second address.
    #[bits(2)]
    pub src_sel_y: Chan,
    #[must_be(0)]
    _reserved_15: u1,
    /// The register that holds the address.
    #[bits(8)]
    pub src: Reg,
    /// The channel that holds the address.
    #[bits(2)]
    pub src_sel_x: Chan,
    /// How many further registers follow the first.
    pub burst_count: u4,
    /// Sends the data to the local data share.
    pub lds_req: bool,
    /// The threads read consecutive addresses.
    pub coalesced_read: bool,
}

/// The second dword of a memory read (R700 and later).
#[doc(alias = "MEM_RD_WORD1_R7EGCM")]
#[gpu_instr(bits = 32)]
pub struct MemRdWord1R7EgCm {
    /// The destination register.
    #[bits(8)]
    pub dst: Reg,
    #[must_be(0)]
    _reserved_40: u1,
    /// What each destination channel gets.
    #[bits(12)]
    pub dst_sel: Swizzle,
    #[must_be(0)]
    _reserved_53: u1,
    /// The number of a [`DataFormat`](crate::op::DataFormat).
    pub data_format: u6,
    /// How integers become results.
    #[bits(2)]
    pub num_format_all: NumFormat,
    /// Whether the data is signed.
    pub format_comp_all: bool,
    /// Maps signed fractions with no zero, rather than clamping at -1.
    pub srf_mode_all: bool,
}

/// The third dword of a memory read (R700 and later).
#[doc(alias = "MEM_RD_WORD2_R7EGCM")]
#[gpu_instr(bits = 32)]
pub struct MemRdWord2R7EgCm {
    /// The first export target or array element.
    pub array_base: u13,
    #[must_be(0)]
    _reserved_77: u3,
    /// Which bytes are swapped.
    #[bits(2)]
    pub endian_swap: EndianSwap,
    #[must_be(0)]
    _reserved_82: u2,
    /// The array's size, to which the index is clamped.
    pub arr_size: u12,
}
