// Tagged unions and shared fields.
use gpu_instr::*;

#[gpu_instr(bits = 8)]
struct Low { #[tag(1)] _tag: u2, rest: u5, sync: bool }

#[gpu_instr(bits = 8)]
struct High { sync: bool, rest: u5, #[tag(1)] _tag: u2 }

#[gpu_instr(bits = 8)]
struct Untagged { all: u8 }

#[gpu_instr(bits = 8, tagged)]
union Overlap { low: Low, high: High, untagged: Untagged }

#[gpu_instr(bits = 8, tagged)]
union Primitive { low: Low, raw: u8 }

#[gpu_instr(bits = 8)]
union Shared { low: Low, high: High, #[at(7)] sync: bool }

fn main() {}
