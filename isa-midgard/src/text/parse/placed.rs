//! Lines of which some name a place, and which therefore are one bundle.

use core::ops::Range;

use super::alu::AluLine;
use super::scan::Parsed;
use super::{Item, Line};
use crate::op::Unit;
use crate::operand::Reg;
use crate::operand::slots::ones;
use crate::program::link::Form;
use crate::program::pool::Pool;
use crate::program::units::{Assignment, MAX_INSTRS};
use crate::program::{AluBundle, Bundle};
use crate::text::error::{SyntaxError, fail};
use crate::text::names::Slot;
use crate::word::{Constants, LoadStore, LoadStoreWord};

/// The bundle, whose branches to labels have offset 0. There is at least one line.
pub(super) fn bundle(lines: &[Line<'_>]) -> Parsed<Bundle> {
    match lines {
        [Line { item: Item::Texture(_), .. }, next, ..] => {
            Err(next.error(SyntaxError::Kind("a texture")))
        }
        [Line { item: Item::LoadStore(..), .. }, ..] => load_store(lines).map(Bundle::LoadStore),
        _ => alu(lines).map(Bundle::Alu),
    }
}

fn load_store(lines: &[Line<'_>]) -> Parsed<LoadStore> {
    let mut words = [None; 2];
    // Operations that name no slot take what the others leave.
    for wants_slot in [true, false] {
        for line in lines {
            let Item::LoadStore(word, slot) = line.item else {
                return Err(line.error(SyntaxError::Kind("a load/store")));
            };
            if slot.is_some() == wants_slot {
                let slot =
                    slot.unwrap_or(if words[0].is_none() { Slot::First } else { Slot::Second });
                claim(&mut words[slot as usize], word, line, slot.name())?;
            }
        }
    }
    Ok(LoadStore::pair(words[0].unwrap_or(LoadStoreWord::NOOP), words[1]))
}

fn claim<T>(place: &mut Option<T>, value: T, line: &Line<'_>, name: &'static str) -> Parsed<()> {
    match place.replace(value) {
        None => Ok(()),
        Some(_) => Err(line.error(SyntaxError::Taken(name))),
    }
}

fn alu(lines: &[Line<'_>]) -> Parsed<AluBundle> {
    let (mut bundle, mut pool) = (AluBundle::default(), Pool::default());
    let (mut taken, mut branches, mut given, mut fill) =
        ([None; MAX_INSTRS], [None; 2], None, None);
    let (mut is_complete, mut has_contents, mut reads_values) = (true, false, false);
    for line in lines {
        has_contents |= matches!(line.item, Item::Alu(_) | Item::Branch(_) | Item::AluMark);
        match &line.item {
            Item::Alu(alu) => {
                if alu.fixed != [false; 2] {
                    let fixed = alu.fix_values(pool);
                    pool = fixed.ok_or_else(|| line.error(SyntaxError::ConstantClash))?;
                    reads_values = true;
                }
                is_complete &= alu.is_complete();
                if let Some(unit) = alu.draft.unit {
                    claim(&mut taken[unit as usize], (), line, unit.name())?;
                    alu.put(&mut bundle, unit);
                }
            }
            Item::Branch(branch) => {
                let (index, name) =
                    if branch.form == Form::Compact { (0, "`br`") } else { (1, "`brx`") };
                claim(&mut branches[index], (), line, name)?;
                bundle.put_branch(branch.word, branch.form);
            }
            Item::Constants(constants) => claim(&mut given, *constants, line, "`uconstants`")?,
            Item::Fill(bytes) => claim(&mut fill, (bytes, line), line, "`fill`")?,
            Item::Writeout => bundle.writeout = true,
            Item::AluMark => {}
            Item::LoadStore(..) | Item::Texture(_) => {
                return Err(line.error(SyntaxError::Kind("an ALU")));
            }
        }
    }
    if !has_contents {
        return Err(lines[0].error(SyntaxError::NoBundle("an ALU")));
    }
    if let Some(given) = given {
        for (alu, span) in alu_lines(lines) {
            pool = pool
                .with(given, alu.bytes_read_by_name())
                .ok_or_else(|| fail(span, SyntaxError::ConstantClash))?;
        }
    }
    if !is_complete {
        complete(lines, &mut bundle, &mut pool)?;
    }
    bundle.constants = match given {
        Some(given) => Some(pool.over(given)),
        None => pool.constants().or(reads_values.then(Constants::default)),
    };
    if let Some((bytes, line)) = fill {
        let room = bundle.fill_len();
        let fill = bundle.fill[..room].get_mut(..bytes.len());
        fill.ok_or_else(|| line.error(SyntaxError::Fill(room)))?.copy_from_slice(bytes);
    }
    Ok(bundle)
}

fn alu_lines<'l>(lines: &'l [Line<'_>]) -> impl Iterator<Item = (&'l AluLine, Range<usize>)> {
    lines.iter().filter_map(|line| match &line.item {
        Item::Alu(alu) => Some((alu, line.span.clone())),
        _ => None,
    })
}

/// Chooses the units and the places of constants that the text leaves open.
fn complete(lines: &[Line<'_>], bundle: &mut AluBundle, pool: &mut Pool) -> Parsed<()> {
    let mut assignment = Assignment::default();
    for line in lines {
        let added = match &line.item {
            Item::Alu(alu) => assignment.add(&alu.draft, true),
            Item::Branch(branch) if branch.word.is_conditional() => assignment.feed_branch(),
            _ => Ok(()),
        };
        added.map_err(|misfit| fail(line.span.clone(), misfit))?;
    }
    for ((alu, span), unit) in alu_lines(lines).zip(assignment.units()) {
        let mut alu = *alu;
        for index in (0..2).filter(|index| alu.fixed[*index]) {
            alu.draft.values[index] = None;
        }
        pool.place(&mut alu.draft).map_err(|misfit| fail(span, misfit))?;
        alu.put(bundle, *unit);
    }
    Ok(())
}

impl AluLine {
    fn put(&self, bundle: &mut AluBundle, unit: Unit) {
        match (self.scalar, unit) {
            (Some(_), Unit::Sadd) => bundle.sadd = self.scalar,
            (Some(_), _) => bundle.smul = self.scalar,
            (None, _) => bundle.put(unit, self.draft.instr),
        }
    }

    /// Adds the values that `@` has placed, unless others are there.
    #[inline]
    fn fix_values(&self, mut pool: Pool) -> Option<Pool> {
        let alu = self.draft.instr.alu();
        for (index, src) in [alu.src1(), alu.src2()].into_iter().enumerate() {
            let Some(values) = self.draft.values[index].filter(|_| self.fixed[index]) else {
                continue;
            };
            let mode = alu.reg_mode();
            let size = src.element_size(mode);
            for slot in ones(alu.read_slots(self.draft.op)) {
                pool = pool.with_element(size, src.element(mode, slot), values.get(size, slot))?;
            }
        }
        Some(pool)
    }

    /// The bytes that it reads as the register `CONST`, whose values only `uconstants` gives.
    pub(super) fn bytes_read_by_name(&self) -> u16 {
        let (instr, alu) = (self.draft.instr, self.draft.instr.alu());
        let by_name = |index: &usize| self.draft.values[*index].is_none();
        let sources = (0..2).filter(by_name).filter_map(|index| instr.source(index));
        let constants = sources.filter(|(reg, _)| *reg == Reg::CONSTANT);
        constants
            .fold(0, |all, (_, src)| all | src.bytes(alu.reg_mode(), alu.read_slots(self.draft.op)))
    }
}
