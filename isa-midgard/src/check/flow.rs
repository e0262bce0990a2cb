//! Next tags and branches.

use alloc::vec::Vec;

use isa_common::PositionSet;

use super::{Fault, Report};
use crate::op::{QUADWORD, Tag};
use crate::program::{Bundle, link};
use crate::word::CallMode;

pub(super) struct Flow<'a> {
    bundles: &'a [Bundle],
    offsets: Vec<usize>,
    /// For each quadword, the tag of the bundle that starts there. The end has `Break`.
    tags: Vec<Option<Tag>>,
    /// The quadwords that a branch goes to.
    targets: PositionSet,
}

impl<'a> Flow<'a> {
    pub fn new(bundles: &'a [Bundle]) -> Self {
        let offsets = link::offsets(bundles);
        let last = offsets[bundles.len()] / QUADWORD;
        let (mut tags, mut targets) = (alloc::vec![None; last + 1], PositionSet::up_to(last));
        tags[last] = Some(Tag::Break);
        for (bundle, ends) in bundles.iter().zip(offsets.windows(2)) {
            tags[ends[0] / QUADWORD] = Some(bundle.tag());
            for target in bundle
                .branches()
                .filter_map(|branch| branch.destination(ends[1]))
            {
                targets.insert(target / QUADWORD);
            }
        }
        Self {
            bundles,
            offsets,
            tags,
            targets,
        }
    }

    pub fn offset(&self, index: usize) -> usize {
        self.offsets[index]
    }

    pub fn check(&self, index: usize, report: Report<'_>) {
        let (bundle, end) = (&self.bundles[index], self.offsets[index + 1]);
        let tag_at = |offset: usize| *self.tags.get(offset / QUADWORD)?;
        match (bundle.next_tag(), tag_at(end)) {
            (Some(found), Some(expected)) if found == expected => {}
            (Some(Tag::Break), _) if self.targets.contains(end / QUADWORD) => {}
            (Some(Tag::Break), _) => report(Fault::Unreachable),
            (Some(found), Some(expected)) => report(Fault::NextTag { found, expected }),
            _ => {}
        }
        // Nothing says that a return uses its offset.
        for branch in bundle
            .branches()
            .filter(|branch| branch.call_mode() != CallMode::Return)
        {
            let found = branch.dest_tag();
            match (branch.distance(), branch.destination(end).and_then(tag_at)) {
                (Some(distance), None) => report(Fault::BranchTarget(distance)),
                (_, Some(expected)) if found != expected => {
                    report(Fault::BranchTag { found, expected })
                }
                _ => {}
            }
        }
    }
}
