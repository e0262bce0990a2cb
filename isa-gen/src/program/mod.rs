//! Whole programs: decoded, rewritten, or built with labels.

mod builder;
mod structure;

use alloc::vec::Vec;
use core::fmt;

use isa_common::{Finding, Label, LabelError, Labels, Rejected, Sink};

pub use builder::Builder;

use crate::check::{self, Fault};
use crate::instr::{DecodeError, EncodeError, Fetched, NATIVE_BYTES, Options, RegSet};
use crate::op::Opcode;
use crate::{Instr, Target, text};

/// Why bytes are no program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset:#x}: {reason}")]
pub struct Undecodable {
    /// Where the instruction starts.
    pub offset: usize,
    /// What is wrong with it.
    pub reason: DecodeError,
}

/// Why instructions are no program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An instruction has no encoding.
    #[error("instruction {index}: {reason}")]
    Encode {
        /// How many instructions come before it.
        index: usize,
        /// Why.
        reason: EncodeError,
    },
    /// A jump can't be resolved.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// The ifs and loops don't nest.
    #[error("instruction {index}: {what}")]
    Nesting {
        /// How many instructions come before the fault.
        index: usize,
        /// What is wrong.
        what: &'static str,
    },
    /// A jump of a program that is being rewritten does not go to an instruction.
    #[error("instruction {index} jumps to byte {to}, where no instruction starts")]
    StrayJump {
        /// The jump's place in the old program.
        index: usize,
        /// Where it goes.
        to: i64,
    },
    /// The program breaks the hardware's rules.
    #[error(transparent)]
    Rejected(#[from] Rejected<Fault>),
}

/// Instructions that have an encoding on one target.
///
/// `Display` gives the lossless listing, and `{:#}` Mesa's.
#[derive(Clone, Debug)]
pub struct Program {
    target: Target,
    instrs: Vec<Instr>,
    bytes: Vec<u8>,
    /// Their positions are byte offsets.
    labels: Labels,
}

impl Program {
    /// Decodes a program, keeping every bit. [`check`](Self::check) says whether it is sound.
    ///
    /// # Errors
    /// The bytes end within an instruction, or a field has a code that means nothing.
    pub fn decode(target: Target, bytes: &[u8]) -> Result<Self, Undecodable> {
        let decode = |(offset, bytes)| {
            Instr::decode(target, bytes).map_err(|reason| Undecodable { offset, reason })
        };
        let instrs = Fetched::split(bytes)
            .map(decode)
            .collect::<Result<_, _>>()?;
        Ok(Self {
            target,
            instrs,
            bytes: bytes.into(),
            labels: Labels::default(),
        })
    }

    fn new(target: Target, instrs: Vec<Instr>, labels: Labels) -> Result<Self, BuildError> {
        let mut bytes = Vec::with_capacity(instrs.iter().map(Instr::size).sum());
        for (index, instr) in instrs.iter().enumerate() {
            instr
                .encode(target)
                .map_err(|reason| BuildError::Encode { index, reason })?
                .append_to(&mut bytes);
        }
        Ok(Self {
            target,
            instrs,
            bytes,
            labels,
        })
    }

    /// The GPU that it is for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Its instructions, padding included.
    pub fn instrs(&self) -> &[Instr] {
        &self.instrs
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

    /// Every register that it may read or write.
    pub fn footprint(&self) -> RegSet {
        let used = |instr: &Instr| instr.reads(self.target) | instr.writes(self.target);
        self.instrs
            .iter()
            .map(used)
            .fold(RegSet::default(), |all, set| all | set)
    }

    /// Replaces each instruction by any number of others, and keeps jumps and labels on their targets.
    ///
    /// A jump to a replaced instruction goes to the first replacement. A replacement's own JIP and
    /// UIP count from the old instruction in the old program. A compacted instruction that no longer
    /// has that form grows, as does any compacted jump. Like decoding, this neither pads nor runs
    /// `check`.
    ///
    /// ```
    /// use isa_gen::prelude::*;
    ///
    /// let bytes = Target::Gen8.assemble("top: add(8) g4<1>D g4<8,8,1>D 1D { compacted }; jmpi(1) top")?;
    /// let patched = Program::decode(Target::Gen8, &bytes)?.rewrite(|mut instr| {
    ///     if instr.op == Opcode::Add {
    ///         instr.src[1] = 100_000.into();
    ///     }
    ///     [instr]
    /// })?;
    /// assert_eq!((bytes.len(), patched.encode().len()), (24, 32));
    /// assert_eq!(patched.instrs()[1].jip, Some(-16));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A replacement has no encoding, or a jump goes to no instruction or no longer reaches.
    pub fn rewrite<I: IntoIterator<Item = Instr>>(
        &self,
        mut replace: impl FnMut(Instr) -> I,
    ) -> Result<Self, BuildError> {
        let target = self.target;
        let old_offsets = offsets(&self.instrs);
        let (mut instrs, mut jumps) = (Vec::new(), Vec::new());
        // For each old instruction and the end, the index of what replaces it.
        let mut moved = Vec::with_capacity(old_offsets.len());
        for (index, (old, offset)) in self.instrs.iter().zip(&old_offsets).enumerate() {
            moved.push(instrs.len());
            for mut instr in replace(*old) {
                for (which, to) in instr.jump_targets(*offset).into_iter().enumerate() {
                    let Some(to) = to else { continue };
                    let found = usize::try_from(to)
                        .ok()
                        .and_then(|to| old_offsets.binary_search(&to).ok());
                    jumps.push((
                        instrs.len(),
                        which,
                        found.ok_or(BuildError::StrayJump { index, to })?,
                    ));
                }
                // A jump's size is settled before its distance is known.
                if instr.has(Options::COMPACTED)
                    && (instr.jip.is_some() || instr.encode(target).is_err())
                {
                    instr.options.remove(Options::COMPACTED);
                }
                instrs.push(instr);
            }
        }
        moved.push(instrs.len());
        let new_offsets = offsets(&instrs);
        for (index, which, to) in jumps {
            let aimed =
                instrs[index].aim(target, new_offsets[index], which, new_offsets[moved[to]]);
            aimed.map_err(|error| BuildError::Encode {
                index,
                reason: error.into(),
            })?;
        }
        let mut labels = self.labels.clone();
        labels.relocate(|offset| {
            new_offsets[moved[old_offsets.partition_point(|old| *old < offset)]]
        });
        Self::new(target, instrs, labels)
    }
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
        Sink::display(f, |out| text::print_program(self.target, &self.bytes, out))
    }
}
