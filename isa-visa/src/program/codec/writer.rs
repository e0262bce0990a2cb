//! Little-endian fields into a file. Nothing is truncated: the first misfit becomes the result.

use alloc::vec::Vec;

use crate::op::Width;
use crate::program::{EncodeError, Version};

pub(crate) struct Writer {
    bytes: Vec<u8>,
    pub(super) version: Version,
    error: Option<EncodeError>,
}

impl Writer {
    pub fn new(version: Version) -> Self {
        Self { bytes: Vec::new(), version, error: None }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodeError> {
        self.error.map_or(Ok(self.bytes), Err)
    }

    /// The first misfit since the last call.
    #[inline]
    pub fn take_error(&mut self) -> Option<EncodeError> {
        self.error.take()
    }

    #[inline]
    pub fn put(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline(always)]
    pub(super) fn number(&mut self, width: Width, what: &'static str, value: u32) {
        match self.version.bytes(width) {
            1 => {
                self.limit(what, value.into(), u8::MAX.into());
                self.put(&[value as u8]);
            }
            2 => {
                self.limit(what, value.into(), u16::MAX.into());
                self.put(&(value as u16).to_le_bytes());
            }
            _ => self.put(&value.to_le_bytes()),
        }
    }

    #[inline]
    pub(super) fn count(&mut self, width: Width, what: &'static str, count: usize) {
        self.limit(what, count as u64, u32::MAX.into());
        self.number(width, what, count as u32);
    }

    #[inline]
    pub(super) fn table<T>(
        &mut self,
        width: Width,
        what: &'static str,
        entries: &[T],
        mut entry: impl FnMut(&mut Self, &T),
    ) {
        self.count(width, what, entries.len());
        entries.iter().for_each(|value| entry(self, value));
    }

    /// Leaves room for an offset or a size, and says where.
    pub(super) fn reserve(&mut self) -> usize {
        self.put(&[0; 4]);
        self.len() - 4
    }

    /// Fills in what [`reserve`](Self::reserve) left.
    pub(super) fn patch(&mut self, at: usize, value: usize) {
        self.limit("an offset in the file", value as u64, u32::MAX.into());
        self.bytes[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    }

    #[inline]
    pub(super) fn limit(&mut self, what: &'static str, value: u64, max: u64) {
        if value > max {
            self.fail(EncodeError::TooLarge { what, value, max, version: self.version });
        }
    }

    #[inline]
    pub(super) fn refuse_if(&mut self, present: bool, what: &'static str) {
        if present {
            self.fail(EncodeError::NoPlace { what, version: self.version });
        }
    }

    #[cold]
    fn fail(&mut self, error: EncodeError) {
        self.error.get_or_insert(error);
    }
}
