//! The listing: control flow in order, each instruction followed by its clause.

mod alu;
mod cf;
mod fetch;
mod usual;

use core::fmt;
use core::ops::Range;

use isa_common::{PositionSet, Sink, Text, texts};

pub(super) use alu::alu;
pub(super) use cf::cf;
pub(super) use fetch::fetch;

use super::MAX_FILL;
use crate::instr::{RawGroup, SLOT, Slot, Slot64, join_slots};
use crate::operand::{CfIndex, Sel, Swizzle};
use crate::program::{Claims, Step, Undecodable, Walk};
use crate::target::per_class;
use crate::{Alu, Cf, Fetch, Program, Target};

/// The widest instruction, for the column of addresses and hex.
const WIDTH: usize = 2 * SLOT;

struct Listing<'a, 's> {
    out: &'a mut Sink<'s>,
    target: Target,
    slots: &'a [Slot64],
    /// The instructions to which something branches.
    labels: PositionSet,

    groups: u32,
}

pub(crate) fn print_bytes(target: Target, bytes: &[u8], out: &mut Sink<'_>) {
    let (slots, odd) = bytes.as_chunks();
    let labels = if out.is_plain() { PositionSet::default() } else { labels(target, slots) };
    let mut listing = Listing { out, target, slots, labels, groups: 0 };
    let mut claims = Claims::new(target, slots);
    for step in Walk::new(target, slots) {
        listing.step(&step, &mut claims);
    }
    if !listing.out.is_plain() {
        listing.unreached(claims.gaps());
    }
    if !odd.is_empty() {
        listing.origin(slots.len());
        out.raw(slots.len() * SLOT, odd, WIDTH, Undecodable::Truncated(odd.len()));
    }
}

fn labels(target: Target, slots: &[Slot64]) -> PositionSet {
    let [mut starts, mut labels] = [(); 2].map(|()| PositionSet::up_to(slots.len()));
    let mut targets = alloc::vec::Vec::new();
    for step in Walk::new(target, slots) {
        starts.insert(step.slots.start);
        targets.extend(step.branch_target);
    }
    for target in targets.into_iter().filter(|target| starts.contains(*target)) {
        labels.insert(target);
    }
    labels
}

impl Listing<'_, '_> {
    fn step(&mut self, step: &Step, claims: &mut Claims<'_>) {
        let slot = step.slots.start;
        if self.labels.contains(slot) {
            label(self.out.begin(0, &[], WIDTH), slot).str(":").newline();
        }
        let decoded = claims.decode(step);
        let claimed = decoded
            .as_ref()
            .map_err(|reason| *reason)
            .and_then(|instr| Ok((instr, claims.claim(step, instr)?.is_some())));
        let (instr, is_shared) = match claimed {
            Ok(claimed) => claimed,
            Err(reason) => return self.raw(step.slots.clone(), reason),
        };
        let own = &self.slots[step.slots.clone()];
        let to = instr.branch_target().filter(|to| self.labels.contains(*to));
        self.out.begin(slot * SLOT, own.as_flattened(), WIDTH);
        cf(self.out, self.target, instr, own, to, is_shared);
        self.out.newline();
        match instr.clause().filter(|_| !is_shared) {
            Some(clause) if matches!(instr, Cf::Alu(_)) => {
                per_class!(self.target, |target| self.alu_clause(target, clause))
            }
            Some(clause) => self.fetch_clause(clause),
            None => {}
        }
    }

    #[inline(always)]
    fn alu_clause(&mut self, target: Target, Range { mut start, end }: Range<usize>) {
        while start < end {
            let rest = &self.slots[start..end];
            if let Some(raw) = RawGroup::find(target, rest) {
                self.groups = self.groups.saturating_add(1);
                group(self.out, target, &raw, self.groups, start);
                start += raw.size;
            } else {
                let last = rest.iter().position(|slot| Alu::is_last(u64::from_le_bytes(*slot)));
                let next = last.map_or(end, |last| start + last + 1);
                self.raw(start..next, Undecodable::Group(self.target));
                start = next;
            }
        }
    }

