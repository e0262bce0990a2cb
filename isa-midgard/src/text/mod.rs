//! Assembly text: Mesa's syntax, with additions for what it hides.
//!
//! ```
//! use isa_midgard::{Isa, Target, text};
//!
//! let bytes = text::assemble(Target::T860, "FMUL.f32 R0.xy, R1.zw, <3, 0.1>")?;
//! let listing = Target::T860.listing(&bytes)?;
//! assert_eq!(listing, "vmul.FMUL.f32 R0.xy, R1.zw, <3, 0.1>@xy\n--\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assumed;
mod display;
mod error;
mod hidden;
mod names;
mod parse;
mod print;

pub use error::SyntaxError;
pub use parse::assemble;
pub(crate) use print::print_bytes;
