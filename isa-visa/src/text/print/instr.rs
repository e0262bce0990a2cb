//! One instruction, piece by piece.

use super::Printer;
use crate::op::{Idiom, Item, Kind, MIN_MAX_MODES, Part, Piece, Presence, Slot, Spelling};
use crate::operand::Operand;
use crate::text::callee;
use crate::text::mnemonic::{CALLS, FENCES};
use crate::text::names::{as_identifier, identifier};
use crate::word::{
    AddressModel, BarrierPhase, Caching, Exec, FenceMask, LabelKind, Modifier, Predicate,
    SendModifiers,
};
use crate::{Instr, Op};

impl Printer<'_, '_> {
    pub(super) fn instr(&mut self, instr: &Instr) {
        if instr.predicate != Predicate::NONE {
            self.predicate(instr.predicate);
        }
        let form = instr.op.form();
        for piece in form.pieces() {
            let index = usize::from(piece.place.operand);
            if piece.item == Item::Operand {
                let slot = form.slot(piece.place);
                if slot.presence == Presence::Repeated {
                    self.repeated(piece, slot, &instr.operands[index..]);
                } else if instr.has(slot) {
                    self.out.put(&piece.lead);
                    self.operand(slot, &instr.operands[index]);
                }
                continue;
            }
            self.out.put(&piece.lead);
            match piece.item {
                Item::Nothing | Item::Operand => {}
                Item::Mnemonic => _ = self.out.str(instr.op.mnemonic()),
                Item::Exec => self.exec(instr.exec),
                Item::Part => self.part(form.part(piece.place), instr.field(index)),
                Item::Idiom(Idiom::Saturate) => {
                    let saturates = matches!(&instr.operands[index], Operand::Vector(v) if v.modifier() == Ok(Modifier::Sat));
                    self.out.put_if(saturates, Modifier::Sat.text());
                }
                Item::Idiom(idiom) => self.idiom(idiom, piece, instr),
            }
        }
    }

    fn repeated(&mut self, piece: &Piece, slot: &Slot, operands: &[Operand]) {
        let is_list = matches!(slot.kind, Kind::Label(_));
        self.out.put_if(is_list, &piece.lead);
        for (index, operand) in operands.iter().enumerate() {
            self.out.str_if(is_list && index > 0, ",").str_if(!is_list || index > 0, " ");
            self.operand(slot, operand);
        }
    }

    fn part(&mut self, part: &Part, field: u32) {
        let value = part.get(field);
        match part.spelling {
            Spelling::Choice(_) => match part.choice(field) {
                Some(name) => _ = self.out.str(name),
                None => self.undefined("?", part.name, value),
            },
            Spelling::Decimal(..) => _ = self.out.unsigned(value),
            Spelling::Hex => _ = self.out.hex(value, 1),
            Spelling::Flag(text) => _ = self.out.str_if(value != 0, text),
        }
    }

    fn flags(&mut self, slot: &Slot, field: u32) {
        self.out.str_if(slot.parts().iter().any(|part| part.get(field) != 0), ".");
        slot.parts().iter().for_each(|part| self.part(part, field));
    }

