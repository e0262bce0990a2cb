//! The port of `instr-a3xx.h`: every word, under its C name.

mod alu;
mod flow;
mod memory;
mod source;
mod texture;
mod value;

use gpu_instr::{Layout, gpu_instr};

pub use alu::*;
pub use flow::*;
pub use memory::*;
pub use source::*;
pub use texture::*;
pub use value::*;

use crate::op::{Cat0Opc, Cat2Opc, Cat3Opc, Cat4Opc, Cat5Opc, Cat6Opc};

/// Any instruction. [`kind`](Self::kind) tells its category.
#[gpu_instr(bits = 64, tagged)]
#[doc(alias = "instr_t")]
pub union Instr {
    /// Flow control.
    pub cat0: Cat0,
    /// A move or conversion.
    pub cat1: Cat1,
    /// Arithmetic with one or two sources.
    pub cat2: Cat2,
    /// Arithmetic with three sources.
    pub cat3: Cat3,
    /// A special function.
    pub cat4: Cat4,
    /// A texture instruction.
    pub cat5: Cat5,
    /// A memory instruction.
    pub cat6: Cat6,
    /// `(jp)`: a branch lands here.
    #[at(59)]
    pub jmp_tgt: bool,
    /// `(sy)`: first wait for texture results and loads.
    #[at(60)]
    pub sync: bool,
}

macro_rules! layouts {
    ($($word:ident)*) => { &[$($word::LAYOUT),*] };
}

/// Every word type of the instruction set.
pub static LAYOUTS: &[&Layout] = layouts!(
    Instr Cat0 Cat1 Cat2 Cat3 Cat4 Cat5 Cat6 Cat6a Cat6b
    Cat1Src Cat1Reg Cat1Rel Cat1Half
    Src SrcGpr SrcRel SrcConst SrcImm SrcFlut
    Cat3Src Cat3Gpr Cat3Rel Cat3Const
    Cat5Src Cat5Norm Cat5S2en Cat5Common
    Reg RegNum RegImm Reg8 Reg11 Reg12
    Comp Type Cond Flut WriteMask
    Cat0Opc Cat2Opc Cat3Opc Cat4Opc Cat5Opc Cat6Opc
);
