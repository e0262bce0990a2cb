//! Load/store operations.

use gpu_instr::{set, u4, u5};
use isa_common::{Cursor, Token};

use super::scan::{self, Parsed, bad_lanes, end_suffixes, suffix, suffix_in};
use crate::op::{LoadStoreForm, LoadStoreInfo, LoadStoreOp};
use crate::operand::{ALL_LANES, Address, Lane, LdstReg, Reg, Swizzle};
use crate::text::error::{SyntaxError, fail};
use crate::text::names::{INDEX_FORMATS, RESERVED, VARYING_MODIFIERS};
use crate::text::{assumed, hidden};
use crate::word::{IndexFormat, LoadStoreWord, VaryingModifier, VaryingParams};

/// What follows the mnemonic.
pub(super) fn parse(line: &mut Cursor<'_>, op: LoadStoreOp) -> Parsed<LoadStoreWord> {
    let (info, mut word) = (op.info(), LoadStoreWord::new().with_op(op));
    match info.form {
        LoadStoreForm::Noop => {}
        LoadStoreForm::Trap => {
            let code = line.integer("the code")?;
            word = word.edit(|view| set!(view.trap.code = code));
        }
        _ => {
            word = modifiers(line, word, info)?;
            word = main_register(line, word, info)?;
            word = arguments(line, word, op)?;
        }
    }
    hidden::parse(line, word, |word| word.op().map(|op| assumed::load_store(word, op, op.info())))
}

fn modifiers(
    line: &mut Cursor<'_>,
    mut word: LoadStoreWord,
    info: &LoadStoreInfo,
) -> Parsed<LoadStoreWord> {
    use LoadStoreForm::{Attribute, Project, Varying};
    if info.uses_attribute() {
        let auto32 = suffix(line, "a32");
        let table =
            (!info.is_image()).then(|| suffix_in(line, &["primary", "secondary"])).flatten();
        word = word.edit(|view| {
            set!(view.attribute.auto32 = auto32);
            set!(view.attribute.secondary = table.map_or(info.form == Varying, |table| table == 1));
        });
    }
    let allowed = match info.form {
        Project => {
            let width = suffix_in(line, &["f16", "f32"])
                .ok_or_else(|| line.expected("`.f16` or `.f32`"))?;
            word.set_bitsize_toggle(width == 1);
            "none"
        }
        Varying if !info.is_store => {
            word = word.with_varying_params(interpolation(line));
            ".a32; .primary; .flat; .linear; .centroid; .center; .div_y, .div_z, .div_w or .cubemap"
        }
        Attribute | Varying => ".a32; .primary or .secondary",
        _ if info.is_image() => ".a32",
        _ => "none",
    };
    end_suffixes(line, allowed).map(|()| word)
}

fn interpolation(line: &mut Cursor<'_>) -> VaryingParams {
    use VaryingModifier::{Cubemap, None, PerspectiveW, PerspectiveY, PerspectiveZ};
    let params = VaryingParams::new()
        .with_flat_shading(suffix(line, "flat"))
        .with_perspective_correction(!suffix(line, "linear"))
        .with_centroid_mapping(suffix(line, "centroid"))
        .with_interpolate_sample(!suffix(line, "center"));
    let modifier = suffix_in(line, &VARYING_MODIFIERS).unwrap_or(0);
    params.with_modifier([None, PerspectiveY, PerspectiveZ, PerspectiveW, Cubemap][modifier])
}

