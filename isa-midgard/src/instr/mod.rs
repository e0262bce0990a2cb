//! Instructions as a compiler writes them, and what they read and write.
//!
//! A load/store or texture instruction is its word: the constructors are on [`LoadStoreWord`] and
//! [`TextureWord`]. An [`Alu`] or a [`Branch`] becomes words only when it has a bundle.
//!
//! ```
//! use isa_midgard::op::AluOp::{Fadd, Frsqrt};
//! use isa_midgard::prelude::*;
//!
//! let sum = Alu::new(Fadd, R0.at([X, Y]), -R1.at([W, Z]), [0.5, 2.0]);
//! let root = Alu::unary(Frsqrt, R0.z(), U0.x().abs());
//! assert_eq!(sum.reads().count(), 2);
//! assert_eq!(root.writes().map(|write| write.bytes).sum::<u16>(), 0x0f00);
//! ```

mod access;
mod alu;
mod branch;
mod load_store;
mod texture;

use alloc::vec::Vec;

pub(crate) use access::Span;
pub use access::{Access, Place};
pub use alu::Alu;
pub use branch::Branch;
pub(crate) use branch::Goal;

use crate::Target;
use crate::word::{LoadStoreWord, TextureWord};

/// An instruction for any unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instr {
    /// Arithmetic.
    Alu(Alu),
    /// A branch, which ends its bundle.
    Branch(Branch),
    /// A load or a store.
    LoadStore(LoadStoreWord),
    /// A texture operation or a barrier.
    Texture(TextureWord),
}

impl Instr {
    /// What it reads.
    pub fn reads(&self, target: Target) -> Vec<Access> {
        match self {
            Self::Alu(alu) => alu.reads().collect(),
            Self::Branch(branch) => branch.word.reads().collect(),
            Self::LoadStore(word) => word.reads().collect(),
            Self::Texture(word) => word.reads(target).collect(),
        }
    }

    /// What it writes.
    pub fn writes(&self, target: Target) -> Vec<Access> {
        match self {
            Self::Alu(alu) => alu.writes().collect(),
            Self::Branch(_) => Vec::new(),
            Self::LoadStore(word) => word.writes().collect(),
            Self::Texture(word) => word.writes(target).collect(),
        }
    }
}

isa_common::variants!(Instr: Alu(Alu), Branch(Branch), LoadStore(LoadStoreWord), Texture(TextureWord));
