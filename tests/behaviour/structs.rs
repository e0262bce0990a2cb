//! Accessors, fixed fields, defaults, joins, the twin and the layout.

use gpu_instr::layout::Role;
use gpu_instr::{Word, gpu_instr, i4, i10, u2, u3, u4, u5, u6, u11, u56, u60};
use proptest::prelude::*;

use crate::sample::*;

const NEW_CAT2: u64 = 2 << 61 | 1 << 42;

#[test]
fn fields_run_from_bit_zero_up() {
    const WORD: SrcGpr = {
        let mut word = SrcGpr::new().with_reg(u11!(0x405));
        word.set_abs(true);
        word
    };
    assert_eq!(WORD.to_bits(), 0x8405);
    assert_eq!((WORD.reg().get(), WORD.neg(), WORD.abs()), (0x405, false, true));
    assert!(matches!(SrcGpr::from_bits(0x8405), WORD));
}

#[test]
fn a_new_word_has_its_tags_and_must_be_fields() {
    assert_eq!(Cat2::new().to_bits(), NEW_CAT2);
    assert_eq!(Cat2::default(), Cat2::new());
}

#[test]
fn violations_and_padding_are_kept_and_reported() {
    let (violated, padded) =
        (Cat2::from_bits(NEW_CAT2 | 1 << 43), Cat2::from_bits(NEW_CAT2 | 1 << 44));
    assert_eq!((violated.must_be_ok(), violated.padding_ok()), (false, true));
    assert_eq!((padded.must_be_ok(), padded.padding_ok()), (true, false));
    assert_eq!(padded.with_dst(1).to_bits(), padded.to_bits() | 1 << 32);
    let mut names = Vec::new();
    Cat2::LAYOUT.for_each_violation(&violated.to_le_bytes(), |node| names.push(node.to_string()));
    assert_eq!(names, ["_reserved"]);
    let padding_of_a_member = Src::from_bits(0x3000);
    assert!(!Cat2::new().with_src2(padding_of_a_member).padding_ok());
}

#[test]
fn a_join_has_its_low_part_first() {
    let word = Ia1::new().with_dest_indirect_offset(i10!(-510));
    assert_eq!(word.to_bits(), 2 << 19 | 1 << 18);
    assert_eq!(word.dest_indirect_offset(), i10!(-510));
}

#[test]
fn a_join_takes_any_types_across_limbs() {
    #[gpu_instr(bits = 2)]
    struct Low(u2);

    #[gpu_instr(bits = 72)]
    struct Scattered {
        low: Low,
        _pad: u60,
        high: i4,
        #[default(1)]
        rest: u6,
        #[join(low, high)]
        #[default(Cat2Opc::FloorF)]
        opc: Result<Cat2Opc, u6>,
    }
    assert_eq!(Scattered::new().to_bits().get(), 1 << 66 | 2 << 62 | 1);
    assert_eq!(Scattered::new().with_high((-1).try_into().unwrap()).opc(), Err(u6!(61)));
    assert_eq!(Scattered::from_fields(Scattered::new().to_fields()), Scattered::new());
}

#[test]
fn defaults_and_tags_may_be_constants() {
    const FORM: u8 = 5;

    #[gpu_instr(bits = 128)]
    struct Defaults {
        #[default(Src::new().with_im(SrcImm::new()))]
        src: Src,
        #[default(-3)]
        signed: i4,
        #[default(u3::MAX)]
        typed: u3,
        #[default(true)]
        flag: bool,
        #[default(1.5)]
        float: f32,
        #[default(0xa0)]
        _pad: u56,
        #[tag(Cat2Opc::FloorF)]
        opc: Result<Cat2Opc, u6>,
        #[must_be(FORM + 1)]
        form: u5,
        #[tag(-1)]
        _minus: i4,
        #[must_be(true)]
        _one: bool,
    }
    let word = Defaults::new();
    let expected =
        0x2000 | 0xfd << 16 | 0x3fc0_0000 << 24 | 0xa0 << 56 | 9 << 112 | 6 << 118 | 0x1f << 123;
    assert_eq!(word.to_bits(), expected);
    assert_eq!((word.opc(), word.form()), (Ok(Cat2Opc::FloorF), u5!(6)));
    assert!(word.must_be_ok() && word.padding_ok());
    assert_eq!(Defaults::from(DefaultsFields::default()), word);
}

#[test]
fn the_twin_builds_a_whole_word() {
    let word = Cat2::from_fields(Cat2Fields {
        src1: SrcGpr::new().with_reg(u11!(14)).into(),
        src2: Src::from_bits(0x108e),
        dst: 14,
        repeat: u2!(3),
        opc: Ok(Cat2Opc::FloorF),
        jmp_tgt: false,
        sync: true,
    });
    assert_eq!(word.to_bits(), 0x5120_070e_108e_000e);
    let Ia1Fields { dest_indirect_offset, dest_subreg_nr, rest: _ } = Ia1::from_bits(!0).into();
    assert_eq!((dest_indirect_offset, dest_subreg_nr), (i10!(-1), u4::MAX));
}

#[test]
fn debug_shows_fields_and_whatever_is_amiss() {
    assert_eq!(
        format!("{:?}", Cat2::from_bits(0x47e0_100e_a7fd_0801)),
        "Cat2 { src1: Src { unclaimed: 0x801 }, \
         src2: Src { im: SrcImm { value: -3, neg: false, abs: true } }, dst: 14, repeat: 0, \
         _reserved: 0, _pad: 1, opc: Err(63), jmp_tgt: false, sync: false }"
    );
    assert_eq!(
        format!("{:?}", Ia1::from_bits(1 << 18).to_fields()),
        "Ia1Fields { rest: 0, dest_subreg_nr: 0, dest_indirect_offset: -512 }"
    );
}

#[test]
fn the_layout_has_every_position() {
    let rows = Cat2::LAYOUT.fields().iter().map(|f| (f.name, f.lsb, f.width(), f.role));
    assert_eq!(
        Vec::from_iter(rows),
        [
            ("src1", 0, 16, Role::Plain),
            ("src2", 16, 16, Role::Plain),
            ("dst", 32, 8, Role::Plain),
            ("repeat", 40, 2, Role::Plain),
            ("_reserved", 42, 2, Role::MustBe(1)),
            ("_pad", 44, 9, Role::Padding),
            ("opc", 53, 6, Role::Plain),
            ("jmp_tgt", 59, 1, Role::Plain),
            ("sync", 60, 1, Role::Plain),
            ("_opc_cat", 61, 3, Role::Tag(2)),
        ]
    );
    let value = Cat2::LAYOUT.find("src2.im.value").unwrap();
    assert_eq!((value.lsb, value.layout.to_string()), (16, "i11".to_owned()));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_bit_is_lost(bits: u64) {
        let word = Cat2::from_bits(bits);
        prop_assert_eq!(word.to_bits(), bits);
        let fixed = 7 << 61 | 0x7ff << 42;
        prop_assert_eq!(Cat2::from_fields(word.to_fields()).to_bits(), bits & !fixed | NEW_CAT2);
    }

    #[test]
    fn the_layout_reads_what_the_accessors_read(bits: u32) {
        let (word, place) = (Ia1::from_bits(bits), Ia1::LAYOUT.find("dest_indirect_offset").unwrap());
        prop_assert_eq!(place.read_int(&word.to_le_bytes()), Some(word.dest_indirect_offset().into()));
    }
}
