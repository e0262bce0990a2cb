//! The error of a value that doesn't fit.

use core::convert::Infallible;
use core::fmt;

/// A value that doesn't fit an integer type or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutOfRange {
    // Halves, since a `u128` would raise the alignment of every error that holds this one.
    magnitude: [u64; 2],
    negative: bool,
    bits: u8,
    signed: bool,
}

impl OutOfRange {
    /// `bits` is from 1 to 128.
    pub(crate) const fn new(negative: bool, magnitude: u128, bits: u32, signed: bool) -> Self {
        Self {
            magnitude: [magnitude as u64, (magnitude >> 64) as u64],
            negative,
            bits: bits as u8,
            signed,
        }
    }

    const fn magnitude(self) -> u128 {
        self.magnitude[0] as u128 | (self.magnitude[1] as u128) << 64
    }

    /// The value that was refused, unless it is above `i128::MAX`.
    #[must_use]
    pub const fn value(self) -> Option<i128> {
        if self.negative {
            0i128.checked_sub_unsigned(self.magnitude())
        } else {
            0i128.checked_add_unsigned(self.magnitude())
        }
    }

    /// The smallest value that fits.
    #[must_use]
    pub const fn min(self) -> i128 {
        if self.signed { i128::MIN >> (128 - self.bits) } else { 0 }
    }

    /// The largest value that fits.
    #[must_use]
    pub const fn max(self) -> u128 {
        u128::MAX >> (128 - self.bits) >> self.signed as u32
    }

    /// The error for `value`, if it doesn't fit `bits` bits (1 to 128).
    pub(crate) const fn of(value: i128, bits: u32, signed: bool) -> Option<Self> {
        let error = Self::new(value < 0, value.unsigned_abs(), bits, signed);
        if value < error.min() || (value > 0 && value as u128 > error.max()) {
            Some(error)
        } else {
            None
        }
    }
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{} does not fit {}{} ({} to {})",
            if self.negative { "-" } else { "" },
            self.magnitude(),
            if self.signed { 'i' } else { 'u' },
            self.bits,
            self.min(),
            self.max(),
        )
    }
}

impl core::error::Error for OutOfRange {}

/// Lets `?` follow a `try_from` that widens.
impl From<Infallible> for OutOfRange {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
