//! Where a program's bundles start, and to which of them its branches go.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use isa_common::{PositionSet, lookup};

use super::frame::{self, Frame, SPARE};
use crate::op::{QUADWORD, Tag};
use crate::word::{AluControl, CompactBranch};

/// The quadwords in one limb of a set.
const BLOCK: usize = u64::BITS as usize;

/// Its positions are offsets in bytes. The end of the last whole quadword counts as a start.
#[derive(Default)]
pub(crate) struct Landings {
    starts: PositionSet,
    targets: PositionSet,
}

impl Landings {
    pub fn new(program: &[u8]) -> Self {
        let (starts, branches) = starts_and_branches(program);
        let mut landings = Self { starts, targets: PositionSet::default() };
        if branches.iter().next().is_some() {
            landings.targets = landings.find_targets(program, &branches);
        }
        landings
    }

    #[inline]
    pub fn is_start(&self, offset: usize) -> bool {
        self.starts.contains(offset / QUADWORD)
    }

    /// Whether it is a start, and a branch goes there.
    #[inline]
    pub fn is_target(&self, offset: usize) -> bool {
        self.targets.contains(offset / QUADWORD)
    }

    /// In order.
    #[inline]
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        self.targets.iter().map(|index| index * QUADWORD)
    }

    fn find_targets(&self, program: &[u8], branches: &PositionSet) -> PositionSet {
        let (mut targets, mut spare) = (PositionSet::up_to(program.len() / QUADWORD), SPARE);
        for offset in branches.iter().map(|index| index * QUADWORD) {
            let rest = &program[offset..];
            let Ok(Frame::Alu(frame)) = Frame::new(frame::window(rest, &mut spare), rest.len())
            else {
                continue;
            };
            let end = offset + frame.control.r#type().stride();
            for branch in [frame.compact().map(CompactBranch::extend), frame.extended()] {
                let target = branch.and_then(|branch| branch.branch_target(end));
                if let Some(target) = target.filter(|target| self.is_start(*target)) {
                    targets.insert(target / QUADWORD);
                }
            }
        }
        targets
    }
}

/// The quadwords at which a bundle starts, and those of them whose bundle has a branch.
///
/// Looks at every quadword: stepping from bundle to bundle would make each load wait for the last.
fn starts_and_branches(program: &[u8]) -> (PositionSet, PositionSet) {
    /// By tag: the quadwords after the first, and the bits that enable a branch.
    static TAGS: [(u32, u32); 16] = lookup!(16, (0, 0), |tag| {
        let (tag, is_alu) = (Tag::ALL[tag], Tag::ALL[tag].is_alu());
        let branches = AluControl::new().with_branch(is_alu).with_br_compact(is_alu);
        ((tag.stride() / QUADWORD - 1) as u32, branches.to_bits())
    });
    let (quadwords, mut left) = (program.as_chunks::<QUADWORD>().0, 0u32);
    let mut scan = |quadwords: &[[u8; QUADWORD]]| {
        // Doubling is the cheapest way to add a bit, but leaves them in reverse.
        let (mut starts, mut branches) = (0u64, 0u64);
        for control in quadwords.iter().map(frame::control) {
            let (more, branch_bits) = TAGS[control.r#type() as usize];
            let (fewer, is_start) = left.overflowing_sub(1);
            left = select_unpredictable(is_start, more, fewer);
            starts = 2 * starts + u64::from(is_start);
            branches = 2 * branches + u64::from(control.to_bits() & branch_bits != 0);
        }
        let in_order = |bits: u64| bits.reverse_bits().rotate_left(quadwords.len() as u32);
        (in_order(starts), in_order(branches & starts))
    };
    let (whole, rest) = quadwords.as_chunks::<BLOCK>();
    let mut limbs = (Vec::with_capacity(whole.len() + 1), Vec::with_capacity(whole.len() + 1));
    limbs.extend(whole.iter().map(|quadwords| scan(quadwords)));
    let (starts, branches) = scan(rest);
    limbs.extend([(starts | 1 << rest.len(), branches)]);
    (PositionSet::from_limbs(limbs.0), PositionSet::from_limbs(limbs.1))
}
