//! Programs from Mesa's compiler and a sweep of all opcodes, with their reference listings.

use std::fs;
use std::path::Path;

use isa_common::testing::{assemble, assert_round_trip, assert_tolerant};
use isa_midgard::{Isa, Program, Target};

pub struct Sample {
    pub name: String,
    pub target: Target,
    pub bytes: Vec<u8>,
    reference: String,
}

pub fn all() -> Vec<Sample> {
    let mut samples = Vec::new();
    for &target in Target::ALL {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(target.name());
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        samples.extend(paths.filter(|path| path.extension().unwrap() == "bin").map(|path| {
            Sample {
                name: format!("{}/{}", target.name(), path.file_stem().unwrap().display()),
                target,
                bytes: fs::read(&path).unwrap(),
                reference: fs::read_to_string(path.with_extension("txt")).unwrap(),
            }
        }));
    }
    assert_eq!(samples.len(), 20);
    samples.sort_by(|a, b| a.name.cmp(&b.name));
    samples
}

pub fn compiled() -> impl Iterator<Item = Sample> {
    all().into_iter().filter(|sample| sample.name.contains("custom"))
}

/// The reference prints floats with six digits.
fn same_token(want: &str, got: &str) -> bool {
    match (want.parse::<f64>(), got.parse::<f64>()) {
        _ if want == got => true,
        _ if want.parse::<i128>().is_ok() && got.parse::<i128>().is_ok() => false,
        (Ok(want), Ok(got)) => (want - got).abs() <= (1e-5 * want.abs()).max(1e-45),
        _ => false,
    }
}

#[track_caller]
fn assert_lists_as(sample: &Sample, bytes: &[u8]) {
    let ours = format!("{:#}", Program::decode(sample.target, bytes));
    assert_eq!(ours.lines().count(), sample.reference.lines().count(), "{}", sample.name);
    for (want, got) in sample.reference.lines().zip(ours.lines()) {
        let tokens = |line| str::split(line, [' ', ',', '#', '<', '>']).collect::<Vec<_>>();
        let (a, b) = (tokens(want), tokens(got));
        let same = a.len() == b.len() && a.iter().zip(b).all(|(want, got)| same_token(want, got));
        assert!(same, "{}: want `{want}`, got `{got}`", sample.name);
    }
}

#[test]
fn plain_listings_match() {
    all().iter().for_each(|sample| assert_lists_as(sample, &sample.bytes));
}

#[test]
fn bytes_survive_decoding_and_listing() {
    for Sample { name, target, bytes, .. } in all() {
        assert_eq!(Program::decode(target, &bytes).encode(), bytes, "{name}");
        assert!(!assert_round_trip(&target, &bytes).contains(".raw 0x"), "{name}");
    }
}

#[test]
fn compiled_programs_break_no_rule() {
    for Sample { name, target, bytes, .. } in compiled() {
        let errors: Vec<_> =
            target.check(&bytes).into_iter().filter(|finding| finding.is_error()).collect();
        assert!(errors.is_empty(), "{name}: {errors:?}");
    }
}

#[test]
fn listings_can_be_saved_in_any_way() {
    for Sample { name, target, bytes, .. } in compiled() {
        let listing = target.listing(&bytes).unwrap();
        assert_tolerant(&target, &listing);
        for recased in [listing.to_uppercase(), listing.to_lowercase()] {
            assert_eq!(assemble(&target, &recased), bytes, "{name}");
        }
    }
}

#[test]
fn units_can_be_left_out_of_any_listing() {
    for Sample { name, target, bytes, .. } in compiled() {
        let listing = target.listing(&bytes).unwrap();
        let unplace = |line: &str| match line.split_once('.') {
            Some(("vmul" | "sadd" | "vadd" | "smul" | "vlut", rest)) if !line.contains('{') => {
                format!("{rest}\n")
            }
            _ => format!("{line}\n"),
        };
        let again = assemble(&target, &listing.lines().map(unplace).collect::<String>());
        let errors: Vec<_> =
            target.check(&again).into_iter().filter(|finding| finding.is_error()).collect();
        assert!(errors.is_empty(), "{name}: {errors:?}");
    }
}

#[test]
fn explain_covers_each_bundle() {
    for Sample { target, bytes, .. } in compiled() {
        let mut rest = &bytes[..];
        for bundle in Program::decode(target, &bytes).bundles() {
            let reading = target.explain(rest).unwrap().remove(0);
            assert_eq!(reading.len, bundle.size());
            let mut uncovered = rest[..reading.len].to_vec();
            for word in reading.words {
                word.place().write(&mut uncovered, 0).unwrap();
            }
            assert_eq!(uncovered, vec![0; reading.len], "{}", reading.text);
            rest = &rest[reading.len..];
        }
    }
}

#[test]
fn explain_names_the_members_in_use() {
    let members = |source| {
        let words = Target::T860.explain(&crate::program(source).encode()).unwrap().remove(0).words;
        let members =
            words.iter().filter(|word| word.name.contains("mod") || word.name.contains("offset"));
        Vec::from_iter(members.map(|word| (word.name, word.lsb)))
    };
    assert_eq!(
        members("sadd.FCMP.lt.i32 R0.x, R1.x, R2.x"),
        [("sadd.src1.mod.float", 56), ("sadd.src2.src.mod.float", 62), ("sadd.outmod.int", 74)]
    );
    assert_eq!(members("TEX.2d TA0.f32, texture0, fsampler0, AT0.32"), [("offset.immediate", 68)]);
}
