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
pub(crate) fn ones(mut mask: u8) -> impl Iterator<Item = u8> + Clone {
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
    pub(crate) const fn defined(self, expand: ExpandMode) -> ExpandMode {
        static DEFINED: [[ExpandMode; 8]; 4] = lookup!(4, [ExpandMode::Passthrough; 8], |mode| {
            lookup!(8, ExpandMode::Passthrough, |bits| MODES[mode]
                .nearest(ExpandMode::from_bits(u3::wrapping_new(bits as u8))))
        });
        match self {
            // A caller that knows both then needs no table.
            Bits32 if matches!(expand, ExpandMode::Passthrough) => expand,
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

    /// The expand mode and swizzle under which each of some slots reads its element.
    #[inline(always)]
    pub(crate) fn select(
        self,
        widened: bool,
        slots: u8,
        elements: impl Iterator<Item = (u8, u8)> + Clone,
    ) -> Option<VectorAluSrc> {
        'modes: for &expand in self.expand_modes(widened) {
            let ([low, high], mut chosen) = (self.bases(expand), Swizzle::new());
            for (slot, element) in elements.clone() {
                let (is_high, selector) = (self.slot_count() > 4 && slot >= 4, slot % 4);
                let choice = element.wrapping_sub(if is_high { high } else { low });
                let is_shared = is_high && slots & (1 << selector) != 0;
                if choice >= self.slot_count().min(4)
                    || (is_shared && chosen.lane(selector) as u8 != choice)
                {
                    continue 'modes;
                }
                chosen = chosen.choosing(selector, choice);
            }
            return Some(self.source_of(expand, chosen, slots));
        }
        None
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
            let (bases, mut state, mut chosen) = (self.bases(expand), start, Swizzle::new());
            for selector in ones(selectors_of(slots)) {
                let sharers = slots & (0x11 << selector);
                let choices = (0..selectors).filter_map(|choice| {
                    let element = |slot| bases[usize::from(slot / 4)] + choice;
                    let taken =
                        ones(sharers).try_fold(state, |s, slot| take(s, slot, element(slot)));
                    Some((choice, taken?))
                });
                let (choice, taken) = choices.min_by_key(|(_, s)| cost(s))?;
                (chosen, state) = (chosen.choosing(selector, choice), taken);
            }
            Some((self.source_of(expand, chosen, slots), state))
        };
        self.expand_modes(widened).iter().copied().find_map(attempt)
    }

    #[inline(always)]
    fn source_of(self, expand: ExpandMode, chosen: Swizzle, slots: u8) -> VectorAluSrc {
        let filled = chosen.filled(selectors_of(slots));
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
    /// Sets a selector that is x, or has that choice already.
    #[inline(always)]
    fn choosing(self, selector: u8, choice: u8) -> Self {
        static ONLY: [[Swizzle; 4]; 4] = lookup!(4, [Swizzle::new(); 4], |selector| {
            lookup!(4, Swizzle::new(), |choice| {
                let mut lanes = [Lane::X; 4];
                lanes[selector] = Lane::ALL[choice];
                Swizzle::of(lanes)
            })
        });
        let only = ONLY[usize::from(selector % 4)][usize::from(choice % 4)];
        Self::from_bits(self.to_bits() | only.to_bits())
    }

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
    pub(crate) const fn element_size(self, mode: RegMode) -> u8 {
        mode.slot_size(self.expand_mode().widens())
    }

    /// The element that a slot reads.
    #[inline(always)]
    pub(crate) const fn element(self, mode: RegMode, slot: u8) -> u8 {
        let [low, high] = mode.bases(mode.defined(self.expand_mode()));
        let base = if slot < 4 { low } else { high };
        match mode {
            Bits64 => base + self.swizzle().lane(2 * slot) as u8 / 2,
            _ => base + self.swizzle().lane(slot) as u8,
        }
    }

    /// The bytes that some slots read.
    #[inline(always)]
    pub(crate) fn bytes(self, mode: RegMode, slots: u8) -> u16 {
        static WORDS: [[u16; 256]; 16] = lookup!(16, [0; 256], |slots| {
            lookup!(256, 0, |swizzle| {
                let src = VectorAluSrc::new().with_swizzle(Swizzle::from_bits(swizzle as u8));
                src.gather(Bits32, slots as u8)
            })
        });
        match (mode, self.expand_mode()) {
            (Bits32, ExpandMode::Passthrough) => {
                WORDS[usize::from(slots % 16)][usize::from(self.swizzle().to_bits())]
            }
            _ => self.gather(mode, slots),
        }
    }

    const fn gather(self, mode: RegMode, mut slots: u8) -> u16 {
        let mut bytes = 0;
        while slots != 0 {
            let element = self.element(mode, slots.trailing_zeros() as u8);
            bytes |= bytes_of(self.element_size(mode), element);
            slots &= slots - 1;
        }
        bytes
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
    #[inline]
    pub(crate) fn written_bytes(self) -> u16 {
        static BYTES: [[[u16; 256]; 3]; 4] = lookup!(4, [[0; 256]; 3], |mode| {
            lookup!(3, [0; 256], |shrink| {
                let (mode, shrinks) = (MODES[mode], shrink != ShrinkMode::None as usize);
                let first =
                    if shrink == ShrinkMode::Upper as usize { mode.slot_count() } else { 0 };
                lookup!(256, 0, |mask| {
                    let (mut slots, mut bytes) = (mode.slots_of(mask as u8), 0);
                    while slots != 0 {
                        bytes |=
                            bytes_of(mode.slot_size(shrinks), first + slots.trailing_zeros() as u8);
                        slots &= slots - 1;
                    }
                    bytes
                })
            })
        });
        BYTES[self.reg_mode() as usize][self.shrink() as usize][usize::from(self.mask())]
    }
}
