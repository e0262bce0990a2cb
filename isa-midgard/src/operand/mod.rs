//! Registers, lanes, constants and addresses as types.

mod address;
mod error;
pub(crate) mod lower;
mod reg;
mod scalar;
pub(crate) mod select;
pub(crate) mod slots;

pub use address::{Address, ImageCoords};
pub use error::{OperandError, Problem};
use gpu_instr::u4;
pub use reg::{Lane, LdstReg, Reg, Swizzle, SwizzleFields, TexReg};
pub use select::{Dst, Elements, Select, Src};

/// The mask of a load, store or texture operation on all four lanes.
pub(crate) const ALL_LANES: u4 = u4::MAX;
