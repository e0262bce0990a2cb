use gpu_instr::gpu_instr;

#[derive(Clone, Copy)]
#[gpu_instr(bits = 1)]
enum Mode { Direct, Relative }

fn main() {}
