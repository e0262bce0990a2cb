//! C packed unions as safe typed Rust, with every width checked at compile time.
//!
//! ```
//! use gpu_instr::{gpu_instr, i11, u4, u11};
//!
//! #[gpu_instr(bits = 12)]
//! struct Gpr { reg: u11, #[tag(0)] _is_imm: bool }
//!
//! #[gpu_instr(bits = 12)]
//! struct Imm { value: i11, #[tag(1)] _is_imm: bool }
//!
//! #[gpu_instr(bits = 12, tagged)]
//! union Src { gpr: Gpr, imm: Imm }
//!
//! #[gpu_instr(bits = 16)]
//! struct Mov { src: Src, dst: u4 } // with `u3`: "Mov declares 16 bits, its fields cover 15"
//!
//! let mov = Mov::new().with_dst(u4!(2)).with_src(Imm::new().with_value(i11!(-3)).into());
//! assert_eq!(mov.to_le_bytes(), [0xfd, 0x2f]);
//! assert!(matches!(mov.src().kind(), SrcKind::Imm(imm) if imm.value().get() == -3));
//! ```
//!
//! The reference is at [`macro@gpu_instr`]. [`Int`] has the integers, [`Word`] what generic code
//! can do with a word, and [`layout`] the reflection.

#![no_std]
#![forbid(unsafe_code)]

mod int;
pub mod layout;
#[cfg(feature = "modular-bitfield")]
mod modular;
#[doc(hidden)]
pub mod support;
mod word;

#[doc = include_str!("../docs/macro.md")]
pub use gpu_instr_macros::gpu_instr;
/// The path starts at a variable, or at any other place in parentheses. Tags are left alone.
///
/// ```
/// use gpu_instr::{gpu_instr, set, u4};
///
/// #[gpu_instr(bits = 8)]
/// struct Pair { low: u4, high: u4 }
///
/// #[gpu_instr(bits = 16)]
/// union Either { pairs: [Pair; 2], raw: u16 }
///
/// let mut words = vec![Either::new()];
/// set!((words[0]).pairs[1].low = u4!(5));
/// assert_eq!(words[0].raw(), 0x0500);
/// ```
pub use gpu_instr_macros::set;
pub use int::names::*;
pub use int::{Int, OutOfRange};
pub use layout::Layout;
#[cfg(feature = "modular-bitfield")]
pub use modular::Modular;
pub use word::{BytesError, FieldType, Word};
