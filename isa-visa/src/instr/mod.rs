//! The instruction, and a function that makes each common one.
//!
//! Any other is made from its row in the table, by the names of its slots and options:
//!
//! ```
//! use isa_visa::prelude::*;
//!
//! let store = Instr::new(Op::Scatter4Typed)
//!     .with_exec(Exec::SIMD8)
//!     .with("channels", Channels::Rg)?
//!     .with("surface", Surface(6))?
//!     .with("u", Var(32))?
//!     .with("src", Var(33))?;
//! assert_eq!(store.to_string(), "scatter4_typed.RG (M1, 8) T6 V32.0 %null.0 %null.0 %null.0 V33.0");
//! # Ok::<(), OperandError>(())
//! ```

mod access;
pub mod alu;
mod edit;
pub mod flow;
pub mod memory;

use alloc::vec::Vec;

pub use self::edit::OperandError;
use crate::op::{Class, Kind, Op, Presence, Slot};
use crate::operand::{Dst, Location, Operand, Raw, Sampler, Surface, Var, Vector};
use crate::program::StringId;
use crate::word::{Exec, Predicate};

/// One instruction: an operation, with an operand of the right kind in each of its slots.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "CISA_INST")]
pub struct Instr {
    pub(crate) op: Op,
    pub(crate) exec: Exec,
    pub(crate) predicate: Predicate,
    /// One for each of `Form::operand_slots`, present or not.
    pub(crate) operands: Vec<Operand>,
}

impl Instr {
    /// The operation on one channel, with `%null` or 0 for each operand and the usual options.
    pub fn new(op: Op) -> Self {
        let mut instr = Self::of(op, Exec::SIMD1, Vec::new());
        instr.reset(op);
        instr
    }

    const fn of(op: Op, exec: Exec, operands: Vec<Operand>) -> Self {
        Self { op, exec, predicate: Predicate::NONE, operands }
    }

    /// As [`new`](Self::new), keeping the allocation.
    pub(crate) fn reset(&mut self, op: Op) {
        self.clear(op);
        let slots = op.form().slots.iter();
        let once = slots.filter(|slot| slot.is_operand() && slot.presence != Presence::Repeated);
        self.operands.extend(once.map(Slot::blank));
    }

    /// Starts another instruction, whose operands the caller then pushes.
    #[inline]
    pub(crate) fn clear(&mut self, op: Op) {
        self.op = op;
        self.exec = if op.info().class == Class::Lsc { Exec::UNIFORM } else { Exec::SIMD1 };
        self.predicate = Predicate::NONE;
        self.operands.clear();
    }

    /// What it does.
    pub const fn op(&self) -> Op {
        self.op
    }

    /// Its channels. It means nothing if the form has no slot for it.
    pub const fn exec(&self) -> Exec {
        self.exec
    }

    /// Its predicate, which is [`Predicate::NONE`] if it always runs.
    pub const fn predicate(&self) -> Predicate {
        self.predicate
    }

    /// The same on other channels.
    #[must_use]
    pub const fn with_exec(mut self, exec: Exec) -> Self {
        self.exec = exec;
        self
    }

    /// The same under a predicate: `p`, `!p`, `p.any()`. For `sel` it picks the source.
    #[must_use]
    pub const fn when(mut self, predicate: Predicate) -> Self {
        self.predicate = predicate;
        self
    }

    /// The operands that it has, each with its slot, in the order of the bytes.
    pub fn operands(&self) -> impl Iterator<Item = (&'static Slot, &Operand)> + Clone {
        let all = self.op.form().operand_slots().zip(&self.operands);
        all.filter(|(slot, _)| self.has(slot))
    }

    /// The operand in the slot of this name: `"dst"`, `"src0"`, `"surface"`.
    pub fn get(&self, name: &str) -> Option<Operand> {
        self.operands().find(|(slot, _)| slot.name == name).map(|(_, operand)| *operand)
    }

    /// The number in the option of this name: `"relation"`, `"channels"`.
    pub fn option(&self, name: &str) -> Option<u32> {
        self.operands().find_map(|(slot, operand)| {
            let part = slot.parts().iter().find(|part| part.name == name)?;
            let Operand::Field(field) = operand else {
                return None;
            };
            Some(part.get(*field))
        })
    }

    /// Whether the options call for the slot's operand.
    #[inline]
    pub(crate) fn has(&self, slot: &Slot) -> bool {
        match slot.presence {
            Presence::When { mask, bits } => self.field(0) & mask == bits,
            _ => true,
        }
    }

    /// The operand at an index, if it is a field; else 0.
    #[inline]
    pub(crate) fn field(&self, index: usize) -> u32 {
        match self.operands.get(index) {
            Some(Operand::Field(field)) => *field,
            _ => 0,
        }
    }

    /// The bits of the operand in a slot, if it is an immediate.
    pub(crate) fn immediate(&self, name: &str) -> Option<u64> {
        match self.get(name)? {
            Operand::Vector(vector) => match *vector.location() {
                Location::Immediate { ty, bits } => Some(ty.ty().extend(bits)),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Slot {
    /// What a new instruction has here.
    #[inline]
    pub(crate) fn blank(&self) -> Operand {
        match self.kind {
            Kind::Field(field) => Operand::Field(field.default),
            Kind::Vector(_) if self.written => Dst::from(Var::NULL).into(),
            Kind::Vector(_) => Vector::from(0u32).into(),
            Kind::Raw => Raw::from(Var::NULL).into(),
            Kind::Surface => Surface::SLM.into(),
            Kind::Sampler => Sampler(0).into(),
            Kind::Label(_) => Operand::Label(0),
            Kind::String(_) => StringId(0).into(),
            Kind::Exec(_) | Kind::ElementCount | Kind::Predicate | Kind::Count(..) => {
                Operand::Field(0)
            }
        }
    }
}
