//! The numbers of a constant operand.

use half::f16;
use isa_common::Cursor;
use isa_common::text::is_word_byte;

use super::scan::Parsed;
use crate::op::AluOp;
use crate::operand::lower::{self, List};
use crate::word::RegMode;

/// Where `#a` or `<a, b>` stands.
#[derive(Clone, Copy)]
pub(super) struct Literals<'s>(Cursor<'s>);

impl<'s> Literals<'s> {
    /// Moves over the numbers, if some are next, without reading them.
    #[inline]
    pub fn skip(line: &mut Cursor<'s>) -> Parsed<Option<Self>> {
        if !matches!(line.peek(), b'#' | b'<') {
            return Ok(None);
        }
        let literals = Self(*line);
        Self::each(line, |_| Ok(()))?;
        Ok(Some(literals))
    }

    /// The bits of each number, as an element of `op`'s source.
    pub fn read(mut self, op: AluOp, bits: u32) -> Parsed<List<u64>> {
        let mut values = List::default();
        Self::each(&mut self.0, |text| number(text, op, bits).map(|value| values.push(value)))?;
        Ok(values)
    }

    /// Visits each number, as a cursor at its start and the length of its text.
    #[inline]
    fn each(
        line: &mut Cursor<'s>,
        mut visit: impl FnMut((Cursor<'s>, usize)) -> Parsed<()>,
    ) -> Parsed<()> {
        let is_list = line.take(1).text == "<";
        if is_list && line.eat(">") {
            return Ok(());
        }
        loop {
            let len = length(line.rest());
            if len == 0 {
                return Err(line.expected("a number"));
            }
            visit((*line, len))?;
            line.take(len);
            match is_list {
                false => return Ok(()),
                true if line.eat(",") => {}
                true => return line.expect(">"),
            }
        }
    }
}

/// How much of `text` is a number. A dot before a letter starts a modifier.
#[inline]
fn length(text: &[u8]) -> usize {
    let is_part = |(at, byte): &(usize, &u8)| match byte {
        b'.' => !text.get(at + 1).is_some_and(u8::is_ascii_alphabetic),
        b'+' | b'-' | b'(' | b')' => true,
        _ => is_word_byte(**byte),
    };
    text.iter().enumerate().take_while(is_part).count()
}

fn number((line, len): (Cursor<'_>, usize), op: AluOp, bits: u32) -> Parsed<u64> {
    let has_point = || line.rest()[..len].contains(&b'.');
    let is_float = !op.info().reads_integers() || (op.moves_bits() && has_point());
    let mut line = line.limited(len);
    let value = match bits {
        16 if is_float => line.float::<f16>()?.to_bits().into(),
        32 if is_float => line.float::<f32>()?.to_bits().into(),
        64 if is_float => line.float::<f64>()?.to_bits(),
        _ => lower::low_bits(
            line.integer_in("this constant", lower::integer_range(bits))? as u64,
            bits,
        ),
    };
    match line.at_line_end() {
        true => Ok(value),
        false => Err(line.expected(if is_float {
            "the end of the float"
        } else {
            "the end of the integer"
        })),
    }
}

/// The 16 bits of an operand that has `@inline`, if it is one number that fits them.
pub(super) fn inline(literals: Literals<'_>, op: AluOp, mode: RegMode) -> Parsed<Option<u16>> {
    let bits = if op.info().reads_integers() { mode.bits().max(u16::BITS) } else { u16::BITS };
    Ok(match *literals.read(op, bits)?.items() {
        [value] => i16::try_from(lower::sign_extended(value, bits)).ok().map(i16::cast_unsigned),
        _ => None,
    })
}
