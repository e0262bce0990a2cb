//! What some chips get wrong, and what Mesa's schedulers keep apart.

use core::ops::Deref;

use super::{Alu, Group, GroupError};
use crate::Target;
use crate::op::{AluFlags, AluForm};
use crate::operand::{Elem, SrcKind};

impl<S: Deref<Target = [Alu]>> Group<S> {
    /// A channel that it reads too soon after the group before has written it.
    ///
    /// Most R600 chips and the RV770 don't forward a relative write to the next group, and R600's
    /// don't forward any write to a relative read. An index can reach any register; with
    /// `same_base`, only operands that name the same one count.
    pub(crate) fn stale_read(
        &self,
        target: Target,
        before: Group<&[Alu]>,
        same_base: bool,
    ) -> Option<Elem> {
        if target.since_evergreen() {
            return None;
        }
        let is_stale = |read: Elem, written: Elem| {
            let is_indexed = written.reg.rel() || (read.reg.rel() && target == Target::R600);
            let lasts = |elem: Elem| elem.reg.temporary().is_none();
            let may_meet = !same_base && lasts(read) && lasts(written);
            is_indexed && read.chan == written.chan && (may_meet || read.index() == written.index())
        };
        self.reads().find(|read| before.writes().any(|written| is_stale(*read, written)))
    }

    /// Refuses the pairs of instructions that Mesa's schedulers never put in one group.
    pub(crate) fn check_pairs(&self) -> Result<(), GroupError> {
        const SUSPECT: AluFlags = AluFlags::MOVA.union(AluFlags::KILL).union(AluFlags::INTERP);
        if !self.instrs.iter().any(|alu| alu.op.is(SUSPECT) || alu.op.info().form == AluForm::Lds) {
            return Ok(());
        }
        let params = |alu: &Alu| {
            alu.sources().iter().find_map(|src| match src.kind() {
                SrcKind::Param(index) => Some(index),
                _ => None,
            })
        };
        let apart = |a: &Alu, b: &Alu| {
            Some(match a.op {
                op if op.is(AluFlags::MOVA) && a.writes_ar() && b.reads_ar() => {
                    "a load and a use of the address register"
                }
                op if op.is(AluFlags::KILL) && b.op.is(AluFlags::PRED) => "a kill and a predicate",
                op if op.info().form == AluForm::Lds && b.op.info().form == AluForm::Lds => {
                    "two LDS operations"
                }
                op if op.is(AluFlags::INTERP) && params(a)? != params(b)? => {
                    "two interpolation parameters"
                }
                _ => return None,
            })
        };
        for (at, a) in self.instrs.iter().enumerate() {
            if let Some(pair) = self.instrs[..at].iter().find_map(|b| apart(a, b).or(apart(b, a))) {
                return Err(GroupError::Apart(pair));
            }
        }
        Ok(())
    }
}
