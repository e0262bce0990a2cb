//! Several short writes that share one check for room.

use super::piece::{MAX_TEXT, Text};

/// Room for any position that a `u8` holds, and a [`Text`] there.
pub(super) const ROOM: usize = u8::MAX as usize + MAX_TEXT;

/// Takes at most 255 bytes for [`Sink::burst`](super::Sink::burst).
///
/// Its position is a `u8`, so no write needs a bounds check.
pub struct Burst<'b> {
    pub(super) room: &'b mut [u8; ROOM],
    pub(super) len: u8,
    /// Where the last line that it has started begins.
    pub(super) line_start: Option<u8>,
}

impl Burst<'_> {
    /// Writes a padded string.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, text: &Text<N>) -> &mut Self {
        self.copy(&text.bytes, text.len)
    }

    /// Writes a padded string if the condition holds, without a branch.
    #[inline(always)]
    pub fn put_if<const N: usize>(&mut self, condition: bool, text: &Text<N>) -> &mut Self {
        self.copy(&text.bytes, text.len * u8::from(condition))
    }

    /// Writes a literal of at most 64 bytes.
    #[inline(always)]
    pub fn str(&mut self, text: &'static str) -> &mut Self {
        self.str_if(true, text)
    }

    /// Writes a literal of at most 64 bytes if the condition holds, without a branch.
    #[inline(always)]
    pub fn str_if(&mut self, condition: bool, text: &'static str) -> &mut Self {
        debug_assert!(text.len() <= MAX_TEXT);
        self.copy(text.as_bytes(), text.len() as u8 * u8::from(condition))
    }

    /// Writes spaces until it has `len` bytes: at least one, and at most `N`.
    #[inline(always)]
    pub fn fill<const N: usize>(&mut self, len: u8) -> &mut Self {
        const { assert!(0 < N && N <= MAX_TEXT) };
        self.copy(&[b' '; N], len.saturating_sub(self.len).clamp(1, N as u8))
    }

    /// Ends the line.
    #[inline(always)]
    pub fn newline(&mut self) -> &mut Self {
        self.line_start = Some(self.str("\n").len);
        self
    }

    #[inline(always)]
    fn copy(&mut self, padded: &[u8], len: u8) -> &mut Self {
        self.room[usize::from(self.len)..][..padded.len()].copy_from_slice(padded);
        self.len += len;
        self
    }
}
