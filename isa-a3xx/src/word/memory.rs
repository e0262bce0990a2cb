//! Category 6.

use gpu_instr::{gpu_instr, i13, u1, u2, u3, u5, u9};

use super::{Reg8, Type};
use crate::op::Cat6Opc;

/// A memory instruction. Its opcode's [`MemForm`](crate::op::MemForm) picks the member.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat6_t")]
pub union Cat6 {
    /// A load.
    pub a: Cat6a,
    /// A store.
    pub b: Cat6b,
    /// How many components are moved.
    #[at(24)]
    pub iim_val: u8,
    /// The type of the data.
    #[at(49)]
    #[bits(3)]
    pub r#type: Type,
    /// The opcode.
    #[at(54)]
    pub opc: Result<Cat6Opc, u5>,
    /// `(jp)`: a branch lands here.
    #[at(59)]
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    #[at(60)]
    pub sync: bool,
}

/// A load.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat6a_t")]
pub struct Cat6a {
    #[must_be(1)]
    _must_be_one1: u1,
    /// What is added to the address.
    pub off: i13,
    /// The register that holds the address.
    #[bits(8)]
    pub src: Reg8,
    _dummy1: u1,
    #[must_be(1)]
    _must_be_one2: u1,
    /// How many components are moved.
    pub iim_val: u8,
    /// The first register that is loaded.
    #[at(32)]
    #[bits(8)]
    pub dst: Reg8,
    _dummy2: u9,
    /// The type of the data.
    #[bits(3)]
    pub r#type: Type,
    _dummy3: u2,
    /// The opcode.
    pub opc: Result<Cat6Opc, u5>,
    /// `(jp)`: a branch lands here.
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    pub sync: bool,
    #[tag(6)]
    _opc_cat: u3,
}

/// A store.
#[gpu_instr(bits = 64)]
#[doc(alias = "instr_cat6b_t")]
pub struct Cat6b {
    #[must_be(0)]
    _must_be_zero1: u1,
    /// The first register that is stored.
    #[bits(8)]
    pub src: Reg8,
    off_hi: u5,
    _dummy1: u9,
    #[must_be(1)]
    _must_be_one1: u1,
    /// How many components are moved.
    pub iim_val: u8,
    #[at(32)]
    off_lo: u8,
    /// What is added to the address.
    #[join(off_lo, off_hi)]
    pub off: i13,
    #[must_be(1)]
    _must_be_one2: u1,
    /// The register that holds the address.
    #[bits(8)]
    pub dst: Reg8,
    /// The type of the data.
    #[bits(3)]
    pub r#type: Type,
    _dummy2: u2,
    /// The opcode.
    pub opc: Result<Cat6Opc, u5>,
    /// `(jp)`: a branch lands here.
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    pub sync: bool,
    #[tag(6)]
    _opc_cat: u3,
}
