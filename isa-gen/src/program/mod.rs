//! Whole programs: decoded, rewritten, or built with labels.

mod builder;
mod error;
mod footprint;
mod rewrite;
mod structure;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use isa_common::{Finding, Label, LabelError, Labels, Sink};
use once_cell::race::OnceBox;

pub use builder::Builder;
pub use error::{BuildError, DecodeError};
pub use footprint::Footprint;

use crate::check::{self, Fault};
pub use crate::instr::Undecodable;
use crate::instr::{Fetched, NATIVE_BYTES};
use crate::op::Opcode;
use crate::{Instr, Target, text};

/// What is left of a padding of zeros after its last whole instruction. No real one starts so.
pub(crate) const HALF_PADDING: &[u8] = &[0; crate::instr::COMPACT_BYTES];

/// Instructions that have an encoding on one target.
///
/// `Display` gives the lossless listing, and `{:#}` Mesa's.
#[derive(Clone)]
pub struct Program {
    target: Target,
    /// A built program's are decoded when they are first asked for.
    instrs: OnceBox<Vec<Instr>>,
    bytes: Vec<u8>,
    /// Their positions are byte offsets.
    labels: Labels,
}

impl Program {
    /// Decodes a program, keeping every bit. [`check`](Self::check) says whether it is sound.
    ///
    /// # Errors
    /// The bytes end within an instruction, or a field has a code that means nothing.
    pub fn decode(target: Target, bytes: &[u8]) -> Result<Self, DecodeError> {
        let instrs = OnceBox::with_value(Box::new(decode_all(target, bytes)?));
        Ok(Self { target, instrs, bytes: bytes.into(), labels: Labels::default() })
    }

    /// These instructions as they are: no jump is aimed, and nothing is checked or appended.
    ///
    /// ```
    /// use isa_gen::prelude::*;
    ///
    /// let program = Program::new(Target::Gen8, vec![Instr::mov(X16, g(4), 1.0)])?;
    /// assert_eq!((program.encode().len(), program.footprint().registers), (16, 6));
    /// # Ok::<(), BuildError>(())
    /// ```
    ///
    /// # Errors
    /// An instruction has no encoding.
    pub fn new(target: Target, instrs: Vec<Instr>) -> Result<Self, BuildError> {
        Self::with_labels(target, instrs, Labels::default())
    }

    fn with_labels(target: Target, instrs: Vec<Instr>, labels: Labels) -> Result<Self, BuildError> {
        let mut bytes = Vec::with_capacity(instrs.iter().map(Instr::size).sum());
        for (index, instr) in instrs.iter().enumerate() {
            instr
                .encode(target)
                .map_err(|reason| BuildError::Encode { index, reason })?
                .append_to(&mut bytes);
        }
        Ok(Self { target, instrs: OnceBox::with_value(Box::new(instrs)), bytes, labels })
    }

    /// The GPU that it is for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Its instructions, padding included.
    ///
    /// Those of a built program are decoded from its bytes, so they lack what the encoding leaves
    /// out, such as the flag of an instruction that uses none.
    pub fn instrs(&self) -> &[Instr] {
        // `finish` has checked that all of it decodes.
        self.instrs
            .get_or_init(|| Box::new(decode_all(self.target, &self.bytes).unwrap_or_default()))
    }

    /// Its bytes.
    pub fn encode(&self) -> Vec<u8> {
        self.bytes.clone()
    }

    /// Holds it against the hardware's rules. The findings are in order of position.
    pub fn check(&self) -> Vec<Finding<Fault>> {
        check::check(self.target, &self.bytes)
    }

    /// The byte offset of one of its builder's labels.
    ///
    /// # Errors
    /// The label is unbound, or from another builder.
    pub fn label_offset(&self, label: Label) -> Result<usize, LabelError> {
        self.labels.position(label)
    }
}

/// A derived one would show the address of the instructions.
impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program")
            .field("target", &self.target)
            .field("instrs", &self.instrs())
            .field("labels", &self.labels)
            .finish_non_exhaustive()
    }
}

fn decode_all(target: Target, bytes: &[u8]) -> Result<Vec<Instr>, DecodeError> {
    let decode = |(offset, bytes)| {
        Instr::decode(target, bytes).map_err(|reason| DecodeError { offset, reason })
    };
    Fetched::split(bytes).filter(|(_, bytes)| *bytes != HALF_PADDING).map(decode).collect()
}

/// How far the hardware fetches past the instruction that it runs.
const PREFETCH_BYTES: usize = 128;

/// The `nop`s for the prefetcher to read, after a program that ends with `idle` bytes of them.
fn padding(idle: usize) -> impl Iterator<Item = Instr> {
    let missing = PREFETCH_BYTES.saturating_sub(idle);
    core::iter::repeat_n(Instr::nop(), missing.div_ceil(NATIVE_BYTES))
}

/// Appends the [`padding`] that is still missing.
pub(crate) fn pad(target: Target, program: &mut Vec<u8>) {
    let idle = Fetched::split(program).fold(0, |idle, (_, bytes)| match Fetched::peek(bytes) {
        Some((code, _)) if code == Opcode::Nop.code() => idle + bytes.len(),
        _ => 0,
    });
    for nop in padding(idle).filter_map(|nop| nop.encode(target).ok()) {
        nop.append_to(program);
    }
}

/// Where each instruction starts, and where the last ends.
fn offsets(instrs: &[Instr]) -> Vec<usize> {
    let ends = instrs.iter().scan(0, |offset, instr| {
        *offset += instr.size();
        Some(*offset)
    });
    [0].into_iter().chain(ends).collect()
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target && self.bytes == other.bytes
    }
}

impl Eq for Program {}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Sink::display(f, |out| text::print_bytes(self.target, &self.bytes, out))
    }
}