    fn fetch_clause(&mut self, clause: Range<usize>) {
        for slot in clause.step_by(2) {
            let own = &self.slots[slot..slot + 2];
            match Fetch::decode_fields(self.target, join_slots(own)) {
                Some(instr) => {
                    self.out.begin(slot * SLOT, own.as_flattened(), WIDTH).str(" ");
                    fetch(self.out, self.target, &instr, own);
                    self.out.newline();
                }
                None => self.raw(slot..slot + 2, Undecodable::Fetch(self.target)),
            }
        }
    }

    /// Lists the gaps that the assembler would not fill in by itself.
    fn unreached(&mut self, gaps: impl Iterator<Item = Range<usize>>) {
        let mut fill = MAX_FILL;
        for gap in gaps {
            let bytes = self.slots[gap.clone()].as_flattened();
            // The clause after a gap pays for one slot of it.
            if gap.end < self.slots.len()
                && bytes.iter().all(|byte| *byte == 0)
                && let Some(left) = fill.checked_sub(bytes.len() - SLOT)
            {
                fill = left;
                continue;
            }
            self.origin(gap.start);
            for (line, bytes) in bytes.chunks(WIDTH).enumerate() {
                self.out
                    .begin(gap.start * SLOT + line * WIDTH, bytes, WIDTH)
                    .str(".data ")
                    .data(bytes)
                    .newline();
            }
        }
    }

    fn origin(&mut self, slot: usize) {
        self.out.begin(0, &[], WIDTH).str(".org @").unsigned(2 * slot as u64).newline();
    }

    #[cold]
    fn raw(&mut self, slots: Range<usize>, reason: Undecodable) {
        self.out.raw(slots.start * SLOT, self.slots[slots].as_flattened(), WIDTH, reason);
    }
}

/// `start` is the group's slot.
#[inline(always)]
fn group(out: &mut Sink<'_>, target: Target, group: &RawGroup<'_>, number: u32, start: usize) {
    static NUMBERS: [Text<8>; 1000] = texts!(1000, |n| Text::new("   ")
        .and_if(n < 100, " ")
        .and_if(n < 10, " ")
        .and_number(n)
        .and(" "));
    let slots = Slot::of_each(target, &group.heads);
    let has_spare = group.spare != [0; 4];
    let mut lead = NUMBERS.get(number as usize);
    for (at, ((bits, &(op, _)), &slot)) in
        group.instrs.iter().zip(&group.heads).zip(&slots).enumerate()
    {
        out.begin((start + at) * SLOT, bits, WIDTH);
        let lead = lead
            .replace(&const { Text::new("       ") })
            .unwrap_or_else(|| long_number(out, number));
        if has_spare || !usual::usual_alu(out, target, lead, bits, op, slot, &group.literals) {
            // The last instruction carries the literals that nothing reads.
            let spare = (has_spare && at + 1 == group.instrs.len()).then_some(&group.spare);
            alu(out, target, lead, bits, slot, &group.literals, spare);
        }
        out.newline();
    }
}

/// Writes a group's number, and returns what follows it.
#[inline(never)]
fn long_number(out: &mut Sink<'_>, number: u32) -> &'static Text<8> {
    out.str(" ").str_if(number < 10_000, " ").unsigned(number);
    &const { Text::new(" ") }
}

fn label<'a, 's>(out: &'a mut Sink<'s>, slot: usize) -> &'a mut Sink<'s> {
    out.str("L").unsigned(2 * slot as u64)
}

#[inline]
fn sels(out: &mut Sink<'_>, sels: &[Sel]) {
    static LETTERS: [Text<1>; 8] = texts!(8, |sel| Text::new(Sel::ALL[sel].name()));
    out.str(".");
    for sel in sels {
        out.put(&LETTERS[*sel as usize]);
    }
}

fn swizzle(out: &mut Sink<'_>, swizzle: Swizzle) {
    sels(out, &swizzle.sels());
}

/// Writes `prefix` and the index register's number, if there is one.
fn cf_index(out: &mut Sink<'_>, prefix: &str, index: CfIndex) {
    if let Some(number) = (index as u8).checked_sub(CfIndex::Index0 as u8) {
        out.str(prefix).unsigned(number);
    }
}

/// The lossless listing; `{:#}` is the plain one. A patch that has no encoding prints as a comment.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.encode() {
            Ok(bytes) => Sink::display(f, |out| print_bytes(self.target(), &bytes, out)),
            Err(error) => writeln!(f, "// {error}"),
        }
    }
}
