//! Prints the groups of ALU clauses.

use core::ops::Range;

use isa_common::{Sink, Text, texts};

use super::{Context, Literals, WIDTH, alu, raw};
use crate::instr::{RawGroup, SLOT, Slot64};
use crate::program::Undecodable;
use crate::{Alu, Target};

#[inline(always)]
pub(super) fn alu_clause(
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
        let has_spare = pool.has_spare();
        for (at, (bits, &(op, slot))) in group.instrs.iter().zip(group.heads).enumerate() {
            out.begin((start + at) * SLOT, bits, WIDTH);
            alu(
                out,
                target,
                op,
                u64::from_le_bytes(*bits),
                Context { lead, slot, pool, has_spare, literals },
            );
            out.newline();
            lead = [&const { Text::new("       ") }, &Text::EMPTY];
        }
        start += group.size();
    }
}

/// Counts groups in decimal, so that printing their numbers takes no division.
pub(super) struct GroupNumber {
    thousands: usize,
    /// The blanks before the number, and its thousands.
    high: Text<8>,
    units: usize,
}

impl GroupNumber {
    pub const ZERO: Self = Self { thousands: 0, high: Text::new("   "), units: 0 };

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
