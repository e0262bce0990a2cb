//! The directives within a routine.

use alloc::vec::Vec;

use gpu_instr::{u5, u12};
use isa_common::{AsmErrorKind, Cursor, Token};

use super::{Parsed, Parser, Refusal, literal, operand};
use crate::operand::{Addr, Sampler, Storage, Surface, Var};
use crate::program::{Attribute, Decl, Input, Variable};
use crate::text::attribute::{AttributeKind, TARGETS};
use crate::text::divergence;
use crate::word::{Align, Implicit, InputKind, InputKindFields, LabelKind, TypeAlign};

#[rustfmt::skip]
const DIRECTIVES: [&str; 10] = [
    "decl", "input", "kernel_attr", "function", "funcdecl", "file", "loc", "version", "kernel", "global_function",
];

/// The spellings of alignments that Intel's parser takes besides the printed ones.
#[rustfmt::skip]
const OTHER_ALIGNS: [(&str, Align); 11] = [
    ("2GRF", Align::TwoGrf), ("32word", Align::Word32), ("64word", Align::Word64),
    ("1", Align::Byte), ("2", Align::Word), ("4", Align::Dword), ("8", Align::Qword),
    ("16", Align::Oword), ("32", Align::Hword), ("64", Align::Word32), ("128", Align::Word64),
];

/// Takes `name=` if it is next.
#[inline(always)]
fn key(line: &mut Cursor<'_>, name: &str) -> Parsed<bool> {
    if line.eat_word(name) { line.expect("=").map(|()| true) } else { Ok(false) }
}

#[inline(always)]
fn expect_key(line: &mut Cursor<'_>, name: &str) -> Parsed {
    line.expect(name)?;
    line.expect("=")
}

fn align(line: &mut Cursor<'_>) -> Parsed<Align> {
    let word = line.expect_word("an alignment")?;
    let other = || OTHER_ALIGNS.iter().find(|(name, _)| word.is(name)).map(|(_, align)| *align);
    Align::from_name(word.text).or_else(other).map_or_else(|| word.lookup("alignment"), Ok)
}

/// The kind of input that `.implicit_NAME` or `.implicit_UNDEFINED_N` declares.
fn implicit(directive: Token<'_>) -> Option<Parsed<Result<Implicit, u5>>> {
    let strip = |token: Token<'_>, prefix: &str| {
        token.text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    let rest = |len: usize| Token { text: &directive.text[len..], start: directive.start + len };
    let (named, numbered) = ("implicit_", "implicit_UNDEFINED_");
    if strip(directive, numbered) {
        let number = rest(numbered.len());
        let bits = number.text.parse::<u8>().ok().and_then(|number| u5::try_from(number).ok());
        return Some(
            bits.map(Implicit::from_bits).ok_or_else(|| number.unknown("kind of input", [])),
        );
    }
    strip(directive, named).then(|| rest(named.len()).lookup("kind of input").map(Ok))
}

impl<'s> Parser<'s> {
    pub(super) fn directive(&mut self, line: &mut Cursor<'s>) -> Parsed {
        line.expect(".")?;
        let before = *line;
        let word = line.expect_word("a directive")?;
        if word.is("decl") {
            self.declaration(line)
        } else if word.is("input") {
            self.input(line, word, Ok(Implicit::Explicit))
        } else if word.is("kernel_attr") {
            let attribute = self.attribute(line)?;
            self.routine.attributes.push(attribute);
            Ok(())
        } else if word.is("function") {
            self.bind(literal::label(line)?, LabelKind::Subroutine)
        } else if word.is("funcdecl") {
            let (name, _) = literal::function(line)?;
            self.inverts |= name.eq_ignore_ascii_case(divergence::MARKER.as_bytes());
            Ok(())
        } else if word.is("file") || word.is("loc") {
            *line = before;
            self.instruction(line, word)
        } else if word.is("parameter") {
            Err(word.error(Refusal::FunctionInput))
        } else if let Some(kind) = implicit(word) {
            self.input(line, word, kind?)
        } else {
            Err(word.unknown("directive", DIRECTIVES))
        }
    }

