//! The printer. It streams from the bytes; only the labels take memory.
//!
//! The sink is an argument, not a field, which lets the compiler keep its position in a register.

mod alu;
mod alu_bundle;
mod bare;
mod branch;
mod letters;
mod load_store;
mod number;
mod texture;

use core::hint::cold_path;
use core::ops::Range;

use alu::Sources;
use isa_common::{Sink, Text, texts};

use super::hidden;
use super::names::{Keyword, SEPARATOR, Slot};
use crate::Target;
use crate::op::{QUADWORD, Tag};
use crate::program::Bundle;
use crate::program::frame::{self, Ending, Frame, SPARE, Window, announced_at};
use crate::program::landings::Landings;
use crate::word::{AluControl, LoadStore, LoadStoreWord, TextureWord};

static SLOTS: [Text<8>; 2] = texts!(2, |slot| Text::new(Slot::ALL[slot].name()).and("."));

pub(crate) fn print_bytes(target: Target, program: &[u8], out: &mut Sink<'_>) {
    let landings = if out.is_plain() { Landings::default() } else { Landings::new(program) };
    match out.is_plain() || out.options().addresses {
        false => Printer::<true>::new(target, program, &landings).bundles(out),
        true => Printer::<false>::new(target, program, &landings).bundles(out),
    }
}

/// With `DEFAULT`, the listing is known at compile time to be lossless and without addresses.
pub(super) struct Printer<'p, const DEFAULT: bool = false> {
    target: Target,
    landings: &'p Landings,
    /// All the bytes; none for a word that is printed alone.
    program: &'p [u8],
    ending: Ending,
    sources: Sources,
    /// Whether the latest ALU bundle has a branch with an offset of 0 or more.
    branches_forward: bool,
    /// The offsets of the bundle's quadwords that no line has shown in its address column.
    unshown: Range<usize>,
    /// The bytes of the constants that operands have shown.
    constants_shown: u16,
    recent: number::Recent,
}

impl<'p, const DEFAULT: bool> Printer<'p, DEFAULT> {
    #[inline(always)]
    fn new(target: Target, program: &'p [u8], landings: &'p Landings) -> Self {
        Self {
            target,
            landings,
            program,
            ending: Ending::default(),
            sources: Sources::UNWRITTEN,
            branches_forward: false,
            unshown: 0..0,
            constants_shown: 0,
            recent: number::Recent::NONE,
        }
    }

    pub fn alone(target: Target, landings: &'p Landings) -> Self {
        Self { sources: Sources::WRITTEN, ..Self::new(target, &[], landings) }
    }

    #[inline(always)]
    fn bundles(&mut self, out: &mut Sink<'_>) {
        let (program, mut offset, mut spare) = (self.program, 0, SPARE);
        let mut labels = self.landings.targets();
        loop {
            let label = labels.next();
            let stop = label.unwrap_or(program.len());
            while offset < stop {
                let following = |end| announced_at(program, end);
                offset += self.frame(out, offset, &program[offset..], &mut spare, following);
            }
            let Some(label) = label else { return };
            self.label(out, label);
        }
    }

