use gpu_instr::gpu_instr;

#[derive(Clone, Copy)]
struct Reg(u8);

#[gpu_instr(bits = 16)]
struct Word { reg: Reg, rest: u8 }

fn main() {}
