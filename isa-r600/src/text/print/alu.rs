//! Prints ALU instructions.

use gpu_instr::u9;
use isa_common::{Sink, Text, texts};

use crate::instr::{Slot, Slot64};
use crate::op::AluFlags;
use crate::operand::{BankSwizzle, Chan, IndexMode, MovaDst, Omod, PredSel, Src};
use crate::text::hidden::{LITERAL_NAMES, placed};
use crate::text::spelling::{Form, name_and_number, register, spelling, spellings};
use crate::{Alu, Target};

/// The columns of the destination and of the bank swizzle, from the start of the line.
const DST_COLUMN: usize = 34;
const SWIZZLE_COLUMN: usize = 63;

static CHANS: [Text<2>; 4] = texts!(4, |chan| Text::new(".").and(Chan::ALL[chan].name()));

/// The mask and predicate flags, the predicate selector and the slot: `MP 1 x: `.
static PREFIXES: [Text<8>; 4 * 4 * 5] = texts!(4 * 4 * 5, |n| {
    let (flags, pred_sel, slot) = (n % 4, n / 4 % 4, n / 16);
    Text::new(["   ", "M  ", " P ", "MP "][flags])
        .and(match pred_sel {
            _ if pred_sel == PredSel::Zero as usize => "0 ",
            _ if pred_sel == PredSel::One as usize => "1 ",
            _ => "  ",
        })
        .and(Slot::ALL[slot].name())
        .and(": ")
});

/// Writes all of a line after the group's number. `spare` is the literals that nothing reads.
#[inline]
pub(in crate::text) fn alu(
    out: &mut Sink<'_>,
    target: Target,
    alu: &Alu,
    slot: Slot,
    bits: &Slot64,
    spare: &[u32; 4],
) {
    let flags = usize::from(alu.update_exec_mask) + 2 * usize::from(alu.update_pred);
    out.put(&PREFIXES[flags + 4 * alu.pred_sel as usize + 16 * slot as usize])
        .put(alu.op.text());
    if alu.omod != Omod::Off || alu.clamp {
        out.put_if(alu.omod != Omod::Off, alu.omod.text())
            .str_if(alu.clamp, "_sat");
    }
    out.pad_to(DST_COLUMN);
    match alu.dst.reg {
        _ if !alu.dst.write => out.str("__"),
        reg if reg.rel() => relative(out, register(reg), alu.index_mode),
        reg => out.put(&spellings(target)[usize::from(u9::from(reg.gpr()))].text),
    };
    out.put(&CHANS[alu.dst.chan as usize]);
    for (at, src) in alu.sources().iter().enumerate() {
        out.str(", ").str_if(at == 0, " ");
        source(out, target, src, alu.index_mode);
    }
    if let Some(swizzle) = alu
        .bank_swizzle
        .filter(|swizzle| *swizzle != BankSwizzle::Vec012)
        && let Some(name) = swizzle.name(slot == Slot::T)
    {
        out.pad_to(SWIZZLE_COLUMN).str(" ").str(name);
    }
    if target == Target::Cayman && alu.op.is(AluFlags::MOVA) {
        match MovaDst::ALL.get(usize::from(alu.mova_dst)) {
            Some(dst) => out.str(" ").put(dst.text()),
            None => out.str(" MOVA_DST:").unsigned(alu.mova_dst),
        };
    }
    if alu.idx_offset.get() != 0 {
        out.str(" IDX_OFFSET:").unsigned(alu.idx_offset);
    }
    if !out.is_plain() {
        let shown = alu.shown(target, slot);
        if shown != *alu || *spare != [0; 4] {
            annotate(out, target, &shown, bits, spare);
        }
    }
}

#[inline(always)]
fn source(out: &mut Sink<'_>, target: Target, src: &Src, index_mode: IndexMode) {
    let spelling = spelling(target, src);
    if src.is_negated() || src.abs {
        out.str_if(src.is_negated(), "-").str_if(src.abs, "|");
    }
    let chan = &CHANS[src.chan() as usize];
    match spelling.form {
        Form::Numbered if src.is_relative() => relative(
            out,
            name_and_number(src.kind()).unwrap_or_default(),
            index_mode,
        )
        .put(chan),
        Form::Numbered | Form::Vector => out.put(&spelling.text).put(chan),
        Form::Unnamed if out.is_plain() => out.str("??IMM_").unsigned(src.word.sel()),
        Form::Bare | Form::Unnamed => out.put(&spelling.text),
        Form::Literal => {
            let out = out.put(&spelling.text).hex(src.value, 8).str(" ");
            match f32::from_bits(src.value) {
                // The hex has the payload.
                nan if nan.is_nan() => out.str_if(nan.is_sign_negative(), "-").str("nan"),
                number => out.short_float(number),
            };
            out.str("]").put(chan)
        }
        Form::Direct => out.put(&spelling.text).str("[").hex(src.value, 8).str("]"),
    };
    if src.abs {
        out.str("|");
    }
}

#[cold]
fn relative<'a, 's>(
    out: &'a mut Sink<'s>,
    (name, number): (&str, u8),
    mode: IndexMode,
) -> &'a mut Sink<'s> {
    let is_global = matches!(
        mode,
        IndexMode::Global | IndexMode::GlobalArX | IndexMode::Reserved
    );
    out.str(name)
        .str_if(is_global, "G")
        .str("[")
        .unsigned(number);
    out.str_if(matches!(mode, IndexMode::ArX | IndexMode::GlobalArX), "+AR");
    out.str_if(mode == IndexMode::Loop, "+AL");
    // Mesa prints nothing for the other channels of the address register, which R600 and R700 have.
    if matches!(mode, IndexMode::ArY | IndexMode::ArZ | IndexMode::ArW) {
        out.str("+AR").put(&CHANS[mode as usize]);
    }
    out.str("]")
}

#[inline(never)]
fn annotate(out: &mut Sink<'_>, target: Target, shown: &Alu, bits: &Slot64, spare: &[u32; 4]) {
    let mut annotation = out.annotation();
    if let Ok(assumed) = shown.encode(target, Alu::is_last(u64::from_le_bytes(*bits))) {
        annotation.differences(
            &placed(shown.layouts(target), 0),
            bits,
            &assumed.to_le_bytes(),
        );
    }
    for (name, value) in LITERAL_NAMES
        .iter()
        .zip(spare)
        .filter(|(_, value)| **value != 0)
    {
        annotation.field(name, *value);
    }
}
