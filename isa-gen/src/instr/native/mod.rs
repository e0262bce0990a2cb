//! One view of both generations' native words. Nothing here knows what an opcode means.

mod field;
mod generations;

use gpu_instr::{OutOfRange, u2, u3, u4, u7};

pub(super) use self::field::{in_units, register_file, register_type};
use super::{Problem, Undecodable};
use crate::operand::{Dst, ExecSize, File, Flag, SrcReg, Type, WriteMask};
use crate::word::{AccessMode, DependencyControl, RegFile, ThreadControl};

/// The header, and the controls that the generations keep in different places.
#[derive(Clone, Copy)]
pub(crate) struct Controls {
    pub opcode: u7,
    pub mode: AccessMode,
    pub dependency: DependencyControl,
    pub quarter: u2,
    pub thread: ThreadControl,
    pub predicate: u4,
    pub inverse: bool,
    pub exec: ExecSize,
    pub function: u4,
    pub acc_write: bool,
    pub breakpoint: bool,
    pub saturate: bool,
    pub scattered: Scattered,
}

#[derive(Clone, Copy)]
pub(crate) struct Scattered {
    pub we_all: bool,
    pub nibble: bool,
    pub flag: Flag,
}

/// `bits1.da3src`, apart from the controls.
#[derive(Clone, Copy)]
pub(crate) struct Ternary {
    pub dst_nr: u8,
    pub dst_dword: u3,
    pub mask: WriteMask,
    pub dst_type: u8,
    pub src_type: u8,
    pub negate: [bool; 3],
    pub abs: [bool; 3],
}

/// A source's file and the code of its type.
pub(crate) type Class = (RegFile, u8);

pub(crate) trait Native: Copy + Eq {
    /// `bits3`. Source 0 has the same shape as source 1, so this serves both.
    type Source: Copy;

    fn of(bits: u128) -> Self;
    fn bits(self) -> u128;
    fn dword3(self) -> u32;
    fn put_dword3(&mut self, bits: u32);
    fn controls(self, ternary: bool) -> Result<Controls, Undecodable>;
    fn put_controls(&mut self, controls: Controls, ternary: bool);
    /// Takes the header and the scattered controls of a word with at most two sources.
    fn copy_controls(&mut self, from: Self);
    fn dst(self, mode: AccessMode) -> Result<Dst, Undecodable>;
    fn put_dst(&mut self, dst: &Dst, mode: AccessMode) -> Result<(), Problem>;
    fn class(self, index: usize) -> Class;
    fn put_class(&mut self, index: usize, class: Class) -> Result<(), OutOfRange>;
    fn src(
        self,
        index: usize,
        file: File,
        ty: Type,
        mode: AccessMode,
    ) -> Result<SrcReg, Undecodable>;
    fn put_src(&mut self, index: usize, source: &SrcReg, mode: AccessMode) -> Result<(), Problem>;
    fn ternary(self) -> Ternary;
    fn put_ternary(&mut self, ternary: Ternary) -> Result<(), OutOfRange>;

    fn dst_class(self) -> Class;
    fn dependency(self) -> DependencyControl;
    /// Whether the header and `bits1` have clear padding.
    fn start_is_clear(self, ternary: bool) -> bool;
    /// Whether the dword of a direct source has clear padding.
    fn source_is_clear(self, index: usize, mode: AccessMode) -> bool;
    /// Zeroes both sources, as an instruction with one has them before that is written.
    fn clear_sources(&mut self);

    /// Whether a bit of `bits1.da3src` is set that only other GPUs use.
    fn has_foreign_bits(self) -> bool;
    fn scattered(self, ternary: bool) -> Scattered;
    fn put_scattered(&mut self, scattered: Scattered, ternary: bool);
    fn src1_class(self) -> Class;
    fn put_src1_class(&mut self, class: Class) -> Result<(), OutOfRange>;
    fn src0(self) -> Self::Source;
    fn put_src0(&mut self, source: Self::Source);
}