    /// The name is defined before the rest is read, so that a fault there stays one error.
    fn declaration(&mut self, line: &mut Cursor<'s>) -> Parsed {
        if line.peek().is_ascii_digit() {
            return Err(line.expected("a name"));
        }
        let name = line.expect_word("a name")?;
        if operand::predefined(name.text).is_some() {
            return Err(name.error(AsmErrorKind::Redefined { name: name.text.into() }));
        }
        expect_key(line, "v_type")?;
        let (routine, before) = (&self.routine, *line);
        let number = |len: usize, first: u16, last: u16| {
            let id = u16::try_from(len + usize::from(first)).ok().filter(|id| *id <= last);
            id.ok_or_else(|| name.error(Refusal::TooMany(usize::from(last - first) + 1)))
        };
        let storage = match line.word().text {
            "G" | "g" => {
                Storage::General(Var(Var::FIRST.0.saturating_add(routine.variables.len() as u32)))
            }
            "A" | "a" => Storage::Address(Addr(number(routine.addresses.len(), 0, u16::MAX - 1)?)),
            "P" | "p" => Storage::Predicate(number(routine.predicates.len(), 1, u12::MAX.get())?),
            "S" | "s" => Storage::Sampler(number(
                routine.samplers.len(),
                0,
                u16::from(Sampler::BINDLESS.0) - 1,
            )?),
            "T" | "t" => Storage::Surface(number(
                routine.surfaces.len(),
                Surface::FIRST.0.into(),
                u8::MAX.into(),
            )?),
            _ => return Err(before.expected("`G`, `A`, `P`, `S` or `T`")),
        };
        self.variables.define(name, storage)?;
        if let Storage::General(_) = storage {
            let variable = self.general(line, name)?;
            self.routine.variables.push(variable);
            return Ok(());
        }
        expect_key(line, "num_elts")?;
        let elements = line.integer("the number of elements")?;
        let name = if key(line, "v_name")? { line.expect_word("a name")? } else { name };
        let decl = Decl {
            name: self.add_string(name.text.as_bytes(), name)?,
            elements,
            attributes: self.attributes(line)?,
        };
        match storage {
            Storage::Predicate(_) => self.routine.predicates.push(decl),
            Storage::Sampler(_) => self.routine.samplers.push(decl),
            Storage::Surface(_) => self.routine.surfaces.push(decl),
            _ => self.routine.addresses.push(decl),
        }
        Ok(())
    }

    fn general(&mut self, line: &mut Cursor<'s>, name: Token<'s>) -> Parsed<Variable> {
        expect_key(line, "type")?;
        let ty = TypeAlign::new().with_ty(line.named("type")?);
        expect_key(line, "num_elts")?;
        let elements = line.integer("the number of elements")?;
        let mut variable =
            Variable::new(self.add_string(name.text.as_bytes(), name)?, ty, elements);
        if key(line, "align")? {
            variable.ty.set_align(align(line)?);
        }
        if key(line, "alias")? {
            line.expect("<")?;
            variable.alias = self.var(line)?;
            line.expect(",")?;
            variable.alias_offset = line.integer("the offset")?;
            line.expect(">")?;
        }
        variable.attributes = self.attributes(line)?;
        Ok(variable)
    }

    fn attributes(&mut self, line: &mut Cursor<'s>) -> Parsed<Vec<Attribute>> {
        let mut attributes = Vec::new();
        if key(line, "attrs")? {
            line.expect("{")?;
            while attributes.is_empty() || line.eat(",") {
                attributes.push(self.attribute(line)?);
            }
            line.expect("}")?;
        }
        Ok(attributes)
    }

    fn attribute(&mut self, line: &mut Cursor<'s>) -> Parsed<Attribute> {
        let word = line.expect_word("an attribute")?;
        // Intel's tools know a name only in its own letter case.
        let mut known = AttributeKind::names().filter(|known| word.is(known));
        let name =
            if AttributeKind::of(word.text.as_bytes()).is_some() { None } else { known.next() };
        let name = name.unwrap_or(word.text).as_bytes();
        let value = if !line.eat("=") || line.at_line_end() {
            Vec::new()
        } else if line.peek() != b'"' {
            (literal::integer(line, crate::word::Type::D)? as u32).to_le_bytes().into()
        } else {
            let before = *line;
            let (string, source) = literal::string(line)?;
            match AttributeKind::of(name) {
                Some(AttributeKind::Target) => {
                    let target = TARGETS
                        .iter()
                        .position(|target| target.as_bytes().eq_ignore_ascii_case(&string));
                    [target.ok_or_else(|| source.unknown("target", ["\"cm\"", "\"3d\""]))? as u8]
                        .into()
                }
                Some(AttributeKind::Number) => return Err(before.expected("a number")),
                _ if string.len() > u8::MAX.into() => {
                    return Err(source.error(Refusal::LongString(u8::MAX.into())));
                }
                _ => string,
            }
        };
        Ok(Attribute { name: self.add_string(name, word)?, value })
    }

    fn input(
        &mut self,
        line: &mut Cursor<'s>,
        directive: Token<'s>,
        implicit: Result<Implicit, u5>,
    ) -> Parsed {
        if !self.routine.is_kernel() {
            return Err(directive.error(Refusal::FunctionInput));
        }
        let expected = "a general variable, a surface or a sampler";
        let mut input = self.variable(line, expected, |storage| Input::new(storage, 0, 0))?;
        input.kind = InputKind::from_fields(InputKindFields { implicit, ..input.kind.to_fields() });
        if key(line, "offset")? {
            input.offset = line.integer("the offset")?;
        }
        let whole =
            input.storage().and_then(|storage| u16::try_from(self.routine.bytes_of(storage)?).ok());
        input.size = match whole {
            Some(whole) if line.at_line_end() => whole,
            _ => expect_key(line, "size").and_then(|()| line.integer("the size"))?,
        };
        self.routine.inputs.push(input);
        Ok(())
    }
}
