//! AMD R600, R700, Evergreen and Cayman instructions as typed Rust: a builder, a checker, an
//! assembler and a disassembler.
//!
//! ```
//! use isa_r600::prelude::*;
//!
//! let mut b = Builder::new(Target::R700);
//! b.push([Alu::op2(AluOp::Mul, R1.x(), R0.x(), 2.5), Alu::op1(AluOp::Sin, R1.y(), -R0.y())]);
//! b.push(Export::pixel(u3!(0), R1).swizzled(swizzle!("xy01")).done());
//! let cayman = b.finish_for(Target::Cayman);
//! let program = b.finish()?;
//!
//! assert_eq!(program.encode()?.len(), 40);
//! assert_eq!(program.footprint().registers, 2);
//! assert_eq!(
//!     program.to_string(),
//!     "\
//! ALU 3 @4
//!      1      x: MUL                R1.x,  R0.x, [0x40200000 2.5].x
//!             t: SIN                R1.y,  -R0.y
//! EXPORT_DONE        PIXEL 0     R1.xy01  EOP
//! "
//! );
//! // Cayman has no t slot, and its SIN takes x, y and z.
//! assert_eq!(cayman.unwrap_err().to_string(), "step 0: SIN needs slot x, which is taken");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`word`] has each class's words under Mesa's names. The types in [`instr`] are the same for all
//! four classes, and encode to those words.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod check;
pub mod instr;
pub mod op;
pub mod operand;
pub mod program;
mod queue;
mod target;
pub mod text;
pub mod word;

pub use instr::Instr;
use instr::{
    Alu, AluClause, Cf, EncodeError, Export, Fetch, Flow, Gds, Group, GroupError, MemRead,
    MemWrite, Tex, Vtx,
};
pub use isa_common::{AsmErrors, Finding, Isa, Label, LabelError, ListOptions, Severity};
use op::{AluOp, CfOp, FetchOp};
pub use program::{BuildError, Builder, DecodeError, Program};
pub use target::Target;

/// Everything that a backend needs.
pub mod prelude {
    pub use gpu_instr::{i5, u2, u3, u4, u5, u6, u7, u12, u13};

    pub use crate::instr::*;
    pub use crate::op::{AluOp, CfOp, DataFormat, FetchOp, RatInst};
    pub use crate::operand::*;
    pub use crate::program::{BuildError, Builder, Program};
    pub use crate::{Isa, Label, Target, swizzle};
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/r600.md")]
struct Manual;
