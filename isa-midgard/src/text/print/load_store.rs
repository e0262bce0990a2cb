//! Load/store operations.

use gpu_instr::{u4, u5};
use isa_common::text::Burst;
use isa_common::{Sink, Text, lookup, texts};

use super::{Printer, letters};
use crate::op::{LoadStoreForm, LoadStoreInfo, LoadStoreOp};
use crate::operand::{ALL_LANES, Lane, LdstReg, Reg, Swizzle};
use crate::text::names::{INDEX_FORMATS, RESERVED, VARYING_MODIFIERS};
use crate::text::{assumed, hidden};
use crate::word::{LoadStoreWord, VaryingParams};

static DESTINATIONS: [Text<8>; 32] =
    texts!(32, |reg| Text::new(" ").and(Reg::ALL[reg].loaded_name()).and("."));

/// By format and lane: what follows the name of an argument's register.
static SELECTORS: [[Text<8>; 4]; 4] = lookup!(4, [Text::EMPTY; 4], |format| {
    texts!(4, |lane| {
        let typed = Text::EMPTY.and_if(format != 0, ".").and(INDEX_FORMATS[format]);
        typed.and(".").and(Lane::ALL[lane].name())
    })
});

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    #[inline(never)]
    pub fn load_store(&mut self, out: &mut Sink<'_>, slot: &Text<8>, found: LoadStoreWord) {
        use LoadStoreForm::{Memory, Ubo};
        let Ok(op) = found.op() else { return };
        let (name, info) = (op.text(), op.info());
        out.burst(|out| _ = out.put(slot).put(name));
        // With these two as constants, the compiler drops what only other operations need.
        let known = |form, is_store| LoadStoreInfo { form, is_store, ..*info };
        match (info.form, info.is_store) {
            (Memory, false) => self.operands(out, found, op, &known(Memory, false)),
            (Memory, true) => self.operands(out, found, op, &known(Memory, true)),
            (Ubo, false) => self.operands(out, found, op, &known(Ubo, false)),
            _ => self.operands(out, found, op, info),
        }
    }

    #[inline(always)]
    fn operands(
        &mut self,
        out: &mut Sink<'_>,
        found: LoadStoreWord,
        op: LoadStoreOp,
        info: &LoadStoreInfo,
    ) {
        if assumed::load_store(found, op, info) == found {
            self.shown(out, found, info);
        } else {
            self.annotated(out, found, op);
        }
        out.newline();
    }

    #[cold]
    fn annotated(&mut self, out: &mut Sink<'_>, found: LoadStoreWord, op: LoadStoreOp) {
        let word = assumed::load_store(found, op, op.info());
        self.shown(out, word, op.info());
        hidden::print(out, found, word);
    }

    #[inline(always)]
    fn shown(&mut self, out: &mut Sink<'_>, word: LoadStoreWord, info: &LoadStoreInfo) {
        if info.has_result() {
            self.sources.note_write(word.reg());
        }
        let plain = self.is_plain(out);
        match info.form {
            LoadStoreForm::Noop => {}
            LoadStoreForm::Trap => _ = out.str(" 0x").upper_hex(word.view().trap().code(), 1),
            _ => {
                modifiers(out, word, info);
                main_register(out, word, info, plain);
                arguments(out, word, info, plain);
            }
        }
    }
}

#[inline(always)]
fn modifiers(out: &mut Sink<'_>, word: LoadStoreWord, info: &LoadStoreInfo) {
    if info.form == LoadStoreForm::Project {
        out.str(if word.bitsize_toggle() { ".f32" } else { ".f16" });
    }
    if !info.uses_attribute() {
        return;
    }
    let (table, varying) = (word.view().attribute(), info.form == LoadStoreForm::Varying);
    out.str_if(table.auto32(), ".a32");
    if table.secondary() != varying {
        out.str(if varying { ".primary" } else { ".secondary" });
    }
    let params = word.varying_params();
    if varying
        && !info.is_store
        && !word.bitsize_toggle()
        && !out.is_plain()
        && params != VaryingParams::SMOOTH
    {
        out.str_if(params.flat_shading(), ".flat")
            .str_if(!params.perspective_correction(), ".linear");
        out.str_if(params.centroid_mapping(), ".centroid")
            .str_if(!params.interpolate_sample(), ".center");
        suffix(out, params.modifier().map_or("", |modifier| VARYING_MODIFIERS[modifier as usize]));
    }
}

/// A dot and a name, unless that is empty.
pub(super) fn suffix<'s, 'a>(out: &'s mut Sink<'a>, name: &str) -> &'s mut Sink<'a> {
    out.str_if(!name.is_empty(), ".").str(name)
}

#[inline(always)]
fn main_register(out: &mut Sink<'_>, word: LoadStoreWord, info: &LoadStoreInfo, plain: bool) {
    let (mask, swizzle) = (word.mask(), word.swizzle());
    if !info.is_store {
        let is_swizzled = !info.has_source() && !info.is_atomic();
        let lanes = if is_swizzled { swizzle } else { Swizzle::IDENTITY };
        out.burst(
            #[inline(always)]
            |out| {
                positions(
                    out.put(&DESTINATIONS[word.reg() as usize]),
                    mask,
                    lanes,
                    is_swizzled && !plain,
                )
            },
        );
        return;
    }
    match word.stored() {
        Some(reg) => out.burst(|out| _ = out.str(" ").put(reg.text())),
        None => out.str(" ").str(RESERVED).unsigned(word.reg() as u8),
    };
    if mask != ALL_LANES && !plain {
        out.burst(|out| positions(out.str("."), mask, swizzle, true));
    } else if swizzle != Swizzle::IDENTITY {
        letters::quad(out.str("."), swizzle, mask.get(), 0);
    }
}

