//! What is under way between two instructions, and what the next has to wait for.

use isa_common::{Rule, Severity};

use super::registers::{Countdowns, RegisterSet};
use super::{Fault, Hazard};
use crate::Instr;
use crate::instr::{Access, Sync};
use crate::op::{Cat0Opc, Cat2Opc, Opc, Unit};
use crate::operand::{A0, Slot};

/// The slots between an ALU result and its use by another unit, or as an address.
const LONG_DELAY: u8 = 6;
/// The slots between an ALU result and its use by the ALU.
const ALU_DELAY: u8 = 3;
/// A multiply-add reads its third source late.
const ADDEND_DELAY: u8 = 1;

/// What an instruction lacks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Repair {
    pub slots: u8,
    pub ss: bool,
    pub sy: bool,
}

/// The outcome of one instruction.
pub(crate) struct Step {
    pub faults: [Option<Fault>; 4],
    pub repair: Repair,
}

/// What may be under way, on any path to here.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pending {
    alu_results: Countdowns,
    ss_results: RegisterSet,
    sy_results: RegisterSet,
    unread_sources: RegisterSet,
    inputs_released: bool,
    address_released: bool,
}

type Accesses = [Option<Access>; 4];

impl Pending {
    /// Adds what is under way on another path.
    pub fn merge(&mut self, other: &Self) {
        self.alu_results.merge(&other.alu_results);
        self.ss_results.merge(&other.ss_results);
        self.sy_results.merge(&other.sy_results);
        self.unread_sources.merge(&other.unread_sources);
        self.inputs_released |= other.inputs_released;
        self.address_released |= other.address_released;
    }

    /// Runs an instruction as if its errors were repaired, so that one slip is one finding.
    ///
    /// To be `cautious` is to repair the warnings too.
    pub fn step(&mut self, instr: Instr, cautious: bool) -> Step {
        let Ok(opc) = instr.opc() else {
            return Step { faults: Default::default(), repair: Repair::default() };
        };
        let accesses = instr.accesses();
        let is_repaired = |fault: &&Fault| cautious || fault.severity() == Severity::Error;

        let delay = self.delay(instr, opc, &accesses);
        let ss = if instr.ss() { None } else { self.unsynced(Sync::Ss, opc, &accesses) };
        let sy = if instr.sync() { None } else { self.unsynced(Sync::Sy, opc, &accesses) };
        let repair = Repair {
            slots: delay
                .as_ref()
                .filter(is_repaired)
                .map_or(0, |_| self.missing_slots(instr, opc, &accesses)),
            ss: ss.as_ref().filter(is_repaired).is_some(),
            sy: sy.as_ref().filter(is_repaired).is_some(),
        };
        if instr.ss() || repair.ss {
            (self.ss_results, self.unread_sources) = Default::default();
        }
        if instr.sync() || repair.sy {
            self.sy_results = RegisterSet::default();
        }
        self.alu_results.elapse(repair.slots);
        let release = self.release(instr, opc, &accesses);
        self.issue(instr, opc, &accesses);
        Step { faults: [delay, ss, sy, release], repair }
    }

    /// Visits each read that comes too soon, with the slots that it has and those that it needs.
    #[inline]
    fn each_early_read(
        &self,
        instr: Instr,
        opc: Opc,
        accesses: &Accesses,
        mut visit: impl FnMut(Hazard, u8, u8),
    ) {
        // `late` is how many slots after the instruction's start it reads the operand.
        let mut look = |operand, required: u8, late: u8| {
            self.alu_results.each_running(operand, |hazard, left| {
                let found = LONG_DELAY - left + late;
                if found < required {
                    visit(hazard, found, required);
                }
            });
        };
        for access in accesses.iter().flatten() {
            if access.operand.is_relative() {
                look(A0.into(), LONG_DELAY, 0);
            }
            if access.slot == Slot::Dst {
                continue;
            }
            let required = match opc {
                Opc::Cat3(opc) if opc.info().is_mad && access.slot == Slot::Src3 => ADDEND_DELAY,
                _ if opc.unit() == Unit::Alu => ALU_DELAY,
                _ => LONG_DELAY,
            };
            if access.operand.is_relative() {
                look(access.operand, required, 0);
            }
            for (place, register) in access.registers() {
                // Each repeat reads its own component, a slot after the one before.
                let late = if access.operand.advance { place.min(instr.repeat()) } else { 0 };
                let required = if register.num == A0.num { LONG_DELAY } else { required };
                look(register.into(), required, late);
            }
        }
    }

