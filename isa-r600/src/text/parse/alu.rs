//! Reads ALU instructions.

use core::ops::Range;

use gpu_instr::u7;
use isa_common::{AsmError, Cursor, Token};

use super::operand::value;
use super::source::Operands;
use crate::instr::Slot;
use crate::op::AluFlags;
use crate::operand::{BankSwizzle, Chan, Dst, IndexMode, MovaDst, Omod, PredSel};
use crate::{Alu, AluOp, EncodeError, Target};

/// What a lone `0` or `1` at the start of a line is, which the syntax leaves to the columns.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Numbering {
    /// At the start of a clause, where no predicate is set yet, either is a group's number.
    #[default]
    First,
    /// After group 0, `1` is the next group's number.
    AfterZero,
    /// Either is a predicate.
    Later,
}

/// What stands before the opcode.
pub(super) struct Prefix<'s> {
    pub start: usize,
    pub number: Option<Token<'s>>,
    /// A `*`, which starts a group as a number does.
    pub has_star: bool,
    pub slot: Option<Slot>,
    update_exec_mask: bool,
    update_pred: bool,
    pred_sel: PredSel,
}

/// An instruction, and what its line says that only its group can confirm.
pub(super) struct Line<'s> {
    pub alu: Alu,
    pub notes: Notes<'s>,
}

pub(super) struct Notes<'s> {
    pub span: Range<usize>,
    pub slot: Option<Slot>,
    /// Whether its bank swizzle is one of slot t.
    pub scalar_swizzle: Option<bool>,
    pub annotation: Option<Cursor<'s>>,
}

/// Whether a line that starts with this word is an ALU instruction.
pub(super) fn starts_line(word: Token<'_>) -> bool {
    word.is("M")
        || word.is("P")
        || word.is("MP")
        || AluOp::from_name(split_clamp(word).0.text).is_some()
}

fn split_clamp(word: Token<'_>) -> (Token<'_>, bool) {
    match word.text.split_at_checked(word.text.len().wrapping_sub("_sat".len())) {
        Some((text, suffix)) if suffix.eq_ignore_ascii_case("_sat") => {
            (Token { text, ..word }, true)
        }
        _ => (word, false),
    }
}

pub(super) fn prefix<'s>(line: &mut Cursor<'s>, numbering: Numbering) -> Prefix<'s> {
    let start = line.position();
    let has_star = line.eat("*");
    let mut after = *line;
    let digits = after.take_while(|byte| byte.is_ascii_digit());
    let is_number = match digits.text {
        "" => false,
        _ if has_star => false,
        _ if after.peek().is_ascii_digit() || eat_flags(&mut { after }) != (false, false) => true,
        "0" => numbering == Numbering::First,
        "1" => numbering != Numbering::Later,
        _ => true,
    };
    if is_number {
        *line = after;
    }
    let (update_exec_mask, update_pred) = eat_flags(line);
    let pred_sel = match () {
        () if line.eat_word("0") => PredSel::Zero,
        () if line.eat_word("1") => PredSel::One,
        () => PredSel::Off,
    };
    let mut after = *line;
    let letter = after.word();
    let slot =
        if letter.text.len() == 1 && after.eat(":") { Slot::from_name(letter.text) } else { None };
    if slot.is_some() {
        *line = after;
    }
    Prefix {
        start,
        number: is_number.then_some(digits),
        has_star,
        slot,
        update_exec_mask,
        update_pred,
        pred_sel,
    }
}

#[inline]
fn eat_flags(line: &mut Cursor<'_>) -> (bool, bool) {
    match line.peek() {
        b'm' if line.eat_word("MP") => (true, true),
        b'm' | b'p' => (line.eat_word("M"), line.eat_word("P")),
        _ => (false, false),
    }
}

