//! Fits a group's instructions into slots, literals and read ports.

use core::ops::Deref;

use arrayvec::ArrayVec;

use super::{Alu, EncodeError, Group, Kcache, Slot};
use crate::Target;
use crate::op::{AluFlags, AluOp, Slots};
use crate::operand::{Chan, Constant, Dst, Elem, Origin};

/// Why instructions can't run as one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GroupError {
    /// An instruction has no encoding.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// There are more instructions than slots.
    #[error("the group is full")]
    Full,
    /// Two instructions need one slot.
    #[error("{op} needs slot {slot}, which is taken")]
    SlotTaken {
        /// The second instruction.
        op: AluOp,
        /// The slot.
        slot: Slot,
    },
    /// Two instructions write one channel.
    #[error("{0} is written twice in one group")]
    WrittenTwice(Elem),
    /// Two instructions set the predicate or the execute mask.
    #[error("only one instruction of a group may set the predicate or the execute mask")]
    TwoPredicates,
    /// Mesa never puts these in one group. A scheduler is refused them, and `check` warns.
    #[error("Mesa keeps {0} in separate groups")]
    Apart(&'static str),
    /// The sources have more than four different literals.
    #[error("a group holds at most four different literals")]
    Literals,
    /// The sources have too many different constants.
    #[error("a group reads at most {} on {target}", match target {
        Target::R600 => "four channels of constants",
        _ => "two halves (xy or zw) of constants",
    })]
    ConstantPorts {
        /// The class.
        target: Target,
    },
    /// The constants lie too far apart for one clause.
    #[error("the constants need more than the {sets} sets of 32 that a clause can lock")]
    KcacheSets {
        /// How many sets the class has.
        sets: usize,
    },
    /// The builder can't know how much of a buffer to lock.
    #[error("a relative constant needs `Src::kcache`, in a clause whose sets you choose")]
    RelativeConstant,
    /// All three sources of the t slot are constants.
    #[error("{op} reads three constants in slot t, which takes at most two")]
    ScalarConstants {
        /// The instruction.
        op: AluOp,
    },
    /// A given bank swizzle is reserved, or reads a port that is busy.
    #[error(
        "the bank swizzle of {op} in slot {slot} is reserved, or needs a read port that is busy in that cycle"
    )]
    BankSwizzle {
        /// The instruction.
        op: AluOp,
        /// Its slot.
        slot: Slot,
    },
    /// No choice of bank swizzles serves all the registers.
    #[error("no bank swizzle lets the group read its registers; each channel serves three")]
    NoBankSwizzle,
}

impl Group {
    /// Whether an instruction can join: slots, literals, constants and read ports all allow it.
    ///
    /// Whether it depends on the others' results is the scheduler's to know.
    pub fn fits(&self, target: Target, alu: &Alu) -> bool {
        self.clone().try_push(target, *alu).is_ok()
    }

    /// Adds an instruction if it [`fits`](Self::fits).
    ///
    /// # Errors
    /// Why it doesn't. The group is then unchanged.
    pub fn try_push(&mut self, target: Target, alu: Alu) -> Result<(), GroupError> {
        self.instrs.try_push(alu).map_err(|_| GroupError::Full)?;
        self.place(target, &mut Self::new()).and_then(|()| self.check_pairs()).inspect_err(|_| {
            self.instrs.pop();
        })
    }
}

impl<S: Deref<Target = [Alu]>> Group<S> {
    /// The group as a class runs it: in slot order, with literal channels and bank swizzles.
    ///
    /// On Cayman, an instruction that other classes run in t is copied to the slots that it
    /// needs there. Channels and swizzles that are already chosen are kept.
    ///
    /// # Errors
    /// The instructions don't fit.
    pub fn placed(&self, target: Target) -> Result<Group, GroupError> {
        let mut group = Group::new();
        self.place(target, &mut group).map(|()| group)
    }

