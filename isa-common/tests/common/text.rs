//! The sink and the cursor, against `core::fmt` and against each other.

use isa_common::{AsmErrors, Cursor, ListOptions, Sink, f16};

fn printed(print: impl FnOnce(&mut Sink<'_>)) -> String {
    let mut text = String::new();
    Sink::run(&mut text, ListOptions::default(), print).unwrap();
    text
}

/// Numbers of every length.
fn numbers() -> impl Iterator<Item = u64> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..20_000).map(move |_| rng.u64(..) >> rng.u32(..64)).chain([0, 999, 1000, u64::MAX, 1 << 63])
}

#[test]
fn integers_print_as_rust_prints_them_across_buffer_ends() {
    let long = "é".repeat(3000);
    let ours = printed(|out| {
        for n in numbers() {
            out.unsigned(n).str(" ").signed(n.cast_signed()).char('→').hex(n, 4).upper_hex(n, 1);
            out.str_if(n % 1000 == 7, &long).newline();
        }
    });
    let tail = |n| if n % 1000 == 7 { &long[..] } else { "" };
    let rusts: Vec<_> =
        numbers().map(|n| format!("{n} {}→{n:04x}{n:X}{}\n", n.cast_signed(), tail(n))).collect();
    assert!(ours == rusts.concat());
}

#[test]
fn floats_read_back_with_every_bit() {
    macro_rules! assert_kept {
        ($float:ident, $bits:expr) => {
            let text = printed(|out| _ = out.float($float::from_bits($bits)));
            assert_eq!(
                Cursor::new(&text, None).float::<$float>().unwrap().to_bits(),
                $bits,
                "{text}"
            );
        };
    }
    for bits in 0..=u16::MAX {
        assert_kept!(f16, bits);
    }
    for bits in numbers().flat_map(|n| [n, !n]) {
        assert_kept!(f32, bits as u32);
        assert_kept!(f64, bits);
    }
}

#[test]
fn a_number_that_does_not_fit_is_an_error() {
    let source = "255\r\n256\r-1\n\t0x100 // é\n99999999999999999999999\nx\n/* open";
    let errors =
        Cursor::new(source, None).statements(|line| line.integer::<u8>("the byte").map(drop));
    assert_eq!(
        AsmErrors::new(source, errors).to_string(),
        "2:1: 256 does not fit the byte, which takes 0 to 255\n\
         3:1: -1 does not fit the byte, which takes 0 to 255\n\
         4:2: 0x100 does not fit the byte, which takes 0 to 255\n\
         5:1: 99999999999999999999999 does not fit the byte, which takes 0 to 255\n\
         6:1: expected a number for the byte, found `x`\n\
         7:1: this comment is never closed with `*/`"
    );
    for float in ["1e39", "1e-46"] {
        let error = Cursor::new(float, None).float::<f32>().unwrap_err();
        assert_eq!(
            error.kind().to_string(),
            format!("{float} is outside the range of a 32-bit float")
        );
    }
}

#[test]
fn bursts_keep_text_and_columns_across_chunks() {
    let text = printed(|out| {
        for _ in 0..2000 {
            let name = isa_common::Text::<16>::new("mov");
            out.burst(|burst| _ = burst.put(&name).str_if(false, "!").newline().str("ab"));
            out.pad_to(4);
        }
    });
    assert_eq!(text, "mov\nab  ".repeat(2000));
}

#[test]
fn numbers_at_the_ends_of_the_tables() {
    for n in [0u64, 15, 16, 255, 256, 999, 1000, 1009, 1010, 1100, 20_099, 999_999, 1_000_000] {
        let text = printed(|out| _ = out.unsigned(n).str(" ").hex(n, 1).str(" ").upper_hex(n, 2));
        assert_eq!(text, format!("{n} {n:x} {n:02X}"));
    }
}

#[test]
fn a_burst_fills_to_a_length_with_one_space_at_least() {
    let word = isa_common::Text::<4>::new("word");
    let filled = |is_there, len| {
        printed(|out| _ = out.burst(|out| _ = out.put_if(is_there, &word).fill::<8>(len)))
    };
    assert_eq!([filled(true, 6), filled(true, 4), filled(true, 0)], ["word  ", "word ", "word "]);
    assert_eq!(filled(false, 200), " ".repeat(8));
}

#[test]
fn recent_texts_are_right_when_keys_collide_or_chunks_end() {
    // Some are too long to keep.
    let keys = || (0..20_000).map(|n: u64| (n / 3 % 11).pow(9));
    let mut recent = isa_common::text::Recent::<8, 2>::NONE;
    let text = printed(|out| {
        for key in keys() {
            recent.put(out, key, |out| _ = out.str("<").unsigned(key).str(">"));
        }
    });
    assert!(text == keys().map(|key| format!("<{key}>")).collect::<String>());
}

#[test]
fn a_mark_takes_back_1024_bytes_wherever_it_stands() {
    let text = printed(|out| {
        for _ in 0..2000 {
            let mark = out.str("kept").newline().mark();
            (0..1024).for_each(|_| _ = out.str("x"));
            out.erase_since(mark);
        }
    });
    assert!(text == "kept\n".repeat(2000));
}
