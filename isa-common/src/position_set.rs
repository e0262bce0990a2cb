//! Sets of small numbers.

use alloc::vec;
use alloc::vec::Vec;

/// A set of positions below a bound, one bit each: the branch targets of a listing, say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PositionSet(Vec<u64>);

impl PositionSet {
    /// An empty set with room for `0..=last`.
    pub fn up_to(last: usize) -> Self {
        Self(vec![0; last / 64 + 1])
    }

    /// The positions whose bits are set: 64 in each limb, from bit 0 of the first.
    #[inline]
    pub fn from_limbs(limbs: Vec<u64>) -> Self {
        Self(limbs)
    }

    /// The places of the items that pass a test. It has no branch to mispredict if `test` has none.
    ///
    /// ```
    /// let numbers: Vec<_> = (0..130).collect();
    /// let set = isa_common::PositionSet::of(&numbers, |number| number % 64 == 1);
    /// assert!(set.iter().eq([1, 65, 129]));
    /// ```
    #[inline]
    pub fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        let limb =
            |items: &[T]| items.iter().rfold(0, |limb, item| limb * 2 + u64::from(test(item)));
        Self(items.chunks(64).map(limb).collect())
    }

    /// Adds a position, and says whether it is new. One without room is never added.
    #[inline]
    pub fn insert(&mut self, position: usize) -> bool {
        let Some(limb) = self.0.get_mut(position / 64) else {
            return false;
        };
        let before = *limb;
        *limb |= 1 << (position % 64);
        before != *limb
    }

    /// The positions, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &limb)| {
            let without_lowest = |rest: &u64| Some(rest & rest.wrapping_sub(1));
            core::iter::successors(Some(limb), without_lowest)
                .take_while(|rest| *rest != 0)
                .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// Whether the position was added.
    #[inline]
    pub fn contains(&self, position: usize) -> bool {
        self.0.get(position / 64).is_some_and(|limb| limb & (1 << (position % 64)) != 0)
    }
}
