//! From lists of lanes and values to masks, swizzles and inline constants.
//!
//! The typed operands and the assembler both go through here.

use core::ops::RangeInclusive;

use half::f16;

use super::slots::ones;
use super::{Problem, Swizzle};
use crate::op::{AluOp, Unit};
use crate::word::{
    Constants, ExpandMode, RegMode, ShrinkMode, VectorAlu, VectorAluSrc, VectorInstr,
};

/// The most lanes that a register has.
const MAX_LANES: usize = 16;

/// An element or a value for each of some lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct List<T> {
    items: [T; MAX_LANES],
    /// It counts on past the room, so that a list which is too long is refused.
    len: usize,
}

impl<T: Copy + Default> List<T> {
    /// The first `len` of some items. The others must be the default.
    #[inline]
    pub fn starting<const N: usize>(first: [T; N], len: usize) -> Self {
        let mut items = [T::default(); MAX_LANES];
        items[..N].copy_from_slice(&first);
        Self { items, len }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if let Some(room) = self.items.get_mut(self.len) {
            *room = item;
        }
        self.len += 1;
    }

    #[inline]
    pub fn items(&self) -> &[T] {
        &self.items[..self.len.min(MAX_LANES)]
    }

    /// Puts the items into slots: one for all that are read, one for each of those, or one for
    /// every slot. Gives the slots that now have an item, and each of them with its item.
    #[inline(always)]
    pub fn spread(
        &self,
        mode: RegMode,
        read: u8,
        join_pair: impl Fn(T, T) -> Option<T> + Copy,
    ) -> Result<(u8, impl Iterator<Item = (u8, T)> + Clone), Problem> {
        let per_slot = usize::from(mode.lanes() / mode.slot_count());
        let read_lanes = || read.count_ones() * per_slot as u32;
        let (slots, step) = match self.len {
            len if len == usize::from(mode.lanes()) => (mode.all_slots(), 1),
            1 => (read, 0),
            len if len == read_lanes() as usize => (read, 1),
            found => {
                let (read, all) = (read_lanes(), mode.lanes());
                return Err(Problem::LaneCount { found, read, all });
            }
        };
        let item = move |nth: usize| {
            let lane = |lane: usize| self.items[(nth * per_slot + lane) * step % MAX_LANES];
            if mode == RegMode::Bits8 { join_pair(lane(0), lane(1)) } else { Some(lane(0)) }
        };
        if mode == RegMode::Bits8 && (0..slots.count_ones() as usize).any(|nth| item(nth).is_none())
        {
            return Err(Problem::SplitPair);
        }
        Ok((
            slots,
            ones(slots).enumerate().map(move |(nth, slot)| (slot, item(nth).unwrap_or_default())),
        ))
    }
}

impl<T: Copy + Default> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

/// An ALU instruction that has no unit yet, and whose constants have no place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draft {
    pub op: AluOp,
    pub instr: VectorInstr,
    /// For a source that needs room in the constants: element `n` is what slot `n` must read.
    pub values: [Option<Constants>; 2],
    pub unit: Option<Unit>,
}

/// Calls `work`, of which the compiler makes a second copy for the most usual width.
#[inline(always)]
fn specialised<T>(mode: RegMode, work: impl Fn(RegMode) -> T) -> T {
    if mode == RegMode::Bits32 { work(RegMode::Bits32) } else { work(mode) }
}

/// Sets the mask and the shrink mode from the elements that are written; `None` is all.
pub(crate) fn write_to(
    alu: VectorAlu,
    elements: Option<&List<u8>>,
    shrinks: bool,
) -> Result<VectorAlu, Problem> {
    let mode = alu.reg_mode();
    if shrinks && mode == RegMode::Bits8 {
        return Err(Problem::NoHalves);
    }
    let (slots, upper) = match elements {
        Some(list) => specialised(
            mode,
            #[inline(always)]
            |mode| written(mode, list, shrinks),
        )?,
        None => (mode.all_slots(), false),
    };
    Ok(alu.with_mask(mode.mask_of(slots)).with_shrink_mode(match (shrinks, upper) {
        (false, _) => ShrinkMode::None,
        (true, false) => ShrinkMode::Lower,
        (true, true) => ShrinkMode::Upper,
    }))
}

