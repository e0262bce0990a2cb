//! What a line's first token says that the line is.

use isa_common::{AsmError, Cursor, Token};

use super::scan::Parsed;
use crate::op::{AluOp, LoadStoreOp, NumberKind, TextureOp, Unit};
use crate::text::error::{SyntaxError, fail};
use crate::text::names::{Keyword, Slot};
use crate::word::RegMode;

pub(super) enum Mnemonic {
    Alu(AluOp, RegMode, Option<Unit>),
    LoadStore(LoadStoreOp, Option<Slot>),
    Texture(TextureOp),
    Keyword(Keyword),
}

/// Reads `token`, which `line` has just taken, and moves back to any modifiers that are part of it.
#[inline]
pub(super) fn parse<'s>(line: &mut Cursor<'s>, token: Token<'s>) -> Parsed<Mnemonic> {
    let (first, rest) = split_first(token);
    let mut resume_after = |name: Token<'_>| {
        line.rewind(name.start);
        line.take(name.text.len());
    };
    if let Some(unit) = Unit::from_name(first.text) {
        return alu(rest, Some(unit)).unwrap_or_else(|| Err(unknown(rest)));
    }
    let slot = Slot::from_name(first.text);
    if slot.is_none() {
        if let Some(keyword) = Keyword::from_name(first.text) {
            resume_after(first);
            return Ok(Mnemonic::Keyword(keyword));
        }
        // `MOV` is an operation of both the ALU and the texture unit. Only the first has a type.
        match (alu(token, None), TextureOp::from_name(first.text)) {
            (Some(Ok(mnemonic)), _) => return Ok(mnemonic),
            (Some(Err(error)), None) => return Err(error),
            (Some(Err(error)), _) if !rest.text.ends_with(|c: char| c.is_ascii_alphabetic()) => {
                return Err(error);
            }
            (_, Some(op)) => {
                resume_after(first);
                return Ok(Mnemonic::Texture(op));
            }
            (None, None) => {}
        }
    }
    let whole = if slot.is_some() { rest } else { token };
    let shorter = |name: &Token<'s>| Some(name.split_last('.')?.0);
    let mut names = core::iter::successors(Some(whole), shorter).take(MAX_PARTS);
    let known = names.find_map(|name| Some((name, LoadStoreOp::from_name(name.text)?)));
    let (name, op) = known.ok_or_else(|| unknown(whole))?;
    resume_after(name);
    Ok(Mnemonic::LoadStore(op, slot))
}

/// More than the dots in any mnemonic with its modifiers.
const MAX_PARTS: usize = 12;

/// The parts before and after the first dot.
#[inline]
fn split_first(token: Token<'_>) -> (Token<'_>, Token<'_>) {
    let dot = token.text.bytes().position(|byte| byte == b'.');
    let (first, rest) = token.split_at(dot.unwrap_or(token.text.len()));
    (first, rest.split_at(1).1)
}

/// `None` if the token names no ALU operation.
#[inline]
fn alu(token: Token<'_>, unit: Option<Unit>) -> Option<Parsed<Mnemonic>> {
    let typed = split_type(token);
    let mut op = AluOp::from_name(typed.map_or(token, |(name, _)| name).text)?;
    let letter = if op.info().writes_integers() { 'i' } else { 'f' };
    let mode = match (typed, letter) {
        (Some((_, (b'f', mode))), 'f') | (Some((_, (b'i', mode))), 'i') => mode,
        (Some((_, (b'u', mode))), 'i') => {
            op = op.twin_where(|twin| twin.info().kind == NumberKind::Unsigned).unwrap_or(op);
            mode
        }
        _ => return Some(Err(fail(token.span(), SyntaxError::Type { op, letter }))),
    };
    Some(Ok(Mnemonic::Alu(op, mode, unit)))
}

/// The name before a type, and the type's letter and width.
#[inline]
fn split_type(token: Token<'_>) -> Option<(Token<'_>, (u8, RegMode))> {
    let (name, letter, mode) = match token.text.as_bytes() {
        [name @ .., b'.', letter, b'8'] => (name, letter, RegMode::Bits8),
        [name @ .., b'.', letter, b'1', b'6'] => (name, letter, RegMode::Bits16),
        [name @ .., b'.', letter, b'3', b'2'] => (name, letter, RegMode::Bits32),
        [name @ .., b'.', letter, b'6', b'4'] => (name, letter, RegMode::Bits64),
        _ => return None,
    };
    Some((token.split_at(name.len()).0, (letter.to_ascii_lowercase(), mode)))
}

impl AluOp {
    /// The operation that shares this one's mnemonic and has a property.
    pub(super) fn twin_where(self, wanted: impl Fn(Self) -> bool) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|op| op.info().twin == Some(self) && wanted(*op))
    }
}

/// Blames the first part of a mnemonic if that is unknown, else all of it.
#[cold]
fn unknown(token: Token<'_>) -> AsmError {
    let alu = AluOp::ALL.iter().map(|op| op.name());
    let names = (alu.clone())
        .chain(LoadStoreOp::ALL.iter().map(|op| op.name()))
        .chain(TextureOp::ALL.iter().map(|op| op.name()))
        .chain(Keyword::ALL.iter().map(|keyword| keyword.name()))
        .chain(Unit::ALL.iter().map(|unit| unit.name()));
    let stem = |name: &'static str| name.split('.').next().unwrap_or(name);
    let (first, _) = split_first(token);
    if !names.clone().any(|name| first.is(stem(name))) {
        return first.unknown("mnemonic", names.map(stem));
    }
    match split_type(token) {
        Some((name, _)) if alu.clone().any(|name| first.is(stem(name))) => {
            name.unknown("mnemonic", alu)
        }
        _ => token.unknown("mnemonic", names.filter(|name| !token.is(name))),
    }
}
