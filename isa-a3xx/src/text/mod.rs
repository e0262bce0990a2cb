//! Mesa's ir3 syntax, printed and parsed.
//!
//! Every word, operand and [`Program`](crate::Program) implements `Display`: `{}` is the lossless
//! text and `{:#}` is Mesa's alone. An [`Instr`](crate::Instr) also implements `FromStr`.

mod display;
mod error;
mod hidden;
mod parse;
mod print;
mod suffix;
mod usual;

pub use error::SyntaxError;
pub(crate) use hidden::words_in_use;
pub use parse::assemble;
pub(crate) use print::print_bytes;
