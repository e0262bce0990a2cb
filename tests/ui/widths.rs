// Widths and positions that the macro can add up by itself.
use gpu_instr::*;

#[gpu_instr(bits = 32)]
struct Short { a: u28, b: u3 }

#[gpu_instr(bits = 8)]
struct Long { a: u8, b: bool }

#[gpu_instr(bits = 16)]
struct WrongAt { a: u8, #[at(9)] b: u8 }

#[gpu_instr(bits = 16)]
struct MissingBit { a: u7, #[at(8)] b: u8 }

#[gpu_instr(bits = 16)]
union Narrow { a: u16, b: u15, #[at(15)] c: u2 }

#[gpu_instr(bits = 8)]
struct Asserted { #[bits(5)] a: u8, b: u3 }

#[gpu_instr(bits = 8)]
struct Joined { a: u4, b: u4, #[join(a, b)] c: i9 }

#[gpu_instr(bits = 7)]
struct Newtype(u8);

#[gpu_instr(bits = 8)]
struct Member { #[tag(1)] _tag: u7 }

// None of the rest adds an error.
#[gpu_instr(bits = 8, tagged)]
union Either { member: Member }

fn main() {
    let _: u3 = Short::new().with_a(u28!(1)).to_fields().b;
    let _ = (Long::from_bits(1).b(), Narrow::new().a(), Newtype(1));
}