pub(super) fn parse<'s>(
    target: Target,
    prefix: &Prefix<'s>,
    line: &mut Cursor<'s>,
) -> Result<Line<'s>, AsmError> {
    let (name, clamp) = split_clamp(line.expect_word("an ALU opcode")?);
    let op = if name.is("NOP") { AluOp::Nop } else { name.lookup("ALU opcode")? };
    let mut alu = Alu {
        op,
        clamp,
        update_exec_mask: prefix.update_exec_mask,
        update_pred: prefix.update_pred,
        pred_sel: prefix.pred_sel,
        ..Alu::NOP
    };
    if matches!(line.peek(), b'*' | b'/') {
        alu.omod = Omod::ALL
            .iter()
            .copied()
            .find(|omod| line.eat(omod.name()))
            .ok_or_else(|| line.expected("`*2`, `*4` or `/2`"))?;
        alu.clamp |= line.eat_word("_sat");
    }
    let mut operands = Operands { target, op, index_mode: None };
    alu.dst = match prefix.slot.and_then(|slot| Chan::ALL.get(slot as usize)) {
        own if op.info().sources == 0 && line.at_line_end() => {
            Dst::none(own.copied().unwrap_or(Chan::X))
        }
        _ => operands.destination(line)?,
    };
    while line.eat(",") {
        let src = operands.source(line)?;
        if let Some(place) = alu.src.get_mut(usize::from(alu.source_count)) {
            *place = src;
        }
        alu.source_count = alu.source_count.saturating_add(1);
    }
    alu.index_mode = operands.index_mode.unwrap_or(IndexMode::ArX);
    if target == Target::Cayman && op.is(AluFlags::MOVA) && alu.dst.write {
        alu.mova_dst = alu.dst.reg.gpr();
    }
    let scalar_swizzle = options(line, &mut alu)?;
    let span = line.span_since(prefix.start);
    if op.number(target).is_none() {
        return Err(name.error(EncodeError::NoOpcode { op: op.name(), target }));
    }
    if !alu.is_usual(target) {
        alu.vet_fields(target).map_err(|error| line.error_since(name.start, error))?;
    }
    // The annotation waits for the instruction's bits, which depend on its group.
    let annotation = (line.peek() == b'{').then_some(*line);
    line.each_annotation(|_, line| line.integer::<i64>("a field").map(drop))?;
    Ok(Line { alu, notes: Notes { span, slot: prefix.slot, scalar_swizzle, annotation } })
}

/// Says whether the bank swizzle, if there is one, is one of slot t.
fn options(line: &mut Cursor<'_>, alu: &mut Alu) -> Result<Option<bool>, AsmError> {
    let swizzles = || {
        [false, true]
            .into_iter()
            .flat_map(|scalar| BankSwizzle::of_slot(scalar).iter().map(move |row| (scalar, *row)))
    };
    let mut scalar_swizzle = None;
    let mut given = super::operand::Options::default();
    while line.peek().is_ascii_alphabetic() {
        let name = line.word();
        let setting =
            if let Some((scalar, (swizzle, _))) = swizzles().find(|(_, (_, text))| name.is(text)) {
                (scalar_swizzle, alu.bank_swizzle) = (Some(scalar), Some(swizzle));
                "VEC"
            } else if let Some(dst) = MovaDst::from_name(name.text) {
                alu.mova_dst = u7::wrapping_new(dst as u8);
                "MOVA_DST"
            } else if name.is("MOVA_DST") {
                alu.mova_dst = value(line, name)?;
                "MOVA_DST"
            } else if name.is("IDX_OFFSET") {
                alu.idx_offset = value(line, name)?;
                "IDX_OFFSET"
            } else {
                let known = swizzles()
                    .map(|(_, (_, text))| text)
                    .chain(MovaDst::ALL.iter().map(|dst| dst.name()));
                return Err(name.unknown("option", known.chain(["IDX_OFFSET"])));
            };
        given.give(name, setting, 0)?;
    }
    Ok(scalar_swizzle)
}
