//! What the `gpu-instr` instruction sets share: the [`Isa`] trait, labels, findings, opcode tables,
//! and text in and out.
//!
//! ```
//! use isa_common::{AsmErrors, Cursor, ListOptions, Sink};
//!
//! // Text in: `mov r3, -7`, in any letter case and with any comments.
//! let source = "MOV r3, -7 // seven";
//! let mut moves = Vec::new();
//! let errors = Cursor::new(source, None).statements(|line| {
//!     line.expect("mov")?;
//!     line.expect("r")?;
//!     let register: gpu_instr::u4 = line.integer("a register")?;
//!     line.expect(",")?;
//!     moves.push((register, line.integer::<i8>("the value")?));
//!     Ok(())
//! });
//! AsmErrors::check(source, errors)?;
//!
//! // Text out.
//! let mut listing = String::new();
//! Sink::run(&mut listing, ListOptions::default(), |out| {
//!     for (register, value) in moves {
//!         out.str("mov r").unsigned(register.get()).str(", ").signed(value).newline();
//!     }
//! })?;
//! assert_eq!(listing, "mov r3, -7\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod finding;
mod hex_dump;
mod isa;
mod label;
mod table;
#[cfg(feature = "testing")]
pub mod testing;
pub mod text;

use core::fmt;

pub use finding::{AnyReason, Finding, Findings, Rejected, Rule, Severity};
pub use half::f16;
pub use hex_dump::{HexError, parse_hex_dump};
pub use isa::{Isa, ListError, ListOptions, PlacedWord, Reading, Routines};
pub use label::{Label, LabelError, Labels, PositionSet, Reach};
pub use table::{NameIndex, Named, slots_for};
pub use text::{AsmError, AsmErrorKind, AsmErrors, Cursor, Sink, Symbols, Text, Token};

/// Writes one item on each line, with no line end after the last.
fn write_lines(f: &mut fmt::Formatter<'_>, items: &[impl fmt::Display]) -> fmt::Result {
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { "\n" }))
}
