//! Sizing branches, and filling in offsets and tags.

use alloc::vec::Vec;

use gpu_instr::{i7, i23};
use isa_common::{LabelError, Reach};

use super::{AluBundle, Bundle};
use crate::op::{QUADWORD, Tag};
use crate::word::{BranchExtended, CallMode, CompactBranch, Condition, JmpWriteoutOp};

/// Which of a bundle's two branch words is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Compact,
    Extended,
    /// The compact one where it reaches.
    Shortest,
}

/// A branch whose offset is not known yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    /// The index of its bundle.
    pub from: usize,
    /// The index of the bundle that it goes to, or the number of bundles for the end.
    pub to: usize,
    pub word: BranchExtended,
    pub form: Form,
}

/// A jump that does not reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooFar {
    distance: i64,
    form: Form,
}

impl TooFar {
    pub fn error(self, label: &str) -> LabelError {
        let Reach { limit, unit } = self.form.reach();
        let (label, distance) = (label.into(), self.distance);
        LabelError::OutOfRange { label, distance, limit, unit }
    }
}

impl Form {
    /// The offset field of a branch whose bundle ends at byte `end`, and which goes to byte `to`.
    pub fn offset(self, end: usize, to: usize) -> Result<i23, TooFar> {
        let distance = (to as i64 - end as i64) / QUADWORD as i64;
        let offset = i23::try_from(distance).ok();
        offset
            .filter(|_| self.reach().limit.contains(&distance))
            .ok_or(TooFar { distance, form: self })
    }

    fn reach(self) -> Reach {
        let limit = match self {
            Self::Compact => i7::MIN.into()..=i7::MAX.into(),
            _ => i23::MIN.into()..=i23::MAX.into(),
        };
        Reach { limit, unit: "quadwords" }
    }
}

impl BranchExtended {
    /// The compact branch that does the same, which for a plain jump is another operation.
    fn shortened(self) -> Option<CompactBranch> {
        if self.op() != Ok(JmpWriteoutOp::BranchCond) || self.cond() != Condition::Always.lut() {
            return self.compact();
        }
        let mode = match self.call_mode() {
            CallMode::Reserved => CallMode::Default,
            mode => mode,
        };
        self.with_op(JmpWriteoutOp::BranchUncond).with_call_mode(mode).compact()
    }
}

impl AluBundle {
    /// Puts in a branch whose fields fit the form.
    pub(crate) fn put_branch(&mut self, word: BranchExtended, form: Form) {
        match form {
            Form::Compact => self.compact = word.compact(),
            Form::Extended => self.extended = Some(word),
            Form::Shortest => {
                self.compact = word.shortened();
                self.extended = self.compact.is_none().then_some(word);
            }
        }
    }
}

/// Each bundle's offset in bytes, and the program's size.
pub(super) fn offsets(bundles: &[Bundle]) -> Vec<usize> {
    sums(bundles.iter().map(Bundle::size))
}

fn sums(sizes: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut end = 0;
    let ends = sizes.map(|size| {
        end += size;
        end
    });
    core::iter::once(0).chain(ends).collect()
}

/// Resolves jumps, which are in the order of their bundles, and sets every next tag.
///
/// Each jump's bundle has its word already. Gives the [`offsets`], or the index of the first jump
/// that does not reach.
pub(crate) fn link(bundles: &mut [Bundle], jumps: &[Jump]) -> Result<Vec<usize>, (usize, TooFar)> {
    let mut sizes: Vec<u8> = bundles.iter().map(|bundle| bundle.size() as u8).collect();
    let extended = lengthen(bundles, &mut sizes, jumps);
    let offsets = sums(sizes.into_iter().map(usize::from));
    let tag = |bundles: &[Bundle], index: usize| bundles.get(index).map_or(Tag::Break, Bundle::tag);
    for (index, jump) in jumps.iter().enumerate() {
        let form = if extended[index] { Form::Extended } else { jump.form };
        let offset = form
            .offset(offsets[jump.from + 1], offsets[jump.to])
            .map_err(|too_far| (index, too_far))?;
        let word = jump.word.with_dest_tag(tag(bundles, jump.to)).with_offset(offset);
        if let Bundle::Alu(bundle) = &mut bundles[jump.from] {
            bundle.put_branch(word, form);
        }
    }
    for index in 0..bundles.len() {
        let next = tag(bundles, index + 1);
        bundles[index].set_next_tag(next);
    }
    Ok(offsets)
}

/// Gives the extended form to each [`Form::Shortest`] jump that needs it, and says which do.
///
/// A bundle that grows can push only nearby compact jumps out of reach, so the work is linear.
fn lengthen(bundles: &mut [Bundle], sizes: &mut [u8], jumps: &[Jump]) -> Vec<bool> {
    let reach = Form::Compact.reach().limit;
    let nearby = reach.start().unsigned_abs() as usize + 1;
    let quadwords = |size: &u8| i64::from(size / QUADWORD as u8);
    let mut extended = alloc::vec![false; jumps.len()];
    let mut doubtful: Vec<usize> = (0..jumps.len()).collect();
    while let Some(index) = doubtful.pop() {
        let Jump { from, to, word, form } = jumps[index];
        if form != Form::Shortest || extended[index] {
            continue;
        }
        let (between, sign) = if to > from { (from + 1..to, 1) } else { (to..from + 1, -1) };
        let length: i64 = sizes[between].iter().take(nearby).map(quadwords).sum();
        if reach.contains(&(sign * length)) {
            continue;
        }
        extended[index] = true;
        if let Bundle::Alu(bundle) = &mut bundles[from] {
            (bundle.compact, bundle.extended) = (None, Some(word));
        }
        if core::mem::replace(&mut sizes[from], bundles[from].size() as u8) != sizes[from] {
            doubtful.extend(index.saturating_sub(2 * nearby)..jumps.len().min(index + 2 * nearby));
        }
    }
    extended
}
