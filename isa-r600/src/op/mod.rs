//! Opcodes and their properties, one table row each.
//!
//! An opcode is the same variant on every class. Its number is not, and a class may lack it.
//!
//! ```
//! use isa_r600::op::{AluOp, Slots};
//! use isa_r600::Target;
//!
//! assert_eq!(AluOp::Dot4.number(Target::R700), Some(0x50));
//! assert_eq!(AluOp::Dot4.number(Target::Cayman), Some(0xbe));
//! assert_eq!(AluOp::Fma.number(Target::R700), None);
//! assert_eq!(AluOp::Sin.slots(Target::R700), Some(Slots::Scalar));
//! ```

mod alu;
mod cf;
mod fetch;
mod format;

pub use alu::{AluFlags, AluForm, AluInfo, AluOp, Slots};
pub(crate) use cf::ALU_EXT;
pub use cf::{CfInfo, CfKind, CfOp};
pub use fetch::{FetchInfo, FetchKind, FetchOp};
pub(crate) use fetch::{MEM_INST, MEM_OP_GDS, MEM_OP_TF_WRITE};
pub use format::{DataFormat, RatInst};

/// In a row: the class has no such opcode.
const NONE: u8 = u8::MAX;

/// Inverts an opcode table at compile time, into one array of `$len` entries for each class.
macro_rules! by_number {
    ($enum:ident, $len:expr, |$op:ident, $target:ident| $number:expr) => {{
        let mut table = [[None; $len]; 4];
        let mut cell = 0;
        while cell < 4 * $enum::ALL.len() {
            let ($op, $target) = ($enum::ALL[cell / 4], Target::ALL[cell % 4]);
            if let Some(number) = $number {
                let entry = &mut table[cell % 4][number as usize];
                assert!(entry.is_none(), "two opcodes of one class share a number");
                *entry = Some($op);
            }
            cell += 1;
        }
        table
    }};
}
use by_number;
