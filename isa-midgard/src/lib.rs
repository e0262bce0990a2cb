//! Arm Mali Midgard.

#![no_std]
#![forbid(unsafe_code)]