    #[inline(never)]
    fn idiom(&mut self, idiom: Idiom, piece: &Piece, instr: &Instr) {
        let (slot, index) = (instr.op.form().slot(piece.place), usize::from(piece.place.operand));
        let (field, other) = (instr.field(index), instr.field(piece.other.into()));
        match (idiom, &instr.operands[index]) {
            (Idiom::ScalarExec, _) => self.exec(Exec::SIMD1),
            (Idiom::Definition, &Operand::Label(label)) => {
                let kind = self.label_kind(label);
                if kind.map_or(instr.op == Op::Func, |kind| kind == LabelKind::Subroutine) {
                    self.out.str(".function \"");
                    self.label(label);
                    self.out.str("\"").newline();
                }
                self.label(label);
                self.out.str(":");
            }
            (Idiom::Call, &Operand::Label(label)) => {
                let composed = self.label_kind(label) == Some(LabelKind::Composed);
                self.out.str(CALLS[usize::from(composed)]);
            }
            (Idiom::Symbol, &Operand::String(id)) => {
                if let Some(symbol) = self.string(id) {
                    self.symbol(symbol, instr.op == Op::Fcall);
                }
            }
            (Idiom::Flags, _) => self.flags(slot, field),
            (Idiom::Fence, _) => {
                let ([global, local, software], mask) = (FENCES, FenceMask::from_bits(field as u8));
                self.out.str(if mask.software() {
                    software
                } else if mask.local() {
                    local
                } else {
                    global
                });
                self.flags(slot, if mask.software() { 0 } else { field });
            }
            (Idiom::IfSignal, threads) if other != BarrierPhase::Wait as u32 => {
                self.out.str(" ");
                self.operand(slot, threads);
            }
            (Idiom::Variable, _) => match instr.lifetime_variable() {
                Ok(storage) => self.storage(storage),
                Err(class) => self.undefined("?", "class of variable", class.get()),
            },
            (Idiom::Plane, _) => _ = self.out.str(" ").unsigned(field),
            (Idiom::SharedFunction, _) => {
                // Intel's grammar makes it 0 for `raw_sendsc`.
                let implied = SendModifiers::from_bits(other as u8).conditional();
                if !implied || (field != 0 && !self.out.is_plain()) {
                    self.out.str(".").unsigned(field);
                }
            }
            (Idiom::MinMaxEnable, operand) => {
                let value = instr.immediate(slot.name);
                match MIN_MAX_MODES.iter().find(|(code, _)| Some(u64::from(*code)) == value) {
                    Some((_, name)) => _ = self.out.str(name),
                    None => self.operand(slot, operand),
                }
            }
            (Idiom::Caching, _) => {
                let levels = [field, instr.field(index + 1)];
                for level in levels.into_iter().filter(|_| levels != [Caching::Default as u32; 2]) {
                    self.out.str(".");
                    self.part(&slot.parts()[0], level);
                }
            }
            (Idiom::Payload, &Operand::Raw(raw)) => self.raw(raw, false),
            (Idiom::Bare, operand) => self.bare(slot, operand),
            (Idiom::Surface, operand)
                if AddressModel::from_code(other).is_some_and(AddressModel::has_surface) =>
            {
                self.out.str("(");
                self.bare(slot, operand);
                self.out.str(")");
            }
            (Idiom::Scale, _) if field > 1 => _ = self.out.str("0x").hex(field, 1).str("*"),
            (Idiom::Displacement, _) if field != 0 => {
                let offset = field.cast_signed();
                self.out.str(if offset < 0 { "-0x" } else { "+0x" }).hex(offset.unsigned_abs(), 1);
            }
            (Idiom::Pitch, pitch) if !pitch.is_null() => {
                self.out.str(", ");
                self.bare(slot, pitch);
            }
            (Idiom::Coordinates, _) => {
                let coordinates = &instr.operands[index..index + Idiom::COORDINATES];
                let last = coordinates.iter().rposition(|operand| !operand.is_null()).unwrap_or(0);
                for (place, coordinate) in coordinates[..=last].iter().enumerate() {
                    if let Operand::Raw(raw) = coordinate {
                        self.out.str_if(place > 0, ", ");
                        self.raw(*raw, false);
                    }
                }
            }
            (Idiom::Block, _) => {
                if field != 1 {
                    self.out.unsigned(field).str("x");
                }
                self.out.unsigned(instr.field(index + 1)).str("x").unsigned(instr.field(index + 2));
            }
            _ => {}
        }
    }

    fn symbol(&mut self, symbol: &[u8], is_called: bool) {
        let name = match (self.out.is_plain(), is_called) {
            (true, true) => Some(identifier(symbol)),
            (true, false) => None,
            (false, true) => callee::escape(symbol).map(Into::into),
            (false, false) => self.callees.spelling(symbol).map(Into::into),
        };
        match name.as_deref().or(as_identifier(symbol)) {
            Some(name) => _ = self.out.str(name),
            None => self.quoted(symbol.iter().copied()),
        }
    }

    fn label_kind(&self, label: u16) -> Option<LabelKind> {
        self.routine.labels.get(usize::from(label))?.kind.ok()
    }
}
