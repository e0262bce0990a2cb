//! Enums with and without holes.

use gpu_instr::{gpu_instr, u2, u5, u6};

use crate::sample::{Cat2, Cat2Opc};

#[gpu_instr(bits = 2)]
pub enum Channel {
    X,
    Y,
    Z,
    W,
}

#[test]
fn an_enum_without_holes_always_reads() {
    for (number, channel) in (0..).zip([Channel::X, Channel::Y, Channel::Z, Channel::W]) {
        assert_eq!(Channel::from_bits(u2::new(number).unwrap()), channel);
        assert_eq!(channel.to_bits().get(), number);
    }
    assert_eq!(size_of::<Channel>(), 1);
}

#[test]
fn a_hole_reads_as_its_number() {
    assert_eq!(Cat2Opc::from_bits(u6!(9)), Ok(Cat2Opc::FloorF));
    assert_eq!(Cat2Opc::from_bits(u6!(2)), Err(u6!(2)));
    let word = Cat2::from_bits(!0);
    assert_eq!(word.opc(), Err(u6::MAX));
    assert_eq!(word.with_opc(Cat2Opc::MinF).to_bits(), !(62 << 53));
}

#[test]
fn every_number_reads_as_its_variant_through_a_table() {
    #[gpu_instr(bits = 8)]
    enum Sparse {
        A = 200,
        B = 1,
        C = 9,
        D = 255,
    }

    macro_rules! dense {
        ($($variant:ident)*) => { #[gpu_instr(bits = 5)] enum Dense { $($variant),* } };
    }
    dense!(A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Aa Bb Cc Dd Ee Ff);

    for number in 0..=u8::MAX {
        let expected = if matches!(number, 200 | 1 | 9 | 255) { Ok(number) } else { Err(number) };
        assert_eq!(Sparse::from_bits(number).map(Sparse::to_bits), expected);
        assert_eq!(Dense::from_bits(u5::wrapping_new(number)) as u8, number % 32);
    }
}

#[test]
fn the_default_is_the_marked_variant_or_zero_or_the_first() {
    #[gpu_instr(bits = 2)]
    #[derive(Default)]
    enum Marked {
        A,
        #[default]
        B,
    }

    #[gpu_instr(bits = 2)]
    enum Zero {
        A = 3,
        B = 0,
    }

    #[gpu_instr(bits = 2)]
    enum First {
        A = 2,
        B = 1,
    }

    #[gpu_instr(bits = 6)]
    struct All {
        marked: Result<Marked, u2>,
        zero: Result<Zero, u2>,
        first: Result<First, u2>,
    }

    assert_eq!(
        (Marked::default(), Zero::default(), First::default()),
        (Marked::B, Zero::B, First::A)
    );
    assert_eq!(All::new().to_bits().get(), 0b10_00_01);
}

#[test]
fn discriminants_may_be_computed_or_take_64_bits() {
    const BASE: isize = 4;

    #[gpu_instr(bits = 6)]
    enum Computed {
        A = BASE,
        B,
        C = 1 << 5,
    }

    #[gpu_instr(bits = 64)]
    enum Magic {
        Top = 0xffff_ffff_ffff_ffff,
    }

    assert_eq!(Computed::from_bits(u6!(5)), Ok(Computed::B));
    assert_eq!(Computed::LAYOUT.variants()[2].value, 32);
    assert_eq!((Magic::from_bits(!0), Magic::from_bits(1)), (Ok(Magic::Top), Err(1)));
}
