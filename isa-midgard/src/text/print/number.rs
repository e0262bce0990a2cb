//! Constants as numbers.

use core::hint::select_unpredictable;

use half::f16;
use isa_common::{Sink, Text, texts};

use super::alu::Source;
use super::letters::{self, Mark};
use crate::op::{AluOp, NumberKind};
use crate::operand::lower::{is_plain_inline, low_bits, sign_extended};
use crate::operand::slots::{bytes_of, ones};
use crate::word::{Constants, IntMod, RegMode, VectorAluSrc};

/// The text of the latest constants of 32 bits.
pub(super) type Recent = isa_common::text::Recent<16, 32>;

#[inline(always)]
fn recent_number(out: &mut Sink<'_>, recent: &mut Recent, kind: NumberKind, bits: u32, raw: u64) {
    if bits != u32::BITS {
        return number(out, kind, bits, raw);
    }
    recent.put(out, (kind as u64) << u32::BITS | raw, move |out| number(out, kind, u32::BITS, raw));
}

/// The values that a source takes from the constants, with their place. Gives the bytes shown.
///
/// Mesa's listing shows them after the source's modifier, the lossless one as they are stored.
#[inline(always)]
pub(super) fn values(
    out: &mut Sink<'_>,
    source: Source,
    plain: bool,
    constants: &[u8; 16],
    recent: &mut Recent,
) -> u16 {
    let constants = Constants(*constants);
    let Source { kind, mode, read, src } = source;
    let (size, widened) = (src.element_size(mode), src.expand_mode().widens());
    let bits = u32::from(size) * u8::BITS;
    let kind = match kind {
        NumberKind::Signed if widened && !plain && src.r#mod().int() != IntMod::SignExtend => {
            NumberKind::Unsigned
        }
        kind => kind,
    };
    let (list, mut bytes) = (mode == RegMode::Bits8 || !read.is_power_of_two(), 0);
    out.str(if list { ", <" } else { ", #" });
    for (index, slot) in ones(read).enumerate() {
        let element = src.element(mode, slot);
        let raw = constants.get(size, element);
        bytes |= bytes_of(size, element);
        out.str_if(index > 0, ", ");
        match kind {
            _ if mode == RegMode::Bits8 => {
                let [low, high, ..] = raw.to_le_bytes();
                out.str("0x").upper_hex(low, 1).str(", 0x").upper_hex(high, 1);
            }
            NumberKind::Float if plain && bits > u8::BITS => {
                recent_number(out, recent, kind, bits, signed_as(src, bits, raw))
            }
            _ if plain && widened && kind != NumberKind::Float => {
                number(out, kind, 2 * bits, grown(src, bits, raw))
            }
            _ => recent_number(out, recent, kind, bits, raw),
        }
    }
    out.str_if(list, ">");
    if !plain {
        letters::swizzle(out, Mark::At, plain, source);
    }
    bytes
}

/// What [`inline`] writes for the most usual constants of 32 bits.
#[inline(always)]
pub(super) fn usual_inline(kind: NumberKind, value: u16) -> Option<&'static Text<8>> {
    /// Integers by their low byte, and floats by their high one.
    static USUAL: [[Text<8>; 256]; 2] = [
        texts!(256, |byte| Text::new(", #").and_number(byte)),
        texts!(256, |byte| in_quarters(f16::from_be_bytes([byte as u8, 0]).to_f32_const())),
    ];
    let ([low, high], is_float) = (value.to_le_bytes(), kind == NumberKind::Float);
    let text = &USUAL[usize::from(is_float)][usize::from(low | high)];
    (select_unpredictable(is_float, low, high) == 0 && !text.is_empty()).then_some(text)
}

/// An inline float, if it is a small multiple of a quarter.
const fn in_quarters(value: f32) -> Text<8> {
    let quarters = (4.0 * value.abs()) as usize;
    if quarters >= 4000 || quarters as f32 != 4.0 * value.abs() {
        return Text::EMPTY;
    }
    Text::new(", #")
        .and_if(value.is_sign_negative(), "-")
        .and_number(quarters / 4)
        .and(["", ".25", ".5", ".75"][quarters % 4])
}

/// An inline constant, with `@inline` where its value alone would go into the constants.
#[inline(never)]
pub(super) fn inline(out: &mut Sink<'_>, op: AluOp, mode: RegMode, value: u16) {
    let bits = mode.bits().max(u16::BITS);
    let signed = i64::from(value.cast_signed());
    out.str(", #");
    match op.info().kind {
        NumberKind::Float => number(out, NumberKind::Float, u16::BITS, value.into()),
        NumberKind::Signed => _ = out.signed(signed),
        _ => _ = out.unsigned(low_bits(signed.cast_unsigned(), bits)),
    }
    if !is_plain_inline(op, mode, value) && !out.is_plain() {
        out.str("@inline");
    }
}

#[inline(always)]
fn number(out: &mut Sink<'_>, kind: NumberKind, bits: u32, raw: u64) {
    match (kind, bits) {
        (NumberKind::Float, 16) => out.short_float(f16::from_bits(raw as u16)),
        (NumberKind::Float, 32) => out.short_float(f32::from_bits(raw as u32)),
        (NumberKind::Float, 64) => out.short_float(f64::from_bits(raw)),
        (NumberKind::Signed, _) => out.signed(sign_extended(raw, bits)),
        (NumberKind::Unsigned, _) => out.unsigned(raw),
        (NumberKind::Bitwise | NumberKind::Float, _) => out.str("0x").upper_hex(raw, 1),
    };
}

/// A float after `abs` and `neg`.
fn signed_as(src: VectorAluSrc, bits: u32, raw: u64) -> u64 {
    let (modifier, sign) = (src.r#mod().float(), 1 << (bits - 1));
    let when = |set: bool| if set { sign } else { 0 };
    raw & !when(modifier.abs()) ^ when(modifier.neg())
}

/// An integer of `bits` bits, widened to twice as many.
fn grown(src: VectorAluSrc, bits: u32, raw: u64) -> u64 {
    match src.r#mod().int() {
        IntMod::SignExtend => low_bits(sign_extended(raw, bits).cast_unsigned(), 2 * bits),
        IntMod::ZeroExtend => raw,
        IntMod::Replicate => raw << bits | raw,
        IntMod::LeftShift => raw << bits,
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use isa_common::ListOptions;

    use super::*;

    #[test]
    fn usual_inlines_are_as_formatted() {
        for op in AluOp::ALL.iter().copied() {
            for value in (0..=u8::MAX).map(u16::from).flat_map(|byte| [byte, byte.swap_bytes()]) {
                let (usual, mut text) = (usual_inline(op.info().kind, value), String::new());
                let print = |out: &mut Sink<'_>| inline(out, op, RegMode::Bits32, value);
                Sink::run(&mut text, ListOptions::default(), print).unwrap();
                assert!(usual.is_none_or(|usual| usual.as_str() == text), "{op:?}{text}");
            }
        }
        assert_eq!(usual_inline(NumberKind::Float, 0xbf00).map(Text::as_str), Some(", #-1.75"));
    }
}
