//! How many registers a program needs.

use super::Program;
use crate::operand::{File, GPR_COUNT};

/// How many four-component registers a driver has to give a program.
///
/// Each count is one more than the highest number that an instruction names. Inputs and outputs
/// that no instruction names, and arrays behind `a0.x`, are the driver's to add.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footprint {
    /// Full registers.
    pub registers: u32,
    /// Half registers.
    pub half_registers: u32,
    /// Constants.
    pub constants: u32,
    /// A register is addressed through `a0.x`, so more may be touched.
    pub relative_registers: bool,
    /// A constant is addressed through `a0.x`, so more may be read.
    pub relative_constants: bool,
}

impl Program {
    /// The registers and constants that the instructions name.
    pub fn footprint(&self) -> Footprint {
        let mut footprint = Footprint::default();
        for access in self.instrs.iter().flat_map(|instr| instr.operands()) {
            if access.operand.is_relative() {
                footprint.relative_registers |= access.operand.file() == Some(File::Gpr);
                footprint.relative_constants |= access.operand.file() == Some(File::Const);
            }
            for (_, register) in access.registers() {
                let count = match register.file {
                    File::Const => &mut footprint.constants,
                    File::Gpr if register.num >= GPR_COUNT => continue,
                    File::Gpr if register.half => &mut footprint.half_registers,
                    File::Gpr => &mut footprint.registers,
                };
                *count = (*count).max(register.num + 1);
            }
        }
        footprint
    }
}
