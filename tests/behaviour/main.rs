//! What generated code does, seen from outside.

mod arrays;
mod derives;
mod enums;
mod given;
mod integers;
mod manners;
mod oracle;
mod own_types;
mod sample;
mod structs;
mod unions;
mod widths;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
