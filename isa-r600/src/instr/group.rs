//! ALU instructions that run at once, with their literals.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::literals::{Literals, emit, literal_slots};
use super::slot::SlotPicker;
use super::{Alu, EncodeError, GroupError, RawGroup, SLOT, Slot};
use crate::Target;
use crate::operand::{Chan, Elem, Origin, Special, Src};

const MAX: usize = 5;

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

impl Group {
    /// The most instructions in a group.
    pub const MAX: usize = MAX;

    /// An empty group.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes the instructions that fail a test.
    pub fn retain(&mut self, mut test: impl FnMut(&Alu) -> bool) {
        self.instrs.retain(|alu| test(alu));
    }

    /// The group at the start of `bytes`. It has [`size`](Self::size) slots of 8 bytes.
    ///
    /// `None` if the class lacks an opcode, or the group doesn't end within five instructions
    /// or within `bytes`.
    pub fn decode(target: Target, bytes: &[u8]) -> Option<Self> {
        let mut heads = RawGroup::ROOM;
        let raw = RawGroup::find(target, bytes.as_chunks().0, &mut heads)?;
        let instrs = (0..raw.instrs.len()).map(|index| raw.decode(target, index)).collect();
        Some(Self { instrs, spare: raw.pool.spare() })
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

/// Its instructions. Those of a program's group outlive the view.
impl<S: IntoIterator> IntoIterator for Group<S> {
    type Item = S::Item;
    type IntoIter = S::IntoIter;

    fn into_iter(self) -> S::IntoIter {
        self.instrs.into_iter()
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
