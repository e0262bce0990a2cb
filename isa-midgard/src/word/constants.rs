//! The constants at the end of an ALU bundle.

use isa_common::lookup;

use crate::op::QUADWORD;

/// A bundle's 16 constant bytes, which its instructions read as r26.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "midgard_constants")]
pub struct Constants(pub [u8; QUADWORD]);

impl Constants {
    /// From four 32-bit elements.
    pub fn from_words(words: [u32; 4]) -> Self {
        let mut constants = Self::default();
        constants.0.copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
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

    /// The element with this index, where elements have `size` bytes: 1, 2, 4 or 8.
    #[inline(always)]
    pub(crate) fn get(&self, size: u8, index: u8) -> u64 {
        match size {
            1 => self.element::<1>(index)[0].into(),
            2 => u16::from_le_bytes(self.element(index)).into(),
            4 => u32::from_le_bytes(self.element(index)).into(),
            _ => u64::from_le_bytes(self.element(index)),
        }
    }

    #[inline(always)]
    fn element<const N: usize>(&self, index: u8) -> [u8; N] {
        self.0.as_chunks().0[usize::from(index) % (QUADWORD / N)]
    }

    /// Puts the low bytes of `value` into an element that is zero.
    #[inline]
    pub(crate) fn set(&mut self, size: u8, index: u8, value: u64) {
        let (bits, first) = (u32::from(size) * u8::BITS, u32::from(size * index) % QUADWORD as u32);
        let element = u128::from(value & u64::MAX >> (u64::BITS - bits)) << (first * u8::BITS);
        *self = self.or(Self(element.to_le_bytes()));
    }

    /// The bytes in a byte mask, with zeros for the others.
    #[inline]
    pub(crate) fn only(self, bytes: u16) -> Self {
        static HALF: [[u8; 8]; 256] = lookup!(256, [0; 8], |mask| {
            lookup!(8, 0, |byte| (mask >> byte & 1) as u8 * u8::MAX)
        });
        let [low, high] =
            bytes.to_le_bytes().map(|mask| u64::from_le_bytes(HALF[usize::from(mask)]));
        let kept = u128::from(high) << u64::BITS | u128::from(low);
        Self((u128::from_le_bytes(self.0) & kept).to_le_bytes())
    }

    /// Joins constants that have no nonzero byte in common, or agree there.
    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        Self((u128::from_le_bytes(self.0) | u128::from_le_bytes(other.0)).to_le_bytes())
    }
}
