//! Finds an ALU group in a clause's bytes.

use gpu_instr::u13;
use isa_common::lookup;

use super::codec::split;
use super::group::SlotPicker;
use super::{Alu, Group, Slot, Slot64};
use crate::operand::{AluSrc, Chan, Origin, Src};
use crate::word::{AluWord0, AluWord1Op3};
use crate::{AluOp, Target};

/// A group's bits. Every instruction of it decodes.
pub(crate) struct RawGroup<'a> {
    pub instrs: &'a [Slot64],
    pub ops: [AluOp; Group::MAX],
    pub slots: [Slot; Group::MAX],
    pub literals: [u32; 4],
    /// What the literals hold that no source reads.
    pub spare: [u32; 4],
    /// Its slots, with those of the literals.
    pub size: usize,
}

/// The three words that can be sources, whatever the form.
#[inline(always)]
pub(crate) fn source_words(bits: u64) -> [AluSrc; 3] {
    let [low, high] = split(bits);
    let word0 = AluWord0::from_bits(low);
    [word0.src0(), word0.src1(), AluWord1Op3::from_bits(high).src2()]
}

/// The literal that a source reads, as one bit for each channel.
#[inline(always)]
fn literal_bit(target: Target, word: AluSrc) -> u8 {
    const WORDS: usize = u13::MAX.get() as usize + 1;
    const fn table(target: Target) -> [u8; WORDS] {
        lookup!(WORDS, 0, |bits| {
            let word = AluSrc::from_bits(u13::wrapping_new(bits as u16));
            match Src::from_word(target, word, false).literal_chan() {
                Some(chan) => 1 << chan as u8,
                None => 0,
            }
        })
    }
    static OLD: [u8; WORDS] = table(Target::R700);
    static NEW: [u8; WORDS] = table(Target::Evergreen);
    (if target.since_evergreen() { &NEW } else { &OLD })[usize::from(word.to_bits())]
}

impl<'a> RawGroup<'a> {
    /// The group at the start of `slots`, if there is a whole one.
    #[inline(always)]
    pub fn find(target: Target, slots: &'a [Slot64]) -> Option<Self> {
        let chan = |bits: u64| AluWord1Op3::from_bits(split(bits)[1]).dst_chan();
        let (mut ops, mut picker) = ([AluOp::Nop; Group::MAX], SlotPicker::default());
        let (mut units, mut len, mut is_read) = ([Slot::T; Group::MAX], 0, 0);
        loop {
            let bits = u64::from_le_bytes(*slots.get(len)?);
            let op = AluOp::decode(target, bits)?;
            *ops.get_mut(len)? = op;
            units[len] = picker.pick(target, op, chan(bits));
            for (at, word) in (0..).zip(source_words(bits)) {
                is_read |= literal_bit(target, word) * u8::from(at < op.info().sources);
            }
            len += 1;
            if Alu::is_last(bits) {
                break;
            }
        }
        let (instrs, rest) = slots.split_at_checked(len)?;
        if picker.has_failed(target) {
            let chans = instrs.iter().map(|bits| chan(u64::from_le_bytes(*bits)));
            units = Slot::by_order(target, ops.into_iter().zip(chans));
        }
        let (mut literals, mut spare, mut pairs) = ([0; 4], [0; 4], 0);
        if is_read != 0 {
            pairs = 1 + usize::from(is_read >= 1 << Chan::Z as u8);
            let pair = |at: usize| Some(split(u64::from_le_bytes(*rest.get(at)?)));
            let ([x, y], [z, w]) = (pair(0)?, if pairs > 1 { pair(1)? } else { [0; 2] });
            literals = [x, y, z, w];
            spare =
                core::array::from_fn(|chan| literals[chan] * u32::from(is_read & 1 << chan == 0));
        }
        Some(Self { instrs, ops, slots: units, literals, spare, size: len + pairs })
    }

    /// Its instructions, with their literals.
    #[inline(always)]
    pub fn decoded(&self, target: Target) -> impl Iterator<Item = Alu> {
        self.instrs.iter().map(
            #[inline(always)]
            move |bits| {
                let mut alu = Alu::decode(target, u64::from_le_bytes(*bits)).unwrap_or(Alu::NOP);
                if alu.origins() & Origin::Pooled as u8 != 0 {
                    for src in &mut alu.src {
                        src.value = src.literal_in_pool(&self.literals);
                    }
                }
                alu
            },
        )
    }
}
