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

mod error;
mod finding;
mod hex_dump;
mod isa;
mod label;
mod listing;
mod macros;
mod name_index;
mod position_set;
mod prose;
mod reading;
mod table;
#[cfg(feature = "testing")]
pub mod testing;
pub mod text;

pub use error::{DecodeError, NestingError};
pub use finding::{AnyReason, Finding, Findings, Rejected, Rule, Severity, Unlisted};
pub use half::f16;
pub use hex_dump::{HexError, parse_hex_dump};
pub use isa::{Isa, Routines};
pub use label::{Label, LabelError, Labels, Reach};
pub use listing::{ListError, ListOptions};
pub use name_index::{NameIndex, slots_for};
pub use position_set::PositionSet;
pub use prose::alternatives;
pub use reading::{PlacedWord, Reading};
pub use table::{Named, numbers_spanned, rows_by_number};
pub use text::{AsmError, AsmErrorKind, AsmErrors, Cursor, Sink, Symbols, Text, Token};
