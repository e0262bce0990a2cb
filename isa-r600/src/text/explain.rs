//! The readings of a lone instruction, whose bytes don't say what kind of clause they are from.

use alloc::string::String;
use alloc::vec::Vec;

use isa_common::{Finding, ListOptions, PlacedWord, Reading, Sink, Text};

use super::hidden::placed;
use super::print;
use crate::instr::{SLOT, Slot, join_slots};
use crate::program::Undecodable;
use crate::{Alu, Cf, Fetch, Group, Target};

#[derive(Debug, thiserror::Error)]
#[error("these bytes are no control flow, ALU or fetch instruction of {0}")]
struct NoReading(Target);

pub(crate) fn explain(target: Target, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
    let slots = bytes.as_chunks::<SLOT>().0;
    let first = slots
        .first()
        .ok_or_else(|| Finding::error(0, Undecodable::Truncated(bytes.len())))?;
    let mut readings = Vec::new();
    if let Some(cf) = Cf::decode(target, bytes) {
        let own = &slots[..cf.size()];
        let print = |out: &mut Sink<'_>| print::cf(out, target, &cf, own, None, false);
        readings.push(reading(
            "control flow",
            own.len(),
            &cf.placed_words(target),
            print,
        ));
    }
    if let Some(alu) = Alu::decode(target, u64::from_le_bytes(*first)) {
        // A literal's value is known only if the rest of the group follows.
        let (group, kind) = match Group::decode(target, bytes) {
            Some(group) => (group, "ALU"),
            None if Group::from(alu).size() == 1 => (alu.into(), "ALU"),
            None => (alu.into(), "ALU, with literals that follow its group"),
        };
        let slot = group.slots(target).first().copied().unwrap_or(Slot::X);
        let print = |out: &mut Sink<'_>| {
            print::alu(
                out,
                target,
                &Text::EMPTY,
                &group.instrs()[0],
                slot,
                first,
                None,
            )
        };
        readings.push(reading(kind, 1, &placed(alu.layouts(target), 0), print));
    }
    if let Some(own) = slots.get(..2)
        && let Some(fetch) = Fetch::decode(target, join_slots(own))
    {
        let print = |out: &mut Sink<'_>| print::fetch(out, target, &fetch, own);
        readings.push(reading(
            "fetch",
            2,
            &placed(fetch.layouts(target), 0),
            print,
        ));
    }
    if readings.is_empty() {
        Err(Finding::error(0, NoReading(target)))
    } else {
        Ok(readings)
    }
}

fn reading(
    kind: &str,
    slots: usize,
    words: &[PlacedWord],
    print: impl FnOnce(&mut Sink<'_>),
) -> Reading {
    let mut line = String::new();
    // A `String` takes any text.
    let _ = Sink::run(&mut line, ListOptions::default(), print);
    let text = line
        .split_whitespace()
        .chain(["// as", kind])
        .collect::<Vec<_>>()
        .join(" ");
    Reading {
        text,
        len: slots * SLOT,
        words: words.into(),
    }
}
