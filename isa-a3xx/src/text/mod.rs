//! Mesa's ir3 syntax, printed and parsed.
//!
//! Every word, operand and [`Program`](crate::Program) implements `Display`: `{}` is the lossless
//! text and `{:#}` is Mesa's alone. An [`Instr`](crate::Instr) also implements `FromStr`.

mod display;
mod hidden;
mod parse;
mod print;
mod suffix;

pub(crate) use hidden::words_in_use;
pub use parse::{SyntaxError, assemble};
pub(crate) use print::print_bytes;
