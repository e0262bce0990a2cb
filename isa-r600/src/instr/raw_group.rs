//! Finds an ALU group in a clause's bytes.

use arrayvec::ArrayVec;

use super::codec::split;
use super::{Alu, Group, Slot64};
use crate::operand::{Chan, Origin};
use crate::{AluOp, Target};

/// A group's bits. Every instruction of it decodes.
pub(crate) struct RawGroup<'a> {
    pub instrs: &'a [Slot64],
    /// What decides the slots: each instruction's opcode and destination channel.
    pub heads: ArrayVec<(AluOp, Chan), { Group::MAX }>,
    pub literals: [u32; 4],
    /// What the literals hold that no source reads.
    pub spare: [u32; 4],
    /// Its slots, with those of the literals.
    pub size: usize,
}

impl<'a> RawGroup<'a> {
    /// The group at the start of `slots`, if there is a whole one.
    #[inline(always)]
    pub fn find(target: Target, slots: &'a [Slot64]) -> Option<Self> {
        let mut heads = ArrayVec::new();
        let (mut is_read, mut pairs) = ([false; 4], 0);
        loop {
            let bits = u64::from_le_bytes(*slots.get(heads.len())?);
            // The compiler drops the decoding of all that isn't asked for here.
            let alu = Alu::decode(target, bits)?;
            heads.try_push((alu.op, alu.dst.chan)).ok()?;
            if alu.origins() & Origin::Pooled as u8 != 0 {
                for chan in alu.src.into_iter().filter_map(|src| src.literal_chan()) {
                    is_read[chan as usize] = true;
                    pairs = pairs.max(chan as usize / 2 + 1);
                }
            }
            if Alu::is_last(bits) {
                break;
            }
        }
        let (instrs, rest) = slots.split_at_checked(heads.len())?;
        let (mut literals, mut spare) = ([0; 4], [0; 4]);
        if pairs > 0 {
            for (pair, slot) in literals.as_chunks_mut().0.iter_mut().zip(rest.get(..pairs)?) {
                *pair = split(u64::from_le_bytes(*slot));
            }
            spare = core::array::from_fn(|chan| if is_read[chan] { 0 } else { literals[chan] });
        }
        Some(Self { instrs, heads, literals, spare, size: instrs.len() + pairs })
    }
}
