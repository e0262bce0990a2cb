//! Intel's own tools read what the compiler emits. A missing tool fails the test.
//!
//! Run with `cargo test -p gpu-instr-examples --test judge`.

#[cfg(feature = "gen")]
mod r#gen;
#[cfg(any(feature = "gen", feature = "visa"))]
#[path = "../compiler/random.rs"]
mod random;
#[cfg(feature = "visa")]
mod visa;
