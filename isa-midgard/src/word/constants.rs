//! The constants at the end of an ALU bundle.

use crate::op::QUADWORD;

/// A bundle's 16 constant bytes, which its instructions read as r26.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "midgard_constants")]
pub struct Constants(pub u128);

impl Constants {
    /// From four 32-bit elements.
    pub fn from_words(words: [u32; 4]) -> Self {
        let mut constants = Self::default();
        for (index, word) in (0..).zip(words) {
            constants.set(4, index, word.into());
        }
        constants
    }

    /// From four floats.
    pub fn from_floats(floats: [f32; 4]) -> Self {
        Self::from_words(floats.map(f32::to_bits))
    }

    /// As four 32-bit elements.
    pub fn words(self) -> [u32; 4] {
        [0, 1, 2, 3].map(|index| self.get(4, index) as u32)
    }

    /// The element with this index, where elements have `size` bytes.
    #[inline]
    pub(crate) fn get(self, size: u8, index: u8) -> u64 {
        (self.0 >> Self::lsb(size, index)) as u64 & Self::ones(size)
    }

    /// Replaces an element with the low bytes of `value`.
    pub(crate) fn set(&mut self, size: u8, index: u8, value: u64) {
        let change = (self.get(size, index) ^ value) & Self::ones(size);
        self.0 ^= u128::from(change) << Self::lsb(size, index);
    }

    /// The bits of the bytes in a byte mask.
    #[inline]
    pub(crate) fn bits_of(bytes: u16) -> u128 {
        static HALF: [u64; 256] = crate::lookup!(256, 0, |mask| {
            u64::from_le_bytes(crate::lookup!(8, 0, |byte| (mask >> byte & 1) as u8 * u8::MAX))
        });
        let [low, high] = bytes.to_le_bytes().map(|mask| HALF[usize::from(mask)]);
        u128::from(high) << u64::BITS | u128::from(low)
    }

    fn lsb(size: u8, index: u8) -> u32 {
        u32::from(size) * u32::from(index) % QUADWORD as u32 * u8::BITS
    }

    fn ones(size: u8) -> u64 {
        u64::MAX >> (u64::BITS - u32::from(size) * u8::BITS)
    }
}