/// Four positions. One outside the mask is `~`, or its letter in parentheses where that is not
/// the one that the assembler would choose and the listing `shows_all`.
#[inline(always)]
fn positions(out: &mut Burst<'_>, mask: u4, lanes: Swizzle, shows_all: bool) {
    if mask == ALL_LANES {
        out.put(letters::four(lanes));
        return;
    }
    static POSITIONS: [[Text<4>; 4]; 3] = lookup!(3, [Text::EMPTY; 4], |kind| {
        texts!(4, |lane| match kind {
            0 => Text::new("~"),
            1 => Text::new("(").and(Lane::ALL[lane].name()).and(")"),
            _ => Text::new(Lane::ALL[lane].name()),
        })
    });
    let implied = if shows_all { lanes.counted_on(mask) } else { lanes };
    let position = |at: u8| {
        let kind = if mask.get() >> at & 1 == 1 {
            2
        } else {
            usize::from(lanes.lane(at) != implied.lane(at))
        };
        &POSITIONS[kind][lanes.lane(at) as usize]
    };
    out.put(position(0)).put(position(1)).put(position(2)).put(position(3));
}

#[inline(always)]
fn arguments(out: &mut Sink<'_>, word: LoadStoreWord, info: &LoadStoreInfo, plain: bool) {
    use LoadStoreForm::*;
    let view = word.view();
    match info.form {
        Noop | Trap => {}
        Move | Project | Colour => {
            letters::unless_identity(
                out.str(", ").put(word.arg_reg().text()),
                word.swizzle(),
                false,
            );
            if info.form == Colour {
                out.str(", 0x").upper_hex(view.colour().format(), 1);
            }
        }
        Lea | Memory => address(out, word, true, plain),
        Atomic | CompareExchange => {
            address(out, word, info.form == Atomic, plain);
            lane(out, ", ", view.atomic().src_reg(), view.atomic().src_comp());
            if info.form == CompareExchange {
                lane(out, ", ", word.index_reg(), word.index_comp());
            }
        }
        Ubo => {
            match view.ubo().immediate() {
                true => out.str(", ").unsigned(view.ubo().buffer()),
                false => lane(out, ", ", word.arg_reg(), word.arg_comp()),
            };
            indexed(out, word, view.ubo().offset().into());
        }
        Special => indexed(out, word, view.attribute().slot().into()),
        Image | LeaImage => {
            indexed(out, word, view.attribute().slot().into());
            out.burst(|out| _ = base(out.str(", "), word));
        }
        Attribute | Varying => {
            indexed(out, word, view.attribute().slot().into());
            lane(out, ", ", word.arg_reg(), word.arg_comp());
            match view.attribute().vertex_offset().get() {
                _ if !word.bitsize_toggle() => {}
                0 => _ = out.str_if(!out.is_plain(), " + 0x0"),
                vertices => offset(out, vertices.into()),
            }
        }
        Tilebuffer if out.is_plain() => {}
        Tilebuffer => {
            let tile = view.tilebuffer();
            if tile.target() != u5::ZERO {
                out.str(", target ").unsigned(tile.target());
            }
            if tile.sample_register() {
                lane(out, ", sample ", word.arg_reg(), word.arg_comp());
            } else if tile.sample() != u5::ZERO {
                out.str(", sample ").unsigned(tile.sample());
            }
        }
    }
}

#[inline(always)]
fn address(out: &mut Sink<'_>, word: LoadStoreWord, may_index: bool, plain: bool) {
    let (has_base, has_index) =
        (word.arg_reg() != LdstReg::Zero, may_index && word.index_reg() != LdstReg::Zero);
    out.burst(
        #[inline(always)]
        |out| {
            match (has_base, has_index) {
                (true, _) => base(out.str(", "), word).str_if(has_index, " + "),
                (false, false) => out.str(", 0"),
                // An index alone would read as a base.
                (false, true) => out.str(", ").str_if(!plain, "0 + "),
            };
            if has_index {
                let selector = &SELECTORS[word.index_format() as usize][word.index_comp() as usize];
                out.put(word.index_reg().text()).put(selector);
            }
        },
    );
    if has_index {
        shift(out, word);
    }
    offset(out, word.signed_offset().get());
}

#[inline(always)]
fn base<'s, 'a>(out: &'s mut Burst<'a>, word: LoadStoreWord) -> &'s mut Burst<'a> {
    use crate::word::IndexFormat::{U32, U64};
    let format = if word.bitsize_toggle() { U64 } else { U32 };
    out.put(word.arg_reg().text()).put(&SELECTORS[format as usize][word.arg_comp() as usize])
}

#[inline(always)]
fn lane<'s, 'a>(
    out: &'s mut Sink<'a>,
    before: &'static str,
    reg: LdstReg,
    lane: Lane,
) -> &'s mut Sink<'a> {
    out.burst(
        #[inline(always)]
        |out| _ = out.str(before).put(reg.text()).put(&SELECTORS[0][lane as usize]),
    )
}

#[inline(always)]
fn indexed(out: &mut Sink<'_>, word: LoadStoreWord, added: i32) {
    shift(lane(out, ", ", word.index_reg(), word.index_comp()), word);
    offset(out, added);
}

#[inline(always)]
fn shift(out: &mut Sink<'_>, word: LoadStoreWord) {
    if word.index_shift() != u4::ZERO {
        out.str(" << ").unsigned(word.index_shift());
    }
}

#[inline(always)]
fn offset(out: &mut Sink<'_>, offset: i32) {
    if offset != 0 {
        out.str(if offset < 0 { " - 0x" } else { " + 0x" }).upper_hex(offset.unsigned_abs(), 1);
    }
}
