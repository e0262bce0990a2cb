//! Which unit runs each instruction of a group.

use core::hint::select_unpredictable;

use isa_common::lookup;

use super::Group;
use crate::Target;
use crate::op::{AluOp, Slots};
use crate::operand::Chan;

isa_common::table! {
    /// One of the units that run a group's instructions.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Slot {
        X, "x";
        Y, "y";
        Z, "z";
        W, "w";
        /// The scalar unit, which Cayman lacks.
        T, "t";
    }
}

impl From<Chan> for Slot {
    #[inline]
    fn from(chan: Chan) -> Self {
        match chan {
            Chan::X => Self::X,
            Chan::Y => Self::Y,
            Chan::Z => Self::Z,
            Chan::W => Self::W,
        }
    }
}

/// Works out [`Group::slots`], one instruction at a time.
#[derive(Default)]
pub(super) struct SlotPicker {
    /// A bit for each slot.
    taken: u8,
    taken_twice: u8,
}

impl SlotPicker {
    #[inline(always)]
    pub fn pick(&mut self, target: Target, op: AluOp, chan: Chan) -> Slot {
        const T: u8 = 1 << Slot::T as u8;
        /// For each opcode, the slots that send it to t when taken, and those that always do.
        const TO_T: &[[[u8; 2]; AluOp::ALL.len()]; 4] = &lookup!(4, [[0; 2]; _], |class| {
            lookup!(AluOp::ALL.len(), [0; 2], |op| match AluOp::ALL[op].slots(Target::ALL[class]) {
                Some(Slots::Any) => [!T, 0],
                Some(Slots::Scalar) => [0, !T],
                _ => [0, 0],
            })
        });
        let ([if_taken, always], own) = (TO_T[target as usize][op as usize], 1 << chan as u8);
        let in_t = (self.taken & if_taken | always) & own != 0 && target.has_scalar_slot();
        let bit = select_unpredictable(in_t, T, own);
        self.taken_twice |= self.taken & bit;
        self.taken |= bit;
        select_unpredictable(in_t, Slot::T, chan.into())
    }

    /// Whether [`Slot::by_order`] has to decide instead.
    #[inline(always)]
    pub fn has_failed(&self, target: Target) -> bool {
        self.taken_twice != 0 && target.has_scalar_slot()
    }
}

impl Slot {
    /// `heads` has each instruction's opcode and destination channel.
    #[cold]
    pub(super) fn by_order(
        target: Target,
        heads: impl ExactSizeIterator<Item = (AluOp, Chan)>,
    ) -> [Self; Group::MAX] {
        let (mut before, len) = (None, heads.len());
        let mut slots = [Self::T; Group::MAX];
        for (at, (slot, (op, chan))) in slots.iter_mut().zip(heads).enumerate() {
            let own = Self::from(chan);
            let ends_in_t = at + 1 == len && op.slots(target) == Some(Slots::Scalar);
            if before.replace(own).is_none_or(|before| own > before) && !ends_in_t {
                *slot = own;
            }
        }
        slots
    }
}
