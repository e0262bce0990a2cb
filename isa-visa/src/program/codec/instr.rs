//! The bytes of one instruction, as its form lists them.

use gpu_instr::u5;

use super::reader::Read;
use super::{Reader, Writer};
use crate::Instr;
use crate::op::{Entry, Kind, Op, Presence, Rules, Slot, Width};
use crate::operand::{Addr, Location, Operand, Raw, Sampler, Surface, Var, Vector};
use crate::program::{StringId, Undecodable, Version};
use crate::word::{
    ElementCount, Elements, Exec, ExecSize, NarrowSamplerOp, OperandClass, OperandTag, Predicate,
    Region, SamplerOp, StateClass, Type, TypeAlign,
};

const ELEMENT_COUNTS: [(Elements, ExecSize); 3] =
    [(Elements::X8, ExecSize::S8), (Elements::X16, ExecSize::S16), (Elements::X1, ExecSize::S1)];

/// Whether the instruction has the layout of format 3.1: an inverted channel mask, a size that
/// stands for 8, and neither a predicate nor a level of detail.
fn is_old_typed(op: Op, version: Version) -> bool {
    version < Version::V3_2 && matches!(op, Op::Gather4Typed | Op::Scatter4Typed)
}

fn is_plain_number(slot: &Slot, version: Version) -> bool {
    version < Version::V3_4 && slot.rules.contains(Rules::ONCE_PLAIN)
}

impl Slot {
    #[inline]
    fn is_stored(&self, instr: &Instr, version: Version) -> bool {
        match self.presence {
            Presence::Since(first) => version >= first,
            _ => instr.has(self),
        }
    }
}

