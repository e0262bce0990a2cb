//! Whole programs: decoded from bytes, or built with labels.

mod builder;
mod error;
mod footprint;
mod legalize;

use alloc::vec::Vec;

use isa_common::{Finding, Label, LabelError, Labels, Reach};

pub use builder::Builder;
pub(crate) use error::truncated;
pub use error::{BuildError, DecodeError};
pub use footprint::Footprint;

use crate::check::{self, Fault};
pub use crate::instr::Undecodable;
use crate::{Instr, Target};

/// The size of every instruction.
pub const INSTR_BYTES: usize = 8;
/// The hardware fetches instructions in groups of this many.
pub(crate) const GROUP: usize = 4;

pub(crate) const BRANCH_REACH: Reach =
    Reach { limit: i16::MIN as i64..=i16::MAX as i64, unit: "instructions" };

/// A shader. `{}` prints its lossless listing, and `{:#}` Mesa's.
#[derive(Clone, Debug)]
pub struct Program {
    target: Target,
    instrs: Vec<Instr>,
    labels: Labels,
}

impl Program {
    /// These instructions as they are: no flag is set, and nothing is checked or appended.
    pub fn new(target: Target, instrs: Vec<Instr>) -> Self {
        Self { target, instrs, labels: Labels::default() }
    }

    /// Reads any words, and keeps every bit of them.
    ///
    /// # Errors
    /// The bytes end within an instruction.
    pub fn decode(target: Target, bytes: &[u8]) -> Result<Self, DecodeError> {
        match bytes.as_chunks() {
            (words, []) => Ok(Self::new(
                target,
                words.iter().map(|word| Instr::from_le_bytes(*word)).collect(),
            )),
            _ => Err(truncated(bytes)),
        }
    }

    /// The bytes that the GPU reads.
    pub fn encode(&self) -> Vec<u8> {
        let words: Vec<_> = self.instrs.iter().map(|instr| instr.to_le_bytes()).collect();
        words.into_flattened()
    }

    /// The GPU.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The instructions, padding included.
    pub fn instrs(&self) -> &[Instr] {
        &self.instrs
    }

    /// The instructions, to patch in place.
    pub fn instrs_mut(&mut self) -> &mut [Instr] {
        &mut self.instrs
    }

    /// A label's distance from the start, in bytes.
    ///
    /// # Errors
    /// The label was never bound, or is not from this program's builder.
    pub fn label_offset(&self, label: Label) -> Result<usize, LabelError> {
        Ok(self.labels.position(label)? * INSTR_BYTES)
    }

    /// Holds the program against the hardware's rules. The findings are in order of position.
    pub fn check(&self) -> Vec<Finding<Fault>> {
        check::check(&self.instrs)
    }

    /// Fills the last group with `nop`s.
    fn pad(&mut self) {
        self.instrs.resize(self.instrs.len().next_multiple_of(GROUP), crate::instr::nop().into());
    }

    /// Aims the branch at `index` at `target`, and marks that `(jp)`.
    fn link(&mut self, index: usize, target: usize, label: &str) -> Result<(), LabelError> {
        let distance = BRANCH_REACH.fit(label, target as i64 - index as i64)?;
        let branch = self.instrs[index].cat0();
        if branch.immed() != distance {
            self.instrs[index] = branch.with_distance(distance).into();
        }
        if let Some(target) = self.instrs.get_mut(target) {
            target.set_jmp_tgt(true);
        }
        Ok(())
    }
}

/// Programs are equal if their instructions are; labels don't count.
impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.instrs == other.instrs
    }
}

impl Eq for Program {}
