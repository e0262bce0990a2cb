//! Prints ALU instructions.

use isa_common::text::FieldNames;
use isa_common::{Sink, Text, texts};

use crate::instr::{ALU_WORDS, Slot, Slot64};
use crate::op::AluFlags;
use crate::operand::{
    AluSrc, BankSwizzle, Chan, IndexMode, MovaDst, Omod, PredSel, Reg, Src, SrcKind,
};
use crate::target::per_class;
use crate::text::hidden::LITERAL_NAMES;
use crate::text::spelling::{Form, name_and_number, register, spelling, spellings};
use crate::{Alu, AluOp, Target};

/// The columns of the opcode, the destination and the bank swizzle.
const OP_COLUMN: usize = 15;
const DST_COLUMN: usize = 34;
const SWIZZLE_COLUMN: usize = 63;
const BLANKS: &str = "                    ";

pub(super) static CHANS: [Text<2>; 4] =
    texts!(4, |chan| Text::new(".").and(Chan::ALL[chan].name()));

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
pub(super) static PADDED_OPS: [Text<32>; AluOp::ALL.len()] = texts!(AluOp::ALL.len(), |op| {
    let name = AluOp::ALL[op].name();
    let blanks = (DST_COLUMN - OP_COLUMN - 1).saturating_sub(name.len());
    Text::new(name).and(BLANKS.split_at(blanks + 1).0)
});

/// What stands before a source's name, by whether it is the first, negated and absolute.
static OPENINGS: [Text<8>; 8] = texts!(8, |n| Text::new(", ")
    .and_if(n % 2 == 1, " ")
    .and_if(n / 2 % 2 == 1, "-")
    .and_if(n / 4 == 1, "|"));

pub(super) static FIELD_NAMES: [FieldNames; ALU_WORDS.len()] = {
    let mut names = [const { FieldNames::new(ALU_WORDS[0]) }; _];
    let mut form = 1;
    while form < names.len() {
        names[form] = FieldNames::new(ALU_WORDS[form]);
        form += 1;
    }
    names
};

/// `lead` is the group's number or blanks, and `spare` is the literals that nothing reads.
#[inline(never)]
pub(in crate::text) fn alu(
    out: &mut Sink<'_>,
    target: Target,
    lead: &Text<8>,
    bits: &Slot64,
    slot: Slot,
    literals: &[u32; 4],
    spare: Option<&[u32; 4]>,
) {
    let Some(alu) = Alu::decode(target, u64::from_le_bytes(*bits)) else {
        return;
    };
    let flags = usize::from(alu.update_exec_mask) + 2 * usize::from(alu.update_pred);
    out.put_all([lead, prefix(flags, alu.pred_sel, slot)]).put(alu.op.text());
    out.put_if(alu.omod != Omod::Off, alu.omod.text());
    out.str_if(alu.clamp, "_sat").pad_to(DST_COLUMN);
    match alu.dst.reg {
        reg if alu.dst.write && reg.rel() => relative(out, register(reg), alu.index_mode),
        reg => out.put(destination(target, alu.dst.write, reg)),
    };
    out.put(&CHANS[alu.dst.chan as usize]);
    for (at, src) in alu.sources().iter().enumerate() {
        source(out, target, src.word, src.abs, at == 0, alu.index_mode, literals);
    }
    let has_name = alu.bank_swizzle.is_none_or(|swizzle| bank_swizzle(out, swizzle, slot));
    if target == Target::Cayman && alu.op.is(AluFlags::MOVA) {
        match MovaDst::ALL.get(usize::from(alu.mova_dst)) {
            Some(dst) => out.str(" ").put(dst.text()),
            None => out.str(" MOVA_DST:").unsigned(alu.mova_dst),
        };
    }
    if alu.idx_offset.get() != 0 {
        out.str(" IDX_OFFSET:").unsigned(alu.idx_offset);
    }
    if !has_name || spare.is_some() || alu.may_hide(target) {
        annotate(out, target, slot, bits, spare);
    }
}

/// `flags` has the execute mask's in bit 0 and the predicate's in bit 1.
#[inline(always)]
pub(super) fn prefix(flags: usize, pred_sel: PredSel, slot: Slot) -> &'static Text<8> {
    &PREFIXES[flags + 4 * pred_sel as usize + 16 * slot as usize]
}

