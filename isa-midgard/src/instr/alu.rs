//! An ALU instruction as a compiler writes it.

use half::f16;

use super::Access;
use crate::op::{AluOp, Sources, Unit};
use crate::operand::lower::{self, Draft, List};
use crate::operand::select::Value;
use crate::operand::{Dst, OperandError, Problem, Reg, Src};
use crate::word::{
    Constants, FloatMod, IntMod, Outmod, OutmodFloat, OutmodInt, RegInfo, RegMode, SrcMod,
    VectorAlu, VectorAluSrc, VectorInstr,
};

/// An ALU instruction before it has a unit, and before its constants have a place.
///
/// Its lanes have 32 bits unless [`bits`](Self::bits) says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alu {
    op: AluOp,
    mode: RegMode,
    dst: Dst,
    first: Src,
    second: Option<Src>,
    unit: Option<Unit>,
}

impl Alu {
    /// An operation on two sources.
    pub fn new(op: AluOp, dst: impl Into<Dst>, a: impl Into<Src>, b: impl Into<Src>) -> Self {
        let second = Some(b.into());
        Self { second, ..Self::unary(op, dst, a) }
    }

    /// An operation on one source, which goes into whichever field the operation reads.
    pub fn unary(op: AluOp, dst: impl Into<Dst>, src: impl Into<Src>) -> Self {
        Self {
            op,
            mode: RegMode::Bits32,
            dst: dst.into(),
            first: src.into(),
            second: None,
            unit: None,
        }
    }

    /// A copy: `FMOV` where a float's modifier or a float constant asks for it, else `MOV`.
    pub fn mov(dst: impl Into<Dst>, src: impl Into<Src>) -> Self {
        let (dst, src) = (dst.into(), src.into());
        let constant = matches!(src.value, Value::Floats(..));
        let float = constant || src.abs || src.neg || dst.clamp.is_some();
        Self::unary(if float { AluOp::Fmov } else { AluOp::Imov }, dst, src)
    }

    /// Sets the width of the lanes.
    #[must_use]
    pub fn bits(self, mode: RegMode) -> Self {
        Self { mode, ..self }
    }

    /// Asks for a unit, where the builder would choose one.
    #[must_use]
    pub fn on(self, unit: Unit) -> Self {
        let unit = Some(unit);
        Self { unit, ..self }
    }

    /// The operation.
    pub fn op(&self) -> AluOp {
        self.op
    }

    /// What it reads; nothing if an operand has no encoding.
    pub fn reads(&self) -> impl Iterator<Item = Access> + use<> {
        self.lower().into_iter().flat_map(|draft| draft.instr.reads())
    }

    /// What it writes; nothing if an operand has no encoding.
    pub fn writes(&self) -> impl Iterator<Item = Access> + use<> {
        self.lower().into_iter().flat_map(|draft| draft.instr.writes())
    }

    pub(crate) fn lower(&self) -> Result<Draft, OperandError> {
        let op = self.op;
        let blame = |operand| move |problem| OperandError { op, operand, problem };
        let names = ["first source", "second source"];
        let (first, second) = ((&self.first, names[0]), self.second.as_ref().zip(Some(names[1])));
        let is_constant = |src: &Src| !matches!(src.value, Value::Reg(..));
        let sources = match (op.info().sources, second) {
            (Sources::Both, None) => return Err(blame(names[1])(Problem::Missing)),
            // Only the second field can hold an inline constant.
            (Sources::Both, Some(_)) if op.info().commutes && is_constant(first.0) => {
                [second, Some(first)]
            }
            (Sources::Both, Some(_)) => [Some(first), second],
            (_, Some(_)) => return Err(blame(names[1])(Problem::Ignored)),
            (Sources::First, None) => [Some(first), None],
            (Sources::Second, None) => [None, Some(first)],
        };
        let alu = self.result().map_err(blame("destination"))?;
        let mut draft = Draft::new(op, self.dst.reg, alu, self.unit);
        for (index, source) in sources.into_iter().enumerate() {
            if let Some((src, name)) = source {
                src.lower(&mut draft, index).map_err(blame(name))?;
            }
        }
        Ok(draft)
    }

    fn result(&self) -> Result<VectorAlu, Problem> {
        let (dst, outmod) = (&self.dst, Outmod::new());
        let outmod = match (self.op.info().writes_integers(), dst.clamp, dst.narrow) {
            (true, None, narrow) => outmod.with_int(narrow.unwrap_or(OutmodInt::Keeplo)),
            (false, clamp, None) => outmod.with_float(clamp.unwrap_or(OutmodFloat::None)),
            (true, Some(_), _) => return Err(misplaced("clamped", "an integer")),
            (false, _, Some(_)) => return Err(misplaced("narrow", "a float")),
        };
        let alu = VectorAlu::new().with_op(self.op).with_reg_mode(self.mode);
        lower::write_to(alu.with_outmod(outmod), dst.elements.as_ref(), dst.shrinks)
    }
}

