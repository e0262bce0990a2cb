//! Prints ALU instructions.

use core::hint::select_unpredictable;

use isa_common::text::{FieldNames, Recent};
use isa_common::{Sink, Text, texts};

use super::usual::usual;
use crate::instr::{ALU_WORDS, Pool, Slot};
use crate::op::AluFlags;
use crate::operand::{AluSrc, BankSwizzle, IndexMode, MovaDst, Omod, PredSel, Src, SrcKind};
use crate::target::per_class;
use crate::text::hidden::LITERAL_NAMES;
use crate::text::spelling::{CHANS, Form, Spelling, name_and_number, register, spelling};
use crate::{Alu, AluOp, Target};

/// The columns of the opcode, the destination and the bank swizzle.
const OP_COLUMN: usize = 15;
const DST_COLUMN: usize = 34;
const SWIZZLE_COLUMN: usize = 63;
const BLANKS: &str = "                    ";

/// The destinations that are not written.
static UNWRITTEN: [Text; 4] = texts!(4, |chan| Text::new("__").and(CHANS[chan].as_str()));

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

/// What stands before a source's name, by whether it is negated, absolute, the first and unread.
static OPENINGS: [Text<8>; 16] = texts!(16, |n| match n / 8 {
    0 =>
        Text::new(", ").and_if(n / 4 == 1, " ").and_if(n % 2 == 1, "-").and_if(n / 2 % 2 == 1, "|"),
    _ => Text::EMPTY,
});

static FIELD_NAMES: [FieldNames; ALU_WORDS.len()] = {
    let mut names = [const { FieldNames::new(ALU_WORDS[0]) }; _];
    let mut form = 1;
    while form < names.len() {
        names[form] = FieldNames::new(ALU_WORDS[form]);
        form += 1;
    }
    names
};

/// The text of literals, by their bits.
pub(in crate::text) type Literals = Recent<32, 64>;

/// What an instruction's text needs from its group and its listing.
pub(in crate::text) struct Context<'a> {
    /// The group's number, or blanks.
    pub lead: [&'a Text<8>; 2],
    pub slot: Slot,
    pub pool: &'a Pool<'a>,
    /// Whether the pool has a literal that nothing reads.
    pub has_spare: bool,
    pub literals: &'a mut Literals,
}

/// `op` is the opcode in `bits`.
#[inline(always)]
pub(in crate::text) fn alu(
    out: &mut Sink<'_>,
    target: Target,
    op: AluOp,
    bits: u64,
    context: Context<'_>,
) {
    let slot = context.slot;
    match usual(target, op, bits).filter(|_| !context.has_spare) {
        Some(alu) => {
            if text::<true>(out, target, &alu, context) {
                annotate(out, target, slot, bits, None);
            }
        }
        None => any_alu(out, target, bits, context),
    }
}

#[inline(never)]
fn any_alu(out: &mut Sink<'_>, target: Target, bits: u64, context: Context<'_>) {
    let Some(alu) = Alu::decode(target, bits) else {
        return;
    };
    // The last instruction carries the literals that nothing reads.
    let (slot, spare) =
        (context.slot, (context.has_spare && Alu::is_last(bits)).then_some(context.pool));
    let may_hide = text::<false>(out, target, &alu, context);
    if target == Target::Cayman && alu.op.is(AluFlags::MOVA) {
        match MovaDst::ALL.get(usize::from(alu.mova_dst)) {
            Some(dst) => out.str(" ").put(dst.text()),
            None => out.str(" MOVA_DST:").unsigned(alu.mova_dst),
        };
    }
    if alu.idx_offset.get() != 0 {
        out.str(" IDX_OFFSET:").unsigned(alu.idx_offset);
    }
    if may_hide || spare.is_some() || alu.may_hide(target) {
        annotate(out, target, slot, bits, spare);
    }
}

/// Writes all up to the bank swizzle. Says whether that may hide bits of an operand or the swizzle.
#[inline(always)]
fn text<const IS_USUAL: bool>(
    out: &mut Sink<'_>,
    target: Target,
    alu: &Alu,
    context: Context<'_>,
) -> bool {
    let Context { lead: [thousands, units], slot, pool, literals, .. } = context;
    let flags = usize::from(alu.update_exec_mask) + 2 * usize::from(alu.update_pred);
    let prefix = &PREFIXES[flags + 4 * alu.pred_sel as usize + 16 * slot as usize];
    out.burst(
        #[inline(always)]
        |line| {
            line.put(thousands).put(units).put(prefix);
            if IS_USUAL {
                line.put(&PADDED_OPS[alu.op as usize])
            } else {
                line.put(alu.op.text())
            };
        },
    );
    if !IS_USUAL {
        out.put_if(alu.omod != Omod::Off, alu.omod.text());
        out.str_if(alu.clamp, "_sat").pad_to(DST_COLUMN);
    }
    let (dst, chan) = (alu.dst.reg, alu.dst.chan);
    if alu.dst.write && dst.rel() {
        relative(out, register(dst), alu.index_mode).put(&CHANS[chan as usize]);
    } else {
        let name = &spelling(target, Src::from(dst.chan(chan)).word).text;
        out.put(select_unpredictable(alu.dst.write, name, &UNWRITTEN[chan as usize]));
    }
    let mut hidden = u16::from(dst.to_bits() * u8::from(!alu.dst.write));
    hidden |= source(out, target, alu, 0, pool, literals);
    hidden |= source(out, target, alu, 1, pool, literals);
    if alu.source_count > 2 {
        hidden |= source(out, target, alu, 2, pool, literals);
    }
    !bank_swizzle(out, alu.bank_swizzle.unwrap_or(BankSwizzle::Vec012), slot) || hidden != 0
}

