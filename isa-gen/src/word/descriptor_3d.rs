//! Message descriptors that the C lacks, as it served a compute compiler.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u5, u6, u11};

use crate::op::{DataCache1Op, InterpolateAt, RenderCacheOp, RenderTargetSimd, UrbOp};

/// Any message to data cache 1 (Gen7.5 and later).
#[gpu_instr(bits = 32)]
pub struct DataCache1 {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// Arguments of the operation.
    pub msg_control: u6,
    /// The operation.
    #[bits(5)]
    pub msg_type: Result<DataCache1Op, u5>,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// A write to a render target.
#[gpu_instr(bits = 32)]
pub struct RenderTargetWrite {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The payload's shape.
    #[bits(3)]
    pub simd: Result<RenderTargetSimd, u3>,
    /// The upper 16 of 32 pixels.
    pub slot_group: bool,
    /// No other target is written for these pixels.
    pub last_render_target: bool,
    _pad0: u1,
    /// The operation.
    #[bits(4)]
    pub msg_type: Result<RenderCacheOp, u4>,
    _pad1: u1,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// A Gen7 message to the unified return buffer.
#[gpu_instr(bits = 32)]
pub struct Gen7Urb {
    /// The code of a [`UrbOp`].
    pub opcode: u3,
    /// The offset in the entry.
    pub global_offset: u11,
    /// Two entries share the payload.
    pub interleave: bool,
    /// The entry is finished.
    pub complete: bool,
    /// The header has more offsets.
    pub per_slot_offset: bool,
    _pad0: u2,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// A Gen8 message to the unified return buffer.
#[gpu_instr(bits = 32)]
pub struct Gen8Urb {
    /// The operation.
    #[bits(4)]
    pub opcode: Result<UrbOp, u4>,
    /// The offset in the entry.
    pub global_offset: u11,
    /// Two entries share the payload; with SIMD8, it has channel masks.
    pub interleave_or_masked: bool,
    _pad0: u1,
    /// The payload has more offsets.
    pub per_slot_offset: bool,
    _pad1: u1,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// A message to the pixel interpolator.
#[gpu_instr(bits = 32)]
pub struct PixelInterpolator {
    /// The offset or the sample.
    pub data: u8,
    _pad0: u3,
    /// The upper 16 of 32 pixels.
    pub slot_group: bool,
    /// Where to interpolate.
    #[bits(2)]
    pub location: InterpolateAt,
    /// No perspective correction.
    pub linear: bool,
    _pad1: u1,
    /// 16 channels, not 8.
    pub simd16: bool,
    _pad2: u2,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `msg_control` of an oword block message.
#[gpu_instr(bits = 6)]
pub struct OwordControl {
    /// The low oword, the high oword, or 2, 4 or 8 owords.
    pub block_size: u3,
    /// How an A64 address is aligned.
    pub alignment: u2,
    /// Drop the cache lines once read.
    pub invalidate_after_read: bool,
}
