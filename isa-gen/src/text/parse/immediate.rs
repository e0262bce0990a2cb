//! Numbers with a type: `-1D`, `0x3f800000F`, `1.5F`.

use isa_common::{AsmError, AsmErrorKind, Cursor, Token, f16};

use crate::op::Opcode;
use crate::operand::{Imm, ImmType};
use crate::text::SyntaxError;

/// Hex gives the bits, and decimal the value.
pub(super) fn immediate(cursor: &mut Cursor<'_>, op: Opcode) -> Result<Imm, AsmError> {
    if cursor.sees("0x") {
        return hex(cursor.word(), op);
    }
    let mut ahead = *cursor;
    ahead.take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+' | b'e' | b'E'));
    let ty = widened(ahead.named("type")?, op);
    let what = ty.name();
    let imm = match ty {
        ImmType::D => cursor.integer::<i32>(what)?.into(),
        ImmType::W => cursor.integer::<i16>(what)?.into(),
        ImmType::Q => cursor.integer::<i64>(what)?.into(),
        ImmType::UW => cursor.integer::<u16>(what)?.into(),
        ImmType::UQ => cursor.integer::<u64>(what)?.into(),
        ImmType::UD | ImmType::UV | ImmType::V | ImmType::VF => {
            Imm::of(ty, cursor.integer::<u32>(what)?.into())
        }
        ImmType::HF => cursor.float::<f16>()?.into(),
        ImmType::F => cursor.float::<f32>()?.into(),
        ImmType::DF => Imm::df(cursor.float()?),
    };
    if !cursor.peek().is_ascii_alphabetic() || cursor.peek() == b'e' {
        return Err(cursor.expected("the type"));
    }
    *cursor = ahead;
    Ok(imm)
}

/// `dim` writes its 64-bit float as an `F`.
fn widened(ty: ImmType, op: Opcode) -> ImmType {
    if (ty, op) == (ImmType::F, Opcode::Dim) { ImmType::DF } else { ty }
}

fn hex(word: Token<'_>, op: Opcode) -> Result<Imm, AsmError> {
    let body = &word.text["0x".len()..];
    let suffix = match *body.as_bytes() {
        [.., b'u' | b'U' | b'h' | b'H' | b'v' | b'V', _] => 2,
        [ref digits @ .., d @ (b'd' | b'D'), f @ (b'f' | b'F')] => match digits.len() {
            16 => 2,
            _ if (d, f) == (b'd', b'F')
                || digits.len() == if op == Opcode::Dim { 15 } else { 7 } =>
            {
                1
            }
            _ => return Err(word.error(SyntaxError::AmbiguousFloat)),
        },
        _ => 1,
    };
    let (digits, ty) = body.split_at(body.len().saturating_sub(suffix));
    let ty = ImmType::from_name(ty).filter(|_| !digits.is_empty());
    let Some(ty) = ty.map(|ty| widened(ty, op)) else {
        return Err(malformed(word));
    };
    match u64::from_str_radix(digits, 16).ok().and_then(|bits| Imm::from_bits(ty, bits)) {
        Some(imm) => Ok(imm),
        None if digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
            Err(word.error(AsmErrorKind::OutOfRange {
                what: ty.name().into(),
                found: word.quoted(),
                min: 0,
                max: (u64::MAX >> (u64::BITS - ty.width())).into(),
            }))
        }
        None => Err(malformed(word)),
    }
}

#[cold]
fn malformed(word: Token<'_>) -> AsmError {
    let expected = "hex digits and a type, as in `0x10UD`".into();
    word.error(AsmErrorKind::Expected { expected, found: alloc::format!("`{}`", word.quoted()) })
}
