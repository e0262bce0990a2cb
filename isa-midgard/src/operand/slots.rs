//! How masks and swizzles name the parts of a register at each width.
//!
//! A *slot* is the least that a mask can enable: a lane, or two lanes of 8 bits. Elements are
//! counted in the same way, so that the code for 16 bits also serves 8.

use gpu_instr::u3;

use isa_common::lookup;

use super::{Lane, Swizzle};
use crate::op::AluOp;
use crate::word::RegMode::{Bits8, Bits16, Bits32, Bits64};
use crate::word::{ExpandMode, RegMode, ShrinkMode, VectorAlu, VectorAluSrc};

const MODES: [RegMode; 4] = [Bits8, Bits16, Bits32, Bits64];

/// The numbers of a mask's set bits, from the lowest.
#[inline]
pub(crate) fn ones(mut mask: u8) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let first = (mask != 0).then_some(mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        first
    })
}

/// The bytes of an element, as one bit each.
#[inline]
pub(crate) const fn bytes_of(size: u8, index: u8) -> u16 {
    (((1u32 << size) - 1) << (size * index % 16)) as u16
}

impl RegMode {
    #[inline]
    pub(crate) const fn slot_count(self) -> u8 {
        [8, 8, 4, 2][self as usize]
    }

    #[inline]
    pub(crate) const fn all_slots(self) -> u8 {
        [0xff, 0xff, 0xf, 0x3][self as usize]
    }

    /// For a reduction, the slots that it reads whatever its mask is.
    #[inline(always)]
    pub(crate) const fn reduced_slots(self, op: AluOp) -> Option<u8> {
        match (op.info().channel_count, self) {
            (None, _) => None,
            (Some(lanes), Bits8) => Some((1 << lanes.div_ceil(2)) - 1),
            (Some(lanes), _) => Some(((1 << lanes) - 1) & self.all_slots()),
        }
    }

    /// The bytes that a slot reads or writes.
    #[inline]
    pub(crate) const fn slot_size(self, half: bool) -> u8 {
        [[2, 2], [2, 1], [4, 2], [8, 4]][self as usize][half as usize]
    }

    /// The slots that a write mask enables, going by the first bit of each.
    #[inline]
    pub(crate) const fn slots_of(self, mask: u8) -> u8 {
        static SLOTS: [[u8; 256]; 4] = lookup!(4, [0; 256], |mode| {
            lookup!(256, 0, |mask| MODES[mode].resample(mask, true))
        });
        SLOTS[self as usize][mask as usize]
    }

    /// The write mask that enables some slots.
    #[inline]
    pub(crate) const fn mask_of(self, slots: u8) -> u8 {
        static MASKS: [[u8; 256]; 4] = lookup!(4, [0; 256], |mode| {
            lookup!(256, 0, |slots| MODES[mode].resample(slots, false))
        });
        MASKS[self as usize][slots as usize]
    }

    const fn resample(self, from: usize, to_slots: bool) -> u8 {
        let per_slot = 8 / self.slot_count();
        let (mut to, mut bit) = (0, 0);
        while bit < 8 {
            let slot = bit / per_slot;
            to |= match to_slots {
                true => (from >> (slot * per_slot) & 1) << slot,
                false => (from >> slot & 1) << bit,
            };
            bit += 1;
        }
        to as u8
    }

