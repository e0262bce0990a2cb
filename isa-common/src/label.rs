//! Places in a program that branches name before their position is known.

use alloc::string::String;
use alloc::vec::Vec;
use core::num::NonZeroUsize;
use core::ops::RangeInclusive;
use core::sync::atomic::{AtomicU32, Ordering};

/// A place in a program under construction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    owner: u32,
    index: usize,
}

impl Label {
    /// How many labels its builder made before this one.
    pub const fn index(self) -> usize {
        self.index
    }
}

/// Why a branch can't be resolved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LabelError {
    /// A branch names a label that has no place.
    #[error("label `{label}` is used but never bound")]
    Unbound {
        /// The label's name.
        label: String,
    },
    /// A label was given two places.
    #[error("label `{label}` is bound twice, at {first} and at {second}")]
    BoundTwice {
        /// The label's name.
        label: String,
        /// Its first position.
        first: usize,
        /// Its second position.
        second: usize,
    },
    /// The branch's field can't hold the distance.
    #[error("label `{label}` is {distance} {unit} away, but the branch reaches {} to {}", limit.start(), limit.end())]
    OutOfRange {
        /// The label's name.
        label: String,
        /// How far away it is; negative is backwards.
        distance: i64,
        /// The distances that the branch can hold.
        limit: RangeInclusive<i64>,
        /// What the distance counts.
        unit: &'static str,
    },
    /// The label was made by another builder.
    #[error("a label from another builder was used")]
    Foreign,
}

/// How far one kind of branch can go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    /// The distances that its field holds.
    pub limit: RangeInclusive<i64>,
    /// What they count, in the plural.
    pub unit: &'static str,
}

impl Reach {
    /// The distance as the branch's field type.
    ///
    /// # Errors
    /// [`LabelError::OutOfRange`] when it is beyond the limit.
    pub fn fit<T: TryFrom<i64>>(&self, label: &str, distance: i64) -> Result<T, LabelError> {
        match T::try_from(distance) {
            Ok(field) if self.limit.contains(&distance) => Ok(field),
            _ => Err(LabelError::OutOfRange {
                label: label.into(),
                distance,
                limit: self.limit.clone(),
                unit: self.unit,
            }),
        }
    }
}

#[derive(Clone, Debug)]
struct Entry {
    /// In `names`. The name starts where the one before ends.
    name_end: usize,
    /// The position with its bits inverted, so that `None` takes no room.
    inverted: Option<NonZeroUsize>,
}

impl Entry {
    fn position(&self) -> Option<usize> {
        self.inverted.map(|inverted| !inverted.get())
    }

    /// No program reaches `usize::MAX`, which leaves the label unbound.
    fn place(&mut self, position: usize) {
        self.inverted = NonZeroUsize::new(!position);
    }
}

/// A builder's labels. Positions count whatever the builder counts.
///
/// Binding never fails on the spot, so that a backend has one error to handle, from `finish`.
#[derive(Clone, Debug)]
pub struct Labels {
    owner: u32,
    names: String,
    entries: Vec<Entry>,
    misuse: Option<LabelError>,
}

impl Default for Labels {
    fn default() -> Self {
        static OWNERS: AtomicU32 = AtomicU32::new(0);
        Self {
            owner: OWNERS.fetch_add(1, Ordering::Relaxed),
            names: String::new(),
            entries: Vec::new(),
            misuse: None,
        }
    }
}

impl Labels {
    /// Makes an unbound label. The name serves error messages and need not be unique.
    pub fn create(&mut self, name: &str) -> Label {
        self.names.push_str(name);
        self.entries.push(Entry { name_end: self.names.len(), inverted: None });
        Label { owner: self.owner, index: self.entries.len() - 1 }
    }

    /// Gives a label its position. [`verify`](Self::verify) reports a second binding.
    pub fn bind(&mut self, label: Label, position: usize) {
        let misuse = match self.entry(label).map(Entry::position) {
            Some(None) => return self.entries[label.index].place(position),
            Some(Some(first)) => {
                LabelError::BoundTwice { label: self.name(label).into(), first, second: position }
            }
            None => LabelError::Foreign,
        };
        self.misuse.get_or_insert(misuse);
    }

    /// Confirms that every call of [`bind`](Self::bind) was sound.
    ///
    /// # Errors
    /// The first label that was bound twice or came from another builder.
    pub fn verify(&self) -> Result<(), LabelError> {
        self.misuse.clone().map_or(Ok(()), Err)
    }

    /// The name that the label was given.
    pub fn name(&self, label: Label) -> &str {
        self.entry(label).map_or("", |entry| {
            let start = self.entries[..label.index].last().map_or(0, |before| before.name_end);
            &self.names[start..entry.name_end]
        })
    }

    /// Where the label is bound.
    ///
    /// # Errors
    /// The label is unbound, or from another builder.
    pub fn position(&self, label: Label) -> Result<usize, LabelError> {
        let entry = self.entry(label).ok_or(LabelError::Foreign)?;
        entry.position().ok_or_else(|| LabelError::Unbound { label: self.name(label).into() })
    }

    /// Moves every bound label, after layout has inserted, grown or shrunk instructions.
    pub fn relocate(&mut self, mut new_position: impl FnMut(usize) -> usize) {
        for entry in &mut self.entries {
            if let Some(position) = entry.position() {
                entry.place(new_position(position));
            }
        }
    }

    fn entry(&self, label: Label) -> Option<&Entry> {
        self.entries.get(label.index).filter(|_| label.owner == self.owner)
    }
}
