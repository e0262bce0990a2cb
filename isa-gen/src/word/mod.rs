//! The port of `Gen7NativeInstruction` and `Gen8NativeInstruction`, under the C names.
//!
//! A union's member is a type named by its path: Gen8's `bits1.da1` is [`Gen8Bits1Da1`]. One that
//! is the same in both generations has no prefix.

mod compact;
mod descriptor;
mod descriptor_3d;
mod gen7;
mod gen7_operands;
mod gen8;
mod gen8_operands;
mod shared;

use gpu_instr::Layout;

pub use compact::*;
pub use descriptor::*;
pub use descriptor_3d::*;
pub use gen7::*;
pub use gen7_operands::*;
pub use gen8::*;
pub use gen8_operands::*;
pub use shared::*;

/// The layout of every word type.
pub static LAYOUTS: &[&Layout] = &[
    Gen7NativeInstruction::LAYOUT,
    Gen7Header::LAYOUT,
    Gen7Bits1::LAYOUT,
    Gen7Bits2::LAYOUT,
    Gen7Bits3::LAYOUT,
    Gen7Bits1Da1::LAYOUT,
    Gen7Bits1Ia1::LAYOUT,
    Gen7Bits1Da16::LAYOUT,
    Gen7Bits1Ia16::LAYOUT,
    Gen7Bits1BranchGen6::LAYOUT,
    Gen7Bits1Da3src::LAYOUT,
    Gen7Bits2Da1::LAYOUT,
    Gen7Bits2Ia1::LAYOUT,
    Gen7Bits2Da16::LAYOUT,
    Gen7Bits2Ia16::LAYOUT,
    Gen7Bits2Da3src::LAYOUT,
    Gen7Bits3Ia1::LAYOUT,
    Gen7Bits3Ia16::LAYOUT,
    Gen7Bits3Da3src::LAYOUT,
    Gen7Bits3Branch::LAYOUT,
    Gen8NativeInstruction::LAYOUT,
    Gen8Header::LAYOUT,
    Gen8Bits1::LAYOUT,
    Gen8Bits2::LAYOUT,
    Gen8Bits3::LAYOUT,
    Gen8Bits1Da1::LAYOUT,
    Gen8Bits1Ia1::LAYOUT,
    Gen8Bits1Da16::LAYOUT,
    Gen8Bits1Ia16::LAYOUT,
    Gen8Bits1Da3src::LAYOUT,
    Gen8Bits2Da1::LAYOUT,
    Gen8Bits2Ia1::LAYOUT,
    Gen8Bits2Da16::LAYOUT,
    Gen8Bits2Ia16::LAYOUT,
    Gen8Bits2Da3src::LAYOUT,
    Gen8Bits2Branch::LAYOUT,
    Gen8Bits3Ia1::LAYOUT,
    Gen8Bits3Ia16::LAYOUT,
    Gen8Bits3Da3src::LAYOUT,
    Gen8Bits3Branch::LAYOUT,
    GenericGen5::LAYOUT,
    MsgGateway::LAYOUT,
    SpawnerGen5::LAYOUT,
    MathGen5::LAYOUT,
    SamplerGen7::LAYOUT,
    Gen6DpSamplerConstCache::LAYOUT,
    Gen7UntypedRw::LAYOUT,
    Gen7ByteRw::LAYOUT,
    Gen7ScratchRw::LAYOUT,
    Gen7OblockRw::LAYOUT,
    Gen7DwordRw::LAYOUT,
    Gen7TypedRw::LAYOUT,
    Gen7MemoryFence::LAYOUT,
    Gen7AtomicOp::LAYOUT,
    Gen7MsgGw::LAYOUT,
    Gen8UntypedRw::LAYOUT,
    Gen8TypedRw::LAYOUT,
    Gen8AtomicOp::LAYOUT,
    Bits3Da1::LAYOUT,
    Bits3Da16::LAYOUT,
    DependencyControl::LAYOUT,
    Imm16::LAYOUT,
    Imm64::LAYOUT,
    Source3::LAYOUT,
    ThreeSources::LAYOUT,
    DataCache1::LAYOUT,
    RenderTargetWrite::LAYOUT,
    Gen7Urb::LAYOUT,
    Gen8Urb::LAYOUT,
    PixelInterpolator::LAYOUT,
    OwordControl::LAYOUT,
    CompactInstruction::LAYOUT,
    Compact3Src::LAYOUT,
];
