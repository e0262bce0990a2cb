//! Programs that Mesa compiled, with sb's listings of them.

use std::fs;

use gpu_instr::{u6, u7, u22};
use isa_common::testing::{assemble, assert_round_trip, assert_tolerant};
use isa_r600::prelude::*;

pub struct Sample {
    pub name: String,
    pub target: Target,
    pub bytes: Vec<u8>,
    pub text: String,
}

pub fn samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    for &target in Target::ALL {
        let folder = format!("{}/tests/r600/data/{target}", env!("CARGO_MANIFEST_DIR"));
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.extension().unwrap() == "bin" {
                let (bytes, text) = (
                    fs::read(&path).unwrap(),
                    fs::read_to_string(path.with_extension("txt")).unwrap(),
                );
                samples.push(Sample { name: path.display().to_string(), target, bytes, text });
            }
        }
    }
    samples.sort_by(|a, b| a.name.cmp(&b.name));
    assert_eq!(samples.len(), 30);
    samples
}

/// sb rounds a literal's float to six digits, so only its hex is compared.
fn without_floats(listing: &str) -> Vec<String> {
    let strip = |line: &String| {
        let mut parts = line.split("[0x");
        let first = parts.next().unwrap().to_string();
        parts.fold(first, |line, part| line + "[0x" + &part[..8] + &part[part.find(']').unwrap()..])
    };
    crate::lines(listing).iter().map(strip).collect()
}

#[test]
fn the_plain_listing_is_that_of_sb() {
    for Sample { name, target, bytes, text } in samples() {
        let program = Program::decode(target, &bytes).unwrap();
        assert_eq!(without_floats(&format!("{program:#}")), without_floats(&text), "{name}");
        let again = Program::decode(target, &assemble(&target, &text)).unwrap();
        assert_eq!(format!("{again:#}"), format!("{program:#}"), "{name}");
    }
}

#[test]
fn they_decode_list_and_assemble_without_loss_or_error() {
    for Sample { name, target, bytes, .. } in samples() {
        let program = Program::decode(target, &bytes).unwrap();
        assert_eq!(program.encode().unwrap(), bytes, "{name}");
        assert!(!program.check().iter().any(|finding| finding.is_error()), "{name}");
        let listing = assert_round_trip(&target, &bytes);
        assert_tolerant(&target, &listing);
        assert_eq!(assemble(&target, &listing.to_lowercase()), bytes, "{name}");
        assert_eq!(assemble(&target, &listing.to_uppercase()), bytes, "{name}");
    }
}

/// Gives a builder the instructions alone: no address, no count, and no end of program.
fn rebuild(program: &Program, change: impl Fn(&mut Alu)) -> Result<Program, BuildError> {
    let mut b = Builder::new(program.target());
    let labels: Vec<_> =
        program.nodes().iter().map(|node| (node.offset(), b.label("target"))).collect();
    for (index, (node, &(_, here))) in program.nodes().iter().zip(&labels).enumerate() {
        b.bind(here);
        let mut cf = node.cf;
        cf.flags_mut().end_of_program = false;
        match &mut cf {
            Cf::Alu(clause) => (clause.addr, clause.count) = (u22::MIN, u7::MIN),
            Cf::Flow(flow) if node.cf.clause().is_some() => (flow.addr, flow.count) = (0, u6::MIN),
            _ => {}
        }
        match (cf, cf.branch_target()) {
            (Cf::Flow(flow), Some(slot)) => {
                let to = labels.iter().find(|(offset, _)| *offset == 8 * slot).unwrap().1;
                b.push_branch(Flow { addr: 0, ..flow }, to);
            }
            _ if cf.op() == CfOp::CfEnd => {}
            _ => b.push(cf),
        }
        for mut group in program.groups_of(index).map(|group| group.to_group()) {
            group.instrs_mut().iter_mut().for_each(&change);
            b.push(group);
        }
        b.extend(program.fetches_of(index).iter().copied());
    }
    b.finish()
}

#[test]
fn the_builder_gives_mesas_bytes() {
    for Sample { name, target, bytes, .. } in samples() {
        let program = Program::decode(target, &bytes).unwrap();
        for rebuilt in [rebuild(&program, |_| {}), program.to_builder().finish()] {
            let rebuilt = rebuilt.unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(rebuilt.to_string(), program.to_string(), "{name}");
            assert_eq!(rebuilt.encode().unwrap(), bytes, "{name}");
        }
    }
}

#[test]
fn the_builder_finds_swizzles_and_literal_channels_wherever_mesa_did() {
    for Sample { name, target, bytes, .. } in samples() {
        let rebuilt = rebuild(&Program::decode(target, &bytes).unwrap(), |alu| {
            alu.bank_swizzle = None;
            for src in alu.sources_mut() {
                if let (SrcKind::Literal(bits), false, false) =
                    (src.kind(), src.is_negated(), src.is_abs())
                {
                    *src = Src::literal(bits);
                }
            }
        });
        assert!(rebuilt.unwrap_or_else(|error| panic!("{name}: {error}")).size() <= bytes.len());
    }
}
