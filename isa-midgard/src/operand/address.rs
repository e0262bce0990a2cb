//! Memory addresses and image coordinates.

use gpu_instr::{i18, u4};

use super::{Lane, LdstReg};
use crate::op::LoadStoreOp;
use crate::word::{IndexFormat, LoadStoreWord};

/// A memory address: a base, an index and an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub(crate) LoadStoreWord);

impl Address {
    /// The start of the thread's own storage, where registers spill.
    pub const SCRATCH: Self = Self::pointer(LdstReg::LocalStoragePtr, Lane::X);
    /// The start of the workgroup's storage.
    pub const SHARED: Self = Self::pointer(LdstReg::LocalStoragePtr, Lane::Z);
    /// Address 0, for an index that is the whole address.
    pub const NULL: Self = Self::pointer(LdstReg::Zero, Lane::X);

    /// The 64-bit pointer that starts at a lane.
    pub const fn pointer(reg: LdstReg, lane: Lane) -> Self {
        let base = LoadStoreWord::new().with_arg_reg(reg).with_arg_comp(lane);
        let unindexed = base.with_index_reg(LdstReg::Zero).with_index_format(IndexFormat::U32);
        Self(unindexed.with_bitsize_toggle(true))
    }

    /// Adds an index, shifted left.
    #[must_use]
    pub const fn indexed(self, reg: LdstReg, lane: Lane, format: IndexFormat, shift: u4) -> Self {
        Self(self.0.indexed(reg, lane, shift).with_index_format(format))
    }

    /// Sets the bytes that are added.
    #[must_use]
    pub const fn offset(self, bytes: i18) -> Self {
        Self(self.0.with_signed_offset(bytes))
    }

    /// An operation on this address, with the register, mask and swizzle of `word`.
    #[inline]
    pub(crate) const fn on(self, op: LoadStoreOp, word: LoadStoreWord) -> LoadStoreWord {
        let addressed = self.0.with_op(op).with_reg(word.reg());
        addressed.with_mask(word.mask()).with_swizzle(word.swizzle())
    }
}

/// Where an image access finds its coordinates, which have 16 bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageCoords {
    /// In one lane, for an image of one or two dimensions.
    Two(LdstReg, Lane),
    /// In a lane and the next, for a 3D image or an array.
    Four(LdstReg, Lane),
}

impl ImageCoords {
    pub(crate) const fn on(self, word: LoadStoreWord) -> LoadStoreWord {
        let (Self::Two(reg, lane) | Self::Four(reg, lane)) = self;
        word.with_arg_reg(reg)
            .with_arg_comp(lane)
            .with_bitsize_toggle(matches!(self, Self::Four(..)))
    }
}
