use gpu_instr::{Modular, gpu_instr, i5, u2, u3, u70};
use modular_bitfield::Specifier;
use modular_bitfield::prelude::*;

#[test]
fn their_types_are_our_fields() {
    #[derive(Specifier, Debug, PartialEq)]
    #[bits = 2]
    enum Holes {
        A = 1,
        B = 2,
    }

    #[bitfield(bits = 8)]
    #[derive(Specifier)]
    struct Nested {
        #[skip]
        __: B3,
        high: B5,
    }

    #[gpu_instr(bits = 83)]
    struct Ours {
        holes: Modular<Holes>,
        number: Modular<B3>,
        nested: Modular<Nested>,
        wide: Modular<B70>,
    }

    let word = Ours::new()
        .with_holes(Modular::new(Holes::B).unwrap())
        .with_number(Modular::new(5).unwrap())
        .with_nested(Modular::new(Nested::new().with_high(1)).unwrap())
        .with_wide(Modular::new(1 << 69).unwrap());
    assert_eq!(word.to_bits().get(), 1 << 82 | 1 << 8 | 5 << 2 | 2);
    assert_eq!((word.holes().get(), word.number().get()), (Ok(Holes::B), Ok(5)));
    assert_eq!((word.nested().get().unwrap().high(), word.wide().get()), (1, Ok(1 << 69)));
    assert!(Ours::new().holes().get().is_err());
    assert!(Modular::<B3>::new(8).is_err());
}

#[test]
fn our_types_are_their_fields() {
    #[gpu_instr(bits = 2)]
    enum Holes {
        A = 1,
        B = 2,
    }

    #[gpu_instr(bits = 3)]
    union Either {
        number: u3,
        flags: [bool; 3],
    }

    #[gpu_instr(bits = 72)]
    struct Wide {
        low: u70,
        high: u2,
    }

    #[bitfield]
    struct Theirs {
        holes: Holes,
        signed: i5,
        either: Either,
        wide: Wide,
        rest: B6,
    }

    let word = Theirs::new()
        .with_holes(Holes::B)
        .with_signed(i5!(-3))
        .with_either(Either::new().with_number(u3!(1)))
        .with_wide(Wide::new().with_high(u2!(2)));
    assert_eq!((word.holes(), word.signed(), word.rest()), (Holes::B, i5!(-3), 0));
    assert_eq!((word.either().flags(), word.wide().high()), ([true, false, false], u2!(2)));
    assert_eq!(word.into_bytes(), [0xf6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]);
    assert!(Theirs::new().holes_or_err().is_err());
}
