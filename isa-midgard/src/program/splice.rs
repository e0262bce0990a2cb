//! Replacing bundles in a finished program.

use alloc::vec::Vec;
use core::ops::Range;

use gpu_instr::u4;
use isa_common::LabelError;

use super::link::{self, Form, Jump};
use super::{Bundle, Program};
use crate::op::Tag;
use crate::word::CompactBranch;

impl Program {
    /// Replaces some bundles with others, and mends the tags, the branches and the labels.
    ///
    /// - A branch to a replaced bundle, or to the place of an insertion, goes to the first new one.
    /// - `new` may be a whole program. Its branches keep their targets, and its end goes on to what
    ///   follows, unless the shader ended with the last replaced bundle.
    /// - No new bundle runs during an earlier texture operation.
    /// - The part of `range` that is past the end holds no bundles.
    ///
    /// # Errors
    /// A branch no longer reaches. The program is then as it was.
    pub fn splice(&mut self, range: Range<usize>, mut new: &[Bundle]) -> Result<(), LabelError> {
        let old = &self.bundles;
        let end = range.end.min(old.len());
        let start = range.start.min(end);
        while let ([code @ .., Bundle::Padding], true) = (new, end < old.len()) {
            new = code;
        }
        let new_end = start + new.len();
        let moved = |index: usize| {
            if index < end { index } else { index - end + new_end }
        };
        let target = |index: usize| {
            if index < end || index == start { index.min(start) } else { moved(index) }
        };

        let is_kept = |index: &usize| !(start..end).contains(index);
        let kept = jumps(old).filter(|jump| is_kept(&jump.from)).map(|jump| Jump {
            from: moved(jump.from),
            to: target(jump.to),
            ..jump
        });
        let added =
            jumps(new).map(|jump| Jump { from: start + jump.from, to: start + jump.to, ..jump });
        let mut jumps = Vec::from_iter(kept.chain(added));
        jumps.sort_by_key(|jump| jump.from);

        let mut bundles = [&old[..start], new, &old[end..]].concat();
        let offsets = link::link(&mut bundles, &jumps).map_err(|(jump, too_far)| {
            too_far.error(&alloc::format!("bundle {}", jumps[jump].to))
        })?;
        let old_stops = stops(old).filter_map(|index| match is_kept(&index) {
            true => Some(moved(index)),
            false => new_end.checked_sub(1).filter(|_| index + 1 == end),
        });
        for stop in old_stops.chain(stops(new).map(|index| start + index)) {
            bundles[stop].set_next_tag(Tag::Break);
        }
        for (between, bundle) in (0..u4::MAX.get()).zip(bundles[..start].iter_mut().rev()) {
            if let Bundle::Texture(word) = bundle {
                word.set_out_of_order(word.out_of_order().min(u4::wrapping_new(between)));
            }
        }

        let old_offsets = link::offsets(old);
        self.labels.relocate(|at| {
            old_offsets.binary_search(&at).map_or(at, |index| offsets[target(index)])
        });
        self.bundles = bundles;
        Ok(())
    }
}

/// The branches that land on one of the bundles, or on their end.
fn jumps(bundles: &[Bundle]) -> impl Iterator<Item = Jump> {
    let offsets = link::offsets(bundles);
    let words = bundles.iter().enumerate().flat_map(|(from, bundle)| {
        let (compact, extended) = match bundle {
            Bundle::Alu(alu) => (alu.compact.map(CompactBranch::extend), alu.extended),
            _ => (None, None),
        };
        [(from, compact, Form::Compact), (from, extended, Form::Extended)]
    });
    words.filter_map(move |(from, word, form)| {
        let to = offsets.binary_search(&word?.branch_target(offsets[from + 1])?).ok()?;
        Some(Jump { from, to, word: word?, form })
    })
}

/// The bundles that end the shader although code follows them.
fn stops(bundles: &[Bundle]) -> impl Iterator<Item = usize> {
    let is_stop =
        |pair: &[Bundle]| pair[0].next_tag() == Some(Tag::Break) && pair[1].tag() != Tag::Break;
    bundles.windows(2).enumerate().filter_map(move |(index, pair)| is_stop(pair).then_some(index))
}
