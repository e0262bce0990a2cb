//! The rules of vector and raw operands: class, type, modifier, region and bounds.

use super::{Broken, Checker, payload};
use crate::Instr;
use crate::op::{Class, Kind, Op, Platform, Rules, Slot, Types};
use crate::operand::{Location, Raw, Storage, Var, Vector};
use crate::word::{ExecSize, Modifier, Predicate, Region, Stride, Type};

/// The elements that a region covers.
struct Span {
    /// One more than the distance from the first to the last.
    elements: u32,
    /// The addresses that an indirect operand uses.
    addresses: u32,
}

impl Span {
    const ONE: Self = Self { elements: 1, addresses: 1 };
}

fn span(region: Region, written: bool, indirect: bool, channels: u32) -> Result<Span, Broken> {
    let elements = |what, stride: Result<Stride, gpu_instr::u4>| {
        stride.map(Stride::elements).map_err(|bits| Broken::undefined(what, bits.get()))
    };
    let vertical = elements("the vertical stride", region.vertical())?;
    let width = elements("the width", region.width())?;
    let horizontal = elements("the horizontal stride", region.horizontal())?;
    let horizontal = horizontal.ok_or(Broken::Needs("a horizontal stride"))?;
    let fail = |broken: Option<Broken>| broken.map_or(Ok(()), Err);
    fail(Broken::range("the horizontal stride", horizontal, written.into(), 4))?;
    let Some(width) = width.filter(|_| !written) else {
        fail((!written && !indirect).then_some(Broken::Needs("a width")))?;
        return Ok(Span { elements: (channels - 1) * horizontal + 1, addresses: 1 });
    };
    fail(Broken::range("the region's width", width, 1, channels.min(16)))?;
    let (rows, row) = (channels / width, (width - 1) * horizontal + 1);
    match vertical {
        Some(vertical) => Ok(Span { elements: (rows - 1) * vertical + row, addresses: 1 }),
        None if indirect => Ok(Span { elements: row, addresses: rows }),
        None => Err(Broken::Needs("a vertical stride")),
    }
}

fn modifier_fits(op: Op, slot: &Slot, modifier: Modifier, ty: Type) -> bool {
    let is_bitwise = op.info().class == Class::Logic;
    let is_shift = matches!(op, Op::Shl | Op::Shr | Op::Asr);
    match modifier {
        Modifier::Sat if slot.rules.contains(Rules::SATURATE_FLOAT) => {
            matches!(ty, Type::F | Type::Hf)
        }
        Modifier::Sat => slot.rules.contains(Rules::SATURATE),
        _ if slot.written || matches!(op, Op::Fcvt | Op::Srnd | Op::Dpas | Op::Dpasw) => false,
        Modifier::Not => is_bitwise,
        _ => !is_bitwise || is_shift,
    }
}

fn type_fault(slot: &Slot, found: Type) -> Option<Broken> {
    let strict = slot.rules.contains(Rules::STRICT);
    (!slot.types.contains(found)).then_some(Broken::Type { found, allowed: slot.types, strict })
}

/// The fault in an immediate's type. A packed or small one stands for any type that holds it.
fn immediate_fault(op: Op, slot: &Slot, found: Type) -> Option<Broken> {
    let takes = |types: Types| types.iter().any(|ty| slot.types.contains(ty));
    match found {
        Type::Bool => Some(Broken::Type { found, allowed: Types::NUMBER, strict: true }),
        Type::Vf if slot.types.contains(Type::F) => None,
        Type::V | Type::Uv if takes(Types::INTEGER) => None,
        _ if matches!(op, Op::Sad2 | Op::Sad2add) && Types::INTEGER.contains(found) => None,
        _ => type_fault(slot, found),
    }
}

/// The worse of two faults, of which the first may be a warning.
fn worse(first: Option<Broken>, second: Option<Broken>) -> Option<Broken> {
    match first {
        None | Some(Broken::Type { strict: false, .. }) => second.or(first),
        _ => first,
    }
}