    /// The worst of the early reads: a certain one if there is any.
    fn delay(&self, instr: Instr, opc: Opc, accesses: &Accesses) -> Option<Fault> {
        let mut worst = (None, (false, 0));
        self.each_early_read(instr, opc, accesses, |hazard, found, required| {
            let rank = (hazard.certain, required - found);
            if rank > worst.1 {
                worst = (Some(Fault::Delay { hazard, found, required }), rank);
            }
        });
        worst.0
    }

    fn missing_slots(&self, instr: Instr, opc: Opc, accesses: &Accesses) -> u8 {
        let mut missing = 0;
        self.each_early_read(instr, opc, accesses, |_, found, required| {
            missing = missing.max(required - found)
        });
        missing
    }

    fn unsynced(&self, sync: Sync, opc: Opc, accesses: &Accesses) -> Option<Fault> {
        let results = if sync == Sync::Ss { &self.ss_results } else { &self.sy_results };
        if opc == Opc::Cat0(Cat0Opc::End) {
            return results.is_occupied.then_some(Fault::PendingAtEnd(sync));
        }
        let awaited = results.meets(accesses);
        let overwritten = (sync == Sync::Ss).then(|| self.unread_sources.meets(&accesses[..1]));
        match (awaited, overwritten.flatten()) {
            (Some(hazard), other) if hazard.certain || other.is_none() => {
                Some(Fault::Unsynced { hazard, sync })
            }
            (_, other) => other.map(Fault::Overwritten),
        }
    }

    fn release(&mut self, instr: Instr, opc: Opc, accesses: &Accesses) -> Option<Fault> {
        let reads_input = opc == Opc::Cat2(Cat2Opc::BaryF);
        let is_relative = accesses.iter().flatten().any(|access| access.operand.is_relative());
        let fault = if reads_input && self.inputs_released {
            Some(Fault::InputAfterRelease)
        } else {
            (is_relative && self.address_released).then_some(Fault::AddressAfterRelease)
        };
        self.inputs_released |= reads_input && instr.cat2().ei();
        self.address_released |= instr.ul();
        fault
    }

    fn issue(&mut self, instr: Instr, opc: Opc, [dst, sources @ ..]: &Accesses) {
        match opc.unit() {
            // Compilers don't count on a slot from a branch, or from the other units.
            Unit::Flow if matches!(opc, Opc::Cat0(Cat0Opc::Br | Cat0Opc::Jump)) => {}
            Unit::Flow | Unit::Alu => self.alu_results.elapse(instr.repeat() + 1),
            _ => sources.iter().flatten().for_each(|source| self.unread_sources.insert(*source)),
        }
        let Some(dst) = *dst else {
            return;
        };
        match if opc.unit() == Unit::Alu { None } else { instr.result_sync() } {
            // Each repeat writes its own component, a slot after the one before.
            None => {
                self.alu_results.start(dst, |step| LONG_DELAY.saturating_sub(dst.len - 1 - step))
            }
            Some(sync) => {
                self.alu_results.start(dst, |_| 0);
                let results =
                    if sync == Sync::Ss { &mut self.ss_results } else { &mut self.sy_results };
                results.insert(dst);
            }
        }
        self.address_released =
            self.address_released && dst.registers().all(|(_, register)| register != A0);
    }
}

impl Instr {
    /// How many slots must lie between `producer` and this instruction.
    ///
    /// An ALU instruction or a `nop` fills one slot each time that it runs. A relative operand is
    /// taken to touch any register. Results of other units need a [flag](Self::result_sync) instead.
    ///
    /// ```
    /// use isa_a3xx::prelude::*;
    ///
    /// let producer = add_f(r(0), r(1), r(2))?;
    /// assert_eq!(Instr::from(mul_f(r(3), r(0), r(0))?).delay_after(producer), 3);
    /// assert_eq!(Instr::from(mad_f32(r(3), r(1), r(2), r(0))?).delay_after(producer), 1);
    /// assert_eq!(Instr::from(rcp(r(3), r(0))?).delay_after(producer), 6);
    /// # Ok::<(), OperandError>(())
    /// ```
    pub fn delay_after(self, producer: impl Into<Self>) -> u8 {
        let mut pending = Pending::default();
        pending.step(producer.into(), true);
        self.opc().map_or(0, |opc| pending.missing_slots(self, opc, &self.accesses()))
    }
}
