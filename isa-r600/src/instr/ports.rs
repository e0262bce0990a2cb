//! The read ports that a group's instructions share.
//!
//! A group reads its sources in three cycles. In each, one register can be read for each channel,
//! and an instruction's bank swizzle says which of its sources is read when.

use core::ops::Deref;

use arrayvec::ArrayVec;

use super::{Alu, Group, GroupError, Slot};
use crate::Target;
use crate::op::{AluFlags, AluForm};
use crate::operand::{BankSwizzle, Reg, Special, Src, SrcKind};

/// The register that each channel's port reads in each cycle.
#[derive(Clone, Copy, Default)]
struct Ports([[Option<Reg>; 4]; 3]);

/// Whether a source costs the t slot one of its first cycles.
fn is_constant(src: &Src) -> bool {
    use Special::{Half, MinusOneInt, One, OneInt, Zero};
    match src.kind() {
        SrcKind::Special(special) => matches!(special, Zero | One | OneInt | MinusOneInt | Half),
        SrcKind::Literal(_) => true,
        _ => reads_constant_port(src),
    }
}

fn reads_constant_port(src: &Src) -> bool {
    matches!(src.kind(), SrcKind::Kcache { .. } | SrcKind::Constant(_) | SrcKind::Cfile(_))
}

impl Ports {
    /// Adds an instruction's reads. `None` if a port is busy.
    ///
    /// Mesa lets a relative read share a port with a direct read of its base. `strict` doesn't.
    fn with(mut self, alu: &Alu, slot: Slot, swizzle: BankSwizzle, strict: bool) -> Option<Self> {
        let scalar = slot == Slot::T;
        let sources = alu.sources();
        let constants =
            if scalar { sources.iter().filter(|src| is_constant(src)).count() } else { 0 };
        for (at, (src, cycle)) in sources.iter().zip(swizzle.cycles(scalar)?).enumerate() {
            let too_early = usize::from(cycle) < constants;
            match src.kind() {
                SrcKind::Gpr(_) | SrcKind::Special(Special::Pv | Special::Ps) if too_early => {
                    return None;
                }
                // A vector unit reuses its first source as its second.
                SrcKind::Gpr(_) if !scalar && at == 1 && src.elem() == sources[0].elem() => {}
                SrcKind::Gpr(reg) => {
                    let reg = reg.with_rel(reg.rel() && strict);
                    if *self.0[usize::from(cycle)][src.chan() as usize].get_or_insert(reg) != reg {
                        return None;
                    }
                }
                _ => {}
            }
        }
        Some(self)
    }

    /// Fills in the bank swizzles that are open, lowest numbers first, by backtracking.
    fn solve(self, instrs: &mut [Alu], slots: &[Slot]) -> bool {
        let ([alu, instrs @ ..], [slot, slots @ ..]) = (instrs, slots) else {
            return true;
        };
        let fixed = alu.bank_swizzle.or_else(|| required_swizzle(alu));
        for &(swizzle, _) in BankSwizzle::of_slot(*slot == Slot::T) {
            if fixed.is_none_or(|fixed| fixed == swizzle)
                && let Some(ports) = self.with(alu, *slot, swizzle, true)
            {
                if ports.solve(instrs, slots) {
                    alu.bank_swizzle = Some(swizzle);
                    return true;
                }
                if alu.reads().next().is_none() {
                    break;
                }
            }
        }
        false
    }
}

/// The swizzle that Mesa always gives an opcode.
fn required_swizzle(alu: &Alu) -> Option<BankSwizzle> {
    if alu.op.is(AluFlags::INTERP) && alu.op.info().sources == 2 {
        Some(BankSwizzle::Vec210)
    } else {
        (alu.op.info().form == AluForm::Lds).then_some(BankSwizzle::Vec012)
    }
}

impl Group {
    /// Chooses the bank swizzles that are open, and confirms those that are not.
    pub(crate) fn choose_bank_swizzles(&mut self, slots: &[Slot]) -> Result<(), GroupError> {
        if self.instrs.iter().all(|alu| alu.bank_swizzle.is_some()) {
            self.check_register_ports(slots)
        } else if Ports::default().solve(&mut self.instrs, slots) {
            Ok(())
        } else {
            Err(GroupError::NoBankSwizzle)
        }
    }
}

impl<S: Deref<Target = [Alu]>> Group<S> {
    pub(crate) fn check_register_ports(&self, slots: &[Slot]) -> Result<(), GroupError> {
        let mut ports = Ports::default();
        for (alu, &slot) in self.instrs.iter().zip(slots) {
            let swizzle = alu.bank_swizzle.unwrap_or(BankSwizzle::Vec012);
            let error = GroupError::BankSwizzle { op: alu.op, slot };
            ports = ports.with(alu, slot, swizzle, false).ok_or(error)?;
        }
        Ok(())
    }

    /// R600 reads four channels of constants in a group. Later classes read two pairs, xy or zw.
    pub(crate) fn check_constant_ports(
        &self,
        target: Target,
        slots: &[Slot],
    ) -> Result<(), GroupError> {
        let (limit, width) = if target == Target::R600 { (4, 1) } else { (2, 2) };
        let mut ports = ArrayVec::<_, 4>::new();
        for src in self.sources().filter(|src| reads_constant_port(src)) {
            let port = (src.kind(), src.chan() as u8 / width);
            if !ports.contains(&port) {
                if ports.len() == limit {
                    return Err(GroupError::ConstantPorts { target });
                }
                ports.push(port);
            }
        }
        let mut scalar = self.instrs.iter().zip(slots).filter(|(_, slot)| **slot == Slot::T);
        match scalar.find(|(alu, _)| alu.source_count == 3 && alu.src.iter().all(is_constant)) {
            Some((alu, _)) => Err(GroupError::ScalarConstants { op: alu.op }),
            None => Ok(()),
        }
    }
}
