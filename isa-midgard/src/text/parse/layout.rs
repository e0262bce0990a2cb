//! From groups of lines to a program: bundles, labels and next tags.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use isa_common::text::Backlog;
use isa_common::{AsmError, AsmErrors, Symbols, Token};

use super::branch::BranchLine;
use super::scan::Parsed;
use super::{Item, Line, placed};
use crate::Target;
use crate::instr::Branch;
use crate::op::{QUADWORD, Tag};
use crate::program::frame::announced_at;
use crate::program::pack::Ready;
use crate::program::{AluBundle, Bundle, Raw, schedule};
use crate::text::error::{SyntaxError, fail};

/// The lines at which the start of a group is packed, so that a long one takes no more memory.
pub(super) const LONG_GROUP: usize = 1024;
/// The lines that then wait. They are more than a bundle holds, so the result is the same.
const WAITING: usize = 32;

#[derive(Default)]
pub(super) struct Layout<'s> {
    /// All bundles before `latest`.
    bytes: Vec<u8>,
    /// The bundle that waits for its next tag.
    latest: Option<Bundle>,
    /// The next tag that the text gives it.
    next_tag: Option<Tag>,
    /// Whether a label or a directive has come since its lines.
    closed: bool,
    /// Their positions count bytes.
    labels: Symbols<'s>,
    /// The branches that are not linked yet, each with its bundle's offset and its line.
    branches: Backlog<(usize, BranchLine<'s>, Range<usize>)>,
    /// The bytes of `.raw` so far, which alone can leave a bundle misaligned.
    raw_bytes: usize,
    /// Whether some bundle ends where the text does not say so.
    divided: bool,
    /// Reused by each group that is packed.
    run: Vec<Ready>,
}

impl<'s> Layout<'s> {
    /// For a source of so many bytes. Its program is almost always less than half as long.
    pub fn new(source_len: usize) -> Self {
        Self { bytes: Vec::with_capacity(source_len / 2), ..Self::default() }
    }