impl Reader<'_> {
    /// Reads the next instruction over `instr`, whose allocation it keeps.
    pub fn instr(&mut self, instr: &mut Instr) -> Read<()> {
        let op = self.op()?;
        instr.clear(op);
        if is_old_typed(op, self.version) {
            return self.old_typed(instr);
        }
        let mut repeats = 0;
        for slot in op.form().slots {
            match slot.kind {
                Kind::Exec(_) => instr.exec = Exec::from_bits(self.u8()?),
                Kind::ElementCount => instr.exec = self.element_count()?,
                Kind::Predicate => instr.predicate = Predicate::from_bits(self.u16()?),
                Kind::Count(..) => repeats = self.u8()?,
                _ if !slot.is_stored(instr, self.version) => instr.operands.push(slot.blank()),
                _ => {
                    for _ in 0..if slot.presence == Presence::Repeated { repeats } else { 1 } {
                        instr.operands.push(self.operand(slot)?);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn op(&mut self) -> Read<Op> {
        let opcode = self.u8()?;
        match Entry::of(opcode) {
            Some(Entry::Op(op)) => Ok(op),
            Some(Entry::Group(group)) => {
                let number = self.u8()?;
                group
                    .by_number(number)
                    .ok_or_else(|| self.error(1, Undecodable::SubOpcode(group, number)))
            }
            Some(Entry::Reserved) | None => Err(self.error(1, Undecodable::Opcode(opcode))),
        }
    }

    fn element_count(&mut self) -> Read<Exec> {
        let count = ElementCount::from_bits(self.u8()?);
        let Some((_, size)) = ELEMENT_COUNTS.iter().find(|(code, _)| count.elements() == Ok(*code))
        else {
            return Err(self.error(1, Undecodable::Undefined("element count", count.to_bits())));
        };
        Ok(Exec::new().with_size(*size).with_group(count.group()).with_no_mask(count.no_mask()))
    }

    #[cold]
    fn old_typed(&mut self, instr: &mut Instr) -> Read<()> {
        let [mask, exec] = self.array()?;
        if Exec::from_bits(exec).size() != Ok(ExecSize::S1) {
            return Err(self.error(1, Undecodable::Undefined("execution size of format 3.1", exec)));
        }
        instr.exec = Exec::from_bits(exec).with_size(ExecSize::S8);
        instr.operands.push(Operand::Field((!mask).into()));
        for slot in instr.op.form().operand_slots().skip(1) {
            instr.operands.push(if slot.name == "lod" {
                slot.blank()
            } else {
                self.operand(slot)?
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self, slot: &Slot) -> Read<Operand> {
        Ok(match slot.kind {
            Kind::Vector(_) if is_plain_number(slot, self.version) => {
                Vector::from(self.u16()?).into()
            }
            Kind::Vector(_) => self.vector()?.into(),
            Kind::Raw => Raw { var: Var(self.number(Width::Id)?), offset: self.u16()? }.into(),
            Kind::Field(field)
                if field.width == Width::SamplerOp && self.version < Version::V4_0 =>
            {
                let narrow = NarrowSamplerOp::from_bits(self.u8()?);
                let wide =
                    SamplerOp::new().with_function(narrow.function().get()).with_cps(narrow.cps());
                wide.with_pixel_null_mask(narrow.pixel_null_mask())
                    .with_divergent(narrow.divergent())
                    .into()
            }
            Kind::Field(field) => self.number(field.width)?.into(),
            Kind::Surface => Surface(self.u8()?).into(),
            Kind::Sampler => Sampler(self.u8()?).into(),
            Kind::Label(_) => Operand::Label(self.u16()?),
            Kind::String(width) => StringId(self.number(width)?).into(),
            Kind::Exec(_) | Kind::ElementCount | Kind::Predicate | Kind::Count(..) => slot.blank(),
        })
    }

    #[inline(always)]
    fn vector(&mut self) -> Read<Vector> {
        let tag = OperandTag::from_bits(self.u8()?);
        let location = match tag.class() {
            Ok(OperandClass::General) => Location::General {
                var: Var(self.number(Width::Id)?),
                row: self.u8()?,
                column: self.u8()?,
                region: Region::from_bits(self.u16()?),
            },
            Ok(OperandClass::Address) => Location::Address {
                addr: Addr(self.u16()?),
                element: self.u8()?,
                width: self.u8()?,
            },
            Ok(OperandClass::Predicate) => Location::Predicate(Predicate::from_bits(self.u16()?)),
            Ok(OperandClass::Indirect) => Location::Indirect {
                addr: Addr(self.u16()?),
                element: self.u8()?,
                offset: self.u16()?.cast_signed(),
                ty: TypeAlign::from_bits(self.u8()?),
                region: Region::from_bits(self.u16()?),
            },
            Ok(OperandClass::Immediate) => {
                let ty = TypeAlign::from_bits(self.u8()?);
                let bits = match ty.ty().bytes() {
                    8 => u64::from_le_bytes(self.array()?),
                    _ => self.u32()?.into(),
                };
                Location::Immediate { ty, bits }
            }
            Ok(OperandClass::State) => {
                let code = self.u8()?;
                let class = StateClass::from_code(code.into());
                let class = class
                    .ok_or_else(|| self.error(1, Undecodable::Undefined("class of state", code)))?;
                Location::State { class, id: self.u16()?, element: self.u8()? }
            }
            Err(class) => {
                return Err(self.error(1, Undecodable::Undefined("class of operand", class.get())));
            }
        };
        Ok(Vector::tagged(tag, location))
    }
}

impl Writer {
    pub fn instr(&mut self, instr: &Instr) {
        let info = instr.op.info();
        self.put(&[info.opcode]);
        if let Some(sub_opcode) = info.sub_opcode {
            self.put(&[sub_opcode]);
        }
        if is_old_typed(instr.op, self.version) {
            return self.old_typed(instr);
        }
        self.refuse_if(
            !info.form.predicated && instr.predicate != Predicate::NONE,
            "a predicate on this instruction",
        );
        let mut operands = instr.operands.iter();
        for slot in info.form.slots {
            match slot.kind {
                Kind::Exec(_) => self.put(&[instr.exec.to_bits()]),
                Kind::ElementCount => self.element_count(instr.exec),
                Kind::Predicate => self.put(&instr.predicate.to_le_bytes()),
                Kind::Count(..) => self.count(Width::U8, "the number of operands", instr.repeats()),
                _ if !slot.is_stored(instr, self.version) => {
                    let lost = operands.next().is_some_and(|operand| *operand != slot.blank());
                    self.refuse_if(
                        lost && matches!(slot.presence, Presence::Since(_)),
                        "the shared function",
                    );
                }
                _ => {
                    let count = if slot.presence == Presence::Repeated { usize::MAX } else { 1 };
                    for operand in operands.by_ref().take(count) {
                        self.operand(slot, operand);
                    }
                }
            }
        }
    }

    fn element_count(&mut self, exec: Exec) {
        let found = ELEMENT_COUNTS.iter().find(|(_, size)| exec.size() == Ok(*size));
        self.refuse_if(
            found.is_none(),
            "a `gather` or `scatter` of other than 1, 8 or 16 channels",
        );
        let count =
            ElementCount::new().with_elements(found.map_or(Elements::X8, |(code, _)| *code));
        self.put(&[count.with_group(exec.group()).with_no_mask(exec.no_mask()).to_bits()]);
    }

    #[cold]
    fn old_typed(&mut self, instr: &Instr) {
        self.refuse_if(instr.predicate != Predicate::NONE, "the predicate of a typed access");
        self.refuse_if(
            instr.exec.size() != Ok(ExecSize::S8),
            "a typed access of other than 8 channels",
        );
        self.put(&[!(instr.field(0) as u8), instr.exec.with_size(ExecSize::S1).to_bits()]);
        for (slot, operand) in instr.operands().skip(1) {
            match slot.name {
                "lod" => {
                    self.refuse_if(!operand.is_null(), "the level of detail of a typed access")
                }
                _ => self.operand(slot, operand),
            }
        }
    }

    #[inline(always)]
    fn operand(&mut self, slot: &Slot, operand: &Operand) {
        let width = match slot.kind {
            Kind::Field(field) => field.width,
            Kind::String(width) => width,
            _ => Width::U32,
        };
        match *operand {
            Operand::Vector(vector) if is_plain_number(slot, self.version) => {
                match *vector.location() {
                    Location::Immediate { bits, .. } => {
                        self.count(Width::U16, "the texel offset", bits as usize)
                    }
                    _ => self.refuse_if(true, "a texel offset in a variable"),
                }
            }
            Operand::Vector(ref vector) => self.vector(vector),
            Operand::Raw(raw) => {
                self.var(raw.var);
                self.put(&raw.offset.to_le_bytes());
            }
            Operand::Field(field) if width == Width::SamplerOp && self.version < Version::V4_0 => {
                let wide = SamplerOp::from_bits(field as u16);
                self.limit("the sampler's function", wide.function().into(), u5::MAX.get().into());
                let narrow = NarrowSamplerOp::new()
                    .with_function(u5::try_from(wide.function()).unwrap_or_default());
                let narrow =
                    narrow.with_pixel_null_mask(wide.pixel_null_mask()).with_cps(wide.cps());
                self.put(&[narrow.with_divergent(wide.divergent()).to_bits()]);
            }
            Operand::Field(field) => self.number(width, slot.name, field),
            Operand::Surface(Surface(id)) | Operand::Sampler(Sampler(id)) => self.put(&[id]),
            Operand::Label(label) => self.put(&label.to_le_bytes()),
            Operand::String(string) => self.number(width, "the index of a string", string.0),
        }
    }

    #[inline(always)]
    fn vector(&mut self, vector: &Vector) {
        self.put(&[vector.tag().to_bits()]);
        match *vector.location() {
            Location::General { var, row, column, region } => {
                self.var(var);
                let [low, high] = region.to_le_bytes();
                self.put(&[row, column, low, high]);
            }
            Location::Address { addr, element, width } => {
                self.put(&addr.0.to_le_bytes());
                self.put(&[element, width]);
            }
            Location::Predicate(predicate) => self.put(&predicate.to_le_bytes()),
            Location::Indirect { addr, element, offset, ty, region } => {
                self.put(&addr.0.to_le_bytes());
                self.put(&[element]);
                self.put(&offset.to_le_bytes());
                self.put(&[ty.to_bits()]);
                self.put(&region.to_le_bytes());
            }
            Location::Immediate { ty, bits } => {
                self.put(&[ty.to_bits()]);
                if ty.ty().bytes() == Type::Q.bytes() {
                    self.put(&bits.to_le_bytes());
                } else {
                    self.limit("a 32-bit immediate", bits, u32::MAX.into());
                    self.put(&(bits as u32).to_le_bytes());
                }
            }
            Location::State { class, id, element } => {
                self.put(&[class as u8]);
                self.put(&id.to_le_bytes());
                self.put(&[element]);
            }
        }
    }
}

impl Instr {
    /// How many operands its repeated slot has.
    pub(crate) fn repeats(&self) -> usize {
        self.operands().filter(|(slot, _)| slot.presence == Presence::Repeated).count()
    }
}
