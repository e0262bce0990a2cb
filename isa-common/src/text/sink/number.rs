//! Numbers in a listing.

use super::Sink;
use crate::text::{Float, Text};
use crate::{lookup, texts};

static SMALL_NUMBERS: [Text<4>; 1000] = texts!(1000, |n| Text::EMPTY.and_number(n));

impl Sink<'_> {
    /// Writes an unsigned number in decimal.
    #[inline(always)]
    pub fn unsigned(&mut self, number: impl Into<u64>) -> &mut Self {
        let number = number.into();
        if number < SMALL_NUMBERS.len() as u64 {
            self.put(&SMALL_NUMBERS[number as usize])
        } else {
            self.large_number(number)
        }
    }

    /// Writes a signed number in decimal.
    #[inline]
    pub fn signed(&mut self, number: impl Into<i64>) -> &mut Self {
        let number = number.into();
        self.str_if(number < 0, "-").unsigned(number.unsigned_abs())
    }

    /// Writes a number in lower-case hex with no prefix, zero-padded to `digits` (16 at most).
    #[inline]
    pub fn hex(&mut self, number: impl Into<u64>, digits: usize) -> &mut Self {
        self.hex_in(const { &hex_pairs(b"0123456789abcdef") }, number.into(), digits)
    }

    /// As [`hex`](Self::hex), in upper case.
    #[inline]
    pub fn upper_hex(&mut self, number: impl Into<u64>, digits: usize) -> &mut Self {
        self.hex_in(const { &hex_pairs(b"0123456789ABCDEF") }, number.into(), digits)
    }

    /// Writes a float with the fewest digits that read back exactly: `1.0`, `1e-7`, `-inf`.
    ///
    /// A NaN is `nan` or `-nan`. Unless the listing is plain, a mantissa other than the default
    /// quiet one follows, as in `nan(0x1)`.
    pub fn float(&mut self, number: impl Float) -> &mut Self {
        number.print(self, true);
        self
    }

    /// As [`float`](Self::float), but a whole number has no `.0`, as with C's `%g`.
    pub fn short_float(&mut self, number: impl Float) -> &mut Self {
        number.print(self, false);
        self
    }

    #[inline(never)]
    fn large_number(&mut self, number: u64) -> &mut Self {
        // Most of these are labels and offsets, below a million.
        static PADDED: [Text<4>; 1000] =
            texts!(1000, |n| Text::EMPTY.and_if(n < 100, "0").and_if(n < 10, "0").and_number(n));
        match u32::try_from(number) {
            Ok(number @ 1000..1_000_000) => self.put_all([
                &SMALL_NUMBERS[(number / 1000) as usize],
                &PADDED[(number % 1000) as usize],
            ]),
            _ => self.huge_number(number),
        }
    }

    #[inline(never)]
    fn huge_number(&mut self, number: u64) -> &mut Self {
        self.str(itoa::Buffer::new().format(number))
    }

    #[inline(always)]
    fn hex_in(&mut self, pairs: &[[u8; 2]; 256], number: u64, digits: usize) -> &mut Self {
        if let (Ok(byte), ..=2) = (u8::try_from(number), digits) {
            let [high, low] = pairs[usize::from(byte)];
            return match byte < 0x10 && digits < 2 {
                true => self.copy(&[low], 1),
                false => self.copy(&[high, low], 2),
            };
        }
        let needed = (number | 1).ilog2() as usize / 4 + 1;
        let digits = digits.clamp(needed, 16);
        let leading = (number << (4 * (16 - digits))).to_be_bytes();
        let pair = |index: usize| pairs[usize::from(leading[index])];
        if digits <= 8 {
            self.copy([pair(0), pair(1), pair(2), pair(3)].as_flattened(), digits)
        } else {
            self.copy(core::array::from_fn::<_, 8, _>(pair).as_flattened(), digits)
        }
    }
}

const fn hex_pairs(digits: &[u8; 16]) -> [[u8; 2]; 256] {
    lookup!(256, [0; 2], |byte| [digits[byte / 16], digits[byte % 16]])
}
