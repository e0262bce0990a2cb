//! The rules that Intel's documents state and its verifier does not hold a program to.

use super::{Broken, Checker};
use crate::Instr;
use crate::op::{Kind, Op};
use crate::operand::{Location, Operand, Storage, Surface, Var};
use crate::program::Variable;
use crate::word::{ExecSize, Predicate};

impl Checker<'_> {
    pub(super) fn documented(&mut self, instr: &Instr, channels: u32) {
        let first = instr.exec.first_channel();
        // A mask that passes the last channel is an error already.
        if !first.is_multiple_of(channels) && first + channels <= ExecSize::S32.channels() {
            let needs = "a mask that starts at a multiple of the execution size";
            self.at_instr(instr, Broken::Documented(needs));
        }
        let routine = self.routine;
        let lacks = |storage, needed: u32| {
            routine.decl(storage).is_some_and(|decl| u32::from(decl.elements) < needed)
        };
        let bit_each = Broken::Documented("a predicate with a bit for each channel");
        if instr.predicate != Predicate::NONE && lacks(instr.predicate.into(), first + channels) {
            self.at_instr(instr, bit_each.clone());
        }
        for (slot, operand) in instr.operands() {
            let (Kind::Vector(classes), Operand::Vector(vector)) = (slot.kind, operand) else {
                continue;
            };
            let broken = match *vector.location() {
                location if !classes.contains(location.class()) => continue,
                // `mov` reads the whole variable as a number.
                Location::Predicate(predicate)
                    if instr.op != Op::Mov && lacks(predicate.into(), first + channels) =>
                {
                    bit_each.clone()
                }
                Location::Address { addr, element, .. }
                    if slot.written
                        && channels > 1
                        && lacks(Storage::Address(addr), u32::from(element) + channels) =>
                {
                    Broken::Documented("an address for each channel")
                }
                Location::Indirect { offset: ..-512 | 512.., .. } => {
                    Broken::Documented("an offset from -512 to 511")
                }
                Location::General { var, column, .. }
                    if routine
                        .type_of(var)
                        .is_some_and(|ty| u32::from(column) * ty.bytes() >= self.register) =>
                {
                    Broken::Documented("a column within the register")
                }
                _ => continue,
            };
            self.at_operand(instr, slot.name, broken);
        }
    }

    pub(super) fn documented_input(&self, storage: Storage, offset: u32) -> Option<Broken> {
        let align = match storage {
            Storage::General(var) => match self.routine.variable(var)? {
                variable if variable.alias != Var::NULL => {
                    return Some(Broken::Documented("a variable that is no alias"));
                }
                variable if variable.bytes() >= self.register => self.register,
                variable => variable.ty.ty().bytes(),
            },
            _ => Surface::ELEMENT_BYTES,
        };
        let needs = "an offset that is aligned to its type, or to a register if it fills one";
        (!offset.is_multiple_of(align)).then_some(Broken::Documented(needs))
    }
}

pub(super) fn alias(variable: &Variable) -> Option<Broken> {
    let is_aligned = u32::from(variable.alias_offset).is_multiple_of(variable.ty.ty().bytes());
    (!is_aligned).then_some(Broken::Documented("an alias offset that is aligned to its type"))
}
