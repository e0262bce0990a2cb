//! `GenX_IR` (Debian: `libigc-tools`) verifies the vISA output and compiles it.

use std::process::Command;

use gpu_instr_examples::compile;
use isa_visa::{Isa, Target};

use crate::random;

/// Intel's machine code for a file.
fn finalize(target: Target, name: &str, content: &[u8]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), content).unwrap();
    let output = Command::new("GenX_IR")
        .current_dir(&folder)
        .args([name, "-platform", target.platform().name(), "-binary", "-asmOutput", "out"])
        .output();
    let output = output.expect("GenX_IR must be on PATH");
    assert!(output.status.success(), "{output:?}");
    // A binary that has no `OutputAsmPath` gives a file without a stem.
    std::fs::read(folder.path().join(if name == "k.isa" { ".dat" } else { "out.dat" })).unwrap()
}

#[test]
fn genx_ir_compiles_the_binary_and_its_listing_alike() {
    let sample = include_str!("../../shaders/glow.shader");
    let samples = Target::ALL.iter().map(|target| (target, sample.to_owned()));
    for (target, source) in
        samples.chain(Target::ALL.iter().cycle().zip((0..300).map(random::shader)))
    {
        let bytes = compile(target, &source).unwrap();
        let code = finalize(*target, "k.isa", &bytes);
        assert!(!code.is_empty());
        let listing = target.listing(&bytes).unwrap();
        assert!(
            finalize(*target, "k.visaasm", listing.as_bytes()) == code,
            "{target:?}\n{listing}"
        );
    }
}
