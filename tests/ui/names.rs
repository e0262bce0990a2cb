use gpu_instr::gpu_instr;

#[gpu_instr(bits = 6)]
struct Clashes { new: bool, x: bool, set_x: bool, to_bits: bool, twice: bool, twice: bool }

#[allow(non_camel_case_types)]
type u11 = u16;

#[gpu_instr(bits = 11)]
struct Local { reg: u11 }

fn main() {
    let _ = Clashes::new().with_x(true).to_bits();
}
