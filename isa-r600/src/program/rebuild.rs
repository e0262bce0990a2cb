//! From a program back to a builder.

use alloc::vec::Vec;

use super::{Builder, Program};
use crate::{Cf, CfOp, Instr};

impl Program {
    /// A builder that holds this program's instructions, to lay them out afresh or for another
    /// class.
    ///
    /// Clause breaks, bank swizzles and literal channels are kept. Addresses, counts, reserved bits
    /// and unreached words are not, and each node gets its own copy of a shared clause. A branch to
    /// no instruction gets a label that is never bound.
    pub fn to_builder(&self) -> Builder {
        self.to_builder_with(|_, _| {})
    }

    /// As [`to_builder`](Self::to_builder), with instructions added, removed or replaced.
    ///
    /// `edit` gets each node's index and a list to change: the control flow instruction, and then
    /// the groups or fetches that it runs. A branch to the node goes to the start of the list, and
    /// an end of program in the list moves to its end. The `addr` of a branch, one that you add
    /// too, is the slot of its target in this program.
    ///
    /// `PV` and `PS` are not rewritten: they read whichever group ends up before them.
    ///
    /// ```
    /// use isa_r600::prelude::*;
    ///
    /// let source = "ALU\n MOV R0.x, R1.x\nEXPORT_DONE PIXEL 0 R0.xxxx EOP";
    /// let program = Program::decode(Target::R700, &Target::R700.assemble(source)?)?;
    /// let builder = program.to_builder_with(|_, instrs| {
    ///     if let [Instr::Cf(Cf::Alu(_)), ..] = instrs[..] {
    ///         instrs.push(Alu::op2(AluOp::Mul, R0.x(), R0.x(), 2.5).into());
    ///     }
    /// });
    /// assert_eq!(builder.finish()?.groups_of(0).count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_builder_with(&self, mut edit: impl FnMut(usize, &mut Vec<Instr>)) -> Builder {
        let mut builder = Builder::new(self.target);
        let labels: Vec<_> = self.nodes.iter().map(|_| builder.label("a branch target")).collect();
        let label_at = |slot| {
            Some(labels[self.nodes.binary_search_by_key(&slot, |node| node.slots().start).ok()?])
        };
        let mut instrs = Vec::new();
        for (index, (node, &here)) in self.nodes.iter().zip(&labels).enumerate() {
            instrs.push(node.cf.into());
            instrs.extend(self.groups_of(index).map(|group| group.to_group().into()));
            instrs.extend(self.fetches_of(index).iter().map(|fetch| Instr::Fetch(*fetch)));
            edit(index, &mut instrs);

            builder.bind(here);
            let mut ends = false;
            for instr in instrs.drain(..) {
                let Instr::Cf(mut cf) = instr else {
                    builder.push(instr);
                    continue;
                };
                ends |= is_end(&cf);
                cf.flags_mut().end_of_program = false;
                match (cf, cf.branch_target()) {
                    (Cf::Flow(flow), Some(slot)) => {
                        let to =
                            label_at(slot).unwrap_or_else(|| builder.label("outside control flow"));
                        builder.push_branch(flow, to);
                    }
                    _ if is_end(&cf) => {}
                    _ => builder.push(cf),
                }
            }
            if ends {
                builder.end();
            }
        }
        builder
    }
}

/// Whether it has an end that [`Builder::end`] writes, each class in its own way.
fn is_end(cf: &Cf) -> bool {
    cf.flags().end_of_program || *cf == CfOp::CfEnd.into()
}
