//! One operand into its field.

use gpu_instr::{FieldType, i10};
use isa_common::f16;
use isa_common::text::range_of;

use super::Problem;
use crate::operand::{File, Operand, Value};
use crate::word::*;

type Packed<T> = Result<T, Problem>;

/// A number as a field's type.
pub(super) fn fit<T: FieldType + TryFrom<i64>>(
    what: &'static str,
    found: impl Into<i64>,
) -> Packed<T> {
    let found = found.into();
    let (min, max) = range_of(T::LAYOUT).into_inner();
    T::try_from(found).map_err(|_| Problem::Range { what, found, min, max })
}

macro_rules! register_field {
    ($word:ident, $num:expr, $comp:expr) => {
        $word::new().with_num(fit("number", $num)?).with_comp($comp)
    };
}

impl Operand {
    pub(super) fn wrong_kind(self, allowed: &'static str) -> Problem {
        let found = match self.value {
            Value::Direct(File::Gpr, ..) => "a register",
            Value::Direct(File::Const, ..) => "a constant",
            Value::Relative(File::Gpr, _) => "a relative register",
            Value::Relative(File::Const, _) => "a relative constant",
            Value::Int(_) => "an integer",
            Value::F32(_) | Value::F16(_) | Value::Table(_) => "a float",
        };
        Problem::Kind { found, allowed }
    }

    /// Refuses the modifiers that aren't among `allowed`.
    pub(super) fn only(self, allowed: &[&str]) -> Packed<Self> {
        let modifiers = [(self.neg, "(neg)"), (self.abs, "(abs)"), (self.advance, "(r)")];
        match modifiers.into_iter().find(|(set, name)| *set && !allowed.contains(name)) {
            Some((_, name)) => Err(Problem::Modifier(name)),
            None => Ok(self),
        }
    }

    /// Refuses the other width. An immediate that doesn't say that it is half suits both.
    pub(super) fn of_width(self, half: bool) -> Packed<Self> {
        if self.half == half || (half && self.file().is_none()) {
            Ok(self)
        } else {
            Err(Problem::Width { half })
        }
    }

    /// As [`of_width`](Self::of_width), for a destination. `a0` and `p0` may do without their `h`.
    pub(super) fn holding(self, half: bool) -> Packed<Self> {
        match self.register() {
            Some(register) if register.is_special() || register.has_no_width() => Ok(self),
            _ => self.of_width(half),
        }
    }

    /// A plain register in 8 bits.
    pub(super) fn reg8(self) -> Packed<Reg8> {
        match self.only(&[])?.value {
            Value::Direct(File::Gpr, num, comp) => Ok(register_field!(Reg8, num, comp)),
            _ => Err(self.wrong_kind("a register")),
        }
    }

    /// A plain register in 11 bits.
    pub(super) fn reg11(self) -> Packed<Reg11> {
        match self.only(&[])?.value {
            Value::Direct(File::Gpr, num, comp) => Ok(register_field!(Reg11, num, comp)),
            _ => Err(self.wrong_kind("a register")),
        }
    }

    /// An ALU destination, and its `dst_half` for sources of this width.
    pub(super) fn alu_dst(self, sources_half: bool) -> Packed<(Reg8, bool)> {
        let has_width = self.register().is_some_and(|register| !register.has_no_width());
        Ok((self.reg8()?, has_width && self.half != sources_half))
    }

