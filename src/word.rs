//! The traits that `#[gpu_instr]` implements, for code that is generic over words.

use core::fmt;
use core::hash::Hash;

use crate::Layout;

/// A type that can be a field: `bool`, an integer, a float, or any `#[gpu_instr]` type.
///
/// Only the macro implements it. For a type of your own, use `#[gpu_instr(bits = N, custom)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be a field",
    label = "not a `bool`, `uN`, `iN`, float or `#[gpu_instr]` type",
    note = "put `#[gpu_instr(bits = N)]` on its declaration",
    note = "a `Result<Enum, uN>` has to be written out, not named through an alias"
)]
pub trait FieldType: Copy {
    /// The width in bits.
    const BITS: u32;
    /// What the bits mean.
    const LAYOUT: &'static Layout;
    /// The value that a field of this type has in a new word.
    const DEFAULT: Self;

    /// `u64`, or `[u64; N]` above 64 bits.
    #[doc(hidden)]
    type Raw;
    /// Has `const fn __wrapping_from_raw` and `__to_raw`; a trait's methods can't be `const`.
    #[doc(hidden)]
    type Codec;

    /// Whether the padding, or else the `must_be` fields, are as in a new word.
    #[doc(hidden)]
    #[inline(always)]
    fn __is_intact(self, _padding: bool) -> bool {
        true
    }
}

/// A `#[gpu_instr]` struct or union.
pub trait Word: FieldType + Default + Eq + Hash + 'static {
    /// The length of [`Self::Bytes`]: the width, rounded up to whole bytes.
    const BYTES: usize = Self::BITS.div_ceil(8) as usize;

    /// `[u8; Self::BYTES]`.
    type Bytes: Copy + AsRef<[u8]> + AsMut<[u8]> + for<'a> TryFrom<&'a [u8]>;

    /// The word's bytes, least significant first.
    fn le_bytes(self) -> Self::Bytes;

    #[doc(hidden)]
    fn __from_le(bytes: Self::Bytes) -> Option<Self>;

    /// The word in `bytes`, least significant first.
    ///
    /// `None` if the length isn't [`Self::BYTES`], or a bit above the word's width is set.
    #[inline]
    #[must_use]
    fn from_le_slice(bytes: &[u8]) -> Option<Self> {
        Self::__from_le(bytes.try_into().ok()?)
    }

    /// As [`Self::from_le_slice`], most significant byte first.
    #[inline]
    #[must_use]
    fn from_be_slice(bytes: &[u8]) -> Option<Self> {
        let mut bytes = Self::Bytes::try_from(bytes).ok()?;
        bytes.as_mut().reverse();
        Self::__from_le(bytes)
    }

    /// Reads `bytes`, at any alignment, as a run of little-endian words.
    ///
    /// # Errors
    ///
    /// If bytes are left over, or a word has a bit set above its width.
    #[inline]
    fn le_words(
        bytes: &[u8],
    ) -> Result<impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone, BytesError> {
        words(bytes, Self::from_le_slice)
    }

    /// As [`Self::le_words`], for big-endian words.
    ///
    /// # Errors
    ///
    /// If bytes are left over, or a word has a bit set above its width.
    #[inline]
    fn be_words(
        bytes: &[u8],
    ) -> Result<impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone, BytesError> {
        words(bytes, Self::from_be_slice)
    }

    /// Whether every `#[must_be]` field has its value. It costs a few masks and compares.
    ///
    /// It looks into nested structs and the selected member of tagged unions, but not into plain
    /// unions. [`Layout::for_each_violation`] names the fields.
    #[inline(always)]
    #[must_use]
    fn must_be_ok(self) -> bool {
        self.__is_intact(false)
    }

    /// Whether all padding is as in a new word. It looks where [`Self::must_be_ok`] does.
    #[inline(always)]
    #[must_use]
    fn padding_ok(self) -> bool {
        self.__is_intact(true)
    }
}

#[inline]
fn words<W: Word>(
    bytes: &[u8],
    read: impl Fn(&[u8]) -> Option<W> + Copy,
) -> Result<impl ExactSizeIterator<Item = W> + DoubleEndedIterator + Clone, BytesError> {
    let chunks = bytes.chunks_exact(W::BYTES);
    if !chunks.remainder().is_empty() {
        return Err(BytesError::Length { found: bytes.len(), word_bytes: W::BYTES });
    }
    if let Some(index) = chunks.clone().position(|chunk| W::BITS % 8 != 0 && read(chunk).is_none())
    {
        return Err(BytesError::ExcessBits { offset: index * W::BYTES, bits: W::BITS });
    }
    Ok(chunks.map(move |chunk| read(chunk).unwrap_or(W::DEFAULT)))
}

/// Why a byte slice is no run of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BytesError {
    /// The slice ends within a word.
    Length {
        /// The slice's length.
        found: usize,
        /// The length of one word.
        word_bytes: usize,
    },
    /// A word that doesn't fill its bytes has a bit set above its width.
    ExcessBits {
        /// Where the word starts, in bytes.
        offset: usize,
        /// The word's width.
        bits: u32,
    },
}

impl fmt::Display for BytesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length { found, word_bytes } => {
                write!(f, "{found} bytes are not a whole number of {word_bytes}-byte words")
            }
            Self::ExcessBits { offset, bits } => {
                write!(f, "the word at byte {offset} has a bit set above its {bits} bits")
            }
        }
    }
}

impl core::error::Error for BytesError {}
