//! One instruction: its mnemonic, and each category's operands.

use core::ops::Range;

use isa_common::text::is_word_byte;
use isa_common::{AsmError, AsmErrorKind, Cursor, Token};

use super::SyntaxError;
use super::operand::{offset, operand, register};
use super::prefix::Prefixes;
use crate::instr::{Binding, OperandError};
use crate::op::{Cat0Opc, Cat2Opc, Cat3Opc, Cat4Opc, Cat5Opc, Cat6Opc, MemForm, Opc, TexSource};
use crate::operand::{Operand, Slot};
use crate::text::hidden::{assumed, words_in_use};
use crate::text::suffix::{ADDRESS_MOVES, ROUNDINGS, TEXTURE_FLAGS};
use crate::word::*;

/// The most parts that an opcode's name has: `atomic.add.l`.
const NAME_PARTS: usize = 3;

type Parsed<T> = Result<T, AsmError>;

/// Reads an instruction. `distance_to` says how far away a label is.
pub(super) fn instruction<'s>(
    line: &mut Cursor<'s>,
    distance_to: &mut dyn FnMut(Token<'s>) -> Parsed<i16>,
) -> Parsed<Instr> {
    let prefixes = Prefixes::read(line)?;
    let (opc, name) = mnemonic(line)?;
    let mut reader = Reader { line, spans: Default::default(), has_operand: false };
    let instr: Instr = match opc {
        Opc::Cat0(opc) => reader.flow(opc, distance_to)?.into(),
        Opc::Cat1 => reader.mov(name)?.into(),
        Opc::Cat2(opc) => reader.alu(opc)?.into(),
        Opc::Cat3(opc) => reader.alu3(opc)?.into(),
        Opc::Cat4(opc) => reader.sfu(opc)?.into(),
        Opc::Cat5(opc) => reader.texture(opc)?.into(),
        Opc::Cat6(opc) => reader.memory(opc)?.into(),
    };
    let instr = prefixes.apply(instr, opc)?;
    if line.peek() == b'{' { annotated(line, instr, opc) } else { Ok(instr) }
}

#[cold]
fn annotated(line: &mut Cursor<'_>, instr: Instr, opc: Opc) -> Parsed<Instr> {
    let (start, mut bytes) = (line.position(), instr.to_le_bytes());
    line.annotations(&words_in_use(instr), &mut bytes)?;
    let annotated = Instr::from_le_bytes(bytes);
    if annotated.opc() == Ok(opc) && assumed(annotated, opc) == instr {
        Ok(annotated)
    } else {
        Err(line.error_since(start, AsmErrorKind::Overrides))
    }
}

/// Takes the opcode's name, and leaves its suffixes.
#[inline]
fn mnemonic<'s>(line: &mut Cursor<'s>) -> Parsed<(Opc, Token<'s>)> {
    let rest = line.rest();
    let mut len = 0;
    for _ in 0..NAME_PARTS {
        len += rest[len..].iter().take_while(|byte| is_word_byte(**byte)).count();
        let mut ahead = *line;
        let name = ahead.take(len);
        let is_move = || move_names().any(|known| name.is(known));
        if let Some(opc) = Opc::from_name(name.text).or_else(|| is_move().then_some(Opc::Cat1)) {
            *line = ahead;
            return Ok((opc, name));
        }
        if rest.get(len) != Some(&b'.') {
            break;
        }
        len += 1;
    }
    Err(unknown_mnemonic(line))
}

/// The names of a move other than `mov`.
#[inline]
fn move_names() -> impl Iterator<Item = &'static str> {
    ADDRESS_MOVES.iter().map(|mova| mova.mnemonic.as_str()).chain(["cov"])
}

#[cold]
fn unknown_mnemonic(line: &mut Cursor<'_>) -> AsmError {
    let whole = line.take_while(|byte| is_word_byte(byte) || byte == b'.');
    if whole.text.is_empty() {
        return line.expected("an instruction");
    }
    let names = || Opc::ALL.iter().map(|opc| opc.name()).chain(move_names());
    // `add` lacks its type, and `mul.u` is the C header's name for `mul.u24`.
    let completes = |name: &&str| {
        name.split_at_checked(whole.text.len())
            .is_some_and(|(start, rest)| whole.is(start) && !rest.starts_with(char::is_alphabetic))
    };
    if let Some(near) = names().find(completes) {
        return whole.error(AsmErrorKind::Unknown {
            what: "instruction",
            found: whole.quoted(),
            near: Some(near.into()),
        });
    }
    let error = |name: Token<'_>| name.unknown("instruction", names());
    // Suffixes would hide a near name.
    let shorter = core::iter::successors(Some(whole), |name| Some(name.split_last('.')?.0));
    let mut errors = shorter.take(TEXTURE_FLAGS.len() + 2).map(error);
    let suggests =
        |error: &AsmError| matches!(error.kind(), AsmErrorKind::Unknown { near: Some(_), .. });
    errors.find(suggests).unwrap_or_else(|| error(whole))
}

