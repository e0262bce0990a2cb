//! Variables and operands.

use gpu_instr::{u3, u12};
use isa_common::{Cursor, Token};

use super::{Parsed, Parser, Refusal, literal};
use crate::op::{Kind, Rules, Slot};
use crate::operand::{
    Addr, Location, Operand, PREDEFINED, Raw, Sampler, Storage, Surface, Var, Vector,
};
use crate::text::names::numbered;
use crate::word::{
    Exec, ExecSize, Modifier, PredControl, Predicate, Region, StateClass, Stride, Type, TypeAlign,
};

impl Storage {
    const fn kind(self) -> &'static str {
        match self {
            Self::General(_) => "a general variable",
            Self::Address(_) | Self::Indirect(_) => "an address variable",
            Self::Predicate(_) => "a predicate",
            Self::Surface(_) => "a surface",
            Self::Sampler(_) => "a sampler",
        }
    }
}

/// The variable that has this name in every routine.
pub(super) fn predefined(name: &str) -> Option<Storage> {
    if name.starts_with('%') {
        let found = PREDEFINED.iter().position(|known| known.name.eq_ignore_ascii_case(name));
        return found
            .map(|id| Var(id as u32).into())
            .or_else(|| numbered(&name.to_ascii_lowercase()));
    }
    numbered(name).filter(|storage| match *storage {
        Storage::General(var) => var.predefined().is_some(),
        Storage::Surface(id) => id < Surface::FIRST.0.into(),
        other => other == Sampler::BINDLESS.into(),
    })
}

/// Takes `(M1_NM, 8)` or `(8)`.
#[inline]
pub(super) fn exec(line: &mut Cursor<'_>) -> Parsed<Exec> {
    let mut exec = Exec::new();
    line.expect("(")?;
    if !line.peek().is_ascii_digit() {
        if line.eat("M") {
            let group = line.integer_in("the mask", 1..=u3::MAX.get() + 1)?;
            exec = exec
                .with_group(u3::try_from(group - 1).unwrap_or_default())
                .with_no_mask(line.eat("_NM"));
        } else if line.eat_word("NoMask") {
            exec.set_no_mask(true);
        } else {
            return Err(line.expected("a mask from `M1` to `M8_NM`"));
        }
        line.expect(",")?;
    }
    exec.set_size(size(line)?);
    line.expect(")").map(|()| exec)
}

#[inline]
fn size(line: &mut Cursor<'_>) -> Parsed<ExecSize> {
    let before = *line;
    let size = line.integer("").ok().and_then(ExecSize::of);
    size.ok_or_else(|| before.expected("1, 2, 4, 8, 16 or 32"))
}

#[inline(always)]
fn stride(line: &mut Cursor<'_>) -> Parsed<Stride> {
    let before = *line;
    let stride = line.integer("").ok().and_then(Stride::of);
    stride.ok_or_else(|| before.expected("0, 1, 2, 4, 8, 16 or 32"))
}

/// Takes a destination's `<1>`, or a source's `<8;8,1>`. An indirect source may leave out the
/// first number, or the first two.
#[inline(always)]
fn region(line: &mut Cursor<'_>, written: bool, indirect: bool) -> Parsed<Region> {
    line.expect("<")?;
    let first = stride(line)?;
    let region = if written || (indirect && line.sees(">")) {
        Region::step(first)
    } else if indirect && line.eat(",") {
        Region::of(Stride::Null, first, stride(line)?)
    } else {
        line.expect(";")?;
        let width = stride(line)?;
        line.expect(",")?;
        Region::of(first, width, stride(line)?)
    };
    line.expect(">").map(|()| region)
}

/// Takes `(row,column)` if it is next.
#[inline(always)]
fn origin(line: &mut Cursor<'_>) -> Parsed<(u8, u8)> {
    if !line.eat("(") {
        return Ok((0, 0));
    }
    let row = line.integer("the row")?;
    line.expect(",")?;
    let column = line.integer("the column")?;
    line.expect(")").map(|()| (row, column))
}

