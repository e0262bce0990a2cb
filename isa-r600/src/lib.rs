//! AMD R600, R700, Evergreen and Cayman.

#![no_std]
#![forbid(unsafe_code)]
