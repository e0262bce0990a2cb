//! The message descriptors of the C, for both generations.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u5, u6, u10, u11, u12, u14, u19};

use crate::op::{
    AtomicOp, DataCache1Op, DataCacheOp, GatewayOp, SamplerOp, SamplerSimd, SurfaceSimd,
};
use crate::operand::WriteMask;

/// `bits3.generic_gen5`: what every message descriptor has.
#[gpu_instr(bits = 32)]
#[doc(alias = "generic_gen5")]
pub struct GenericGen5 {
    /// What the shared function is asked to do.
    pub function_control: u19,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad1: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.msg_gateway`: a message to the gateway.
#[gpu_instr(bits = 32)]
#[doc(alias = "msg_gateway")]
pub struct MsgGateway {
    /// What the gateway does.
    #[bits(3)]
    pub sub_function_id: Result<GatewayOp, u3>,
    _pad0: u11,
    /// Ask for an acknowledgement.
    pub ack_req: bool,
    /// Notify the receiving thread.
    pub notify: u2,
    _pad1: u2,
    /// The payload starts with a header.
    pub header: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad2: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.spawner_gen5`: a message to the thread spawner.
#[gpu_instr(bits = 32)]
#[doc(alias = "spawner_gen5")]
pub struct SpawnerGen5 {
    /// Spawn a thread; otherwise release this one.
    pub opcode: bool,
    /// A child thread, not a root thread.
    pub request: bool,
    _pad0: u2,
    /// Leave the URB handle alone.
    pub resource: bool,
    _pad1: u14,
    /// The payload starts with a header.
    pub header: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad2: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.math_gen5`: a Gen5 math message; here `math` is an opcode.
#[gpu_instr(bits = 32)]
#[doc(alias = "math_gen5")]
pub struct MathGen5 {
    /// The function.
    pub function: u4,
    /// Integers are signed.
    pub int_type: bool,
    /// Partial precision.
    pub precision: bool,
    /// Clamp the result.
    pub saturate: bool,
    /// A scalar, not a vector.
    pub data_type: bool,
    /// Take a debug snapshot.
    pub snapshot: bool,
    _pad0: u10,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad1: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.sampler_gen7`: a message to the sampler.
#[gpu_instr(bits = 32)]
#[doc(alias = "sampler_gen7")]
pub struct SamplerGen7 {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The index of the sampler state.
    pub sampler: u4,
    /// The operation.
    #[bits(5)]
    pub msg_type: Result<SamplerOp, u5>,
    /// The number of channels, coded.
    #[bits(2)]
    pub simd_mode: SamplerSimd,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad1: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen6_dp_sampler_const_cache`: a data port message with a 4-bit type.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen6_dp_sampler_const_cache")]
pub struct Gen6DpSamplerConstCache {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// Arguments of the operation.
    pub msg_control: u6,
    /// The operation.
    pub msg_type: u4,
    _pad0: u1,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad1: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_untyped_rw` of Gen7: an untyped surface read or write.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_untyped_rw")]
pub struct Gen7UntypedRw {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The components that are left out.
    #[bits(4)]
    pub rgba: WriteMask,
    /// The number of channels, coded.
    #[bits(2)]
    pub simd_mode: Result<SurfaceSimd, u2>,
    /// The operation.
    pub msg_type: u4,
    /// A scratch message.
    pub category: bool,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad2: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_byte_rw`: a byte gather or scatter.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_byte_rw")]
pub struct Gen7ByteRw {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// 16 channels, not 8.
    pub simd_mode: bool,
    _ignored0: u1,
    /// Bytes for each channel, as a power of two.
    pub data_size: u2,
    _ignored1: u2,
    /// The operation.
    #[bits(4)]
    pub msg_type: Result<DataCacheOp, u4>,
    /// A scratch message.
    pub category: bool,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad2: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_scratch_rw`: a scratch block read or write.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_scratch_rw")]
pub struct Gen7ScratchRw {
    /// The offset in registers.
    pub offset: u12,
    /// 1, 2 or 4 registers as 0, 1 or 3; on Gen8, a power of two.
    pub block_size: u2,
    _ignored0: u1,
    /// Drop the cache lines once read.
    pub invalidate_after_read: bool,
    /// Channels are dwords, not owords.
    pub channel_mode: bool,
    /// A write, not a read.
    pub msg_type: bool,
    /// A scratch message.
    pub category: bool,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad2: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_oblock_rw`: an oword block read or write.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_oblock_rw")]
pub struct Gen7OblockRw {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The size, coded.
    pub block_size: u3,
    _ignored: u2,
    /// Drop the cache lines once read.
    pub invalidate_after_read: bool,
    /// The operation.
    #[bits(4)]
    pub msg_type: Result<DataCacheOp, u4>,
    /// A scratch message.
    pub category: bool,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad2: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_dword_rw`: a dword gather or scatter.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_dword_rw")]
pub struct Gen7DwordRw {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The size, coded.
    pub block_size: u2,
    _ignored0: u3,
    /// Drop the cache lines once read.
    pub invalidate_after_read: bool,
    /// The operation.
    #[bits(4)]
    pub msg_type: Result<DataCacheOp, u4>,
    _ignored1: u1,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad2: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_typed_rw` of Gen7: a typed surface read or write.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_typed_rw")]
pub struct Gen7TypedRw {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The components that are left out.
    #[bits(4)]
    pub chan_mask: WriteMask,
    /// Which half of the sample mask is used.
    pub slot: u2,
    /// The operation.
    pub msg_type: u4,
    _pad2: u1,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad3: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_memory_fence`: a memory fence.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_memory_fence")]
pub struct Gen7MemoryFence {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    _pad: u5,
    /// Write back when earlier accesses are visible.
    pub commit_enable: bool,
    /// The operation.
    #[bits(4)]
    pub msg_type: Result<DataCacheOp, u4>,
    _pad2: u1,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad3: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_atomic_op` of Gen7: an atomic operation.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_atomic_op")]
pub struct Gen7AtomicOp {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The atomic operation.
    #[bits(4)]
    pub aop_type: Result<AtomicOp, u4>,
    /// 8 channels, not 16.
    pub simd_mode: bool,
    /// Write back the old value.
    pub return_data: bool,
    /// The operation.
    pub msg_type: u4,
    /// A scratch message.
    pub category: bool,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad3: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_msg_gw`: a message to the gateway.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_msg_gw")]
pub struct Gen7MsgGw {
    /// What the gateway does.
    #[bits(3)]
    pub subfunc: Result<GatewayOp, u3>,
    _pad: u11,
    /// Ask for an acknowledgement.
    pub ackreq: bool,
    /// Notify the receiving thread.
    pub notify: u2,
    _pad2: u2,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad3: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_untyped_rw` of Gen8: an untyped surface read or write.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_untyped_rw")]
pub struct Gen8UntypedRw {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The components that are left out.
    #[bits(4)]
    pub rgba: WriteMask,
    /// The number of channels, coded.
    #[bits(2)]
    pub simd_mode: Result<SurfaceSimd, u2>,
    /// The operation.
    #[bits(5)]
    pub msg_type: Result<DataCache1Op, u5>,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad2: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_typed_rw` of Gen8: a typed surface read or write.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_typed_rw")]
pub struct Gen8TypedRw {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The components that are left out.
    #[bits(4)]
    pub chan_mask: WriteMask,
    /// Which half of the sample mask is used.
    pub slot: u2,
    /// The operation.
    #[bits(5)]
    pub msg_type: Result<DataCache1Op, u5>,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad3: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}

/// `bits3.gen7_atomic_op` of Gen8: an atomic operation.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen7_atomic_op")]
pub struct Gen8AtomicOp {
    /// The surface, as an index into the binding table.
    pub bti: u8,
    /// The atomic operation.
    #[bits(4)]
    pub aop_type: Result<AtomicOp, u4>,
    /// 8 channels, not 16.
    pub simd_mode: bool,
    /// Write back the old value.
    pub return_data: bool,
    /// The operation.
    #[bits(5)]
    pub msg_type: Result<DataCache1Op, u5>,
    /// The payload starts with a header.
    pub header_present: bool,
    /// Registers written back.
    pub response_length: u5,
    /// Registers sent.
    pub msg_length: u4,
    _pad3: u2,
    /// The thread ends with this message.
    pub end_of_thread: bool,
}