fn element(line: &mut Cursor<'_>) -> Parsed<u8> {
    line.expect("(")?;
    let element = line.integer("the element")?;
    line.expect(")").map(|()| element)
}

fn predicate_word(id: u16) -> Predicate {
    Predicate::new().with_id(u12::try_from(id).unwrap_or_default())
}

impl<'s> Parser<'s> {
    #[inline]
    pub(super) fn storage(&self, line: &mut Cursor<'s>) -> Parsed<(Storage, Token<'s>)> {
        let name = literal::variable(line);
        match self.variables.get(name.text).copied().or_else(|| predefined(name.text)) {
            Some(storage) => Ok((storage, name)),
            None if name.text.is_empty() => Err(line.expected("a variable")),
            None if name.text.starts_with('%') => {
                Err(name.unknown("variable", PREDEFINED.iter().map(|v| v.name)))
            }
            None => self.variables.resolve("variable", name).map(|storage| (*storage, name)),
        }
    }

    /// Takes a variable of the kind that `pick` accepts.
    #[inline]
    pub(super) fn variable<T>(
        &self,
        line: &mut Cursor<'s>,
        expected: &'static str,
        pick: impl FnOnce(Storage) -> Option<T>,
    ) -> Parsed<T> {
        let (storage, name) = self.storage(line)?;
        pick(storage).ok_or_else(|| name.error(Refusal::Class { expected, found: storage.kind() }))
    }

    pub(super) fn var(&self, line: &mut Cursor<'s>) -> Parsed<Var> {
        self.variable(line, "a general variable", |storage| match storage {
            Storage::General(var) => Some(var),
            _ => None,
        })
    }

    /// Takes what follows the `(` of `(!P1.any)`.
    pub(super) fn predicate(&self, line: &mut Cursor<'s>) -> Parsed<Predicate> {
        let inverse = line.eat("!");
        let predicate = self.variable(line, "a predicate", |storage| match storage {
            Storage::Predicate(id) => Some(predicate_word(id)),
            _ => None,
        })?;
        let control = PredControl::from_code(literal::choice(line, PredControl::CHOICES)?);
        line.expect(")")?;
        Ok(predicate.with_inverse(inverse).with_control(control.unwrap_or_default()))
    }

    #[inline]
    pub(super) fn operand(&mut self, line: &mut Cursor<'s>, slot: &Slot) -> Parsed<Operand> {
        Ok(match slot.kind {
            Kind::Raw => self.raw(line)?.into(),
            Kind::Surface => {
                self.variable(line, "a surface numbered below 256", |storage| match storage {
                    Storage::Surface(id) => u8::try_from(id).ok().map(|id| Surface(id).into()),
                    _ => None,
                })?
            }
            Kind::Sampler => self.variable(line, "a sampler", |storage| match storage {
                Storage::Sampler(id) => u8::try_from(id).ok().map(|id| Sampler(id).into()),
                _ => None,
            })?,
            Kind::Label(_) => Operand::Label(self.label(literal::label(line)?)?),
            Kind::String(_) => self.shared_string(&literal::name(line)?.0),
            _ => self.vector(line, slot)?.into(),
        })
    }

    pub(super) fn raw(&self, line: &mut Cursor<'s>) -> Parsed<Raw> {
        let var = self.var(line)?;
        let max = if var == Var::NULL { 0 } else { u16::MAX };
        Ok(var.raw(if line.eat(".") { line.integer_in("the offset", 0..=max)? } else { 0 }))
    }

    /// Takes a vector operand without its type or region.
    pub(super) fn bare(&self, line: &mut Cursor<'s>, slot: &Slot) -> Parsed<Operand> {
        if matches!(line.peek(), b'0'..=b'9' | b'-') {
            return Ok(Vector::immediate(Type::Ud, literal::integer(line, Type::Ud)?).into());
        }
        let var = self.var(line)?;
        let (row, column) =
            if line.eat(".") { (0, line.integer("the column")?) } else { origin(line)? };
        let lanes = var.at(row, column);
        Ok(if slot.rules.contains(Rules::SCALAR) { lanes.scalar() } else { lanes }.into())
    }

