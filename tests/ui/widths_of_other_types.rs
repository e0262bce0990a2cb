// Widths and positions that only the compiler can add up.
use gpu_instr::*;

#[gpu_instr(bits = 15)]
struct Inner { all: u15 }

#[gpu_instr(bits = 32)]
struct Short { a: Inner, b: Inner, c: bool }

#[gpu_instr(bits = 128)]
struct ShortOfTwoLimbs { a: u112, b: Inner }

#[gpu_instr(bits = 16)]
struct Long { a: Inner, b: Inner, c: u4 }

#[gpu_instr(bits = 23)]
struct WrongAt { a: Inner, #[at(16)] b: u8 }

#[gpu_instr(bits = 16)]
union Narrow { a: u16, b: Inner }

#[gpu_instr(bits = 16)]
struct Asserted { #[bits(16)] a: Inner }

#[gpu_instr(bits = 8)]
struct Joined { a: u4, b: u4, #[join(a, b)] c: Inner }

#[gpu_instr(bits = 2)]
enum Holes { A, B, C }

#[gpu_instr(bits = 5)]
struct Enums { a: Holes, b: Result<Holes, u3> }

fn main() {}
