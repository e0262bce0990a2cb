//! The read ports that a group's instructions share.
//!
//! A group reads its sources in three cycles. In each, one register can be read for each channel,
//! and an instruction's bank swizzle says which of its sources is read when.

use core::ops::Deref;

use arrayvec::ArrayVec;
use gpu_instr::u9;
use isa_common::lookup;

use super::{Alu, Group, GroupError, Slot};
use crate::Target;
use crate::op::{AluFlags, AluForm};
use crate::operand::{AluSrc, BankSwizzle, Origin, Special, Src, SrcKind};

/// The register that each channel's port reads in each cycle, as its bits plus one, or 0.
#[derive(Clone, Copy, Default)]
struct Ports([[u16; 4]; 3]);

/// What a source uses to be read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Nothing,
    RegisterPort,
    /// `PV` or `PS`.
    Previous,
    /// An inline constant or a literal.
    Immediate,
    ConstantPort,
}

impl Use {
    #[inline(always)]
    fn of(src: &Src) -> Self {
        const SELECTORS: usize = u9::MAX.get() as usize + 1;
        static BY_SELECTOR: [Use; SELECTORS] = lookup!(SELECTORS, Use::Nothing, |sel| {
            use Special::{Half, MinusOneInt, One, OneInt, Ps, Pv, Zero};
            let word = AluSrc::new().with_sel(u9::wrapping_new(sel as u16));
            match Src::from_word(Target::Evergreen, word, false).kind() {
                SrcKind::Gpr(_) => Use::RegisterPort,
                SrcKind::Special(Pv | Ps) => Use::Previous,
                SrcKind::Special(Zero | One | OneInt | MinusOneInt | Half)
                | SrcKind::Literal(_) => Use::Immediate,
                SrcKind::Kcache { .. } => Use::ConstantPort,
                _ => Use::Nothing,
            }
        });
        match src.origin {
            Origin::Cfile | Origin::Constant => Self::ConstantPort,
            _ => BY_SELECTOR[usize::from(src.word.sel())],
        }
    }
}

/// Whether a source costs the t slot one of its first cycles.
#[inline(always)]
fn is_constant(src: &Src) -> bool {
    matches!(Use::of(src), Use::Immediate | Use::ConstantPort)
}

impl Ports {
    /// Adds an instruction's reads, and says whether their ports were free.
    ///
    /// Mesa lets a relative read share a port with a direct read of its base. `strict` doesn't.
    #[inline(always)]
    fn add(&mut self, alu: &Alu, slot: Slot, swizzle: BankSwizzle, strict: bool) -> bool {
        let (scalar, sources) = (slot == Slot::T, alu.sources());
        let Some(cycles) = swizzle.cycles(scalar) else {
            return false;
        };
        let constants =
            if scalar { sources.iter().filter(|src| is_constant(src)).count() } else { 0 };
        // Which sources are registers is hard to predict, so nothing here branches on it.
        let mut is_busy = false;
        for (at, (src, cycle)) in sources.iter().zip(cycles).enumerate() {
            let is_register = Use::of(src) == Use::RegisterPort;
            is_busy |=
                (usize::from(cycle) < constants) & (is_register | (Use::of(src) == Use::Previous));
            // A vector unit reuses its first source as its second.
            let is_reused =
                !scalar & (at == 1) & (src.word.with_neg(false) == sources[0].word.with_neg(false));
            let reg = AluSrc::new().with_sel(src.word.sel()).with_rel(src.is_relative() & strict);
            let wanted = (reg.to_bits().get() + 1) * u16::from(is_register & !is_reused);
            let port = &mut self.0[usize::from(cycle)][src.chan() as usize];
            is_busy |= (wanted != 0) & (*port != 0) & (*port != wanted);
            *port |= wanted;
        }
        !is_busy
    }

    /// Fills in the bank swizzles that are open, lowest numbers first, by backtracking.
    fn solve(self, instrs: &mut [Alu], slots: &[Slot]) -> bool {
        let ([alu, instrs @ ..], [slot, slots @ ..]) = (instrs, slots) else {
            return true;
        };
        let fixed = alu.bank_swizzle.or_else(|| required_swizzle(alu));
        for &(swizzle, _) in BankSwizzle::of_slot(*slot == Slot::T) {
            let mut ports = self;
            if fixed.is_none_or(|fixed| fixed == swizzle) && ports.add(alu, *slot, swizzle, true) {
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
            if !ports.add(alu, slot, swizzle, false) {
                return Err(GroupError::BankSwizzle { op: alu.op, slot });
            }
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
        for src in self.sources().filter(|src| Use::of(src) == Use::ConstantPort) {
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
