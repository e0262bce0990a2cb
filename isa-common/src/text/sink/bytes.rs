//! A program's bytes in a listing: beside its lines, and as data.

use core::fmt;

use super::Sink;
use crate::AnyReason;

/// The bytes on one line of a data directive.
const DATA_BYTES_PER_LINE: usize = 16;

impl Sink<'_> {
    /// Starts the line of the instruction at a byte offset.
    ///
    /// With [`addresses`](crate::ListOptions::addresses) this writes the offset and the bytes as a comment, padded as
    /// if there were `width` bytes. With no bytes it writes blanks, for a continuation line.
    #[inline(always)]
    pub fn begin(&mut self, offset: usize, bytes: &[u8], width: usize) -> &mut Self {
        if self.options.addresses {
            self.address_comment(offset, bytes, width);
        }
        self
    }

    /// Lists bytes that decode to nothing as whole `.raw` lines, and notes the fault.
    ///
    /// `width` is as for [`begin`](Self::begin).
    #[cold]
    pub fn raw<R>(&mut self, offset: usize, bytes: &[u8], width: usize, reason: R)
    where
        R: Into<AnyReason> + fmt::Display,
    {
        for (line, chunk) in bytes.chunks(DATA_BYTES_PER_LINE).enumerate() {
            self.begin(offset + line * DATA_BYTES_PER_LINE, chunk, width);
            self.str(".raw ").data(chunk);
            if line == 0 {
                self.str(" // ").show(&reason);
            }
            self.newline();
        }
        self.fault(offset, reason);
    }

    /// Writes the operands of a data directive: little-endian dwords, then any odd bytes.
    ///
    /// [`Cursor::data`](crate::Cursor::data) reads them back.
    pub fn data(&mut self, bytes: &[u8]) -> &mut Self {
        self.words(bytes, "0x", ", ")
    }

    fn words(&mut self, bytes: &[u8], prefix: &str, separator: &str) -> &mut Self {
        let (dwords, odd) = bytes.as_chunks();
        let dwords = dwords.iter().map(|dword| (u32::from_le_bytes(*dword), 8));
        let odd = odd.iter().map(|byte| (u32::from(*byte), 2));
        for (index, (word, digits)) in dwords.chain(odd).enumerate() {
            self.str_if(index > 0, separator).str(prefix).hex(word, digits);
        }
        self
    }

    #[inline(never)]
    fn address_comment(&mut self, offset: usize, bytes: &[u8], width: usize) {
        let end = "/* 000000: ".len() + width.div_ceil(4) * "00000000 ".len();
        if !bytes.is_empty() {
            self.str("/* ").hex(offset as u64, 6).str(": ");
            self.words(bytes, "", " ").str(" ");
        }
        while self.column() < end {
            self.pad_to(end);
        }
        self.str(if bytes.is_empty() { "   " } else { "*/ " });
        self.line_start = self.len;
    }
}
