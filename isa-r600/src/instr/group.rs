//! ALU instructions that run at once, with their literals.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;
use isa_common::lookup;

use super::codec::join;
use super::{Alu, EncodeError, GroupError, RawGroup, SLOT, Slot64};
use crate::Target;
use crate::op::{AluOp, Slots};
use crate::operand::{Chan, Elem, Origin, Special, Src};

const MAX: usize = 5;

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
        /// For each opcode, the slots that send it to t if they are taken, and those that always do.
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
    ) -> [Self; MAX] {
        let (mut before, len) = (None, heads.len());
        let mut slots = [Self::T; MAX];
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

/// Up to five ALU instructions that run at once: all read their sources before any writes.
///
/// A scheduler fills one with [`try_push`](Self::try_push). An [`Alu`] or an array of them converts
/// to one unchecked, and the builder then reports what doesn't fit.
///
/// A [`Program`](crate::Program) lends its groups as `Group<&[Alu]>` and `Group<&mut [Alu]>`.
///
/// ```
/// use isa_r600::operand::{R0, R1, R2};
/// use isa_r600::instr::{Alu, Group};
/// use isa_r600::op::AluOp;
/// use isa_r600::Target;
///
/// let mut group = Group::new();
/// group.try_push(Target::R700, Alu::op1(AluOp::Sin, R0.x(), R1.x()))?;
/// assert!(group.fits(Target::R700, &Alu::mov(R2.x(), 3.0)));
/// assert!(!group.fits(Target::R700, &Alu::op1(AluOp::Cos, R0.y(), R1.x())));
/// # Ok::<(), isa_r600::instr::GroupError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group<S = ArrayVec<Alu, MAX>> {
    pub(crate) instrs: S,
    /// What the literals hold that no source reads.
    pub(crate) spare: [u32; 4],
}

/// The literals that a group's sources have claimed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Literals {
    values: [u32; 4],
    /// A bit for each channel.
    claimed: u8,
}

impl Literals {
    #[inline(always)]
    pub fn get(&self, chan: usize) -> Option<u32> {
        (self.claimed & 1 << chan != 0).then_some(self.values[chan])
    }

    #[inline(always)]
    fn claim(&mut self, alu: &Alu) -> Result<(), EncodeError> {
        if alu.origins() & Origin::Pooled as u8 == 0 {
            return Ok(());
        }
        for src in &alu.src {
            if let Some(chan) = src.literal_chan() {
                if let Some(first) = self.get(chan as usize).filter(|first| *first != src.value) {
                    return Err(EncodeError::LiteralClash { chan, first, second: src.value });
                }
                self.values[chan as usize] = src.value;
                self.claimed |= 1 << chan as u8;
            }
        }
        Ok(())
    }
}

/// The slots of the literals whose channels have their bit set. They come in pairs.
#[inline(always)]
pub(super) fn literal_slots(chans: u8) -> usize {
    usize::from(chans != 0) + usize::from(chans >= 1 << Chan::Z as u8)
}

/// Writes groups to the start of `room`, and returns their size, or `None` if it is too small.
///
/// Each instruction comes with whether it ends its group. `spare` gives the unread literals of the
/// group that ends with the instruction at an index.
#[inline(always)]
pub(crate) fn emit<'a>(
    target: Target,
    instrs: impl Iterator<Item = (&'a Alu, bool)>,
    spare: impl Fn(usize) -> [u32; 4],
    room: &mut [Slot64],
) -> Result<Option<usize>, EncodeError> {
    let (mut literals, mut size) = (Literals::default(), 0);
    for (index, (alu, is_last)) in instrs.enumerate() {
        let Some(slot) = room.get_mut(size) else {
            return Ok(None);
        };
        *slot = alu.encode(target, is_last)?.to_le_bytes();
        size += 1;
        literals.claim(alu)?;
        if literals.claimed != 0 && is_last {
            let spare = spare(index);
            let dword = |chan: usize| literals.get(chan).unwrap_or(spare[chan]);
            for pair in 0..literal_slots(literals.claimed) {
                let Some(slot) = room.get_mut(size) else {
                    return Ok(None);
                };
                *slot = join([dword(2 * pair), dword(2 * pair + 1)]).to_le_bytes();
                size += 1;
            }
            literals.claimed = 0;
        }
    }
    Ok(Some(size))
}

impl Group {
    /// The most instructions in a group.
    pub const MAX: usize = MAX;

    /// An empty group.
    pub fn new() -> Self {
        Self::default()
    }

    /// The group at the start of `bytes`. It has [`size`](Self::size) slots of 8 bytes.
    ///
    /// `None` if the class lacks an opcode, or the group doesn't end within five instructions
    /// or within `bytes`.
    pub fn decode(target: Target, bytes: &[u8]) -> Option<Self> {
        let mut heads = RawGroup::ROOM;
        let raw = RawGroup::find(target, bytes.as_chunks().0, &mut heads)?;
        Some(Self { instrs: raw.decoded(target).collect(), spare: raw.pool.spare() })
    }
}

