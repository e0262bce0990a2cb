//! Surroundings and names that trip up macros. More are in `outside` and `ui`.

use gpu_instr::{gpu_instr, set, u1, u2, u3, u4, u7};

#[test]
fn fields_may_have_awkward_names() {
    #[gpu_instr(bits = 16)]
    struct Awkward {
        value: u2,
        offset: u2,
        bits: u2,
        r#type: u2,
        r#ref: bool,
        fields: bool,
        limbs: bool,
        raw: bool,
        kind: bool,
        clone: bool,
        r#in: bool,
        f: bool,
        #[join(r#in, f)]
        joined: u2,
    }
    let mut word = Awkward::new().with_value(u2!(1)).with_offset(u2!(2)).with_bits(u2!(3));
    word.set_ref(true);
    set!(word.r#type = u2!(1));
    assert_eq!(word.with_joined(u2!(2)).to_bits(), 0b1000_0001_0111_1001);
    assert_eq!((word.r#type(), word.to_fields().r#ref), (u2!(1), true));
    assert!(format!("{word:?}").contains("bits: 3, type: 1, ref: true"));
}

#[test]
#[allow(dead_code)]
fn local_names_do_not_disturb() {
    type Result<T> = std::result::Result<T, ()>;
    struct Option;
    enum Shadows {
        Some,
        None,
        Ok,
        Err,
    }
    #[allow(unused_imports)]
    use Shadows::*;
    trait Default {}
    trait From {}
    struct Word;
    struct Layout;
    mod core {}

    #[gpu_instr(bits = 2)]
    enum Holes {
        A = 1,
    }

    #[gpu_instr(bits = 3)]
    struct Inner {
        holes: Result<Holes, u2>,
        #[tag(1)]
        _tag: u1,
    }

    #[gpu_instr(bits = 3, tagged)]
    union Outer {
        inner: Inner,
    }

    assert_eq!(Outer::new().to_bits(), u3!(5));
    assert!(Outer::from_le_bytes([8]).is_none());
}

pub type Nibble = u4;

#[test]
fn a_macro_may_supply_every_part() {
    macro_rules! declare {
        ($(#[$meta:meta])* $vis:vis $name:ident $bits:expr, $field:ident: $ty:ty, $tag:expr, $at:literal) => {
            $(#[$meta])*
            #[gpu_instr(bits = $bits)]
            $vis struct $name {
                $vis $field: $ty,
                #[at($at)] #[tag($tag)] _tag: ::gpu_instr::i2,
                own: $crate::manners::Nibble,
            }
        };
    }
    declare!(#[doc = "Declared."] pub(crate) Declared 9, low: u3, -1, 3);
    assert_eq!(
        Declared::new().with_low(u3!(2)).with_own(u4!(1)).to_bits().get(),
        1 << 5 | 3 << 3 | 2
    );
}

#[test]
fn cfg_chooses_fields_members_and_variants() {
    #[gpu_instr(bits = 1)]
    enum Mode {
        #[cfg(not(test))]
        Absent,
        A,
        #[cfg(test)]
        B,
    }

    #[gpu_instr(bits = 8)]
    struct Chosen {
        #[cfg(not(test))]
        absent: Missing,
        #[cfg(test)]
        #[cfg(any(unix, not(unix)))]
        mode: Mode,
        #[cfg_attr(test, default(5), at(1))]
        #[cfg_attr(not(test), default(6))]
        rest: u7,
    }

    #[gpu_instr(bits = 8)]
    union Either {
        #[cfg(false)]
        chosen: u16,
        #[cfg(true)]
        chosen: Chosen,
    }

    assert_eq!(Either::new().chosen().with_mode(Mode::B).to_bits(), 0b1011);
}