/// A destination that is not relative, without its channel.
#[inline(always)]
pub(super) fn destination(target: Target, writes: bool, reg: Reg) -> &'static Text {
    if writes {
        &spellings(target)[usize::from(reg.gpr())].text
    } else {
        &const { Text::new("__") }
    }
}

/// Says whether the swizzle has a name in this slot. The first is not printed.
#[inline(always)]
pub(super) fn bank_swizzle(out: &mut Sink<'_>, swizzle: BankSwizzle, slot: Slot) -> bool {
    swizzle == BankSwizzle::Vec012 || {
        let name = swizzle.name(slot == Slot::T).and_then(|name| name.get(.."VEC_012".len()));
        name.map(|name| out.pad_to(SWIZZLE_COLUMN).str(" ").str(name)).is_some()
    }
}

#[inline(always)]
pub(super) fn source(
    out: &mut Sink<'_>,
    target: Target,
    word: AluSrc,
    abs: bool,
    is_first: bool,
    index_mode: IndexMode,
    literals: &[u32; 4],
) {
    let spelling = spelling(target, word);
    let opening =
        &OPENINGS[usize::from(is_first) + 2 * usize::from(word.neg()) + 4 * usize::from(abs)];
    match spelling.form {
        Form::Numbered | Form::Vector if !word.rel() => {
            out.burst(
                #[inline(always)]
                |line| {
                    line.put(opening).put(&spelling.text).put(&CHANS[word.chan() as usize]);
                },
            );
        }
        Form::Bare => {
            out.burst(
                #[inline(always)]
                |line| {
                    line.put(opening).put(&spelling.text);
                },
            );
        }
        _ => other_source(out.put(opening), target, word, index_mode, literals),
    }
    if abs {
        out.str("|");
    }
}

#[inline(never)]
fn other_source(
    out: &mut Sink<'_>,
    target: Target,
    word: AluSrc,
    index_mode: IndexMode,
    literals: &[u32; 4],
) {
    let (src, spelling) = (Src::from_word(target, word, false), spelling(target, word));
    let value = src.literal_in_pool(literals);
    let chan = &CHANS[src.chan() as usize];
    match spelling.form {
        Form::Literal => {
            let out = out.put(&spelling.text).hex(value, 8).str(" ");
            match f32::from_bits(value) {
                // The hex has the payload.
                nan if nan.is_nan() => out.str_if(nan.is_sign_negative(), "-").str("nan"),
                number => out.short_float(number),
            };
            out.str("]").put(chan)
        }
        Form::Numbered => {
            relative(out, name_and_number(src.kind()).unwrap_or_default(), index_mode).put(chan)
        }
        Form::Vector => out.put(&spelling.text).put(chan),
        Form::Direct => out.put(&spelling.text).str("[").hex(value, 8).str("]"),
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
    let is_global = matches!(mode, IndexMode::Global | IndexMode::GlobalArX | IndexMode::Reserved);
    out.str(name).str_if(is_global, "G").str("[").unsigned(number);
    out.str_if(matches!(mode, IndexMode::ArX | IndexMode::GlobalArX), "+AR");
    out.str_if(mode == IndexMode::Loop, "+AL");
    // Mesa prints nothing for the other channels of the address register, which R600 and R700 have.
    if matches!(mode, IndexMode::ArY | IndexMode::ArZ | IndexMode::ArW) {
        out.str("+AR").put(&CHANS[mode as usize]);
    }
    out.str("]")
}

#[inline(never)]
pub(super) fn annotate(
    out: &mut Sink<'_>,
    target: Target,
    slot: Slot,
    bits: &Slot64,
    spare: Option<&[u32; 4]>,
) {
    if out.is_plain() {
        return;
    }
    let (mut annotation, found) = (out.annotation(), u64::from_le_bytes(*bits));
    per_class!(target, |target| {
        if let Some(alu) = Alu::decode(target, found)
            && let Ok(assumed) = alu.shown(target, slot).encode(target, Alu::is_last(found))
        {
            annotation.differences_in(&FIELD_NAMES[alu.op.words(target)], found, assumed);
        }
    });
    for (name, value) in LITERAL_NAMES.iter().zip(spare.into_iter().flatten()) {
        if *value != 0 {
            annotation.field(name, *value);
        }
    }
}
