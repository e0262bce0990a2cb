//! Assertions for the tests of an instruction set. They panic, as assertions do.

mod ported;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use proptest::test_runner::{Config, RngSeed};

pub use ported::{CField, assert_ported};

use crate::{Isa, ListError, ListOptions};

/// So many cases of a property test, the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x6770_7569),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The lossless listing of any bytes, and whether they are a sound program.
pub fn list(isa: &dyn Isa, program: &[u8]) -> (String, bool) {
    let mut text = String::new();
    let listed = isa.list(program, ListOptions::default(), &mut text);
    assert!(!matches!(listed, Err(ListError::Write)));
    (text, listed.is_ok())
}

/// Assembles text that has to be right.
#[track_caller]
pub fn assemble(isa: &dyn Isa, source: &str) -> Vec<u8> {
    match isa.assemble(source) {
        Ok(program) => program,
        Err(errors) => panic!("{errors}\nin\n{source}"),
    }
}

/// The messages, `line:column: cause`, for text that has to be wrong.
#[track_caller]
pub fn errors(isa: &dyn Isa, source: &str) -> Vec<String> {
    match isa.assemble(source) {
        Ok(_) => panic!("no error in\n{source}"),
        Err(errors) => errors.0.iter().map(ToString::to_string).collect(),
    }
}

/// Asserts that any bytes list and assemble back to themselves, and returns the listing.
#[track_caller]
pub fn assert_round_trip(isa: &dyn Isa, program: &[u8]) -> String {
    let (text, sound) = list(isa, program);
    assert_eq!(assemble(isa, &text), program, "the listing is\n{text}");
    let has_raw = text.lines().any(|line| line.trim_start().starts_with(".raw"));
    assert_eq!(sound, !has_raw, "the listing is\n{text}");
    text
}

/// Asserts that a source gives the same bytes however people save it, and so does the listing with
/// addresses. Upper case is left out, since not every syntax allows it.
#[track_caller]
pub fn assert_tolerant(isa: &dyn Isa, source: &str) {
    let program = assemble(isa, source);
    for variant in [
        source.replace('\n', "\r\n"),
        source.replace('\n', "\r"),
        source.replace('\n', " \t\n\n"),
        source.replace('\n', " // größer → ok\n"),
        source.replace(' ', "\t"),
        format!("\u{feff}{source}"),
        format!("/* two\nlines */\n{}", source.trim_end()),
    ] {
        assert_eq!(assemble(isa, &variant), program, "the text is\n{variant:?}");
    }
    let options = ListOptions { addresses: true, ..ListOptions::default() };
    let mut with_addresses = String::new();
    assert!(isa.list(&program, options, &mut with_addresses).is_ok());
    assert_eq!(assemble(isa, &with_addresses), assemble(isa, &list(isa, &program).0));
}
