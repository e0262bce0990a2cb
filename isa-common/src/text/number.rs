//! Numbers in assembly text. None is ever truncated.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use gpu_instr::{FieldType, Layout};

use super::{AsmError, AsmErrorKind, Cursor, Float, Token, is_word_byte};

/// The numbers that a field of this type holds.
pub const fn range_of(layout: &Layout) -> RangeInclusive<i128> {
    let spare = i128::BITS.saturating_sub(layout.bits);
    if layout.is_signed() {
        i128::MIN >> spare..=i128::MAX >> spare
    } else {
        0..=i128::MAX >> spare.saturating_sub(1)
    }
}

impl<'s> Cursor<'s> {
    /// Takes an integer that fits `T`: decimal or `0x` hex, with an optional sign.
    ///
    /// `what` names the field in the error: "the offset".
    ///
    /// # Errors
    /// No number is next, or it doesn't fit.
    #[inline]
    pub fn integer<T: FieldType + TryFrom<i128>>(&mut self, what: &str) -> Result<T, AsmError> {
        self.bounded(what, const { range_of(T::LAYOUT) })
    }

    /// As [`integer`](Self::integer), within a range.
    ///
    /// # Errors
    /// No number is next, or it is outside the range.
    #[inline]
    pub fn integer_in<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, AsmError>
    where
        T: TryInto<i128> + TryFrom<i128>,
    {
        let (min, max) = range.into_inner();
        let [min, max] = [min, max].map(|bound| bound.try_into().unwrap_or(i128::MAX));
        self.bounded(what, min..=max)
    }

    /// Takes a float as [`Sink::float`](crate::Sink::float) writes it; `1` and `.5` will do too.
    ///
    /// # Errors
    /// No float is next, or it would become infinite or zero.
    pub fn float<F: Float>(&mut self) -> Result<F, AsmError> {
        F::parse(self)
    }

    /// Takes the operands of a data directive such as `.raw`, and appends their bytes.
    ///
    /// They are little-endian hex words, whose 2, 4, 8 or 16 digits give their size.
    ///
    /// # Errors
    /// Something else is next.
    pub fn data(&mut self, bytes: &mut Vec<u8>) -> Result<(), AsmError> {
        loop {
            let before = *self;
            let word = self.word().text;
            let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or_default();
            match (digits.len(), u64::from_str_radix(digits, 16)) {
                (len @ (2 | 4 | 8 | 16), Ok(value)) => {
                    bytes.extend(&value.to_le_bytes()[..len / 2])
                }
                _ => return Err(before.expected("`0x` and 2, 4, 8 or 16 hex digits")),
            }
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// Takes `-` or `+` if one is next, and says whether it was `-`.
    #[inline(always)]
    pub fn sign(&mut self) -> bool {
        !self.eat("+") && self.eat("-")
    }

    /// Takes the digits, point and exponent of a float, leaving any type suffix.
    pub(super) fn decimal(&mut self) -> Token<'s> {
        let rest = self.rest();
        let run = |from: usize, wanted: fn(&u8) -> bool| {
            from + rest[from..].iter().take_while(|byte| wanted(byte)).count()
        };
        let mantissa = run(0, |byte| byte.is_ascii_digit() || *byte == b'.');
        self.take(match rest[mantissa..] {
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => run(mantissa + 2, u8::is_ascii_digit),
            [b'e' | b'E', b'0'..=b'9', ..] => run(mantissa + 1, u8::is_ascii_digit),
            _ => mantissa,
        })
    }

    #[inline(always)]
    pub(super) fn bounded<T: TryFrom<i128>>(
        &mut self,
        what: &str,
        range: RangeInclusive<i128>,
    ) -> Result<T, AsmError> {
        let start = self.position();
        let value = self.any_integer().filter(|value| range.contains(value));
        match value.map(T::try_from) {
            Some(Ok(value)) => Ok(value),
            _ => Err(self.bad_integer(start, what, range)),
        }
    }

    /// `None` if there are no digits, or more than 64 bits of them. What follows them is left.
    #[inline(always)]
    fn any_integer(&mut self) -> Option<i128> {
        // Most numbers are register numbers.
        let (len, value) = match *self.rest() {
            [a @ b'0'..=b'9', next, ..] if !is_word_byte(next) => (1, a - b'0'),
            [a @ b'0'..=b'9', b @ b'0'..=b'9', next, ..] if !next.is_ascii_digit() => {
                (2, (a - b'0') * 10 + (b - b'0'))
            }
            _ => return self.long_integer(),
        };
        self.advance(len);
        Some(value.into())
    }

    #[inline(never)]
    fn long_integer(&mut self) -> Option<i128> {
        let negative = self.sign();
        let (prefix, radix) = match self.rest() {
            [b'0', b'x' | b'X', ..] => (2, 16),
            _ => (0, 10),
        };
        let digits = self.rest()[prefix..].iter();
        let (mut len, mut value) = (0, Some(0u64));
        for digit in digits.map_while(|byte| char::from(*byte).to_digit(radix)) {
            value = value.and_then(|v| v.checked_mul(radix.into())?.checked_add(digit.into()));
            len += 1;
        }
        if len == 0 {
            return None;
        }
        self.advance(prefix + len);
        value.map(|value| if negative { -i128::from(value) } else { value.into() })
    }

    #[cold]
    #[inline(never)]
    fn bad_integer(&self, start: usize, what: &str, range: RangeInclusive<i128>) -> AsmError {
        let number = self.since(start);
        if !number.text.ends_with(|c: char| c.is_ascii_hexdigit()) {
            return self.expected(&alloc::format!("a number for {what}"));
        }
        number.error(AsmErrorKind::OutOfRange {
            what: what.into(),
            found: number.quoted(),
            min: *range.start(),
            max: *range.end(),
        })
    }
}
