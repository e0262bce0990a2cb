//! Category 0.

use gpu_instr::{gpu_instr, u1, u3, u4, u7};

use super::Comp;
use crate::op::Cat0Opc;

/// Flow control.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat0_t")]
pub struct Cat0 {
    /// The distance to the target in instructions, from this one.
    pub immed: i16,
    /// Ignored. Mesa extends the sign of `immed` into it, and older encoders leave it 0.
    pub dummy1: u16,
    #[at(32)]
    _dummy2: u8,
    /// `(rptN)`: how many more times it runs.
    pub repeat: u3,
    _dummy3: u1,
    /// `(ss)`: first wait for special functions and local loads, and for pending reads.
    pub ss: bool,
    _dummy4: u7,
    /// The predicate is inverted.
    pub inv: bool,
    /// The component of `p0` that is tested.
    #[bits(2)]
    pub comp: Comp,
    /// The opcode.
    pub opc: Result<Cat0Opc, u4>,
    /// `(jp)`: a branch lands here.
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    pub sync: bool,
    #[tag(0)]
    _opc_cat: u3,
}
