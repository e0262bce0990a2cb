//! The printer. It streams from the bytes; only the labels take memory.
//!
//! The sink is an argument, not a field, which lets the compiler keep its position in a register.

mod alu;
mod branch;
mod letters;
mod load_store;
mod number;
mod texture;

use alloc::vec::Vec;

use branch::Mark;
use isa_common::{Sink, Text, texts};

use super::hidden;
use super::names::{Keyword, SEPARATOR, Slot};
use crate::Target;
use crate::op::{QUADWORD, Tag, Unit};
use crate::program::Bundle;
use crate::program::alu_frame::AluFrame;
use crate::program::frame::{self, Ending, Frame, announced_at};
use crate::word::{AluControl, BranchExtended, Constants, LoadStore, LoadStoreWord};

static UNITS: [Text<8>; 5] = texts!(5, |unit| Text::new(Unit::ALL[unit].name()).and("."));
static SLOTS: [Text<8>; 2] = texts!(2, |slot| Text::new(Slot::ALL[slot].name()).and("."));

pub(crate) fn print_bytes(target: Target, program: &[u8], out: &mut Sink<'_>) {
    match out.is_plain() || out.options().addresses {
        false => Printer::<true>::new(target, program, out).bundles(out),
        true => Printer::<false>::new(target, program, out).bundles(out),
    }
}

/// With `DEFAULT`, the listing is known at compile time to be lossless and without addresses.
pub(super) struct Printer<'p, const DEFAULT: bool = false> {
    target: Target,
    /// For each quadword, whether it has a label.
    marks: Vec<Mark>,
    /// All the bytes; none for a word that is printed alone.
    program: &'p [u8],
    ending: Ending,
    /// By register: its name as a source, which depends on what the text has written so far.
    sources: [Text<8>; 32],
    /// Whether the latest ALU bundle has a branch with an offset of 0 or more.
    branches_forward: bool,
    /// The offset of the bundle's end.
    end: usize,
    /// The offset of the bundle's first quadword that no line has shown in its address column.
    unshown: usize,
    constants: Option<&'p [u8; QUADWORD]>,
    /// The bytes of the constants that operands have shown.
    constants_shown: u16,
    recent: number::Recent,
}

impl<'p, const DEFAULT: bool> Printer<'p, DEFAULT> {
    fn new(target: Target, program: &'p [u8], out: &Sink<'_>) -> Self {
        let marks = if out.is_plain() { Vec::new() } else { branch::marks(program) };
        Self { marks, program, sources: alu::SOURCES[0], ..Self::alone(target) }
    }

    pub fn alone(target: Target) -> Self {
        Self {
            target,
            marks: Vec::new(),
            program: &[],
            ending: Ending::default(),
            sources: alu::SOURCES[1],
            branches_forward: false,
            end: 0,
            unshown: 0,
            constants: None,
            constants_shown: 0,
            recent: number::Recent::NONE,
        }
    }

    #[inline(never)]
    fn bundles(mut self, out: &mut Sink<'_>) {
        let (program, mut offset) = (self.program, 0);
        while let Some(rest @ [_, ..]) = program.get(offset..) {
            self.label(out, offset);
            offset += self.frame(out, offset, rest, |end| announced_at(program, end));
        }
        self.label(out, program.len());
    }

