//! Categories 1 to 4.

use gpu_instr::{gpu_instr, u2, u3, u5, u6};

use super::{Cat1Src, Cat3Src, Cond, Reg8, Src, Type};
use crate::op::{Cat2Opc, Cat3Opc, Cat4Opc};

/// A move, which converts if its two types differ.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat1_t")]
pub struct Cat1 {
    /// The source.
    #[bits(32)]
    pub src: Cat1Src,
    /// The destination or, with `dst_rel`, what is added to `a0.x`.
    #[at(32)]
    #[bits(8)]
    pub dst: Reg8,
    /// `(rptN)`: how many more times it runs, on the following registers.
    pub repeat: u3,
    /// `(r)`: the source advances with each repeat.
    pub src_r: bool,
    /// `(ss)`: first wait for special functions and local loads, and for pending reads.
    pub ss: bool,
    /// `(ul)`: the last use of the value in `a0.x`.
    pub ul: bool,
    /// The destination's type.
    #[bits(3)]
    pub dst_type: Type,
    /// The destination is relative to `a0.x`.
    pub dst_rel: bool,
    /// The source's type.
    #[bits(3)]
    pub src_type: Type,
    /// The source is a constant.
    pub src_c: bool,
    /// The source is an immediate.
    pub src_im: bool,
    /// Round to even or, with `pos_inf`, towards negative infinity.
    pub even: bool,
    /// Round towards positive infinity.
    pub pos_inf: bool,
    #[must_be(0)]
    _must_be_0: u2,
    /// `(jp)`: a branch lands here.
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    pub sync: bool,
    #[tag(1)]
    _opc_cat: u3,
}

/// Arithmetic with one or two sources.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat2_t")]
pub struct Cat2 {
    /// The first source.
    #[bits(16)]
    pub src1: Src,
    /// The second source.
    #[bits(16)]
    pub src2: Src,
    /// The destination.
    #[at(32)]
    #[bits(8)]
    pub dst: Reg8,
    /// `(rptN)`: how many more times it runs, on the following registers.
    pub repeat: u2,
    /// `(sat)`: clamp the result to 0.0 to 1.0.
    pub sat: bool,
    /// `(r)`: `src1` advances with each repeat.
    pub src1_r: bool,
    /// `(ss)`: first wait for special functions and local loads, and for pending reads.
    pub ss: bool,
    /// `(ul)`: the last use of the value in `a0.x`.
    pub ul: bool,
    /// The destination has the other width than the sources.
    pub dst_half: bool,
    /// `(ei)`: the last `bary.f`, after which the inputs are released.
    pub ei: bool,
    /// The condition of a comparison.
    pub cond: Result<Cond, u3>,
    /// `(r)`: `src2` advances with each repeat.
    pub src2_r: bool,
    /// The sources are full registers, not half ones.
    pub full: bool,
    /// The opcode.
    pub opc: Result<Cat2Opc, u6>,
    /// `(jp)`: a branch lands here.
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    pub sync: bool,
    #[tag(2)]
    _opc_cat: u3,
}

/// Arithmetic with three sources.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat3_t")]
pub struct Cat3 {
    /// The first source.
    #[bits(13)]
    pub src1: Cat3Src,
    /// `src2` is a constant.
    pub src2_c: bool,
    /// `(neg)` on `src1`.
    pub src1_neg: bool,
    /// `(r)`: `src2` advances with each repeat.
    pub src2_r: bool,
    /// The third source.
    #[bits(13)]
    pub src3: Cat3Src,
    /// `(r)`: `src3` advances with each repeat.
    pub src3_r: bool,
    /// `(neg)` on `src2`.
    pub src2_neg: bool,
    /// `(neg)` on `src3`.
    pub src3_neg: bool,
    /// The destination.
    #[at(32)]
    #[bits(8)]
    pub dst: Reg8,
    /// `(rptN)`: how many more times it runs, on the following registers.
    pub repeat: u2,
    /// `(sat)`: clamp the result to 0.0 to 1.0.
    pub sat: bool,
    /// `(r)`: `src1` advances with each repeat.
    pub src1_r: bool,
    /// `(ss)`: first wait for special functions and local loads, and for pending reads.
    pub ss: bool,
    /// `(ul)`: the last use of the value in `a0.x`.
    pub ul: bool,
    /// The destination has the other width than the sources.
    pub dst_half: bool,
    /// The second source.
    #[bits(8)]
    pub src2: Reg8,
    /// The opcode.
    #[bits(4)]
    pub opc: Cat3Opc,
    /// `(jp)`: a branch lands here.
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    pub sync: bool,
    #[tag(3)]
    _opc_cat: u3,
}

impl Cat3 {
    /// Whether the sources are full registers, which the opcode decides.
    #[doc(alias = "instr_cat3_full")]
    pub const fn full(self) -> bool {
        self.opc().info().full
    }
}

/// A special function.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat4_t")]
pub struct Cat4 {
    /// The source.
    #[bits(16)]
    pub src: Src,
    _dummy1: u16,
    /// The destination.
    #[at(32)]
    #[bits(8)]
    pub dst: Reg8,
    /// `(rptN)`: how many more times it runs, on the following registers.
    pub repeat: u2,
    /// `(sat)`: clamp the result to 0.0 to 1.0.
    pub sat: bool,
    /// `(r)`: the source advances with each repeat.
    pub src_r: bool,
    /// `(ss)`: first wait for special functions and local loads, and for pending reads.
    pub ss: bool,
    /// `(ul)`: the last use of the value in `a0.x`.
    pub ul: bool,
    /// The destination has the other width than the sources.
    pub dst_half: bool,
    _dummy2: u5,
    /// The sources are full registers, not half ones.
    pub full: bool,
    /// The opcode.
    pub opc: Result<Cat4Opc, u6>,
    /// `(jp)`: a branch lands here.
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    pub sync: bool,
    #[tag(4)]
    _opc_cat: u3,
}
