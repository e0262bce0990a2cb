//! Floats as text, with every bit kept.

use half::f16;

use super::{AsmError, AsmErrorKind, Cursor, Sink};

/// A float type that listings print and parse: [`f16`](struct@f16), `f32` or `f64`.
pub trait Float: Copy {
    #[doc(hidden)]
    fn print(self, out: &mut Sink<'_>, point_zero: bool);
    #[doc(hidden)]
    fn parse(cursor: &mut Cursor<'_>) -> Result<Self, AsmError>;
}

macro_rules! float {
    ($float:ty, $bits:ty, printed as $wide:ty, $narrow:expr) => {
        impl Float for $float {
            fn print(self, out: &mut Sink<'_>, point_zero: bool) {
                if self.is_nan() {
                    let quiet: $bits = 1 << (Self::MANTISSA_DIGITS - 2);
                    let mantissa = self.to_bits() % (2 * quiet);
                    out.str_if(self.is_sign_negative(), "-").str("nan");
                    if mantissa != quiet && !out.is_plain() {
                        out.str("(0x").hex(mantissa, 1).str(")");
                    }
                    return;
                }
                let wide = <$wide>::from(self);
                // Most constants in shaders are small whole numbers.
                let whole = wide as i16;
                if <$wide>::from(whole).to_bits() == wide.to_bits() {
                    out.signed(whole).str_if(point_zero, ".0");
                    return;
                }
                let mut buffer = zmij::Buffer::new();
                let text = buffer.format(wide);
                let short = text.strip_suffix(".0").filter(|_| !point_zero);
                out.str(short.unwrap_or(text));
            }

            fn parse(cursor: &mut Cursor<'_>) -> Result<Self, AsmError> {
                let start = cursor.position();
                let negative = cursor.sign();
                let magnitude = if cursor.eat_word("nan") {
                    let quiet: $bits = 1 << (Self::MANTISSA_DIGITS - 2);
                    let mut mantissa = quiet;
                    if cursor.eat("(") {
                        mantissa = cursor.integer_in("a NaN's mantissa", 1..=2 * quiet - 1)?;
                        cursor.expect(")")?;
                    }
                    Self::from_bits(Self::INFINITY.to_bits() | mantissa)
                } else if cursor.eat_word("inf") || cursor.eat_word("infinity") {
                    Self::INFINITY
                } else {
                    let digits = cursor.decimal();
                    let Ok(wide) = digits.text.parse::<$wide>() else {
                        cursor.rewind(start);
                        return Err(cursor.expected("a float"));
                    };
                    let value: Self = $narrow(wide);
                    if value.is_infinite() || (value.to_bits() == 0 && !is_zero(digits.text)) {
                        let kind = AsmErrorKind::FloatRange {
                            found: digits.text.into(),
                            bits: <$bits>::BITS,
                        };
                        return Err(cursor.error_since(start, kind));
                    }
                    value
                };
                Ok(if negative { -magnitude } else { magnitude })
            }
        }
    };
}

float!(f16, u16, printed as f32, f16::from_f32);
float!(f32, u32, printed as f32, core::convert::identity);
float!(f64, u64, printed as f64, core::convert::identity);

fn is_zero(digits: &str) -> bool {
    let mut mantissa = digits.bytes().take_while(|byte| !matches!(byte, b'e' | b'E'));
    mantissa.all(|byte| matches!(byte, b'0' | b'.'))
}
