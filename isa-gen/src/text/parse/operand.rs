//! Registers with their regions and types.

use gpu_instr::u4;
use isa_common::{AsmError, Cursor, Token};

use super::immediate::immediate;
use super::{Statement, coded};
use crate::Target;
use crate::operand::{
    Arf, Channel, Dst, File, HorizStride, Location, Reg, Region, Src, SrcReg, Swizzle, Type,
    VertStride, Width, WriteMask,
};
use crate::text::SyntaxError;

impl Statement<'_> {
    #[inline]
    pub(super) fn dst(&mut self, cursor: &mut Cursor<'_>) -> Result<(), AsmError> {
        let start = cursor.position();
        let mut dst = Dst::from(register(cursor)?);
        if opens_region(cursor, dst.reg, "a stride such as `<1>`")? {
            dst.stride = coded(cursor, "a stride", "0, 1, 2 or 4", HorizStride::of)?;
            cursor.expect(">")?;
            if let Some(letters) = components_and_type(cursor, &mut dst.reg)? {
                dst.mask = mask(letters)?;
                self.vector_operand = Some(0);
            }
        }
        self.instr.dst = dst;
        self.operands[0] = cursor.span_since(start);
        Ok(())
    }

    #[inline]
    pub(super) fn source(
        &mut self,
        cursor: &mut Cursor<'_>,
        target: Target,
        index: usize,
    ) -> Result<(), AsmError> {
        let start = cursor.position();
        self.instr.src[index] = match cursor.rest() {
            [b'0'..=b'9' | b'.' | b'+', ..] | [b'-', b'0'..=b'9' | b'.', ..] => {
                Src::Imm(immediate(cursor, self.instr.op)?)
            }
            _ => Src::Reg(self.source_register(cursor, target, index)?),
        };
        self.operands[index + 1] = cursor.span_since(start);
        Ok(())
    }

    #[inline(always)]
    fn source_register(
        &mut self,
        cursor: &mut Cursor<'_>,
        target: Target,
        index: usize,
    ) -> Result<SrcReg, AsmError> {
        let negate = matches!(cursor.rest(), [b'-' | b'~', ..]);
        if negate {
            let (op, sign) = (self.instr.op, cursor.take(1));
            let allowed = if op.inverts_on(target) { '~' } else { '-' };
            if !sign.text.starts_with(allowed) {
                return Err(sign.error(SyntaxError::Modifier { op, allowed }));
            }
        }
        let abs = cursor.eat("(");
        if abs {
            cursor.expect("abs")?;
            cursor.expect(")")?;
        }
        let mut source = SrcReg { negate, abs, ..register(cursor)?.scalar() };
        if !opens_region(cursor, source.reg, "a region such as `<8,8,1>`")? {
            self.has_bare_source = true;
            return Ok(source);
        }
        let vert = if cursor.eat("VxH") {
            VertStride::VxH
        } else {
            coded(cursor, "a vertical stride", "0, 1, 2, 4, 8, 16, 32 or VxH", VertStride::of)?
        };
        let mut is_vector = cursor.eat(">");
        source.region =
            if is_vector { Region::vectors(vert) } else { rest_of_region(cursor, vert)? };
        if let Some(letters) = components_and_type(cursor, &mut source.reg)? {
            source.swizzle = swizzle(letters)?;
            is_vector = true;
        }
        if is_vector {
            self.vector_operand.get_or_insert(index + 1);
        }
        Ok(source)
    }
}

/// Takes the `<`, which only `ip` and `tdr0` go without.
#[inline(always)]
fn opens_region(cursor: &mut Cursor<'_>, reg: Reg, expected: &str) -> Result<bool, AsmError> {
    if cursor.eat("<") {
        Ok(true)
    } else if reg.arf_kind().is_some_and(Arf::is_bare) && reg.byte() == Some(0) {
        Ok(false)
    } else {
        Err(cursor.expected(expected))
    }
}

/// `,width,horiz>`. Intel's `;` will do for the first comma.
#[inline(always)]
fn rest_of_region(cursor: &mut Cursor<'_>, vert: VertStride) -> Result<Region, AsmError> {
    if !cursor.eat(",") && !cursor.eat(";") {
        return Err(cursor.expected("`,` or `>`"));
    }
    let width = coded(cursor, "a width", "1, 2, 4, 8 or 16", Width::of)?;
    cursor.expect(",")?;
    let horiz = coded(cursor, "a horizontal stride", "0, 1, 2 or 4", HorizStride::of)?;
    cursor.expect(">")?;
    Ok(Region { vert, width, horiz })
}

