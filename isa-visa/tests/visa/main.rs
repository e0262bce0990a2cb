//! isa-visa from outside.

mod builder;
mod container;
mod layout;
mod properties;
mod rules;
mod text;

use std::path::PathBuf;

use isa_common::testing;
use isa_visa::{Program, Target};

/// A file that Intel's writer made.
struct Sample {
    path: PathBuf,
    target: Target,
    bytes: Vec<u8>,
}

fn samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    for (folder, target) in [("skl", Target::Skl), ("dg2", Target::Dg2), ("pvc", Target::Pvc)] {
        let folder = format!("{}/tests/visa/data/{folder}", env!("CARGO_MANIFEST_DIR"));
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        for path in
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "bin"))
        {
            samples.push(Sample { bytes: std::fs::read(&path).unwrap(), path, target });
        }
    }
    samples.sort_by(|a, b| a.path.cmp(&b.path));
    assert_eq!(samples.len(), 14);
    samples
}

const DECLARATIONS: &str = "\
.kernel k
.decl f v_type=G type=f num_elts=64 align=GRF
.decl d v_type=G type=d num_elts=64 align=GRF
.decl u v_type=G type=ud num_elts=64 align=GRF
.decl q v_type=G type=uq num_elts=64 align=GRF
.decl w v_type=G type=uw num_elts=64 align=GRF
.decl A0 v_type=A num_elts=2
.decl P1 v_type=P num_elts=16
.decl S0 v_type=S num_elts=1
.decl T6 v_type=T num_elts=1
";

/// A kernel with some variables, and then these lines, which have `|` between them.
fn source(lines: &str) -> String {
    format!("{DECLARATIONS}{}\n", lines.replace('|', "\n"))
}

#[track_caller]
fn program(target: Target, lines: &str) -> Program {
    Program::decode(target, &testing::assemble(&target, &source(lines))).unwrap()
}
