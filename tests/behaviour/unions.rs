//! Views, tags, shared fields and `set!`.

use gpu_instr::{gpu_instr, i11, set, u1, u2, u3, u5, u6, u11, u12, u61, u62};

use crate::sample::*;

#[gpu_instr(bits = 32)]
union Plain {
    ia1: Ia1,
    d: i32,
    f: f32,
    bytes: [u8; 4],
}

#[test]
fn members_are_views_of_the_same_bits() {
    let word = Plain::new().with_f(-2.0);
    assert_eq!((word.d(), word.bytes()), (-0x4000_0000, [0, 0, 0, 0xc0]));
    assert_eq!(word.ia1().dest_subreg_nr().get(), 12);
    assert_eq!(Plain::from(word.ia1()), word);
    let signalling_nan = 0x7fa0_0001;
    assert_eq!(Plain::from_bits(signalling_nan).f().to_bits(), signalling_nan);
}

#[test]
fn kind_follows_the_tags_for_every_word() {
    for bits in 0..=u16::MAX {
        let expected = match bits >> 11 & 7 {
            0 => SrcKind::Gpr(SrcGpr::from_bits(bits)),
            2 | 3 | 6 | 7 => SrcKind::C(SrcConst::from_bits(bits)),
            4 => SrcKind::Im(SrcImm::from_bits(bits)),
            _ => SrcKind::Unclaimed,
        };
        assert_eq!(Src::from_bits(bits).kind(), expected);
        let member = Src::LAYOUT.active_member(&bits.to_le_bytes());
        assert_eq!(member.is_none(), expected == SrcKind::Unclaimed);
    }
}

#[test]
fn a_shared_field_is_that_of_every_member() {
    let word = Src::from(SrcImm::new()).with_neg(true);
    assert!(matches!(word.kind(), SrcKind::Im(im) if im.neg()));
}

#[test]
fn tags_of_nested_unions_are_compared_leaf_by_leaf() {
    macro_rules! leaves {
        ($($name:ident $tag:literal)*) => {$(
            #[gpu_instr(bits = 8)]
            struct $name { payload: u6, #[tag($tag)] _tag: u2 }
        )*};
    }
    leaves!(Zero 0 One 1 Three 3);

    // No single mask tells these two from `One`.
    #[gpu_instr(bits = 8, tagged)]
    union Ends {
        zero: Zero,
        #[default]
        three: Three,
    }

    #[gpu_instr(bits = 8, tagged)]
    union Any {
        both_ends: Ends,
        one: One,
        #[fallback]
        raw: u8,
    }

    assert_eq!(Any::new().to_bits(), 0xc0);
    assert_eq!(Any::from_bits(0x01).kind(), AnyKind::BothEnds(Ends::from_bits(0x01)));
    assert_eq!(Any::from_bits(0x41).kind(), AnyKind::One(One::from_bits(0x41)));
    assert_eq!(Any::from_bits(0x81).kind(), AnyKind::Raw(0x81));
    assert_eq!(Any::from_bits(0xc1).kind(), AnyKind::BothEnds(Ends::from_bits(0xc1)));
}

#[test]
fn unions_nest_at_any_offset_and_tags_sit_in_any_limb() {
    #[gpu_instr(bits = 80)]
    struct WithSource {
        _pad: u61,
        src: Src,
        #[tag(5)]
        _tag: u3,
    }

    #[gpu_instr(bits = 80)]
    struct Other {
        low: u62,
        #[tag(0)]
        _across: u5,
        rest: u12,
        #[tag(0)]
        _top: u1,
    }

    #[gpu_instr(bits = 80, tagged)]
    union Long {
        with_source: WithSource,
        other: Other,
    }

    let mut word = Long::new();
    set!(word.with_source.src.im = SrcImm::new().with_value(i11!(-1)));
    assert_eq!(word.to_bits().get(), 5 << 77 | 0x27ff << 61);
    assert!(matches!(word.kind(), LongKind::WithSource(_)));
    assert!(matches!(Long::from(Other::new()).kind(), LongKind::Other(_)));
    set!(word.other.low = u62::ZERO);
    assert_eq!(word.to_bits().get(), 5 << 77 | 0x27fe << 61);
}

#[test]
fn a_deep_write_leaves_tags_alone() {
    let mut word = Cat2::new();
    set!(word.src2.im.value = i11!(5));
    assert_eq!(word.src2().kind(), SrcKind::Gpr(SrcGpr::new().with_reg(u11!(5))));
    set!(word.src2.im = word.src2().im().to_fields().into());
    assert!(matches!(word.src2().kind(), SrcKind::Im(_)));
}

#[test]
fn set_takes_references_and_places_and_evaluates_each_once() {
    const fn through(word: &mut Cat2) {
        set!(word.src1.neg = true);
    }
    let (mut words, mut next) = ([Cat2::new(); 2], 0..);
    through(&mut words[1]);
    set!((words[next.next().unwrap()]).dst = 7);
    set!(words[next.next().unwrap()].dst = words[0].dst() + 1);
    assert_eq!(words.map(|word| (word.dst(), word.src1().neg())), [(7, false), (8, true)]);
}

#[test]
fn a_struct_without_tags_is_known_by_its_tagged_union() {
    #[gpu_instr(bits = 3)]
    struct Zero {
        flag: bool,
        #[tag(0)]
        _form: u2,
    }

    #[gpu_instr(bits = 3)]
    struct One {
        flag: bool,
        #[tag(1)]
        _form: u2,
    }

    #[gpu_instr(bits = 3, tagged)]
    union Operand {
        zero: Zero,
        one: One,
    }

    #[gpu_instr(bits = 8)]
    struct Wrapper {
        dst: u5,
        operand: Operand,
    }

    #[gpu_instr(bits = 8)]
    struct Two {
        dst: u6,
        #[tag(2)]
        _form: u2,
    }

    #[gpu_instr(bits = 8, tagged)]
    union Outer {
        wrapper: Wrapper,
        two: Two,
    }

    for bits in 0..=u8::MAX {
        let expected =
            [Some("wrapper"), Some("wrapper"), Some("two"), None][usize::from(bits >> 6)];
        let kind = match Outer::from_bits(bits).kind() {
            OuterKind::Wrapper(_) => Some("wrapper"),
            OuterKind::Two(_) => Some("two"),
            OuterKind::Unclaimed => None,
        };
        let member = Outer::LAYOUT.active_member(&[bits]).map(|member| member.name);
        assert_eq!((kind, member), (expected, expected));
    }
}
