//! One file for each subcommand: its arguments and its work.

pub mod asm;
pub mod check;
pub mod disasm;

/// "1 error", "2 errors".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
