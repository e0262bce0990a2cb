//! Prints ALU instructions.

use isa_common::{Sink, Text, texts};

use crate::instr::{Slot, Slot64};
use crate::op::AluFlags;
use crate::operand::{BankSwizzle, Chan, IndexMode, MovaDst, Omod, PredSel, Src, SrcKind};
use crate::text::hidden::{LITERAL_NAMES, placed};
use crate::text::spelling::{Form, Spelling, name_and_number, register, spelling, spellings};
use crate::{Alu, AluOp, Target};

/// The columns of the opcode, the destination and the bank swizzle.
const OP_COLUMN: usize = 15;
const DST_COLUMN: usize = 34;
const SWIZZLE_COLUMN: usize = 63;
const BLANKS: &str = "                    ";

static CHANS: [Text; 4] = texts!(4, |chan| Text::new(".").and(Chan::ALL[chan].name()));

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

/// Each opcode with the blanks up to the destination.
static PADDED_OPS: [Text<32>; AluOp::ALL.len()] = texts!(AluOp::ALL.len(), |op| {
    let name = AluOp::ALL[op].name();
    let blanks = (DST_COLUMN - OP_COLUMN - 1).saturating_sub(name.len());
    Text::new(name).and(BLANKS.split_at(blanks + 1).0)
});

/// What stands before a source's name, by whether it is the first, negated and absolute.
static OPENINGS: [Text; 8] = texts!(8, |n| Text::new(", ")
    .and_if(n % 2 == 1, " ")
    .and_if(n / 2 % 2 == 1, "-")
    .and_if(n / 4 == 1, "|"));

/// `lead` is the group's number or blanks, and `spare` is the literals that nothing reads.
#[inline(always)]
pub(in crate::text) fn alu(
    out: &mut Sink<'_>,
    target: Target,
    lead: &Text<8>,
    alu: &Alu,
    slot: Slot,
    bits: &Slot64,
    spare: Option<&[u32; 4]>,
) {
    let flags = usize::from(alu.update_exec_mask) + 2 * usize::from(alu.update_pred);
    out.put_all([
        lead,
        &PREFIXES[flags + 4 * alu.pred_sel as usize + 16 * slot as usize],
    ]);
    if alu.omod == Omod::Off && !alu.clamp {
        out.put(&PADDED_OPS[alu.op as usize]);
    } else {
        out.put(alu.op.text())
            .put_if(alu.omod != Omod::Off, alu.omod.text());
        out.str_if(alu.clamp, "_sat").pad_to(DST_COLUMN);
    }
    let chan = &CHANS[alu.dst.chan as usize];
    match alu.dst.reg {
        _ if !alu.dst.write => out.put_all([&const { Text::new("__") }, chan]),
        reg if reg.rel() => relative(out, register(reg), alu.index_mode).put(chan),
        reg => out.put_all([&spellings(target)[usize::from(reg.gpr())].text, chan]),
    };
    let [a, b, c] = &alu.src;
    if alu.source_count > 0 {
        source(out, target, a, true, alu.index_mode);
        if alu.source_count > 1 {
            source(out, target, b, false, alu.index_mode);
            if alu.source_count > 2 {
                source(out, target, c, false, alu.index_mode);
            }
        }
    }
    let mut may_hide = spare.is_some();
    if let Some(swizzle) = alu
        .bank_swizzle
        .filter(|swizzle| *swizzle != BankSwizzle::Vec012)
    {
        match swizzle
            .name(slot == Slot::T)
            .and_then(|name| name.get(.."VEC_012".len()))
        {
            Some(name) => {
                out.pad_to(SWIZZLE_COLUMN).str(" ").str(name);
            }
            None => may_hide = true,
        }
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
    if (may_hide || alu.may_hide(target)) && !out.is_plain() {
        annotate(out, target, alu, slot, bits, spare);
    }
}

#[inline(always)]
fn source(out: &mut Sink<'_>, target: Target, src: &Src, is_first: bool, index_mode: IndexMode) {
    let spelling = spelling(target, src);
    let opening = &OPENINGS
        [usize::from(is_first) + 2 * usize::from(src.is_negated()) + 4 * usize::from(src.abs)];
    match spelling.form {
        Form::Numbered | Form::Vector if !src.is_relative() => {
            out.put_all([opening, &spelling.text, &CHANS[src.chan() as usize]]);
        }
        Form::Bare => {
            out.put_all([opening, &spelling.text]);
        }
        _ => other_source(out.put(opening), spelling, src, index_mode),
    }
    if src.abs {
        out.str("|");
    }
}

#[inline(never)]
fn other_source(out: &mut Sink<'_>, spelling: &Spelling, src: &Src, index_mode: IndexMode) {
    let chan = &CHANS[src.chan() as usize];
    match spelling.form {
        Form::Literal => {
            let out = out.put(&spelling.text).hex(src.value, 8).str(" ");
            match f32::from_bits(src.value) {
                // The hex has the payload.
                nan if nan.is_nan() => out.str_if(nan.is_sign_negative(), "-").str("nan"),
                number => out.short_float(number),
            };
            out.str("]").put(chan)
        }
        Form::Numbered => relative(
            out,
            name_and_number(src.kind()).unwrap_or_default(),
            index_mode,
        )
        .put(chan),
        Form::Vector => out.put(&spelling.text).put(chan),
        Form::Direct => out.put(&spelling.text).str("[").hex(src.value, 8).str("]"),
        Form::Bare | Form::Unnamed => match src.kind() {
            SrcKind::Special(special) if !out.is_plain() => out.put(special.text()),
            _ => out.put(&spelling.text),
        },
    };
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
fn annotate(
    out: &mut Sink<'_>,
    target: Target,
    alu: &Alu,
    slot: Slot,
    bits: &Slot64,
    spare: Option<&[u32; 4]>,
) {
    let (mut annotation, found) = (out.annotation(), u64::from_le_bytes(*bits));
    if let Ok(assumed) = alu.shown(target, slot).encode(target, Alu::is_last(found))
        && assumed != found
    {
        annotation.differences(
            &placed(alu.layouts(target), 0),
            bits,
            &assumed.to_le_bytes(),
        );
    }
    for (name, value) in LITERAL_NAMES.iter().zip(spare.into_iter().flatten()) {
        if *value != 0 {
            annotation.field(name, *value);
        }
    }
}
