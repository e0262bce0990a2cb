//! Vertex fetch words.

use gpu_instr::{gpu_instr, u1, u2, u5, u6, u9, u11, u12};

use crate::operand::{CfIndex, Chan, EndianSwap, FetchType, NumFormat, Reg, Swizzle};

/// The first dword of a vertex fetch (R600 to Evergreen).
#[doc(alias = "VTX_WORD0_R6R7EG")]
#[gpu_instr(bits = 32)]
pub struct VtxWord0R6R7Eg {
    /// The number of a [`FetchOp`](crate::op::FetchOp).
    pub vc_inst: u5,
    /// Which offset is added to the index.
    #[bits(2)]
    pub fetch_type: FetchType,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// Which buffer.
    pub buffer_id: u8,
    /// The register that holds the address.
    #[bits(8)]
    pub src: Reg,
    /// The channel that holds the address.
    #[bits(2)]
    pub src_sel_x: Chan,
    /// The bytes that a mega-fetch reads, less one.
    pub mega_fetch_count: u6,
}

/// The first dword of a vertex fetch (Cayman).
#[doc(alias = "VTX_WORD0_CM")]
#[gpu_instr(bits = 32)]
pub struct VtxWord0Cm {
    /// The number of a [`FetchOp`](crate::op::FetchOp).
    pub vc_inst: u5,
    /// Which offset is added to the index.
    #[bits(2)]
    pub fetch_type: FetchType,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// Which buffer.
    pub buffer_id: u8,
    /// The register that holds the address.
    #[bits(8)]
    pub src: Reg,
    /// The channel that holds the address.
    #[bits(2)]
    pub src_sel_x: Chan,
    /// The channel that holds the second address.
    #[bits(2)]
    pub src_sel_y: Chan,
    /// The kind of structured buffer read.
    pub structured_read: u2,
    /// Sends the data to the local data share.
    pub lds_req: bool,
    /// The threads read consecutive addresses.
    pub coalesced_read: bool,
}

/// The second dword of a vertex fetch into a register.
#[doc(alias = "VTX_WORD1_GPR_ALL")]
#[gpu_instr(bits = 32)]
pub struct VtxWord1Gpr {
    /// The destination register.
    #[bits(8)]
    pub dst: Reg,
    #[must_be(0)]
    _reserved_40: u1,
    /// What each destination channel gets.
    #[bits(12)]
    pub dst_sel: Swizzle,
    /// Takes the format from the buffer's descriptor.
    pub use_const_fields: bool,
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

/// The second dword of `SEMFETCH`.
#[doc(alias = "VTX_WORD1_SEM_ALL")]
#[gpu_instr(bits = 32)]
pub struct VtxWord1Sem {
    /// The entry of the semantic table that names the destination.
    pub semantic_id: u8,
    #[must_be(0)]
    _reserved_40: u1,
    /// What each destination channel gets.
    #[bits(12)]
    pub dst_sel: Swizzle,
    /// Takes the format from the buffer's descriptor.
    pub use_const_fields: bool,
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

/// The third dword of a vertex fetch (R600).
#[doc(alias = "VTX_WORD2_R6")]
#[gpu_instr(bits = 32)]
pub struct VtxWord2R6 {
    /// Bytes added to the address.
    pub offset: u16,
    /// Which bytes are swapped.
    #[bits(2)]
    pub endian_swap: EndianSwap,
    /// Forces the stride to zero.
    pub const_buf_no_stride: bool,
    /// Starts a mega-fetch.
    pub mega_fetch: bool,
    #[must_be(0)]
    _reserved_84: u12,
}

/// The third dword of a vertex fetch (R700).
#[doc(alias = "VTX_WORD2_R7")]
#[gpu_instr(bits = 32)]
pub struct VtxWord2R7 {
    /// Bytes added to the address.
    pub offset: u16,
    /// Which bytes are swapped.
    #[bits(2)]
    pub endian_swap: EndianSwap,
    /// Forces the stride to zero.
    pub const_buf_no_stride: bool,
    /// Starts a mega-fetch.
    pub mega_fetch: bool,
    /// Uses the other shader stage's constants.
    pub alt_const: bool,
    #[must_be(0)]
    _reserved_85: u11,
}

/// The third dword of a vertex fetch (Evergreen).
#[doc(alias = "VTX_WORD2_EG")]
#[gpu_instr(bits = 32)]
pub struct VtxWord2Eg {
    /// Bytes added to the address.
    pub offset: u16,
    /// Which bytes are swapped.
    #[bits(2)]
    pub endian_swap: EndianSwap,
    /// Forces the stride to zero.
    pub const_buf_no_stride: bool,
    /// Starts a mega-fetch.
    pub mega_fetch: bool,
    /// Uses the other shader stage's constants.
    pub alt_const: bool,
    /// The index register added to `buffer_id`.
    #[bits(2)]
    pub buffer_index_mode: CfIndex,
    #[must_be(0)]
    _reserved_87: u9,
}

/// The third dword of a vertex fetch (Cayman).
#[doc(alias = "VTX_WORD2_CM")]
#[gpu_instr(bits = 32)]
pub struct VtxWord2Cm {
    /// Bytes added to the address.
    pub offset: u16,
    /// Which bytes are swapped.
    #[bits(2)]
    pub endian_swap: EndianSwap,
    /// Forces the stride to zero.
    pub const_buf_no_stride: bool,
    #[must_be(0)]
    _reserved_83: u1,
    /// Uses the other shader stage's constants.
    pub alt_const: bool,
    /// The index register added to `buffer_id`.
    #[bits(2)]
    pub buffer_index_mode: CfIndex,
    #[must_be(0)]
    _reserved_87: u9,
}
