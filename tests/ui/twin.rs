use gpu_instr::*;

#[gpu_instr(bits = 8)]
struct Word { a: u4, b: u4 }

fn main() {
    let _ = Word::from_fields(WordFields { a: u4!(1) });
}
