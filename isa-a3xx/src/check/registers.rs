//! Sets of registers that instructions under way are not done with.

use super::Hazard;
use crate::instr::Access;
use crate::operand::{File, GPR_COUNT, Operand, REG_NULL, Register};

/// The limbs for one width: a bit for each component of `r0` to `r63`.
const LIMBS: usize = 4;

/// Components of registers, full and half.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RegisterSet {
    bits: [[u64; LIMBS]; 2],
    /// Some unknown register of each width is in the set.
    relative: [bool; 2],
}

/// A register's width, limb and bit, unless it is a constant or holds nothing.
#[inline]
fn place(register: Register) -> Option<(usize, usize, u64)> {
    let index = register.index() as usize;
    (register.file == File::Gpr && register.num < REG_NULL)
        .then(|| (register.half.into(), index / 64, 1 << (index % 64)))
}

fn is_relative_gpr(operand: Operand) -> bool {
    operand.is_relative() && operand.file() == Some(File::Gpr)
}

impl RegisterSet {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    #[inline]
    pub fn set(&mut self, register: Register, is_member: bool) {
        if let Some((half, limb, bit)) = place(register) {
            let limb = &mut self.bits[half][limb];
            *limb = if is_member { *limb | bit } else { *limb & !bit };
        }
    }

    pub fn insert_relative(&mut self, operand: Operand) {
        self.relative[usize::from(operand.half)] |= is_relative_gpr(operand);
    }

    pub fn insert(&mut self, access: Access) {
        self.insert_relative(access.operand);
        access
            .registers()
            .for_each(|(_, register)| self.set(register, true));
    }

    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self
            .bits
            .as_flattened_mut()
            .iter_mut()
            .zip(other.bits.as_flattened())
        {
            *ours |= theirs;
        }
        self.relative = [0, 1].map(|half| self.relative[half] | other.relative[half]);
    }

    /// Whether the register is in the set, or may be.
    #[inline]
    pub fn meets(&self, register: Register) -> Option<Hazard> {
        let (half, limb, bit) = place(register)?;
        let certain = self.bits[half][limb] & bit != 0;
        (certain || (self.relative[half] && register.num < GPR_COUNT)).then(|| Hazard {
            operand: register.into(),
            certain,
        })
    }

    /// Whether a relative operand may touch the set.
    #[inline]
    pub fn meets_relative(&self, operand: Operand) -> Option<Hazard> {
        let half = usize::from(operand.half);
        let general = &self.bits[half][..GPR_COUNT as usize * 4 / 64];
        let may = is_relative_gpr(operand)
            && (self.relative[half] || general.iter().any(|limb| *limb != 0));
        may.then(|| Hazard {
            operand: Operand::new(operand.value, operand.half),
            certain: false,
        })
    }

    /// The most certain hazard among these operands.
    pub fn meets_any(&self, accesses: &[Option<Access>]) -> Option<Hazard> {
        if self.is_empty() {
            return None;
        }
        let hazards = accesses.iter().flatten().flat_map(|access| {
            let direct = access
                .registers()
                .filter_map(|(_, register)| self.meets(register));
            direct.chain(self.meets_relative(access.operand))
        });
        hazards.min_by_key(|hazard| !hazard.certain)
    }
}