const fn misplaced(modifier: &'static str, applies_not_to: &'static str) -> Problem {
    Problem::Modifier { modifier, applies_not_to }
}

impl Src {
    fn lower(&self, draft: &mut Draft, index: usize) -> Result<(), Problem> {
        let (op, alu, modifier) = (draft.op, draft.instr.alu(), SrcMod::new());
        let modifier = match (op.info().reads_integers(), self.extend) {
            (true, _) if self.abs => return Err(misplaced("abs", "an integer")),
            (true, _) if self.neg => return Err(misplaced("-", "an integer")),
            (true, extend) => modifier.with_int(extend.unwrap_or(IntMod::SignExtend)),
            (false, Some(_)) => return Err(misplaced("extend", "a float")),
            (false, None) => {
                modifier.with_float(FloatMod::new().with_abs(self.abs).with_neg(self.neg))
            }
        };
        let (mode, read) = (alu.reg_mode(), alu.read_slots(op));
        let bits = mode.bits() >> u32::from(self.widened);
        let values: Result<List<u64>, _> = match &self.value {
            Value::Reg(Reg::CONSTANT, _) => return Err(Problem::ReadsAl0),
            Value::Reg(reg, elements) => {
                let src = lower::read_from(mode, read, elements.as_ref(), self.widened)?;
                draft.read(index, *reg, src.with_mod(modifier));
                return Ok(());
            }
            Value::Floats(floats, len) => floats[..usize::from(*len)]
                .iter()
                .map(|value| float_bits(*value, op, bits))
                .collect(),
            Value::Integers(integers, len) => integers[..usize::from(*len)]
                .iter()
                .map(|value| integer_bits(*value, op, bits))
                .collect(),
        };
        let src = lower::read_from(mode, read, None, self.widened)?;
        draft.read_values(index, &values?, src.with_mod(modifier))
    }
}

fn integer_bits(value: i64, op: AluOp, bits: u32) -> Result<u64, Problem> {
    if !op.info().reads_integers() {
        return Err(Problem::ConstantType("floats"));
    }
    let fits = lower::integer_range(bits).contains(&value.into());
    fits.then(|| lower::low_bits(value.cast_unsigned(), bits))
        .ok_or(Problem::IntegerRange { value, bits })
}

fn float_bits(value: f64, op: AluOp, bits: u32) -> Result<u64, Problem> {
    if op.info().reads_integers() && !op.moves_bits() {
        return Err(Problem::ConstantType("integers"));
    }
    let (raw, rounded) = match bits {
        64 => (value.to_bits(), value),
        32 => ((value as f32).to_bits().into(), (value as f32).into()),
        16 => (f16::from_f64(value).to_bits().into(), f16::from_f64(value).into()),
        _ => return Err(Problem::FloatRange { value, bits }),
    };
    let kept = rounded.is_finite() == value.is_finite() && (rounded == 0.0) == (value == 0.0);
    kept.then_some(raw).ok_or(Problem::FloatRange { value, bits })
}

impl Draft {
    /// An instruction whose sources are as Mesa leaves unused ones: r24, and an inline 0.
    pub fn new(op: AluOp, out: Reg, alu: VectorAlu, unit: Option<Unit>) -> Self {
        let regs = RegInfo::new().with_out_reg(out).with_src1_reg(Reg::Tmp0);
        Self {
            op,
            instr: VectorInstr::new().with_regs(regs).with_alu(alu).with_inline(0),
            values: [None; 2],
            unit,
        }
    }

    /// Makes source 0 or 1 a register.
    #[inline]
    pub fn read(&mut self, index: usize, reg: Reg, src: VectorAluSrc) {
        let (regs, alu) = (self.instr.regs(), self.instr.alu());
        let (regs, alu) = match index {
            0 => (regs.with_src1_reg(reg), alu.with_src1(src)),
            _ => (regs.with_src2_reg(reg).with_src2_imm(false), alu.with_src2(src)),
        };
        self.instr = VectorInstr::new().with_regs(regs).with_alu(alu);
    }

    /// Makes source 0 or 1 a constant: an inline one if it can be. `src` has the modifiers.
    pub fn read_values(
        &mut self,
        index: usize,
        values: &List<u64>,
        src: VectorAluSrc,
    ) -> Result<(), Problem> {
        let (alu, widened) = (self.instr.alu(), src.expand_mode().widens());
        let mode = alu.reg_mode();
        let by_slot: Constants = lower::by_slot(mode, alu.read_slots(self.op), values, widened)?;
        let can_inline = index == 1 && !widened && src.r#mod() == SrcMod::new();
        match lower::as_inline(self.op, mode, values).filter(|_| can_inline) {
            Some(inline) => self.instr = self.instr.with_inline(inline),
            None => {
                self.read(index, Reg::CONSTANT, src);
                self.values[index] = Some(by_slot);
            }
        }
        Ok(())
    }
}
