//! Constants as numbers.

use half::f16;
use isa_common::Sink;

use super::alu::Source;
use super::letters::{self, Mark};
use crate::op::{AluOp, NumberKind};
use crate::operand::lower::{is_plain_inline, low_bits, sign_extended};
use crate::operand::slots::{bytes_of, ones};
use crate::word::{Constants, IntMod, RegMode, VectorAluSrc};

/// The values that a source takes from the constants, with their place. Gives the bytes shown.
///
/// Mesa's listing shows them after the source's modifier, the lossless one as they are stored.
#[inline(never)]
pub(super) fn values<const BARE: bool>(
    out: &mut Sink<'_>,
    source: &Source,
    constants: &[u8; 16],
) -> u16 {
    let source = if BARE {
        Source {
            mode: RegMode::Bits32,
            src: source.src.bare(),
            ..*source
        }
    } else {
        *source
    };
    let constants = Constants(*constants);
    let Source {
        op,
        mode,
        read,
        src,
    } = source;
    let (size, widened) = (src.element_size(mode), src.expand_mode().widens());
    let (bits, plain) = (u32::from(size) * u8::BITS, out.is_plain());
    let kind = match super::alu::kind(op) {
        NumberKind::Signed if widened && !plain && src.r#mod().int() != IntMod::SignExtend => {
            NumberKind::Unsigned
        }
        kind => kind,
    };
    let (list, mut bytes) = (mode == RegMode::Bits8 || !read.is_power_of_two(), 0);
    out.str(if list { ", <" } else { ", #" });
    // Most lists repeat a value.
    let mut latest = None;
    for slot in ones(read) {
        let element = src.element(mode, slot);
        let raw = constants.get(size, element);
        bytes |= bytes_of(size, element);
        if let Some((value, columns)) = latest.clone() {
            out.str(", ");
            if value == raw && out.repeat(columns) {
                continue;
            }
        }
        let start = out.column();
        match kind {
            _ if mode == RegMode::Bits8 => {
                let [low, high, ..] = raw.to_le_bytes();
                out.str("0x")
                    .upper_hex(low, 1)
                    .str(", 0x")
                    .upper_hex(high, 1);
            }
            NumberKind::Float if plain && bits > u8::BITS => {
                number(out, kind, bits, signed_as(src, bits, raw))
            }
            _ if plain && widened && kind != NumberKind::Float => {
                number(out, kind, 2 * bits, grown(src, bits, raw))
            }
            _ => number(out, kind, bits, raw),
        }
        latest = Some((raw, start..out.column()));
    }
    out.str_if(list, ">");
    if !plain {
        letters::swizzle(out, Mark::At, &source);
    }
    bytes
}

/// An inline constant, with `@inline` where its value alone would go into the constants.
#[inline(never)]
pub(super) fn inline(out: &mut Sink<'_>, op: AluOp, mode: RegMode, value: u16) {
    let bits = mode.bits().max(u16::BITS);
    let signed = i64::from(value.cast_signed());
    out.str(", #");
    match super::alu::kind(op) {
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
