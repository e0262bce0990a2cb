//! `Gen8NativeInstruction`: its header and its three unions.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u7};

use super::{
    AccessMode, Bits3Da1, Bits3Da16, DependencyControl, Gen6DpSamplerConstCache, Gen7ByteRw,
    Gen7DwordRw, Gen7MemoryFence, Gen7MsgGw, Gen7OblockRw, Gen7ScratchRw, Gen8AtomicOp,
    Gen8Bits1Da1, Gen8Bits1Da3src, Gen8Bits1Da16, Gen8Bits1Ia1, Gen8Bits1Ia16, Gen8Bits2Branch,
    Gen8Bits2Da1, Gen8Bits2Da3src, Gen8Bits2Da16, Gen8Bits2Ia1, Gen8Bits2Ia16, Gen8Bits3Branch,
    Gen8Bits3Da3src, Gen8Bits3Ia1, Gen8Bits3Ia16, Gen8TypedRw, Gen8UntypedRw, GenericGen5, Imm16,
    MathGen5, MsgGateway, SamplerGen7, SpawnerGen5, ThreadControl,
};
use crate::operand::ExecSize;

/// A native Gen8 instruction.
#[gpu_instr(bits = 128)]
pub struct Gen8NativeInstruction {
    /// The opcode and its controls.
    #[bits(32)]
    pub header: Gen8Header,
    /// The destination and the types.
    #[bits(32)]
    pub bits1: Gen8Bits1,
    /// Source 0.
    #[bits(32)]
    pub bits2: Gen8Bits2,
    /// Source 1, an immediate or a message descriptor.
    #[bits(32)]
    pub bits3: Gen8Bits3,
}

/// `header` of Gen8.
#[gpu_instr(bits = 32)]
pub struct Gen8Header {
    /// The operation: see [`Opcode::code`](crate::Opcode::code).
    pub opcode: u7,
    _pad: u1,
    /// How operands are addressed.
    #[bits(1)]
    pub access_mode: AccessMode,
    /// Which scoreboard steps are left out.
    #[bits(2)]
    pub dependency_control: DependencyControl,
    /// Adds four to the first channel.
    pub nib_ctrl: bool,
    /// The first channel, in eights.
    pub quarter_control: u2,
    /// Whether the thread may be switched.
    #[bits(2)]
    pub thread_control: Result<ThreadControl, u2>,
    /// How flag bits enable channels: see [`PredControl`](crate::PredControl).
    pub predicate_control: u4,
    /// Inverts the predicate.
    pub predicate_inverse: bool,
    /// The number of channels.
    #[bits(3)]
    pub execution_size: Result<ExecSize, u3>,
    /// The condition, the math function or the shared function, by opcode.
    pub destreg_or_condmod: u4,
    /// Also write the accumulator. On Gen8 `if`, `else` and `goto` it is branch control.
    pub acc_wr_control: bool,
    /// The instruction has 8 bytes. Never set in a native word.
    pub cmpt_control: bool,
    /// A breakpoint.
    pub debug_control: bool,
    /// Clamp the result.
    pub saturate: bool,
}

/// `bits1` of Gen8: the destination and the types.
#[gpu_instr(bits = 32)]
pub union Gen8Bits1 {
    /// Direct, Align1.
    pub da1: Gen8Bits1Da1,
    /// Indirect, Align1.
    pub ia1: Gen8Bits1Ia1,
    /// Direct, Align16.
    pub da16: Gen8Bits1Da16,
    /// Indirect, Align16.
    pub ia16: Gen8Bits1Ia16,
    /// Three sources.
    pub da3src: Gen8Bits1Da3src,
}

/// `bits2` of Gen8: source 0.
#[gpu_instr(bits = 32)]
pub union Gen8Bits2 {
    /// Direct, Align1.
    pub da1: Gen8Bits2Da1,
    /// Indirect, Align1.
    pub ia1: Gen8Bits2Ia1,
    /// Direct, Align16.
    pub da16: Gen8Bits2Da16,
    /// Indirect, Align16.
    pub ia16: Gen8Bits2Ia16,
    /// Three sources.
    pub da3src: Gen8Bits2Da3src,
    /// A jump distance, in bytes.
    pub gen8_branch: Gen8Bits2Branch,
    /// The low half of a 64-bit immediate.
    pub ud: u32,
}

/// `bits3` of Gen8: source 1, an immediate or a message descriptor.
#[gpu_instr(bits = 32)]
pub union Gen8Bits3 {
    /// Direct, Align1.
    pub da1: Bits3Da1,
    /// Direct, Align16.
    pub da16: Bits3Da16,
    /// Indirect, Align1.
    pub ia1: Gen8Bits3Ia1,
    /// Indirect, Align16.
    pub ia16: Gen8Bits3Ia16,
    /// What every message descriptor has.
    pub generic_gen5: GenericGen5,
    /// A message to the gateway.
    pub msg_gateway: MsgGateway,
    /// A message to the thread spawner.
    pub spawner_gen5: SpawnerGen5,
    /// A Gen5 math message; here `math` is an opcode.
    pub math_gen5: MathGen5,
    /// A message to the sampler.
    pub sampler_gen7: SamplerGen7,
    /// A data port message with a 4-bit type.
    pub gen6_dp_sampler_const_cache: Gen6DpSamplerConstCache,
    /// An untyped surface read or write.
    pub gen7_untyped_rw: Gen8UntypedRw,
    /// A byte gather or scatter.
    pub gen7_byte_rw: Gen7ByteRw,
    /// A scratch block read or write.
    pub gen7_scratch_rw: Gen7ScratchRw,
    /// An oword block read or write.
    pub gen7_oblock_rw: Gen7OblockRw,
    /// A dword gather or scatter.
    pub gen7_dword_rw: Gen7DwordRw,
    /// A typed surface read or write.
    pub gen7_typed_rw: Gen8TypedRw,
    /// A memory fence.
    pub gen7_memory_fence: Gen7MemoryFence,
    /// An atomic operation.
    pub gen7_atomic_op: Gen8AtomicOp,
    /// Three sources.
    pub da3src: Gen8Bits3Da3src,
    /// A message to the gateway.
    pub gen7_msg_gw: Gen7MsgGw,
    /// A jump distance, in bytes.
    pub gen8_branch: Gen8Bits3Branch,
    /// A 16-bit immediate.
    pub imm16: Imm16,
    /// A signed immediate.
    pub d: i32,
    /// An unsigned immediate.
    pub ud: u32,
    /// A float immediate.
    pub f: f32,
}
