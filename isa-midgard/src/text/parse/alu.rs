//! ALU instructions.

use isa_common::{Cursor, Token};

use super::scan::{self, Parsed, bad_lanes, end_suffixes, suffix, suffix_in};
use super::values::{self, Literals};
use crate::op::{AluOp, Sources, Unit};
use crate::operand::lower::{self, Draft, List};
use crate::operand::{Lane, Problem, Reg, Swizzle};
use crate::text::error::{SyntaxError, fail};
use crate::text::names::{FLOAT_OUTMODS, INT_MODS, INT_OUTMODS};
use crate::text::{assumed, hidden};
use crate::word::{
    FloatMod, IntMod, Outmod, OutmodFloat, OutmodInt, RegMode, ScalarInstr, SrcMod, VectorAlu,
    VectorAluSrc,
};

/// An ALU instruction, with as much of its place as the text gives.
#[derive(Clone, Copy)]
pub(super) struct AluLine {
    pub draft: Draft,
    /// For each source, whether `@` has placed its values.
    pub fixed: [bool; 2],
    /// The word, if a scalar one has an annotation.
    pub scalar: Option<ScalarInstr>,
}

impl AluLine {
    /// Whether its unit and the place of each constant are given.
    pub fn is_complete(&self) -> bool {
        let has_place = |index: usize| self.fixed[index] || self.draft.values[index].is_none();
        self.draft.unit.is_some() && has_place(0) && has_place(1)
    }
}

pub(super) fn parse(
    line: &mut Cursor<'_>,
    op: AluOp,
    mode: RegMode,
    unit: Option<Unit>,
) -> Parsed<AluLine> {
    let start = line.position();
    let reg = scan::register(line, "written", Reg::name)?;
    let alu = result(line, op, VectorAlu::new().with_op(op).with_reg_mode(mode))?;
    let destination = line.span_since(start);
    let mut parsed =
        AluLine { draft: Draft::new(op, reg, alu, unit), fixed: [false; 2], scalar: None };
    line.expect(",")?;
    let first = Source::parse(line, op)?;
    if first.doubled {
        let doubling =
            op.twin_where(AluOp::doubles_first).or(Some(op).filter(|op| op.doubles_first()));
        let op =
            doubling.ok_or_else(|| fail(first.span(), SyntaxError::Suffix(allowed_mods(op))))?;
        parsed.draft = Draft::new(op, reg, alu.with_op(op), unit);
    }
    if line.eat(",") {
        let second = Source::parse(line, op)?;
        if second.doubled {
            return Err(fail(second.span(), SyntaxError::Suffix(allowed_mods(op))));
        }
        first.lower(&mut parsed, 0)?;
        second.lower(&mut parsed, 1)?;
    } else {
        match op.info().sources {
            Sources::Both => return Err(line.expected("`,` and a second source")),
            Sources::First => first.lower(&mut parsed, 0)?,
            Sources::Second => first.lower(&mut parsed, 1)?,
        }
    }
    let (op, instr) = (parsed.draft.op, parsed.draft.instr);
    let scalar_unit = unit.filter(|unit| unit.is_scalar());
    if let Some(unit) = scalar_unit.filter(|_| !instr.has_scalar_form()) {
        return Err(fail(destination, SyntaxError::NotScalar(unit)));
    }
    if !line.sees("{") {
        return Ok(parsed);
    }
    match scalar_unit.and_then(|_| instr.to_scalar()) {
        _ if !parsed.is_complete() => return Err(fail(line.take(1).span(), SyntaxError::Unplaced)),
        Some(instr) => {
            let alu =
                hidden::parse(line, instr.alu(), |alu| assumed::scalar(instr.with_alu(alu), op))?;
            parsed.scalar = Some(instr.with_alu(alu));
        }
        None => {
            let alu =
                hidden::parse(line, instr.alu(), |alu| assumed::vector(instr.with_alu(alu), op))?;
            parsed.draft.instr.set_alu(alu);
        }
    }
    Ok(parsed)
}

/// What follows the destination's name.
#[inline]
fn result(line: &mut Cursor<'_>, op: AluOp, alu: VectorAlu) -> Parsed<VectorAlu> {
    use {OutmodFloat as Float, OutmodInt as Int};
    let start = line.position();
    let room = &mut List::default();
    let elements =
        scan::letters(line, b'.').map(|letters| scan::elements(letters, room)).transpose()?;
    let (shrinks, outmod) = if op.info().writes_integers() {
        let narrow = suffix_in(line, &INT_OUTMODS);
        end_suffixes(line, "lanes; .ssat, .usat, .keeplo or .keephi")?;
        let narrowed = narrow.map(|how| [Int::Ssat, Int::Usat, Int::Keeplo, Int::Keephi][how]);
        (narrow.is_some(), Outmod::new().with_int(narrowed.unwrap_or(Int::Keeplo)))
    } else {
        let (shrinks, clamp) = (suffix(line, "shrink"), clamp(line));
        end_suffixes(line, "lanes; .shrink; .clamp_0_inf, .clamp_m1_1 or .clamp_0_1")?;
        (shrinks, Outmod::new().with_float(clamp.unwrap_or(Float::None)))
    };
    let written = lower::write_to(alu.with_outmod(outmod), elements, shrinks);
    written.map_err(|problem| fail(line.span_since(start), problem))
}

