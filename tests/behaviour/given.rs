//! The ways to spell the value of `#[tag]`, `#[must_be]` and `#[default]`.

use gpu_instr::{Word, gpu_instr, i3, i5, u3, u5, u40, u70};

#[gpu_instr(bits = 3)]
enum Category {
    Flow,
    Alu = 2,
}

#[gpu_instr(bits = 5)]
struct Offset(i5);

const TYPED: u3 = u3!(5);
const BYTE: u8 = 3;
const NEGATIVE: i32 = -2;

/// The bits of a new word that has just this field.
macro_rules! new_bits {
    ($bits:literal, #[$($attribute:tt)*] $name:ident: $($type:tt)*) => {{
        #[gpu_instr(bits = $bits)]
        struct One { #[$($attribute)*] $name: $($type)* }
        assert!(One::new().must_be_ok());
        u128::from(One::new().to_bits())
    }};
}

#[test]
fn a_fixed_value_may_have_the_fields_type() {
    assert_eq!(new_bits!(3, #[tag(TYPED)] _form: u3), 5);
    assert_eq!(new_bits!(3, #[tag(u3!(2))] _form: u3), 2);
    assert_eq!(new_bits!(3, #[must_be(i3::MIN)] _sign: i3), 4);
    assert_eq!(new_bits!(70, #[must_be(u70::MAX)] _ones: u70), (1 << 70) - 1);
    assert_eq!(new_bits!(5, #[must_be(Offset(i5!(-1)))] _back: Offset), 31);
    assert_eq!(new_bits!(3, #[tag(Category::Alu)] _category: Category), 2);
}

#[test]
fn a_value_may_be_any_integer_or_a_variant() {
    enum NotCopy {
        Six = 6,
    }

    assert_eq!(new_bits!(3, #[tag(NotCopy::Six)] _form: u3), 6);
    assert_eq!(new_bits!(3, #[tag(BYTE + 1)] _form: u3), 4);
    assert_eq!(new_bits!(3, #[tag(Category::Alu)] _form: u3), 2);
    assert_eq!(new_bits!(3, #[must_be(NEGATIVE)] _sign: i3), 6);
    assert_eq!(new_bits!(5, #[must_be(NEGATIVE)] _back: Offset), 30);
    assert_eq!(new_bits!(3, #[default(BYTE)] count: u3), 3);
    assert_eq!(new_bits!(3, #[default(TYPED)] count: u3), 5);
}

#[test]
fn arithmetic_on_literals_is_not_limited_to_i32() {
    assert_eq!(new_bits!(32, #[tag(1 << 31)] _magic: u32), 1 << 31);
    assert_eq!(new_bits!(40, #[must_be(4 << 30 | 1)] _magic: u40), 4 << 30 | 1);
    assert_eq!(new_bits!(5, #[default(1 << 4)] count: u5), 16);
    assert_eq!(new_bits!(128, #[default(1 << 127)] top: u128), 1 << 127);
}

#[test]
fn a_value_may_be_the_words_own_constant() {
    #[gpu_instr(bits = 8)]
    struct Own {
        #[tag(Self::FORM)]
        _form: u8,
    }

    impl Own {
        const FORM: u8 = 7;
    }

    assert_eq!(Own::new().to_bits(), 7);
}

#[test]
fn reserved_arrays_of_any_width_must_be_zero() {
    #[gpu_instr(bits = 512)]
    struct Descriptor {
        format: u32,
        #[must_be(0)]
        _reserved: [u32; 7],
        _pad: [u64; 4],
    }

    let violations = |word: Descriptor| {
        let mut count = 0;
        Descriptor::LAYOUT.for_each_violation(&word.to_le_bytes(), |_| count += 1);
        (word.must_be_ok(), count)
    };
    let clean = Descriptor::new().with_format(9);
    assert_eq!(format!("{clean:?}"), "Descriptor { format: 9 }");
    assert_eq!(violations(clean), (true, 0));
    let mut bytes = clean.to_le_bytes();
    bytes[31] = 0x80;
    assert_eq!(violations(Descriptor::from_le_bytes(bytes)), (false, 1));
}
