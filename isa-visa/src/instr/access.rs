//! What an instruction reads and writes, and where it leads.

use gpu_instr::u3;

use super::Instr;
use crate::op::{Kind, Op, Rules};
use crate::operand::{Addr, Operand, Storage, Var};
use crate::word::{Lifetime, OperandClass, Predicate};

impl Instr {
    /// The variables that it reads, perhaps with repeats. Memory and `%null` are left out.
    ///
    /// An indirect operand reads its address variable, also as a destination. The variable whose
    /// address `addr_add` takes is not read.
    pub fn reads(&self) -> impl Iterator<Item = Storage> {
        let addresses = self.operands().filter_map(|(_, operand)| match operand.storage()? {
            Storage::Indirect(addr) => Some(Storage::Address(addr)),
            _ => None,
        });
        let implied = match self.op {
            Op::Fcall | Op::Ifcall if self.option("argument_registers") != Some(0) => {
                Some(Var::ARG)
            }
            Op::Fret => Some(Var::RETVAL),
            _ => None,
        };
        self.named(false).chain(addresses).chain(implied.map(Storage::General))
    }

    /// The variables of which it writes some part. Memory and `%null` are left out.
    pub fn writes(&self) -> impl Iterator<Item = Storage> {
        let returns = self.option("result_registers").is_some_and(|registers| registers > 0);
        self.named(true).chain(returns.then_some(Storage::General(Var::RETVAL)))
    }

    /// The labels to which it may branch, as indices into
    /// [`Routine::labels`](crate::program::Routine::labels).
    pub fn branch_targets(&self) -> impl Iterator<Item = u16> {
        self.labels().filter(|_| self.defined_label().is_none())
    }

    /// The label whose place it marks, if it is a `label` or a `func`.
    pub fn defined_label(&self) -> Option<u16> {
        self.labels().next().filter(|_| matches!(self.op, Op::Label | Op::Func))
    }

    /// The variable of a `lifetime`, or the bits that name no table.
    pub(crate) fn lifetime_variable(&self) -> Result<Storage, u3> {
        let (properties, id) = (Lifetime::from_bits(self.field(0) as u8), self.field(1));
        let narrow = u16::try_from(id).unwrap_or(u16::MAX);
        match properties.class()? {
            OperandClass::General => Ok(Storage::General(Var(id))),
            OperandClass::Address => Ok(Storage::Address(Addr(narrow))),
            OperandClass::Predicate => Ok(Storage::Predicate(narrow)),
            other => Err(u3::try_from(other as u8).unwrap_or_default()),
        }
    }

    /// Sets the variable of a `lifetime`, unless it is of a kind that has none.
    pub(crate) fn set_lifetime_variable(&mut self, variable: Storage) -> Option<()> {
        let (class, id) = match variable {
            Storage::General(var) => (OperandClass::General, var.0),
            Storage::Address(addr) => (OperandClass::Address, addr.0.into()),
            Storage::Predicate(id) => (OperandClass::Predicate, id.into()),
            _ => return None,
        };
        self.operands[0] = Lifetime::from_bits(self.field(0) as u8).with_class(class).into();
        self.operands[1] = Operand::Field(id);
        Some(())
    }

    fn labels(&self) -> impl Iterator<Item = u16> {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Label(label) => Some(*label),
            _ => None,
        })
    }

    fn named(&self, written: bool) -> impl Iterator<Item = Storage> {
        let mut slots = self.op.form().slots.iter();
        let predicated = self.predicate != Predicate::NONE
            && slots.any(|slot| matches!(slot.kind, Kind::Predicate) && slot.written == written);
        let operands = self.operands().filter(move |(slot, _)| slot.written == written);
        let variables = operands.filter_map(|(slot, operand)| match operand.storage()? {
            Storage::General(Var::NULL) => None,
            Storage::General(_) | Storage::Surface(_) | Storage::Sampler(_)
                if slot.rules.contains(Rules::ADDRESS_OF) =>
            {
                None
            }
            storage => Some(storage),
        });
        predicated.then(|| self.predicate.into()).into_iter().chain(variables)
    }
}
