#![no_main]

use gpu_instr_fuzz::{Keeps, decode};
use isa_a3xx::{Program, Target};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    decode(Target::ALL, Keeps::Bytes, input, |target, bytes| {
        Some(Program::decode(target, bytes).ok()?.encode())
    });
});
