//! Intel Gen7, Gen7.5 and Gen8 EU instructions as typed Rust: a builder, a checker, an assembler
//! and a disassembler.
//!
//! ```
//! use isa_gen::prelude::*;
//!
//! let mut b = Builder::new(Target::Gen8);
//! b.push(Instr::cmp(X8, Cond::Lt, Flag::F0_0, g(2), 0.0));
//! b.begin_if(X8, Flag::F0_0);
//! b.push(Instr::mul(X8, g(2), -g(2), g(1).at(3).scalar()));
//! b.end_if();
//! b.push(Instr::mov(X8, g(127).ud(), g(0).ud()).we_all());
//! b.push(Instr::send(X8, Reg::NULL, g(127), Message::end_thread()));
//! let program = b.finish()?;
//!
//! assert_eq!(program.encode().len(), 96 + 128); // With the padding.
//! assert!(program.to_string().contains("mul(8)          g2<1>F          -g2<8,8,1>F     g1.3<0,1,0>F"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`word`] ports the two C unions. They scatter an operand over modes and generations, so
//! [`Instr`] says the same in terms that hold on every [`Target`], and encodes through them.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod check;
pub mod instr;
pub mod message;
pub mod op;
pub mod operand;
pub mod program;
mod target;
pub mod text;
pub mod word;

pub use instr::Instr;
pub use isa_common::{AsmErrors, Finding, Isa, Label, LabelError, ListOptions, Severity};
use message::Message;
pub use program::{BuildError, Builder, DecodeError, Program};
pub use target::Target;

/// Everything that a backend needs.
pub mod prelude {
    pub use crate::instr::Options;
    pub use crate::message::{Block, Message};
    pub use crate::op::{
        AtomicOp, Cond, MathFn, Opcode, PredControl, RenderTargetSimd, SamplerOp, SamplerSimd,
        SurfaceSimd,
    };
    pub use crate::operand::ExecSize::{self, X1, X2, X4, X8, X16, X32};
    pub use crate::operand::{Dst, Flag, Imm, Pred, Reg, Src, SrcReg, Swizzle, Type, WriteMask, g};
    pub use crate::{BuildError, Builder, Instr, Isa, Label, Program, Target};
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/gen.md")]
struct Manual;
