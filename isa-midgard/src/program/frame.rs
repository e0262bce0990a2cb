//! How a program's bytes divide into bundles. The printer reads these without copying them.

use gpu_instr::Word;

use isa_common::lookup;

use super::alu_frame::AluFrame;
use super::bundle::MAX_BUNDLE;
use super::{Bundle, Raw, Undecodable};
use crate::op::{QUADWORD, Tag};
use crate::word::{AluControl, LoadStore, TextureWord};

/// The bytes from a bundle's start on: enough that no read within it needs a bounds check.
pub(crate) type Window = [u8; MAX_BUNDLE + size_of::<u64>()];

/// Room for [`window`] to copy the end of a program to.
pub(crate) const SPARE: Window = [0; _];

/// The start of `bytes`, with zeros after their end.
#[inline(always)]
pub(crate) fn window<'a>(bytes: &'a [u8], spare: &'a mut Window) -> &'a Window {
    #[cold]
    fn padded<'a>(bytes: &[u8], spare: &'a mut Window) -> &'a Window {
        *spare = SPARE;
        spare[..bytes.len()].copy_from_slice(bytes);
        spare
    }
    bytes.first_chunk().unwrap_or_else(|| padded(bytes, spare))
}

/// Bytes that have the shape of a bundle.
#[derive(Clone, Copy)]
pub(crate) enum Frame<'a> {
    Alu(AluFrame<'a>),
    LoadStore(&'a [u8; QUADWORD]),
    Texture(&'a [u8; QUADWORD]),
}

impl<'a> Frame<'a> {
    /// The bundle at the start of a window, in which `found` bytes or more are the program's.
    #[inline(always)]
    pub fn new(window: &'a Window, found: usize) -> Result<Self, Undecodable> {
        let first = &window.as_chunks().0[0];
        let tag = control(first).r#type();
        let needed = tag.stride();
        match tag {
            _ if found < needed => Err(Undecodable::Truncated { found, needed }),
            _ if tag.is_alu() => AluFrame::new(window).map(Self::Alu),
            Tag::LoadStore4 => Ok(Self::LoadStore(first)),
            _ if tag.is_texture() => Ok(Self::Texture(first)),
            _ => Err(Undecodable::Tag(tag)),
        }
    }

    /// Whether every opcode is defined. [`Bundle::defined`] says which is not.
    #[inline(always)]
    pub fn is_defined(self) -> bool {
        match self {
            Self::Alu(frame) => frame.has_defined_ops() && frame.has_defined_branches(),
            Self::LoadStore(bytes) => {
                let pair = LoadStore::from_le_bytes(*bytes);
                pair.word1().op().is_ok() && pair.word2().op().is_ok()
            }
            Self::Texture(bytes) => TextureWord::from_le_bytes(*bytes).op().is_ok(),
        }
    }
}

impl From<Frame<'_>> for Bundle {
    #[inline]
    fn from(frame: Frame<'_>) -> Self {
        match frame {
            Frame::Alu(frame) => Self::Alu(frame.into()),
            Frame::LoadStore(bytes) => Self::LoadStore(LoadStore::from_le_bytes(*bytes)),
            Frame::Texture(bytes) => Self::Texture(TextureWord::from_le_bytes(*bytes)),
        }
    }
}

impl Tag {
    /// The bytes from a bundle with this tag to the next. A tag with no size is stepped over.
    #[inline(always)]
    pub(crate) const fn stride(self) -> usize {
        static STRIDES: [u8; 16] = lookup!(16, 0, |tag| match Tag::ALL[tag].info().quadwords {
            0 => QUADWORD as u8,
            quadwords => quadwords * QUADWORD as u8,
        });
        STRIDES[self as usize] as usize
    }
}

/// The first word of a bundle, as an ALU bundle has it.
#[inline(always)]
pub(crate) fn control<const N: usize>(bytes: &[u8; N]) -> AluControl {
    AluControl::from_le_slice(&bytes[..AluControl::BYTES]).unwrap_or_default()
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
        let bundle = match Bundle::decode(&program[start..]) {
            Ok(bundle) => {
                ending.note(bundle.next_tag().unwrap_or(Tag::Invalid), end);
                bundle
            }
            Err(_) if ending.is_padding(start, bytes) => Bundle::Padding,
            // One piece holds the longest stride.
            Err(_) => Raw::bundles(bytes).next()?,
        };
        Some((start, bundle))
    })
}

/// Tells the zeros after a shader's end from other bytes that are no bundle.
#[derive(Default)]
pub(crate) struct Ending {
    /// The offset at which a shader has last ended.
    offset: Option<usize>,
}

impl Ending {
    /// Takes the next tag and the end of a bundle. It matters only if the tag is [`Tag::Break`].
    #[inline]
    pub fn note(&mut self, next: Tag, end: usize) {
        self.offset = (next == Tag::Break).then_some(end);
    }

    /// Takes bytes that are no bundle.
    pub fn is_padding(&mut self, offset: usize, bytes: &[u8]) -> bool {
        let is_padding = self.offset == Some(offset) && bytes == [0; QUADWORD];
        self.offset = is_padding.then_some(offset + QUADWORD);
        is_padding
    }
}
