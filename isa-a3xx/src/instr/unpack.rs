//! One field as an operand.

use isa_common::f16;

use super::Undecodable;
use crate::op::{MemForm, TexSource};
use crate::operand::{File, Operand, Value};
use crate::word::*;

const fn file(is_const: bool) -> File {
    if is_const { File::Const } else { File::Gpr }
}

macro_rules! direct {
    ($file:expr, $field:expr) => {
        Value::Direct($file, $field.num().get().into(), $field.comp())
    };
}

impl Reg8 {
    /// The register, at this width.
    #[inline(always)]
    pub fn operand(self, half: bool) -> Operand {
        Operand::new(direct!(File::Gpr, self), half)
    }

    /// An ALU instruction's destination.
    #[inline(always)]
    pub(crate) fn alu_dst(self, full: bool, dst_half: bool) -> Operand {
        self.operand(full == dst_half && self.has_width())
    }

    #[inline(always)]
    pub(crate) fn has_width(self) -> bool {
        self.operand(false).register().is_some_and(|register| !register.has_no_width())
    }
}

impl Src {
    /// Confirms that the source has a meaning.
    #[inline(always)]
    pub(crate) fn defined(self) -> Result<(), Undecodable> {
        match self.kind() {
            SrcKind::Flut(src) => {
                src.entry().map(drop).map_err(|entry| Undecodable::Flut(entry.get()))
            }
            _ => Ok(()),
        }
    }

    /// As [`operand`](Self::operand), if it is a register or constant by number.
    #[inline(always)]
    pub(crate) fn direct(self, full: bool, advance: bool) -> Option<Operand> {
        // A register's field is a constant's with its top bit clear, so both are read alike.
        let is_const = matches!(self.kind(), SrcKind::C(_));
        let value = direct!(file(is_const), self.c().src());
        (is_const | matches!(self.kind(), SrcKind::Gpr(_)))
            .then_some(self.modified(value, !full, advance))
    }

    /// The source of an instruction with this `full` and `(r)`; `None` beyond the float table.
    #[inline(always)]
    pub fn operand(self, full: bool, advance: bool) -> Option<Operand> {
        let (value, half) = match self.kind() {
            SrcKind::Rel(src) => {
                (Value::Relative(file(src.src_c()), src.src().get().into()), !full)
            }
            SrcKind::Im(src) => (Value::Int(src.src().get().into()), !full),
            SrcKind::Flut(src) => (Value::Table(src.entry().ok()?), src.half()),
            _ => return self.direct(full, advance),
        };
        Some(self.modified(value, half, advance))
    }

    #[inline(always)]
    fn modified(self, value: Value, half: bool, advance: bool) -> Operand {
        Operand { value, half, neg: self.neg(), abs: self.abs(), advance }
    }
}

impl Cat3Src {
    #[inline(always)]
    fn value(self) -> Value {
        match self.kind() {
            Cat3SrcKind::Rel(src) => Value::Relative(file(src.src_c()), src.src().get().into()),
            kind => direct!(file(matches!(kind, Cat3SrcKind::C(_))), self.c().src()),
        }
    }
}

impl Cat1 {
    /// Whether the source is relative to `a0.x`.
    #[inline(always)]
    pub const fn src_rel(self) -> bool {
        !self.src_im() && !self.src_c() && self.src().rel().src_rel()
    }

    /// The destination.
    #[inline(always)]
    pub fn destination(self) -> Operand {
        let half = self.dst_type().is_half();
        if self.dst_rel() {
            Operand::new(Value::Relative(File::Gpr, self.dst().to_bits().into()), half)
        } else {
            self.dst().operand(half)
        }
    }

    /// The source.
    #[inline(always)]
    pub fn source(self) -> Operand {
        let (src, src_type) = (self.src(), self.src_type());
        let operand = if self.src_im() {
            match src_type {
                Type::F32 => src.fim_val().into(),
                Type::F16 => f16::from_bits(src.half().him_val()).into(),
                Type::S32 => src.iim_val().into(),
                Type::S16 => i32::from(src.half().him_val().cast_signed()).into(),
                _ => src.iim_val().cast_unsigned().into(),
            }
        } else if self.src_rel() {
            let value = Value::Relative(file(src.rel().src_rel_c()), src.rel().off().get().into());
            Operand::new(value, src_type.is_half())
        } else {
            Operand::new(direct!(file(self.src_c()), src.reg().src()), src_type.is_half())
        };
        Operand { advance: self.src_r(), ..operand }
    }
}

impl Cat3 {
    /// The three sources.
    #[inline(always)]
    pub fn sources(self) -> [Operand; 3] {
        let half = !self.full();
        let operand = |value, neg, advance| Operand { value, half, neg, abs: false, advance };
        [
            operand(self.src1().value(), self.src1_neg(), self.src1_r()),
            operand(direct!(file(self.src2_c()), self.src2()), self.src2_neg(), self.src2_r()),
            operand(self.src3().value(), self.src3_neg(), self.src3_r()),
        ]
    }
}

impl Cat5 {
    /// The coordinates, the offsets and level of detail, and the `.s2en` registers, where the opcode
    /// and flags have them.
    #[inline]
    pub fn sources(self) -> [Option<Operand>; 3] {
        let Ok(info) = self.opc().map(|opc| opc.info()) else {
            return [None; 3];
        };
        let (src, half) = (self.src(), !self.src().common().full());
        let src2 = if self.is_s2en() {
            Operand::new(direct!(File::Gpr, src.s2en().src2()), half)
        } else {
            src.norm().src2().operand(half)
        };
        [
            (info.src1 != TexSource::None).then(|| src.common().src1().operand(half)),
            (info.has_src2 || self.is_o()).then_some(src2),
            self.is_s2en().then(|| src.s2en().src3().operand(true)),
        ]
    }
}

impl Cat6 {
    /// The address register, the offset and the data register, from the member that `form` uses.
    #[inline]
    pub(crate) fn parts(self, form: MemForm) -> (Reg8, i16, Reg8) {
        match form {
            MemForm::Store => (self.b().dst(), self.b().off().get(), self.b().src()),
            MemForm::Load | MemForm::Prefetch => {
                (self.a().src(), self.a().off().get(), self.a().dst())
            }
        }
    }
}