    /// Prints the bundle at the start of `rest`, and gives its size. `following` gives the next tag
    /// that the assembler would choose for a bundle that ends at an offset.
    #[inline(always)]
    pub fn frame(
        &mut self,
        out: &mut Sink<'_>,
        offset: usize,
        rest: &'p [u8],
        following: impl Fn(usize) -> Tag,
    ) -> usize {
        let (first, mut unknown) = (rest[0], AluControl::new());
        let size = frame::tags(first).r#type().stride();
        (self.unshown, self.end) = (offset, offset + size);
        match Frame::new(rest) {
            Ok(frame @ Frame::Alu(alu)) if frame.is_defined() => {
                self.alu_bundle(out, alu);
                unknown = alu.control.unknown_bits();
            }
            Ok(frame @ Frame::LoadStore(pair)) if frame.is_defined() => {
                self.load_store_bundle(out, pair)
            }
            Ok(frame @ Frame::Texture(word)) if frame.is_defined() => self.texture(out, word),
            _ => {
                self.no_bundle(out, offset, &rest[..size.min(rest.len())]);
                return size;
            }
        }
        self.ending.latest = first;
        let next = frame::tags(first).next_type();
        let is_usual = rest.get(size).is_some_and(|byte| frame::tags(*byte).r#type() == next);
        if !is_usual || matches!(next, Tag::Invalid | Tag::Break) {
            self.next_tag(out, next, following(offset + size));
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
        if decoded.is_ok() {
            self.ending.latest = bytes[0];
        } else if self.ending.is_padding(bytes) {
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
        let end = self.end.min(self.unshown + QUADWORD);
        out.begin(self.unshown, self.program.get(self.unshown..end).unwrap_or_default(), QUADWORD);
        self.unshown = end;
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
    fn alu_bundle(&mut self, out: &mut Sink<'_>, frame: AluFrame<'p>) {
        (self.constants, self.constants_shown, self.branches_forward) =
            (frame.constants(), 0, false);
        // A branch on the control word is resolved sooner than one on what a table says of it.
        self.unit(out, frame, Unit::Vmul);
        self.unit(out, frame, Unit::Sadd);
        self.unit(out, frame, Unit::Vadd);
        self.unit(out, frame, Unit::Smul);
        self.unit(out, frame, Unit::Vlut);
        if let Some(branch) = frame.compact() {
            self.branch(out, branch.extend(), true);
        }
        if let Some(branch) = frame.extended() {
            self.branch(out, branch, false);
        }
        if !frame.has_instrs() && !out.is_plain() && !self.is_lone_branch(frame) {
            self.keyword_line(out, Keyword::Alu);
        }
        if let Some(constants) = frame.constants() {
            self.constants_line(out, constants);
        }
        if frame.control.r#type().is_writeout() {
            self.keyword_line(out, Keyword::Writeout);
        }
        if frame.has_fill() && !out.is_plain() {
            self.keyword(out, Keyword::Fill).str(" ").data(frame.fill()).newline();
        }
    }

    #[inline(always)]
    fn unit(&mut self, out: &mut Sink<'_>, frame: AluFrame<'_>, unit: Unit) {
        let name = if self.is_plain(out) { &Text::EMPTY } else { &UNITS[unit as usize] };
        if unit.is_scalar() {
            if let Some(instr) = frame.scalar(unit) {
                self.line(out);
                self.scalar(out, name, instr);
            }
        } else if let Some(instr) = frame.vector(unit) {
            self.line(out);
            self.vector(out, name, instr);
        }
    }

    /// Whether the assembler makes this bundle of its branch and its `writeout` line.
    #[inline(always)]
    fn is_lone_branch(&self, frame: AluFrame<'_>) -> bool {
        let keeps_tag = |branch: BranchExtended| {
            frame.control.r#type().is_writeout()
                || !(branch.uses_tilebuffer() && self.target.has_writeout_tags())
        };
        let mut branches = frame.branches();
        branches.next().is_some_and(keeps_tag) && branches.next().is_none()
    }

    /// In the lossless listing the operands are the truth, so the line is there only for the rest.
    #[inline(always)]
    fn constants_line(&mut self, out: &mut Sink<'_>, constants: &[u8; QUADWORD]) {
        let (constants, shown) = (Constants(*constants), self.constants_shown);
        if out.is_plain() || shown == 0 || constants.only(!shown) != Constants::default() {
            constant_words(self.keyword(out, Keyword::Constants), constants);
        }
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

#[inline(never)]
fn constant_words(out: &mut Sink<'_>, constants: Constants) {
    for (index, word) in constants.words().into_iter().enumerate() {
        out.str_if(index > 0, ",").str(" 0x").upper_hex(word, 1);
    }
    out.newline();
}
