//! Rules about where jumps go.

use isa_common::PositionSet;

use super::{Checker, Fault};
use crate::Target;
use crate::instr::{COMPACT_BYTES, Fetched, Options};
use crate::op::Opcode;
use crate::operand::ExecSize;

/// Where a program's instructions start.
pub(super) struct Map<'a> {
    target: Target,
    program: &'a [u8],
    starts: PositionSet,
}

impl<'a> Map<'a> {
    pub fn of(target: Target, program: &'a [u8]) -> Self {
        let mut starts = PositionSet::up_to(program.len() / COMPACT_BYTES);
        Fetched::walk(program, |position, _| _ = starts.insert(position));
        Self { target, program, starts }
    }

    /// The offset, if an instruction starts or the program ends there.
    fn place(&self, to: i64) -> Option<usize> {
        Fetched::position(to)
            .filter(|position| self.starts.contains(*position))
            .map(|position| position * COMPACT_BYTES)
    }

    fn opcode_at(&self, offset: usize) -> Option<Opcode> {
        Opcode::from_code(self.target, Fetched::peek(self.program.get(offset..)?)?.0)
    }
}

impl Checker<'_> {
    pub(super) fn jumps(&mut self, map: &Map<'_>) {
        use Opcode::{Break, Cont, Else, Endif, If, Jmpi, Join, While};
        let (instr, op) = (self.instr, self.instr.op);
        self.forbid(
            op == Jmpi && !(instr.has(Options::WE_ALL) && instr.exec == ExecSize::X1),
            Fault::MaskedJmpi,
        );
        for (jump, to) in ["JIP", "UIP"].into_iter().zip(instr.branch_targets(self.offset)) {
            let Some(to) = to else { continue };
            let Some(place) = map.place(to) else {
                self.forbid(true, Fault::JumpTarget { jump, to });
                continue;
            };
            let (wrong_way, wanted) = match op {
                Endif | Join if place == self.offset => {
                    return self.forbid(true, Fault::JumpToItself(op));
                }
                While => (place > self.offset, "back"),
                If | Else | Endif | Break | Cont | Join => (place <= self.offset, "ahead"),
                _ => continue,
            };
            self.forbid(wrong_way, Fault::JumpDirection { op, jump, wanted });
            let wanted = match op {
                _ if wrong_way || jump == "JIP" => continue,
                If | Else => Endif,
                _ => While,
            };
            self.forbid(map.opcode_at(place) != Some(wanted), Fault::Unmatched { op, wanted });
        }
    }
}