    /// As `placed`, into an empty group.
    pub(crate) fn place(&self, target: Target, group: &mut Group) -> Result<(), GroupError> {
        if self.instrs.is_empty() {
            return Err(EncodeError::EmptyGroup.into());
        }
        for alu in self
            .instrs
            .iter()
            .filter(|alu| alu.op.number(target).is_none() || !alu.is_usual(target))
        {
            alu.vet_fields(target)?;
        }
        self.check_results()?;
        group.spare = self.spare;
        let mut slots = ArrayVec::<Slot, { Group::MAX }>::new();
        for (held, slot) in self.assign_slots(target)?.into_iter().zip(Slot::ALL) {
            if let Some((alu, dst)) = held {
                group.instrs.push(Alu { dst, ..*alu });
                slots.push(*slot);
            }
        }
        let origins = self.instrs.iter().fold(0, |origins, alu| origins | alu.origins());
        if origins & (Origin::Pooled as u8 | Origin::Unpooled as u8) != 0 {
            group.pool_literals()?;
        }
        if origins & Origin::Constant as u8 != 0 {
            if group.sources().any(|src| src.origin == Origin::Constant && src.is_relative()) {
                return Err(GroupError::RelativeConstant);
            }
            let constants = group.instrs.iter().flat_map(Alu::constants);
            if Kcache::cover(target, [Kcache::NONE; 4], constants).is_none() {
                return Err(GroupError::KcacheSets { sets: target.kcache_sets() });
            }
        }
        group.check_constant_ports(target, &slots)?;
        group.choose_bank_swizzles(&slots)
    }

    /// The instruction in each slot, and its destination there. Those that have no choice go first,
    /// so that the others can move to t.
    fn assign_slots(
        &self,
        target: Target,
    ) -> Result<[Option<(&Alu, Dst)>; Group::MAX], GroupError> {
        let mut slots = [None; Group::MAX];
        let has_t = target.has_scalar_slot();
        for free in [false, true] {
            for alu in self.instrs() {
                let allowed = alu.op.slots(target).filter(|_| has_t);
                if free != (allowed == Some(Slots::Any)) {
                    continue;
                }
                let own = Slot::from(alu.dst.chan);
                let in_t =
                    allowed == Some(Slots::Scalar) || (free && slots[own as usize].is_some());
                let mut take = |slot: Slot, dst| match slots[slot as usize].replace((alu, dst)) {
                    Some(_) => Err(GroupError::SlotTaken { op: alu.op, slot }),
                    None => Ok(()),
                };
                if alu.op.is_spread(target) {
                    self.copies(target, alu)
                        .try_for_each(|chan| take(chan.into(), Dst::none(chan)))?;
                }
                take(if in_t { Slot::T } else { own }, alu.dst)?;
            }
        }
        Ok(slots)
    }

    /// The further slots over which Cayman spreads a scalar operation. Where the group has it
    /// several times with the same sources, the first fills the slots that the others leave.
    fn copies(&self, target: Target, alu: &Alu) -> impl Iterator<Item = Chan> {
        let twins = move || {
            let is_twin =
                move |other: &&Alu| other.op == alu.op && other.sources() == alu.sources();
            self.instrs.iter().filter(is_twin)
        };
        let leads = twins().next().is_some_and(|first| first.dst.chan == alu.dst.chan);
        let chans = if leads { alu.op.slots_at_once(target) } else { &[] };
        chans.iter().copied().filter(move |chan| twins().all(|twin| twin.dst.chan != *chan))
    }

    pub(crate) fn check_results(&self) -> Result<(), GroupError> {
        for (at, alu) in self.instrs.iter().enumerate() {
            let sets_predicate = |alu: &Alu| alu.update_pred || alu.update_exec_mask;
            for other in &self.instrs[..at] {
                // Opposite predicates make only one of the two happen.
                if let Some(elem) = alu.writes()
                    && other.writes() == Some(elem)
                    && other.pred_sel == alu.pred_sel
                {
                    return Err(GroupError::WrittenTwice(elem));
                }
                if sets_predicate(alu) && sets_predicate(other) && !alu.op.is(AluFlags::DOUBLE) {
                    return Err(GroupError::TwoPredicates);
                }
            }
        }
        Ok(())
    }
}

impl Alu {
    /// The constants that have yet to be locked.
    pub(crate) fn constants(&self) -> impl Iterator<Item = Constant> {
        let constants = self.sources().iter().filter(|src| src.origin == Origin::Constant);
        constants.map(|src| Constant::from_bits(src.value))
    }
}

impl AluOp {
    /// The slots that must all hold this opcode if one does.
    pub(crate) fn slots_at_once(self, target: Target) -> &'static [Chan] {
        match self.slots(target) {
            Some(Slots::FourVector) => Chan::ALL,
            Some(Slots::Scalar) if !target.has_scalar_slot() => &Chan::ALL[..3],
            _ => &[],
        }
    }

    /// Whether this is one scalar operation that the class runs in several slots.
    pub(crate) fn is_spread(self, target: Target) -> bool {
        !self.slots_at_once(target).is_empty()
            && self.slots(Target::Evergreen) == Some(Slots::Scalar)
            && !self.is(AluFlags::DOUBLE)
    }
}
