//! Mesa's `sb` syntax, printed and parsed.
//!
//! ```
//! use isa_r600::{Isa, Target, text};
//!
//! let source = "
//!     ALU
//!         x: MUL R1.x, R0.x, 2.5
//!         y: MUL R1.y, R0.y, 2.5
//!     EXPORT_DONE PIXEL 0 R1.xy01 EOP";
//! let bytes = text::assemble(Target::R700, source)?;
//! assert!(Target::R700.listing(&bytes)?.contains("[0x40200000 2.5].x"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod explain;
mod hidden;
mod layout;
mod parse;
mod print;
mod spelling;

pub use error::SyntaxError;
pub(crate) use explain::explain;
pub use parse::assemble;
pub(crate) use print::print_bytes;

/// The most zero bytes that the assembler fills in before explicit addresses, beyond as many as the
/// text itself gives. Longer gaps are written as `.data`.
const MAX_FILL: usize = 1 << 16;
