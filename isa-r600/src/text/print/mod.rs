//! The listing: control flow in order, each instruction followed by its clause.

mod alu;
mod cf;
mod fetch;
mod usual;

use core::fmt;
use core::ops::Range;

use isa_common::{PositionSet, Sink, Text, texts};

pub(super) use alu::{Context, Literals, alu};
pub(super) use cf::cf;
pub(super) use fetch::fetch;

use super::MAX_FILL;
use crate::instr::{RawGroup, SLOT, Slot64, join_slots};
use crate::operand::{CfIndex, Sel, Swizzle};
use crate::program::{Claims, Undecodable, Walk};
use crate::target::per_class;
use crate::{Alu, Cf, Fetch, Program, Target};

/// The widest instruction, for the column of addresses and hex.
const WIDTH: usize = 2 * SLOT;

struct Listing<'a, 's> {
    out: &'a mut Sink<'s>,
    target: Target,
    slots: &'a [Slot64],
    claims: Claims,
    /// The slots at which a control flow instruction starts, and those to which one branches. A
    /// label is at those that are both.
    starts: PositionSet,
    targets: PositionSet,
    number: GroupNumber,
    literals: Literals,
}

pub(crate) fn print_bytes(target: Target, bytes: &[u8], out: &mut Sink<'_>) {
    let (slots, odd) = bytes.as_chunks();
    let (claims, number) = (Claims::new(slots.len()), GroupNumber::ZERO);
    let (starts, targets) = Default::default();
    let mut listing =
        Listing { out, target, slots, claims, starts, targets, number, literals: Literals::NONE };
    if !listing.out.is_plain() {
        per_class!(target, |target| listing.find_labels(target));
    }
    let flow_end = per_class!(target, |target| listing.flow(target));
    if !listing.out.is_plain() {
        listing.unreached(flow_end);
    }
    if !odd.is_empty() {
        origin(out, slots.len());
        out.raw(slots.len() * SLOT, odd, WIDTH, Undecodable::Truncated(odd.len()));
    }
}

impl Listing<'_, '_> {
    #[inline(always)]
    fn find_labels(&mut self, target: Target) {
        let [mut starts, mut targets] = [(); 2].map(|()| PositionSet::up_to(self.slots.len()));
        let mut walk = Walk::new(self.slots);
        while let Some(()) = walk.step_with(
            target,
            #[inline(always)]
            |place, instr| {
                starts.insert(place.start);
                if let Some(to) = instr.and_then(|instr| instr.branch_target()) {
                    targets.insert(to);
                }
            },
        ) {}
        (self.starts, self.targets) = (starts, targets);
    }

    /// Returns the slot after the last instruction.
    #[inline(always)]
    fn flow(&mut self, target: Target) -> usize {
        let mut walk = Walk::new(self.slots);
        while let Some(()) = walk.step_with(
            target,
            #[inline(always)]
            |place, instr| self.step(target, place, instr),
        ) {}
        walk.at
    }

    #[inline(always)]
    fn step(&mut self, target: Target, place: Range<usize>, instr: Option<Cf>) {
        let slot = place.start;
        if self.targets.contains(slot) {
            label(self.out.begin(0, &[], WIDTH), slot).str(":").newline();
        }
        let Some(instr) = instr else {
            return self.raw(place, Undecodable::Cf(target));
        };
        let is_shared = match self.claims.claim(place.end, &instr) {
            Ok(is_shared) => is_shared,
            Err(reason) => return self.raw(place, reason),
        };
        let own = &self.slots[place];
        let to = instr.branch_target().filter(|to| self.starts.contains(*to));
        self.out.begin(slot * SLOT, own.as_flattened(), WIDTH);
        cf(self.out, target, &instr, own, to, is_shared);
        self.out.newline();
        match instr.clause().filter(|_| !is_shared) {
            Some(clause) if matches!(instr, Cf::Alu(_)) => self.any_alu_clause(clause),
            Some(clause) => self.fetch_clause(clause),
            None => {}
        }
    }

