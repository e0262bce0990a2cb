//! Next tags and branches.

use super::{Fault, Report};
use crate::op::Tag;
use crate::program::Bundle;
use crate::program::frame::announced_at;
use crate::program::landings::Landings;
use crate::word::CallMode;

pub(super) struct Flow<'a> {
    program: &'a [u8],
    landings: Landings,
}

impl<'a> Flow<'a> {
    pub fn new(program: &'a [u8]) -> Self {
        Self { program, landings: Landings::new(program) }
    }

    pub fn check(&self, offset: usize, bundle: &Bundle, report: Report<'_>) {
        let end = offset + bundle.size();
        let tag_at = |offset: usize| {
            self.landings.is_start(offset).then(|| announced_at(self.program, offset))
        };
        match (bundle.next_tag(), tag_at(end)) {
            (Some(found), Some(expected)) if found == expected => {}
            (Some(Tag::Break), _) if self.landings.is_target(end) => {}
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
