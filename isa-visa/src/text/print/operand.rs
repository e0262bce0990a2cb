//! Variables and operands.

use gpu_instr::u4;
use isa_common::{Text, texts};

use super::Printer;
use crate::op::{Rules, Slot};
use crate::operand::{Location, Operand, PREDEFINED_SURFACES, Raw, Storage, Surface, Var, Vector};
use crate::word::{Exec, ExecSize, Modifier, Predicate, Region, Stride, Type};

/// The text of each execution byte; it is empty where the size is undefined.
static EXECS: [Text<16>; 256] = texts!(256, |bits| {
    let exec = Exec::from_bits(bits as u8);
    match exec.size() {
        Ok(size) => Text::new("(M")
            .and_number(exec.group().get() as usize + 1)
            .and_if(exec.no_mask(), "_NM")
            .and(", ")
            .and(size.name())
            .and(")"),
        Err(_) => Text::EMPTY,
    }
});

impl Printer<'_, '_> {
    #[inline]
    pub(super) fn exec(&mut self, exec: Exec) {
        match exec.size() {
            Ok(_) => _ = self.out.put(&EXECS[usize::from(exec.to_bits())]),
            Err(bits) => self.undefined("?", "execution size", bits.get()),
        }
    }

    pub(super) fn predicate(&mut self, predicate: Predicate) {
        self.out.str("(").str_if(predicate.inverse(), "!");
        self.storage(predicate.into());
        match predicate.control() {
            Ok(control) => _ = self.out.put(control.text()),
            Err(bits) => self.undefined(".?", "predicate control", bits.get()),
        }
        self.out.str(") ");
    }

    #[inline]
    pub(super) fn var(&mut self, var: Var) {
        match self.names.variable(var) {
            Some(name) => _ = self.out.str(name),
            None => self.undefined("V", "variable", var.0),
        }
    }

    pub(super) fn storage(&mut self, storage: Storage) {
        let (letter, id) = storage.number();
        match storage {
            Storage::General(var) => self.var(var),
            Storage::Surface(_) if id < Surface::FIRST.0.into() => {
                _ = self.out.str(PREDEFINED_SURFACES[id as usize])
            }
            _ if self.routine.knows(storage) => _ = self.out.str(letter).unsigned(id),
            _ => self.undefined(letter, "variable", id),
        }
    }

    pub(super) fn label(&mut self, label: u16) {
        match self.names.label(label) {
            Some(name) => {
                self.mentioned_labels.insert(label.into());
                self.out.str(name);
            }
            None => self.undefined("L", "label", label),
        }
    }

    #[inline]
    pub(super) fn operand(&mut self, slot: &Slot, operand: &Operand) {
        match *operand {
            Operand::Vector(ref vector) => self.vector(slot, vector),
            Operand::Raw(raw) => self.raw(raw, true),
            Operand::Surface(surface) => self.storage(surface.into()),
            Operand::Sampler(sampler) => self.storage(sampler.into()),
            Operand::Label(label) => self.label(label),
            Operand::Field(field) => _ = self.out.unsigned(field),
            Operand::String(id) => {
                if let Some(string) = self.string(id) {
                    self.quoted(string.iter().copied());
                }
            }
        }
    }

    pub(super) fn raw(&mut self, raw: Raw, with_zero: bool) {
        self.var(raw.var);
        // Intel's reader ignores the offset of `%null`, and its parser refuses one.
        let offset = if raw.var == Var::NULL { 0 } else { raw.offset };
        if with_zero || offset != 0 {
            self.out.str(".").unsigned(offset);
        }
    }

    /// A vector operand without its type or region.
    pub(super) fn bare(&mut self, slot: &Slot, operand: &Operand) {
        let Operand::Vector(vector) = operand else {
            return self.operand(slot, operand);
        };
        match *vector.location() {
            Location::Immediate { ty, bits } => {
                _ = self.out.str("0x").upper_hex(ty.ty().extend(bits), 1)
            }
            Location::General { var, row, column, .. } => {
                self.var(var);
                if (row, column) != (0, 0) || slot.rules.contains(Rules::ORIGIN) {
                    self.origin(row, column);
                }
            }
            _ => {
                self.malformed_if(
                    true,
                    "this kind of operand, where a variable or number belongs,",
                );
                self.vector(slot, vector);
            }
        }
    }

