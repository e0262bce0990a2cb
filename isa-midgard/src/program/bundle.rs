//! Bundles of every kind.

use alloc::vec::Vec;

use gpu_instr::{Word, u4};

use super::AluBundle;
use super::frame::{Frame, SPARE, announced_at, window};
use crate::Target;
use crate::instr::Access;
use crate::op::{QUADWORD, Tag};
use crate::word::{BranchExtended, LoadStore, TextureWord};

/// The most bytes in a bundle.
pub(super) const MAX_BUNDLE: usize = 4 * QUADWORD;

/// Why some bytes are no bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecodable {
    /// The program ends inside the bundle.
    #[error("the program ends {found} bytes into a bundle of {needed}")]
    Truncated {
        /// The bytes that are there.
        found: usize,
        /// The bytes that the tag asks for.
        needed: usize,
    },
    /// The tag is of no known kind of bundle.
    #[error("no bundle has the tag `{0}`")]
    Tag(Tag),
    /// An ALU bundle's words don't leave it either nothing or one quadword for constants.
    #[error("the enabled units take {needed} bytes, which does not suit the tag `{tag}`")]
    Size {
        /// The tag.
        tag: Tag,
        /// The bytes of the control word and the words that it enables.
        needed: usize,
    },
    /// An opcode is in no table.
    #[error("{unit} opcode {opcode:#04x} is not defined")]
    Opcode {
        /// "ALU", "branch", "load/store" or "texture".
        unit: &'static str,
        /// The number.
        opcode: u8,
    },
}

/// Bytes that are no bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Raw {
    bytes: [u8; MAX_BUNDLE],
    len: usize,
}

impl Raw {
    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// Keeps any bytes, in as many pieces as they need.
    pub(crate) fn bundles(bytes: &[u8]) -> impl Iterator<Item = Bundle> {
        bytes.chunks(MAX_BUNDLE).map(|chunk| {
            let (mut bytes, len) = ([0; MAX_BUNDLE], chunk.len());
            bytes[..len].copy_from_slice(chunk);
            Bundle::Raw(Self { bytes, len })
        })
    }
}

/// What the hardware fetches at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bundle {
    /// Arithmetic and branches.
    Alu(AluBundle),
    /// One or two loads and stores.
    LoadStore(LoadStore),
    /// One texture operation or a barrier.
    Texture(TextureWord),
    /// A quadword of zeros after the end of a shader, as drivers append.
    Padding,
    /// Bytes that decode to nothing.
    Raw(Raw),
}

impl Bundle {
    /// Decodes the bundle at the start of `bytes`.
    ///
    /// # Errors
    /// The bytes don't have the shape of a bundle. An unknown opcode is kept, and is no error.
    #[inline]
    pub fn decode(bytes: &[u8]) -> Result<Self, Undecodable> {
        Frame::new(window(bytes, &mut { SPARE }), bytes.len()).map(Self::from)
    }

    /// Appends the bundle's bytes.
    pub fn encode_into(&self, out: &mut Vec<u8>) {
        match self {
            Self::Alu(bundle) => bundle.encode_into(out),
            Self::LoadStore(word) => out.extend_from_slice(word.le_bytes().as_ref()),
            Self::Texture(word) => out.extend_from_slice(word.le_bytes().as_ref()),
            Self::Padding => out.extend_from_slice(&[0; QUADWORD]),
            Self::Raw(raw) => out.extend_from_slice(raw.bytes()),
        }
    }

    /// The tag by which the bundle before it, or a branch, announces it. For padding it is
    /// [`Tag::Break`].
    pub fn tag(&self) -> Tag {
        match self {
            Self::Alu(bundle) => bundle.control().r#type(),
            Self::LoadStore(word) => word.r#type(),
            Self::Texture(word) => word.r#type(),
            Self::Padding => Tag::Break,
            Self::Raw(raw) => announced_at(raw.bytes(), 0),
        }
    }

    /// The size in bytes.
    pub fn size(&self) -> usize {
        match self {
            Self::Alu(_) => self.tag().stride(),
            Self::Raw(raw) => raw.len,
            _ => QUADWORD,
        }
    }

    /// The tag that it gives for the next bundle.
    #[inline]
    pub fn next_tag(&self) -> Option<Tag> {
        match self {
            Self::Alu(bundle) => Some(bundle.header.next_type()),
            Self::LoadStore(word) => Some(word.next_type()),
            Self::Texture(word) => Some(word.next_type()),
            Self::Padding | Self::Raw(_) => None,
        }
    }

    /// Sets the tag that it gives for the next bundle, if it gives one.
    pub fn set_next_tag(&mut self, tag: Tag) {
        match self {
            Self::Alu(bundle) => bundle.header.set_next_type(tag),
            Self::LoadStore(word) => word.set_next_type(tag),
            Self::Texture(word) => word.set_next_type(tag),
            Self::Padding | Self::Raw(_) => {}
        }
    }

    /// The branches, in the extended form.
    pub fn branches(&self) -> impl Iterator<Item = BranchExtended> + use<> {
        let alu = match self {
            Self::Alu(bundle) => Some(bundle.branches()),
            _ => None,
        };
        alu.into_iter().flatten()
    }

    /// What its instructions read, also from each other.
    pub fn reads(&self, target: Target) -> Vec<Access> {
        match self {
            Self::Alu(bundle) => {
                let branches = bundle.branches().flat_map(BranchExtended::reads);
                let units = bundle.instrs().flat_map(|(_, instr)| instr.reads());
                units.chain(branches).collect()
            }
            Self::LoadStore(word) => word.word1().reads().chain(word.word2().reads()).collect(),
            Self::Texture(word) => word.reads(target).collect(),
            Self::Padding | Self::Raw(_) => Vec::new(),
        }
    }

    /// What its instructions write.
    pub fn writes(&self, target: Target) -> Vec<Access> {
        match self {
            Self::Alu(bundle) => bundle.instrs().flat_map(|(_, instr)| instr.writes()).collect(),
            Self::LoadStore(word) => word.word1().writes().chain(word.word2().writes()).collect(),
            Self::Texture(word) => word.writes(target).collect(),
            Self::Padding | Self::Raw(_) => Vec::new(),
        }
    }

    /// Confirms that the bundle has a meaning.
    ///
    /// # Errors
    /// It is raw, or has an opcode that is not defined.
    #[inline]
    pub fn defined(&self) -> Result<(), Undecodable> {
        fn known<T, N: Into<u8>>(
            unit: &'static str,
            op: Option<Result<T, N>>,
        ) -> Result<(), Undecodable> {
            match op {
                Some(Err(opcode)) => Err(Undecodable::Opcode { unit, opcode: opcode.into() }),
                _ => Ok(()),
            }
        }
        match self {
            Self::Alu(bundle) => {
                for vector in [bundle.vmul, bundle.vadd, bundle.vlut] {
                    known("ALU", vector.map(|instr| instr.alu().op()))?;
                }
                for scalar in [bundle.sadd, bundle.smul] {
                    known("ALU", scalar.map(|instr| instr.alu().op()))?;
                }
                known("branch", bundle.compact.map(|branch| branch.cond().op()))?;
                known("branch", bundle.extended.map(BranchExtended::op))
            }
            Self::LoadStore(word) => {
                known("load/store", Some(word.word1().op()))?;
                known("load/store", Some(word.word2().op()))
            }
            Self::Texture(word) => known::<_, u4>("texture", Some(word.op())),
            Self::Padding => Ok(()),
            Self::Raw(raw) => Self::decode(raw.bytes()).map(drop),
        }
    }
}
