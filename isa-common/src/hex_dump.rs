//! Programs as people paste them from driver logs.

use alloc::vec::Vec;

use crate::text::is_word_byte;
use crate::{AsmError, AsmErrorKind, AsmErrors, Cursor, Token};

/// Why a hex dump's words have no clear size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HexError {
    /// The widest word is neither a byte nor a dword, qword or 128-bit word.
    #[error(
        "words of {digits} hex digits have no clear size or byte order; \
         write bytes with 2 digits, or words with 8, 16 or 32"
    )]
    UnclearSize {
        /// The digits of the widest word.
        digits: usize,
    },
    /// A word is padded to another size than the rest.
    #[error("this word has {digits} hex digits among words of {expected}; give all the same size")]
    MixedSizes {
        /// The digits of this word.
        digits: usize,
        /// The digits of a whole word.
        expected: usize,
    },
}

/// Reads a hex dump into little-endian bytes.
///
/// The widest word sets the size of all: 2 digits are bytes, 5 to 8 dwords, 9 to 16 qwords and 32
/// are 128 bits. Words may have `0x`, a C suffix or `_` inside. Commas, brackets, comments and
/// addresses that end in `:` are skipped.
///
/// ```
/// let bytes = isa_common::parse_hex_dump("0000: 0x108e000e, 0x4070040e,\n0008: 0x0, 0x3000000")?;
/// assert_eq!(bytes[..8], 0x4070040e_108e000e_u64.to_le_bytes());
/// assert_eq!(bytes.len(), 16);
/// # Ok::<(), isa_common::AsmErrors>(())
/// ```
///
/// # Errors
/// Each line that holds something else, or words whose size is unclear.
pub fn parse_hex_dump(text: &str) -> Result<Vec<u8>, AsmErrors> {
    let mut widest: Option<HexWord<'_>> = None;
    let errors = each_word(text, |word| {
        if widest.is_none_or(|widest| word.digits > widest.digits) {
            widest = Some(word);
        }
        Ok(())
    });
    AsmErrors::check(text, errors)?;
    let mut bytes = Vec::new();
    let errors = match widest {
        None => Vec::new(),
        Some(HexWord {
            digits: digits @ (2 | 5..=16 | 32),
            ..
        }) => {
            let expected = digits.next_power_of_two();
            each_word(text, |word| word.append(expected, &mut bytes))
        }
        Some(HexWord { token, digits, .. }) => {
            alloc::vec![token.error(AsmErrorKind::isa(HexError::UnclearSize { digits }))]
        }
    };
    AsmErrors::check(text, errors).map(|()| bytes)
}

#[derive(Clone, Copy)]
struct HexWord<'s> {
    token: Token<'s>,
    value: u128,
    digits: usize,
}

impl<'s> HexWord<'s> {
    fn parse(token: Token<'s>) -> Option<Self> {
        let text = token.text.trim_end_matches(['u', 'U', 'l', 'L']);
        let text = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => &text[2..],
            _ => text,
        };
        let (mut value, mut digits) = (0u128, 0);
        // freedreno prints `4070040ex_108e000ex`.
        for part in text.split('_') {
            for digit in part.trim_end_matches(['x', 'X']).chars() {
                value = value.checked_mul(16)? + u128::from(digit.to_digit(16)?);
                digits += 1;
            }
        }
        (digits > 0).then_some(Self {
            token,
            value,
            digits,
        })
    }

    fn append(self, expected: usize, bytes: &mut Vec<u8>) -> Result<(), AsmError> {
        let digits = self.digits;
        let has_leading_zero = digits > (self.value | 1).ilog(16) as usize + 1;
        if digits != expected && has_leading_zero {
            let mixed = HexError::MixedSizes { digits, expected };
            return Err(self.token.error(AsmErrorKind::isa(mixed)));
        }
        bytes.extend_from_slice(&self.value.to_le_bytes()[..expected / 2]);
        Ok(())
    }
}

fn each_word<'s>(
    text: &'s str,
    mut visit: impl FnMut(HexWord<'s>) -> Result<(), AsmError>,
) -> Vec<AsmError> {
    Cursor::new(text, Some(b'#')).statements(|cursor| {
        while !cursor.at_line_end() {
            if b",;{}[]()".contains(&cursor.peek()) {
                cursor.take(1);
                continue;
            }
            let before = *cursor;
            let token = cursor.take_while(is_word_byte);
            if token.text.is_empty() || !cursor.eat(":") {
                visit(HexWord::parse(token).ok_or_else(|| before.expected("a hex word"))?)?;
            }
        }
        Ok(())
    })
}
