//! Opcodes, and the other things that an instruction or a message can be asked to do.

mod function;
mod message;
mod opcode;

pub use function::{Cond, MathFn, PredControl};
pub use message::{
    AtomicOp, DataCache1Op, DataCacheOp, GatewayOp, InterpolateAt, RenderCacheOp, RenderTargetSimd,
    SamplerOp, SamplerSimd, Sfid, SurfaceSimd, UrbOp,
};
pub use opcode::{Form, Info, Opcode, Traits};
