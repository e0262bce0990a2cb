//! The assembler: tells the kinds of line apart, and gathers them into clauses.

mod alu;
mod cf;
mod fetch;
mod group;
mod operand;
mod source;

use alloc::vec::Vec;

use isa_common::{AsmError, AsmErrorKind, AsmErrors, Cursor, Token};

use super::SyntaxError;
use super::layout::{Branch, Draft, Piece};
use crate::instr::{SLOT, Slot};
use crate::{AluOp, Cf, CfOp, FetchOp, Target};
use group::OpenGroup;

/// Where the next instruction or data goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Flow,
    Alu,
    Fetch,
    Data,
    /// The line that would open a clause was faulty, so any may follow.
    Unknown,
}

struct Assembler<'s> {
    target: Target,
    draft: Draft<'s>,
    section: Section,
    group: OpenGroup<'s>,
    /// Whether a line of this clause was faulty, so that its count means nothing.
    is_damaged: bool,
    /// Those that belong to an earlier line than the one being read.
    errors: Vec<AsmError>,
}

/// Turns text into bytes. It reorders nothing, and appends nothing: not even the end of program.
///
/// # Errors
/// Every fault in the text.
pub fn assemble(target: Target, source: &str) -> Result<Vec<u8>, AsmErrors> {
    let mut assembler = Assembler {
        target,
        draft: Draft::new(source.len()),
        section: Section::Flow,
        group: OpenGroup::default(),
        is_damaged: false,
        errors: Vec::new(),
    };
    let mut errors = Cursor::new(source, Some(b';')).statements(|line| {
        assembler.statement(line).and_then(|()| line.expect_line_end()).inspect_err(|_| {
            assembler.is_damaged = true;
            assembler.group.is_damaged = true;
        })
    });
    assembler.close(Section::Flow);
    errors.append(&mut assembler.errors);
    let bytes = assembler.draft.finish(target, &mut errors);
    AsmErrors::check(source, errors).map(|()| bytes)
}

impl<'s> Assembler<'s> {
    fn statement(&mut self, line: &mut Cursor<'s>) -> Result<(), AsmError> {
        loop {
            match line.peek() {
                b'\n' => return Ok(()),
                b'.' => return self.directive(line),
                b'0'..=b'9' | b'*' => return self.alu(line),
                _ => {}
            }
            let mut after = *line;
            let name = after.expect_word("an instruction")?;
            let is_slot = name.text.len() == 1 && Slot::from_name(name.text).is_some();
            if !is_slot && after.eat(":") {
                *line = after;
                self.close(Section::Flow);
                self.draft.labels.define(name, self.draft.flow.len() / SLOT)?;
            } else if is_slot || alu::starts_line(name) {
                return self.alu(line);
            } else {
                *line = after;
                return self.cf_or_fetch(name, line);
            }
        }
    }

    fn cf_or_fetch(&mut self, name: Token<'s>, line: &mut Cursor<'s>) -> Result<(), AsmError> {
        if let Some(op) = FetchOp::from_name(name.text) {
            let bits = fetch::parse(self.target, op, name, line)?;
            self.expect_section(Section::Fetch, name, "TEX, VTX or GDS")?;
            self.draft.content.extend(bits);
            return Ok(());
        }
        let Some(op) = CfOp::from_name(name.text) else {
            // It may have been meant to open a clause.
            if self.section == Section::Flow {
                self.section = Section::Unknown;
            }
            let names = CfOp::ALL.iter().map(|op| op.name());
            let names = names.chain(AluOp::ALL.iter().map(|op| op.name()));
            return Err(
                name.unknown("instruction", names.chain(FetchOp::ALL.iter().map(|op| op.name())))
            );
        };
        self.close(Section::Unknown);
        let cf::Line { mut cf, count, addr, label, is_shared } =
            cf::parse(self.target, op, name, line)?;
        let (slot, span) = (self.draft.flow.len() / SLOT, line.span_since(name.start));
        let (section, unit) = match cf {
            Cf::Alu(_) => (Section::Alu, SLOT),
            _ if cf.clause().is_some() => (Section::Fetch, 2 * SLOT),
            _ => (Section::Flow, SLOT),
        };
        if let Cf::Flow(flow) = &mut cf
            && op.falls_through()
            && addr.is_none()
            && label.is_none()
        {
            flow.addr = u32::try_from(slot + 1).unwrap_or(u32::MAX);
        }
        let bits = cf.encode(self.target).map_err(|error| AsmError::new(span.clone(), error))?;
        self.draft.flow.extend_from_slice(&bits.to_le_bytes()[..cf.size() * SLOT]);
        if let Some(label) = label {
            self.draft.add_branch(self.target, Branch { slot, span, label });
        } else if section != Section::Flow {
            let (bytes, unit) = (self.draft.content.len()..self.draft.content.len(), unit as u8);
            self.draft.pieces.push(Piece {
                runner: slot,
                slot: addr,
                count,
                unit,
                bytes,
                is_shared,
                span,
            });
        }
        self.section = if is_shared { Section::Flow } else { section };
        Ok(())
    }