impl<S: Deref<Target = [Alu]>> Group<S> {
    /// Its instructions.
    #[inline]
    pub fn instrs(&self) -> &[Alu] {
        &self.instrs
    }

    /// A copy that owns its instructions.
    pub fn to_group(&self) -> Group {
        Group { instrs: self.instrs.iter().copied().collect(), spare: self.spare }
    }

    /// The register channels that it reads.
    pub fn reads(&self) -> impl Iterator<Item = Elem> {
        self.instrs.iter().flat_map(Alu::reads)
    }

    /// The register channels that it writes.
    pub fn writes(&self) -> impl Iterator<Item = Elem> {
        self.instrs.iter().filter_map(Alu::writes)
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = &Src> {
        self.instrs.iter().flat_map(Alu::sources)
    }

    /// Whether it reads `PV` or `PS`, and so must come straight after the group before.
    pub(crate) fn reads_previous(&self) -> bool {
        self.sources().any(|src| src.is(Special::Pv) || src.is(Special::Ps))
    }

    /// How many results it takes off the local data share's queues: at most one off each.
    pub(crate) fn lds_pops(&self) -> usize {
        let pops = |queue: &&Special| self.sources().any(|src| src.is(**queue));
        [Special::LdsOqAPop, Special::LdsOqBPop].iter().filter(pops).count()
    }

    /// The slot in which the hardware runs each instruction, as they are now ordered.
    ///
    /// Slots are not encoded. An instruction takes that of its destination channel, or t if it can
    /// run nowhere else, or can run there and finds its channel taken. Where that fails, the
    /// order alone decides, as LLVM assumes: t is for a channel that doesn't rise.
    #[inline]
    pub fn slots(&self, target: Target) -> impl Deref<Target = [Slot]> + use<S> {
        let heads = self.instrs.iter().map(|alu| (alu.op, alu.dst.chan));
        let mut picker = SlotPicker::default();
        let mut slots: ArrayVec<_, MAX> =
            heads.clone().map(|(op, chan)| picker.pick(target, op, chan)).collect();
        if picker.has_failed(target) {
            slots.copy_from_slice(&Slot::by_order(target, heads)[..self.instrs.len()]);
        }
        slots
    }

    #[inline]
    pub(crate) fn literals(&self) -> Result<Literals, EncodeError> {
        let mut literals = Literals::default();
        for alu in self.instrs() {
            literals.claim(alu)?;
        }
        Ok(literals)
    }

    /// How many 64-bit slots of a clause it takes, with the literals that have a channel.
    #[inline]
    pub fn size(&self) -> usize {
        let chans = self.sources().filter_map(|src| src.literal_chan());
        self.instrs.len() + literal_slots(chans.fold(0, |all, chan| all | 1 << chan as u8))
    }

    /// Appends its instructions, as they are ordered, and its literals.
    ///
    /// # Errors
    /// An instruction has no encoding, or the group has not been [`placed`](Self::placed).
    pub fn encode(&self, target: Target, out: &mut Vec<u8>) -> Result<(), EncodeError> {
        let mut room = [[0; SLOT]; MAX + 2];
        let last = self.instrs.len().checked_sub(1).ok_or(EncodeError::EmptyGroup)?;
        let instrs = self.instrs.iter().enumerate().map(|(at, alu)| (alu, at == last));
        let size = emit(target, instrs, |_| self.spare, &mut room)?.unwrap_or_default();
        out.extend_from_slice(room[..size].as_flattened());
        Ok(())
    }
}

impl<S: DerefMut<Target = [Alu]>> Group<S> {
    /// Its instructions, to patch.
    pub fn instrs_mut(&mut self) -> &mut [Alu] {
        &mut self.instrs
    }

    pub(crate) fn sources_mut(&mut self) -> impl Iterator<Item = &mut Src> {
        self.instrs.iter_mut().flat_map(Alu::sources_mut)
    }

    /// Gives each literal that has no channel one, shared by equal values.
    pub(crate) fn pool_literals(&mut self) -> Result<(), GroupError> {
        let claimed = self.literals()?;
        let mut pool: [_; 4] = core::array::from_fn(|chan| claimed.get(chan));
        for src in self.sources_mut().filter(|src| src.origin == Origin::Unpooled) {
            let holder = pool.iter().position(|held| *held == Some(src.value));
            let free = || pool.iter().position(Option::is_none);
            let chan = holder.or_else(free).ok_or(GroupError::Literals)?;
            pool[chan] = Some(src.value);
            *src = src.moved_to(Src::literal_in(Chan::ALL[chan], src.value));
        }
        Ok(())
    }
}

impl From<Alu> for Group {
    fn from(alu: Alu) -> Self {
        [alu].into()
    }
}

macro_rules! from_arrays {
    ($($len:literal)+) => {$(
        impl From<[Alu; $len]> for Group {
            fn from(instrs: [Alu; $len]) -> Self {
                Self { instrs: instrs.into_iter().collect(), spare: [0; 4] }
            }
        }
    )+};
}
from_arrays!(1 2 3 4 5);
