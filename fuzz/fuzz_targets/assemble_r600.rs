#![no_main]

use gpu_instr_fuzz::{Keeps, assemble};

libfuzzer_sys::fuzz_target!(|input: &[u8]| assemble(isa_r600::Target::ALL, Keeps::Bytes, input));
