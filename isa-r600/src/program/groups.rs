//! A program's ALU groups, one after another.

use alloc::vec::Vec;
use core::ops::Range;

use crate::instr::{RawGroup, Slot64, emit};
use crate::{Alu, EncodeError, Group, Target};

/// Most groups have far fewer instructions than a [`Group`] has room for, so here they are packed.
/// Ranges count instructions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Groups {
    instrs: Vec<Alu>,
    /// For each instruction, how many its group has from there on.
    lens: Vec<u8>,
    /// The few groups that have literals which no source reads, by their last instruction.
    spares: Vec<(usize, [u32; 4])>,
}

impl Groups {
    pub fn with_capacity(instrs: usize) -> Self {
        let (instrs, lens) = (Vec::with_capacity(instrs), Vec::with_capacity(instrs));
        Self { instrs, lens, spares: Vec::new() }
    }

    /// How many instructions there are.
    pub fn len(&self) -> usize {
        self.instrs.len()
    }

    pub fn clear(&mut self) {
        self.instrs.clear();
        self.lens.clear();
        self.spares.clear();
    }

    pub fn push(&mut self, group: &Group) {
        self.extend(group.instrs.len(), group.spare, |index| group.instrs[index]);
    }

    #[inline(always)]
    pub fn push_raw(&mut self, target: Target, group: &RawGroup<'_>) {
        self.extend(
            group.instrs.len(),
            group.pool.spare(),
            #[inline(always)]
            |index| group.decode(target, index),
        );
    }

    #[inline(always)]
    fn extend(&mut self, len: usize, spare: [u32; 4], instr: impl Fn(usize) -> Alu) {
        if spare != [0; 4] {
            self.spares.push((self.len() + len - 1, spare));
        }
        for at in 0..len {
            self.instrs.push(instr(at));
            self.lens.push((len - at) as u8);
        }
    }

    pub fn instrs(&self) -> &[Alu] {
        &self.instrs
    }

    pub fn instrs_mut(&mut self) -> &mut [Alu] {
        &mut self.instrs
    }

    #[inline(always)]
    pub fn iter(&self, range: Range<usize>) -> impl Iterator<Item = Group<&[Alu]>> + Clone {
        let mut rest = &self.instrs[range.clone()];
        let mut heads = Heads::new(&self.lens, &self.spares, range);
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let (len, spare) = heads.next()?;
                Some(Group { instrs: rest.split_off(..len)?, spare })
            },
        )
    }

    /// As [`emit`].
    #[inline(always)]
    pub fn emit(
        &self,
        target: Target,
        range: Range<usize>,
        room: &mut [Slot64],
    ) -> Result<Option<usize>, EncodeError> {
        let (first, ends) = (range.start, self.lens[range.clone()].iter().map(|len| *len == 1));
        emit(
            target,
            self.instrs[range].iter().zip(ends),
            |at| spare(&self.spares, first + at),
            room,
        )
    }

    pub fn iter_mut(&mut self, range: Range<usize>) -> impl Iterator<Item = Group<&mut [Alu]>> {
        let mut rest = &mut self.instrs[range.clone()];
        Heads::new(&self.lens, &self.spares, range).map_while(move |(len, spare)| {
            Some(Group { instrs: rest.split_off_mut(..len)?, spare })
        })
    }
}

/// The length and the spare literals of each group in a range.
#[derive(Clone)]
struct Heads<'a> {
    at: usize,
    lens: &'a [u8],
    spares: &'a [(usize, [u32; 4])],
}

impl<'a> Heads<'a> {
    #[inline(always)]
    fn new(lens: &'a [u8], spares: &'a [(usize, [u32; 4])], range: Range<usize>) -> Self {
        Self { at: range.start, lens: &lens[..range.end], spares }
    }
}

impl Iterator for Heads<'_> {
    type Item = (usize, [u32; 4]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let len = usize::from(*self.lens.get(self.at)?);
        self.at += len;
        Some((len, spare(self.spares, self.at - 1)))
    }
}

#[inline(always)]
fn spare(spares: &[(usize, [u32; 4])], last: usize) -> [u32; 4] {
    spares.binary_search_by_key(&last, |(last, _)| *last).map_or([0; 4], |index| spares[index].1)
}
