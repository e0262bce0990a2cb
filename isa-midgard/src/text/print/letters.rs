//! Swizzles and masks as letters.

use isa_common::{Sink, Text, lookup, texts};

use super::alu::Source;
use crate::operand::slots::ones;
use crate::operand::{Lane, Swizzle};
use crate::text::names::ELEMENTS;
use crate::word::{ExpandMode, RegMode, ShrinkMode, VectorAlu, VectorAluSrc};

/// How many strings of up to four selectors there are. They are numbered as a tree: string `n`
/// with selector `s` appended is string `4n + s + 1`.
const STRINGS: usize = 341;

/// For each mask and swizzle, the string of the selectors that the mask enables.
static SELECTED: [[u16; 256]; 16] = lookup!(16, [0; 256], |mask| {
    lookup!(256, 0, |swizzle| {
        let (lanes, mut lane, mut string) = (Swizzle::from_bits(swizzle as u8).lanes(), 0, 0);
        while lane < lanes.len() {
            if mask >> lane & 1 != 0 {
                string = 4 * string + lanes[lane] as u16 + 1;
            }
            lane += 1;
        }
        string
    })
});

/// Each string in the letters of each group of four elements.
static SPELLED: [[Text<4>; STRINGS]; 4] = lookup!(4, [Text::EMPTY; STRINGS], |group| {
    let (mut texts, mut string) = ([Text::EMPTY; STRINGS], 1);
    while string < STRINGS {
        texts[string] = texts[(string - 1) / 4].and(letter(4 * group + (string - 1) % 4));
        string += 1;
    }
    texts
});

/// What stands before the letters of a swizzle.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// After a register.
    Dot,
    /// After the values of a constant.
    At,
}

/// By mark: the strings of xyzw or of efgh, after the mark.
static MARKED: [[[Text<8>; STRINGS]; 2]; 2] = lookup!(2, [[Text::EMPTY; STRINGS]; 2], |mark| {
    lookup!(2, [Text::EMPTY; STRINGS], |group| {
        texts!(STRINGS, |string| Text::new([".", "@"][mark]).and(SPELLED[group][string].as_str()))
    })
});

const fn letter(element: usize) -> &'static str {
    ELEMENTS.split_at(element).1.split_at(1).0
}

/// The letter of one of 16 elements.
#[inline]
pub(super) fn element<'s, 'a>(out: &'s mut Sink<'a>, element: u8) -> &'s mut Sink<'a> {
    out.put(&SPELLED[usize::from(element / 4 % 4)][usize::from(element % 4) + 1])
}

/// The letters of the lanes in a mask of four. `first` is 0, 4, 8 or 12.
#[inline(always)]
pub(super) fn quad<'s, 'a>(
    out: &'s mut Sink<'a>,
    swizzle: Swizzle,
    mask: u8,
    first: u8,
) -> &'s mut Sink<'a> {
    out.put(spelled(swizzle, mask, first))
}

/// What [`quad`] writes.
#[inline(always)]
const fn spelled(swizzle: Swizzle, mask: u8, first: u8) -> &'static Text<4> {
    let string = SELECTED[mask as usize % 16][swizzle.to_bits() as usize];
    &SPELLED[first as usize / 4 % 4][string as usize]
}

/// All four letters.
#[inline(always)]
pub(super) fn four(swizzle: Swizzle) -> &'static Text<4> {
    static FOUR: [Text<4>; 256] =
        texts!(256, |bits| *spelled(Swizzle::from_bits(bits as u8), 0xf, 0));
    &FOUR[usize::from(swizzle.to_bits())]
}

/// A dot and all four letters, unless each lane reads its own element.
#[inline]
pub(super) fn unless_identity<'s, 'a>(
    out: &'s mut Sink<'a>,
    swizzle: Swizzle,
    upper: bool,
) -> &'s mut Sink<'a> {
    if swizzle == Swizzle::IDENTITY && !upper {
        return out;
    }
    out.put(marked(Mark::Dot, swizzle, 0xf, upper))
}

/// As [`quad`], after a mark, for elements of 32 bits or the halves of such.
#[inline(always)]
const fn marked(mark: Mark, swizzle: Swizzle, mask: u8, upper: bool) -> &'static Text<8> {
    let string = SELECTED[mask as usize % 16][swizzle.to_bits() as usize];
    &MARKED[mark as usize][upper as usize][string as usize]
}

