//! The procedural macros of `gpu-instr`.

#![forbid(unsafe_code)]
