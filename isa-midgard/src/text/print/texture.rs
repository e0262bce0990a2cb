//! Texture operations.

use isa_common::Sink;

use super::load_store::suffix;
use super::{Printer, letters};
use crate::Target;
use crate::op::{Tag, TextureOp};
use crate::operand::{ALL_LANES, Swizzle, TexReg};
use crate::text::names::{AXES, EXECUTIONS, FLOAT_OUTMODS, SAMPLERS, TEXTURE_MODES};
use crate::text::{assumed, hidden};
use crate::word::{SamplerType, TexHandleRegister, TexOffset, TexRegisterSelect, TextureWord};

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    #[inline(never)]
    pub(super) fn texture(&mut self, out: &mut Sink<'_>, found: TextureWord) {
        let Ok(op) = found.op() else { return };
        let (word, target) = (assumed::texture(found, op), self.target);
        self.line(out).put(op.text());
        if op != TextureOp::Barrier {
            let modes: &[&str] = if op == TextureOp::Derivative { &AXES } else { &TEXTURE_MODES };
            out.str_if(word.r#type() == Tag::Texture4Vtx, ".vtx");
            suffix(out, word.mode().map_or("", |mode| modes[mode as usize]));
            suffix(out.str(".").put(word.format().text()), EXECUTIONS[word.exec() as usize]);
        }
        if word.out_of_order().get() != 0 {
            out.str(".ooo").unsigned(word.out_of_order());
        }
        if op != TextureOp::Barrier {
            let mut operands = Operands { out, target };
            operands.result(word);
            operands.handles(word);
            operands.coordinates(word);
            operands.lod(word, op);
        }
        hidden::print(out, found, word);
        out.newline();
    }
}

struct Operands<'s, 'a> {
    out: &'s mut Sink<'a>,
    target: Target,
}

impl<'a> Operands<'_, 'a> {
    fn result(&mut self, word: TextureWord) {
        let reg = TexReg::selected(word.out_reg_select()).result(self.target);
        let out = self.out.str(" ").str(reg.read_name(true));
        match word.mask().get() {
            _ if word.mask() == ALL_LANES => out.str_if(word.out_upper(), "'"),
            0 => out.str(letters::NO_LANES[usize::from(out.is_plain())]),
            mask => {
                letters::quad(out.str("."), Swizzle::IDENTITY, mask, 4 * u8::from(word.out_upper()))
            }
        };
        out.str(if word.sampler_type() == SamplerType::Float { ".f" } else { ".i" });
        suffix(out.str(width(word.out_full())), FLOAT_OUTMODS[word.outmod() as usize]);
    }

    fn handles(&mut self, word: TextureWord) {
        self.out.str(", texture");
        self.handle(word.texture_register(), word.texture_handle());
        self.out.str(", ").str(SAMPLERS[word.sampler_type() as usize]);
        self.handle(word.sampler_register(), word.sampler_handle());
        letters::unless_identity(self.out, word.swizzle(), false);
    }

    fn handle(&mut self, is_register: bool, handle: u16) {
        if is_register {
            self.out.str("[");
            self.element(TexHandleRegister::from_bits(handle).register()).str("]");
        } else {
            self.out.unsigned(handle);
        }
    }

    fn coordinates(&mut self, word: TextureWord) {
        self.out.str(", ");
        self.vector(
            word.in_reg_select(),
            word.in_reg_swizzle(),
            word.in_reg_upper(),
            word.in_reg_full(),
        );
        let (register, immediate) = (word.offset().register(), word.offset().immediate());
        if word.offset_register() {
            self.out.str(" + ");
            self.vector(register.select(), register.swizzle(), register.upper(), register.full());
        } else if word.offset() != TexOffset::new() {
            let out = self.out.str(" + <").signed(immediate.x());
            out.str(", ").signed(immediate.y()).str(", ").signed(immediate.z()).str(">");
        }
    }

    fn lod(&mut self, word: TextureWord, op: TextureOp) {
        let (is_bias, lod) = (op == TextureOp::Normal, word.lod());
        if word.lod_register() {
            self.out.str(if is_bias { ", lod + " } else { ", lod = " });
            self.element(TexRegisterSelect::from_bits(word.bias()));
        } else if is_bias && lod != 0.0 {
            self.out.str(if lod < 0.0 { ", lod - " } else { ", lod + " }).float(lod.abs());
        } else if op == TextureOp::Fetch {
            self.out.str(", lod = ").unsigned(word.bias());
        } else if lod != 0.0 {
            self.out.str(", lod = ").float(lod);
        }
    }

    fn input(&mut self, select: bool) -> &mut Sink<'a> {
        self.out.put(TexReg::selected(select).input(self.target).text())
    }

    fn vector(&mut self, select: bool, swizzle: Swizzle, upper: bool, full: bool) {
        letters::unless_identity(self.input(select), swizzle, upper).str(".").str(width(full));
    }

    fn element(&mut self, at: TexRegisterSelect) -> &mut Sink<'a> {
        let element = at.component() as u8 + 4 * u8::from(at.upper());
        letters::element(self.input(at.select()).str("."), element).str(".").str(width(at.full()))
    }
}

#[inline(always)]
fn width(full: bool) -> &'static str {
    if full { "32" } else { "16" }
}
