//! Operands.

use isa_common::{AsmError, Cursor, f16};

use super::SyntaxError;
use crate::operand::{File, Operand, Register, Value};
use crate::word::{Comp, Flut, REG_A0, REG_P0, Type};

/// Reads any operand. A move's `r#type` says what kind of number an immediate is.
#[inline]
pub(super) fn operand(line: &mut Cursor<'_>, r#type: Option<Type>) -> Result<Operand, AsmError> {
    let mut operand = Operand::new(Value::Int(0), false);
    if matches!(line.peek(), b'(' | b'-' | b'!') {
        modifiers(line, &mut operand);
    }
    let start = *line;
    operand.half = line.eat("h");
    operand.value = match line.peek() {
        b'r' | b'c' => in_file(line)?,
        _ if line.eat("p0") => Value::Direct(File::Gpr, REG_P0, component(line)?),
        _ if line.eat("a0") => Value::Direct(File::Gpr, REG_A0, component(line)?),
        _ if line.eat("a1.x") => Value::Direct(File::Gpr, REG_A0, Comp::Y),
        b'(' => bracketed(line, r#type)?,
        b'.' if !line.rest().get(1).is_some_and(u8::is_ascii_digit) => {
            return Err(start.expected("an operand, with no further suffix"));
        }
        b'0'..=b'9' | b'-' | b'+' | b'.' => number(line, r#type)?,
        _ => return Err(start.expected("an operand such as `r0.x`, `c1.y`, `5` or `(0.5)`")),
    };
    Ok(operand)
}

/// Reads a register with no modifiers.
pub(super) fn register(line: &mut Cursor<'_>) -> Result<Register, AsmError> {
    let start = *line;
    let operand = operand(line, None)?;
    let plain = operand.register().filter(|register| Operand::from(*register) == operand);
    plain.ok_or_else(|| start.expected("a register"))
}

/// Each is taken at most once, so that `(neg)(neg)` is an error.
fn modifiers(line: &mut Cursor<'_>, operand: &mut Operand) {
    operand.advance = line.eat("(r)");
    let both = line.eat("(absneg)");
    let minus = matches!(line.rest(), [b'-', next, ..] if next.is_ascii_alphabetic());
    operand.neg = both || line.eat("(neg)") || line.eat("!") || (minus && line.eat("-"));
    operand.abs = both || line.eat("(abs)");
    operand.advance = operand.advance || line.eat("(r)");
}

#[inline(always)]
fn in_file(line: &mut Cursor<'_>) -> Result<Value, AsmError> {
    let file = if line.eat("r") {
        File::Gpr
    } else {
        line.expect("c")?;
        File::Const
    };
    if !line.eat("<") {
        return Ok(Value::Direct(file, line.integer("the register")?, component(line)?));
    }
    line.expect("a0.x")?;
    let offset = offset(line)?;
    line.expect(">").map(|()| Value::Relative(file, offset.into()))
}

/// Reads `+ 4`, `+ -4`, `- 4` or nothing.
pub(super) fn offset(line: &mut Cursor<'_>) -> Result<i32, AsmError> {
    if line.eat("+") || line.peek() == b'-' { line.integer("the offset") } else { Ok(0) }
}

#[inline(always)]
fn component(line: &mut Cursor<'_>) -> Result<Comp, AsmError> {
    let comp = match line.rest() {
        [b'.', b'x' | b'X', ..] => Comp::X,
        [b'.', b'y' | b'Y', ..] => Comp::Y,
        [b'.', b'z' | b'Z', ..] => Comp::Z,
        [b'.', b'w' | b'W', ..] => Comp::W,
        _ => return Err(line.expected("a component: `.x`, `.y`, `.z` or `.w`")),
    };
    line.take(".x".len());
    Ok(comp)
}

fn bracketed(line: &mut Cursor<'_>, r#type: Option<Type>) -> Result<Value, AsmError> {
    if let Some(entry) = Flut::ALL.iter().find(|entry| line.eat(entry.name())) {
        return Ok(Value::Table(*entry));
    }
    let start = line.position();
    if ["(neg)", "(abs)", "(absneg)", "(r)"].iter().any(|modifier| line.eat(modifier)) {
        return Err(line.error_since(start, SyntaxError::ModifierOrder));
    }
    line.expect("(")?;
    let value = number(line, r#type)?;
    line.expect(")").map(|()| value)
}

fn number(line: &mut Cursor<'_>, r#type: Option<Type>) -> Result<Value, AsmError> {
    let mut ahead = *line;
    ahead.sign();
    ahead.take_while(|byte| byte.is_ascii_digit());
    Ok(match r#type {
        Some(Type::F16) if line.sees("0x") => {
            Value::F16(f16::from_bits(line.integer("the bits of an `f16`")?))
        }
        Some(Type::F32) if line.sees("0x") => {
            Value::F32(f32::from_bits(line.integer("the bits of an `f32`")?))
        }
        Some(Type::S16) if line.sees("0x") => {
            Value::Int(line.integer::<u16>("the bits of an `s16`")?.cast_signed().into())
        }
        Some(Type::S32) if line.sees("0x") => {
            Value::Int(line.integer::<u32>("the bits of an `s32`")?.cast_signed().into())
        }
        Some(Type::F16) => Value::F16(line.float()?),
        Some(Type::F32) => Value::F32(line.float()?),
        _ if matches!(ahead.peek(), b'.' | b'e') => Value::F32(line.float()?),
        _ => Value::Int(line.integer("an immediate")?),
    })
}
