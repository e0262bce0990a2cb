//! Branches.

use super::Printer;
use crate::op::QUADWORD;
use crate::program::bundle::announced_at;
use crate::word::{BranchExtended, CallMode, Condition, JmpWriteoutOp};

impl Printer<'_, '_> {
    /// Prints a branch; a compact one is given in the extended form.
    pub fn branch(&mut self, branch: BranchExtended, compact: bool) {
        let Ok(op) = branch.op() else { return };
        self.branches_forward |= branch.offset().get() >= 0;
        let (mode, out) = (branch.call_mode(), self.line());
        let call_mode = |out: &mut isa_common::Sink<'_>| {
            if mode != CallMode::Default {
                out.str(".").put(mode.text());
            }
        };
        if compact && op == JmpWriteoutOp::BranchUncond {
            call_mode(out.str("br.uncond"));
        } else {
            out.str("br");
            if !compact {
                call_mode(out.str("x"));
            }
            out.str(".").put(op.text()).str(".");
            match Condition::from_lut(branch.cond()) {
                Some(condition) => out.put(condition.text()),
                None => out.str("lut").upper_hex(branch.cond(), 1),
            };
        }
        out.str(" ");
        self.branch_target(branch);
        self.out.newline();
    }

    fn branch_target(&mut self, branch: BranchExtended) {
        let labelled = branch
            .destination(self.end)
            .filter(|at| self.labels.contains(at / QUADWORD));
        if let Some(target) = labelled {
            self.label_name(target);
            if branch.dest_tag() == announced_at(self.program, target) {
                return;
            }
        } else {
            let offset = branch.offset().get();
            self.out.str_if(offset >= 0, "+").signed(offset);
        }
        self.out.str(" -> ").put(branch.dest_tag().text());
    }
}
