//! Loads, stores and atomics. Each function is named as its mnemonic is.

use super::Instr;
use crate::op::Op;
use crate::operand::{Raw, Surface, Vector};
use crate::word::{
    AddressSize, Atomic, BlockSize, Blocks, Channels, DataSize, Exec, LscUnit, Owords,
};

/// Declares constructors whose parameters have the names of the slots that they fill.
macro_rules! constructors {
    ($(
        $(#[$doc:meta])*
        $name:ident = $op:ident($($exec:ident)?; $($option:ident: $choice:ty),*; $($slot:ident: $into:ty),+);
    )+) => {$(
        $(#[$doc])*
        pub fn $name($($exec: Exec,)? $($option: $choice,)* $($slot: impl Into<$into>),+) -> Instr {
            Instr::new(Op::$op)$(.with_exec($exec))?
                $(.known(stringify!($option), $option))*
                $(.known(stringify!($slot), $slot.into()))+
        }
    )+};
}

constructors! {
    /// Loads a block. The offset counts owords of 16 bytes.
    oword_ld = OwordLd(; owords: Owords, surface: Surface; offset: Vector, dst: Raw);
    /// Loads a block. The offset counts bytes, and is a multiple of 4.
    oword_ld_unaligned = OwordLdUnaligned(; owords: Owords, surface: Surface; offset: Vector, dst: Raw);
    /// Stores a block. The offset counts owords of 16 bytes.
    oword_st = OwordSt(; owords: Owords, surface: Surface; offset: Vector, src: Raw);
    /// Loads `blocks` bytes for each channel, from `offset` plus its own byte offset.
    gather_scaled = GatherScaled(exec; blocks: Blocks, surface: Surface; offset: Vector, offsets: Raw, dst: Raw);
    /// Stores `blocks` bytes for each channel, at `offset` plus its own byte offset.
    scatter_scaled = ScatterScaled(exec; blocks: Blocks, surface: Surface; offset: Vector, offsets: Raw, src: Raw);
    /// Loads up to four dwords for each channel, from `offset` plus its own byte offset.
    gather4_scaled = Gather4Scaled(exec; channels: Channels, surface: Surface; offset: Vector, offsets: Raw, dst: Raw);
    /// Stores up to four dwords for each channel, at `offset` plus its own byte offset.
    scatter4_scaled = Scatter4Scaled(exec; channels: Channels, surface: Surface; offset: Vector, offsets: Raw, src: Raw);
    /// Changes a dword for each channel, and returns the old one. Unused operands are `Var::NULL`.
    dword_atomic = DwordAtomic(exec; surface: Surface; atomic: Atomic, offsets: Raw, src0: Raw, src1: Raw, dst: Raw);
    /// Loads a block from a 64-bit address.
    svm_block_ld = SvmBlockLd(; owords: Owords; address: Vector, dst: Raw);
    /// Stores a block at a 64-bit address.
    svm_block_st = SvmBlockSt(; owords: Owords; address: Vector, src: Raw);
    /// Loads blocks from each channel's 64-bit address.
    svm_gather = SvmGather(exec; block_size: BlockSize, blocks: Blocks; addresses: Raw, dst: Raw);
    /// Stores blocks at each channel's 64-bit address.
    svm_scatter = SvmScatter(exec; block_size: BlockSize, blocks: Blocks; addresses: Raw, src: Raw);
    /// As [`dword_atomic`], at each channel's 64-bit address.
    svm_atomic = SvmAtomic(exec; ; atomic: Atomic, addresses: Raw, src0: Raw, src1: Raw, dst: Raw);
    /// Loads from each channel's flat address. [`Instr::with`] sets `"vector"`, `"offset"`, `"l1"`
    /// and `"l3"`.
    lsc_load = LscLoad(exec; unit: LscUnit, size: DataSize, address_size: AddressSize; address: Raw, dst: Raw);
    /// Stores at each channel's flat address. The further options are those of [`lsc_load`].
    lsc_store = LscStore(exec; unit: LscUnit, size: DataSize, address_size: AddressSize; address: Raw, src1: Raw);
}
