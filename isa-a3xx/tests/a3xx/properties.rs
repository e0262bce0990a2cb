//! What holds for any input.

use isa_a3xx::check::Fault;
use isa_a3xx::prelude::*;
use isa_common::testing::{assert_round_trip, seeded};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{ISA, SWEEP};

/// Any word, or one with few bits set, as real words have.
fn word() -> impl Strategy<Value = u64> {
    let sparse = any::<[u64; 3]>().prop_map(|[a, b, c]| a & (b & c | 0x1ff << 55));
    prop_oneof![any::<u64>(), sparse]
}

/// A legal instruction on a few registers, so that many depend on one another.
fn instruction() -> impl Strategy<Value = Instr> {
    (0..11, [0..8u32, 0..8, 0..8], 0..4u8).prop_map(|(kind, registers, repeat)| {
        let [a, b, c] = registers.map(|index| r(0).plus(index));
        let binding = Binding::Fixed { sampler: 0, texture: 0 };
        let instr: Instr = match kind {
            0 | 1 => add_f(a, b.advancing(), c).unwrap().into(),
            2 => mad_f32(a, b, b, c.advancing()).unwrap().into(),
            3 => rcp(a, b).unwrap().into(),
            4 => sam(Type::F32, WriteMask::XY, a, b, binding).unwrap().into(),
            5 => ldl(Type::U32, a, b, 2).unwrap().into(),
            6 => stg(Type::U32, a, b, 2).unwrap().into(),
            7 => return cmps_f(Cond::Lt, P0, a, b).unwrap().into(),
            8 => return mova(1).unwrap().into(),
            9 => return mov(Type::F32, a.relative(), b).unwrap().into(),
            _ => return mov(Type::F32, a, b.relative()).unwrap().into(),
        };
        instr.repeated(repeat).unwrap_or(instr)
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_word_round_trips_and_is_raw_only_if_undefined(words in vec(word(), 100)) {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let listing = assert_round_trip(ISA, &bytes);
        let undefined = words.iter().filter(|word| Instr::from_bits(**word).opc().is_err());
        prop_assert_eq!(listing.matches(".raw").count(), undefined.count());
        prop_assert_eq!(Program::decode(*ISA, &bytes).unwrap().encode(), bytes);
    }

    #[test]
    fn any_bytes_are_checked_and_legalized(words in vec(word(), 0..20), odd in vec(any::<u8>(), 0..8)) {
        let mut program = Program::new(*ISA, words.into_iter().map(Instr::from_bits).collect());
        let bytes = [program.encode(), odd].concat();
        assert_round_trip(ISA, &bytes);
        prop_assert!(ISA.check(&bytes).is_sorted_by_key(|finding| finding.offset));
        program.legalize().unwrap();
        prop_assert!(program.footprint().registers <= 48);
    }

    #[test]
    fn damaged_text_is_refused_or_means_something(line in 0..4302usize, at in 0..40usize, cut in 0..3usize, typed in "[ -~é\n]{0,3}") {
        let mut text = Instr::from_le_bytes(SWEEP.as_chunks().0[line]).to_string();
        let at = at.min(text.len());
        text.replace_range(at..(at + cut).min(text.len()), &typed);
        match ISA.assemble(&text) {
            Ok(bytes) => _ = assert_round_trip(ISA, &bytes),
            Err(errors) => prop_assert!(errors.0.iter().all(|error| text.get(error.span()).is_some())),
        }
    }

    #[test]
    fn legalizing_satisfies_check_and_settles(blocks in vec((vec(instruction(), 0..6), 0..5, 0..8usize), 1..8)) {
        let mut b = Builder::new(*ISA);
        let labels: Vec<_> = (0..=blocks.len()).map(|_| b.label("block")).collect();
        for (label, (instrs, exit, target)) in labels.iter().zip(&blocks) {
            b.bind(*label);
            b.extend(instrs.iter().copied());
            let target = labels[target % labels.len()];
            match exit {
                0 => b.br(P0, target).unwrap(),
                1 => b.jump(target),
                2 => b.call(target),
                3 => b.push(ret()),
                _ => {}
            }
        }
        b.bind(labels[blocks.len()]);
        b.push(end());
        let program = b.finish_legalized().unwrap();
        prop_assert_eq!(program.check().into_iter().map(|finding| finding.reason).find(|fault| *fault != Fault::NeverEnds), None);
        let mut again = program.clone();
        again.legalize().unwrap();
        prop_assert_eq!(again, program);
    }
}
