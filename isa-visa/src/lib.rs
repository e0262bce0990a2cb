//! Intel's virtual ISA (vISA) as typed Rust: a builder, a checker, an assembler and a disassembler
//! for whole `.isa` files.
//!
//! ```
//! use isa_visa::prelude::*;
//!
//! let mut b = Builder::new(Target::Skl);
//! b.kernel("twice");
//! let x = b.var("x", Type::F, 8);
//! b.input(x);
//! b.push(mul(Exec::SIMD8, x, -x, 2.0));
//! b.push(ret(Exec::SIMD1));
//! let program = b.finish()?;
//!
//! let text = program.to_string();
//! assert!(text.contains("mul (M1, 8) x(0,0)<1> (-)x(0,0)<1;1,0> 0x40000000:f"));
//! let again = Program::decode(Target::Skl, &program.encode()?)?;
//! assert_eq!(again.routines, program.routines);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An instruction has no fixed width. Its row in [`op`] lists its slots, and an [`Instr`] holds an
//! [operand] for each. The packed bytes among them are in [`word`].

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

pub use instr::Instr;
pub use isa_common::{AsmErrors, Finding, Isa, Label, LabelError, ListOptions, Severity};
use op::Op;
pub use program::{BuildError, Builder, DecodeError, Program};
pub use target::Target;

/// Everything that a backend needs.
pub mod prelude {
    pub use crate::instr::OperandError;
    pub use crate::instr::alu::*;
    pub use crate::instr::flow::*;
    pub use crate::instr::memory::*;
    pub use crate::op::Op;
    pub use crate::operand::{Addr, Dst, Lanes, Raw, Sampler, Surface, Var, Vector};
    pub use crate::word::{
        AddressSize, Align, AtomicOp, BlockSize, Blocks, Caching, Channels, DataSize, Exec,
        FenceMask, Implicit, LscUnit, Owords, Predicate, Region, Relation, Stride, Type,
    };
    pub use crate::{BuildError, Builder, Instr, Isa, Label, Program, Target};
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/visa.md")]
struct Manual;
