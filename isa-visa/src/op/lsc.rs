//! What each LSC operation does, and which cache policies it can take.

use core::fmt;

use gpu_instr::u3;

use super::{Class, Op};
use crate::word::Caching::{
    self, Cached, Default, ReadInvalidate, Streaming, Uncached, WriteBack, WriteThrough,
};
use crate::word::LscCacheBits;

isa_common::table! {
    /// How an LSC operation treats memory.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum LscKind {
        Load, "load";
        Store, "store";
        Atomic, "atomic";
        /// It takes the cache policies of a store.
        Other, "other";
    }
}

/// The properties of an LSC operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "LscOpInfo")]
pub struct LscInfo {
    /// How it treats memory.
    pub kind: LscKind,
    /// Its number in the hardware's message descriptor, which is also its sub-opcode.
    pub encoding: u8,
    /// How many data sources an atomic takes; 0 for the others.
    pub extra_operands: usize,
}

/// An operation can't take a pair of cache policies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this LSC operation ({kind}) can't take the cache policies .{l1}.{l3}, only {}", Allowed(*kind))]
pub struct CachingError {
    /// The kind of operation.
    pub kind: LscKind,
    /// The policy asked of the first level.
    pub l1: Caching,
    /// The policy asked of the third level.
    pub l3: Caching,
}

struct Allowed(LscKind);

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.policies().iter();
        f.write_str(&isa_common::alternatives(pairs.map(|(l1, l3)| alloc::format!(".{l1}.{l3}"))))
    }
}

impl LscKind {
    /// The pairs of L1 and L3 policies that it can take, in the order of their encodings.
    pub const fn policies(self) -> &'static [(Caching, Caching)] {
        match self {
            Self::Load => &[
                (Default, Default),
                (Uncached, Uncached),
                (Uncached, Cached),
                (Cached, Uncached),
                (Cached, Cached),
                (Streaming, Uncached),
                (Streaming, Cached),
                (ReadInvalidate, Cached),
            ],
            Self::Atomic => &[(Default, Default), (Uncached, Uncached), (Uncached, WriteBack)],
            Self::Store | Self::Other => &[
                (Default, Default),
                (Uncached, Uncached),
                (Uncached, WriteBack),
                (WriteThrough, Uncached),
                (WriteThrough, WriteBack),
                (Streaming, Uncached),
                (Streaming, WriteBack),
                (WriteBack, WriteBack),
            ],
        }
    }
}

impl LscInfo {
    /// The descriptor bits for a pair of cache policies.
    ///
    /// # Errors
    /// The operation can't take the pair.
    #[doc(alias = "LscTryEncodeCacheOpts")]
    pub fn cache_bits(self, l1: Caching, l3: Caching) -> Result<LscCacheBits, CachingError> {
        let kind = self.kind;
        let row = kind.policies().iter().position(|pair| *pair == (l1, l3));
        let policy = row.and_then(|row| u3::try_from(row).ok());
        Ok(LscCacheBits::new().with_policy(policy.ok_or(CachingError { kind, l1, l3 })?))
    }
}

impl Op {
    /// Its properties, if it is an LSC operation.
    #[doc(alias = "LscOpInfoFind", alias = "LscOpInfoGet")]
    pub const fn lsc(self) -> Option<LscInfo> {
        const FENCE: u8 = 0x1f;
        if !matches!(self.info().class, Class::Lsc) {
            return None;
        }
        let encoding = match self.info().sub_opcode {
            Some(sub_opcode) => sub_opcode,
            None => FENCE,
        };
        let (kind, extra_operands) = match encoding {
            0x00..=0x03 | 0x1b | 0x1e => (LscKind::Load, 0),
            0x04..=0x07 | 0x1c => (LscKind::Store, 0),
            0x08..=0x0a => (LscKind::Atomic, 0),
            0x12 | 0x17 => (LscKind::Atomic, 2),
            0x0b..=0x1a => (LscKind::Atomic, 1),
            _ => (LscKind::Other, 0),
        };
        Some(LscInfo { kind, encoding, extra_operands })
    }
}
