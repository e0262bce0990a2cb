//! The bundles of a program that is being built.

use alloc::vec::Vec;

use super::Bundle;
use crate::op::QUADWORD;
use crate::word::TextureWord;

/// Keeps bundles as their bytes, a fifth of their size, until their number is known.
#[derive(Clone, Debug, Default)]
pub(super) struct Tape {
    bytes: Vec<u8>,
    /// For each bundle. A texture word's tag is the user's, and may be that of another kind.
    is_texture: Vec<bool>,
}

impl Tape {
    pub fn len(&self) -> usize {
        self.is_texture.len()
    }

    /// Takes a bundle that a [`Pack`](super::Pack) has made.
    pub fn push(&mut self, bundle: &Bundle) {
        bundle.encode_into(&mut self.bytes);
        self.is_texture.push(matches!(bundle, Bundle::Texture(_)));
    }

    /// The bundles, with room for the padding.
    pub fn into_bundles(mut self) -> Vec<Bundle> {
        self.bytes.shrink_to_fit();
        let (mut bundles, mut rest) = (Vec::with_capacity(self.len() + 1), &self.bytes[..]);
        bundles.extend(self.is_texture.iter().map(|is_texture| {
            let bundle = match rest.first_chunk::<QUADWORD>() {
                Some(word) if *is_texture => Bundle::Texture(TextureWord::from_le_bytes(*word)),
                _ => {
                    Bundle::decode(rest).expect("a pack's bundle has the tag of its kind and size")
                }
            };
            rest = &rest[bundle.size()..];
            bundle
        }));
        bundles
    }
}
