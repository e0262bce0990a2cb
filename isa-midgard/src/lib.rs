//! Arm Mali Midgard (T720, T860) instructions as typed Rust: a builder, a checker, an assembler
//! and a disassembler.
//!
//! ```
//! use isa_midgard::prelude::*;
//!
//! let mut b = Builder::new(Target::T860);
//! b.push(Alu::new(AluOp::Fmul, Tmp0, R0, [0.5, 2.0, 0.5, 1.0]));
//! b.push(Alu::new(AluOp::Fadd, R0.at([X, Y]), Tmp0.at([Z, W]), -U0.x()));
//! let program = b.finish()?;
//!
//! assert_eq!((program.first_tag(), program.footprint().registers), (Tag::Alu12, 1));
//! assert_eq!(
//!     program.to_string(),
//!     "vmul.FMUL.f32 TMP0, R0, <0.5, 2, 0.5, 1>@xyxz\n\
//!      vadd.FADD.f32 R0.xy, TMP0.zw, U0.xx.neg\n\
//!      --\n\
//!      .padding\n"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`word`] ports Mesa's `midgard.h` and [`op`] its opcode tables. A compiler writes instructions
//! with [`instr`] and [`operand`], and [`program`] packs them into bundles.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod check;
mod explain;
pub mod instr;
pub mod op;
pub mod operand;
pub mod program;
mod target;
pub mod text;
pub mod word;

pub use instr::Instr;
pub use isa_common::{AsmErrors, Finding, Isa, Label, LabelError, ListOptions, Severity};
pub use program::{BuildError, Builder, Program};
pub use target::Target;

/// Everything that a backend needs.
pub mod prelude {
    pub use crate::instr::{Alu, Branch};
    pub use crate::op::{AluOp, LoadStoreOp, Tag, Unit};
    pub use crate::operand::Lane::{W, X, Y, Z};
    pub use crate::operand::Reg::*;
    pub use crate::operand::{Address, Dst, ImageCoords, Lane, LdstReg, Reg, Select, Src, TexReg};
    pub use crate::program::{Bundle, Pack};
    pub use crate::word::{
        Condition, IntMod, LoadStoreWord, OutmodFloat, OutmodInt, RegMode, TextureFormat,
        TextureWord, VaryingParams,
    };
    pub use crate::{BuildError, Builder, Instr, Isa, Label, Program, Target};
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/midgard.md")]
struct Manual;
