//! The labels of a listing.

use alloc::vec;
use alloc::vec::Vec;

use isa_common::{PositionSet, Sink};

use super::print::{self, JumpLabels};
use crate::Target;
use crate::instr::{COMPACT_BYTES, Fetched};
use crate::op::{Form, Opcode};

/// By an opcode's code: whether it jumps on some target.
static JUMP_CODES: [bool; 128] = {
    let mut jumps = [false; 128];
    let mut rest = Opcode::ALL;
    while let [op, tail @ ..] = rest {
        jumps[op.code().get() as usize] = matches!(op.info().form, Form::Jump | Form::Call);
        rest = tail;
    }
    jumps
};

/// No instruction starts at this position, so it can't have a label.
const WITHIN: u32 = 0;
const UNLABELLED: u32 = 1;
const FIRST_LABEL: u32 = 2;

/// What each [position](Fetched::position) is: one of the two above, or a label from `FIRST_LABEL` up.
#[derive(Default)]
pub(super) struct LabelNumbers(Vec<u32>);

impl LabelNumbers {
    /// Numbers the jumps' targets by first mention, UIP before JIP, as Mesa does.
    pub fn find(target: Target, program: &[u8], plain: bool) -> Self {
        let mut positions = vec![WITHIN; program.len() / COMPACT_BYTES + 1];
        let mut jumps = PositionSet::up_to(positions.len());
        Fetched::walk(program, |position, code| {
            positions[position] = UNLABELLED;
            if code.is_some_and(|code| JUMP_CODES[usize::from(code)]) {
                jumps.insert(position);
            }
        });
        let mut next = FIRST_LABEL;
        for offset in jumps.iter().map(|position| position * COMPACT_BYTES) {
            let Ok(found) = Fetched::read(target, &program[offset..]) else {
                continue;
            };
            let Some(op) = found.opcode(target).ok().filter(|op| takes_labels(*op, plain)) else {
                continue;
            };
            let [jip, uip] = found.jumps(target, op);
            for jump in [uip, jip] {
                // Past four billion labels, jumps keep their numbers.
                if let Some(entry @ &mut UNLABELLED) =
                    aimed_at(op, offset, jump).and_then(|to| positions.get_mut(to))
                    && next < u32::MAX
                {
                    *entry = next;
                    next += 1;
                }
            }
        }
        Self(positions)
    }

    #[inline(always)]
    fn at(&self, position: usize) -> Option<u32> {
        self.0.get(position)?.checked_sub(FIRST_LABEL)
    }

    #[inline(always)]
    pub fn define(&self, offset: usize, out: &mut Sink<'_>) {
        if let Some(number) = self.at(offset / COMPACT_BYTES) {
            out.newline().str(print::LABEL).unsigned(number).str(":").newline();
        }
    }

    #[inline(always)]
    pub fn of_jumps(
        &self,
        op: Opcode,
        [jip, uip]: [Option<i32>; 2],
        offset: usize,
        plain: bool,
    ) -> JumpLabels {
        if jip.is_none() || !takes_labels(op, plain) {
            return [None; 2];
        }
        let label = |jump| self.at(aimed_at(op, offset, jump)?);
        [label(jip), label(uip)]
    }
}

#[inline(always)]
fn aimed_at(op: Opcode, offset: usize, jump: Option<i32>) -> Option<usize> {
    Fetched::position(op.jump_origin(offset) + i64::from(jump?))
}

/// Mesa prints `jmpi` with a number.
#[inline(always)]
fn takes_labels(op: Opcode, plain: bool) -> bool {
    matches!(op.form(), Form::Jump | Form::Call) && !(plain && op == Opcode::Jmpi)
}
