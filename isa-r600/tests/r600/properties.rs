//! What holds for any bytes, any text and any program.

use std::sync::LazyLock;

use isa_common::testing::{assert_round_trip, seeded};
use isa_r600::prelude::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::samples::{Sample, samples};

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(samples);

/// The listing loses nothing; `decode` agrees with it, and loses nothing either.
fn assert_lossless(target: Target, bytes: &[u8]) -> bool {
    assert_round_trip(&target, bytes);
    let decoded = Program::decode(target, bytes);
    assert_eq!(decoded.is_ok(), target.listing(bytes).is_ok());
    assert_eq!(
        target.check(bytes).is_empty(),
        decoded.as_ref().is_ok_and(|program| program.check().is_empty())
    );
    if let Ok(program) = &decoded {
        assert_eq!(program.encode().unwrap(), bytes);
        assert!(
            program.footprint().registers <= Reg::COUNT.into()
                && program.footprint().stack_depth as usize <= 4 * program.nodes().len()
        );
        if let Ok(rebuilt) = program.to_builder().finish() {
            assert_round_trip(&target, &rebuilt.encode().unwrap());
        }
    }
    decoded.is_ok()
}

/// One clause's instruction, an end, and then the clause.
fn with_clause(target: Target, op: CfOp, count: usize, clause: &[u8]) -> Vec<u8> {
    let dwords: Vec<_> = clause
        .as_chunks()
        .0
        .iter()
        .map(|dword| format!("{:#010x}", u32::from_le_bytes(*dword)))
        .collect();
    target.assemble(&format!("{op} {count}\n.raw {}\nRET", dwords.join(", "))).unwrap()
}

/// Random bits with a real opcode. Every other one has few bits set, as real code has.
fn alu_word(target: Target, op: Index, bits: [u64; 2], last: bool) -> u64 {
    let ops: Vec<_> = AluOp::ALL.iter().filter(|op| op.number(target).is_some()).collect();
    let op = **op.get(&ops);
    let bits = if bits[1].is_multiple_of(2) { bits[0] & bits[1] } else { bits[0] };
    let (number, at, width) = match (u64::from(op.number(target).unwrap()), op.info().form) {
        (number, isa_r600::op::AluForm::Op3) => (number, 45, 5),
        (number, isa_r600::op::AluForm::Lds) => (number << 8 | (bits >> 45 & 0xe0) | 0x11, 45, 14),
        (number, _) if target == Target::R600 => (number, 40, 10),
        (number, _) => (number, 39, 11),
    };
    bits & !(((1 << width) - 1) << at | 1 << 31) | number << at | u64::from(last) << 31
}

/// The opcode with registers for operands, and no rare field set.
fn plain_alu(op: AluOp) -> Alu {
    let dst = if op.info().form == isa_r600::op::AluForm::Lds {
        Dst::none(Chan::X)
    } else {
        R0.x().into()
    };
    match op.info().sources {
        0 => Alu::op0(op, dst),
        1 => Alu::op1(op, dst, R1.x()),
        2 => Alu::op2(op, dst, R1.x(), R1.y()),
        _ => Alu::op3(op, dst, R1.x(), R1.y(), R1.z()),
    }
}

/// The printer has a short path for instructions with no rare field, which random bits seldom take.
#[test]
fn no_single_bit_of_a_plain_alu_instruction_is_lost() {
    for &target in Target::ALL {
        for op in AluOp::ALL.iter().filter(|op| op.number(target).is_some()) {
            let bits = plain_alu(*op).encode(target, true).unwrap();
            let clause = Vec::from_iter((0..64).flat_map(|bit| (bits ^ 1 << bit).to_le_bytes()));
            assert_round_trip(&target, &with_clause(target, CfOp::Alu, 64, &clause));
        }
    }
}

