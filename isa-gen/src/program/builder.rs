//! Building a program with labels.

use alloc::vec::Vec;

use isa_common::{Label, Labels, Rejected};

use super::structure::Block;
use super::{BuildError, Program, offsets, padding};
use crate::instr::Options;
use crate::{Instr, Target};

/// A jump that waits for its label's place.
#[derive(Clone, Copy, Debug)]
struct Pending {
    index: usize,
    /// 0 for the JIP, 1 for the UIP.
    which: usize,
    label: Label,
}

/// Gathers instructions into a [`Program`]. Every fault is reported by [`finish`](Self::finish).
///
/// It works around two faults of the hardware: before Gen8 a `cmp` into `null` gets `switch`, and
/// on Gen8 a `nop` parts `math pow` from a following write of two registers.
#[derive(Clone, Debug)]
pub struct Builder {
    target: Target,
    compacts: bool,
    pub(super) instrs: Vec<Instr>,
    /// Their positions count instructions.
    labels: Labels,
    pending: Vec<Pending>,
    /// The open ifs and loops, innermost last.
    pub(super) blocks: Vec<Block>,
    pub(super) fault: Option<BuildError>,
}

impl Builder {
    /// An empty program. It compacts only the instructions that are marked so.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            compacts: false,
            instrs: Vec::new(),
            labels: Labels::default(),
            pending: Vec::new(),
            blocks: Vec::new(),
            fault: None,
        }
    }

    /// Also compacts every later instruction that has such a form, as [`Instr::compacted`] does.
    #[must_use]
    pub fn compacting(self) -> Self {
        Self { compacts: true, ..self }
    }

    /// The GPU that the program is for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Makes a label that has no place yet. The name serves error messages.
    pub fn label(&mut self, name: &str) -> Label {
        self.labels.create(name)
    }

    /// Places a label at the next instruction.
    pub fn bind(&mut self, label: Label) {
        self.labels.bind(label, self.instrs.len());
    }

    /// Appends an instruction.
    pub fn push(&mut self, mut instr: Instr) {
        let target = self.target;
        if instr.needs_switch(target) {
            instr.options.insert(Options::SWITCH);
        }
        if self.instrs.last().is_some_and(|last| instr.is_too_wide_after(last, target)) {
            self.push(Instr::nop());
        }
        if self.compacts {
            instr = instr.compacted(target).unwrap_or(instr);
        }
        self.instrs.push(instr);
    }

    /// Appends a jump such as [`Instr::jmpi`] or [`Instr::call`]. Any UIP goes to the same label.
    pub fn push_branch(&mut self, instr: Instr, to: Label) {
        self.push_branch_with_uip(instr, to, to);
    }

    /// Appends a jump with two targets, such as `goto` or `halt`.
    ///
    /// The UIP is left out where the opcode has none on this target.
    pub fn push_branch_with_uip(&mut self, mut instr: Instr, jip: Label, uip: Label) {
        instr.jip = Some(0);
        instr.uip = instr.op.has_uip(self.target).then_some(0);
        self.push(instr);
        let index = self.instrs.len() - 1;
        self.pending.push(Pending { index, which: 0, label: jip });
        self.pending.extend(instr.uip.map(|_| Pending { index, which: 1, label: uip }));
    }

    /// Resolves the jumps, appends the `nop`s that the prefetcher reads into, and runs `check`.
    ///
    /// # Errors
    /// The first fault in the nesting, the labels or the encoding; else every error of `check`.
    pub fn finish(mut self) -> Result<Program, BuildError> {
        self.close_nesting()?;
        self.labels.verify()?;
        let offsets = offsets(&self.instrs);
        self.labels.relocate(|index| offsets[index]);
        for Pending { index, which, label } in self.pending {
            let aimed = self.instrs[index].aim(
                self.target,
                offsets[index],
                which,
                self.labels.position(label)?,
            );
            aimed.map_err(|error| error.for_label(self.labels.name(label)))?;
        }
        self.instrs.extend(padding(0));
        let program = Program::with_labels(self.target, self.instrs, self.labels)?;
        Rejected::if_errors(program.check())?;
        Ok(program)
    }
}

impl Extend<Instr> for Builder {
    fn extend<T: IntoIterator<Item = Instr>>(&mut self, instrs: T) {
        instrs.into_iter().for_each(|instr| self.push(instr));
    }
}
