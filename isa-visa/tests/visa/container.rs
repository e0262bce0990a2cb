//! Whole files: every format, unusual arrangements and damage.

use isa_common::testing;
use isa_visa::program::{EncodeError, Undecodable, Version};
use isa_visa::{Isa, ListOptions, Program, Target};

use crate::{program, samples};

const SKL: Target = Target::Skl;
/// Where the header of a format 4.1 file with one kernel named `k` has its offsets and sizes.
const OFFSET_AT: usize = 11;
const SIZE_AT: usize = 15;
const INPUT_OFFSET_AT: usize = 19;
const HEADER_END: usize = 32;

fn small() -> Vec<u8> {
    program(SKL, "ret (M1, 1)").encode().unwrap()
}

fn add(bytes: &mut [u8], at: usize, amount: u32) {
    let field = bytes[at..].first_chunk_mut().unwrap();
    *field = u32::from_le_bytes(*field).wrapping_add(amount).to_le_bytes();
}

fn damage(change: impl FnOnce(&mut Vec<u8>)) -> (usize, Undecodable) {
    let mut bytes = small();
    change(&mut bytes);
    let error = Program::decode(SKL, &bytes).unwrap_err();
    assert!(SKL.listing(&bytes).is_err());
    (error.offset, error.reason)
}

#[test]
fn intels_files_read_and_write_back() {
    for sample in samples() {
        let program = Program::decode(sample.target, &sample.bytes).unwrap();
        assert!(program.encode().unwrap() == sample.bytes, "{:?}", sample.path);
        assert_eq!(program.to_string(), sample.target.listing(&sample.bytes).unwrap());
    }
}

#[test]
fn functions_and_gen_code_are_kept() {
    let bytes = include_bytes!("data/skl/own-calls-stackcalls-calls-simd16.bin");
    let program = Program::decode(SKL, bytes).unwrap();
    assert_eq!(program.version, Version::V3_6);
    assert!(
        !program.routines[0].gen_binaries[0].code.is_empty() && !program.routines[1].is_kernel()
    );
    let routines = SKL.routines(bytes, ListOptions::default()).unwrap();
    let (names, texts): (Vec<_>, Vec<_>) = routines.map(Result::unwrap).unzip();
    assert!(names.iter().map(String::as_bytes).eq(program.routines.iter().map(|r| &r.name[..])));
    assert!(texts[1].contains(".global_function") && !texts[1].contains(".kernel "));
    assert_eq!(texts.concat(), SKL.listing(bytes).unwrap());
}

#[test]
fn every_format_holds_the_same_program() {
    let mut program = program(
        SKL,
        ".input f offset=32|FILE \"a.cl\"|lifetime.start f|gather4_typed.RA (M1, 8) T6 u.0 u.32 %null.0 %null.0 f.0
         sample_l.pixel_null_mask.RG (M1, 8) 0xf10:uw S0 T6 f.0 f.32 f.64
         raw_sends.0.1.0.0 (M1, 8) 0x4c:ud 0x0:ud u.0 %null.0 %null.0",
    );
    let mut sizes = Vec::new();
    for version in Version::ALL {
        program.version = *version;
        let bytes = program.encode().unwrap();
        let again = Program::decode(SKL, &bytes).unwrap();
        assert_eq!((again.version, &again.routines), (*version, &program.routines));
        sizes.push(bytes.len());
    }
    // The fields that 3.2, 3.4, 3.5, 3.6, 3.7 and 4.0 add or widen.
    let growth: Vec<_> = sizes.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!(growth, [6, 0, 66, 3, 1, 1, 0, 0, 1, 0]);
}

#[test]
fn what_a_format_cannot_hold_is_an_error() {
    let encode = |version, lines| {
        let mut program = program(SKL, lines);
        program.version = version;
        assert!(program.check().iter().any(|finding| finding.is_error()));
        program.encode().unwrap_err()
    };
    let error =
        encode(Version::V3_1, "(P1) gather4_typed.R (M1, 8) T6 u.0 %null.0 %null.0 %null.0 f.0");
    assert_eq!(error.to_string(), "format 3.1 has no place for the predicate of a typed access");
    let error =
        encode(Version::V3_5, "raw_sends.10.1.0.0 (M1, 8) 0x4c:ud 0x0:ud u.0 %null.0 %null.0");
    assert!(matches!(error, EncodeError::NoPlace { .. }));
    let error = encode(Version::V3_3, "sample_l.R (M1, 8) 0x10000:ud S0 T6 f.0 f.32");
    assert_eq!(error.to_string(), "the texel offset is 65536, but format 3.3 holds at most 65535");
}

#[test]
fn gaps_and_a_tail_survive() {
    let mut bytes = small();
    bytes.splice(HEADER_END..HEADER_END, *b"gap");
    add(&mut bytes, OFFSET_AT, 3);
    add(&mut bytes, INPUT_OFFSET_AT, 3);
    bytes.extend(b"tail");
    assert_eq!(Program::decode(SKL, &bytes).unwrap().encode().unwrap(), bytes);
}

#[test]
fn damage_is_named_with_its_offset() {
    let last = small().len() - 4;
    assert_eq!(damage(|bytes| bytes[0] = b'X'), (0, Undecodable::Magic));
    assert_eq!(damage(|bytes| bytes[5] = 2), (4, Undecodable::Version(4, 2)));
    assert_eq!(damage(|bytes| bytes[last] = 0x3b), (last, Undecodable::Opcode(0x3b)));
    assert!(matches!(damage(|bytes| bytes[last] = 0x01), (_, Undecodable::Cut("routine"))));
    assert!(matches!(
        damage(|bytes| add(bytes, SIZE_AT, 1)),
        (OFFSET_AT, Undecodable::Outside { .. })
    ));
    assert!(matches!(
        damage(|bytes| add(bytes, OFFSET_AT, u32::MAX)),
        (_, Undecodable::Overlap(HEADER_END))
    ));
    assert!(matches!(
        damage(|bytes| add(bytes, INPUT_OFFSET_AT, 1)),
        (_, Undecodable::Misplaced { .. })
    ));
    assert!(matches!(
        damage(|bytes| add(bytes, HEADER_END, 1 << 31)),
        (HEADER_END, Undecodable::Count { what: "strings", .. })
    ));
}

#[test]
fn every_cut_file_is_refused() {
    let bytes = small();
    for len in 0..bytes.len() {
        assert!(Program::decode(SKL, &bytes[..len]).is_err());
        assert!(!testing::list(&SKL, &bytes[..len]).1);
    }
}

#[test]
fn explain_places_the_packed_words() {
    let bytes = [0x29, 0x03, 0, 0, 0, 32, 0, 0, 0, 0, 0, 0, 2, 5, 7, 0, 0, 0x80, 0x3f, 0xff];
    let reading = &SKL.explain(&bytes).unwrap()[0];
    assert_eq!((&*reading.text, reading.len), ("mov (M1, 8) V32(0,0)<1> 0x3f800000:f", 19));
    let words: Vec<_> = reading
        .words
        .iter()
        .filter(|word| !word.layout.name.is_empty())
        .map(|word| (word.layout.name, word.lsb / 8))
        .collect();
    assert_eq!(
        words,
        [
            ("Exec", 1),
            ("Predicate", 2),
            ("OperandTag", 4),
            ("Region", 11),
            ("OperandTag", 13),
            ("TypeAlign", 14),
            ("f32", 15)
        ]
    );
}