/// `finish` doesn't encode the clauses that it has placed.
#[test]
fn every_opcode_that_builds_encodes() {
    for &target in Target::ALL {
        let programs = AluOp::ALL.iter().filter_map(|op| {
            let mut b = Builder::new(target);
            b.push(plain_alu(*op));
            b.finish().ok()
        });
        let encoded = Result::<Vec<_>, _>::from_iter(programs.map(|program| program.encode()));
        assert!(encoded.unwrap().len() > 80, "{target}");
    }
}

fn source() -> impl Strategy<Value = Src> {
    let chan = || select(Chan::ALL);
    prop_oneof![
        4 => (0..24usize).prop_map(|index| Elem::nth(index).unwrap().into()),
        1 => (0..6u32).prop_map(Src::from),
        1 => (0..3u8, 0..100u16, chan()).prop_map(|(bank, index, chan)| Src::constant(u4::new(bank).unwrap(), u12::new(index).unwrap(), chan)),
    ]
}

fn alu() -> impl Strategy<Value = Alu> {
    (0..5, 0..24usize, [source(), source(), source()]).prop_map(|(op, dst, [a, b, c])| {
        let dst = Elem::nth(dst).unwrap();
        match op {
            0 => Alu::op1(AluOp::Sin, dst, a),
            1 => Alu::op2(AluOp::MulloInt, dst, a, b),
            2 => Alu::op3(AluOp::Muladd, dst, a, b, c),
            _ => Alu::op2(AluOp::Add, dst, a, -b),
        }
    })
}

