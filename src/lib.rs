//! C packed unions as safe typed Rust.

#![no_std]
#![forbid(unsafe_code)]
