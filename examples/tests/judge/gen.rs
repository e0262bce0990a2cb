//! `iga64` (Debian: `libigc-tools`) finds the same opcodes and jump targets as we do.

use std::process::Command;

use gpu_instr_examples::compile;
use isa_gen::{Program, Target};

use crate::random;

/// Each instruction's mnemonic, then the offsets that it jumps to.
fn ours(program: &Program) -> Vec<String> {
    let (mut lines, mut offset) = (Vec::new(), 0);
    for instr in program.instrs() {
        let targets = instr.branch_targets(offset).into_iter().flatten();
        lines.push(targets.fold(instr.op.to_string(), |line, to| format!("{line} L{to}")));
        offset += instr.size();
    }
    lines
}

fn intels(bytes: &[u8]) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let output = Command::new("iga64").args(["-d", "-p=8"]).arg(file.path()).output();
    let output = output.expect("iga64 must be on PATH");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let summary = |line: &str| {
        let mut words =
            line.split("//").next()?.split_whitespace().filter(|word| !word.starts_with('('));
        let mnemonic = words.next().filter(|word| !word.ends_with(':'))?.split('.').next()?;
        Some(
            words
                .filter(|word| word.starts_with('L'))
                .fold(mnemonic.to_owned(), |line, label| line + " " + label),
        )
    };
    String::from_utf8(output.stdout).unwrap().lines().filter_map(summary).collect()
}

#[test]
fn iga_reads_the_gen8_output() {
    let sample = include_str!("../../shaders/glow.shader").to_owned();
    for source in [sample].into_iter().chain((0..300).map(random::shader)) {
        let bytes = compile(&Target::Gen8, &source).unwrap();
        assert_eq!(
            intels(&bytes),
            ours(&Program::decode(Target::Gen8, &bytes).unwrap()),
            "{source}"
        );
    }
}
