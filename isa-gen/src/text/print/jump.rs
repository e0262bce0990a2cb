//! The jumps of ifs and loops, which can be every sixth instruction.

use isa_common::Sink;

use super::{LABEL, Line};
use crate::instr::{Native, put_jumps};
use crate::op::{Form, Opcode};
use crate::operand::ExecSize;
use crate::{Instr, Target};

/// The numbers of the labels at an instruction's JIP and UIP.
pub(in crate::text) type JumpLabels = [Option<u32>; 2];

const UIP_COLUMN: usize = 38;

/// By opcode: the word of a jump with no distance and no control, once it has been needed.
pub(in crate::text) struct BlankJumps([u128; Opcode::ALL.len()]);

impl BlankJumps {
    pub const NONE: Self = Self([0; Opcode::ALL.len()]);

    #[inline(always)]
    fn of(&mut self, target: Target, op: Opcode) -> u128 {
        let word = &mut self.0[op as usize];
        if *word == 0 {
            let mut blank = Instr::jump(op, ExecSize::X1);
            blank.uip = op.has_uip(target).then_some(0);
            *word = blank.pack(target).unwrap_or_default();
        }
        *word
    }
}

impl<N: Native> Line<N> {
    /// Whether it is a jump whose operands are all implied, in the usual form.
    #[inline(always)]
    pub fn is_structured_jump(&self) -> bool {
        self.op.form() == Form::Jump
            && self.op.distance_source().is_none()
            && !self.compacted
            && !self.codes().align16()
    }

    /// Writes such a jump.
    #[inline(always)]
    pub fn structured_jump(
        &self,
        out: &mut Sink<'_>,
        (jip, uip): (i32, Option<i32>),
        labels: JumpLabels,
        blanks: &mut BlankJumps,
    ) -> bool {
        let complete = self.word.start_is_clear(false) & self.head(out, Form::Jump);
        self.jumps(out, jip, uip, labels);
        let mut usual = N::of(blanks.of(self.target, self.op));
        usual.copy_controls(self.word);
        let is_packed = put_jumps(&mut usual, self.target, self.op, false, (jip, uip)).is_ok();
        // A stray UIP is no operand's field, so its name needs the decoded instruction.
        let is_named = is_packed && usual.dword3() == self.word.dword3();
        complete & is_named & self.note_stray(usual) & self.options(out, Form::Jump)
    }

    #[inline(always)]
    pub(super) fn jumps(&self, out: &mut Sink<'_>, jip: i32, uip: Option<i32>, labels: JumpLabels) {
        match (self.op, labels[0]) {
            (Opcode::Jmpi, None) => _ = out.signed(self.word.dword3().cast_signed()).str("D"),
            (Opcode::Jmpi, label) => jump(out, jip, label),
            (_, label) => jump(out.str("JIP:  "), jip, label),
        }
        if let Some(uip) = uip {
            jump(out.pad_to(UIP_COLUMN).str("UIP:  "), uip, labels[1]);
        }
    }
}

#[inline(always)]
fn jump(out: &mut Sink<'_>, distance: i32, label: Option<u32>) {
    match label {
        Some(number) => out.str(LABEL).unsigned(number),
        None => out.signed(distance),
    };
}
