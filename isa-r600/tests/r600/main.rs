//! `isa-r600`, from outside.

mod builder;
mod encode;
mod layout;
mod long;
mod patch;
mod properties;
mod rules;
mod samples;
mod tables;
mod text;

/// A listing's lines, each with single spaces.
fn lines(listing: &str) -> Vec<String> {
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    listing.lines().map(words).collect()
}
