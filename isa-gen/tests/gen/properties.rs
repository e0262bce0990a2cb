//! No bit is lost, and no input panics.

use isa_common::testing;
use isa_gen::prelude::*;
use isa_gen::word::CompactInstruction;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const SAMPLES: [(Target, &[u8]); 5] = [
    (Target::Gen7, include_bytes!("data/gen75-rare-forms.bin")),
    (Target::Gen75, include_bytes!("data/gen75-rare-forms.bin")),
    (Target::Gen75, include_bytes!("data/gen75-calls-and-branches.bin")),
    (Target::Gen8, include_bytes!("data/gen8-rare-forms.bin")),
    (Target::Gen8, include_bytes!("data/gen8-calls-and-branches.bin")),
];

/// A known opcode over random bits. Sparse bits pass more of the fields that have reserved codes.
fn instruction() -> impl Strategy<Value = Vec<u8>> {
    (select(Opcode::ALL), any::<[u128; 3]>(), 1..=3usize, any::<bool>()).prop_map(
        |(op, noise, sparseness, compacted)| {
            let mut bytes = noise[..sparseness]
                .iter()
                .fold(u128::MAX, |bits, noise| bits & noise)
                .to_le_bytes();
            let start = bytes.first_chunk_mut().unwrap();
            *start = CompactInstruction::from_le_bytes(*start)
                .with_opcode(op.code())
                .with_cmpt_control(compacted)
                .to_le_bytes();
            bytes[..if compacted { 8 } else { 16 }].to_vec()
        },
    )
}

fn assert_keeps_every_bit(target: Target, bytes: &[u8]) {
    testing::assert_round_trip(&target, bytes);
    target.check(bytes);
    _ = target.explain(bytes);
    _ = target.list(bytes, isa_gen::ListOptions::PLAIN, &mut String::new());
    if let Ok(instr) = Instr::decode(target, bytes) {
        assert_eq!(*instr.encode(target).unwrap(), bytes[..instr.size()], "{instr:?}");
        _ = (instr.reads(target), instr.writes(target));
        for &other in Target::ALL {
            _ = instr.encode(other);
        }
    }
}

#[test]
fn samples_keep_every_bit() {
    for (target, bytes) in SAMPLES {
        assert_keeps_every_bit(target, bytes);
        let program = Program::decode(target, bytes).unwrap();
        assert_eq!(program.rewrite(|instr| [instr]).unwrap().encode(), bytes);
    }
}

proptest! {
    #![proptest_config(testing::seeded(6000))]

    #[test]
    fn any_instruction_keeps_every_bit(target in select(Target::ALL), bytes in instruction()) {
        assert_keeps_every_bit(target, &bytes);
    }

    #[test]
    fn what_encodes_decodes_to_the_same(from in select(Target::ALL), to in select(Target::ALL), bytes in instruction()) {
        if let Ok(instr) = Instr::decode(from, &bytes).map(Instr::normalized)
            && let Ok(encoded) = instr.encode(to)
        {
            let again = Instr::decode(to, &encoded).unwrap().normalized();
            // `jmpi` by an immediate is the same as `jmpi` with a JIP.
            prop_assert!(again == instr || instr.op == Opcode::Jmpi, "{instr:?}\n{again:?}");
        }
    }
}

proptest! {
    #![proptest_config(testing::seeded(300))]

    #[test]
    fn any_program_keeps_every_bit(
        target in select(Target::ALL),
        instrs in prop::collection::vec(instruction(), 0..12),
        tail in prop::collection::vec(any::<u8>(), 0..20),
    ) {
        assert_keeps_every_bit(target, &[instrs.concat(), tail].concat());
    }

    /// The printer works out hidden bits only where it has noticed something unusual.
    #[test]
    fn one_unusual_bit_is_noticed(target in select(Target::ALL), bytes in instruction()) {
        if let Ok(Ok(usual)) = Instr::decode(target, &bytes).map(|instr| instr.normalized().encode(target)) {
            for bit in 0..8 * usual.len() {
                let mut bytes = usual.to_vec();
                bytes[bit / 8] ^= 1 << (bit % 8);
                testing::assert_round_trip(&target, &bytes);
            }
        }
    }

    #[test]
    fn damaged_samples_keep_every_bit((target, bytes) in select(&SAMPLES[..]), flips in any::<[(Index, u8); 8]>()) {
        let mut bytes = bytes.to_vec();
        for (place, bit) in flips {
            *place.get_mut(&mut bytes) ^= 1 << (bit % 8);
        }
        assert_keeps_every_bit(target, &bytes);
    }

    #[test]
    fn damaged_text_is_refused_or_means_an_instruction(
        target in select(Target::ALL),
        instrs in prop::collection::vec(instruction(), 20),
        edits in prop::collection::vec((any::<Index>(), "[ -~\n\té]{0,2}|[0-9]{1,24}"), 20),
    ) {
        for (bytes, (place, new)) in instrs.iter().zip(edits) {
            let (mut text, sound) = testing::list(&target, bytes);
            let at = place.index(text.len());
            text.replace_range(at..=at, &new);
            if let (true, Ok(bytes)) = (sound, target.assemble(&text)) {
                prop_assert!(Program::decode(target, &bytes).is_ok(), "{text}");
            }
        }
    }
}
