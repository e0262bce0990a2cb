#![no_main]

use gpu_instr_fuzz::{Keeps, decode};
use isa_visa::{Program, Target};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    decode(Target::ALL, Keeps::Text, input, |target, bytes| {
        Some(Program::decode(target, bytes).ok()?.encode().unwrap())
    });
});
