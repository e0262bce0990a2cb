//! One instruction's text.

mod immediate;
mod operand;
mod options;
mod send;

use core::ops::Range;

use gpu_instr::u1;
use isa_common::{AsmError, Cursor, Token};

pub(super) use self::send::shared_function;
use super::SyntaxError;
use super::annotation::Annotation;
use crate::instr::{Function, Options};
use crate::op::{Cond, Form, Opcode, PredControl};
use crate::operand::{ExecSize, Flag, Pred, Reg};
use crate::word::AccessMode;
use crate::{Instr, Target};

/// An instruction as its text gives it.
pub(super) struct Statement<'s> {
    pub instr: Instr,
    /// The labels for its JIP and UIP.
    pub labels: [Option<Token<'s>>; 2],
    pub hidden: Option<(Annotation, Range<usize>)>,
    /// The hex after a descriptor's register.
    pub descriptor_bits: Option<(u32, Range<usize>)>,
    /// Its first line, or as much of it as is the instruction's.
    pub span: Range<usize>,
    /// The destination and the sources.
    pub operands: [Range<usize>; 4],
    /// The first operand that is written in Align16's way.
    vector_operand: Option<usize>,
    /// A source that is written without a region, which the access mode then gives.
    has_bare_source: bool,
}

impl<'s> Statement<'s> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            instr: Instr::nop(),
            labels: [None; 2],
            hidden: None,
            descriptor_bits: None,
            span: 0..0,
            operands: [0..0, 0..0, 0..0, 0..0],
            vector_operand: None,
            has_bare_source: false,
        }
    }

    /// Takes an instruction, or else the definition of a label, which it returns.
    #[inline]
    pub fn parse(
        &mut self,
        cursor: &mut Cursor<'s>,
        target: Target,
    ) -> Result<Option<Token<'s>>, AsmError> {
        let start = cursor.position();
        if cursor.eat("(") {
            self.instr.pred = Some(predicate(cursor)?);
        }
        let word = cursor.expect_word("an instruction")?;
        if self.instr.pred.is_none()
            && !word.text.starts_with(|c: char| c.is_ascii_digit())
            && cursor.eat(":")
        {
            return Ok(Some(word));
        }
        self.instr.op = word.lookup("instruction")?;
        self.head(cursor)?;
        self.operands(cursor, target)?;
        self.span = cursor.span_since(start);
        if self.instr.op.form() == Form::Send {
            self.description(cursor, target)?;
        }
        self.options(cursor)?;
        let ended = cursor.eat(";");
        if cursor.sees("{") {
            let start = cursor.position();
            self.hidden =
                Some((Annotation::parse(cursor, target, &self.instr)?, cursor.span_since(start)));
        }
        if !ended {
            cursor.expect_line_end()?;
        }
        Ok(None)
    }

    /// Whether it is a send that was read no further than its first line.
    pub fn awaits_description(&self) -> bool {
        self.instr.op.form() == Form::Send && self.instr.function == Function::None
    }

    /// What stands between the mnemonic and the operands.
    #[inline(always)]
    fn head(&mut self, cursor: &mut Cursor<'_>) -> Result<(), AsmError> {
        let instr = &mut self.instr;
        let mut named_flag = None;
        while cursor.eat(".") {
            let word = cursor.expect_word("a condition or `sat`")?;
            match Cond::from_name(word.text) {
                Some(_) if instr.function != Function::None => {
                    return Err(word.error(SyntaxError::Conflict("the condition")));
                }
                Some(cond) => {
                    instr.function = Function::Cond(cond);
                    if instr.writes_flag() && cursor.sees(".f") {
                        cursor.expect(".")?;
                        named_flag = Some(flag(cursor)?);
                    }
                }
                None if word.is("sat") => instr.options |= Options::SATURATE,
                None if word.is("breakpoint") => instr.options |= Options::BREAKPOINT,
                None => {
                    let conditions = Cond::ALL.iter().map(|cond| cond.name());
                    return Err(word.unknown("modifier", conditions.chain(["sat", "breakpoint"])));
                }
            }
        }
        if instr.op == Opcode::Math && instr.function == Function::None {
            instr.function = Function::Math(cursor.named("math function")?);
        }
        if instr.writes_flag() {
            instr.flag = named_flag.or(instr.pred.map(|pred| pred.flag)).unwrap_or(Flag::F0_0);
        }
        if instr.op != Opcode::Nop {
            cursor.expect("(")?;
            instr.exec = coded(cursor, "the execution size", "1, 2, 4, 8, 16 or 32", ExecSize::of)?;
            cursor.expect(")")?;
        }
        Ok(())
    }

    #[inline(always)]
    fn operands(&mut self, cursor: &mut Cursor<'s>, target: Target) -> Result<(), AsmError> {
        let form = self.instr.op.form();
        if form.has_dst() {
            self.dst(cursor)?;
        }
        match form {
            Form::Send => self.payload_and_descriptor(cursor, target),
            Form::Jump | Form::Call => self.jumps(cursor, target),
            _ => (0..form.sources()).try_for_each(|index| {
                // A source that is not read may be left out.
                if index > 0
                    && form == Form::Binary
                    && self.instr.sources_read().len() == 1
                    && (cursor.at_line_end() || matches!(cursor.peek(), b'{' | b';'))
                {
                    self.instr.src[1] = Reg::NULL.scalar_in(self.default_mode()).into();
                    return Ok(());
                }
                self.source(cursor, target, index)
            }),
        }
    }

    fn jumps(&mut self, cursor: &mut Cursor<'s>, target: Target) -> Result<(), AsmError> {
        let op = self.instr.op;
        let named = eat_key(cursor, "JIP");
        if !named && op.distance_source().is_some() && !sees_label(cursor) {
            return self.source(cursor, target, 0);
        }
        self.instr.jip = Some(self.jump(cursor, 0)?);
        if op.has_uip(target) {
            eat_key(cursor, "UIP");
            self.instr.uip = Some(self.jump(cursor, 1)?);
        }
        Ok(())
    }

    /// A distance in bytes, or a label, whose distance is 0 for now.
    fn jump(&mut self, cursor: &mut Cursor<'s>, index: usize) -> Result<i32, AsmError> {
        if matches!(cursor.peek(), b'0'..=b'9' | b'-' | b'+') {
            return cursor.integer("a jump's distance");
        }
        self.labels[index] =
            Some(cursor.expect_word(["a label for the JIP", "a label for the UIP"][index])?);
        Ok(0)
    }

    fn default_mode(&self) -> AccessMode {
        if self.vector_operand.is_some() || self.instr.op.form() == Form::Ternary {
            AccessMode::Align16
        } else {
            AccessMode::Align1
        }
    }
}

