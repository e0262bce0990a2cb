//! Programs from instructions and labels.

use alloc::vec::Vec;

use isa_common::{Label, LabelError, Rejected};

use super::{BuildError, Program};
use crate::instr::OperandError;
use crate::op::Cat0Opc;
use crate::operand::Operand;
use crate::word::Cat0;
use crate::{Instr, Target};

/// Gathers instructions, and resolves branches to labels.
///
/// ```
/// use isa_a3xx::prelude::*;
///
/// let mut b = Builder::new(Target::A3xx);
/// let again = b.label("again");
/// b.bind(again);
/// b.push(add_s(r(0), r(0), -1)?);
/// b.push(cmps_s(Cond::Gt, P0, r(0), 0)?);
/// b.br(P0, again)?;
/// b.push(end());
/// let program = b.finish_legalized()?;
/// assert_eq!(program.label_offset(again)?, 0);
/// # Ok::<(), BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    program: Program,
    /// In order of position.
    branches: Vec<(usize, Label)>,
}

impl Builder {
    /// An empty program.
    pub fn new(target: Target) -> Self {
        Self { program: Program::new(target, Vec::new()), branches: Vec::new() }
    }

    /// The GPU that the program is for.
    pub fn target(&self) -> Target {
        self.program.target
    }

    /// A new label. Its name serves error messages.
    pub fn label(&mut self, name: &str) -> Label {
        self.program.labels.create(name)
    }

    /// Puts a label before the next instruction.
    pub fn bind(&mut self, label: Label) {
        self.program.labels.bind(label, self.program.instrs.len());
    }

    /// Appends an instruction.
    #[inline]
    pub fn push(&mut self, instr: impl Into<Instr>) {
        self.program.instrs.push(instr.into());
    }

    /// The instructions so far. Branches to labels have no distance yet.
    pub fn instrs(&self) -> &[Instr] {
        &self.program.instrs
    }

    /// Appends `br`, which goes to the label if the predicate (`P0`, `-P0.y()`) holds.
    ///
    /// # Errors
    /// The predicate is no component of `p0`.
    pub fn br(&mut self, predicate: impl Into<Operand>, label: Label) -> Result<(), OperandError> {
        Cat0::build(Cat0Opc::Br, Some(predicate.into()))
            .map(|branch| self.push_branch(branch, label))
    }

    /// Appends `jump`.
    pub fn jump(&mut self, label: Label) {
        self.push_branch(Cat0::new().with_opc(Cat0Opc::Jump), label);
    }

    /// Appends `call`.
    pub fn call(&mut self, label: Label) {
        self.push_branch(Cat0::new().with_opc(Cat0Opc::Call), label);
    }

    /// Appends a branch that has flags of its own, and aims it at the label.
    pub fn push_branch(&mut self, branch: Cat0, label: Label) {
        self.branches.push((self.program.instrs.len(), label));
        self.push(branch);
    }

    /// Resolves the labels, marks their places `(jp)`, pads to a whole group and checks.
    ///
    /// The delay slots and sync flags are the caller's.
    ///
    /// # Errors
    /// A label is unbound, bound twice or out of reach, or [`Program::check`] finds errors.
    pub fn finish(mut self) -> Result<Program, BuildError> {
        self.link()?;
        self.checked()
    }

    /// As [`finish`](Self::finish), after [`Program::legalize`] has added what is missing.
    ///
    /// # Errors
    /// As [`finish`](Self::finish).
    pub fn finish_legalized(mut self) -> Result<Program, BuildError> {
        self.link()?;
        let branches = &self.branches;
        self.program = self.program.legalized(|index| {
            let found = branches.binary_search_by_key(&index, |(index, _)| *index);
            found.ok().map(|found| branches[found].1)
        })?;
        self.checked()
    }

    fn link(&mut self) -> Result<(), LabelError> {
        let labels = core::mem::take(&mut self.program.labels);
        labels.verify()?;
        for &(index, label) in &self.branches {
            self.program.link(index, labels.position(label)?, labels.name(label))?;
        }
        self.program.labels = labels;
        Ok(())
    }

    fn checked(mut self) -> Result<Program, BuildError> {
        self.program.pad();
        Rejected::if_errors(self.program.check())?;
        Ok(self.program)
    }
}

impl<I: Into<Instr>> Extend<I> for Builder {
    fn extend<T: IntoIterator<Item = I>>(&mut self, instrs: T) {
        self.program.instrs.extend(instrs.into_iter().map(Into::into));
    }
}
