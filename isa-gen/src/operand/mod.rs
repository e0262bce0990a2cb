//! Registers, regions, immediates and predicates.
//!
//! ```
//! use isa_gen::prelude::*;
//!
//! let every_other: Dst = g(4).w().dst_stride::<2>();
//! let broadcast: Src = (-g(2).f().at(3).scalar()).into();
//! let rows: Src = g(6).uw().region::<16, 4, 1>().into();
//! let vector: (Dst, Src) = (g(8).mask(WriteMask::XY), g(9).swizzle(Swizzle::W).into());
//! ```

mod flag;
mod immediate;
mod reg;
mod region;
mod source;
mod vector;

pub use flag::{Flag, Pred};
pub use immediate::{Imm, ImmType};
pub use reg::{Arf, ArfNr, Dst, File, GRF_BYTES, GRF_COUNT, Location, Reg, Type, g};
pub use region::{ExecSize, HorizStride, Region, VertStride, Width};
pub use source::{Src, SrcReg};
pub use vector::{Channel, Swizzle, WriteMask};
