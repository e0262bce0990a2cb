//! Between bytes and the bits of a native word.

use alloc::vec::Vec;
use core::ops::Deref;

use gpu_instr::u7;

use super::compact::{self, Spare};
use super::native::Native;
use super::{COMPACT_BYTES, EncodeError, NATIVE_BYTES, Undecodable};
use crate::Target;
use crate::op::Opcode;
use crate::word::{CompactInstruction, Gen8NativeInstruction};

/// An instruction's 8 or 16 bytes. It dereferences to a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoded {
    bytes: [u8; NATIVE_BYTES],
    len: usize,
}

impl Encoded {
    /// A copy of fixed size is cheaper than one of the slice.
    #[inline]
    pub(crate) fn append_to(&self, program: &mut Vec<u8>) {
        let end = program.len() + self.len;
        program.extend_from_slice(&self.bytes);
        program.truncate(end);
    }
}

impl Deref for Encoded {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// An instruction's bits in native form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fetched {
    pub native: u128,
    pub compacted: bool,
    pub spare: Spare,
}

impl Fetched {
    /// The opcode's code and the size of the instruction at the start of `bytes`.
    #[inline(always)]
    pub fn peek(bytes: &[u8]) -> Option<(u7, usize)> {
        let start = CompactInstruction::from_le_bytes(*bytes.first_chunk()?);
        Some((start.opcode(), if start.cmpt_control() { COMPACT_BYTES } else { NATIVE_BYTES }))
    }

    /// The bytes of the first instruction, which may be cut short.
    #[inline]
    pub fn first(program: &[u8]) -> &[u8] {
        let size = Self::peek(program).map_or(NATIVE_BYTES, |(_, size)| size);
        &program[..size.min(program.len())]
    }

    /// The bytes of each instruction, with their offset. The last may be cut short.
    #[inline]
    pub fn split(program: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
        let mut rest = program;
        core::iter::from_fn(move || {
            let offset = program.len() - rest.len();
            let bytes = Self::first(rest);
            rest = &rest[bytes.len()..];
            (!bytes.is_empty()).then_some((offset, bytes))
        })
    }

    /// Visits the [position](Self::position) and opcode of each instruction, then the position at
    /// which the last whole one ends.
    #[inline(always)]
    pub fn walk(program: &[u8], mut visit: impl FnMut(usize, Option<u7>)) {
        let units = program.as_chunks::<COMPACT_BYTES>().0;
        let mut position = 0;
        while let Some((code, size)) = units.get(position).and_then(|unit| Self::peek(unit)) {
            visit(position, Some(code));
            position += size / COMPACT_BYTES;
        }
        if position == units.len() {
            visit(position, None);
        }
    }

    /// A byte offset in units of the smallest instruction, if one could start there.
    #[inline]
    pub fn position(offset: i64) -> Option<usize> {
        let offset = usize::try_from(offset).ok()?;
        offset.is_multiple_of(COMPACT_BYTES).then_some(offset / COMPACT_BYTES)
    }

    #[inline(always)]
    pub fn read(target: Target, bytes: &[u8]) -> Result<Self, Undecodable> {
        let truncated = |needed: usize| Undecodable::Truncated {
            found: bytes.len() as u8,
            needed: needed as u8,
        };
        let start = CompactInstruction::from_le_bytes(
            *bytes.first_chunk().ok_or_else(|| truncated(COMPACT_BYTES))?,
        );
        if start.cmpt_control() {
            let (native, spare) = compact::expand(target, start.to_bits());
            return Ok(Self { native, compacted: true, spare });
        }
        let native =
            u128::from_le_bytes(*bytes.first_chunk().ok_or_else(|| truncated(NATIVE_BYTES))?);
        Ok(Self { native, compacted: false, spare: Spare::NONE })
    }

    /// The opposite of [`read`](Self::read).
    #[inline]
    pub fn write(&self, target: Target) -> Result<Encoded, EncodeError> {
        let (bits, len) = if self.compacted {
            (compact::compact(target, self.native, self.spare)?.into(), COMPACT_BYTES)
        } else {
            (self.native, NATIVE_BYTES)
        };
        Ok(Encoded { bytes: bits.to_le_bytes(), len })
    }

    #[inline(always)]
    pub fn opcode(&self, target: Target) -> Result<Opcode, Undecodable> {
        let code = self.word().header().opcode();
        Opcode::from_code(target, code).ok_or(Undecodable::Opcode { code: code.get(), target })
    }

    /// Whether [`read`](Self::read) could have given these bits.
    pub fn is_consistent(&self) -> bool {
        !self.word().header().cmpt_control() && (self.compacted || self.spare == Spare::NONE)
    }

    #[inline]
    pub fn dword3(&self) -> u32 {
        self.word().dword3()
    }

    #[inline]
    pub fn set_dword3(&mut self, bits: u32) {
        let mut word = self.word();
        word.put_dword3(bits);
        self.native = word.to_bits();
    }

    /// For the fields that both generations keep in the same place.
    #[inline(always)]
    fn word(&self) -> Gen8NativeInstruction {
        Gen8NativeInstruction::from_bits(self.native)
    }
}
