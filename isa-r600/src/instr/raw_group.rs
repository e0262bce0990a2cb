//! Finds an ALU group in a clause's bytes.

use gpu_instr::u13;
use isa_common::lookup;

use super::codec::{join, split};
use super::literals::literal_slots;
use super::slot::SlotPicker;
use super::{Alu, Group, Slot, Slot64};
use crate::operand::{AluSrc, Origin, Src};
use crate::word::{AluWord0, AluWord1Op3};
use crate::{AluOp, Target};

/// A group's bits. Every instruction of it decodes.
pub(crate) struct RawGroup<'a> {
    pub instrs: &'a [Slot64],
    /// Each instruction's opcode and slot.
    pub heads: &'a [(AluOp, Slot)],
    pub pool: Pool<'a>,
}

/// Room for [`RawGroup::heads`].
pub(crate) type Heads = [(AluOp, Slot); Group::MAX];

/// The literals after a group's instructions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pool<'a> {
    slots: &'a [Slot64],
    /// A bit for each channel that a source reads.
    is_read: u8,
}

impl Pool<'_> {
    /// A source's value, or 0 if it reads none of these.
    #[inline(always)]
    pub fn value(&self, src: Src) -> u32 {
        src.literal_chan().map_or(0, |chan| self.get(chan as usize))
    }

    #[inline(always)]
    fn get(&self, chan: usize) -> u32 {
        self.slots
            .as_flattened()
            .as_chunks()
            .0
            .get(chan)
            .map_or(0, |dword| u32::from_le_bytes(*dword))
    }

    /// What they hold that no source reads.
    #[inline(always)]
    pub fn spare(&self) -> [u32; 4] {
        let unread = |chan: usize| self.get(chan) * u32::from(self.is_read & 1 << chan == 0);
        match self.slots.len() {
            0 => [0; 4],
            1 => [unread(0), unread(1), 0, 0],
            _ => core::array::from_fn(unread),
        }
    }

    #[inline(always)]
    pub fn has_spare(&self) -> bool {
        self.spare().iter().fold(0, |any, dword| any | dword) != 0
    }
}

/// The three words that can be sources, whatever the form.
#[inline(always)]
pub(crate) fn source_words(bits: u64) -> [AluSrc; 3] {
    let [low, high] = split(bits);
    let word0 = AluWord0::from_bits(low);
    [word0.src0(), word0.src1(), AluWord1Op3::from_bits(high).src2()]
}

/// The bits of the sources that an opcode reads.
#[inline(always)]
pub(crate) const fn source_bits(op: AluOp) -> u64 {
    const BY_COUNT: [u64; 4] = {
        let all = AluSrc::from_bits(u13::MAX);
        let one = AluWord0::new().with_src0(all);
        let (two, third) =
            (one.with_src1(all).to_bits(), AluWord1Op3::new().with_src2(all).to_bits());
        [0, join([one.to_bits(), 0]), join([two, 0]), join([two, third])]
    };
    BY_COUNT[op.info().sources as usize % BY_COUNT.len()]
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
    pub const ROOM: Heads = [(AluOp::Nop, Slot::T); Group::MAX];

    /// The group at the start of `slots`, if there is a whole one.
    #[inline(always)]
    pub fn find(target: Target, slots: &'a [Slot64], heads: &'a mut Heads) -> Option<Self> {
        let chan = |bits: u64| AluWord1Op3::from_bits(split(bits)[1]).dst_chan();
        let (mut picker, mut len, mut is_read) = (SlotPicker::default(), 0, 0);
        loop {
            let bits = u64::from_le_bytes(*slots.get(len)?);
            let op = AluOp::decode(target, bits)?;
            *heads.get_mut(len)? = (op, picker.pick(target, op, chan(bits)));
            for word in source_words(bits & source_bits(op)) {
                is_read |= literal_bit(target, word);
            }
            len += 1;
            if Alu::is_last(bits) {
                break;
            }
        }
        let ((instrs, rest), heads) = (slots.split_at_checked(len)?, heads.get_mut(..len)?);
        if picker.has_failed(target) {
            let chans = instrs.iter().map(|bits| chan(u64::from_le_bytes(*bits)));
            let by_order = Slot::by_order(target, heads.iter().map(|(op, _)| *op).zip(chans));
            heads.iter_mut().zip(by_order).for_each(|((_, slot), by_order)| *slot = by_order);
        }
        Some(Self {
            instrs,
            heads,
            pool: Pool { slots: rest.get(..literal_slots(is_read))?, is_read },
        })
    }

    /// Its slots, with those of the literals.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.instrs.len() + self.pool.slots.len()
    }

    /// One of its instructions, with its literals.
    #[inline(always)]
    pub fn decode(&self, target: Target, index: usize) -> Alu {
        let alu = Alu::decode(target, u64::from_le_bytes(self.instrs[index]));
        let mut alu = alu.expect("`find` has decoded its opcode");
        if alu.origins() & Origin::Pooled as u8 != 0 {
            for src in &mut alu.src {
                src.value = self.pool.value(*src);
            }
        }
        alu
    }
}