/// Takes `key:` if it is next.
fn eat_key(cursor: &mut Cursor<'_>, key: &str) -> bool {
    let mut ahead = *cursor;
    let found = ahead.eat_word(key) && ahead.eat(":");
    if found {
        *cursor = ahead;
    }
    found
}

/// Whether a name is next that is no register, since no region follows it.
fn sees_label(cursor: &Cursor<'_>) -> bool {
    let mut ahead = *cursor;
    let word = ahead.word();
    let is_name = word.text.starts_with(|c: char| !c.is_ascii_digit());
    is_name && !word.is("ip") && !word.is("tdr0") && !matches!(ahead.peek(), b'<' | b'.' | b'[')
}

/// What follows the `(` of a predicate.
fn predicate(cursor: &mut Cursor<'_>) -> Result<Pred, AsmError> {
    let inverse = cursor.sign();
    let flag = flag(cursor)?;
    let control =
        if cursor.eat(".") { cursor.named("predicate control")? } else { PredControl::Normal };
    cursor.expect(")")?;
    Ok(Pred { flag, control, inverse })
}

/// `f0.1`, or `f0` for `f0.0`.
fn flag(cursor: &mut Cursor<'_>) -> Result<Flag, AsmError> {
    if !cursor.eat("f") {
        return Err(cursor.expected("a flag register"));
    }
    let flag = Flag::new().with_reg(cursor.integer("a flag register")?);
    if !matches!(cursor.rest(), [b'.', b'0'..=b'9', ..]) {
        return Ok(flag);
    }
    cursor.expect(".")?;
    Ok(flag.with_subreg(cursor.integer::<u1>("a flag's subregister")?))
}

/// A number that its field holds as a code.
#[inline(always)]
fn coded<T>(
    cursor: &mut Cursor<'_>,
    what: &'static str,
    allowed: &'static str,
    code: impl Fn(usize) -> Option<T>,
) -> Result<T, AsmError> {
    let start = cursor.position();
    let found: u8 = cursor.integer(what)?;
    code(found.into())
        .ok_or_else(|| cursor.error_since(start, SyntaxError::NoCode { what, found, allowed }))
}