#[inline]
pub(super) fn clamp(line: &mut Cursor<'_>) -> Option<OutmodFloat> {
    use OutmodFloat::{Clamp0Inf, Clamp01, ClampM11};
    suffix_in(line, &FLOAT_OUTMODS[1..]).map(|clamp| [Clamp0Inf, ClampM11, Clamp01][clamp])
}

fn allowed_mods(op: AluOp) -> &'static str {
    match op.info().reads_integers() {
        true => {
            "lanes; .x2 on the first source of ADD and SUB; .sext, .zext, .replicate or .lshift"
        }
        false => "lanes; .abs; .neg; .widen",
    }
}

enum Value<'s> {
    Reg(Reg),
    /// Their type is known only after the modifiers that follow them.
    Numbers(Literals<'s>),
    Inline(Literals<'s>),
}

struct Source<'s> {
    whole: Token<'s>,
    value: Value<'s>,
    letters: Option<Token<'s>>,
    doubled: bool,
    widened: bool,
    modifier: SrcMod,
}

impl<'s> Source<'s> {
    #[inline(always)]
    fn parse(line: &mut Cursor<'s>, op: AluOp) -> Parsed<Self> {
        let start = line.position();
        let (value, letters) = match Literals::skip(line)? {
            Some(literals) if line.eat_word("@inline") => (Value::Inline(literals), None),
            Some(literals) => (Value::Numbers(literals), scan::letters(line, b'@')),
            None if matches!(line.peek(), b'-' | b'0'..=b'9') => {
                return Err(fail(line.take(1).span(), SyntaxError::Source));
            }
            None => {
                let reg = scan::register(line, "read", |reg| reg.read_name(true))?;
                (Value::Reg(reg), scan::letters(line, b'.'))
            }
        };
        let (mut doubled, mut widened, mut modifier) = (false, false, SrcMod::new());
        if line.sees(".") {
            if op.info().reads_integers() {
                use IntMod::{LeftShift, Replicate, SignExtend, ZeroExtend};
                doubled = suffix(line, "x2");
                if let Some(how) = suffix_in(line, &INT_MODS) {
                    widened = true;
                    modifier.set_int([SignExtend, ZeroExtend, Replicate, LeftShift][how]);
                }
            } else {
                modifier.set_float(
                    FloatMod::new().with_abs(suffix(line, "abs")).with_neg(suffix(line, "neg")),
                );
                widened = suffix(line, "widen");
            }
            end_suffixes(line, allowed_mods(op))?;
        }
        Ok(Self { whole: line.since(start), value, letters, doubled, widened, modifier })
    }

    fn span(&self) -> core::ops::Range<usize> {
        self.whole.span()
    }

    #[inline]
    fn lower(&self, parsed: &mut AluLine, index: usize) -> Parsed<()> {
        let draft = &mut parsed.draft;
        let (op, mode, read) =
            (draft.op, draft.instr.alu().reg_mode(), draft.instr.alu().read_slots(draft.op));
        let blame = |problem: Problem| fail(self.span(), problem);
        let src = match self.letters {
            Some(letters) if mode == RegMode::Bits64 && !self.widened => {
                VectorAluSrc::new().with_swizzle(pairs(letters)?)
            }
            letters => {
                let room = &mut List::default();
                let elements = letters.map(|letters| scan::elements(letters, room)).transpose()?;
                lower::read_from(mode, read, elements, self.widened).map_err(blame)?
            }
        };
        let src = src.with_mod(self.modifier);
        match self.value {
            Value::Reg(reg) => draft.read(index, reg, src),
            Value::Inline(literals) => {
                let inline = values::inline(literals, op, mode)?;
                let is_bare = index == 1 && !self.widened && self.modifier == SrcMod::new();
                let inline = inline
                    .filter(|_| is_bare)
                    .ok_or_else(|| fail(self.span(), SyntaxError::Inline))?;
                draft.instr = draft.instr.with_inline(inline);
            }
            Value::Numbers(literals) => {
                let values = literals.read(op, mode.bits() >> u32::from(self.widened))?;
                if self.letters.is_none() {
                    return draft.read_values(index, &values, src).map_err(blame);
                }
                draft.read(index, Reg::CONSTANT, src);
                draft.values[index] =
                    Some(lower::by_slot(mode, read, &values, self.widened).map_err(blame)?);
                parsed.fixed[index] = true;
            }
        }
        Ok(())
    }
}

/// The swizzle of 64-bit lanes: `X`, `Y` or two selectors in brackets, for each lane or for both.
fn pairs(letters: Token<'_>) -> Parsed<Swizzle> {
    fn pair(text: &[u8]) -> Option<([Lane; 2], &[u8])> {
        match text {
            [b'X' | b'x', rest @ ..] => Some(([Lane::X, Lane::Y], rest)),
            [b'Y' | b'y', rest @ ..] => Some(([Lane::Z, Lane::W], rest)),
            [b'[', low, high, b']', rest @ ..] => {
                Some(([scan::lane(*low)?, scan::lane(*high)?], rest))
            }
            _ => None,
        }
    }
    let swizzle = pair(letters.text.as_bytes()).and_then(|([x, y], rest)| match pair(rest) {
        Some(([z, w], [])) => Some(Swizzle::of([x, y, z, w])),
        _ => rest.is_empty().then_some(Swizzle::of([x, y, x, y])),
    });
    swizzle.ok_or_else(|| bad_lanes(letters, "one or two of X, Y and pairs such as [xx]"))
}