    /// A source of category 2 or 4, in an instruction of this width.
    pub(super) fn src(self, half: bool) -> Packed<Src> {
        let table = |entry, half| Src::from(SrcFlut::new().with_entry(entry).with_half(half));
        let float = |value: f32| {
            let entry = Flut::find(value.abs()).ok_or(Problem::NotInTable(value))?;
            // The table has no negative entries, but `(neg)` makes them.
            let neg = self.neg != (value.is_sign_negative() && !self.abs);
            self.of_width(half)?;
            Ok(table(entry, half).with_neg(neg).with_abs(self.abs))
        };
        let src = match self.value {
            Value::F32(value) => return float(value),
            Value::F16(value) => return float(value.into()),
            Value::Table(entry) => table(entry, self.half),
            _ if self.of_width(half).is_err() => return Err(Problem::Width { half }),
            Value::Direct(File::Gpr, num, comp) => {
                SrcGpr::new().with_src(register_field!(Reg11, num, comp)).into()
            }
            Value::Direct(File::Const, num, comp) => {
                SrcConst::new().with_src(register_field!(Reg12, num, comp)).into()
            }
            Value::Relative(file, offset) => SrcRel::new()
                .with_src(fit("offset", offset)?)
                .with_src_c(file == File::Const)
                .into(),
            Value::Int(value) => SrcImm::new().with_src(fit("value", value)?).into(),
        };
        Ok(src.with_neg(self.neg).with_abs(self.abs))
    }

    /// The first or third source of category 3.
    pub(super) fn cat3_src(self, half: bool) -> Packed<Cat3Src> {
        Ok(match self.only(&["(neg)", "(r)"])?.of_width(half)?.value {
            Value::Direct(File::Gpr, num, comp) => {
                Cat3Gpr::new().with_src(register_field!(Reg11, num, comp)).into()
            }
            Value::Direct(File::Const, num, comp) => {
                Cat3Const::new().with_src(register_field!(Reg12, num, comp)).into()
            }
            Value::Relative(file, offset) => Cat3Rel::new()
                .with_src(fit("offset", offset)?)
                .with_src_c(file == File::Const)
                .into(),
            _ => return Err(self.wrong_kind("a register or a constant")),
        })
    }

    /// The second source of category 3.
    pub(super) fn cat3_src2(self, half: bool) -> Packed<Reg8> {
        match self.only(&["(neg)", "(r)"])?.of_width(half)?.value {
            Value::Direct(_, num, comp) => Ok(register_field!(Reg8, num, comp)),
            _ => Err(self.wrong_kind("a register")),
        }
    }

    /// A move's destination.
    pub(super) fn cat1_dst(self, dst_type: Type) -> Packed<Reg8> {
        match self.only(&[])?.holding(dst_type.is_half())?.value {
            Value::Relative(File::Gpr, offset) => Ok(Reg8::from_bits(fit("offset", offset)?)),
            _ => self.reg8(),
        }
    }

    /// A move's source.
    pub(super) fn cat1_src(self, src_type: Type) -> Packed<Cat1Src> {
        let src = Cat1Src::new();
        let half_bits = |bits| src.with_half(Cat1Half::new().with_him_val(bits));
        Ok(match (self.only(&["(r)"])?.of_width(src_type.is_half())?.value, src_type) {
            (Value::Direct(_, num, comp), _) => {
                src.with_reg(Cat1Reg::new().with_src(register_field!(Reg11, num, comp)))
            }
            (Value::Relative(file, offset), _) => {
                let rel = Cat1Rel::new().with_off(fit::<i10>("offset", offset)?).with_src_rel(true);
                src.with_rel(rel.with_src_rel_c(file == File::Const))
            }
            (Value::Table(entry), _) => return Self::from(entry).cat1_src(src_type),
            (Value::F32(value), Type::F32) => src.with_fim_val(value),
            (Value::F16(value), Type::F16) => half_bits(value.to_bits()),
            (Value::F32(value), Type::F16) => match f16::from_f32(value) {
                half if f32::from(half).to_bits() == value.to_bits() => half_bits(half.to_bits()),
                _ => return Err(Problem::NotHalf(value)),
            },
            (_, Type::F16 | Type::F32) => {
                return Err(self.wrong_kind("a float, as its type is"));
            }
            (Value::Int(value), Type::S16) => {
                half_bits(fit::<i16>("value", value)?.cast_unsigned())
            }
            (Value::Int(value), Type::S32) => src.with_iim_val(fit("value", value)?),
            (Value::Int(value @ ..0), Type::S8) => {
                src.with_iim_val(fit::<i8>("value", value)?.into())
            }
            (Value::Int(value), _) => src.with_iim_val(fit::<u32>("value", value)?.cast_signed()),
            _ => return Err(self.wrong_kind("an integer, as its type is")),
        })
    }
}
