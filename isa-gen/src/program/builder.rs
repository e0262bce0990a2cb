//! Building a program with labels.

use alloc::vec::Vec;
use core::mem;

use isa_common::{Label, Labels, Rejected};
use once_cell::race::OnceBox;

use super::structure::Block;
use super::{BuildError, Program, padding};
use crate::instr::{EncodeError, Options};
use crate::{Instr, Target};

/// A jump that waits for its labels' places.
#[derive(Clone, Copy, Debug)]
struct Pending {
    index: usize,
    offset: usize,
    instr: Instr,
    /// For the JIP and the UIP.
    labels: [Label; 2],
}

/// Gathers instructions into a [`Program`]. Every fault is reported by [`finish`](Self::finish).
///
/// It works around two faults of the hardware: before Gen8 a `cmp` into `null` gets `switch`, and
/// on Gen8 a `nop` parts `math pow` from a following write of two registers.
#[derive(Clone, Debug)]
pub struct Builder {
    target: Target,
    compacts: bool,
    /// Instructions are encoded as they come, since an [`Instr`] is ten times their size.
    bytes: Vec<u8>,
    pub(super) count: usize,
    last: Instr,
    /// The first instruction that has no encoding, with its index.
    unencodable: Option<(usize, EncodeError)>,
    /// Their positions count bytes.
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
            bytes: Vec::new(),
            count: 0,
            last: Instr::nop(),
            unencodable: None,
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

    /// Places a label at the next instruction. Errors give its place in bytes.
    pub fn bind(&mut self, label: Label) {
        self.labels.bind(label, self.bytes.len());
    }

    /// Appends an instruction.
    pub fn push(&mut self, mut instr: Instr) {
        let target = self.target;
        if instr.needs_switch(target) {
            instr.options.insert(Options::SWITCH);
        }
        if instr.is_too_wide_after(&self.last, target) {
            self.push(Instr::nop());
        }
        let small =
            self.compacts.then(|| instr.compaction_candidate()?.encode(target).ok()).flatten();
        match small.map_or_else(|| instr.encode(target), Ok) {
            Ok(encoded) => encoded.append_to(&mut self.bytes),
            Err(reason) => {
                self.note_unencodable(self.count, reason);
                self.leave_room(&instr);
            }
        }
        (self.count, self.last) = (self.count + 1, instr);
    }

    fn leave_room(&mut self, instr: &Instr) {
        self.bytes.resize(self.bytes.len() + instr.size(), 0);
    }

    /// Jumps are encoded last, so a later fault may be known already.
    #[cold]
    fn note_unencodable(&mut self, index: usize, reason: EncodeError) {
        if self.unencodable.as_ref().is_none_or(|(known, _)| index < *known) {
            self.unencodable = Some((index, reason));
        }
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
        let (index, offset) = (self.count, self.bytes.len());
        self.pending.push(Pending { index, offset, instr, labels: [jip, uip] });
        self.leave_room(&instr);
        (self.count, self.last) = (index + 1, instr);
    }

    /// Resolves the jumps, appends the `nop`s that the prefetcher reads into, and runs `check`.
    ///
    /// # Errors
    /// The first fault in the nesting, the labels or the encoding; else every error of `check`.
    pub fn finish(mut self) -> Result<Program, BuildError> {
        self.close_nesting()?;
        self.labels.verify()?;
        self.extend(padding(0));
        for Pending { index, offset, mut instr, labels } in mem::take(&mut self.pending) {
            for (which, label) in
                labels.into_iter().enumerate().take(1 + usize::from(instr.uip.is_some()))
            {
                let aimed = instr.aim(self.target, offset, which, self.labels.position(label)?);
                aimed.map_err(|error| error.for_label(self.labels.name(label)))?;
            }
            match instr.encode(self.target) {
                Ok(encoded) => self.bytes[offset..][..encoded.len()].copy_from_slice(&encoded),
                Err(reason) => self.note_unencodable(index, reason),
            }
        }
        if let Some((index, reason)) = self.unencodable {
            return Err(BuildError::Encode { index, reason });
        }
        let program = Program {
            target: self.target,
            instrs: OnceBox::new(),
            bytes: self.bytes,
            labels: self.labels,
        };
        Rejected::if_errors(program.check())?;
        Ok(program)
    }
}

impl Extend<Instr> for Builder {
    fn extend<T: IntoIterator<Item = Instr>>(&mut self, instrs: T) {
        instrs.into_iter().for_each(|instr| self.push(instr));
    }
}
