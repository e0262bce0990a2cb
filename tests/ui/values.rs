// Numbers that don't fit.
use gpu_instr::*;

#[gpu_instr(bits = 2)]
enum Written { A = 4, B = -1 }

#[gpu_instr(bits = 1)]
enum Implied { A, B, C }

const FOUR: isize = 4;

#[gpu_instr(bits = 2)]
enum Computed { A = FOUR }

#[gpu_instr(bits = 8)]
struct Literals { #[tag(8)] _a: u3, #[must_be(-3)] _b: i2, #[default(9)] c: u3 }

#[gpu_instr(bits = 2)]
struct Constant { #[tag(FOUR)] _a: u2 }

#[gpu_instr(bits = 24)]
struct Arithmetic { #[default(3 << 7)] a: u8, #[must_be([0; 2])] _b: [u8; 2] }

#[gpu_instr(bits = 3)]
struct Fraction { #[tag(1.5)] _a: u3 }

// This adds no error.
#[gpu_instr(bits = 1)]
struct User { implied: Implied }

fn main() {
    let _ = (u11!(2048), i10!(-513), Written::A);
}
