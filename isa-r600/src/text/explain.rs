//! The readings of a lone instruction, whose bytes don't say what kind of clause they are from.

use alloc::string::String;
use alloc::vec::Vec;

use gpu_instr::FieldType;
use isa_common::{Finding, ListOptions, PlacedWord, Reading, Sink, Text};

use super::hidden::placed;
use super::print;
use crate::instr::{RawGroup, SLOT, Slot, join_slots};
use crate::op::{DataFormat, RatInst};
use crate::operand::SrcKind;
use crate::program::Undecodable;
use crate::{Alu, Cf, Fetch, Group, Target};

#[derive(Debug, thiserror::Error)]
#[error("these bytes are no control flow, ALU or fetch instruction of {0}")]
struct NoReading(Target);

pub(crate) fn explain(target: Target, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
    let slots = bytes.as_chunks::<SLOT>().0;
    let first =
        slots.first().ok_or_else(|| Finding::error(0, Undecodable::Truncated(bytes.len())))?;
    let mut readings = Vec::new();
    if let Some(cf) = Cf::decode(target, bytes) {
        let own = &slots[..cf.size()];
        let print = |out: &mut Sink<'_>| print::cf(out, target, &cf, own, None, false);
        let mut reading = reading("control flow", own.len(), &cf.placed_words(target), print);
        reading.set_meaning("cf_inst", cf.op());
        if let Cf::Mem(write) = cf
            && let Some(inst) = (RatInst::ALL.iter()).find(|inst| write.rat_inst == (**inst).into())
        {
            reading.set_meaning("rat_inst", inst);
        }
        readings.push(reading);
    }
    if let Some(alu) = Alu::decode(target, u64::from_le_bytes(*first)) {
        // A literal's value is known only if the rest of the group follows.
        let (group, kind) = match Group::decode(target, bytes) {
            Some(group) => (group, "ALU"),
            None if Group::from(alu).size() == 1 => (alu.into(), "ALU"),
            None => (alu.into(), "ALU, with literals that follow its group"),
        };
        let mut heads = RawGroup::ROOM;
        let pool =
            RawGroup::find(target, slots, &mut heads).map(|raw| raw.pool).unwrap_or_default();
        let slot = group.slots(target).first().copied().unwrap_or(Slot::X);
        let print = |out: &mut Sink<'_>| {
            let context = print::Context {
                lead: [&Text::EMPTY; 2],
                slot,
                pool: &pool,
                has_spare: false,
                literals: &mut { print::Literals::NONE },
            };
            print::alu(out, target, alu.op, u64::from_le_bytes(*first), context)
        };
        let mut reading = reading(kind, 1, &placed(alu.layouts(target), 0), print);
        add_alu_meanings(&alu, &mut reading);
        if group.instrs().len() == 1 && group.size() * SLOT <= bytes.len() {
            reading.len = group.size() * SLOT;
            let names = ["literal.x", "literal.y", "literal.z", "literal.w"];
            let lsbs = (u64::BITS..reading.len as u32 * u8::BITS).step_by(u32::BITS as usize);
            let literal = |(name, lsb)| PlacedWord::new(name, lsb, u32::LAYOUT);
            reading.words.extend(names.into_iter().zip(lsbs).map(literal));
        }
        readings.push(reading);
    }
    if let Some(own) = slots.get(..2)
        && let Some(fetch) = Fetch::decode(target, join_slots(own))
    {
        let print = |out: &mut Sink<'_>| print::fetch(out, target, &fetch, own);
        let mut reading = reading("fetch", 2, &placed(fetch.layouts(target), 0), print);
        for field in ["tex_inst", "vc_inst", "mem_inst", "mem_op", "gds_op"] {
            reading.set_meaning(field, fetch.op());
        }
        if let Fetch::Vtx(vtx) = fetch
            && let Some(format) =
                (DataFormat::ALL.iter()).find(|data| vtx.format.data == (**data).into())
        {
            reading.set_meaning("data_format", format);
        }
        readings.push(reading);
    }
    if readings.is_empty() { Err(Finding::error(0, NoReading(target))) } else { Ok(readings) }
}

fn add_alu_meanings(alu: &Alu, reading: &mut Reading) {
    reading.set_meaning("alu_inst", alu.op);
    reading.set_meaning("lds_op", alu.op);
    for (index, source) in alu.sources().iter().enumerate() {
        let field = format_args!("src{index}.sel");
        match source.kind() {
            SrcKind::Gpr(reg) => reading.set_meaning(field, format_args!("R{}", reg.gpr())),
            SrcKind::Kcache { set, index } => {
                reading.set_meaning(field, format_args!("KC{set}[{index}]"));
            }
            SrcKind::Cfile(index) => reading.set_meaning(field, format_args!("C{index}")),
            SrcKind::Param(index) => reading.set_meaning(field, format_args!("Param{index}")),
            SrcKind::Literal(_) => reading.set_meaning(field, "a literal"),
            SrcKind::Special(special) => reading.set_meaning(field, special),
            _ => {}
        }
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
    let text = line.split_whitespace().chain(["// as", kind]).collect::<Vec<_>>().join(" ");
    Reading::new(text, slots * SLOT, words.into())
}
