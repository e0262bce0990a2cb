//! One instruction, piece by piece.

use isa_common::text::is_word_byte;
use isa_common::{AsmErrorKind, Cursor, Token};

use super::{Parsed, Parser, Refusal, literal, operand};
use crate::Op;
use crate::op::{Idiom, Item, MIN_MAX_MODES, Part, Piece, Presence, Slot, Spelling};
use crate::operand::{Operand, Vector};
use crate::text::divergence;
use crate::text::mnemonic::{self, CALLS, FENCES};
use crate::word::{
    AddressModel, BarrierPhase, DataOrder, DataSize, FenceMask, LabelKind, Modifier, Predicate,
    SendModifiers, VectorSize,
};

/// What a line has said that can be applied only at its end.
#[derive(Default)]
struct Pending {
    saturate: bool,
    composed: bool,
    /// The operand that takes the default pitch.
    pitch: Option<usize>,
}

/// The operation that `word` starts. The longer of `add3.o` and `add3` is meant.
#[inline]
fn operation<'s>(word: Token<'s>, line: &Cursor<'s>) -> Parsed<Op> {
    let rest = line.rest();
    if let [b'.' | b'+', suffix @ ..] = &rest[word.text.len()..] {
        let len =
            word.text.len() + 1 + suffix.iter().take_while(|byte| is_word_byte(**byte)).count();
        if let Some((op, _)) = mnemonic::find({ *line }.take(len).text) {
            return Ok(op);
        }
    }
    match mnemonic::find(word.text) {
        Some((op, _)) => Ok(op),
        None if word.text.is_empty() => Err(line.expected("an instruction")),
        None => Err(word.unknown("instruction", mnemonic::ALL)),
    }
}

/// Takes a template's fixed text. Blanks are free.
#[inline]
fn fixed(line: &mut Cursor<'_>, piece: &Piece) -> Parsed {
    if piece.is_blank {
        return Ok(());
    }
    piece.lead.as_str().split(' ').try_for_each(|text| line.expect(text))
}

fn flags(line: &mut Cursor<'_>, slot: &Slot, mut field: u32) -> u32 {
    if line.eat(".") {
        let mut take =
            |part: &&Part| matches!(part.spelling, Spelling::Flag(text) if line.eat(text));
        while let Some(part) = slot.parts().iter().find(&mut take) {
            field |= part.mask;
        }
    }
    field
}

fn part(line: &mut Cursor<'_>, part: &Part, field: u32) -> Parsed<u32> {
    let before = *line;
    let value = match part.spelling {
        Spelling::Choice(choices) => Some(literal::choice(line, choices)?),
        Spelling::Decimal(..) => Some(line.integer_in(part.name, 0..=part.max())?),
        Spelling::Hex => u32::from_str_radix(line.word().text, 16).ok(),
        Spelling::Flag(text) => Some(line.eat_word(text).into()),
    };
    let field = value.and_then(|value| part.set(field, value));
    field.ok_or_else(|| before.expected(&alloc::format!("hex digits up to {:x}", part.max())))
}

impl<'s> Parser<'s> {
    /// Takes a label's definition or an instruction.
    #[inline]
    pub(super) fn statement(&mut self, line: &mut Cursor<'s>) -> Parsed {
        loop {
            let mut ahead = *line;
            let word = ahead.take_while(literal::is_label_byte);
            if word.text.is_empty() || !ahead.eat(":") {
                return self.instruction(line, word);
            }
            *line = ahead;
            self.bind(word, LabelKind::Block)?;
            if line.at_line_end() {
                return Ok(());
            }
        }
    }

    /// `word` is the next word, which is empty before a predicate.
    pub(super) fn instruction(&mut self, line: &mut Cursor<'s>, mut word: Token<'s>) -> Parsed {
        let (start, mut predicate) = (line.position(), Predicate::NONE);
        if line.eat("(") {
            predicate = self.predicate(line)?;
            word = { *line }.word();
        }
        let op = operation(word, line)?;
        let form = op.form();
        if predicate != Predicate::NONE && !form.predicated {
            return Err(line.error_since(start, Refusal::Predicate(op)));
        }
        self.instr.reset(op);
        self.instr.predicate = predicate;
        let mut pending = Pending::default();
        for piece in form.pieces() {
            let index = usize::from(piece.place.operand);
            if piece.item == Item::Operand && !self.instr.has(form.slot(piece.place)) {
                continue;
            }
            fixed(line, piece)?;
            match piece.item {
                Item::Nothing => {}
                Item::Mnemonic => _ = line.take(op.mnemonic().len()),
                Item::Exec => self.instr.exec = operand::exec(line)?,
                Item::Part => self
                    .set_field(index, part(line, form.part(piece.place), self.instr.field(index))?),
                Item::Operand => match form.slot(piece.place) {
                    slot if slot.presence == Presence::Repeated => self.repeated(line, slot)?,
                    slot => self.instr.operands[index] = self.operand(line, slot)?,
                },
                Item::Idiom(Idiom::Saturate) => pending.saturate = line.eat(Modifier::Sat.name()),
                Item::Idiom(idiom) => self.idiom(line, idiom, piece, &mut pending)?,
            }
        }
        self.apply(&pending);
        self.code.instr(&self.instr);
        self.code
            .take_error()
            .map_or(Ok(()), |error| Err(line.error_since(start, AsmErrorKind::isa(error))))
    }

    fn set_field(&mut self, index: usize, field: u32) {
        self.instr.operands[index] = Operand::Field(field);
    }

    fn repeated(&mut self, line: &mut Cursor<'s>, slot: &Slot) -> Parsed {
        while !line.at_line_end() && !line.sees(")") {
            let operand = self.operand(line, slot)?;
            self.instr.operands.push(operand);
            line.eat(",");
        }
        Ok(())
    }

