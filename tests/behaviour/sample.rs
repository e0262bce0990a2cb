//! Words of a3xx and Gen8, declared with no `#[bits]`, that the other tests share.

use gpu_instr::{gpu_instr, i10, i11, u1, u2, u3, u4, u6, u9, u11, u12, u18};

#[gpu_instr(bits = 16)]
pub struct SrcGpr {
    pub reg: u11,
    #[tag(0)]
    _form: u3,
    pub neg: bool,
    pub abs: bool,
}

#[gpu_instr(bits = 16)]
pub struct SrcConst {
    pub index: u12,
    #[tag(1)]
    _c: u1,
    _dummy: u1,
    pub neg: bool,
    pub abs: bool,
}

#[gpu_instr(bits = 16)]
pub struct SrcImm {
    pub value: i11,
    #[tag(4)]
    _form: u3,
    pub neg: bool,
    pub abs: bool,
}

#[gpu_instr(bits = 16, tagged)]
pub union Src {
    pub gpr: SrcGpr,
    pub c: SrcConst,
    pub im: SrcImm,
    #[at(14)]
    pub neg: bool,
}

#[gpu_instr(bits = 6)]
pub enum Cat2Opc {
    AddF = 0,
    MinF = 1,
    FloorF = 9,
}

#[gpu_instr(bits = 64)]
pub struct Cat2 {
    pub src1: Src,
    pub src2: Src,
    #[at(32)]
    pub dst: u8,
    pub repeat: u2,
    #[must_be(1)]
    _reserved: u2,
    _pad: u9,
    pub opc: Result<Cat2Opc, u6>,
    pub jmp_tgt: bool,
    pub sync: bool,
    #[tag(2)]
    _opc_cat: u3,
}

#[gpu_instr(bits = 32)]
pub struct Ia1 {
    pub rest: u18,
    offset_9: u1,
    offset_low: u9,
    pub dest_subreg_nr: u4,
    #[join(offset_low, offset_9)]
    pub dest_indirect_offset: i10,
}
