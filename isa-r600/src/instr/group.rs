//! ALU instructions that run at once, with their literals.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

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
        let (allowed, own) = (op.slots(target), Slot::from(chan));
        let is_taken = self.taken & 1 << own as u8 != 0;
        let in_t = (allowed == Some(Slots::Scalar)) | ((allowed == Some(Slots::Any)) & is_taken);
        let slot = select_unpredictable(in_t & target.has_scalar_slot(), Slot::T, own);
        self.taken_twice |= self.taken & 1 << slot as u8;
        self.taken |= 1 << slot as u8;
        slot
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
    pub values: [Option<u32>; 4],
    /// They come in pairs, one in each slot.
    slots: usize,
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
        let raw = RawGroup::find(target, bytes.as_chunks().0)?;
        Some(Self { instrs: raw.decoded(target).collect(), spare: raw.spare })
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
            claim_literals(alu, &mut literals)?;
        }
        Ok(literals)
    }

    /// How many 64-bit slots of a clause it takes, with the literals that have a channel.
    #[inline]
    pub fn size(&self) -> usize {
        let last = self.sources().filter_map(|src| Some(src.literal_chan()? as usize)).max();
        self.instrs.len() + last.map_or(0, |last| last / 2 + 1)
    }

    /// Appends its instructions, as they are ordered, and its literals.
    ///
    /// # Errors
    /// An instruction has no encoding, or the group has not been [`placed`](Self::placed).
    pub fn encode(&self, target: Target, out: &mut Vec<u8>) -> Result<(), EncodeError> {
        let mut room = [[0; SLOT]; MAX + 2];
        let size = self.emit(target, &mut room)?.unwrap_or_default();
        out.extend_from_slice(room[..size].as_flattened());
        Ok(())
    }

    /// As `encode`, to the start of `room`. Returns the size, or `None` if the room is too small.
    #[inline(always)]
    pub(crate) fn emit(
        &self,
        target: Target,
        room: &mut [Slot64],
    ) -> Result<Option<usize>, EncodeError> {
        let count = self.instrs.len();
        let last = count.checked_sub(1).ok_or(EncodeError::EmptyGroup)?;
        let Some((own, room)) = room.split_at_mut_checked(count) else {
            return Ok(None);
        };
        let mut literals = Literals::default();
        for (alu, slot) in self.instrs.iter().zip(&mut *own) {
            *slot = alu.encode(target, false)?.to_le_bytes();
            claim_literals(alu, &mut literals)?;
        }
        own[last] = Alu::as_last(u64::from_le_bytes(own[last])).to_le_bytes();
        if literals.slots == 0 {
            return Ok(Some(count));
        }
        let Some(room) = room.get_mut(..literals.slots) else {
            return Ok(None);
        };
        for (pair, slot) in room.iter_mut().enumerate() {
            let dword = |chan: usize| literals.values[chan].unwrap_or(self.spare[chan]);
            *slot = join([dword(2 * pair), dword(2 * pair + 1)]).to_le_bytes();
        }
        Ok(Some(count + room.len()))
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
        let mut pool = self.literals()?.values;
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

#[inline(always)]
fn claim_literals(alu: &Alu, literals: &mut Literals) -> Result<(), EncodeError> {
    if alu.origins() & Origin::Pooled as u8 == 0 {
        return Ok(());
    }
    for src in &alu.src {
        if let Some(chan) = src.literal_chan() {
            literals.slots = literals.slots.max(chan as usize / 2 + 1);
            let first = *literals.values[chan as usize].get_or_insert(src.value);
            if first != src.value {
                return Err(EncodeError::LiteralClash { chan, first, second: src.value });
            }
        }
    }
    Ok(())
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
