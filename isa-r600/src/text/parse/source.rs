//! Reads the operands of ALU instructions.

use gpu_instr::{u2, u5, u6, u7};
use isa_common::{AsmError, Cursor};

use super::operand::chan;
use crate::op::AluForm;
use crate::operand::{AluSrc, Chan, Dst, IndexMode, R0, Reg, Special, Src};
use crate::text::SyntaxError;
use crate::text::spelling::{Form, spelling};
use crate::{AluOp, EncodeError, Target};

/// How far a literal's float may be from its hex: listings round it to six digits.
const FLOAT_TOLERANCE: f64 = 1e-5;

/// Reads one instruction's operands.
pub(super) struct Operands {
    pub target: Target,
    pub op: AluOp,
    /// What the relative operands so far add.
    pub index_mode: Option<IndexMode>,
}

impl Operands {
    pub fn destination(&mut self, line: &mut Cursor<'_>) -> Result<Dst, AsmError> {
        if line.eat("__") {
            return Ok(Dst::none(chan(line)?));
        }
        match self.register(line)? {
            Some(reg) => Ok(reg.chan(chan(line)?).into()),
            None => Err(line.expected("a register or `__`")),
        }
    }

    pub fn source(&mut self, line: &mut Cursor<'_>) -> Result<Src, AsmError> {
        // Before a digit, the sign is the number's.
        let negated = !starts_number(line) && line.eat("-");
        let absolute = line.eat("|");
        let mut src = self.value(line)?;
        if absolute {
            line.expect("|")?;
            src = src.abs();
        }
        Ok(if negated { -src } else { src })
    }

    fn value(&mut self, line: &mut Cursor<'_>) -> Result<Src, AsmError> {
        if let Some(reg) = self.register(line)? {
            return Ok(reg.chan(chan(line)?).into());
        }
        if starts_number(line) {
            return self.number(line);
        }
        let (src, is_relative) = if line.eat("[") {
            return literal(line);
        } else if line.eat("KC") {
            let set: u2 = line.integer("a set of constants")?;
            let (index, is_relative) = self.index(line, "a set's constant", u5::MAX.get())?;
            (Src::kcache(set, u5::wrapping_new(index), chan(line)?), is_relative)
        } else if eat_name(line, "Param") {
            let (index, is_relative) = self.index(line, "a parameter", u6::MAX.get())?;
            (Src::param(u6::wrapping_new(index), chan(line)?), is_relative)
        } else if eat_name(line, "C") {
            let (index, is_relative) = self.index(line, "the constant file", u8::MAX)?;
            (Src::cfile(index, chan(line)?), is_relative)
        } else if line.eat("??IMM_") {
            return Ok(Src::from_word(
                self.target,
                AluSrc::new().with_sel(line.integer("a selector")?),
                false,
            ));
        } else {
            return self.special(line);
        };
        Ok(if is_relative { src.relative() } else { src })
    }

    #[inline]
    fn register(&mut self, line: &mut Cursor<'_>) -> Result<Option<Reg>, AsmError> {
        let (first, what) = match () {
            () if eat_name(line, "R") => (0, "a register"),
            () if eat_name(line, "T") => (Reg::COUNT, "a clause temporary"),
            () => return Ok(None),
        };
        let (number, is_relative) = self.index(line, what, u7::MAX.get() - first)?;
        Ok(Some(R0.with_gpr(u7::wrapping_new(first + number)).with_rel(is_relative)))
    }

    /// `5`, `[5]`, `[5+AR]`, `[5+AL]`, `G[5]` or `G[5+AR]`, and whether it is relative.
    #[inline]
    fn index(
        &mut self,
        line: &mut Cursor<'_>,
        what: &str,
        max: u8,
    ) -> Result<(u8, bool), AsmError> {
        if line.peek().is_ascii_digit() {
            return Ok((line.integer_in(what, 0..=max)?, false));
        }
        let start = line.position();
        let is_global = line.eat("G");
        line.expect("[")?;
        let number = line.integer_in(what, 0..=max)?;
        let mode = match (line.eat("+"), is_global) {
            (false, false) => return line.expect("]").map(|()| (number, false)),
            (false, true) => IndexMode::Global,
            (true, true) => line.expect("AR").map(|()| IndexMode::GlobalArX)?,
            (true, false) if line.eat("AL") => IndexMode::Loop,
            (true, false) if line.eat("AR.y") => IndexMode::ArY,
            (true, false) if line.eat("AR.z") => IndexMode::ArZ,
            (true, false) if line.eat("AR.w") => IndexMode::ArW,
            (true, false) if line.eat("AR.x") || line.eat("AR") => IndexMode::ArX,
            (true, false) => return Err(line.expected("`AR` or `AL`")),
        };
        line.expect("]")?;
        if *self.index_mode.get_or_insert(mode) != mode {
            return Err(line.error_since(start, SyntaxError::TwoIndices));
        }
        Ok((number, true))
    }

