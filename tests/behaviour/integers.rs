//! `uN` and `iN` as values.

use gpu_instr::{i1, i5, i10, i127, u3, u5, u11, u127};

#[test]
fn try_from_accepts_exactly_the_range() {
    for value in -3000..3000_i32 {
        assert_eq!(
            u11::try_from(value).ok().map(i32::from),
            (0..2048).contains(&value).then_some(value)
        );
        assert_eq!(
            i10::try_from(value).ok().map(i32::from),
            (-512..512).contains(&value).then_some(value)
        );
        assert_eq!(i1::try_from(value).is_ok(), matches!(value, -1 | 0));
    }
    for value in 0..=u8::MAX {
        assert_eq!(i5::try_from(value).is_ok(), value < 16);
        assert_eq!(u5::try_from(value.cast_signed()).is_ok(), value < 32);
    }
    assert!(u127::try_from(-1_i128).is_err() && i127::try_from(u128::MAX).is_err());
}

#[test]
fn an_error_has_the_value_and_the_range() {
    let error = i10::try_from(512_u64).unwrap_err();
    assert_eq!((error.value(), error.min(), error.max()), (Some(512), -512, 511));
    assert_eq!(error.to_string(), "512 does not fit i10 (-512 to 511)");
    assert_eq!(u8::try_from(u11::MAX).unwrap_err().to_string(), "2047 does not fit u8 (0 to 255)");
}

#[test]
fn from_widens_and_only_wrapping_truncates() {
    assert_eq!((u5::from(u3::MAX), i5::from(u3::MAX)), (u5!(7), i5!(7)));
    assert_eq!((i10::from(i5::MIN), u11::from(255_u8)), (i10!(-16), u11!(255)));
    assert_eq!((u3::new(8), u3::wrapping_new(9), i5::wrapping_new(16)), (None, u3!(1), i5::MIN));
}

#[test]
fn a_literal_macro_takes_a_negated_constant() {
    const STEP: i16 = 3;
    let values = [i10!(-STEP), i10!(-STEP * 2), i10!(-(STEP + 1)), i10!(-512)];
    assert_eq!(values.map(i10::get), [-3, -6, -4, -512]);
}

#[test]
fn a_negative_value_prints_only_its_own_bits() {
    assert_eq!(format!("{0} {0:#x} {0:b}", i10!(-3)), "-3 0x3fd 1111111101");
}
