//! Branches.

use gpu_instr::{i7, i23};
use isa_common::text::is_word_byte;
use isa_common::{Cursor, Token};

use super::scan::{Parsed, end_suffixes, suffix_with};
use crate::instr::Branch;
use crate::op::Tag;
use crate::program::link::Form;
use crate::word::{BranchExtended, CallMode, Condition, JmpWriteoutOp};

#[derive(Clone, Copy)]
pub(super) struct BranchLine<'s> {
    /// With no label, it has its offset and tag.
    pub word: BranchExtended,
    pub form: Form,
    pub label: Option<Token<'s>>,
    /// The tag that the text gives.
    pub tag: Option<Tag>,
}

/// What follows `br` or `brx`.
pub(super) fn parse<'s>(line: &mut Cursor<'s>, form: Form) -> Parsed<BranchLine<'s>> {
    let mut word = operation(line, form)?;
    let is_discard = word.op() == Ok(JmpWriteoutOp::Discard);
    let mut label = None;
    match line.peek() {
        b'\n' if is_discard => word.set_offset(Branch::DISCARD_OFFSET),
        b'+' | b'-' | b'0'..=b'9' => {
            word.set_offset(match form {
                Form::Compact => line.integer::<i7>("the offset of `br`")?.into(),
                _ => line.integer::<i23>("the offset")?,
            });
            if !line.sees("->") {
                return Err(line.expected("`->` and the target's tag"));
            }
        }
        _ if is_discard => {
            return Err(line.expected("the end of the line, as a discard has no target"));
        }
        _ => label = Some(line.expect_word("a label")?),
    }
    let tag = line.eat("->").then(|| tag(line)).transpose()?;
    Ok(BranchLine { word: word.with_dest_tag(tag.unwrap_or(Tag::Invalid)), form, label, tag })
}

fn operation(line: &mut Cursor<'_>, form: Form) -> Parsed<BranchExtended> {
    let call_mode =
        |line: &mut Cursor<'_>| suffix_with(line, CallMode::from_name).unwrap_or(CallMode::Default);
    let is_compact = form == Form::Compact;
    let mode = if is_compact { CallMode::Reserved } else { call_mode(line) };
    line.expect(".")?;
    let op: JmpWriteoutOp = line.named("branch operation")?;
    let word = BranchExtended::new().with_op(op);
    if is_compact && op == JmpWriteoutOp::BranchUncond {
        let word = word.with_call_mode(call_mode(line)).with_cond(Condition::Always.lut());
        return end_suffixes(line, ".call or .return").map(|()| word);
    }
    let table = |name: &str| {
        let (prefix, digits) = name.split_at_checked("lut".len())?;
        u16::from_str_radix(digits, 16)
            .ok()
            .filter(|_| prefix.eq_ignore_ascii_case("lut") && !is_compact)
    };
    let lut = match suffix_with(line, table) {
        Some(lut) => lut,
        None => line.expect(".").and_then(|()| line.named::<Condition>("condition"))?.lut(),
    };
    Ok(word.with_call_mode(mode).with_cond(lut))
}

/// Takes the name of a tag, which may have a slash.
pub(super) fn tag(line: &mut Cursor<'_>) -> Parsed<Tag> {
    let rest = line.rest();
    let is_word = |at: usize| rest.get(at).is_some_and(|byte| is_word_byte(*byte));
    let len = (0..)
        .take_while(|at| is_word(*at) || (rest.get(*at) == Some(&b'/') && is_word(at + 1)))
        .count();
    match len {
        0 => Err(line.expected("a tag")),
        _ => line.take(len).lookup("tag"),
    }
}
