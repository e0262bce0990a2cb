//! The listing: control flow in order, each instruction followed by its clause.

mod alu;
mod cf;
mod fetch;
mod group;
mod usual;

use core::fmt;
use core::ops::Range;

use isa_common::{PositionSet, Sink, Text, texts};

pub(super) use alu::{Context, Literals, alu};
pub(super) use cf::cf;
pub(super) use fetch::fetch;
use group::{GroupNumber, alu_clause};

use super::MAX_FILL;
use crate::instr::{SLOT, Slot64, join_slots};
use crate::operand::{CfIndex, Sel, Swizzle};
use crate::program::{Claims, Undecodable, Walk};
use crate::target::per_class;
use crate::{Cf, Fetch, Program, Target};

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
            Some(clause) => self.any_fetch_clause(clause),
            None => {}
        }
    }

    fn any_alu_clause(&mut self, clause: Range<usize>) {
        let Self { out, slots, number, literals, .. } = self;
        per_class!(self.target, |target| alu_clause(out, target, slots, clause, number, literals));
    }

    fn any_fetch_clause(&mut self, clause: Range<usize>) {
        per_class!(self.target, |target| self.fetch_clause(target, clause));
    }

    #[inline(always)]
    fn fetch_clause(&mut self, target: Target, clause: Range<usize>) {
        for slot in clause.step_by(2) {
            let own = &self.slots[slot..slot + 2];
            match Fetch::decode_fields(target, join_slots(own)) {
                Some(instr) => {
                    self.out.begin(slot * SLOT, own.as_flattened(), WIDTH).str(" ");
                    fetch(self.out, target, &instr, own);
                    self.out.newline();
                }
                None => self.raw(slot..slot + 2, Undecodable::Fetch(target)),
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

#[inline(always)]
fn swizzle(out: &mut Sink<'_>, swizzle: Swizzle) {
    sels(out, &swizzle.sels());
}

/// Writes `prefix` and the index register's number, if there is one.
#[inline(always)]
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
