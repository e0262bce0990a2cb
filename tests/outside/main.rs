//! Tests that compile a crate of their own, as a user of the macro would.

mod c_proof;
mod nonsense;
mod project;
mod random;

use std::fs;

use project::Project;

#[test]
fn mistakes_are_compile_errors() {
    // With no passing case among them, trybuild runs `cargo check`.
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn a_strict_no_std_crate_with_a_renamed_dependency_is_silent() {
    let project = Project::new("strict", "renamed", "lib.rs", include_str!("fixtures/strict.rs"));
    project.succeed(&["check"]);
    project.succeed(&["doc", "--no-deps", "--document-private-items"]);
}

#[test]
fn rustdoc_shows_positions_and_the_users_comments() {
    let project =
        Project::new("documented", "gpu-instr", "lib.rs", include_str!("fixtures/documented.rs"));
    project.succeed(&["doc", "--no-deps"]);
    let page =
        fs::read_to_string(project::target().join("doc/documented/struct.Load.html")).unwrap();
    let between_tags = page.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    let text = Vec::from_iter(between_tags.flat_map(str::split_whitespace)).join(" ");
    for expected in [
        "Reads memory. Width in bits: 32.",
        "0..=7 dst Reg 8..=15 base Reg 16..=23 index Reg 24..=26 low u3 part of a join",
        "27 type bool 28..=29 _tag u2 tag 2 30..=31 high u2 part of a join 24..=26, 30..=31 offset i5",
        "Where the value goes. Reads bits 0..=7.",
        "A copy with another base (bits 8..=15).",
        "Writes type (bit 27).",
        "to_le_bytes (self) -&gt; [ u8 ; 4 ]",
    ] {
        assert!(text.contains(expected), "no `{expected}` in:\n{text}");
    }
}