fn main_register(
    line: &mut Cursor<'_>,
    word: LoadStoreWord,
    info: &LoadStoreInfo,
) -> Parsed<LoadStoreWord> {
    let word = match info.is_store {
        false => word.with_reg(scan::register(line, "written", Reg::loaded_name)?),
        true if line.eat(RESERVED) => {
            word.with_reg(Reg::ALL[usize::from(line.integer::<u5>("a register")?.get())])
        }
        true => {
            let name = line.expect_word("`AL0` or `AL1`")?;
            match LdstReg::from_name(name.text) {
                Some(reg) => word.with_stored(reg),
                None => return Err(fail(name.span(), SyntaxError::Stored)),
            }
        }
    };
    let is_swizzled = !info.has_source() && !info.is_atomic();
    let (mask, swizzle) = match scan::letters(line, b'.') {
        None => (ALL_LANES, Swizzle::IDENTITY),
        Some(letters) => positions(letters, is_swizzled).ok_or_else(|| match is_swizzled {
            true => bad_lanes(letters, "four positions, each one of xyzw or `~`, as in `xy~~`"),
            false => bad_lanes(letters, "xyzw, with `~` for each lane that is not written"),
        })?,
    };
    Ok(word.with_mask(mask).with_swizzle(swizzle))
}

/// Four of: a letter, `~`, or a letter in parentheses for a lane outside the mask.
fn positions(letters: Token<'_>, is_swizzled: bool) -> Option<(u4, Swizzle)> {
    let (mut rest, mut mask, mut given) = (letters.text.as_bytes(), 0, [None; 4]);
    for own in Lane::ALL.iter().copied() {
        (given[own as usize], rest) = match rest {
            [b'~', rest @ ..] => (None, rest),
            [b'(', letter, b')', rest @ ..] if is_swizzled => (Some(scan::lane(*letter)?), rest),
            [letter, rest @ ..] => {
                mask |= 1 << own as u8;
                (Some(scan::lane(*letter).filter(|lane| is_swizzled || *lane == own)?), rest)
            }
            [] => return None,
        };
    }
    let mask = u4::new(mask).filter(|_| rest.is_empty())?;
    let implied = Swizzle::of(given.map(|lane| lane.unwrap_or(Lane::X))).counted_on(mask).lanes();
    Some((mask, Swizzle::of(core::array::from_fn(|lane| given[lane].unwrap_or(implied[lane])))))
}

fn arguments(
    line: &mut Cursor<'_>,
    mut word: LoadStoreWord,
    op: LoadStoreOp,
) -> Parsed<LoadStoreWord> {
    use LoadStoreForm::*;
    let info = op.info();

    if info.form == Tilebuffer {
        return tilebuffer(line, word);
    }
    line.expect(",")?;
    match info.form {
        Noop | Trap | Tilebuffer => {}
        Move | Project | Colour => {
            word = word.with_arg_reg(register(line)?).with_swizzle(scan::swizzle(line, false)?.0);
            if info.form == Colour {
                let format = line.expect(",").and_then(|()| line.integer("the format"))?;
                word = word.edit(|view| set!(view.colour.format = format));
            }
        }
        Lea | Memory | Atomic | CompareExchange => {
            word = address(line, Address::NULL.on(op, word), info.form != CompareExchange)?;
            if info.is_atomic() {
                let (reg, lane) = line.expect(",").and_then(|()| selection(line))?;
                word = word.with_operand(reg, lane);
            }
            if info.form == CompareExchange {
                let (reg, lane) = line.expect(",").and_then(|()| selection(line))?;
                word = word.comparing(reg, lane);
            }
        }
        Ubo => {
            if line.peek().is_ascii_digit() && !line.sees("0.") {
                let buffer = line.integer("the buffer")?;
                word = word.edit(|view| {
                    set!(view.ubo.immediate = true);
                    set!(view.ubo.buffer = buffer);
                });
            } else {
                word = argument(line, word)?;
            }
            word = line.expect(",").and_then(|()| index(line, word))?;
            let offset = offset(line, "the offset")?;
            word = word.edit(|view| set!(view.ubo.offset = offset));
        }
        Special => word = slot(line, word)?,
        Image | LeaImage => {
            word = slot(line, word)?;
            word = line.expect(",").and_then(|()| base(line, word))?;
        }
        Attribute | Varying => {
            word = slot(line, word)?;
            word = line.expect(",").and_then(|()| argument(line, word))?;
            if matches!(line.peek(), b'+' | b'-') {
                let (start, vertices) = (line.position(), offset(line, "the vertex offset")?);
                if info.form == Varying
                    && !info.is_store
                    && word.varying_params() != VaryingParams::SMOOTH
                {
                    return Err(fail(line.span_since(start), SyntaxError::Interpolation));
                }
                word = word
                    .with_bitsize_toggle(true)
                    .edit(|view| set!(view.attribute.vertex_offset = vertices));
            }
        }
    }
    Ok(word)
}

