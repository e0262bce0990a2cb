//! Intel Gen7, Gen7.5 and Gen8.

#![no_std]
#![forbid(unsafe_code)]
