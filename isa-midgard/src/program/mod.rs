//! Whole programs: decoding, encoding and building.

mod alu_bundle;
pub(crate) mod alu_frame;
mod builder;
mod bundle;
pub(crate) mod frame;

pub(crate) mod link;
pub(crate) mod pack;
pub(crate) mod pool;
pub(crate) mod schedule;
pub(crate) mod units;

use alloc::vec::Vec;
use core::ops::Range;

pub use alu_bundle::AluBundle;
pub use builder::{BuildError, Builder};
pub use bundle::{Bundle, DecodeError, Raw};

use isa_common::{Finding, Label, LabelError, Labels};
use link::{Form, Jump};
pub use pack::{Misfit, Pack, PairFault};

use crate::Target;
use crate::check::{self, Fault};
use crate::instr::{Access, Place};
use crate::op::{QUADWORD, Tag};
use crate::operand::Reg;
use crate::word::{BranchExtended, CompactBranch};

/// A shader. `{}` prints the lossless listing, and `{:#}` Mesa's.
#[derive(Clone, Debug)]
pub struct Program {
    target: Target,
    bundles: Vec<Bundle>,
    /// Their positions are offsets in bytes.
    labels: Labels,
}

impl Program {
    /// Takes bundles as they are, with their next tags and branches.
    pub fn new(target: Target, bundles: Vec<Bundle>) -> Self {
        let labels = Labels::default();
        Self {
            target,
            bundles,
            labels,
        }
    }

    /// Decodes any bytes. What is no bundle becomes [`Bundle::Raw`], and [`check`](Self::check)
    /// says why.
    pub fn decode(target: Target, bytes: &[u8]) -> Self {
        let (mut ending, mut bundles) = (frame::Ending::default(), Vec::new());
        for (_, bytes) in frame::divide(bytes) {
            match Bundle::decode(bytes) {
                Ok(bundle) => {
                    ending.latest = bytes[0];
                    bundles.push(bundle);
                }
                Err(_) if ending.is_padding(bytes) => bundles.push(Bundle::Padding),
                Err(_) => bundles.extend(Raw::bundles(bytes)),
            }
        }
        Self::new(target, bundles)
    }

    /// The bytes.
    pub fn encode(&self) -> Vec<u8> {
        encode(&self.bundles)
    }

    /// Holds the program against the hardware's rules. The findings are in order of position.
    pub fn check(&self) -> Vec<Finding<Fault>> {
        check::check(self.target, &self.bundles)
    }

    /// The GPU.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The bundles.
    pub fn bundles(&self) -> &[Bundle] {
        &self.bundles
    }

    /// The bundles, for a patch that keeps their sizes and kinds. For others there is
    /// [`splice`](Self::splice).
    pub fn bundles_mut(&mut self) -> &mut [Bundle] {
        &mut self.bundles
    }

    /// Replaces some bundles with others, and mends the tags, the branches and the labels.
    ///
    /// A branch to a replaced bundle, or to the place of an insertion, goes to the first new
    /// bundle. Branches within the new bundles are left as they are.
    ///
    /// # Errors
    /// A branch no longer reaches. The program is then as it was.
    pub fn splice(&mut self, range: Range<usize>, new: &[Bundle]) -> Result<(), LabelError> {
        let end = range.end.min(self.bundles.len());
        let range = range.start.min(end)..end;
        let old = link::offsets(&self.bundles);
        let shifted = |index: usize| index + new.len() - range.len();
        let target = |index: usize| {
            if index < end || index == range.start {
                index.min(range.start)
            } else {
                shifted(index)
            }
        };
        let (mut jumps, mut stops) = (Vec::<Jump>::new(), Vec::new());
        for (index, bundle) in self
            .bundles
            .iter()
            .enumerate()
            .filter(|(index, _)| !range.contains(index))
        {
            let from = if index < end { index } else { shifted(index) };
            let goes_on = self
                .bundles
                .get(index + 1)
                .is_some_and(|next| next.tag() != Tag::Break);
            stops.extend((goes_on && bundle.next_tag() == Some(Tag::Break)).then_some(from));
            let Bundle::Alu(bundle) = bundle else {
                continue;
            };
            let forms = [
                (bundle.compact.map(CompactBranch::extend), Form::Compact),
                (bundle.extended, Form::Extended),
            ];
            jumps.extend(forms.into_iter().filter_map(|(word, form)| {
                let to = old
                    .binary_search(&word?.destination(old[index + 1])?)
                    .ok()?;
                Some(Jump {
                    from,
                    to: target(to),
                    word: word?,
                    form,
                    tag: None,
                })
            }));
        }
        let mut bundles = [&self.bundles[..range.start], new, &self.bundles[end..]].concat();
        let offsets = link::link(&mut bundles, &jumps).map_err(|too_far| {
            too_far[0].error(&alloc::format!("bundle {}", jumps[too_far[0].jump].to))
        })?;
        stops
            .into_iter()
            .for_each(|stop| bundles[stop].set_next_tag(Tag::Break));
        self.labels.relocate(|at| {
            old.binary_search(&at)
                .map_or(at, |index| offsets[target(index)])
        });
        self.bundles = bundles;
        Ok(())
    }

    /// The offset in bytes of a label of the builder that made this program.
    pub fn label_offset(&self, label: Label) -> Option<usize> {
        self.labels.position(label).ok()
    }

    /// The tag that the driver puts into the low bits of the shader's address.
    pub fn first_tag(&self) -> Tag {
        self.bundles.first().map_or(Tag::Break, Bundle::tag)
    }

    /// How many work registers the driver must give each thread: one more than the highest used.
    pub fn work_registers(&self) -> u8 {
        // One of r8 to r15 that is only read holds a uniform.
        let read = self
            .registers(Bundle::reads)
            .filter(|reg| reg.uniform_number().is_none());
        count(
            read.chain(self.registers(Bundle::writes))
                .filter_map(Reg::work_number),
        )
    }

    /// How many uniforms the driver must preload: one more than the highest read.
    pub fn uniform_registers(&self) -> u8 {
        let work = self.work_registers();
        let read = self
            .registers(Bundle::reads)
            .filter(|reg| *reg as u8 >= work);
        count(read.filter_map(Reg::uniform_number))
    }

    fn registers(&self, accesses: fn(&Bundle, Target) -> Vec<Access>) -> impl Iterator<Item = Reg> {
        let all = self
            .bundles
            .iter()
            .flat_map(move |bundle| accesses(bundle, self.target));
        all.filter_map(|access| match access.place {
            Place::Reg(reg) => Some(reg),
            _ => None,
        })
    }
}

fn count(numbers: impl Iterator<Item = u8>) -> u8 {
    numbers.max().map_or(0, |highest| highest + 1)
}

pub(crate) fn encode(bundles: &[Bundle]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(bundles.len() * 2 * QUADWORD);
    bundles
        .iter()
        .for_each(|bundle| bundle.encode_into(&mut bytes));
    bytes
}

impl BranchExtended {
    /// The target's offset in bytes, for a branch whose bundle ends at `end`. A discard has none,
    /// nor has a branch to before the program.
    #[inline]
    pub fn destination(self, end: usize) -> Option<usize> {
        end.checked_add_signed(isize::try_from(self.distance()?).ok()? * QUADWORD as isize)
    }
}
