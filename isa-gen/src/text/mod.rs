//! Mesa's assembly syntax, printed and parsed.
//!
//! ```
//! use isa_gen::{Isa, Target, text};
//!
//! let bytes = text::assemble(Target::Gen8, "add.sat(8) g4<1>F -g2<8,8,1>F 0.5F { align1 1Q };")?;
//! assert_eq!(
//!     Target::Gen8.listing(&bytes)?,
//!     "add.sat(8)      g4<1>F          -g2<8,8,1>F     0x3f000000F  /* 0.5F */ { align1 1Q };\n"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod assemble;
mod describe;
mod error;
mod hidden;
mod labels;
mod listing;
mod parse;
mod print;

pub use assemble::assemble;
pub use error::SyntaxError;
pub(crate) use listing::{of_first, print_bytes};
