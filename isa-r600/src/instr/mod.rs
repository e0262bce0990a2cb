//! Instructions that are the same for every class, and their encoding for each.
//!
//! The four classes number opcodes differently and move fields about, so an instruction here has
//! the fields of all four. `encode` fills the [`word`](crate::word) types of one class, and refuses
//! what that class lacks. `decode` is its exact inverse.
//!
//! ```
//! use isa_r600::operand::{R0, R1};
//! use isa_r600::instr::Alu;
//! use isa_r600::op::AluOp;
//! use isa_r600::Target;
//!
//! let fma = Alu::op3(AluOp::Fma, R0.x(), R1.x(), -R1.y(), 1.0);
//! let bits = fma.encode(Target::Cayman, true)?;
//! assert_eq!(Alu::decode(Target::Cayman, bits).unwrap().op, AluOp::Fma);
//! assert!(fma.encode(Target::R700, true).is_err());
//! # Ok::<(), isa_r600::instr::EncodeError>(())
//! ```

mod alu;
mod alu_clause;
mod alu_codec;
mod cf;
mod cf_codec;
mod codec;
mod export;
mod fetch;
mod fetch_codec;
mod group;
mod hazard;
mod literals;
mod place;
mod ports;
mod raw_group;
mod slot;

use alloc::vec::Vec;

use crate::operand::Elem;
pub use alu::Alu;
pub use alu_clause::{AluClause, Kcache};
pub(crate) use alu_codec::ALU_WORDS;
pub use cf::{Cf, CfFlags, Flow};
pub use codec::EncodeError;
pub(crate) use codec::{Layouts, SLOT, Slot64, join, join_slots, slots_of, split};
pub use export::{Export, ExportType, MemType, MemWrite};
pub use fetch::{Fetch, Format, Gds, MemRead, Tex, Vtx};
pub use group::Group;
pub(crate) use literals::emit;
pub use place::GroupError;
pub(crate) use raw_group::{Pool, RawGroup, source_bits, source_words};
pub use slot::Slot;

/// Whatever a [`Builder`](crate::Builder) takes. Every instruction type converts to one.
///
/// ```
/// use isa_r600::prelude::*;
///
/// let instr = Instr::from(Alu::op1(AluOp::Mov, R1.x(), R0.y()));
/// assert_eq!((instr.reads(), instr.writes()), (vec![R0.y()], vec![R1.x()]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "most instructions are groups")]
pub enum Instr {
    /// A control flow instruction.
    Cf(Cf),
    /// ALU instructions that run at once.
    Group(Group),
    /// An instruction of a fetch clause.
    Fetch(Fetch),
}

impl Instr {
    /// The register channels that it reads.
    pub fn reads(&self) -> Vec<Elem> {
        match self {
            Self::Cf(cf) => cf.reads().collect(),
            Self::Group(group) => group.reads().collect(),
            Self::Fetch(fetch) => fetch.reads().collect(),
        }
    }

    /// The register channels that it writes.
    pub fn writes(&self) -> Vec<Elem> {
        match self {
            Self::Cf(cf) => cf.writes().collect(),
            Self::Group(group) => group.writes().collect(),
            Self::Fetch(fetch) => fetch.writes().collect(),
        }
    }
}

macro_rules! instrs {
    ($($variant:ident: $($from:ty),+;)+) => {$($(
        impl From<$from> for Instr {
            #[inline]
            fn from(instr: $from) -> Self {
                Self::$variant(instr.into())
            }
        }
    )+)+};
}

instrs! {
    Cf: Cf, crate::CfOp, Flow, AluClause, Export, MemWrite;
    Group: Group, Alu, [Alu; 1], [Alu; 2], [Alu; 3], [Alu; 4], [Alu; 5];
    Fetch: Fetch, Tex, Vtx, MemRead, Gds;
}
