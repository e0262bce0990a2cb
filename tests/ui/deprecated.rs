#![deny(deprecated)]
use gpu_instr::*;

#[gpu_instr(bits = 8)]
struct Word { #[deprecated = "use `b`"] a: u4, b: u4 }

fn main() {
    let mut word = Word::new().with_b(u4!(1));
    word.set_a(word.a());
    let _ = word.to_fields().a;
}
