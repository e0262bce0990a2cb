//! The branches of a source that wait for their labels.

use alloc::vec::{self, Vec};

/// How many gather before any is looked at again.
const BATCH: usize = 256;

/// Items that wait, in order. Most branches go to a label nearby, so an assembler that
/// [thins](Self::thin) them as it goes keeps few, and finds their labels in the cache.
///
/// ```
/// use isa_common::text::Backlog;
///
/// let (mut waiting, mut looks) = (Backlog::default(), 0);
/// for number in 0..10_000 {
///     if waiting.is_due() {
///         waiting.thin(|number| {
///             looks += 1;
///             number % 2 == 1
///         });
///     }
///     waiting.push(number);
/// }
/// assert!(looks < 20_000);
/// assert!(waiting.into_iter().filter(|number| number % 2 == 1).eq((1..10_000).step_by(2)));
/// ```
pub struct Backlog<T> {
    items: Vec<T>,
    /// How many the last round left.
    left: usize,
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Self { items: Vec::new(), left: 0 }
    }
}

impl<T> Backlog<T> {
    /// Adds an item.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Whether enough are new to pay for going over the old ones too.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.items.len() >= 2 * self.left + BATCH
    }

    /// Keeps the items that still have to wait.
    #[cold]
    pub fn thin(&mut self, waits: impl FnMut(&T) -> bool) {
        self.items.retain(waits);
        self.left = self.items.len();
    }
}

impl<T> IntoIterator for Backlog<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}
