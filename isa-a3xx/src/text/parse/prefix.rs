//! The flags before a mnemonic.

use isa_common::{AsmError, AsmErrorKind, Cursor, Token};

use super::SyntaxError;
use crate::Instr;
use crate::op::Opc;

/// A flag's name, and what sets it if the category has it.
type Flag = (&'static str, fn(Instr) -> Option<Instr>);

const FLAGS: [Flag; 5] = [
    ("sy", |instr| Some(instr.with_sync(true))),
    ("ss", Instr::marked_ss),
    ("jp", |instr| Some(instr.with_jmp_tgt(true))),
    ("sat", Instr::saturated),
    ("ul", Instr::marked_ul),
];

/// The flags, read but not yet set, since they come before the word that holds them.
pub(super) struct Prefixes<'s>(Cursor<'s>);

impl<'s> Prefixes<'s> {
    #[inline]
    pub fn read(line: &mut Cursor<'s>) -> Result<Self, AsmError> {
        let start = Self(*line);
        while next(line)?.is_some() {}
        Ok(start)
    }

    /// Sets them, in whatever order they stand.
    #[inline]
    pub fn apply(mut self, mut instr: Instr, opc: Opc) -> Result<Instr, AsmError> {
        let mut has_repeat = false;
        while let Some(name) = next(&mut self.0)? {
            let (marked, twice) = match FLAGS.iter().find(|(flag, _)| name.is(flag)) {
                Some(&(flag, set)) => {
                    let marked = set(instr)
                        .ok_or_else(|| name.error(SyntaxError::NoSuchFlag { opc, flag }))?;
                    (marked, marked == instr)
                }
                None => (repeated(instr, opc, name)?, core::mem::replace(&mut has_repeat, true)),
            };
            if twice {
                return Err(name.error(SyntaxError::FlagTwice));
            }
            instr = marked;
        }
        Ok(instr)
    }
}

#[inline]
fn next<'s>(line: &mut Cursor<'s>) -> Result<Option<Token<'s>>, AsmError> {
    if !line.eat("(") {
        return Ok(None);
    }
    let name = line.expect_word("a flag such as `sy` or `rpt2`")?;
    line.expect(")").map(|()| Some(name))
}

fn repeated(instr: Instr, opc: Opc, name: Token<'_>) -> Result<Instr, AsmError> {
    let count = match name.text.split_at_checked("rpt".len()) {
        Some((rpt, count)) if rpt.eq_ignore_ascii_case("rpt") && count.parse::<u128>().is_ok() => {
            count
        }
        _ => return Err(name.unknown("flag", FLAGS.iter().map(|flag| flag.0).chain(["rpt1"]))),
    };
    count.parse().ok().and_then(|count| instr.repeated(count)).ok_or_else(|| {
        match (0..u8::MAX).take_while(|count| instr.repeated(*count).is_some()).last() {
            None => name.error(SyntaxError::NoSuchFlag { opc, flag: "rpt" }),
            Some(max) => name.error(AsmErrorKind::OutOfRange {
                what: alloc::format!("the repeat count of `{opc}`"),
                found: count.into(),
                min: 0,
                max: max.into(),
            }),
        }
    })
}
