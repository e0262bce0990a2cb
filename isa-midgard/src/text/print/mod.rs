//! The printer. It streams from the words; only the labels take memory.

mod alu;
mod branch;
mod letters;
mod load_store;
mod number;
mod texture;

use alloc::vec::Vec;

use isa_common::{PositionSet, Sink};

use super::hidden;
use super::names::{Keyword, SEPARATOR, Slot};
use crate::Target;
use crate::op::{QUADWORD, Tag};
use crate::program::bundle::{Decoder, announced_at, frames};
use crate::program::{AluBundle, Bundle, DecodeError};
use crate::word::{AluControl, BranchExtended, Constants, LoadStore, LoadStoreWord};

pub(crate) fn print_bytes(target: Target, program: &[u8], out: &mut Sink<'_>) {
    let labels = if out.is_plain() {
        PositionSet::default()
    } else {
        labels(program)
    };
    let mut printer = Printer {
        labels,
        program,
        written: 0,
        ..Printer::alone(target, out)
    };
    let mut decoder = Decoder::default();
    for (offset, frame) in frames(program) {
        let following = announced_at(program, offset + frame.len());
        printer.label(offset);
        printer.frame(offset, frame, decoder.decode(frame).as_ref(), following);
    }
    printer.label(program.len());
}

/// The quadwords that a branch goes to, and where a bundle or the end is.
fn labels(program: &[u8]) -> PositionSet {
    let last = program.len() / QUADWORD;
    let (mut starts, mut targets) = (PositionSet::up_to(last), Vec::new());
    starts.insert(last);
    for (offset, frame) in frames(program) {
        starts.insert(offset / QUADWORD);
        let control = frame.first_chunk().copied().map(AluControl::from_le_bytes);
        let branches =
            control.is_some_and(|c| c.r#type().is_alu() && (c.branch() || c.br_compact()));
        if let Some(Ok(bundle)) = branches.then(|| Bundle::decode(frame)) {
            targets.extend(
                bundle
                    .branches()
                    .filter_map(|branch| branch.destination(offset + frame.len())),
            );
        }
    }
    // A program that is cut short has no end on which a label could stand.
    let ends_whole = program.len().is_multiple_of(QUADWORD);
    let mut labels = PositionSet::up_to(last);
    for target in targets.into_iter().map(|target| target / QUADWORD) {
        if starts.contains(target) && (target != last || ends_whole) {
            labels.insert(target);
        }
    }
    labels
}

pub(super) struct Printer<'p, 'a> {
    out: &'p mut Sink<'a>,
    target: Target,
    plain: bool,
    /// The quadwords that have a label.
    labels: PositionSet,
    /// All the bytes; none for a word that is printed alone.
    program: &'p [u8],
    /// One bit for each register that the text has written so far.
    written: u32,
    /// Whether the latest ALU bundle has a branch with an offset of 0 or more.
    branches_forward: bool,
    /// The offset of the bundle's end.
    end: usize,
    /// The bundle's bytes that no line has shown in its address column yet.
    unshown: &'p [u8],
    constants: Option<Constants>,
    /// The bytes of the constants that operands have shown.
    constants_shown: u16,
}

impl<'p, 'a> Printer<'p, 'a> {
    pub fn alone(target: Target, out: &'p mut Sink<'a>) -> Self {
        Self {
            plain: out.is_plain(),
            out,
            target,
            labels: PositionSet::default(),
            program: &[],
            written: u32::MAX,
            branches_forward: false,
            end: 0,
            unshown: &[],
            constants: None,
            constants_shown: 0,
        }
    }

    /// Prints a bundle. `following` is the next tag that the assembler would choose.
    #[inline]
    pub fn frame(
        &mut self,
        offset: usize,
        bytes: &[u8],
        bundle: Result<&Bundle, &DecodeError>,
        following: Tag,
    ) {
        let bundle = match bundle
            .map_err(|error| *error)
            .and_then(|b| b.defined().map(|()| b))
        {
            Ok(bundle) => bundle,
            Err(error) => return self.out.raw(offset, bytes, QUADWORD, error),
        };
        self.end = offset + bytes.len();
        self.unshown = self.program.get(offset..self.end).unwrap_or_default();
        let mut unknown = AluControl::new();
        match bundle {
            Bundle::Alu(bundle) => {
                self.alu_bundle(bundle);
                unknown = bundle.header.unknown_bits();
            }
            Bundle::LoadStore(bundle) => self.load_store_bundle(*bundle),
            Bundle::Texture(word) => self.texture(*word),
            Bundle::Padding if !self.plain => _ = self.line().str(".padding").newline(),
            Bundle::Padding | Bundle::Raw(_) => {}
        }
        let Some(next) = bundle.next_tag() else {
            return;
        };
        if next == Tag::Break && (following != Tag::Break || self.branches_forward) {
            self.line().str("break").newline();
        } else if next != following && !self.plain {
            self.line().str("next ").put(next.text()).newline();
        }
        if !self.plain {
            hidden::print(self.line().str(SEPARATOR), unknown, AluControl::new());
        }
        self.out.newline();
    }

    #[inline]
    fn label(&mut self, offset: usize) {
        if self.labels.contains(offset / QUADWORD) {
            self.label_name(offset).str(":").newline();
        }
    }

    fn label_name(&mut self, offset: usize) -> &mut Sink<'a> {
        self.out.str("L").unsigned((offset / QUADWORD) as u64)
    }

    /// Starts a line. The address column shows the bundle's quadwords, one on each line.
    #[inline(always)]
    fn line(&mut self) -> &mut Sink<'a> {
        if self.out.options().addresses {
            let offset = self.end - self.unshown.len();
            self.out.begin(
                offset,
                self.unshown.split_off(..QUADWORD).unwrap_or_default(),
                QUADWORD,
            );
        }
        self.out
    }

    #[inline]
    fn alu_bundle(&mut self, bundle: &AluBundle) {
        (self.constants, self.constants_shown) = (bundle.constants, 0);
        let lossless = !self.plain;
        macro_rules! units {
            ($($unit:ident: $print:ident),*) => {$(
                if let Some(instr) = bundle.$unit {
                    self.line().str_if(lossless, concat!(stringify!($unit), "."));
                    self.$print(instr);
                }
            )*};
        }
        units!(vmul: vector, sadd: scalar, vadd: vector, smul: scalar, vlut: vector);
        self.branches_forward = false;
        if let Some(branch) = bundle.compact {
            self.branch(branch.extend(), true);
        }
        if let Some(branch) = bundle.extended {
            self.branch(branch, false);
        }
        if lossless && !bundle.has_instrs() && !self.is_lone_branch(bundle) {
            self.line().put(Keyword::Alu.text()).newline();
        }
        if let Some(constants) = bundle.constants {
            self.constants_line(constants);
        }
        if bundle.writeout {
            self.line().str("writeout").newline();
        }
        if lossless && bundle.fill != AluBundle::default().fill {
            self.line()
                .str("fill ")
                .data(&bundle.fill[..bundle.fill_len()])
                .newline();
        }
    }

    /// Whether the assembler makes this bundle of its branch and its `writeout` line.
    fn is_lone_branch(&self, bundle: &AluBundle) -> bool {
        let mut branches = bundle.branches();
        let needs_tag =
            |branch: BranchExtended| branch.uses_tilebuffer() && self.target.has_writeout_tags();
        branches
            .next()
            .is_some_and(|branch| bundle.writeout || !needs_tag(branch))
            && branches.next().is_none()
    }

    /// In the lossless listing the operands are the truth, so the line is there only for the rest.
    fn constants_line(&mut self, constants: Constants) {
        let shown = self.constants_shown;
        if self.plain || shown == 0 || constants.0 & !Constants::bits_of(shown) != 0 {
            let [x, y, z, w] = constants.words();
            let out = self.line().str("uconstants 0x").upper_hex(x, 1);
            out.str(", 0x").upper_hex(y, 1).str(", 0x").upper_hex(z, 1);
            out.str(", 0x").upper_hex(w, 1).newline();
        }
    }

    #[inline]
    fn load_store_bundle(&mut self, bundle: LoadStore) {
        let is_blank = bundle.word2() == LoadStoreWord::NOOP && !self.plain;
        if bundle.word1() != LoadStoreWord::NOOP || is_blank {
            self.slot(Slot::First, bundle.word1());
        }
        if bundle.word2() != LoadStoreWord::NOOP {
            self.slot(Slot::Second, bundle.word2());
        }
    }

    #[inline(always)]
    fn slot(&mut self, slot: Slot, word: LoadStoreWord) {
        let lossless = !self.plain;
        self.line()
            .put_if(lossless, slot.text())
            .str_if(lossless, ".");
        self.load_store(word);
    }
}
