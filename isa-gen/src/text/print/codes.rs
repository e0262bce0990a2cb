//! A native word as the numbers that index the printer's tables.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u5, u7, u9};

/// What both generations keep in the same place, with no enum to convert to and back from.
#[gpu_instr(bits = 128)]
pub(super) struct Codes {
    _opcode: u8,
    pub align16: bool,
    _by_generation: u3,
    pub quarter: u2,
    pub thread: u2,
    pub predicate: u4,
    pub inverse: bool,
    pub exec: u3,
    pub function: u4,
    pub acc_write: bool,
    _compacted: u1,
    pub breakpoint: bool,
    pub saturate: bool,
    #[at(32)]
    _classes: u16,
    pub dst_byte: u5,
    pub dst_nr: u8,
    pub dst_stride: u2,
    pub dst_indirect: bool,
    #[at(64)]
    pub src0: SourceCodes,
    pub src1: SourceCodes,
}

/// A direct source in Align1.
#[gpu_instr(bits = 32)]
pub(super) struct SourceCodes {
    pub byte: u5,
    pub nr: u8,
    pub abs: bool,
    pub negate: bool,
    pub indirect: bool,
    /// The vertical stride, the width and the horizontal stride, from the top down.
    pub region: u9,
    _rest: u7,
}
