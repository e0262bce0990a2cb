//! The front end: source text to a [`Shader`] with registers.
//!
//! ```text
//! in x, y                   // inputs; every value is a 32-bit float
//! const half = 0.5
//! let t = (x - y) * half    // + - * /, min(a, b), max(a, b), sqrt(a)
//! if t < 0 { t = -t } else { t = sqrt(t) }    // < <= > >= == !=, else if
//! repeat 4 { t = t * t }
//! out t, min(t, y)          // outputs, last
//! ```

mod allocate;
mod ir;
mod parse;

pub use allocate::{OutOfRegisters, allocate};
pub use ir::*;
pub use parse::{MAX_DEPTH, MAX_PORTS, parse};
