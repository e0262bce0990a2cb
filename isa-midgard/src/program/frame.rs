//! How a program's bytes divide into bundles. The printer reads these without copying them.

use gpu_instr::Word;

use isa_common::lookup;

use super::alu_frame::AluFrame;
use super::{Bundle, Raw, Undecodable};
use crate::op::{QUADWORD, Tag};
use crate::word::{AluControl, LoadStore, TextureWord};

/// Bytes that have the shape of a bundle.
#[derive(Clone, Copy)]
pub(crate) enum Frame<'a> {
    Alu(AluFrame<'a>),
    LoadStore(LoadStore),
    Texture(TextureWord),
}

impl<'a> Frame<'a> {
    /// The bundle at the start of `bytes`.
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Result<Self, Undecodable> {
        let tag = tag_at(bytes, 0).unwrap_or(Tag::Invalid);
        let (found, needed) = (bytes.len(), tag.stride());
        let (Some(bytes), Some(&first)) = (bytes.get(..needed), bytes.first_chunk::<QUADWORD>())
        else {
            return Err(Undecodable::Truncated { found, needed });
        };
        match tag {
            _ if tag.is_alu() => AluFrame::new(control(&first), bytes).map(Self::Alu),
            Tag::LoadStore4 => Ok(Self::LoadStore(LoadStore::from_le_bytes(first))),
            _ if tag.is_texture() => Ok(Self::Texture(TextureWord::from_le_bytes(first))),
            _ => Err(Undecodable::Tag(tag)),
        }
    }

    /// Whether every opcode is defined. [`Bundle::defined`] says which is not.
    #[inline(always)]
    pub fn is_defined(self) -> bool {
        match self {
            Self::Alu(frame) => {
                frame.has_defined_ops()
                    && frame.compact().is_none_or(|branch| branch.cond().op().is_ok())
                    && frame.extended().is_none_or(|branch| branch.op().is_ok())
            }
            Self::LoadStore(word) => word.word1().op().is_ok() && word.word2().op().is_ok(),
            Self::Texture(word) => word.op().is_ok(),
        }
    }
}

impl From<Frame<'_>> for Bundle {
    #[inline]
    fn from(frame: Frame<'_>) -> Self {
        match frame {
            Frame::Alu(frame) => Self::Alu(frame.into()),
            Frame::LoadStore(word) => Self::LoadStore(word),
            Frame::Texture(word) => Self::Texture(word),
        }
    }
}

impl Tag {
    /// The bytes from a bundle with this tag to the next. A tag with no size is stepped over.
    #[inline(always)]
    pub(crate) fn stride(self) -> usize {
        static STRIDES: [u8; 16] = lookup!(16, 0, |tag| match Tag::ALL[tag].info().quadwords {
            0 => QUADWORD as u8,
            quadwords => quadwords * QUADWORD as u8,
        });
        STRIDES[self as usize].into()
    }
}

/// The first word of a quadword, as an ALU bundle has it.
#[inline(always)]
pub(crate) fn control(quadword: &[u8; QUADWORD]) -> AluControl {
    AluControl::from_le_slice(&quadword[..AluControl::BYTES]).unwrap_or_default()
}

/// The two tags, which every kind of bundle has in its first byte.
#[inline(always)]
pub(crate) fn tags(first: u8) -> AluControl {
    AluControl::from_bits(first.into())
}

#[inline(always)]
fn tag_at(program: &[u8], offset: usize) -> Option<Tag> {
    program.get(offset).map(|first| tags(*first).r#type())
}

/// The tag that announces what is at an offset: [`Tag::Break`] for zeros and for the end.
#[inline(always)]
pub(crate) fn announced_at(program: &[u8], offset: usize) -> Tag {
    match tag_at(program, offset) {
        None | Some(Tag::Invalid) => Tag::Break,
        Some(tag) => tag,
    }
}

/// Divides a program by its tags alone, and decodes each part: its offset and its bundle.
pub(crate) fn bundles(program: &[u8]) -> impl Iterator<Item = (usize, Bundle)> {
    let (mut end, mut ending) = (0, Ending::default());
    core::iter::from_fn(move || {
        let start = end;
        end = program.len().min(start + tag_at(program, start)?.stride());
        let bytes = &program[start..end];
        let bundle = match Bundle::decode(bytes) {
            Ok(bundle) => {
                ending.latest = bytes[0];
                bundle
            }
            Err(_) if ending.is_padding(bytes) => Bundle::Padding,
            // One piece holds the longest stride.
            Err(_) => Raw::bundles(bytes).next()?,
        };
        Some((start, bundle))
    })
}

/// Tells the zeros after a shader's end from other bytes that are no bundle.
#[derive(Default)]
pub(crate) struct Ending {
    /// The first byte of the latest bundle, unless other bytes have followed it.
    pub latest: u8,
}

impl Ending {
    /// Takes bytes that are no bundle.
    pub fn is_padding(&mut self, bytes: &[u8]) -> bool {
        let is_padding = tags(self.latest).next_type() == Tag::Break && bytes == [0; QUADWORD];
        if !is_padding {
            *self = Self::default();
        }
        is_padding
    }
}