    #[inline]
    fn vector(&mut self, slot: &Slot, vector: &Vector) {
        match vector.modifier() {
            Ok(Modifier::None | Modifier::Sat) => {}
            Ok(modifier) => {
                let is_immediate = matches!(vector.location(), Location::Immediate { .. });
                self.malformed_if(
                    slot.written || is_immediate,
                    "a source modifier on a destination or immediate",
                );
                self.out.put(modifier.text());
            }
            Err(bits) => self.undefined("?", "modifier", bits.get()),
        }
        let location = vector.location();
        if slot.rules.contains(Rules::ADDRESS_OF) && self.address_of(location) {
            return;
        }
        match *location {
            Location::General { var, row, column, region } => {
                let is_partial = [region.vertical(), region.width()].contains(&Ok(Stride::Null));
                self.malformed_if(
                    is_partial && !slot.written,
                    "a direct source without a whole region",
                );
                self.var(var);
                self.origin(row, column);
                self.region(region, slot.written);
            }
            Location::Immediate { ty, bits } => {
                self.malformed_if(slot.written, "an immediate as a destination");
                self.malformed_if(
                    ty.ty() == Type::Bool && bits > u8::MAX.into(),
                    "a `bool` of more than a byte",
                );
                self.out.str("0x").hex(ty.ty().extend(bits), 1).str(":").put(ty.ty().text());
            }
            Location::Predicate(predicate) => self.storage(predicate.into()),
            Location::Address { addr, element, width } => {
                self.element(Storage::Address(addr), element);
                self.out.str("<");
                match ExecSize::from_code(width.into()) {
                    Some(width) => _ = self.out.put(width.text()),
                    None => self.undefined("?", "width", width),
                }
                self.out.str(">");
            }
            Location::Indirect { addr, element, offset, ty, region } => {
                self.out.str("r[");
                self.element(Storage::Address(addr), element);
                self.out.str(",").signed(offset).str("]");
                self.region(region, slot.written);
                self.out.str(":").put(ty.ty().text());
            }
            Location::State { class, id, element } => self.element(class.storage(id), element),
        }
    }

    /// Writes `&x[4]`, if that is what the operand stands for.
    fn address_of(&mut self, location: &Location) -> bool {
        let (storage, offset) = match *location {
            Location::General { var, row, column, .. } => {
                let element = self.routine.type_of(var).map_or(1, Type::bytes);
                (
                    var.into(),
                    u32::from(row) * self.target.register_bytes() + u32::from(column) * element,
                )
            }
            Location::State { class, id, element } => {
                (class.storage(id), u32::from(element) * Surface::ELEMENT_BYTES)
            }
            _ => return false,
        };
        self.out.str("&");
        self.storage(storage);
        if offset != 0 {
            self.out.str("[").unsigned(offset).str("]");
        }
        true
    }

    fn element(&mut self, storage: Storage, element: u8) {
        self.storage(storage);
        self.out.str("(").unsigned(element).str(")");
    }

    #[inline]
    fn origin(&mut self, row: u8, column: u8) {
        self.out.str("(").unsigned(row).str(",").unsigned(column).str(")");
    }

    #[inline]
    fn region(&mut self, region: Region, written: bool) {
        self.out.str("<");
        if !written && region.width() != Ok(Stride::Null) {
            if region.vertical() != Ok(Stride::Null) {
                self.stride(region.vertical());
                self.out.str(";");
            }
            self.stride(region.width());
            self.out.str(",");
        }
        self.stride(region.horizontal());
        self.out.str(">");
    }

    #[inline(always)]
    fn stride(&mut self, stride: Result<Stride, u4>) {
        match stride {
            Ok(Stride::Null) => self.undefined("?", "stride code", Stride::Null as u8),
            Ok(stride) => _ = self.out.put(stride.text()),
            Err(bits) => self.undefined("?", "stride code", bits.get()),
        }
    }
}