    /// The expand modes that this width has, the assembler's first choice first.
    pub(crate) const fn expand_modes(self, widened: bool) -> &'static [ExpandMode] {
        use ExpandMode::*;
        match (self, widened) {
            (Bits8, true) => &[],
            (Bits8 | Bits16, false) => &[RepLow, RepHigh, Passthrough, Swap],
            (Bits16, true) => &[ExpandLow, ExpandHigh, ExpandLowSwap, ExpandHighSwap],
            (Bits32 | Bits64, false) => &[Passthrough],
            (Bits32 | Bits64, true) => &[ExpandLow, ExpandHigh],
        }
    }

    /// An expand mode if this width has it, else the one that it is shown as.
    #[inline]
    pub(crate) fn defined(self, expand: ExpandMode) -> ExpandMode {
        static DEFINED: [[ExpandMode; 8]; 4] = lookup!(4, [ExpandMode::Passthrough; 8], |mode| {
            lookup!(8, ExpandMode::Passthrough, |bits| MODES[mode]
                .nearest(ExpandMode::from_bits(u3::wrapping_new(bits as u8))))
        });
        match self {
            // A caller that knows both then needs no table.
            Bits32 if expand == ExpandMode::Passthrough => expand,
            _ => DEFINED[self as usize][expand as usize],
        }
    }

    const fn nearest(self, expand: ExpandMode) -> ExpandMode {
        use ExpandMode::*;
        match (self, expand) {
            (Bits8, ExpandLow | ExpandHigh | ExpandLowSwap | ExpandHighSwap)
            | (Bits32 | Bits64, RepLow | RepHigh | Swap) => Passthrough,
            (Bits32 | Bits64, ExpandLowSwap) => ExpandLow,
            (Bits32 | Bits64, ExpandHighSwap) => ExpandHigh,
            _ => expand,
        }
    }

    /// The element that selector 0 names, for slots 0 to 3 and for slots 4 to 7.
    #[inline]
    pub(crate) const fn bases(self, expand: ExpandMode) -> [u8; 2] {
        const HALVES: [[u8; 2]; 8] =
            [[0, 4], [0, 0], [4, 4], [4, 0], [0, 4], [8, 12], [4, 0], [12, 8]];
        match (self, expand) {
            (Bits8 | Bits16, _) => HALVES[expand as usize],
            (_, ExpandMode::ExpandHigh) => [self.slot_count(); 2],
            _ => [0; 2],
        }
    }

    /// The expand mode and swizzle under which each of some slots reads a given element.
    #[inline]
    pub(crate) fn select(
        self,
        widened: bool,
        slots: u8,
        elements: [u8; 8],
    ) -> Option<VectorAluSrc> {
        let attempt = |expand: ExpandMode| {
            let (bases, mut chosen) = (self.bases(expand), [0; 4]);
            for slot in ones(slots) {
                let (half, selector) = (usize::from(slot / 4 % 2), usize::from(slot % 4));
                let choice = elements[usize::from(slot % 8)].wrapping_sub(bases[half]);
                let is_shared = half == 1 && slots & (1 << selector) != 0;
                if choice >= self.slot_count().min(4) || (is_shared && chosen[selector] != choice) {
                    return None;
                }
                chosen[selector] = choice;
            }
            Some(self.source_of(expand, chosen, slots))
        };
        self.expand_modes(widened).iter().copied().find_map(attempt)
    }

    /// As [`select`](Self::select), where a slot accepts any element that has, or can get, its value.
    ///
    /// `take` tries an element for a slot and gives the state after that; of the elements that
    /// work, the one that leaves the least `cost` wins.
    pub(crate) fn route<S: Copy>(
        self,
        widened: bool,
        slots: u8,
        start: S,
        take: impl Fn(S, u8, u8) -> Option<S>,
        cost: impl Fn(&S) -> u32,
    ) -> Option<(VectorAluSrc, S)> {
        let selectors = self.slot_count().min(4);

        let attempt = |expand: ExpandMode| {
            let (bases, mut state, mut chosen) = (self.bases(expand), start, [0; 4]);
            for selector in ones(selectors_of(slots)) {
                let sharers = slots & (0x11 << selector);
                let choices = (0..selectors).filter_map(|choice| {
                    let element = |slot| bases[usize::from(slot / 4)] + choice;
                    let taken =
                        ones(sharers).try_fold(state, |s, slot| take(s, slot, element(slot)));
                    Some((choice, taken?))
                });
                (chosen[usize::from(selector)], state) = choices.min_by_key(|(_, s)| cost(s))?;
            }
            Some((self.source_of(expand, chosen, slots), state))
        };
        self.expand_modes(widened).iter().copied().find_map(attempt)
    }

    #[inline]
    fn source_of(self, expand: ExpandMode, chosen: [u8; 4], slots: u8) -> VectorAluSrc {
        let lane = |selector: usize| Lane::ALL[usize::from(chosen[selector] % 4)];
        let filled = Swizzle::of([lane(0), lane(1), lane(2), lane(3)]).filled(selectors_of(slots));
        VectorAluSrc::new().with_expand_mode(expand).with_swizzle(match self {
            Bits64 => Swizzle::of_pairs([filled.x(), filled.y()].map(|lane| lane == Lane::Y)),
            _ => filled,
        })
    }
}

/// The selectors of a swizzle that some slots use. Slots 4 to 7 share those of 0 to 3.
#[inline]
fn selectors_of(slots: u8) -> u8 {
    (slots % 16) | (slots / 16)
}

impl Swizzle {
    /// For 64 bits: each of the two lanes reads the lower or the upper element, as two selectors.
    pub(crate) fn of_pairs(upper: [bool; 2]) -> Self {
        let pair = |upper| [[Lane::X, Lane::Y], [Lane::Z, Lane::W]][usize::from(upper)];
        let [[x, y], [z, w]] = upper.map(pair);
        Self::of([x, y, z, w])
    }

    /// For 64 bits: the two selectors of each lane.
    pub(crate) fn pairs(self) -> [[Lane; 2]; 2] {
        [[self.x(), self.y()], [self.z(), self.w()]]
    }
}

impl VectorAluSrc {
    /// The size of the elements in bytes.
    #[inline]
    pub(crate) fn element_size(self, mode: RegMode) -> u8 {
        mode.slot_size(self.expand_mode().widens())
    }

    /// The element that a slot reads.
    #[inline(always)]
    pub(crate) fn element(self, mode: RegMode, slot: u8) -> u8 {
        let [low, high] = mode.bases(mode.defined(self.expand_mode()));
        let base = if slot < 4 { low } else { high };
        let selector = |lane: u8| self.swizzle().lane(lane) as u8;
        match mode {
            Bits64 => base + selector(2 * slot) / 2,
            _ => base + selector(slot),
        }
    }

    /// The bytes that some slots read.
    pub(crate) fn bytes(self, mode: RegMode, slots: u8) -> u16 {
        let size = self.element_size(mode);
        ones(slots).fold(0, |all, slot| all | bytes_of(size, self.element(mode, slot)))
    }
}

impl VectorAlu {
    /// The slots that are written.
    #[inline]
    pub(crate) fn written_slots(self) -> u8 {
        self.reg_mode().slots_of(self.mask())
    }

    /// The slots whose sources are read.
    #[inline(always)]
    pub(crate) fn read_slots(self, op: AluOp) -> u8 {
        let reduced = self.reg_mode().reduced_slots(op);
        reduced.unwrap_or_else(|| self.written_slots())
    }

    /// The shrink mode if this width has it, else none.
    #[inline]
    pub(crate) fn shrink(self) -> ShrinkMode {
        match self.shrink_mode() {
            Ok(shrink) if self.reg_mode() != Bits8 => shrink,
            _ => ShrinkMode::None,
        }
    }

    /// The bytes that are written.
    pub(crate) fn written_bytes(self) -> u16 {
        let (mode, shrink) = (self.reg_mode(), self.shrink());
        let size = mode.slot_size(shrink != ShrinkMode::None);
        let first = mode.slot_count() * u8::from(shrink == ShrinkMode::Upper);
        ones(self.written_slots()).fold(0, |all, slot| all | bytes_of(size, first + slot))
    }
}
