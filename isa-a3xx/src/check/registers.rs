//! What is known of each register while instructions are under way.

use super::Hazard;
use crate::instr::Access;
use crate::operand::{File, GPR_COUNT, Operand, REG_NULL, Register};

/// The components of `r0` to `r63`.
const COMPONENTS: usize = 256;
/// Those that a relative operand can reach.
const GENERAL: usize = GPR_COUNT as usize * 4;

/// A register's width and index, unless it is a constant or holds nothing.
#[inline]
fn place(register: Register) -> Option<(usize, usize)> {
    (register.file == File::Gpr && register.num < REG_NULL)
        .then(|| (register.half.into(), register.index() as usize))
}

/// The width of an operand that is some unknown register.
#[inline]
fn relative_width(operand: Operand) -> Option<usize> {
    (operand.is_relative() && operand.file() == Some(File::Gpr)).then_some(operand.half.into())
}

fn hazard(operand: impl Into<Operand>, certain: bool) -> Hazard {
    let Operand { value, half, .. } = operand.into();
    Hazard { operand: Operand::new(value, half), certain }
}

/// Components of registers, full and half.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RegisterSet {
    bits: [[u64; COMPONENTS / 64]; 2],
    /// Some unknown register of each width is in the set.
    relative: [bool; 2],
    pub is_occupied: bool,
}

impl RegisterSet {
    pub fn insert(&mut self, access: Access) {
        if let Some(width) = relative_width(access.operand) {
            (self.relative[width], self.is_occupied) = (true, true);
        }
        for (width, index) in access.registers().filter_map(|(_, register)| place(register)) {
            self.bits[width][index / 64] |= 1 << (index % 64);
            self.is_occupied = true;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        let limbs = self.bits.as_flattened_mut().iter_mut();
        limbs.zip(other.bits.as_flattened()).for_each(|(ours, theirs)| *ours |= theirs);
        self.relative = [0, 1].map(|width| self.relative[width] | other.relative[width]);
        self.is_occupied |= other.is_occupied;
    }

    /// The most certain hazard among these operands.
    #[inline]
    pub fn meets(&self, accesses: &[Option<Access>]) -> Option<Hazard> {
        let mut possible = None;
        for access in accesses.iter().flatten().take_while(|_| self.is_occupied) {
            if let Some(width) = relative_width(access.operand)
                && (self.relative[width]
                    || self.bits[width][..GENERAL / 64].iter().any(|limb| *limb != 0))
            {
                possible.get_or_insert(hazard(access.operand, false));
            }
            for (_, register) in access.registers() {
                match place(register) {
                    Some((width, index))
                        if self.bits[width][index / 64] & (1 << (index % 64)) != 0 =>
                    {
                        return Some(hazard(register, true));
                    }
                    Some((width, ..GENERAL)) if self.relative[width] => {
                        _ = possible.get_or_insert(hazard(register, false))
                    }
                    _ => {}
                }
            }
        }
        possible
    }
}

/// For each register, how many more slots its ALU result is on its way to the slowest reader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Countdowns {
    slots: [[u8; COMPONENTS]; 2],
    /// For some unknown register of each width.
    relative: [u8; 2],
}

impl Default for Countdowns {
    fn default() -> Self {
        Self { slots: [[0; COMPONENTS]; 2], relative: [0; 2] }
    }
}

impl Countdowns {
    /// Starts the count of each component of `dst` at what `slots` gives for its place in the run.
    #[inline]
    pub fn start(&mut self, dst: Access, slots: impl Fn(u8) -> u8) {
        if let Some(width) = relative_width(dst.operand) {
            self.relative[width] = slots(dst.len - 1);
        }
        for (step, register) in dst.registers() {
            if let Some((width, index)) = place(register) {
                self.slots[width][index] = slots(step);
            }
        }
    }

    pub fn elapse(&mut self, slots: u8) {
        if slots > 0 {
            self.slots
                .as_flattened_mut()
                .iter_mut()
                .for_each(|left| *left = left.saturating_sub(slots));
            self.relative = self.relative.map(|left| left.saturating_sub(slots));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        let slots = self.slots.as_flattened_mut().iter_mut();
        slots
            .zip(other.slots.as_flattened())
            .for_each(|(ours, theirs)| *ours = (*ours).max(*theirs));
        self.relative = [0, 1].map(|width| self.relative[width].max(other.relative[width]));
    }

    /// Visits each count that is running and may be this operand's.
    #[inline]
    pub fn each_running(&self, operand: Operand, mut visit: impl FnMut(Hazard, u8)) {
        let (own, unknown) = match (operand.register().and_then(place), relative_width(operand)) {
            (Some((width, index)), _) => {
                (self.slots[width][index], if index < GENERAL { self.relative[width] } else { 0 })
            }
            (_, Some(width)) => (
                0,
                self.slots[width][..GENERAL].iter().copied().fold(self.relative[width], u8::max),
            ),
            _ => return,
        };
        if own > 0 {
            visit(hazard(operand, true), own);
        }
        if unknown > 0 {
            visit(hazard(operand, false), unknown);
        }
    }
}
