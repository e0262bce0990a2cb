//! Next tags and branches.

use isa_common::PositionSet;

use super::{Fault, Report};
use crate::op::{QUADWORD, Tag};
use crate::program::Bundle;
use crate::program::frame::announced_at;
use crate::word::CallMode;

pub(super) struct Flow<'a> {
    program: &'a [u8],
    /// The quadwords at which a bundle starts or the program ends.
    starts: PositionSet,
    /// The quadwords that a branch goes to.
    targets: PositionSet,
}

impl<'a> Flow<'a> {
    pub fn new(program: &'a [u8]) -> Self {
        let last = program.len() / QUADWORD;
        let (mut starts, targets) = (PositionSet::up_to(last), PositionSet::up_to(last));
        starts.insert(last);
        Self { program, starts, targets }
    }

    /// Takes note of a bundle. All are added before the first is checked.
    pub fn add(&mut self, offset: usize, bundle: &Bundle) {
        self.starts.insert(offset / QUADWORD);
        for target in
            bundle.branches().filter_map(|branch| branch.branch_target(offset + bundle.size()))
        {
            self.targets.insert(target / QUADWORD);
        }
    }

    pub fn check(&self, offset: usize, bundle: &Bundle, report: Report<'_>) {
        let end = offset + bundle.size();
        let tag_at = |offset: usize| {
            self.starts.contains(offset / QUADWORD).then(|| announced_at(self.program, offset))
        };
        match (bundle.next_tag(), tag_at(end)) {
            (Some(found), Some(expected)) if found == expected => {}
            (Some(Tag::Break), _) if self.targets.contains(end / QUADWORD) => {}
            (Some(Tag::Break), _) => report(Fault::Unreachable),
            (Some(found), Some(expected)) => report(Fault::NextTag { found, expected }),
            _ => {}
        }
        // Nothing says that a return uses its offset.
        for branch in bundle.branches().filter(|branch| branch.call_mode() != CallMode::Return) {
            let found = branch.dest_tag();
            match (branch.distance(), branch.branch_target(end).and_then(tag_at)) {
                (Some(distance), None) => report(Fault::BranchTarget(distance)),
                (_, Some(expected)) if found != expected => {
                    report(Fault::BranchTag { found, expected })
                }
                _ => {}
            }
        }
    }
}
