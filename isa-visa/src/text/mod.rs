//! `.visaasm`, Intel's text form of vISA.
//!
//! The listing comes from [`Program`](crate::Program)'s `Display`, or from
//! [`Isa::list`](crate::Isa::list), which streams it. Text does not fix the bytes: it has no string
//! indices and no Gen code. So text, assembled and listed, is the same text.
//!
//! ```
//! use isa_visa::{Isa, Target, text};
//!
//! let bytes = text::assemble(Target::Skl, ".kernel k\nret (1)")?;
//! assert!(Target::Skl.listing(&bytes)?.ends_with("    ret (M1, 1)\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attribute;
mod callee;
mod canonical;
mod divergence;
mod mnemonic;
mod names;
mod parse;
mod print;

pub(crate) use self::attribute::AttributeKind;
pub(crate) use self::names::Names;
pub use self::parse::assemble;
pub(crate) use self::print::{list_routines, print_bytes, print_program};

/// The escapes of a string literal that stand for one byte.
const ESCAPES: [(u8, u8); 11] = [
    (b'a', 0x07),
    (b'b', 0x08),
    (b'e', 0x1b),
    (b'f', 0x0c),
    (b'n', b'\n'),
    (b'r', b'\r'),
    (b't', b'\t'),
    (b'v', 0x0b),
    (b'\'', b'\''),
    (b'"', b'"'),
    (b'\\', b'\\'),
];