/// Says whether the swizzle has a name in this slot. The first is not printed.
#[inline(always)]
fn bank_swizzle(out: &mut Sink<'_>, swizzle: BankSwizzle, slot: Slot) -> bool {
    swizzle == BankSwizzle::Vec012 || {
        let name = swizzle.name(slot == Slot::T).and_then(|name| name.get(.."VEC_012".len()));
        name.map(|name| out.pad_to(SWIZZLE_COLUMN).str(" ").str(name)).is_some()
    }
}

/// Writes a source, or nothing if it is not read, and returns its bits that the text may not show.
///
/// Which sources are read and what they are is hard to predict, so tables stand in for branches.
#[inline(always)]
fn source(
    out: &mut Sink<'_>,
    target: Target,
    alu: &Alu,
    at: u8,
    pool: &Pool<'_>,
    literals: &mut Literals,
) -> u16 {
    let (Src { word, abs, .. }, is_read) = (alu.src[usize::from(at)], at < alu.source_count);
    let spelling = select_unpredictable(is_read, spelling(target, word), &Spelling::NONE);
    let modifiers = usize::from(word.neg()) + 2 * usize::from(abs);
    let opening = &OPENINGS[modifiers + 4 * usize::from(at == 0) + 8 * usize::from(!is_read)];
    if matches!(spelling.form, Form::Numbered | Form::Vector | Form::Bare)
        && !(word.rel() && is_read)
    {
        out.burst(
            #[inline(always)]
            |line| {
                line.put(opening).put(&spelling.text);
            },
        );
    } else if spelling.form == Form::Literal {
        let value = pool.value(Src::literal_in(word.chan(), 0));
        literals.put(out.put(opening), value.into(), move |out| literal(out, value));
        out.put(&CHANS[word.chan() as usize]);
    } else {
        other_source(out.put(opening), target, word, alu.index_mode, pool);
    }
    if abs && is_read {
        out.str("|");
    }
    word.to_bits().get() & spelling.hidden.to_bits().get()
}

fn literal(out: &mut Sink<'_>, value: u32) {
    out.str("[0x").hex(value, 8).str(" ");
    match f32::from_bits(value) {
        // The hex has the payload.
        nan if nan.is_nan() => out.str_if(nan.is_sign_negative(), "-").str("nan"),
        number => out.short_float(number),
    };
    out.str("]");
}

#[inline(never)]
fn other_source(
    out: &mut Sink<'_>,
    target: Target,
    word: AluSrc,
    index_mode: IndexMode,
    pool: &Pool<'_>,
) {
    let (src, spelling) = (Src::from_word(target, word, false), spelling(target, word));
    let chan = &CHANS[src.chan() as usize];
    match spelling.form {
        Form::Numbered => {
            relative(out, name_and_number(src.kind()).unwrap_or_default(), index_mode).put(chan)
        }
        Form::Direct => out.put(&spelling.text).str("[").hex(pool.value(src), 8).str("]"),
        Form::Unnamed
            if let SrcKind::Special(special) = src.kind()
                && !out.is_plain() =>
        {
            out.put(special.text())
        }
        _ => out.put(&spelling.text),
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
fn annotate(out: &mut Sink<'_>, target: Target, slot: Slot, found: u64, pool: Option<&Pool<'_>>) {
    if out.is_plain() {
        return;
    }
    let mut annotation = out.annotation();
    per_class!(target, |target| {
        if let Some(alu) = Alu::decode(target, found)
            && let Ok(assumed) = alu.shown(target, slot).encode(target, Alu::is_last(found))
        {
            annotation.differences_in(&FIELD_NAMES[alu.op.words(target)], found, assumed);
        }
    });
    for (name, value) in LITERAL_NAMES.iter().zip(pool.into_iter().flat_map(Pool::spare)) {
        if value != 0 {
            annotation.field(name, value);
        }
    }
}
