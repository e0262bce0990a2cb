//! An instruction's bytes as typed words, for `explain`.

use alloc::vec::Vec;

use gpu_instr::{FieldType, Layout};
use isa_common::PlacedWord;

use crate::Instr;
use crate::op::{Kind, Width};
use crate::operand::{Location, Operand};
use crate::program::Version;
use crate::word::{ElementCount, Exec, OperandTag, Predicate, Region, StateClass, Type, TypeAlign};

/// Words, one after another.
struct Words(Vec<PlacedWord>);

/// The words that cover an instruction in the latest format.
pub(crate) fn words_of(instr: &Instr) -> Vec<PlacedWord> {
    let mut words = Words(Vec::new());
    words.add::<u8>("opcode");
    if instr.op.info().sub_opcode.is_some() {
        words.add::<u8>("sub_opcode");
    }
    for slot in instr.op.form().slots {
        match slot.kind {
            Kind::Exec(_) => words.add::<Exec>(slot.name),
            Kind::ElementCount => words.add::<ElementCount>(slot.name),
            Kind::Predicate => words.add::<Predicate>(slot.name),
            Kind::Count(..) => words.add::<u8>(slot.name),
            kind => {
                for (_, operand) in instr.operands().filter(|(its, _)| its.name == slot.name) {
                    words.operand(slot.name, kind, operand);
                }
            }
        }
    }
    words.0
}

fn number(width: Width) -> &'static Layout {
    match Version::LATEST.bytes(width) {
        1 => u8::LAYOUT,
        2 => u16::LAYOUT,
        _ => u32::LAYOUT,
    }
}

fn immediate(ty: Type) -> &'static Layout {
    match ty {
        Type::F => f32::LAYOUT,
        Type::Df => f64::LAYOUT,
        Type::D => i32::LAYOUT,
        Type::Q => i64::LAYOUT,
        _ if ty.bytes() == 8 => u64::LAYOUT,
        _ => u32::LAYOUT,
    }
}

impl Words {
    fn push(&mut self, name: &'static str, layout: &'static Layout) {
        let lsb = self.0.last().map_or(0, |last| last.lsb + last.layout.bits);
        self.0.push(PlacedWord::new(name, lsb, layout));
    }

    fn add<T: FieldType>(&mut self, name: &'static str) {
        self.push(name, T::LAYOUT);
    }

    fn operand(&mut self, name: &'static str, kind: Kind, operand: &Operand) {
        match (kind, operand) {
            (Kind::Field(field), _) => self.push(name, field.layout.unwrap_or(number(field.width))),
            (Kind::String(width), _) => self.push(name, number(width)),
            (_, Operand::Vector(vector)) => {
                self.add::<OperandTag>(name);
                self.location(vector.location());
            }
            (_, Operand::Raw(_)) => {
                self.add::<u32>(name);
                self.add::<u16>(".offset");
            }
            (_, Operand::Label(_)) => self.add::<u16>(name),
            _ => self.add::<u8>(name),
        }
    }

    fn location(&mut self, location: &Location) {
        let words: &[_] = match location {
            Location::General { .. } => &[
                (".var", u32::LAYOUT),
                (".row", u8::LAYOUT),
                (".column", u8::LAYOUT),
                (".region", Region::LAYOUT),
            ],
            Location::Address { .. } => {
                &[(".addr", u16::LAYOUT), (".element", u8::LAYOUT), (".width", u8::LAYOUT)]
            }
            Location::Predicate(_) => &[(".predicate", Predicate::LAYOUT)],
            Location::Indirect { .. } => &[
                (".addr", u16::LAYOUT),
                (".element", u8::LAYOUT),
                (".offset", i16::LAYOUT),
                (".type", TypeAlign::LAYOUT),
                (".region", Region::LAYOUT),
            ],
            Location::Immediate { ty, .. } => {
                &[(".type", TypeAlign::LAYOUT), (".bits", immediate(ty.ty()))]
            }
            Location::State { .. } => {
                &[(".state", StateClass::LAYOUT), (".id", u16::LAYOUT), (".element", u8::LAYOUT)]
            }
        };
        words.iter().for_each(|(name, layout)| self.push(name, layout));
    }
}