/// A register whose offset counts elements until it gets its type.
#[inline(always)]
fn register(cursor: &mut Cursor<'_>) -> Result<Reg, AsmError> {
    let mut reg = match cursor.rest() {
        [b'g' | b'G', b'0'..=b'9', ..] => {
            cursor.expect("g")?;
            Reg::direct(File::Grf, cursor.integer("a register's number")?, Type::UD)
        }
        _ => other_register(cursor)?,
    };
    if let Location::Direct { byte, .. } = &mut reg.location
        && cursor.eat(".")
    {
        *byte = cursor.integer::<u8>("a subregister")?.into();
    }
    Ok(reg)
}

#[inline(never)]
fn other_register(cursor: &mut Cursor<'_>) -> Result<Reg, AsmError> {
    let start = cursor.position();
    let name = cursor.take_while(|byte| byte.is_ascii_alphabetic());
    match Arf::from_name(name.text) {
        Some(kind @ (Arf::Null | Arf::Ip)) => Ok(Reg::arf(kind, u4::ZERO)),
        Some(kind) => Ok(Reg::arf(kind, cursor.integer("a register's number")?)),
        None if name.is("g") && cursor.eat("[") => indirect(cursor),
        None if name.is("m") => {
            Ok(Reg::direct(File::Mrf, cursor.integer("a register's number")?, Type::UD))
        }
        None if name.is("ARF") => {
            Ok(Reg::direct(File::Arf, cursor.integer("a register's number")?, Type::UD))
        }
        None => {
            cursor.rewind(start);
            Err(cursor.expected("a register such as `g4`"))
        }
    }
}

/// What follows `g[`.
fn indirect(cursor: &mut Cursor<'_>) -> Result<Reg, AsmError> {
    cursor.expect("a0")?;
    let subreg = if cursor.eat(".") { cursor.integer("an address subregister")? } else { 0 };
    cursor.eat(",");
    let offset = if cursor.sees("]") { 0 } else { cursor.integer("an address offset")? };
    cursor.expect("]")?;
    Ok(Reg::indirect(subreg, offset))
}

/// Takes `F` or `.xyF`, gives the register its type, and returns the letters after the dot.
#[inline(always)]
fn components_and_type<'s>(
    cursor: &mut Cursor<'s>,
    reg: &mut Reg,
) -> Result<Option<Token<'s>>, AsmError> {
    let letters = if cursor.eat(".") {
        let word = cursor.expect_word("components and a type")?;
        // No type of two letters starts with a component's.
        let split = match word.text.as_bytes() {
            [.., b'u' | b'U' | b'd' | b'D' | b'h' | b'H', _] => word.text.len() - 2,
            _ => word.text.len() - 1,
        };
        let (letters, ty) = word.split_at(split);
        reg.ty = ty.lookup("type")?;
        Some(letters)
    } else {
        reg.ty = cursor.named("type")?;
        None
    };
    if let Location::Direct { byte, .. } = &mut reg.location {
        *byte <<= reg.ty.size_log2();
    }
    Ok(letters)
}

fn channel(letter: u8) -> Option<Channel> {
    Channel::ALL
        .iter()
        .copied()
        .find(|channel| channel.name().as_bytes() == [letter.to_ascii_lowercase()])
}

fn mask(letters: Token<'_>) -> Result<WriteMask, AsmError> {
    let add = |mask: WriteMask, letter| {
        channel(letter).filter(|channel| !mask.contains(*channel)).map(|channel| mask.and(channel))
    };
    letters
        .text
        .bytes()
        .try_fold(WriteMask::NONE, add)
        .ok_or_else(|| letters.unknown("write mask", []))
}

fn swizzle(letters: Token<'_>) -> Result<Swizzle, AsmError> {
    let channels = match *letters.text.as_bytes() {
        [all] => [channel(all); 4],
        [x, y, z, w] => [x, y, z, w].map(channel),
        _ => [None; 4],
    };
    match channels {
        [Some(x), Some(y), Some(z), Some(w)] => Ok(Swizzle::of([x, y, z, w])),
        _ => Err(letters.unknown("swizzle of one or four components", [])),
    }
}
