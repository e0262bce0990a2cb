//! Seeded damage to files and to text.

use std::sync::LazyLock;

use isa_common::testing::{self, seeded};
use isa_visa::check::{Broken, Fault};
use isa_visa::op::Op;
use isa_visa::{Finding, Instr, Isa, Program, Target};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{Sample, samples};

static SMALL: LazyLock<Vec<Sample>> =
    LazyLock::new(|| samples().into_iter().filter(|sample| sample.bytes.len() < 12_000).collect());

/// Asserts that what decodes encodes back, and that a sound program's text is a fixed point.
fn assert_consistent(target: Target, bytes: &[u8]) {
    let (text, listed) = testing::list(&target, bytes);
    let Ok(program) = Program::decode(target, bytes) else {
        return assert!(!listed);
    };
    assert!(program.encode().unwrap() == bytes);
    // The assembler mends the letter case of an attribute.
    let is_sound = |finding: &Finding<Fault>| {
        !finding.is_error() && finding.reason.broken != Broken::UnknownAttribute
    };
    if program.check().iter().all(is_sound) {
        assert!(listed, "{:?}", target.listing(bytes));
        let again = target.listing(&testing::assemble(&target, &text)).unwrap();
        let code = |text: &str| {
            text.lines()
                .filter(|line| !line.starts_with("//"))
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let (again, text) = (code(&again), code(&text));
        assert_eq!(again.len(), text.len());
        again.iter().zip(&text).for_each(|(again, line)| assert_eq!(again, line));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn damaged_files_are_refused_or_kept(which: Index, changes in prop::collection::vec(any::<(Index, u8)>(), 1..3)) {
        let sample = which.get(&SMALL);
        let mut bytes = sample.bytes.clone();
        for (at, value) in changes {
            *at.get_mut(&mut bytes) ^= if value < 128 { 1 << (value % 8) } else { value };
        }
        assert_consistent(sample.target, &bytes);
    }

    #[test]
    fn edited_text_never_panics(which: Index, at: Index, cut in 0..4usize, insert in "[-0-9a-zA-Z().,:<>%&\"é\\\\ \n\\[\\]]{0,3}") {
        let sample = which.get(&SMALL);
        let mut text = sample.target.listing(&sample.bytes).unwrap();
        let at = at.index(text.len() - cut);
        text.replace_range(at..at + cut, &insert);
        if let Ok(bytes) = sample.target.assemble(&text) {
            assert_consistent(sample.target, &bytes);
        }
    }

    #[test]
    fn explained_words_cover_any_instruction(op: Index, rest in prop::collection::vec(prop_oneof![0..6u8, any::<u8>()], 120)) {
        let info = op.get(Op::ALL).info();
        let bytes: Vec<u8> = [info.opcode].into_iter().chain(info.sub_opcode).chain(rest).collect();
        for reading in Target::Pvc.explain(&bytes).unwrap_or_default() {
            let covered: u32 = reading.words.iter().map(|word| word.layout.bits).sum();
            prop_assert_eq!(covered, reading.len as u32 * 8, "{}", reading.text);
        }
    }
}

#[test]
fn every_operation_is_written_read_printed_and_parsed() {
    for op in Op::ALL {
        let mut program = crate::program(Target::Pvc, "here:");
        let instr = Instr::new(*op);
        if instr.defined_label().is_none() {
            program.routines[0].code.push(instr);
        }
        let bytes = program.encode().unwrap();
        assert_eq!(Program::decode(Target::Pvc, &bytes).unwrap().routines, program.routines);
        let text = Target::Pvc.listing(&bytes).unwrap_or_else(|error| panic!("{op}: {error}"));
        let again = Program::decode(Target::Pvc, &testing::assemble(&Target::Pvc, &text)).unwrap();
        assert_eq!(again.to_string(), text);
        assert_eq!(
            again.routines[0].code.last().unwrap().op(),
            program.routines[0].code.last().unwrap().op()
        );
    }
}
