//! The printer. It streams from the bytes; only the labels take memory.
//!
//! The sink is an argument, not a field, which lets the compiler keep its position in a register.

mod alu;
mod bare;
mod branch;
mod letters;
mod load_store;
mod number;
mod texture;

use core::hint::cold_path;
use core::ops::Range;

use alu::Sources;
use bare::Printed;
use isa_common::{Sink, Text, texts};

use super::hidden;
use super::names::{Keyword, SEPARATOR, Slot};
use crate::Target;
use crate::op::{QUADWORD, Tag, Unit};
use crate::program::Bundle;
use crate::program::alu_frame::{AluFrame, UnitInstr};
use crate::program::frame::{self, Ending, Frame, SPARE, Window, announced_at};
use crate::program::landings::Landings;
use crate::word::{AluControl, BranchExtended, Constants, LoadStore, LoadStoreWord, TextureWord};

static UNITS: [Text<8>; 5] = texts!(5, |unit| Text::new(Unit::ALL[unit].name()).and("."));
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

    /// Prints the bundle that ends at `end`, if all its opcodes are defined, and says whether it did.
    ///
    /// A bare line has a defined opcode and changes no state, so the opcodes are looked at only
    /// before other lines. The bare ones are erased if that fails.
    #[inline(always)]
    fn alu_bundle(&mut self, out: &mut Sink<'_>, frame: AluFrame<'_>, end: usize) -> bool {
        self.constants_shown = 0;
        let start = out.mark();
        // A branch on the control word is resolved sooner than the end of a loop over a table.
        let is_defined = self.unit(out, frame, Unit::Vmul)
            && self.unit(out, frame, Unit::Sadd)
            && self.unit(out, frame, Unit::Vadd)
            && self.unit(out, frame, Unit::Smul)
            && self.unit(out, frame, Unit::Vlut);
        if is_defined && frame.is_only_instrs() {
            self.branches_forward = false;
            self.constants_line(out, frame);
        } else if is_defined && frame.has_defined_branches() {
            self.other_lines(out, frame, end);
        } else {
            out.erase_since(start);
            return false;
        }
        true
    }

    /// Prints a unit's instruction, if it has one. Gives false if the bundle is not defined.
    #[inline(always)]
    fn unit(&mut self, out: &mut Sink<'_>, frame: AluFrame<'_>, unit: Unit) -> bool {
        if !frame.control.enables(unit) {
            return true;
        }
        let (plain, mut printed) = (self.is_plain(out), Printed::Nothing);
        let name = if plain { &Text::EMPTY } else { &UNITS[unit as usize] };
        // Words that are read before the burst has made room would be saved across that call.
        self.line(out).burst(
            #[inline(always)]
            |out| printed = self.bare(out, plain, name, frame.instr(unit)),
        );
        match printed {
            Printed::All => {}
            Printed::Start => {
                self.bare_constant(out, frame.instr(unit).to_vector(), frame.constants())
            }
            Printed::Nothing => return self.not_bare(out, frame, name, frame.instr(unit)),
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn not_bare(
        &mut self,
        out: &mut Sink<'_>,
        frame: AluFrame<'_>,
        unit: &Text<8>,
        instr: UnitInstr,
    ) -> bool {
        let is_defined = Frame::Alu(frame).is_defined();
        if is_defined {
            self.instr(out, unit, instr, frame.constants());
        }
        is_defined
    }

    /// The lines after the instructions.
    #[inline(never)]
    fn other_lines(&mut self, out: &mut Sink<'_>, frame: AluFrame<'_>, end: usize) {
        self.branches_forward = false;
        if let Some(branch) = frame.compact() {
            self.branch(out, branch.extend(), true, end);
        }
        if let Some(branch) = frame.extended() {
            self.branch(out, branch, false, end);
        }
        if !frame.has_instrs() && !out.is_plain() && !self.is_lone_branch(frame) {
            self.keyword_line(out, Keyword::Alu);
        }
        self.constants_line(out, frame);
        if frame.control.r#type().is_writeout() {
            self.keyword_line(out, Keyword::Writeout);
        }
        if frame.has_fill() && !out.is_plain() {
            self.keyword(out, Keyword::Fill).str(" ").data(frame.fill()).newline();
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
    fn constants_line(&mut self, out: &mut Sink<'_>, frame: AluFrame<'_>) {
        let Some(constants) = frame.constants() else { return };
        let (constants, shown) = (Constants(*constants), self.constants_shown);
        if self.is_plain(out) || shown == 0 || constants.only(!shown) != Constants::default() {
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
