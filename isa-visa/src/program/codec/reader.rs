//! Little-endian fields out of one part of a file.

use alloc::vec::Vec;
use core::ops::Range;

use crate::op::Width;
use crate::program::{DecodeError, Undecodable, Version};

pub(super) type Read<T> = Result<T, DecodeError>;

#[derive(Clone)]
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    end: usize,
    pub(super) version: Version,
    /// What is being read, for the error when it ends.
    part: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8], range: Range<usize>, version: Version, part: &'static str) -> Self {
        Self { end: range.end, rest: file.get(range).unwrap_or_default(), version, part }
    }

    #[inline]
    pub fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// An error about the field that was just read, which has `len` bytes.
    #[cold]
    pub(super) fn error(&self, len: usize, reason: Undecodable) -> DecodeError {
        DecodeError { offset: self.position().saturating_sub(len), reason }
    }

    #[inline]
    pub(super) fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        let Some((bytes, rest)) = self.rest.split_first_chunk() else {
            return Err(self.error(0, Undecodable::Cut(self.part)));
        };
        self.rest = rest;
        Ok(*bytes)
    }

    pub(super) fn take(&mut self, len: usize) -> Read<&'a [u8]> {
        self.rest.split_off(..len).ok_or_else(|| self.error(0, Undecodable::Cut(self.part)))
    }

    #[inline]
    pub(super) fn u8(&mut self) -> Read<u8> {
        self.array().map(u8::from_le_bytes)
    }

    #[inline]
    pub(super) fn u16(&mut self) -> Read<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    pub(super) fn u32(&mut self) -> Read<u32> {
        self.array().map(u32::from_le_bytes)
    }

    #[inline(always)]
    pub(super) fn number(&mut self, width: Width) -> Read<u32> {
        match self.version.bytes(width) {
            1 => self.u8().map(u32::from),
            2 => self.u16().map(u32::from),
            _ => self.u32(),
        }
    }

    /// Reads a count of things that take at least a byte each.
    pub(super) fn count(&mut self, width: Width, what: &'static str) -> Read<u32> {
        let (count, left) = (self.number(width)?, self.rest.len());
        if count as usize > left {
            return Err(
                self.error(self.version.bytes(width), Undecodable::Count { what, count, left })
            );
        }
        Ok(count)
    }

    /// Reads a count and then the entries. Memory grows only as they are read.
    #[inline]
    pub(super) fn table<T>(
        &mut self,
        width: Width,
        what: &'static str,
        mut entry: impl FnMut(&mut Self) -> Read<T>,
    ) -> Read<Vec<T>> {
        let mut entries = Vec::new();
        for _ in 0..self.count(width, what)? {
            entries.push(entry(self)?);
        }
        Ok(entries)
    }

    /// Reads the count of a table that has to be empty.
    pub(super) fn obsolete(&mut self, width: Width, what: &'static str) -> Read<()> {
        match self.number(width)? {
            0 => Ok(()),
            _ => Err(self.error(self.version.bytes(width), Undecodable::Obsolete(what))),
        }
    }
}
