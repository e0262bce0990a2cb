//! Assertions for the tests of an instruction set. They panic, as assertions do.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use gpu_instr::Layout;
use gpu_instr::layout::Step;
use proptest::test_runner::{Config, RngSeed};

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
    let has_raw = text
        .lines()
        .any(|line| line.trim_start().starts_with(".raw"));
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
    let options = ListOptions {
        addresses: true,
        ..ListOptions::default()
    };
    let mut with_addresses = String::new();
    assert!(isa.list(&program, options, &mut with_addresses).is_ok());
    assert_eq!(
        assemble(isa, &with_addresses),
        assemble(isa, &list(isa, &program).0)
    );
}

/// A field as a C compiler lays it out: a row of `type`, `path`, `lsb`, `width`, `signed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CField<'a> {
    /// The C type that holds it.
    pub c_type: &'a str,
    /// Its path in that type.
    pub path: &'a str,
    /// Its lowest bit.
    pub lsb: u32,
    /// Its width in bits.
    pub width: u32,
    /// Whether it is signed.
    pub signed: bool,
}

impl<'a> CField<'a> {
    /// Reads a tab-separated table whose first five columns are those, under a heading.
    #[track_caller]
    pub fn table(tsv: &'a str) -> Vec<Self> {
        let row = |line: &'a str| {
            let mut cells = line.split('\t');
            Some(Self {
                c_type: cells.next()?,
                path: cells.next()?,
                lsb: cells.next()?.parse().ok()?,
                width: cells.next()?.parse().ok()?,
                signed: cells.next()? == "1",
            })
        };
        let rows = tsv.lines().skip(1);
        rows.map(|line| row(line).unwrap_or_else(|| panic!("bad row: {line}")))
            .collect()
    }

    /// Whether `layout` has a field, at any depth, with this one's position, width and sign, and
    /// with the last part of its path as name or alias. Letter case and a leading `_` don't count.
    pub fn is_in(&self, layout: &'static Layout) -> bool {
        let name = self.path.rsplit('.').next().unwrap_or_default();
        let is_name = |ours: &&str| {
            ours.trim_start_matches('_')
                .eq_ignore_ascii_case(name.trim_start_matches('_'))
        };
        let mut found = false;
        layout.walk(|node| {
            found |= matches!(node.step, Step::Field(f) if is_name(&f.name) || f.aliases.iter().any(is_name))
                && (node.lsb, node.width(), node.layout.is_signed()) == (self.lsb, self.width, self.signed);
            true
        });
        found
    }
}

/// Asserts that each C field [is in](CField::is_in) the layout that `layout_of` gives for it, but
/// for exactly the `departures`, which are written `type.path`.
#[track_caller]
pub fn assert_ported<'a>(
    fields: &[CField<'a>],
    layout_of: impl Fn(&CField<'a>) -> &'static Layout,
    departures: &[&str],
) {
    assert!(!fields.is_empty());
    let missing = fields.iter().filter(|field| !field.is_in(layout_of(field)));
    let missing: BTreeSet<_> = missing
        .map(|f| format!("{}.{}", f.c_type, f.path))
        .collect();
    let listed: BTreeSet<_> = departures.iter().map(ToString::to_string).collect();
    let (unlisted, stale): (Vec<_>, Vec<_>) = (
        missing.difference(&listed).collect(),
        listed.difference(&missing).collect(),
    );
    assert!(
        unlisted.is_empty() && stale.is_empty(),
        "not ported: {unlisted:#?}\nlisted as departures, but ported: {stale:#?}"
    );
}
