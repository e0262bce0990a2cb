//! Setting an instruction's operands and options by name.

use alloc::string::String;

use super::Instr;
use crate::op::{Kind, Op, Presence, Rules, Slot};
use crate::operand::{Operand, Raw, Vector};

/// An instruction has no place for an operand.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OperandError {
    /// No slot or option has the name.
    #[error("`{op}` has no operand or option `{name}`, only {}", names(*op))]
    Unknown {
        /// The operation.
        op: Op,
        /// The name.
        name: String,
    },
    /// The slot holds another kind of operand.
    #[error("{name} of `{op}` is {expected}, not {found}")]
    Kind {
        /// The operation.
        op: Op,
        /// The slot.
        name: &'static str,
        /// What it holds.
        expected: &'static str,
        /// What was given.
        found: &'static str,
    },
    /// The number is too large for the option.
    #[error("{name} of `{op}` holds at most {max}, not {value}")]
    Range {
        /// The operation.
        op: Op,
        /// The option.
        name: &'static str,
        /// What was given.
        value: u32,
        /// The most that fits.
        max: u32,
    },
}

fn names(op: Op) -> String {
    let slots = op.form().slots.iter().filter(|slot| slot.is_operand());
    let names = slots.flat_map(|slot| {
        let parts = slot.parts().iter().map(|part| part.name).filter(|name| *name != slot.name);
        core::iter::once(slot.name).chain(parts)
    });
    isa_common::alternatives(names)
}

impl Instr {
    /// Sets the slot or option of this name.
    ///
    /// A repeated slot gains an operand. An optional one also sets the option that calls for it.
    /// In a vector slot a variable stands for its elements, and a number for a `ud` immediate.
    ///
    /// # Errors
    /// The name is unknown, the operand is of another kind, or the number does not fit.
    pub fn set(&mut self, name: &str, operand: impl Into<Operand>) -> Result<(), OperandError> {
        self.set_operand(name, operand.into())
    }

    /// As [`set`](Self::set), for chaining.
    ///
    /// # Errors
    /// As [`set`](Self::set).
    pub fn with(mut self, name: &str, operand: impl Into<Operand>) -> Result<Self, OperandError> {
        self.set(name, operand).map(|()| self)
    }

    /// As [`with`](Self::with), for a constructor whose types make it right.
    pub(crate) fn known(mut self, name: &str, operand: impl Into<Operand>) -> Self {
        let set = self.set(name, operand);
        debug_assert_eq!(set, Ok(()));
        self
    }

    fn set_operand(&mut self, name: &str, operand: Operand) -> Result<(), OperandError> {
        let (op, form) = (self.op, self.op.form());
        let place = form.place(name).filter(|place| form.slot(*place).is_operand());
        let place = place.ok_or_else(|| OperandError::Unknown { op, name: name.into() })?;
        let (slot, index) = (form.slot(place), usize::from(place.operand));
        let mut operand = slot.adapt(operand);
        let (expected, found) = (slot.blank().kind(), operand.kind());
        if expected != found {
            return Err(OperandError::Kind { op, name: slot.name, expected, found });
        }
        if let (Kind::Field(field), Operand::Field(value)) = (slot.kind, operand) {
            let part = field.parts.iter().find(|part| part.name.eq_ignore_ascii_case(name));
            let part = part.copied().unwrap_or(field.width.whole(slot.name));
            let range = OperandError::Range { op, name: part.name, value, max: part.max() };
            operand = Operand::Field(part.set(self.field(index), value).ok_or(range)?);
        }
        if let Presence::When { mask, bits } = slot.presence {
            self.operands[0] = Operand::Field(self.field(0) & !mask | bits);
        }
        match slot.presence {
            Presence::Repeated => self.operands.push(operand),
            _ => self.operands[index] = operand,
        }
        Ok(())
    }
}

impl Slot {
    /// The operand in the form that this slot stores.
    fn adapt(&self, operand: Operand) -> Operand {
        let vector: Vector = match (self.kind, operand) {
            (Kind::Vector(_), Operand::Vector(vector)) => vector,
            (Kind::Vector(_), Operand::Raw(Raw { var, offset: 0 })) => var.into(),
            (Kind::Vector(_), Operand::Field(number)) => number.into(),
            (Kind::Vector(_), Operand::Surface(surface)) => surface.into(),
            (Kind::Vector(_), Operand::Sampler(sampler)) => sampler.into(),
            _ => return operand,
        };
        Operand::Vector(if self.written {
            vector.into_written()
        } else if self.rules.intersects(Rules::SCALAR | Rules::ADDRESS_OF) {
            vector.into_scalar()
        } else {
            vector
        })
    }
}
