// Independent mistakes, all reported at once.
use gpu_instr::*;

#[gpu_instr]
struct NoWidth { a: u8 }

#[gpu_instr(bits = 5000, packed)]
struct Options { a: u8 }

#[gpu_instr(bits = 8, tagged)]
struct Fields {
    #[skip] a: bool,
    #[tag(0)] #[must_be(0)] _b: bool,
    #[at(two)] c: bool,
    #[default] d: bool,
    e: &'static bool,
    #[fallback] f: u3,
    #[join(a, z)] g: u2,
}

#[gpu_instr(bits = 8)]
union Members { #[tag(1)] a: u8, #[fallback] b: u8 }

#[gpu_instr(bits = 8)]
struct Generic<T> { a: T }

#[gpu_instr(bits = 8)]
struct Tuple(u4, u4);

#[gpu_instr(bits = 8)]
enum Payload { A(u8) }

#[gpu_instr(bits = 48)]
#[derive(bytemuck::Pod)]
struct Cast { a: u48 }

#[gpu_instr(bits = 8)]
fn function() {}

// This adds no error.
#[gpu_instr(bits = 16)]
struct User { a: NoWidth, b: Options }

fn main() {
    let mut word = Fields::new();
    set!(word = 1);
    word.set_a(true);
}
