mod isa {
    use gpu_instr::*;

    #[gpu_instr(bits = 8)]
    pub struct Word { pub open: u3, closed: u3, #[tag(1)] pub form: u2 }
}

fn main() {
    let word = isa::Word::new();
    let _ = (word.open(), word.form());
    let _ = word.closed();
    let _ = word.to_fields().closed;
    let _ = word.with_form(word.form());
}