/// The slots of some elements, and whether they are those of a result in the upper half.
#[inline(always)]
fn written(mode: RegMode, list: &List<u8>, shrinks: bool) -> Result<(u8, bool), Problem> {
    let (elements, lanes) = (list.items(), mode.lanes());
    let upper = shrinks && elements.first().is_some_and(|first| *first >= lanes);
    let (first, per_slot) = (lanes * u8::from(upper), lanes / mode.slot_count());
    let (mut slots, mut least) = (0u8, first);
    for &element in elements {
        if !(least..first + lanes).contains(&element) {
            return Err(Problem::Mask { lanes });
        }
        slots |= 1 << ((element - first) / per_slot);
        least = element + 1;
    }
    if list.len > MAX_LANES {
        return Err(Problem::Mask { lanes });
    }
    if per_slot > 1 && slots.count_ones() * u32::from(per_slot) != elements.len() as u32 {
        return Err(Problem::SplitPair);
    }
    Ok((slots, upper))
}

/// The source whose lanes read these elements; `None` is each lane's own.
#[inline]
pub(crate) fn read_from(
    mode: RegMode,
    read: u8,
    elements: Option<&List<u8>>,
    widened: bool,
) -> Result<VectorAluSrc, Problem> {
    if widened && mode == RegMode::Bits8 {
        return Err(Problem::NoHalves);
    }
    let Some(elements) = elements else {
        let src = VectorAluSrc::new().with_swizzle(Swizzle::IDENTITY);
        return Ok(src.with_expand_mode(match widened {
            true => ExpandMode::ExpandLow,
            false => ExpandMode::Passthrough,
        }));
    };
    let pair = |a: u8, b: u8| (a.is_multiple_of(2) && b == a + 1).then_some(a / 2);
    specialised(
        mode,
        #[inline(always)]
        |mode| {
            let (slots, wanted) = elements.spread(mode, read, pair)?;
            mode.select(widened, slots, wanted).ok_or(Problem::Swizzle)
        },
    )
}

/// Puts the bits of each lane's value into the element with its slot's number.
pub(crate) fn by_slot(
    mode: RegMode,
    read: u8,
    values: &List<u64>,
    widened: bool,
) -> Result<Constants, Problem> {
    let pair = |low: u64, high: u64| Some(u16::from_le_bytes([low as u8, high as u8]).into());
    let (_, values) = values.spread(mode, read, pair)?;
    let mut constants = Constants::default();
    for (slot, value) in values.filter(|(slot, _)| read >> slot & 1 != 0) {
        constants.set(mode.slot_size(widened), slot, value);
    }
    Ok(constants)
}

/// The inline constant that gives every lane its value, if there is one that is known to work.
pub(crate) fn as_inline(op: AluOp, mode: RegMode, values: &List<u64>) -> Option<u16> {
    let (&bits, others) = values.items().split_first()?;
    if others.iter().any(|other| *other != bits) {
        return None;
    }
    let inline = match mode {
        RegMode::Bits8 | RegMode::Bits64 => (bits == 0).then_some(0)?,
        RegMode::Bits16 => bits as u16,
        RegMode::Bits32 if op.info().reads_integers() => i16::try_from(bits as i32).ok()? as u16,
        RegMode::Bits32 => {
            let half = f16::from_f32(f32::from_bits(bits as u32));
            (u64::from(half.to_f32().to_bits()) == bits).then_some(half.to_bits())?
        }
    };
    is_plain_inline(op, mode, inline).then_some(inline)
}

/// Whether [`as_inline`] would choose this inline constant for its value.
#[inline]
pub(crate) fn is_plain_inline(op: AluOp, mode: RegMode, inline: u16) -> bool {
    match mode {
        RegMode::Bits8 | RegMode::Bits64 => inline == 0,
        _ => op.info().reads_integers() || !f16::from_bits(inline).is_nan(),
    }
}

/// The integers that fit `bits` bits, as signed or as unsigned.
pub(crate) fn integer_range(bits: u32) -> RangeInclusive<i128> {
    -(1 << (bits - 1))..=(1 << bits) - 1
}

#[inline]
pub(crate) fn low_bits(raw: u64, bits: u32) -> u64 {
    raw & u64::MAX >> (u64::BITS - bits)
}

#[inline]
pub(crate) fn sign_extended(raw: u64, bits: u32) -> i64 {
    (raw << (u64::BITS - bits)).cast_signed() >> (u64::BITS - bits)
}