    fn alu(&mut self, line: &mut Cursor<'s>) -> Result<(), AsmError> {
        let start = line.position();
        let prefix = alu::prefix(line, self.group.numbering());
        if self.group.ends_before(&prefix) {
            self.close_group();
        }
        self.group.note(&prefix);
        let parsed = alu::parse(self.target, &prefix, line)?;
        self.expect_section(Section::Alu, line.since(start), "ALU")?;
        self.group.push(parsed)
    }

    fn directive(&mut self, line: &mut Cursor<'s>) -> Result<(), AsmError> {
        let start = line.position();
        line.expect(".")?;
        let name = line.expect_word("a directive")?;
        if name.is("org") {
            self.close(Section::Unknown);
            line.expect("@")?;
            let slot = Some(operand::address(line)?);
            let bytes = self.draft.content.len()..self.draft.content.len();
            let span = line.span_since(start);
            self.draft.pieces.push(Piece {
                runner: 0,
                slot,
                count: None,
                unit: 1,
                bytes,
                is_shared: false,
                span,
            });
            self.section = Section::Data;
            return Ok(());
        }
        if !name.is("raw") && !name.is("data") {
            return Err(name.unknown("directive", ["org", "raw", "data"]));
        }
        self.close_group();
        let unit = match (self.section, self.draft.pieces.last_mut()) {
            (Section::Flow | Section::Unknown, _) | (_, None) => None,
            (_, Some(piece)) => {
                let len = self.draft.content.len() - piece.bytes.start;
                let unit = usize::from(piece.unit);
                piece.count.is_none_or(|count| len < usize::from(count) * unit).then_some(unit)
            }
        };
        if unit.is_none() && self.section != Section::Unknown {
            self.close(Section::Flow);
        }
        let bytes = if unit.is_some() { &mut self.draft.content } else { &mut self.draft.flow };
        let (before, unit) = (bytes.len(), unit.unwrap_or(SLOT));
        let read = line.data(bytes).and_then(|()| match (bytes.len() - before) % unit {
            0 => Ok(()),
            _ => Err(line.error_since(start, SyntaxError::PartialSlot(unit))),
        });
        read.inspect_err(|_| bytes.truncate(before))
    }

    fn expect_section(
        &self,
        section: Section,
        at: Token<'_>,
        openers: &'static str,
    ) -> Result<(), AsmError> {
        if self.section == section || self.section == Section::Unknown {
            Ok(())
        } else {
            Err(at.error(SyntaxError::NoClause(openers)))
        }
    }

    fn close_group(&mut self) {
        if let Err(error) = self.group.close(self.target, &mut self.draft.content) {
            self.errors.push(error);
            self.is_damaged = true;
        }
    }

    /// Ends the clause or the data under way.
    fn close(&mut self, next: Section) {
        self.close_group();
        self.group.start_clause();
        if let (Section::Alu | Section::Fetch | Section::Data, Some(piece)) =
            (self.section, self.draft.pieces.last_mut())
        {
            piece.bytes.end = self.draft.content.len();
            if self.section != Section::Data
                && !self.is_damaged
                && let Err(error) = piece.verify_count(self.target)
            {
                self.errors.push(AsmError::new(piece.span.clone(), error));
            }
        }
        (self.section, self.is_damaged) = (next, false);
    }
}

/// Applies an annotation, if one is next, to an instruction's bytes.
///
/// `shows_the_same` says whether the text still describes them.
fn annotate<T>(
    line: &mut Cursor<'_>,
    words: impl FnOnce() -> T,
    bytes: &mut [u8],
    shows_the_same: impl FnOnce(&[u8]) -> bool,
) -> Result<(), AsmError>
where
    T: core::ops::Deref<Target = [isa_common::PlacedWord]>,
{
    let start = line.position();
    if line.peek() != b'{' {
        return Ok(());
    }
    line.annotations(&words(), bytes)?;
    if shows_the_same(bytes) {
        Ok(())
    } else {
        Err(line.error_since(start, AsmErrorKind::Overrides))
    }
}