    fn any_alu_clause(&mut self, clause: Range<usize>) {
        let Self { out, slots, number, literals, .. } = self;
        per_class!(self.target, |target| alu_clause(out, target, slots, clause, number, literals));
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
    fn unreached(&mut self, flow_end: usize) {
        let mut fill = MAX_FILL;
        for gap in self.claims.gaps(flow_end) {
            let bytes = self.slots[gap.clone()].as_flattened();
            // The clause after a gap pays for one slot of it.
            if gap.end < self.slots.len()
                && bytes.iter().all(|byte| *byte == 0)
                && let Some(left) = fill.checked_sub(bytes.len() - SLOT)
            {
                fill = left;
                continue;
            }
            origin(self.out, gap.start);
            for (line, bytes) in bytes.chunks(WIDTH).enumerate() {
                self.out
                    .begin(gap.start * SLOT + line * WIDTH, bytes, WIDTH)
                    .str(".data ")
                    .data(bytes)
                    .newline();
            }
        }
    }

    fn raw(&mut self, place: Range<usize>, reason: Undecodable) {
        raw(self.out, self.slots, place, reason);
    }
}

#[cold]
fn raw(out: &mut Sink<'_>, slots: &[Slot64], place: Range<usize>, reason: Undecodable) {
    out.raw(place.start * SLOT, slots[place].as_flattened(), WIDTH, reason);
}

fn origin(out: &mut Sink<'_>, slot: usize) {
    out.begin(0, &[], WIDTH).str(".org @").unsigned(2 * slot as u64).newline();
}

#[inline(always)]
fn alu_clause(
    out: &mut Sink<'_>,
    target: Target,
    slots: &[Slot64],
    Range { mut start, end }: Range<usize>,
    number: &mut GroupNumber,
    literals: &mut Literals,
) {
    let mut heads = RawGroup::ROOM;
    while start < end {
        let rest = &slots[start..end];
        let Some(group) = RawGroup::find(target, rest, &mut heads) else {
            let last = rest.iter().position(|slot| Alu::is_last(u64::from_le_bytes(*slot)));
            let next = last.map_or(end, |last| start + last + 1);
            raw(out, slots, start..next, Undecodable::Group(target));
            start = next;
            continue;
        };
        let (mut lead, pool) = (number.next(), &group.pool);
        // The last instruction carries the literals that nothing reads.
        let carrier = if pool.has_spare() { group.instrs.len() - 1 } else { usize::MAX };
        for (at, (bits, &(op, slot))) in group.instrs.iter().zip(group.heads).enumerate() {
            out.begin((start + at) * SLOT, bits, WIDTH);
            alu(
                out,
                target,
                op,
                u64::from_le_bytes(*bits),
                Context { lead, slot, pool, has_spare: at == carrier, literals },
            );
            out.newline();
            lead = [&const { Text::new("       ") }, &Text::EMPTY];
        }
        start += group.size();
    }
}

/// Counts groups in decimal, so that printing their numbers takes no division.
struct GroupNumber {
    thousands: usize,
    /// The blanks before the number, and its thousands.
    high: Text<8>,
    units: usize,
}

impl GroupNumber {
    const ZERO: Self = Self { thousands: 0, high: Text::new("   "), units: 0 };

    #[inline(always)]
    fn next(&mut self) -> [&Text<8>; 2] {
        const fn padded(fill: &str) -> [Text<8>; 1000] {
            texts!(1000, |n| Text::EMPTY
                .and_if(n < 100, fill)
                .and_if(n < 10, fill)
                .and_number(n)
                .and(" "))
        }
        static LOW: [[Text<8>; 1000]; 2] = [padded(" "), padded("0")];
        self.units += 1;
        if self.units >= 1000 {
            self.carry();
        }
        [&self.high, &LOW[usize::from(self.thousands > 0)][self.units]]
    }

    #[cold]
    fn carry(&mut self) {
        (self.thousands, self.units) = (self.thousands + 1, 0);
        self.high = Text::new(" ").and_if(self.thousands < 10, " ").and_number(self.thousands);
    }
}

#[inline(always)]
fn label<'a, 's>(out: &'a mut Sink<'s>, slot: usize) -> &'a mut Sink<'s> {
    out.str("L").unsigned(2 * slot as u64)
}

#[inline(always)]
fn sels(out: &mut Sink<'_>, sels: &[Sel]) {
    const LETTERS: &[Text<1>; 8] = &texts!(8, |sel| Text::new(Sel::ALL[sel].name()));
    out.burst(
        #[inline(always)]
        |line| {
            line.str(".");
            for sel in sels {
                line.put(&LETTERS[*sel as usize]);
            }
        },
    );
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