    #[inline]
    fn vector(&self, line: &mut Cursor<'s>, slot: &Slot) -> Parsed<Vector> {
        let modifier = match line.peek() {
            b'(' | b'0'..=b'9' | b'-' | b'+' if slot.written => {
                return Err(line.expected("a destination"));
            }
            b'0'..=b'9' | b'-' | b'+' => return literal::immediate(line),
            b'&' if slot.rules.contains(Rules::ADDRESS_OF) => return self.address_of(line),
            b'(' => {
                let mut modifiers =
                    [Modifier::Neg, Modifier::Abs, Modifier::NegAbs, Modifier::Not].into_iter();
                let found = modifiers.find(|modifier| line.eat(modifier.name()));
                found.ok_or_else(|| line.expected("`(-)`, `(abs)`, `(-abs)` or `(~)`"))?
            }
            _ => Modifier::None,
        };
        let location = if line.eat("r[") {
            self.indirect(line, slot)?
        } else {
            match self.storage(line)?.0 {
                Storage::General(var) => {
                    let (row, column) = origin(line)?;
                    Location::General {
                        var,
                        row,
                        column,
                        region: region(line, slot.written, false)?,
                    }
                }
                Storage::Predicate(id) => Location::Predicate(predicate_word(id)),
                Storage::Address(addr) | Storage::Indirect(addr) => {
                    let element = element(line)?;
                    line.expect("<")?;
                    let width = size(line)? as u8;
                    line.expect(">")?;
                    Location::Address { addr, element, width }
                }
                Storage::Surface(id) => {
                    Location::State { class: StateClass::Surface, id, element: element(line)? }
                }
                Storage::Sampler(id) => {
                    Location::State { class: StateClass::Sampler, id, element: element(line)? }
                }
            }
        };
        Ok(Vector::new(location).with_modifier(modifier))
    }

    /// Takes what follows the `r[` of `r[A0(0),16]<1>:f`.
    fn indirect(&self, line: &mut Cursor<'s>, slot: &Slot) -> Parsed<Location> {
        let addr: Addr = self.variable(line, "an address variable", |storage| match storage {
            Storage::Address(addr) => Some(addr),
            _ => None,
        })?;
        let element = element(line)?;
        let offset = if line.eat(",") { line.integer("the offset")? } else { 0 };
        line.expect("]")?;
        let region = region(line, slot.written, true)?;
        line.expect(":")?;
        Ok(Location::Indirect {
            addr,
            element,
            offset,
            ty: TypeAlign::new().with_ty(line.named("type")?),
            region,
        })
    }

    /// Takes `&x[4]`, which a file stores as the element that is there.
    fn address_of(&self, line: &mut Cursor<'s>) -> Parsed<Vector> {
        let start = line.position();
        line.expect("&")?;
        let (storage, name) = self.storage(line)?;
        let mut offset = 0;
        if line.eat("[") {
            offset = line.integer::<u16>("the offset")?.into();
            line.expect("]")?;
        }
        let index = |offset: u32, unit: u32| {
            let index = u8::try_from(offset / unit).ok().filter(|_| offset.is_multiple_of(unit));
            index.ok_or_else(|| line.error_since(start, Refusal::AddressOffset(unit)))
        };
        let state = |class, id| {
            Ok(Vector::new(Location::State {
                class,
                id,
                element: index(offset, Surface::ELEMENT_BYTES)?,
            }))
        };
        match storage {
            Storage::General(var) => {
                let (register, element) = (
                    self.target.register_bytes(),
                    self.routine.type_of(var).map_or(1, Type::bytes),
                );
                let column = offset % register;
                Ok(var
                    .at(index(offset - column, register)?, index(column, element)?)
                    .scalar()
                    .into())
            }
            Storage::Surface(id) => state(StateClass::Surface, id),
            Storage::Sampler(id) => state(StateClass::Sampler, id),
            _ => Err(name.error(Refusal::Class {
                expected: "a general or state variable",
                found: storage.kind(),
            })),
        }
    }
}