    /// Prints the bundle at the start of `rest`, and gives its size. `following` gives the next tag
    /// that the assembler would choose for a bundle that ends at an offset.
    #[inline(always)]
    pub fn frame(
        &mut self,
        out: &mut Sink<'_>,
        offset: usize,
        rest: &[u8],
        spare: &mut Window,
        following: impl Fn(usize) -> Tag,
    ) -> usize {
        let (window, mut unknown) = (frame::window(rest, spare), AluControl::new());
        let tags = frame::control(window);
        let size = tags.r#type().stride();
        let end = offset + size;
        if !DEFAULT {
            self.unshown = offset..end;
        }
        let is_bundle = match Frame::new(window, rest.len()) {
            Ok(Frame::Alu(alu)) => {
                unknown = alu.control.unknown_bits();
                self.alu_bundle(out, alu, end)
            }
            Ok(frame @ Frame::LoadStore(pair)) if frame.is_defined() => {
                self.load_store_bundle(out, LoadStore::from_le_bytes(*pair));
                true
            }
            Ok(frame @ Frame::Texture(word)) if frame.is_defined() => {
                self.texture(out, TextureWord::from_le_bytes(*word));
                true
            }
            _ => false,
        };
        if !is_bundle {
            cold_path();
            self.no_bundle(out, offset, &rest[..size.min(rest.len())]);
            return size;
        }
        let next = tags.next_type();
        if next != frame::tags(window[size]).r#type() || matches!(next, Tag::Invalid | Tag::Break) {
            cold_path();
            self.ending.note(next, end);
            self.next_tag(out, next, following(end));
        }
        if self.is_plain(out) {
            out.newline();
        } else if unknown == AluControl::new() {
            self.line(out).burst(|out| _ = out.str(SEPARATOR).newline());
        } else {
            hidden::print(self.line(out).str(SEPARATOR), unknown, AluControl::new());
            out.newline();
        }
        size
    }

    #[inline(always)]
    fn is_plain(&self, out: &Sink<'_>) -> bool {
        !DEFAULT && out.is_plain()
    }

    #[inline(never)]
    fn next_tag(&mut self, out: &mut Sink<'_>, next: Tag, following: Tag) {
        if next == Tag::Break && (following != Tag::Break || self.branches_forward) {
            self.keyword_line(out, Keyword::Break);
        } else if next != following && !out.is_plain() {
            self.keyword(out, Keyword::Next).str(" ").put(next.text()).newline();
        }
    }

    #[cold]
    fn no_bundle(&mut self, out: &mut Sink<'_>, offset: usize, bytes: &[u8]) {
        let decoded = Bundle::decode(bytes);
        if let Ok(Some(next)) = decoded.as_ref().map(Bundle::next_tag) {
            self.ending.note(next, offset + bytes.len());
        } else if self.ending.is_padding(offset, bytes) {
            if !out.is_plain() {
                self.line(out).str(".padding").newline();
            }
            return;
        }
        if let Err(error) = decoded.and_then(|bundle| bundle.defined()) {
            out.raw(offset, bytes, QUADWORD, error);
        }
    }

    /// Starts a line. The address column shows the bundle's quadwords, one on each line.
    #[inline(always)]
    fn line<'s, 'a>(&mut self, out: &'s mut Sink<'a>) -> &'s mut Sink<'a> {
        if !DEFAULT && out.options().addresses {
            self.address(out);
        }
        out
    }

    #[cold]
    fn address(&mut self, out: &mut Sink<'_>) {
        let Range { start, end } = self.unshown;
        self.unshown.start = end.min(start + QUADWORD);
        out.begin(start, self.program.get(start..self.unshown.start).unwrap_or_default(), QUADWORD);
    }

    #[inline(always)]
    fn keyword<'s, 'a>(&mut self, out: &'s mut Sink<'a>, keyword: Keyword) -> &'s mut Sink<'a> {
        self.line(out).put(keyword.text())
    }

    #[inline(always)]
    fn keyword_line(&mut self, out: &mut Sink<'_>, keyword: Keyword) {
        self.line(out).burst(|out| _ = out.put(keyword.text()).newline());
    }

    #[inline(always)]
    fn load_store_bundle(&mut self, out: &mut Sink<'_>, bundle: LoadStore) {
        let is_blank = bundle.word2() == LoadStoreWord::NOOP && !out.is_plain();
        if bundle.word1() != LoadStoreWord::NOOP || is_blank {
            self.slot(out, Slot::First, bundle.word1());
        }
        if bundle.word2() != LoadStoreWord::NOOP {
            self.slot(out, Slot::Second, bundle.word2());
        }
    }

    #[inline(always)]
    fn slot(&mut self, out: &mut Sink<'_>, slot: Slot, word: LoadStoreWord) {
        let slot = if self.is_plain(out) { &Text::EMPTY } else { &SLOTS[slot as usize] };
        self.line(out);
        self.load_store(out, slot, word);
    }
}
