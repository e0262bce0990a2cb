//! From groups of lines to a program: bundles, labels and next tags.

use alloc::vec::Vec;
use core::ops::Range;

use isa_common::{AsmError, Symbols, Token};

use super::branch::BranchLine;
use super::error::{SyntaxError, fail};
use super::scan::Parsed;
use super::{Item, Line, placed};
use crate::Target;
use crate::instr::Branch;
use crate::op::{QUADWORD, Tag};
use crate::program::link::{self, Jump};
use crate::program::pack::Ready;
use crate::program::{self, Bundle, schedule};

#[derive(Default)]
pub(super) struct Layout<'s> {
    bundles: Vec<Bundle>,
    /// Their positions count bundles.
    labels: Symbols<'s>,
    /// The branches, each with its bundle's index and its line.
    branches: Vec<(usize, BranchLine<'s>, Range<usize>)>,
    /// The next tags that the text gives.
    next_tags: Vec<(usize, Tag)>,
    /// The bytes of `.raw` so far, which alone can leave a bundle misaligned.
    raw_bytes: usize,
    /// How many bundles there were at the last label or directive.
    closed: usize,
    /// Whether some bundle ends where the text does not say so.
    divided: bool,
    /// Reused by each group that is packed.
    run: Vec<Ready>,
}

impl<'s> Layout<'s> {
    /// Appends one bundle if any line names a place, else as many as the lines need.
    pub fn group(&mut self, target: Target, lines: &[Line<'s>]) -> Parsed<()> {
        let Some(first) = lines.first() else {
            return Ok(());
        };
        self.aligned(first.span.clone())?;
        let mut branches = lines.iter().filter_map(|line| match line.item {
            Item::Branch(branch) => Some((branch, line.span.clone())),
            _ => None,
        });
        let index = self.bundles.len();
        if lines.iter().any(|line| line.item.is_placed()) {
            let bundle = placed::bundle(lines);
            // A stand-in keeps the lines that follow from blaming the lack of a bundle.
            self.bundles
                .push(*bundle.as_ref().unwrap_or(&Bundle::Alu(Default::default())));
            self.branches
                .extend(branches.map(|(branch, span)| (index, branch, span)));
            return bundle.map(drop);
        }
        self.run.clear();
        self.run
            .extend(lines.iter().filter_map(|line| line.item.ready()));
        let packed = schedule::pack(&self.run, |pack| {
            let mut bundle = pack.bundle(target);
            if let (Bundle::Alu(alu), Some((branch, span))) =
                (&mut bundle, pack.branch.and_then(|_| branches.next()))
            {
                alu.put_branch(branch.word, branch.form);
                self.branches.push((self.bundles.len(), branch, span));
            }
            self.bundles.push(bundle);
        });
        self.divided |= self.bundles.len() > index + 1;
        packed.map_err(|stuck| {
            self.bundles.push(Bundle::Alu(Default::default()));
            fail(lines[stuck.index].span.clone(), stuck.reason)
        })
    }

    pub fn label(&mut self, name: Token<'s>) -> Parsed<()> {
        self.closed = self.bundles.len();
        self.labels.define(name, self.bundles.len())?;
        self.aligned(name.span())
    }

    pub fn padding(&mut self) {
        self.bundles.push(Bundle::Padding);
        self.closed = self.bundles.len();
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        self.bundles.extend(program::Raw::bundles(bytes));
        self.raw_bytes += bytes.len();
        self.closed = self.bundles.len();
    }

    /// The bundle that a line such as `break` completes.
    pub fn last(&mut self) -> Option<&mut Bundle> {
        self.bundles[self.closed..].last_mut()
    }

    pub fn next_tag(&mut self, tag: Tag, span: Range<usize>) -> Parsed<()> {
        self.last()
            .ok_or_else(|| fail(span, SyntaxError::NoBundle("a")))?;
        self.next_tags.push((self.bundles.len() - 1, tag));
        Ok(())
    }

    fn aligned(&mut self, span: Range<usize>) -> Parsed<()> {
        if self.raw_bytes.is_multiple_of(QUADWORD) {
            return Ok(());
        }
        // Reported once for each misalignment.
        let excess = core::mem::take(&mut self.raw_bytes) % QUADWORD;
        Err(fail(span, SyntaxError::Misaligned(excess)))
    }

    pub fn finish(mut self, errors: &mut Vec<AsmError>) -> Vec<u8> {
        let (mut jumps, mut names) = (Vec::new(), Vec::new());
        for (
            from,
            BranchLine {
                word,
                form,
                label,
                tag,
            },
            span,
        ) in self.branches
        {
            match label.map(|name| (name, self.labels.resolve("label", name))) {
                Some((name, Ok(&to))) => {
                    jumps.push(Jump {
                        from,
                        to,
                        word,
                        form,
                        tag,
                    });
                    names.push(name);
                }
                Some((_, Err(error))) => errors.push(error),
                None if self.divided && word.distance().is_some() => {
                    errors.push(fail(span, SyntaxError::NeedsLabel))
                }
                None => {}
            }
        }
        for too_far in link::link(&mut self.bundles, &jumps)
            .err()
            .unwrap_or_default()
        {
            let name = names[too_far.jump];
            errors.push(name.error(too_far.error(name.text)));
        }
        for (index, tag) in self.next_tags {
            self.bundles[index].set_next_tag(tag);
        }
        program::encode(&self.bundles)
    }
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