    /// Appends one bundle if any line names a place, else as many as the lines need.
    pub fn group(&mut self, target: Target, lines: &[Line<'s>]) -> Parsed<()> {
        let Some(first) = lines.first() else {
            return Ok(());
        };
        if !is_placed(lines) {
            return self.pack(target, lines, lines.len()).map(drop);
        }
        self.aligned(first.span.clone())?;
        let bundle = placed::bundle(lines);
        self.push(*bundle.as_ref().unwrap_or(&stand_in()), lines);
        bundle.map(drop)
    }

    /// Appends the first bundles of a group that goes on, and gives how many lines they have.
    pub fn start_of_group(&mut self, target: Target, lines: &[Line<'s>]) -> Parsed<usize> {
        match is_placed(lines) {
            true => Ok(0),
            false => self.pack(target, lines, lines.len() - WAITING),
        }
    }

    /// Appends the bundles that lie within the first `limit` lines, and gives how many they have.
    fn pack(&mut self, target: Target, lines: &[Line<'s>], limit: usize) -> Parsed<usize> {
        self.aligned(lines[0].span.clone())?;
        let (mut run, mut seen, mut taken) = (mem::take(&mut self.run), 0, 0);
        run.clear();
        run.extend(lines.iter().filter_map(|line| line.item.ready()));
        let packed = schedule::pack(&run, |pack| {
            seen += pack.len();
            if seen > limit {
                return;
            }
            let mut bundle = pack.bundle(target);
            if let (Bundle::Alu(alu), Item::Branch(branch)) = (&mut bundle, &lines[seen - 1].item) {
                alu.put_branch(branch.word, branch.form);
            }
            self.divided |= taken > 0;
            self.push(bundle, &lines[mem::replace(&mut taken, seen)..seen]);
        });
        self.run = run;
        packed.map(|()| taken).map_err(|stuck| {
            self.push(stand_in(), &[]);
            fail(lines[stuck.index].span.clone(), stuck.reason)
        })
    }

    /// Appends the bundle of some lines.
    fn push(&mut self, bundle: Bundle, lines: &[Line<'s>]) {
        self.encode_latest(bundle.tag());
        if self.branches.is_due() {
            self.link_batch();
        }
        (self.latest, self.closed) = (Some(bundle), false);
        for line in lines {
            if let Item::Branch(branch) = line.item {
                self.branches.push((self.bytes.len(), branch, line.span.clone()));
            }
        }
    }

    /// Links the branches whose targets are encoded. Faulty ones wait for [`finish`](Self::finish).
    #[cold]
    fn link_batch(&mut self) {
        let (mut branches, mut encoded) = (mem::take(&mut self.branches), Vec::new());
        branches.thin(|&(from, branch, _)| {
            let Some(name) = branch.label else { return true };
            let to = self.labels.get(name.text).copied().filter(|to| *to < self.bytes.len());
            to.is_none_or(|to| self.link(from, branch, (name, to), &mut encoded).is_err())
        });
        self.branches = branches;
    }

    fn encode_latest(&mut self, following: Tag) {
        if let Some(bundle) = &mut self.latest {
            bundle.set_next_tag(self.next_tag.take().unwrap_or(following));
            bundle.encode_into(&mut self.bytes);
        }
    }

    pub fn label(&mut self, name: Token<'s>) -> Parsed<()> {
        self.closed = true;
        let offset = self.bytes.len() + self.latest.as_ref().map_or(0, Bundle::size);
        self.labels.define(name, offset)?;
        self.aligned(name.span())
    }

    pub fn padding(&mut self) {
        self.push(Bundle::Padding, &[]);
        self.closed = true;
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        Raw::bundles(bytes).for_each(|raw| self.push(raw, &[]));
        self.raw_bytes += bytes.len();
        self.closed = true;
    }

    /// The bundle that a line such as `break` completes.
    pub fn last(&mut self) -> Option<&mut Bundle> {
        self.latest.as_mut().filter(|_| !self.closed)
    }

    pub fn next_tag(&mut self, tag: Tag, span: Range<usize>) -> Parsed<()> {
        if self.last().is_none() {
            return Err(fail(span, SyntaxError::NoBundle("a")));
        }
        match self.next_tag.replace(tag) {
            Some(earlier) if earlier != tag => Err(fail(span, SyntaxError::Taken("next tag"))),
            _ => Ok(()),
        }
    }

    fn aligned(&mut self, span: Range<usize>) -> Parsed<()> {
        if self.raw_bytes.is_multiple_of(QUADWORD) {
            return Ok(());
        }
        // Reported once for each misalignment.
        let excess = mem::take(&mut self.raw_bytes) % QUADWORD;
        Err(fail(span, SyntaxError::Misaligned(excess)))
    }

    /// The bytes, which are right only if there are no errors.
    pub fn finish(mut self, errors: &mut Vec<AsmError>) -> Vec<u8> {
        self.encode_latest(Tag::Break);
        let mut encoded = Vec::new();
        let branches = mem::take(&mut self.branches);
        AsmErrors::pass(errors, branches, |(from, branch, span)| match branch.label {
            Some(name) => {
                let to = *self.labels.resolve("label", name)?;
                self.link(from, branch, (name, to), &mut encoded)
            }
            None if self.divided && branch.word.distance().is_some() => {
                Err(fail(span, SyntaxError::NeedsLabel))
            }
            None => Ok(()),
        });
        self.bytes
    }

    /// Points a branch of the bundle at `from` to its label, which is at `to`.
    /// `encoded` is scratch space.
    fn link(
        &mut self,
        from: usize,
        branch: BranchLine<'_>,
        (name, to): (Token<'_>, usize),
        encoded: &mut Vec<u8>,
    ) -> Parsed<()> {
        let mut bundle = match Bundle::decode(&self.bytes[from..]) {
            Ok(Bundle::Alu(bundle)) if bundle.branches().next().is_some() => bundle,
            // A stand-in, whose error is reported.
            _ => return Ok(()),
        };
        let end = from + Bundle::Alu(bundle).size();
        let offset =
            branch.form.offset(end, to).map_err(|too_far| name.error(too_far.error(name.text)))?;
        let tag = branch.tag.unwrap_or(announced_at(&self.bytes, to));
        bundle.put_branch(branch.word.with_offset(offset).with_dest_tag(tag), branch.form);
        encoded.clear();
        bundle.encode_into(encoded);
        self.bytes[from..end].copy_from_slice(encoded);
        Ok(())
    }
}

/// Takes the place of a faulty bundle, so that the lines that follow don't blame the lack of one.
fn stand_in() -> Bundle {
    Bundle::Alu(AluBundle::default())
}

fn is_placed(lines: &[Line<'_>]) -> bool {
    lines.iter().any(|line| line.item.is_placed())
}

impl Item<'_> {
    /// Whether it says where in its bundle something goes.
    #[inline]
    fn is_placed(&self) -> bool {
        match self {
            Self::Alu(alu) => {
                alu.draft.unit.is_some() || alu.fixed != [false; 2] || alu.bytes_read_by_name() != 0
            }
            Self::LoadStore(_, slot) => slot.is_some(),
            Self::Branch(_) | Self::Texture(_) => false,
            Self::Constants(_) | Self::Fill(_) | Self::Writeout | Self::AluMark => true,
        }
    }

    fn ready(&self) -> Option<Ready> {
        match self {
            Self::Alu(alu) => Some(Ready::Alu(alu.draft)),
            Self::Branch(branch) => Some(Ready::Branch(Branch::of_word(branch.word))),
            Self::LoadStore(word, _) => Some(Ready::LoadStore(*word)),
            Self::Texture(word) => Some(Ready::Texture(*word)),
            _ => None,
        }
    }
}
