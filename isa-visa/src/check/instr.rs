//! The rules that the table states for every instruction: platform, size, predicate and slots.

use super::{Broken, Checker, quoted};
use crate::Instr;
use crate::op::{Class, Kind, Op, Rules, Slot, Spelling};
use crate::operand::{Operand, Storage, Surface};
use crate::word::{ExecSize, LabelKind, Predicate};

impl Checker<'_> {
    /// Notes the label that an instruction places.
    pub(super) fn definition(&mut self, instr: &Instr) {
        if let Some(label) = instr.defined_label()
            && self.names.label(label).is_some()
            && !self.bound.insert(label.into())
        {
            self.at_label(instr, label, Broken::BoundTwice);
        }
    }

    pub(super) fn instr(&mut self, instr: &Instr) {
        let info = instr.op.info();
        if self.platform < info.platform {
            self.at_instr(instr, Broken::TooOld { first: info.platform, target: self.platform });
        }
        // The channels of an instruction that has an execution size.
        let mut channels = 1;
        for slot in info.form.slots {
            match slot.kind {
                Kind::Exec(_) | Kind::ElementCount => channels = self.exec(instr, slot),
                Kind::Count(min, max) => {
                    if let Some(broken) = Broken::range(
                        "the number of operands",
                        instr.repeats() as u32,
                        min.into(),
                        max.into(),
                    ) {
                        self.at_instr(instr, broken);
                    }
                }
                _ => {}
            }
        }
        if instr.predicate != Predicate::NONE {
            self.predicate(instr);
        }
        for (slot, operand) in instr.operands() {
            if let Some(broken) = self.operand(instr, slot, operand, channels) {
                self.at_operand(instr, slot.name, broken);
            }
        }
        self.documented(instr, channels);
        match info.class {
            Class::Mov | Class::Arith | Class::Logic | Class::Compare | Class::Address => {
                self.alu(instr)
            }
            Class::Lsc => self.lsc(instr, channels),
            _ => self.message(instr, channels),
        }
    }

    fn exec(&mut self, instr: &Instr, slot: &Slot) -> u32 {
        let found = match instr.exec.size() {
            Ok(size) => size,
            Err(bits) => {
                self.at_instr(instr, Broken::undefined("the execution size", bits.get()));
                return 1;
            }
        };
        if let Kind::Exec(allowed) = slot.kind
            && !allowed.contains(found)
        {
            self.at_instr(
                instr,
                Broken::Size { found, allowed, strict: slot.rules.contains(Rules::STRICT) },
            );
        }
        let last = instr.exec.first_channel() + found.channels() - 1;
        if let Some(broken) =
            Broken::range("its last channel", last, 0, ExecSize::S32.channels() - 1)
        {
            self.at_instr(instr, broken);
        }
        found.channels()
    }

    fn predicate(&mut self, instr: &Instr) {
        let storage = Storage::from(instr.predicate);
        let broken = match instr.predicate.control() {
            _ if !self.routine.knows(storage) => Broken::Undeclared,
            Err(bits) => Broken::undefined("the predicate control", bits.get()),
            Ok(_) => return,
        };
        self.report(
            format_args!("the predicate ({}) of `{}`", self.name(storage), instr.op),
            broken,
        );
    }

    fn operand(
        &mut self,
        instr: &Instr,
        slot: &Slot,
        operand: &Operand,
        channels: u32,
    ) -> Option<Broken> {
        if operand.storage().is_some_and(|storage| !self.routine.knows(storage)) {
            return Some(Broken::Undeclared);
        }
        match (operand.is_null(), slot.rules) {
            (true, rules) if rules.contains(Rules::NOT_NULL) => {
                return Some(Broken::Needs("a variable other than `%null`"));
            }
            (false, rules) if rules.contains(Rules::NULL) => {
                return Some(Broken::Needs("to be `%null`"));
            }
            _ => {}
        }
        match *operand {
            Operand::Vector(ref vector) => self.vector(instr, slot, vector, channels),
            Operand::Raw(raw) => self.raw(instr, slot, raw, channels),
            Operand::Field(field) => {
                slot.parts().iter().find(|part| !part.is_sound(field)).and_then(|part| {
                    match part.spelling {
                        Spelling::Decimal(min, max) => {
                            Broken::range(part.name, part.get(field), min, max)
                        }
                        _ => Some(Broken::undefined(part.name, part.get(field))),
                    }
                })
            }
            Operand::Surface(Surface::SLM) if slot.rules.contains(Rules::NOT_SLM) => {
                Some(Broken::Needs("a surface other than shared local memory"))
            }
            Operand::String(id) => {
                self.routine.strings.get(id).is_none().then_some(Broken::Undeclared)
            }
            Operand::Label(label) => {
                if let Some(broken) = self.label(instr, slot, label) {
                    self.at_label(instr, label, broken);
                }
                None
            }
            Operand::Surface(_) | Operand::Sampler(_) => None,
        }
    }

    fn label(&self, instr: &Instr, slot: &Slot, label: u16) -> Option<Broken> {
        let Some(decl) = self.routine.labels.get(usize::from(label)) else {
            return Some(Broken::Undeclared);
        };
        match (decl.kind.ok()?, slot.kind) {
            // It is linked in later.
            (LabelKind::Composed, _) => None,
            _ if !self.bound.contains(label.into()) => Some(Broken::Unbound),
            // Intel's reader goes by the label's kind, whichever opcode places it.
            _ if matches!(instr.op, Op::Label | Op::Func) => None,
            (found, Kind::Label(expected)) if found != expected => {
                Some(Broken::LabelKind { found, expected })
            }
            _ => None,
        }
    }

    fn at_label(&mut self, instr: &Instr, label: u16, broken: Broken) {
        let name = self.names.label(label).map_or_else(|| alloc::format!("{label}"), quoted);
        self.report(format_args!("label {name} of `{}`", instr.op), broken);
    }
}