    #[inline]
    fn apply(&mut self, pending: &Pending) {
        let instr = &mut self.instr;
        if self.inverts {
            divergence::invert(instr);
        }
        if pending.saturate
            && let Some(Operand::Vector(dst)) =
                instr.operands.iter_mut().find(|o| matches!(o, Operand::Vector(_)))
        {
            *dst = dst.with_modifier(Modifier::Sat);
        }
        if pending.composed
            && let Some(label) = instr.branch_targets().next()
        {
            self.routine.labels[usize::from(label)].kind = Ok(LabelKind::Composed);
        }
        if let Some(index) = pending.pitch {
            let size = instr.option("size").and_then(DataSize::from_code).unwrap_or_default();
            let vector = instr.option("vector").and_then(VectorSize::from_code).unwrap_or_default();
            let order = instr.option("order").and_then(DataOrder::from_code).unwrap_or_default();
            instr.operands[index] = Vector::from(size.pitch(vector, order)).into();
        }
    }

    #[inline(never)]
    fn idiom(
        &mut self,
        line: &mut Cursor<'s>,
        idiom: Idiom,
        piece: &Piece,
        pending: &mut Pending,
    ) -> Parsed {
        let (slot, index) =
            (self.instr.op.form().slot(piece.place), usize::from(piece.place.operand));
        let other = self.instr.field(piece.other.into());
        match idiom {
            Idiom::Saturate | Idiom::Definition => {}
            Idiom::ScalarExec => self.instr.exec = operand::exec(line)?,
            Idiom::Call => pending.composed = line.word().is(CALLS[1]),
            Idiom::Symbol => {
                self.instr.operands[index] = self.shared_string(&literal::function(line)?.0)
            }
            Idiom::Flags => self.set_field(index, flags(line, slot, 0)),
            Idiom::Fence => {
                let ([_, local, software], word) = (FENCES, line.word());
                let mask =
                    FenceMask::new().with_local(word.is(local)).with_software(word.is(software));
                let field = mask.to_bits().into();
                self.set_field(
                    index,
                    if mask.software() { field } else { flags(line, slot, field) },
                );
            }
            // Intel's writer repeats the barrier's id.
            Idiom::IfSignal if other == BarrierPhase::Wait as u32 => {
                self.instr.operands[index] = self.instr.operands[index - 1];
            }
            Idiom::IfSignal => self.instr.operands[index] = self.operand(line, slot)?,
            Idiom::Variable => {
                let mut instr = self.instr.clone();
                self.variable(line, "a general, address or predicate variable", |v| {
                    instr.set_lifetime_variable(v)
                })?;
                self.instr = instr;
            }
            Idiom::Modified => _ = line.eat_word(".mod"),
            Idiom::Plane => {
                let mut ahead = *line;
                if line.peek().is_ascii_digit() && !ahead.word().text.is_empty() && !ahead.sees(":")
                {
                    self.set_field(index, part(line, &slot.parts()[0], 0)?);
                }
            }
            Idiom::SharedFunction => {
                let numbers = { *line }
                    .take_while(|byte| byte.is_ascii_digit() || byte == b'.')
                    .text
                    .matches('.')
                    .count();
                if numbers > 3 || !SendModifiers::from_bits(other as u8).conditional() {
                    line.expect(".")?;
                    self.set_field(index, part(line, &slot.parts()[0], 0)?);
                }
            }
            Idiom::MinMaxEnable => {
                self.instr.operands[index] =
                    match MIN_MAX_MODES.iter().find(|(_, name)| line.eat_word(name)) {
                        Some((code, _)) => Vector::from(*code).into(),
                        None => self.operand(line, slot)?,
                    };
            }
            Idiom::Caching => {
                for level in index..index + 2 {
                    if line.eat(".") {
                        self.set_field(level, part(line, &slot.parts()[0], 0)?);
                    }
                }
            }
            Idiom::Payload => self.instr.operands[index] = self.raw(line)?.into(),
            Idiom::Bare => self.instr.operands[index] = self.bare(line, slot)?,
            Idiom::Surface
                if AddressModel::from_code(other).is_some_and(AddressModel::has_surface) =>
            {
                line.expect("(")?;
                self.instr.operands[index] = self.bare(line, slot)?;
                line.expect(")")?;
            }
            Idiom::Scale if line.peek().is_ascii_digit() => {
                self.set_field(index, line.integer_in("the scale", 1..=u16::MAX.into())?);
                line.expect("*")?;
            }
            Idiom::Displacement if matches!(line.peek(), b'+' | b'-') => {
                self.set_field(index, line.integer::<i32>("the offset")?.cast_unsigned());
            }
            Idiom::Surface | Idiom::Scale | Idiom::Displacement => {}
            Idiom::Pitch if line.eat(",") => self.instr.operands[index] = self.bare(line, slot)?,
            Idiom::Pitch => pending.pitch = Some(index),
            Idiom::Coordinates => {
                for coordinate in index..index + Idiom::COORDINATES {
                    if coordinate == index || line.eat(",") {
                        self.instr.operands[coordinate] = self.raw(line)?.into();
                    }
                }
            }
            Idiom::Block => {
                let mut shape = [1, line.integer::<u16>("the width")?, 0];
                line.expect("x")?;
                shape[2] = line.integer("the height")?;
                if line.eat("x") {
                    shape = [shape[1], shape[2], line.integer("the height")?];
                }
                (index..)
                    .zip(shape)
                    .for_each(|(index, number)| self.set_field(index, number.into()));
            }
        }
        Ok(())
    }
}
