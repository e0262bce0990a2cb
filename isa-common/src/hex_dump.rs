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
    /// The first word of each line counts the bytes before it.
    #[error(
        "the first column looks like addresses; end each with `:`, \
         or give it `0x` if it is part of the program"
    )]
    AddressColumn,
}

/// Reads a hex dump into little-endian bytes.
///
/// The widest word sets the size of all: 2 digits are bytes, 5 to 8 dwords, 15 or 16 qwords and 32
/// are 128 bits. Words may have `0x`, a C suffix or `_` inside, and those with `0x` may drop their
/// leading zeros. Commas, brackets, comments, addresses that end in `:` and an array's declaration
/// up to its `=` are skipped, and so are the counters in Mesa's ir3 and R600 logs.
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
        // A dword with a digit too many must not turn all the others into qwords.
        Some(HexWord { digits: widest @ (2 | 5..=8 | 15 | 16 | 32), .. }) => {
            let mut column = FirstColumn::default();
            let mut errors = each_word(text, |word| {
                column.note(word, widest.next_power_of_two() / 2);
                word.append(widest, &mut bytes)
            });
            errors.extend(column.error());
            errors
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
    has_prefix: bool,
    starts_line: bool,
}

impl<'s> HexWord<'s> {
    fn parse(token: Token<'s>, starts_line: bool) -> Option<Self> {
        let text = token.text.trim_end_matches(['u', 'U', 'l', 'L']);
        let has_prefix = matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]);
        let text = if has_prefix { &text[2..] } else { text };
        let (mut value, mut digits) = (0u128, 0);
        // freedreno prints `4070040ex_108e000ex`.
        for part in text.split('_') {
            for digit in part.trim_end_matches(['x', 'X']).chars() {
                value = value.checked_mul(16)? + u128::from(digit.to_digit(16)?);
                digits += 1;
            }
        }
        (digits > 0).then_some(Self { token, value, digits, has_prefix, starts_line })
    }

    fn append(self, widest: usize, bytes: &mut Vec<u8>) -> Result<(), AsmError> {
        let (digits, expected) = (self.digits, widest.next_power_of_two());
        let has_leading_zero = digits > (self.value | 1).ilog(16) as usize + 1;
        // A short bare number is more likely an index or a count than a word.
        if (digits != expected && has_leading_zero) || (digits < widest && !self.has_prefix) {
            let mixed = HexError::MixedSizes { digits, expected };
            return Err(self.token.error(AsmErrorKind::isa(mixed)));
        }
        bytes.extend_from_slice(&self.value.to_le_bytes()[..expected / 2]);
        Ok(())
    }
}

/// Tells a column of addresses that lack their `:` from words of the program.
#[derive(Default)]
struct FirstColumn<'s> {
    top: Option<HexWord<'s>>,
    /// The bytes so far in the other columns.
    offset: u128,
    has_counted: bool,
    has_strayed: bool,
}

impl<'s> FirstColumn<'s> {
    fn note(&mut self, word: HexWord<'s>, size: usize) {
        if word.starts_line {
            let top = *self.top.get_or_insert(word);
            self.has_counted |= word.value > top.value;
            self.has_strayed |=
                word.has_prefix || word.value.wrapping_sub(top.value) != self.offset;
        } else {
            self.offset += size as u128;
        }
    }

    fn error(self) -> Option<AsmError> {
        let top = self.top.filter(|_| self.has_counted && !self.has_strayed)?;
        Some(top.token.error(AsmErrorKind::isa(HexError::AddressColumn)))
    }
}

/// Mesa's R600 logs count dwords with four decimal digits and no `:`, as in `0004 801FA400`.
fn r600_address(token: Token<'_>, mut after: Cursor<'_>) -> Option<u32> {
    let address = token.text.parse().ok().filter(|_| token.text.len() == 4)?;
    (after.word().text.len() == 8).then_some(address)
}

/// The word of a line of Mesa's ir3 logs: `:2:0000:0000[4070040ex_108e000ex] mul.f ...`.
#[cold]
fn ir3_line<'s>(cursor: &mut Cursor<'s>) -> Result<HexWord<'s>, AsmError> {
    cursor.take_while(|byte| byte == b':' || byte.is_ascii_digit());
    cursor.expect("[")?;
    let before = *cursor;
    let word = HexWord::parse(cursor.word(), false).ok_or_else(|| before.expected("a hex word"))?;
    cursor.expect("]")?;
    cursor.take_while(|byte| byte != b'\n');
    Ok(word)
}

/// What follows a declaration such as `const uint32_t code[4] =`, if one is next.
#[cold]
fn after_declaration(mut cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    while !cursor.word().text.is_empty() || cursor.eat("[") || cursor.eat("]") {}
    (cursor.eat("=") && (cursor.sees("{") || cursor.at_line_end())).then_some(cursor)
}

fn each_word<'s>(
    text: &'s str,
    mut visit: impl FnMut(HexWord<'s>) -> Result<(), AsmError>,
) -> Vec<AsmError> {
    // An R600 log leaves dwords out and puts clauses out of order, so its addresses must count on.
    let mut next_address = None;
    Cursor::new(text, Some(b'#')).statements(|cursor| {
        let start = cursor.position();
        if cursor.peek() == b':' {
            return visit(ir3_line(cursor)?);
        }
        while !cursor.at_line_end() {
            if b",;{}[]()".contains(&cursor.peek()) {
                cursor.take(1);
                continue;
            }
            let before = *cursor;
            let token = cursor.take_while(is_word_byte);
            if !token.text.is_empty() && cursor.eat(":") {
                continue;
            }
            let starts_line = token.start == start;
            if starts_line
                && let Some(address) = r600_address(token, *cursor)
                && *next_address.get_or_insert(address) == address
            {
                continue;
            }
            next_address = next_address.map(|address| address.saturating_add(1));
            match HexWord::parse(token, starts_line) {
                Some(word) => visit(word)?,
                None => {
                    let rest = starts_line.then(|| after_declaration(before)).flatten();
                    *cursor = rest.ok_or_else(|| before.expected("a hex word"))?;
                }
            }
        }
        Ok(())
    })
}