/// Reads operands, and remembers where each stood for the error that it can't be encoded.
struct Reader<'l, 's> {
    line: &'l mut Cursor<'s>,
    spans: [Range<usize>; Slot::Texture as usize + 1],
    has_operand: bool,
}

impl<'s> Reader<'_, 's> {
    /// Takes the comma, if one is due, and then what `read` takes.
    #[inline(always)]
    fn next<T>(
        &mut self,
        slot: Slot,
        read: impl FnOnce(&mut Cursor<'s>) -> Parsed<T>,
    ) -> Parsed<T> {
        self.comma()?;
        let start = self.line.position();
        let value = read(self.line)?;
        self.spans[slot as usize] = self.line.span_since(start);
        Ok(value)
    }

    #[inline(always)]
    fn comma(&mut self) -> Parsed<()> {
        if core::mem::replace(&mut self.has_operand, true) && !self.line.eat(",") {
            return Err(self.line.expected("`,` and a further operand"));
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&mut self, slot: Slot) -> Parsed<Operand> {
        self.next(slot, |line| operand(line, None))
    }

    #[inline(always)]
    fn operand_if(&mut self, wanted: bool, slot: Slot) -> Parsed<Option<Operand>> {
        wanted.then(|| self.operand(slot)).transpose()
    }

    #[inline(always)]
    fn built<T>(&self, word: Result<T, OperandError>) -> Parsed<T> {
        word.map_err(|error| {
            AsmError::new(self.spans[error.slot as usize].clone(), AsmErrorKind::isa(error))
        })
    }

    fn suffix(&mut self, example: &str) -> Parsed<Token<'s>> {
        if self.line.eat(".") {
            self.line.expect_word(example)
        } else {
            Err(self.line.expected(example))
        }
    }

    fn flow(
        &mut self,
        opc: Cat0Opc,
        distance_to: &mut dyn FnMut(Token<'s>) -> Parsed<i16>,
    ) -> Parsed<Cat0> {
        let predicate = self.operand_if(opc.info().predicated, Slot::Src1)?;
        let word = self.built(Cat0::build(opc, predicate))?;
        if !opc.info().branches {
            return Ok(word);
        }
        self.comma()?;
        self.line.eat("#");
        Ok(word.with_distance(match self.line.peek() {
            b'0'..=b'9' | b'-' | b'+' => self.line.integer("the distance of a branch")?,
            _ => distance_to(self.line.expect_word("a label or a distance")?)?,
        }))
    }

    fn mov(&mut self, name: Token<'s>) -> Parsed<Cat1> {
        let mova = ADDRESS_MOVES.iter().find(|mova| mova.mnemonic.is(name.text));
        let (from, to) = match mova {
            Some(mova) => (mova.r#type, mova.r#type),
            None => {
                let types = self.suffix("two types, as in `.f32f32`")?;
                let letter = types.text.bytes().skip(1).position(|byte| byte.is_ascii_alphabetic());
                let Some((from, to)) = letter.map(|at| types.split_at(at + 1)) else {
                    self.line.rewind(types.start);
                    return Err(self.line.expected("two types, as in `.f32f32`"));
                };
                (from.lookup("type")?, to.lookup("type")?)
            }
        };
        let mut roundings = [(false, true), (true, false), (true, true)].into_iter();
        let rounding = roundings.find(|&(pos_inf, even)| {
            self.line.peek() == b'('
                && self.line.eat(ROUNDINGS[usize::from(pos_inf)][usize::from(even)])
        });
        if let Some(mova) = mova {
            { *self.line }.expect(mova.dst)?;
        }
        let dst = self.operand(Slot::Dst)?;
        let src = self.next(Slot::Src1, |line| operand(line, Some(from)))?;
        let (pos_inf, even) = rounding.unwrap_or_default();
        Ok(self.built(Cat1::build(from, to, dst, src))?.with_pos_inf(pos_inf).with_even(even))
    }

    fn alu(&mut self, opc: Cat2Opc) -> Parsed<Cat2> {
        let compares = opc.info().compares;
        let cond = compares.then(|| self.suffix("a condition, as in `.lt`")?.lookup("condition"));
        let cond = cond.transpose()?;
        let ei = self.line.eat("(ei)");
        let (dst, src1) = (self.operand(Slot::Dst)?, self.operand(Slot::Src1)?);
        let src2 = self.operand_if(opc.info().sources == 2, Slot::Src2)?;
        Ok(self.built(Cat2::build(opc, cond, dst, src1, src2))?.with_ei(ei))
    }

    fn alu3(&mut self, opc: Cat3Opc) -> Parsed<Cat3> {
        let dst = self.operand(Slot::Dst)?;
        let sources =
            [self.operand(Slot::Src1)?, self.operand(Slot::Src2)?, self.operand(Slot::Src3)?];
        self.built(Cat3::build(opc, dst, sources))
    }

    fn sfu(&mut self, opc: Cat4Opc) -> Parsed<Cat4> {
        let (dst, src) = (self.operand(Slot::Dst)?, self.operand(Slot::Src1)?);
        self.built(Cat4::build(opc, dst, src))
    }

    fn texture(&mut self, opc: Cat5Opc) -> Parsed<Cat5> {
        let (info, flags) = (opc.info(), self.texture_flags()?);
        let mut result = None;
        if info.has_type {
            self.line.expect("(")?;
            result = Some(self.line.named("type")?);
            self.line.expect(")")?;
        }
        let wrmask = self.write_mask()?;
        let dst = self.operand(Slot::Dst)?;
        let src1 = self.operand_if(info.src1 != TexSource::None, Slot::Src1)?;
        let src2 = self.operand_if(info.has_src2 || flags.is_o(), Slot::Src2)?;
        let binding = if flags.is_s2en() {
            Binding::Indirect(self.next(Slot::Src3, register)?)
        } else {
            let sampler = self.numbered(info.has_samp, Slot::Sampler, "s#")?;
            Binding::Fixed { sampler, texture: self.numbered(info.has_tex, Slot::Texture, "t#")? }
        };
        let result = result.unwrap_or(Type::float(dst.half));
        let word = self.built(Cat5::build(opc, result, wrmask, dst, [src1, src2], binding))?;
        Ok(TEXTURE_FLAGS.iter().fold(word, |word, (_, is_set, set)| set(word, is_set(flags))))
    }

    fn texture_flags(&mut self) -> Parsed<Cat5> {
        let mut flags = Cat5::new();
        while self.line.eat(".") {
            let name = self.line.expect_word("a flag such as `3d`")?;
            flags = match TEXTURE_FLAGS.iter().find(|flag| name.is(flag.0)) {
                Some((_, is_set, _)) if is_set(flags) => {
                    return Err(name.error(SyntaxError::FlagTwice));
                }
                Some((_, _, set)) => set(flags, true),
                None if flags.is_s2en() && name.is("uniform") => flags,
                None => return Err(name.unknown("flag", TEXTURE_FLAGS.map(|flag| flag.0))),
            };
        }
        Ok(flags)
    }

    fn write_mask(&mut self) -> Parsed<WriteMask> {
        let mut mask = WriteMask::new();
        self.line.expect("(")?;
        while !self.line.eat(")") {
            mask = match self.line.peek() {
                b'x' if !mask.x() => mask.with_x(true),
                b'y' if !mask.y() => mask.with_y(true),
                b'z' if !mask.z() => mask.with_z(true),
                b'w' if !mask.w() => mask.with_w(true),
                _ => return Err(self.line.expected("a write mask such as `(xyz)`")),
            };
            self.line.take(1);
        }
        Ok(mask)
    }

    fn numbered(&mut self, wanted: bool, slot: Slot, prefix: &str) -> Parsed<u32> {
        if !wanted {
            return Ok(0);
        }
        self.next(slot, |line| line.expect(prefix).and_then(|()| line.integer(prefix)))
    }

    fn memory(&mut self, opc: Cat6Opc) -> Parsed<Cat6> {
        let info = opc.info();
        let r#type: Type = self.suffix("a type, as in `.u32`")?.lookup("type")?;
        let loaded = self.operand_if(info.form == MemForm::Load, Slot::Dst)?;
        let address = self.next(Slot::Src1, |line| {
            if let Some(space) = info.space {
                line.expect(space.name())?;
                line.expect("[")?;
            }
            let address = register(line)?.at(offset(line)?);
            line.expect(if info.space.is_some() { "]" } else { "" }).map(|()| address)
        })?;
        let stored = self.operand_if(info.form == MemForm::Store, Slot::Src2)?;
        let unspoken_half = !info.shows_half && r#type.is_half();
        let data =
            loaded.or(stored).map(|data| Operand { half: data.half || unspoken_half, ..data });
        self.comma()?;
        let count = self.line.integer("the count")?;
        self.built(Cat6::build(opc, r#type, address, data, count))
    }
}
