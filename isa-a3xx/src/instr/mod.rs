//! Instructions from operands, and operands from instructions.
//!
//! There is a function for each ALU opcode and for the common others. Each returns its category's
//! word, whose `with_` methods add the flags that the category has: `add_f(..)?.with_sat(true)`.
//! They refuse an immediate of the wrong type, such as `1` for `1.0`.
//! Where the opcode is a variable, use the word's `build`: [`Cat2::build`](crate::word::Cat2::build).

mod access;
mod build;
mod error;
pub(crate) mod named;
mod pack;
mod property;
mod unpack;

pub use access::Access;
pub use build::{Address, Binding};
pub use error::{OperandError, Problem, Undecodable};
pub use named::*;
pub use property::Sync;
