//! What the encoders of all instructions share.

use gpu_instr::Layout;

use crate::Target;
use crate::operand::Chan;

/// The bytes of one slot, the unit of addresses. A fetch has two slots; all else has one.
pub(crate) const SLOT: usize = 8;

/// One slot of a program.
pub(crate) type Slot64 = [u8; SLOT];

/// The words of an instruction, from its first bit up.
pub(crate) type Layouts = arrayvec::ArrayVec<&'static Layout, 4>;

/// Why an instruction or a program has no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The class lacks the opcode.
    #[error("{target} has no {op}")]
    NoOpcode {
        /// The opcode's name.
        op: &'static str,
        /// The class.
        target: Target,
    },
    /// A field is set that the instruction lacks on this class.
    #[error("{op} has no {field} on {target}")]
    NoField {
        /// The opcode's name.
        op: &'static str,
        /// What was asked of it.
        field: &'static str,
        /// The class.
        target: Target,
    },
    /// A value is too large for this class's field.
    #[error("{field} is {value}, but {target} takes at most {max}")]
    TooLarge {
        /// The field.
        field: &'static str,
        /// The value.
        value: usize,
        /// The most that fits.
        max: usize,
        /// The class.
        target: Target,
    },
    /// The opcode belongs to another kind of instruction.
    #[error("{op} is no opcode for {kind}")]
    WrongKind {
        /// The opcode's name.
        op: &'static str,
        /// The type that it was put in.
        kind: &'static str,
    },
    /// The sources are too few or too many.
    #[error("{op} takes {takes} source(s), not {given}")]
    SourceCount {
        /// The opcode's name.
        op: &'static str,
        /// How many it reads.
        takes: u8,
        /// How many it has.
        given: u8,
    },
    /// A source has not been through the builder.
    #[error("{op} reads a literal or a constant that has no place yet; the builder gives it one")]
    Unplaced {
        /// The opcode's name.
        op: &'static str,
    },
    /// Two sources of a group want different values in one literal.
    #[error("literal {chan} can't hold both {first:#010x} and {second:#010x}")]
    LiteralClash {
        /// The literal.
        chan: Chan,
        /// One value.
        first: u32,
        /// The other.
        second: u32,
    },
    /// A group has no instruction to carry its end.
    #[error("an ALU group is empty")]
    EmptyGroup,
    /// A patch changed the size or the place of something, which only the builder can lay out.
    #[error(
        "{op} at byte {offset:#x} no longer fits the program's layout; use `Program::to_builder`"
    )]
    Layout {
        /// The control flow opcode's name.
        op: &'static str,
        /// Its place.
        offset: usize,
    },
}

/// Refuses what an instruction lacks on a class.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub op: &'static str,
    pub target: Target,
}

impl Limits {
    #[inline]
    pub fn lacks(self, used: bool, field: &'static str) -> Result<(), EncodeError> {
        let Self { op, target } = self;
        if used { Err(EncodeError::NoField { op, field, target }) } else { Ok(()) }
    }

    #[inline]
    pub fn at_most(self, field: &'static str, value: usize, max: usize) -> Result<(), EncodeError> {
        let target = self.target;
        if value > max { Err(EncodeError::TooLarge { field, value, max, target }) } else { Ok(()) }
    }

    #[inline]
    pub fn is_kind(self, right: bool, kind: &'static str) -> Result<(), EncodeError> {
        if right { Ok(()) } else { Err(EncodeError::WrongKind { op: self.op, kind }) }
    }

    #[inline]
    pub fn number<T>(self, number: Option<T>) -> Result<T, EncodeError> {
        let Self { op, target } = self;
        number.ok_or(EncodeError::NoOpcode { op, target })
    }
}

/// An instruction's share in a word type.
pub(super) trait Part<W> {
    /// The word, with the fields that it has in common with the instruction.
    fn pack(&self) -> W;
    /// Takes those fields from the word.
    fn unpack(&mut self, word: W);
}

/// Implements [`Part`] in both directions from one list: the fields that have the same name in the
/// word and in the instruction, then `word_field: place` for the others.
macro_rules! parts {
    ($this:ident: $instr:ty; $(
        $word:ident $twin:ident [$($same:ident)*] { $($field:ident: $place:expr),* $(,)? }
    )+) => {$(
        impl Part<$word> for $instr {
            #[inline(always)]
            #[allow(clippy::needless_update, reason = "some lists name every field")]
            fn pack(&self) -> $word {
                let $this = self;
                $word::from_fields($twin {
                    $($same: $this.$same,)*
                    $($field: $place,)*
                    ..$word::new().to_fields()
                })
            }

            #[inline(always)]
            fn unpack(&mut self, word: $word) {
                let ($this, fields) = (self, word.to_fields());
                $($this.$same = fields.$same;)*
                $($place = fields.$field;)*
            }
        }
    )+};
}
pub(super) use parts;

/// The word of this type for an instruction.
#[inline]
pub(super) fn pack<W>(instr: &impl Part<W>) -> W {
    instr.pack()
}

#[inline]
pub(crate) const fn join([low, high]: [u32; 2]) -> u64 {
    low as u64 | (high as u64) << u32::BITS
}

#[inline]
pub(crate) fn split(slot: u64) -> [u32; 2] {
    [slot as u32, (slot >> u32::BITS) as u32]
}

/// The first two slots as one number; a missing one reads as zero.
#[inline]
pub(crate) fn join_slots(slots: &[Slot64]) -> u128 {
    let slot = |at: usize| slots.get(at).map_or(0, |slot| u64::from_le_bytes(*slot));
    u128::from(slot(0)) | u128::from(slot(1)) << u64::BITS
}

/// The inverse of [`join_slots`].
#[inline]
pub(crate) fn slots_of(bits: u128) -> [Slot64; 2] {
    [bits as u64, (bits >> u64::BITS) as u64].map(u64::to_le_bytes)
}
