//! The assembler. Lines gather into a group, which `--`, a label or a directive ends.

mod alu;
mod branch;
mod layout;
mod load_store;
mod mnemonic;
mod placed;
mod scan;
mod texture;
mod values;

use alloc::vec::Vec;
use core::ops::Range;

use isa_common::text::is_word_byte;
use isa_common::{AsmError, AsmErrors, Cursor};
use layout::{LONG_GROUP, Layout};
use mnemonic::Mnemonic;
use scan::Parsed;

use super::error::{SyntaxError, fail};
use super::hidden;
use super::names::{Keyword, SEPARATOR, Slot};
use crate::Target;
use crate::op::Tag;
use crate::program::Bundle;
use crate::program::link::Form;
use crate::word::{AluControl, Constants, LoadStoreWord, TextureWord};

/// Turns assembly text into bytes. It appends nothing.
///
/// Lines up to a `--` are one bundle if any of them names a unit, a slot or the place of a
/// constant. Otherwise they are packed in order, as the [`Builder`](crate::Builder) would.
///
/// # Errors
/// Every fault in the text. The hardware's rules are left to [`Program::check`](crate::Program::check).
pub fn assemble(target: Target, source: &str) -> Result<Vec<u8>, AsmErrors> {
    let mut assembler = Assembler {
        target,
        group: Vec::new(),
        layout: Layout::new(source.len()),
        errors: Vec::new(),
    };
    let mut errors = Cursor::new(source, Some(b';')).statements(|line| assembler.statement(line));
    assembler.end_group();
    errors.append(&mut assembler.errors);
    let mut bytes = assembler.layout.finish(&mut errors);
    bytes.shrink_to_fit();
    AsmErrors::check(source, errors).map(|()| bytes)
}

enum Item<'s> {
    Alu(alu::AluLine),
    Branch(branch::BranchLine<'s>),
    LoadStore(LoadStoreWord, Option<Slot>),
    Texture(TextureWord),
    Constants(Constants),
    Fill(Vec<u8>),
    Writeout,
    AluMark,
}

struct Line<'s> {
    item: Item<'s>,
    span: Range<usize>,
}

impl Line<'_> {
    fn error(&self, reason: SyntaxError) -> AsmError {
        fail(self.span.clone(), reason)
    }
}

struct Assembler<'s> {
    target: Target,
    group: Vec<Line<'s>>,
    layout: Layout<'s>,
    /// The faults of whole groups.
    errors: Vec<AsmError>,
}

impl<'s> Assembler<'s> {
    fn statement(&mut self, line: &mut Cursor<'s>) -> Parsed<()> {
        loop {
            if line.eat(SEPARATOR) {
                return self.separator(line);
            }
            if line.eat(".") {
                return self.directive(line);
            }
            if !line.peek().is_ascii_alphabetic() && line.peek() != b'_' {
                return Err(line.expected("an instruction, a label or `--`"));
            }
            let token = line.take_while(|byte| is_word_byte(byte) || byte == b'.');
            if !line.sees(":") || token.text.contains('.') {
                let mnemonic = mnemonic::parse(line, token)?;
                return self.instruction(line, mnemonic, token.start);
            }
            line.take(1);
            self.end_group();
            self.layout.label(token)?;
            if line.at_line_end() {
                return Ok(());
            }
        }
    }

    #[inline]
    fn instruction(
        &mut self,
        line: &mut Cursor<'s>,
        mnemonic: Mnemonic,
        start: usize,
    ) -> Parsed<()> {
        let item = match mnemonic {
            Mnemonic::Alu(op, mode, unit) => Item::Alu(alu::parse(line, op, mode, unit)?),
            Mnemonic::LoadStore(op, slot) => Item::LoadStore(load_store::parse(line, op)?, slot),
            Mnemonic::Texture(op) => Item::Texture(texture::parse(line, op, self.target)?),
            Mnemonic::Keyword(Keyword::Br) => Item::Branch(branch::parse(line, Form::Compact)?),
            Mnemonic::Keyword(Keyword::Brx) => Item::Branch(branch::parse(line, Form::Extended)?),
            Mnemonic::Keyword(Keyword::Alu) => Item::AluMark,
            Mnemonic::Keyword(Keyword::Writeout) => Item::Writeout,
            Mnemonic::Keyword(Keyword::Constants) => Item::Constants(constants(line)?),
            Mnemonic::Keyword(Keyword::Fill) => Item::Fill(data(line)?),
            Mnemonic::Keyword(keyword @ (Keyword::Break | Keyword::Next)) => {
                let tag = if keyword == Keyword::Next { branch::tag(line)? } else { Tag::Break };
                self.end_group();
                return self.layout.next_tag(tag, line.span_since(start));
            }
        };
        self.group.push(Line { item, span: line.span_since(start) });
        if self.group.len() == LONG_GROUP {
            let packed = self.layout.start_of_group(self.target, &self.group);
            self.group.drain(..*packed.as_ref().unwrap_or(&LONG_GROUP));
            self.errors.extend(packed.err());
        }
        Ok(())
    }

    /// What follows `--`: the unknown bits of an ALU bundle's control word.
    fn separator(&mut self, line: &mut Cursor<'s>) -> Parsed<()> {
        self.end_group();
        if !line.sees("{") {
            return Ok(());
        }
        let Some(Bundle::Alu(bundle)) = self.layout.last() else {
            return Err(fail(line.take(1).span(), SyntaxError::NoBundle("an ALU")));
        };
        bundle.header =
            hidden::parse(line, AluControl::new(), |control| control == control.unknown_bits())?;
        Ok(())
    }

    fn directive(&mut self, line: &mut Cursor<'s>) -> Parsed<()> {
        self.end_group();
        match line.expect_word("a directive")? {
            name if name.is("padding") => self.layout.padding(),
            name if name.is("raw") => self.layout.raw(&data(line)?),
            name => return Err(name.unknown("directive", ["padding", "raw"])),
        }
        Ok(())
    }

    fn end_group(&mut self) {
        self.errors.extend(self.layout.group(self.target, &self.group).err());
        self.group.clear();
    }
}

fn constants(line: &mut Cursor<'_>) -> Parsed<Constants> {
    let mut words = [0; 4];
    for (index, word) in words.iter_mut().enumerate() {
        if index > 0 {
            line.expect(",")?;
        }
        *word = line.integer("a word of the constants")?;
    }
    Ok(Constants::from_words(words))
}

fn data(line: &mut Cursor<'_>) -> Parsed<Vec<u8>> {
    let mut bytes = Vec::new();
    line.data(&mut bytes).map(|()| bytes)
}