    fn special(&self, line: &mut Cursor<'_>) -> Result<Src, AsmError> {
        let name = line.expect_word("a source")?;
        let special = Special::from_name(name.text).filter(|special| *special != Special::Literal);
        let names =
            Special::ALL.iter().map(|special| special.name()).filter(|known| !name.is(known));
        let special = special.ok_or_else(|| name.unknown("source", names))?;
        let src = Src::from(special);
        match spelling(self.target, src.word).form {
            Form::Vector => Ok(Src::special(special, chan(line)?)),
            Form::Direct => {
                line.expect("[")?;
                line.eat("0x");
                let before = *line;
                let value = u32::from_str_radix(line.word().text, 16)
                    .map_err(|_| before.expected("up to 8 hex digits"))?;
                line.expect("]").map(|()| Src { value, ..src })
            }
            _ if src.literal_chan().is_some() => Err(name.error(EncodeError::NoField {
                op: self.op.name(),
                field: special.name(),
                target: self.target,
            })),
            _ => Ok(src),
        }
    }

    /// A bare number: an inline constant where there is one, and otherwise a literal.
    fn number(&self, line: &mut Cursor<'_>) -> Result<Src, AsmError> {
        let start = line.position();
        let is_negative = line.peek() == b'-';
        match number(line)? {
            Number::Float(number) if number == -1.0 || number == -0.5 => Ok(-Src::from(-number)),
            Number::Decimal(0) if is_negative => Ok(-Src::from(0)),
            Number::Decimal(number) if number.abs() > 1 && !self.takes_integers() => {
                Err(line.error_since(start, SyntaxError::IntegerForFloat(number)))
            }
            number => Ok(number.bits().into()),
        }
    }

    fn takes_integers(&self) -> bool {
        let name = self.op.name();
        self.op.info().form == AluForm::Lds
            || (name.contains("INT") && !name.starts_with("FLT") && !name.starts_with("INTERP"))
    }
}

/// Takes the name of a numbered source, if its number follows.
#[inline(always)]
fn eat_name(line: &mut Cursor<'_>, name: &str) -> bool {
    let numbered = matches!(
        line.rest().get(name.len()..),
        Some([b'0'..=b'9' | b'[', ..] | [b'g' | b'G', b'[', ..])
    );
    numbered && line.eat(name)
}

#[inline]
fn starts_number(line: &Cursor<'_>) -> bool {
    matches!(line.rest(), [b'0'..=b'9' | b'.', ..] | [b'-', b'0'..=b'9' | b'.', ..])
}

#[derive(Clone, Copy)]
enum Number {
    Hex(u32),
    Decimal(i64),
    Float(f32),
}

impl Number {
    fn bits(self) -> u32 {
        match self {
            Self::Hex(bits) => bits,
            // From i32::MIN to u32::MAX, so a negative one is its two's complement.
            Self::Decimal(number) => number as u32,
            Self::Float(number) => number.to_bits(),
        }
    }
}

fn number(line: &mut Cursor<'_>) -> Result<Number, AsmError> {
    let mut digits = *line;
    digits.sign();
    let is_hex = digits.sees("0x");
    let whole = digits.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
    if !is_hex && (whole == 0 || matches!(digits.rest().get(whole), Some(b'.' | b'e' | b'E'))) {
        return line.float().map(Number::Float);
    }
    let number =
        Number::Decimal(line.integer_in("a literal", i64::from(i32::MIN)..=i64::from(u32::MAX))?);
    Ok(if is_hex { Number::Hex(number.bits()) } else { number })
}

/// `0x40200000 2.5].x`, after `[`. Either number will do alone, and the channel may be left out.
fn literal(line: &mut Cursor<'_>) -> Result<Src, AsmError> {
    let start = line.position();
    let first = number(line)?;
    let bits = first.bits();
    if matches!(first, Number::Hex(_)) && line.peek() != b']' {
        let (exact, written) = (f64::from(f32::from_bits(bits)), line.float::<f64>()?);
        let near = (exact - written).abs()
            <= exact.abs() * FLOAT_TOLERANCE + f64::from(f32::from_bits(1)) / 2.0;
        if !(exact == written
            || (near && exact.is_finite())
            || (exact.is_nan() && written.is_nan()))
        {
            return Err(line.error_since(start, SyntaxError::LiteralMismatch { bits }));
        }
    }
    line.expect("]")?;
    let chan: Option<Chan> = (line.peek() == b'.').then(|| chan(line)).transpose()?;
    Ok(chan.map_or(Src::literal(bits), |chan| Src::literal_in(chan, bits)))
}
