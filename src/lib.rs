//! C packed unions as safe typed Rust, with every width checked at compile time.

#![no_std]
#![forbid(unsafe_code)]

mod int;
pub mod layout;
#[doc(hidden)]
pub mod support;
mod word;

pub use gpu_instr_macros::{gpu_instr, set};
pub use int::names::*;
pub use int::{Int, OutOfRange};
pub use layout::Layout;
pub use word::{BytesError, FieldType, Word};
