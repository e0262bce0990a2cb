//! What all instruction sets share.

#![no_std]
#![forbid(unsafe_code)]
