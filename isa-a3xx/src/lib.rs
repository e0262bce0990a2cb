//! Qualcomm Adreno a3xx (ir3) instructions as typed Rust: a builder, a checker, an assembler and a
//! disassembler.
//!
//! ```
//! use isa_a3xx::prelude::*;
//!
//! let mut b = Builder::new(Target::A3xx);
//! b.push(add_f(r(0).x(), -r(1).y(), c(2).z())?);
//! b.push(mul_f(r(0).y(), r(0).x(), 0.5)?.with_sat(true));
//! b.push(end());
//! let program = b.finish_legalized()?;
//!
//! assert_eq!(program.encode().len(), 32);
//! assert_eq!(
//!     program.to_string(),
//!     "add.f r0.x, (neg)r1.y, c2.z\n\
//!      (rpt2)nop\n\
//!      (sat)mul.f r0.y, r0.x, (0.5)\n\
//!      end\n"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The word is the instruction: [`word`] ports `instr-a3xx.h`, and the constructors in [`instr`]
//! return its types.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod check;
pub mod instr;
pub mod op;
pub mod operand;
pub mod program;
mod target;
pub mod text;
pub mod word;

pub use isa_common::{AsmErrors, Finding, Isa, Label, LabelError, ListOptions, Severity};
pub use program::{BuildError, Builder, DecodeError, Program};
pub use target::Target;
pub use word::Instr;

/// Everything that a backend needs.
pub mod prelude {
    pub use gpu_instr::{u2, u3};
    pub use isa_common::f16;

    pub use crate::instr::named::*;
    pub use crate::instr::{Address, Binding, OperandError};
    pub use crate::op::{Cat0Opc, Cat2Opc, Cat3Opc, Cat4Opc, Cat5Opc, Cat6Opc, Opc};
    pub use crate::operand::{A0, Operand, P0, Register, c, hc, hr, r};
    pub use crate::word::{Cat0, Cat1, Cat2, Cat3, Cat4, Cat5, Cat6, Cond, Flut, Type, WriteMask};
    pub use crate::{BuildError, Builder, Instr, Isa, Label, Program, Target};
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/a3xx.md")]
struct Manual;