fn tilebuffer(line: &mut Cursor<'_>, mut word: LoadStoreWord) -> Parsed<LoadStoreWord> {
    let mut more = line.eat(",");
    if more && line.eat_word("target") {
        let target = line.integer("the render target")?;
        word = word.edit(|view| set!(view.tilebuffer.target = target));
        more = line.eat(",");
    }
    if !more {
        Ok(word)
    } else if !line.eat_word("sample") {
        Err(line.expected("`target` or `sample`"))
    } else if line.peek().is_ascii_digit() && !line.sees("0.") {
        let sample = line.integer("the sample")?;
        Ok(word.edit(|view| set!(view.tilebuffer.sample = sample)))
    } else {
        Ok(argument(line, word)?.edit(|view| set!(view.tilebuffer.sample_register = true)))
    }
}

fn address(
    line: &mut Cursor<'_>,
    mut word: LoadStoreWord,
    may_index: bool,
) -> Parsed<LoadStoreWord> {
    use IndexFormat::{Reserved, S32, U32, U64};

    if line.sees("0.") || !line.eat_word("0") {
        word = base(line, word)?;
    }
    let mut ahead = *line;
    if may_index && ahead.eat("+") && ahead.peek().is_ascii_alphabetic() {
        *line = ahead;
        let (reg, format) = (register(line)?, suffix_in(line, &INDEX_FORMATS).unwrap_or(0));
        word = word.indexed(reg, lane(line)?, shift(line)?);
        word.set_index_format([Reserved, U64, U32, S32][format]);
    }
    Ok(word.with_signed_offset(offset(line, "the offset")?))
}

/// A register with its width and lane.
fn base(line: &mut Cursor<'_>, word: LoadStoreWord) -> Parsed<LoadStoreWord> {
    let reg = register(line)?;
    let width =
        suffix_in(line, &["u32", "u64"]).ok_or_else(|| line.expected("`.u32` or `.u64`"))?;
    Ok(word.with_arg_reg(reg).with_bitsize_toggle(width == 1).with_arg_comp(lane(line)?))
}

fn argument(line: &mut Cursor<'_>, word: LoadStoreWord) -> Parsed<LoadStoreWord> {
    selection(line).map(|(reg, lane)| word.with_arg_reg(reg).with_arg_comp(lane))
}

fn index(line: &mut Cursor<'_>, word: LoadStoreWord) -> Parsed<LoadStoreWord> {
    let (reg, lane) = selection(line)?;
    Ok(word.indexed(reg, lane, shift(line)?))
}

fn slot(line: &mut Cursor<'_>, word: LoadStoreWord) -> Parsed<LoadStoreWord> {
    let (word, slot) = (index(line, word)?, offset(line, "the slot")?);
    Ok(word.edit(|view| set!(view.attribute.slot = slot)))
}

fn selection(line: &mut Cursor<'_>) -> Parsed<(LdstReg, Lane)> {
    Ok((register(line)?, lane(line)?))
}

fn register(line: &mut Cursor<'_>) -> Parsed<LdstReg> {
    line.named("register of the load/store unit")
}

fn lane(line: &mut Cursor<'_>) -> Parsed<Lane> {
    line.expect(".").and_then(|()| line.named("lane"))
}

fn shift(line: &mut Cursor<'_>) -> Parsed<u4> {
    if line.eat("<<") { line.integer("the shift") } else { Ok(u4::ZERO) }
}

/// A number with a sign, or nothing for 0.
fn offset<T: gpu_instr::FieldType + TryFrom<i128>>(line: &mut Cursor<'_>, what: &str) -> Parsed<T> {
    if matches!(line.peek(), b'+' | b'-') { line.integer(what) } else { Ok(T::DEFAULT) }
}
