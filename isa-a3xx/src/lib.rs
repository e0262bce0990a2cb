//! Qualcomm Adreno a3xx.

#![no_std]
#![forbid(unsafe_code)]