/// What an instruction computes, with its constants named by buffer and place.
fn meaning(alu: &Alu, sets: &[Kcache; 4]) -> String {
    let sources = alu.sources().iter().map(|src| match src.kind() {
        SrcKind::Kcache { set, index } => {
            let set = sets[usize::from(set)];
            format!("{} {} {}", set.bank, u16::from(set.addr) * 16 + u16::from(index), src.chan())
        }
        SrcKind::Constant(constant) => {
            format!("{} {} {}", constant.bank(), constant.index(), src.chan())
        }
        SrcKind::Literal(bits) => format!("{bits}"),
        kind => format!("{kind:?} {}", src.chan()),
    });
    let signs: Vec<_> = alu.sources().iter().map(|src| src.is_negated()).collect();
    format!("{} {:?} {:?} {signs:?}", alu.op, alu.writes(), sources.collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_control_flow_word_is_lossless(target in select(Target::ALL), bits: [u64; 2], op in 0..0x60u64, form in 0..4) {
        let words = match form {
            0 => [bits[0], 0],
            // `ALU_EXT` and a clause of one slot.
            1 => [bits[0] & !(0xf << 58) | 12 << 58, bits[1] & !(0x7f << 50 | 0x3f_ffff) | 1 << 61 | 2],
            _ if target < Target::Evergreen => [bits[0] & !(0x7f << 55) | (op % 0x30) << 55, 0],
            _ => [bits[0] & !(0xff << 54) | op << 54, 0],
        };
        assert_lossless(target, [words[0], words[1], 1 << 31].map(u64::to_le_bytes).as_flattened());
    }

    #[test]
    fn any_group_of_known_opcodes_is_lossless_and_never_raw(
        target in select(Target::ALL),
        words in prop::collection::vec(any::<(Index, [u64; 2], bool)>(), 1..=5),
        literals: [u64; 2],
    ) {
        let word = |(at, (op, bits, special)): (usize, &(Index, [u64; 2], bool))| {
            // Selectors 216 to 255 are too rare otherwise.
            let first = if *special { bits[0] & !0x1ff | (216 + bits[0] % 40) } else { bits[0] };
            alu_word(target, *op, [first, bits[1] | 0x1fe], at + 1 == words.len())
        };
        let clause: Vec<_> = words.iter().enumerate().map(word).chain(literals).flat_map(u64::to_le_bytes).collect();
        let size = Group::decode(target, &clause).unwrap().size();
        prop_assert!(assert_lossless(target, &with_clause(target, CfOp::Alu, size, &clause[..8 * size])));
    }

    #[test]
    fn any_fetch_is_lossless_and_raw_only_without_an_opcode(target in select(Target::ALL), bits: u128, memory: bool) {
        let bits = if memory { bits & !0x1f | (bits % 3) } else { bits };
        let is_sound = assert_lossless(target, &with_clause(target, CfOp::Tex, 1, &bits.to_le_bytes()));
        prop_assert_eq!(is_sound, Fetch::decode(target, bits).is_some());
    }

    #[test]
    fn any_bytes_are_lossless(target in select(Target::ALL), bytes in prop::collection::vec(prop_oneof![Just(0), 0..8u8, any::<u8>()], 0..80)) {
        assert_lossless(target, &bytes);
        for reading in target.explain(&bytes).into_iter().flatten() {
            prop_assert_eq!(reading.words.iter().map(|word| word.layout.bits as usize).sum::<usize>(), 8 * reading.len);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damaged_programs_are_lossless(sample: Index, flips in prop::collection::vec(any::<(Index, bool)>(), 1..6), cut: Option<Index>) {
        let Sample { target, bytes, .. } = sample.get(&SAMPLES);
        let mut bytes = bytes.clone();
        for (flip, in_control_flow) in flips {
            let bit = flip.index(8 * bytes.len().min(if in_control_flow { 64 } else { usize::MAX }));
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        assert_lossless(*target, &bytes);
    }

    #[test]
    fn damaged_text_is_refused_or_gives_a_lossless_program(sample: Index, edits in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        const PIECES: &[&str] = &[
            "", "\n", " ", "0", "1", "99999999999", "-", "*", "@", "x:", "t:", "[", "]", "{", "é", ",", "|", " SHARED", " EOP",
            "\n.raw 0x00\n", "\n.org @0\n", "\n.data 0x00000000, 0x00000001\n", "\nALU\n", "\nTEX\n", "\nL:", " {last=0}", "/*",
        ];
        let Sample { target, text, .. } = sample.get(&SAMPLES);
        let mut text = text.clone();
        for (at, piece) in edits {
            let at = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(at..text.ceil_char_boundary(at + at % 3), PIECES[piece.index(PIECES.len())]);
        }
        if let Ok(bytes) = target.assemble(&text) {
            assert_lossless(*target, &bytes);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn what_fits_a_group_builds_and_keeps_its_meaning(target in select(Target::ALL), instrs in prop::collection::vec(alu(), 1..200)) {
        let mut groups = vec![Group::new()];
        for alu in instrs {
            let last = groups.last_mut().unwrap();
            let fits = last.fits(target, &alu);
            prop_assert_eq!(last.try_push(target, alu).is_ok(), fits);
            if !fits && !last.instrs().is_empty() && Group::new().fits(target, &alu) {
                groups.push(alu.into());
            }
        }
        groups.retain(|group| !group.instrs().is_empty());
        let mut b = Builder::new(target);
        groups.iter().for_each(|group| b.push(group.clone()));
        let program = Program::decode(target, &b.finish().unwrap().encode().unwrap()).unwrap();
        prop_assert_eq!(program.check(), []);

        let meanings = |group: &Group, sets: &[Kcache; 4]| {
            let written = group.instrs().iter().filter(|alu| alu.writes().is_some());
            written.map(|alu| meaning(alu, sets)).collect::<std::collections::BTreeSet<_>>()
        };
        let mut built = Vec::new();
        for (index, node) in program.nodes().iter().enumerate() {
            if let Cf::Alu(cf) = &node.cf {
                built.extend(program.groups_of(index).map(|group| meanings(&group.to_group(), &cf.kcache)));
            }
        }
        prop_assert_eq!(built, groups.iter().map(|group| meanings(group, &[Kcache::NONE; 4])).collect::<Vec<_>>());
    }
}