impl Checker<'_> {
    pub(super) fn vector(
        &self,
        instr: &Instr,
        slot: &Slot,
        vector: &Vector,
        channels: u32,
    ) -> Option<Broken> {
        let location = vector.location();
        if let Kind::Vector(allowed) = slot.kind
            && !allowed.contains(location.class())
        {
            return Some(Broken::Class { found: location.class(), allowed });
        }
        let ty = self.routine.type_at(location)?;
        match vector.modifier() {
            Ok(Modifier::None) => {}
            Ok(modifier)
                if location.region().is_some() && modifier_fits(instr.op, slot, modifier, ty) => {}
            Ok(modifier) => return Some(Broken::Modifier(modifier)),
            Err(bits) => return Some(Broken::undefined("the modifier", bits.get())),
        }
        let elements = |storage: Storage, needed: u32| {
            let size = self.routine.decl(storage)?.elements.into();
            (needed > size).then_some(Broken::Bounds { needed, size, unit: "elements" })
        };
        let used = |region, indirect| {
            let is_scalar = slot.rules.contains(Rules::SCALAR);
            let is_ignored = slot.rules.intersects(Rules::ORIGIN | Rules::ADDRESS_OF);
            match span(region, slot.written, indirect, channels) {
                // Intel's verifier does not look at the regions of the data port and `dpas`.
                Err(Broken::Range { .. })
                    if instr.op.info().class == Class::DataPort
                        || matches!(instr.op, Op::Dpas | Op::Dpasw) =>
                {
                    Ok(Span::ONE)
                }
                Err(broken) if indirect || !slot.rules.contains(Rules::ADDRESS_OF) => Err(broken),
                Ok(span) if !is_scalar && !is_ignored => Ok(span),
                _ => Ok(Span::ONE),
            }
        };
        match *location {
            Location::Immediate { .. } => immediate_fault(instr.op, slot, ty),
            Location::Predicate(predicate) => {
                (predicate != Predicate::new().with_id(predicate.id())).then_some(Broken::Needs(
                    "the predicate variable itself, with no `!`, `.any` or `.all`",
                ))
            }
            Location::Address { addr, element, width } => match ExecSize::from_code(width.into()) {
                Some(_) => elements(Storage::Address(addr), u32::from(element) + 1),
                None => Some(Broken::undefined("the width", width)),
            },
            Location::State { class, id, element } => {
                elements(class.storage(id), u32::from(element) + 1)
            }
            Location::Indirect { addr, element, region, .. } => {
                let bounds = used(region, true).map_or_else(Some, |span| {
                    elements(Storage::Address(addr), u32::from(element) + span.addresses)
                });
                worse(type_fault(slot, ty), bounds)
            }
            Location::General { var, row, column, region } => {
                let start = u32::from(row) * self.register + u32::from(column) * ty.bytes();
                let covered = match used(region, false) {
                    Ok(span) => span.elements,
                    Err(broken) => return Some(broken),
                };
                let ty_fault = type_fault(slot, ty).filter(|_| var != Var::NULL);
                worse(ty_fault, self.general(slot, var, start, covered * ty.bytes()))
            }
        }
    }

    fn general(&self, slot: &Slot, var: Var, start: u32, bytes: u32) -> Option<Broken> {
        if let Some(predefined) = var.predefined() {
            if slot.rules.contains(Rules::ADDRESS_OF) {
                return Some(Broken::Needs(
                    "a declared variable, since a predefined one has no address",
                ));
            }
            return (slot.written && !predefined.writable.contains(&start))
                .then_some(Broken::ReadOnly);
        }
        let (needed, size) = (start + bytes, self.routine.variable(var)?.bytes());
        if needed <= size {
            return None;
        }
        // What lies past an alias is still its base's.
        let (base, offset) = self.base(var);
        let fits = self
            .routine
            .variable(base)
            .is_none_or(|base| offset.saturating_add(needed) <= base.bytes());
        Some(if fits {
            Broken::Overhang { needed, size }
        } else {
            Broken::Bounds { needed, size, unit: "bytes" }
        })
    }

    pub(super) fn raw(
        &self,
        instr: &Instr,
        slot: &Slot,
        raw: Raw,
        channels: u32,
    ) -> Option<Broken> {
        let variable = self.routine.variable(raw.var)?;
        let (base, start) = self.base(raw.var);
        let offset = start.saturating_add(raw.offset.into());
        let size = self.routine.variable(base).map(|base| base.bytes());
        let misaligned = Broken::alignment(offset, self.register)
            .filter(|_| size.is_some_and(|s| s >= self.register));
        let needed = u32::from(raw.offset)
            + payload::bytes(instr, slot, variable.ty.ty(), channels, self.register);
        if let Some(size) = size.filter(|size| offset >= *size) {
            let needed = start.saturating_add(needed);
            return Some(Broken::Bounds { needed, size, unit: "bytes" });
        }
        let overhang = (needed > variable.bytes())
            .then_some(Broken::Overhang { needed, size: variable.bytes() });
        let mut slot = *slot;
        if matches!(instr.op, Op::Dpas | Op::Dpasw)
            && self.platform < Platform::Pvc
            && slot.types != Types::DWORD
        {
            slot.types = Types::DWORD.or(Types::of(&[Type::F]));
        }
        worse(type_fault(&slot, variable.ty.ty()), misaligned.or(overhang))
    }
}
