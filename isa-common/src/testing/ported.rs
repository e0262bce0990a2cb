//! A port against the layout that a C compiler gives the original.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use gpu_instr::Layout;
use gpu_instr::layout::Step;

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
        rows.map(|line| row(line).unwrap_or_else(|| panic!("bad row: {line}"))).collect()
    }

    /// Whether `layout` has a field, at any depth, with this one's position, width and sign, and
    /// with the last part of its path as name or alias. Letter case and a leading `_` don't count.
    pub fn is_in(&self, layout: &'static Layout) -> bool {
        let name = self.path.rsplit('.').next().unwrap_or_default();
        let is_name = |ours: &&str| {
            ours.trim_start_matches('_').eq_ignore_ascii_case(name.trim_start_matches('_'))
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
    let missing: BTreeSet<_> = missing.map(|f| format!("{}.{}", f.c_type, f.path)).collect();
    let listed: BTreeSet<_> = departures.iter().map(ToString::to_string).collect();
    let (unlisted, stale): (Vec<_>, Vec<_>) =
        (missing.difference(&listed).collect(), listed.difference(&missing).collect());
    assert!(
        unlisted.is_empty() && stale.is_empty(),
        "not ported: {unlisted:#?}\nlisted as departures, but ported: {stale:#?}"
    );
}
