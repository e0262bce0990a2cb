//! Texture operations.

use gpu_instr::{i4, u4};
use isa_common::Cursor;

use super::alu::clamp;
use super::scan::{self, Parsed, bad_lanes, end_suffixes, suffix, suffix_in, suffix_with};
use crate::Target;
use crate::op::{Tag, TextureOp};
use crate::operand::lower::List;
use crate::operand::{ALL_LANES, Lane, Swizzle, TexReg};
use crate::text::error::{SyntaxError, fail};
use crate::text::names::{AXES, EXECUTIONS, SAMPLERS, TEXTURE_MODES};
use crate::text::{assumed, hidden};
use crate::word::{
    OutmodFloat, PartialExecution, SamplerType, TexHandleRegister, TexOffset, TexOffsetRegister,
    TexRegisterSelect, TextureFormat, TextureMode, TextureWord,
};

/// What follows the mnemonic.
pub(super) fn parse(line: &mut Cursor<'_>, op: TextureOp, target: Target) -> Parsed<TextureWord> {
    let word = if op == TextureOp::Barrier {
        let word = TextureWord::BARRIER.with_out_of_order(out_of_order(line)?);
        end_suffixes(line, ".ooo1 to .ooo15").map(|()| word)?
    } else {
        let word = modifiers(line, op)?;
        Operands { line, target, word }.parse(op)?
    };
    let shown = |word: TextureWord| {
        (word.r#type().is_texture(), word.op().map(|op| assumed::texture(word, op)))
    };
    hidden::parse(line, word, shown)
}

fn modifiers(line: &mut Cursor<'_>, op: TextureOp) -> Parsed<TextureWord> {
    use PartialExecution::{Kill, Reserved, Skip};
    use TextureMode::{Dfdx, GatherShadow, GatherW, GatherX, GatherY, GatherZ, Normal, Shadow};
    let tag = if suffix(line, "vtx") { Tag::Texture4Vtx } else { Tag::Texture4 };
    let mode = if op == TextureOp::Derivative {
        [Dfdx, TextureMode::DFDY]
            [suffix_in(line, &AXES).ok_or_else(|| line.expected("`.x` or `.y`"))?]
    } else {
        let number = suffix_in(line, &TEXTURE_MODES);
        let mut modes = [Shadow, GatherShadow, GatherX, GatherY, GatherZ, GatherW].into_iter();
        modes.find(|mode| number == Some(*mode as usize)).unwrap_or(Normal)
    };
    let allowed = ".vtx; .shadow, .gather.shadow or .gatherX to W; .1d, .2d, .3d or .cube; .skip or .kill; .ooo1 to .ooo15";
    let Some(format) = suffix_with(line, TextureFormat::from_name) else {
        end_suffixes(line, allowed)?;
        return Err(line.expected("`.1d`, `.2d`, `.3d` or `.cube`"));
    };
    let exec = suffix_in(line, &EXECUTIONS)
        .map_or(PartialExecution::None, |exec| [Reserved, Skip, Kill][exec]);
    let word = TextureWord::new().with_type(tag).with_op(op).with_mode(mode).with_format(format);
    let word = word.with_exec(exec).with_out_of_order(out_of_order(line)?);
    end_suffixes(line, allowed).map(|()| word)
}

fn out_of_order(line: &mut Cursor<'_>) -> Parsed<u4> {
    if line.eat(".ooo") { line.integer("the out-of-order count") } else { Ok(u4::ZERO) }
}

struct Operands<'l, 's> {
    line: &'l mut Cursor<'s>,
    target: Target,
    word: TextureWord,
}

impl Operands<'_, '_> {
    fn parse(mut self, op: TextureOp) -> Parsed<TextureWord> {
        let start = self.line.position();
        let is_float = self.result()?;
        let result = self.line.span_since(start);
        self.handles()?;
        if is_float != (self.word.sampler_type() == SamplerType::Float) {
            return Err(fail(result, SyntaxError::SamplerType));
        }
        self.coordinates()?;
        if self.line.eat(",") {
            self.lod(op)?;
        }
        Ok(self.word)
    }

    /// Says whether it is a float.
    fn result(&mut self) -> Parsed<bool> {
        let target = self.target;
        let select = self.select("result", |reg| reg.result(target).read_name(true))?;
        let (mut mask, mut upper) = (ALL_LANES, self.line.eat("'"));
        if let Some(letters) = (!upper).then(|| scan::letters(self.line, b'.')).flatten() {
            let room = &mut List::default();
            let list = scan::elements(letters, room)?;
            let half =
                scan::half_of(list.items()).filter(|_| list.items().is_sorted_by(|a, b| a < b));
            upper = half.ok_or_else(|| bad_lanes(letters, "some of xyzw or of efgh, in order"))?;
            mask = u4::wrapping_new(list.items().iter().map(|element| 1 << (element % 4)).sum());
        }
        let types = suffix_in(self.line, &["f16", "f32", "i16", "i32"]);
        let r#type = types.ok_or_else(|| self.line.expected("`.f16`, `.f32`, `.i16` or `.i32`"))?;
        let (is_float, full) = (r#type < 2, r#type % 2 == 1);
        let clamp = is_float.then(|| clamp(self.line)).flatten().unwrap_or(OutmodFloat::None);
        end_suffixes(
            self.line,
            "lanes; the type; for a float, .clamp_0_inf, .clamp_m1_1 or .clamp_0_1",
        )?;
        let word = self.word.with_out_reg_select(select).with_mask(mask).with_out_upper(upper);
        self.word = word.with_out_full(full).with_outmod(clamp);
        Ok(is_float)
    }

    fn handles(&mut self) -> Parsed<()> {
        use SamplerType::{Float, None, Signed, Unsigned};
        self.line.expect(",")?;
        self.line.expect("texture")?;
        let (is_register, handle) = self.handle("the texture")?;
        self.word = self.word.with_texture_register(is_register).with_texture_handle(handle);
        self.line.expect(",")?;
        let sampler = SAMPLERS.iter().position(|name| self.line.eat(name));
        let sampler =
            sampler.ok_or_else(|| self.line.expected("`fsampler`, `isampler` or `usampler`"))?;
        self.word.set_sampler_type([None, Float, Unsigned, Signed][sampler]);
        let (is_register, handle) = self.handle("the sampler")?;
        self.word = self.word.with_sampler_register(is_register).with_sampler_handle(handle);
        self.word.set_swizzle(scan::swizzle(self.line, false)?.0);
        Ok(())
    }

    /// Whether it is a register, and its bits.
    fn handle(&mut self, what: &str) -> Parsed<(bool, u16)> {
        if !self.line.eat("[") {
            return Ok((false, self.line.integer(what)?));
        }
        let handle = TexHandleRegister::new().with_register(self.element()?);
        self.line.expect("]").map(|()| (true, handle.to_bits()))
    }

    fn coordinates(&mut self) -> Parsed<()> {
        self.line.expect(",")?;
        let coords = self.vector()?;
        let word =
            self.word.with_in_reg_select(coords.select()).with_in_reg_swizzle(coords.swizzle());
        self.word = word.with_in_reg_upper(coords.upper()).with_in_reg_full(coords.full());
        if !self.line.eat("+") {
            return Ok(());
        }
        if !self.line.eat("<") {
            let offset = TexOffset::new().with_register(self.vector()?);
            self.word = self.word.with_offset_register(true).with_offset(offset);
            return Ok(());
        }
        let mut offsets = [i4::ZERO; 3];
        for (offset, after) in offsets.iter_mut().zip([",", ",", ">"]) {
            *offset = self.line.integer("a texel offset")?;
            self.line.expect(after)?;
        }
        self.word = self.word.with_texel_offset(offsets);
        Ok(())
    }

    fn lod(&mut self, op: TextureOp) -> Parsed<()> {
        self.line.expect("lod")?;
        let (start, is_bias) = (self.line.position(), op == TextureOp::Normal);
        let is_negative = is_bias && self.line.eat("-");
        if !is_negative {
            self.line.expect(if is_bias { "+" } else { "=" })?;
        }
        if !is_negative && self.line.peek().is_ascii_alphabetic() {
            let select = self.element()?;
            self.word = self.word.with_lod_register(true).with_bias(select.to_bits());
            return Ok(());
        }
        let lod: f32 = self.line.float()?;
        let word = self.word.with_lod(if is_negative { -lod } else { lod });
        self.word = word.map_err(|problem| fail(self.line.span_since(start), problem))?;
        Ok(())
    }

    /// An input with a swizzle and a width.
    fn vector(&mut self) -> Parsed<TexOffsetRegister> {
        let select = self.input()?;
        let (swizzle, upper): (Swizzle, _) = scan::swizzle(self.line, true)?;
        let vector = TexOffsetRegister::new().with_select(select).with_swizzle(swizzle);
        Ok(vector.with_upper(upper).with_full(self.is_full()?))
    }

    /// An input with one letter and a width.
    fn element(&mut self) -> Parsed<TexRegisterSelect> {
        let select = self.input()?;
        let letters =
            scan::letters(self.line, b'.').ok_or_else(|| self.line.expected("`.` and a lane"))?;
        let &[element @ 0..8] = scan::elements(letters, &mut List::default())?.items() else {
            return Err(bad_lanes(letters, "one of xyzwefgh"));
        };
        let at = TexRegisterSelect::new().with_select(select).with_upper(element >= 4);
        Ok(at.with_component(Lane::ALL[usize::from(element % 4)]).with_full(self.is_full()?))
    }

    fn is_full(&mut self) -> Parsed<bool> {
        let width = suffix_in(self.line, &["16", "32"]);
        Ok(width.ok_or_else(|| self.line.expected("`.16` or `.32`"))? == 1)
    }

    fn input(&mut self) -> Parsed<bool> {
        let target = self.target;
        self.select("input", |reg| reg.input(target).name())
    }

    /// Takes one of the unit's two registers, and says whether it is the second.
    fn select(&mut self, role: &str, name: impl Fn(TexReg) -> &'static str) -> Parsed<bool> {
        let [first, second] = [TexReg::T0, TexReg::T1].map(name);
        let index = [first, second].iter().position(|name| self.line.eat_word(name));
        let target = isa_common::Isa::name(&self.target);
        let expected = || alloc::format!("`{first}` or `{second}`, a texture {role} on {target}");
        Ok(index.ok_or_else(|| self.line.expected(&expected()))? == 1)
    }
}
