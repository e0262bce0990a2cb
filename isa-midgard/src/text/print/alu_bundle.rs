//! The lines of an ALU bundle.

use isa_common::{Sink, Text, texts};

use super::Printer;
use super::bare::Printed;
use crate::op::Unit;
use crate::program::alu_frame::{AluFrame, UnitInstr};
use crate::program::frame::Frame;
use crate::text::names::Keyword;
use crate::word::{BranchExtended, Constants};

static UNITS: [Text<8>; 5] = texts!(5, |unit| Text::new(Unit::ALL[unit].name()).and("."));

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    /// Prints the bundle that ends at `end`, if all its opcodes are defined, and says whether it did.
    ///
    /// A [bare](super::bare) line has a defined opcode and renames no register, so the opcodes are
    /// looked at only before other lines. The bare ones are erased if that fails: five of them,
    /// with addresses, are shorter than what a mark takes back.
    #[inline(always)]
    pub(super) fn alu_bundle(
        &mut self,
        out: &mut Sink<'_>,
        frame: AluFrame<'_>,
        end: usize,
    ) -> bool {
        self.constants_shown = 0;
        let start = out.mark();
        // A branch on the control word is resolved sooner than the end of a loop over a table.
        let is_defined = self.unit(out, frame, Unit::Vmul)
            && self.unit(out, frame, Unit::Sadd)
            && self.unit(out, frame, Unit::Vadd)
            && self.unit(out, frame, Unit::Smul)
            && self.unit(out, frame, Unit::Vlut);
        if is_defined && frame.is_only_instrs() {
            self.branches_forward = false;
            self.constants_line(out, frame);
        } else if is_defined && frame.has_defined_branches() {
            self.other_lines(out, frame, end);
        } else {
            out.erase_since(start);
            return false;
        }
        true
    }

    /// Prints a unit's instruction, if it has one. Gives false if the bundle is not defined.
    #[inline(always)]
    fn unit(&mut self, out: &mut Sink<'_>, frame: AluFrame<'_>, unit: Unit) -> bool {
        if !frame.control.enables(unit) {
            return true;
        }
        let (plain, mut printed) = (self.is_plain(out), Printed::Nothing);
        let name = if plain { &Text::EMPTY } else { &UNITS[unit as usize] };
        // Words that are read before the burst has made room would be saved across that call.
        self.line(out).burst(
            #[inline(always)]
            |out| printed = self.bare(out, plain, name, frame.instr(unit)),
        );
        match printed {
            Printed::All => {}
            Printed::Start => {
                self.bare_constant(out, frame.instr(unit).to_vector(), frame.constants())
            }
            Printed::Nothing => return self.not_bare(out, frame, name, frame.instr(unit)),
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn not_bare(
        &mut self,
        out: &mut Sink<'_>,
        frame: AluFrame<'_>,
        unit: &Text<8>,
        instr: UnitInstr,
    ) -> bool {
        let is_defined = Frame::Alu(frame).is_defined();
        if is_defined {
            self.instr(out, unit, instr, frame.constants());
        }
        is_defined
    }

    /// The lines after the instructions.
    #[inline(never)]
    fn other_lines(&mut self, out: &mut Sink<'_>, frame: AluFrame<'_>, end: usize) {
        self.branches_forward = false;
        if let Some(branch) = frame.compact() {
            self.branch(out, branch.extend(), true, end);
        }
        if let Some(branch) = frame.extended() {
            self.branch(out, branch, false, end);
        }
        if !frame.has_instrs() && !out.is_plain() && !self.is_lone_branch(frame) {
            self.keyword_line(out, Keyword::Alu);
        }
        self.constants_line(out, frame);
        if frame.control.r#type().is_writeout() {
            self.keyword_line(out, Keyword::Writeout);
        }
        if frame.has_fill() && !out.is_plain() {
            self.keyword(out, Keyword::Fill).str(" ").data(frame.fill()).newline();
        }
    }

    /// Whether the assembler makes this bundle of its branch and its `writeout` line.
    #[inline(always)]
    fn is_lone_branch(&self, frame: AluFrame<'_>) -> bool {
        let keeps_tag = |branch: BranchExtended| {
            frame.control.r#type().is_writeout()
                || !(branch.uses_tilebuffer() && self.target.has_writeout_tags())
        };
        let mut branches = frame.branches();
        branches.next().is_some_and(keeps_tag) && branches.next().is_none()
    }

    /// In the lossless listing the operands are the truth, so the line is there only for the rest.
    #[inline(always)]
    fn constants_line(&mut self, out: &mut Sink<'_>, frame: AluFrame<'_>) {
        let Some(constants) = frame.constants() else { return };
        let (constants, shown) = (Constants(*constants), self.constants_shown);
        if self.is_plain(out) || shown == 0 || constants.only(!shown) != Constants::default() {
            constant_words(self.keyword(out, Keyword::Constants), constants);
        }
    }
}

#[inline(never)]
fn constant_words(out: &mut Sink<'_>, constants: Constants) {
    for (index, word) in constants.words().into_iter().enumerate() {
        out.str_if(index > 0, ",").str(" 0x").upper_hex(word, 1);
    }
    out.newline();
}
