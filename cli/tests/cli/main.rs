//! `disasm`, `asm` and `check`, as a user runs them.

#![cfg(feature = "a3xx")]

#[cfg(feature = "r600")]
mod elf;
mod files;
mod folder;
mod verbs;

use folder::{Folder, Run};

const SOURCE: &str = "(sat)mul.f r3.z, r3.z, c35.z\nend\n";
const PROGRAM: &[u8] = b"\x0e\x00\x8e\x10\x0e\x04\x70\x40\0\0\0\0\0\0\0\x03";
