//! One file for each subcommand: its arguments and its work.

pub mod asm;
pub mod check;
pub mod disasm;
pub mod explain;
pub mod layout;
#[cfg(feature = "port")]
pub mod port;

/// "1 error", "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
