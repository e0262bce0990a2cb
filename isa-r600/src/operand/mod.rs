//! Registers, sources, swizzles and the small enums that words hold.
//!
//! ```
//! use gpu_instr::{u4, u12};
//! use isa_r600::operand::{Chan, R1, Src};
//!
//! let register: Src = -R1.y().abs();
//! let literal = Src::from(2.5);
//! let constant = Src::constant(u4!(0), u12!(37), Chan::W);
//! assert!(register.is_negated() && literal != constant);
//! ```

mod field;
mod reg;
mod src;
mod swizzle;

pub use field::*;
pub use reg::*;
pub(crate) use src::Origin;
pub use src::{AluSrc, Constant, Special, Src, SrcKind};
pub use swizzle::{Chan, ChanMask, Sel, Swizzle};
