//! A list whose length is not known beforehand.

use alloc::vec::{self, Vec};
use core::iter::Flatten;
use core::ops::IndexMut;

const BLOCK: usize = 1024;

/// Grows a block at a time, where a `Vec` would double and copy, and frees each block once it is
/// read.
#[derive(Clone, Debug)]
pub(crate) struct Queue<T> {
    full: Vec<Vec<T>>,
    last: Vec<T>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { full: Vec::new(), last: Vec::new() }
    }
}

impl<T> Queue<T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        if self.last.len() == BLOCK {
            self.full.push(core::mem::replace(&mut self.last, Vec::with_capacity(BLOCK)));
        }
        self.last.push(item);
    }

    pub fn len(&self) -> usize {
        self.full.len() * BLOCK + self.last.len()
    }

    pub fn get_mut(&mut self, index: usize) -> &mut T {
        self.full.get_mut(index / BLOCK).unwrap_or(&mut self.last).index_mut(index % BLOCK)
    }

    pub fn last(&self) -> Option<&T> {
        self.last.last()
    }

    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.last.last_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.full.iter().flatten().chain(&self.last)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.full.iter_mut().flatten().chain(&mut self.last)
    }
}

impl<T> IntoIterator for Queue<T> {
    type Item = T;
    type IntoIter = core::iter::Chain<Flatten<vec::IntoIter<Vec<T>>>, vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.full.into_iter().flatten().chain(self.last)
    }
}
