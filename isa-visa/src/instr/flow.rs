//! Control flow and synchronisation.

use super::Instr;
use crate::op::Op;
use crate::operand::{Dst, Vector};
use crate::program::StringId;
use crate::word::{Exec, FenceMask, FenceOp, FenceScope, LscUnit, Predicate};

/// A branch that waits for its label, which [`push_branch`](crate::Builder::push_branch) gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "pass it to `Builder::push_branch`"]
pub struct Branch(pub(crate) Instr);

impl Branch {
    /// The same under a predicate.
    pub fn when(self, predicate: Predicate) -> Self {
        Self(self.0.when(predicate))
    }
}

/// Moves the whole thread.
pub fn jmp() -> Branch {
    Branch(Instr::new(Op::Jmp))
}

/// Moves single channels. They join the others again where those reach the label.
pub fn goto(exec: Exec) -> Branch {
    Branch(Instr::new(Op::Goto).with_exec(exec))
}

/// Calls a [subroutine](crate::Builder::subroutine), which shares the caller's variables.
pub fn call(exec: Exec) -> Branch {
    Branch(Instr::new(Op::Call).with_exec(exec))
}

/// Returns from a subroutine, or ends a kernel.
pub fn ret(exec: Exec) -> Instr {
    Instr::new(Op::Ret).with_exec(exec)
}

/// Calls a function by its [symbol](crate::Builder::symbol), passing so many registers of `%arg`
/// and getting so many of `%retval`.
pub fn fcall(exec: Exec, function: StringId, arguments: u8, results: u8) -> Instr {
    sized(Op::Fcall, exec, arguments, results).known("symbol", function)
}

/// As [`fcall`], by an address from [`faddr`].
pub fn ifcall(exec: Exec, address: impl Into<Vector>, arguments: u8, results: u8) -> Instr {
    sized(Op::Ifcall, exec, arguments, results).known("address", address.into())
}

fn sized(op: Op, exec: Exec, arguments: u8, results: u8) -> Instr {
    let instr = Instr::new(op).with_exec(exec).known("argument_registers", u32::from(arguments));
    instr.known("result_registers", u32::from(results))
}

/// Takes a function's address.
pub fn faddr(dst: impl Into<Dst>, function: StringId) -> Instr {
    Instr::new(Op::Faddr).known("symbol", function).known("dst", dst.into())
}

/// Returns from a function.
pub fn fret(exec: Exec) -> Instr {
    Instr::new(Op::Fret).with_exec(exec)
}

/// Waits for the other threads of the group.
pub fn barrier() -> Instr {
    Instr::new(Op::Barrier)
}

/// Orders memory accesses.
pub fn fence(mask: FenceMask) -> Instr {
    Instr::new(Op::Fence).known("mask", mask)
}

/// Orders the accesses through the load/store cache.
pub fn lsc_fence(unit: LscUnit, op: FenceOp, scope: FenceScope) -> Instr {
    Instr::new(Op::LscFence).known("unit", unit).known("op", op).known("scope", scope)
}

/// Notes the source line of what follows.
pub fn loc(line: u32) -> Instr {
    Instr::new(Op::Loc).known("line", line)
}
