//! The tags of a union's member as masks, computed at compile time, for `kind()` and for the
//! proof that members are disjoint.

use super::limbs::{fill, put};
use super::message::Message;
use crate::layout::{Kind, Layout, Role};

/// The tags of one struct, in a word of `L` limbs.
#[derive(Clone, Copy)]
pub struct Pattern<const L: usize> {
    mask: [u64; L],
    value: [u64; L],
}

/// How many patterns `layout` has: one for a struct, and one for each tagged leaf of a union.
pub const fn count(layout: &Layout) -> usize {
    collect::<0>(layout, 0, &mut [], 0)
}

/// The patterns of `layout`, of which there are `N`.
pub const fn patterns<const L: usize, const N: usize>(layout: &Layout) -> [Pattern<L>; N] {
    let mut patterns = [Pattern { mask: [0; L], value: [0; L] }; N];
    collect(layout, 0, &mut patterns, 0);
    patterns
}

/// Fills `out` from `next` on, as far as it reaches, and returns the next free index.
const fn collect<const L: usize>(
    layout: &Layout,
    base: u32,
    out: &mut [Pattern<L>],
    mut next: usize,
) -> usize {
    let Kind::Union { mut fields, .. } = layout.kind else {
        if !layout.has_tags() {
            return match layout.tag_union() {
                Some(union) => collect(union.layout, base + union.lsb, out, next),
                None => next,
            };
        }
        if next < out.len() {
            add_tags(layout, base, &mut out[next]);
        }
        return next + 1;
    };
    while let [member, rest @ ..] = fields {
        if member.lends_tags() {
            next = collect(member.layout, base, out, next);
        }
        fields = rest;
    }
    next
}

const fn add_tags<const L: usize>(layout: &Layout, base: u32, pattern: &mut Pattern<L>) {
    let mut fields = layout.fields();
    while let [field, rest @ ..] = fields {
        if let Role::Tag(value) = field.role {
            fill(&mut pattern.mask, base + field.lsb, field.width());
            put(&mut pattern.value, base + field.lsb, field.width(), value);
        } else if field.lends_tags() {
            add_tags(field.layout, base + field.lsb, pattern);
        }
        fields = rest;
    }
}

/// Whether `limbs` match one of `patterns`.
#[inline(always)]
pub const fn claims<const L: usize, const N: usize>(
    patterns: &[Pattern<L>; N],
    limbs: [u64; L],
) -> bool {
    let (mut claimed, mut index) = (false, 0);
    while index < N {
        let (mut equal, mut limb) = (true, 0);
        while limb < L {
            equal &= limbs[limb] & patterns[index].mask[limb] == patterns[index].value[limb];
            limb += 1;
        }
        claimed |= equal;
        index += 1;
    }
    claimed
}

/// A member's name and patterns.
pub type Member<'a, const L: usize> = (&'a str, &'a [Pattern<L>]);

/// Fails unless the member at `index` has tags, and no word matches both it and an earlier member.
#[track_caller]
pub const fn check<const L: usize>(union: &str, members: &[Member<'_, L>], index: usize) {
    let (name, patterns) = members[index];
    if patterns.is_empty() {
        Message::new("member `")
            .text(name)
            .text("` of the tagged union ")
            .text(union)
            .text(" has no #[tag] field; give it one, or mark the member #[fallback]")
            .fail()
    }
    let mut earlier = members.split_at(index).0;
    while let [(other, other_patterns), rest @ ..] = earlier {
        if overlap(patterns, other_patterns) {
            Message::new("the tags of `")
                .text(other)
                .text("` and `")
                .text(name)
                .text("` overlap in ")
                .text(union)
                .text("; they must differ in a bit that both fix")
                .fail()
        }
        earlier = rest;
    }
}

const fn overlap<const L: usize>(left: &[Pattern<L>], right: &[Pattern<L>]) -> bool {
    let mut pair = 0;
    while pair < left.len() * right.len() {
        let (a, b) = (&left[pair / right.len()], &right[pair % right.len()]);
        let mut limb = 0;
        while limb < L && (a.value[limb] ^ b.value[limb]) & a.mask[limb] & b.mask[limb] == 0 {
            limb += 1;
        }
        if limb == L {
            return true;
        }
        pair += 1;
    }
    false
}
