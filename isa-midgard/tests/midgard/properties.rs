//! Any bytes list and assemble back, and no input panics.

use isa_common::testing::{assemble, assert_round_trip, seeded};
use isa_midgard::op::{AluOp, LoadStoreOp, TextureOp};
use isa_midgard::program::AluBundle;
use isa_midgard::word::*;
use isa_midgard::{Isa, Program, Target, program::Bundle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::samples;

/// Random bits, or mostly zeros, which reach the cases that the text leaves implied.
fn bits() -> impl Strategy<Value = u128> {
    prop_oneof![
        any::<u128>(),
        any::<[u128; 3]>().prop_map(|[a, b, c]| a & b & c),
        any::<[u128; 2]>().prop_map(|[a, b]| a | b)
    ]
}

fn word<W: gpu_instr::Word + std::fmt::Debug>() -> impl Strategy<Value = W> + use<W> {
    bits().prop_map(|bits| {
        let bits = bits >> (128 - W::BITS);
        W::from_le_slice(&bits.to_le_bytes()[..W::BYTES]).unwrap()
    })
}

fn regs() -> impl Strategy<Value = RegInfo> {
    let constant = isa_midgard::operand::Reg::CONSTANT;
    (word::<RegInfo>(), 0..5).prop_map(move |(regs, which)| match which {
        0 => regs.with_src1_reg(constant),
        1 => regs.with_src2_reg(constant),
        _ => regs,
    })
}

fn alu_bundle() -> impl Strategy<Value = AluBundle> {
    use proptest::option::{of, weighted};
    let vector = || {
        of((regs(), word::<VectorAlu>(), select(AluOp::ALL)).prop_map(|(regs, alu, op)| {
            VectorInstr::new().with_regs(regs).with_alu(alu.with_op(op))
        }))
    };
    let scalar = || {
        of((regs(), word::<ScalarAlu>(), select(AluOp::ALL)).prop_map(|(regs, alu, op)| {
            ScalarInstr::new().with_regs(regs).with_alu(alu.with_op(op))
        }))
    };
    let branch = || {
        let lut = prop_oneof![any::<u16>(), select(Condition::ALL).prop_map(Condition::lut)];
        (word::<BranchExtended>(), select(JmpWriteoutOp::ALL), -6i8..6, lut).prop_map(
            |(word, op, offset, lut)| word.with_op(op).with_offset(offset.into()).with_cond(lut),
        )
    };
    let compact = (word::<BranchCond>(), select(JmpWriteoutOp::ALL))
        .prop_map(|(word, op)| CompactBranch::new().with_cond(word.with_op(op)));
    let units = (vector(), scalar(), vector(), scalar(), vector(), weighted(0.2, Just(())));
    let rest = (weighted(0.3, compact), weighted(0.3, branch()), of(bits()), any::<bool>());
    (units, rest, weighted(0.1, (word::<AluControl>(), any::<[u8; 14]>()))).prop_map(
        |(units, rest, odd)| {
            let (vmul, sadd, vadd, smul, vlut, idle) = units;
            let (compact, extended, constants, writeout) = rest;
            let (header, fill) = odd.unwrap_or_default();
            let constants = constants.map(|bits: u128| Constants(bits.to_le_bytes()));
            let idle_bundle = AluBundle {
                header,
                compact,
                extended,
                fill,
                constants,
                writeout,
                ..AluBundle::default()
            };
            idle.map_or(AluBundle { vmul, sadd, vadd, smul, vlut, ..idle_bundle }, |()| idle_bundle)
        },
    )
}

/// A bundle of defined opcodes, whose other bits are anything.
fn bundle() -> impl Strategy<Value = Bundle> {
    let operation = || {
        let any = (word::<LoadStoreWord>(), select(LoadStoreOp::ALL))
            .prop_map(|(word, op)| word.with_op(op));
        prop_oneof![9 => any, 1 => Just(LoadStoreWord::NOOP)]
    };
    let texture = (word::<TextureWord>(), select(TextureOp::ALL), 2..=4usize)
        .prop_map(|(word, op, tag)| word.with_op(op).with_type(isa_midgard::op::Tag::ALL[tag]));
    prop_oneof![
        2 => alu_bundle().prop_map(Bundle::Alu),
        1 => (operation(), operation()).prop_map(|(a, b)| Bundle::LoadStore(LoadStore::pair(a, Some(b)))),
        1 => texture.prop_map(Bundle::Texture),
    ]
}

fn exercise(target: Target, bytes: &[u8]) -> String {
    let program = Program::decode(target, bytes);
    assert_eq!(program.encode(), bytes);
    assert!(program.check().is_sorted_by_key(|finding| finding.offset));
    assert!(program.footprint().registers <= 16 && program.footprint().uniforms <= 16);
    assert_eq!(format!("{program:#}").is_empty(), bytes.is_empty());
    let _ = target.explain(bytes);
    assert_round_trip(&target, bytes)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn defined_opcodes_need_no_raw(target in select(Target::ALL), bundles in vec(bundle(), 1..5)) {
        let mut bytes = Vec::new();
        bundles.iter().for_each(|bundle| bundle.encode_into(&mut bytes));
        let listing = exercise(target, &bytes);
        prop_assert!(!listing.contains(".raw 0x"), "{listing}");
    }

    #[test]
    fn any_bytes_round_trip(target in select(Target::ALL), bytes in vec(prop_oneof![any::<u8>(), Just(0)], 0..100)) {
        exercise(target, &bytes);
    }
}

#[test]
fn damaged_programs_round_trip() {
    let samples: Vec<_> = samples::compiled().collect();
    proptest!(seeded(300), |(which: Index, cut: Index, flips in vec(any::<(Index, u8)>(), 0..12))| {
        let sample = which.get(&samples);
        let mut bytes = sample.bytes[..=cut.index(sample.bytes.len())].to_vec();
        for (at, bit) in flips {
            *at.get_mut(&mut bytes) ^= 1 << (bit % 8);
        }
        exercise(sample.target, &bytes);
    });
}

#[test]
fn mutated_text_is_refused_or_round_trips() {
    let sweep = samples::all().pop().unwrap();
    let listing = sweep.target.listing(&sweep.bytes).unwrap();
    let bundles: Vec<_> = listing.split_inclusive("--\n").collect();
    let pieces = [
        "",
        "",
        "",
        ".",
        ",",
        "\n",
        "@",
        "#",
        "<",
        ">",
        "{",
        "-",
        "~",
        "x",
        "e",
        "p",
        "0",
        "9999999999",
        "é",
        "--\n",
        ".neg",
        "L1:",
        "/*",
    ];
    let edit = (any::<Index>(), 0..6usize, select(pieces.to_vec()));
    proptest!(seeded(4000), |(which: Index, unplaced: bool, edits in vec(edit, 0..3))| {
        let mut text = which.get(&bundles).to_string();
        for unit in ["vmul.", "sadd.", "vadd.", "smul.", "vlut.", "ldst0.", "ldst1."].iter().filter(|_| unplaced) {
            text = text.replace(unit, "");
        }
        for (at, len, piece) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.ceil_char_boundary(start + len), piece);
        }
        match Target::T860.assemble(&text) {
            Ok(bytes) => prop_assert_eq!(assemble(&Target::T860, &exercise(Target::T860, &bytes)), bytes),
            Err(errors) => prop_assert!(errors.0.iter().all(|error| text.get(error.span()).is_some())),
        }
    });
}
