//! Intel vISA.

#![no_std]
#![forbid(unsafe_code)]