/// An empty mask: in the lossless listing, and in Mesa's.
pub(super) const NO_LANES: [&str; 2] = [".~", "."];

/// A dot and the lanes that an ALU instruction writes.
#[inline(always)]
pub(super) fn mask(out: &mut Sink<'_>, alu: VectorAlu) {
    let (mode, slots) = (alu.reg_mode(), alu.written_slots());
    let upper = alu.shrink_mode() == Ok(ShrinkMode::Upper);
    let first = mode.slot_count() * u8::from(upper);
    match mode {
        _ if slots == 0 => _ = out.str(NO_LANES[usize::from(out.is_plain())]),
        RegMode::Bits32 => _ = out.put(marked(Mark::Dot, Swizzle::IDENTITY, slots, upper)),
        RegMode::Bits16 => {
            let low = quad(out.str("."), Swizzle::IDENTITY, slots % 16, first);
            quad(low, Swizzle::IDENTITY, slots / 16, first + 4);
        }
        _ => {
            out.str(".");
            ones(slots).for_each(|slot| slot_letters(out, mode, first + slot));
        }
    }
}

fn slot_letters(out: &mut Sink<'_>, mode: RegMode, slot: u8) {
    match mode {
        RegMode::Bits8 => element(element(out, 2 * slot), 2 * slot + 1),
        _ => element(out, slot),
    };
}

/// The elements that an ALU source reads: for the `read` slots if the assembler would choose the
/// others as they are, else for all.
#[inline(always)]
pub(super) fn swizzle(
    out: &mut Sink<'_>,
    mark: Mark,
    plain: bool,
    Source { mode, read, src, .. }: Source,
) {
    if mode != RegMode::Bits32 {
        return other_width(out.put(&MARKED[mark as usize][0][0]), mode, src, read);
    }
    let (shown, upper) =
        (shown(plain, src.swizzle(), read), src.expand_mode() == ExpandMode::ExpandHigh);
    out.put(marked(mark, src.swizzle(), shown, upper));
}

/// The lanes of a 32-bit source whose letters are shown.
#[inline(always)]
const fn shown(plain: bool, swizzle: Swizzle, read: u8) -> u8 {
    let implied = swizzle.filled(read).to_bits() == swizzle.to_bits() && read != 0;
    if implied || plain { read } else { 0xf }
}

/// What [`swizzle`] writes after a register of 32 bits that is not widened.
pub(super) const fn bare_swizzle(plain: bool, read: u8, swizzle: Swizzle) -> Text<8> {
    match swizzle.to_bits() == Swizzle::IDENTITY.to_bits() {
        true => Text::EMPTY,
        false => *marked(Mark::Dot, swizzle, shown(plain, swizzle, read), false),
    }
}

/// What [`mask`] writes for a result of 32 bits that does not shrink.
pub(super) const fn bare_mask(plain: bool, slots: u8) -> Text<8> {
    match slots {
        0 => Text::new(NO_LANES[plain as usize]),
        0xf => Text::EMPTY,
        _ => *marked(Mark::Dot, Swizzle::IDENTITY, slots, false),
    }
}

#[inline(never)]
fn other_width(out: &mut Sink<'_>, mode: RegMode, src: VectorAluSrc, read: u8) {
    let (swizzle, expand) = (src.swizzle(), src.expand_mode());
    let [low, high] = [read % 16, read / 16];
    let implied = match mode {
        _ if read == 0 => false,
        RegMode::Bits64 => read == mode.all_slots() || swizzle.pairs()[0] == swizzle.pairs()[1],
        _ => {
            let ambiguous = matches!(expand, ExpandMode::Passthrough | ExpandMode::Swap);
            swizzle.filled(low | high) == swizzle && (low != 0 && high != 0 || !ambiguous)
        }
    };
    let shown = if implied || out.is_plain() { read } else { mode.all_slots() };
    if mode == RegMode::Bits16 {
        let [low, high] = mode.bases(expand);
        quad(quad(out, swizzle, shown % 16, low), swizzle, shown / 16, high);
        return;
    }
    for slot in ones(shown) {
        if mode == RegMode::Bits8 || expand.widens() {
            slot_letters(out, mode, src.element(mode, slot));
            continue;
        }
        match swizzle.pairs()[usize::from(slot % 2)] {
            [Lane::X, Lane::Y] => out.str("X"),
            [Lane::Z, Lane::W] => out.str("Y"),
            [first, second] => out.str("[").put(first.text()).put(second.text()).str("]"),
        };
    }
}
