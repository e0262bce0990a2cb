//! Gathers ALU lines into a group, and encodes it.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use isa_common::{AsmError, AsmErrorKind, Cursor};

use super::alu::{Line, Notes, Numbering, Prefix};
use crate::instr::{SLOT, Slot};
use crate::text::SyntaxError;
use crate::text::hidden::{LITERAL_NAMES, placed};
use crate::{Alu, Group, GroupError, Target};

/// The lines read so far of one group.
#[derive(Default)]
pub(super) struct OpenGroup<'s> {
    group: Group,
    notes: ArrayVec<Notes<'s>, { Group::MAX }>,
    /// A numbered group is as a listing has it: it runs to the next number, and a bank swizzle
    /// that is left out is the first.
    is_numbered: bool,
    /// The last line's letter.
    last_slot: Option<Slot>,
    numbering: Numbering,
    /// Whether one of its lines was faulty, so that the others' slots mean nothing.
    pub is_damaged: bool,
}

impl<'s> OpenGroup<'s> {
    pub fn start_clause(&mut self) {
        self.numbering = Numbering::First;
    }

    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    pub fn ends_before(&self, next: &Prefix<'_>) -> bool {
        match (self.last_slot, next.slot) {
            _ if next.number.is_some() || next.has_star => true,
            (Some(last), Some(next)) => !self.is_numbered && next <= last,
            _ => true,
        }
    }

    pub fn note(&mut self, prefix: &Prefix<'_>) {
        self.is_numbered |= prefix.number.is_some();
        self.last_slot = prefix.slot;
        self.numbering = match prefix.number {
            Some(number) if number.text == "0" => Numbering::AfterZero,
            None if self.numbering == Numbering::AfterZero => Numbering::AfterZero,
            _ => Numbering::Later,
        };
    }

    pub fn push(&mut self, Line { alu, notes }: Line<'s>) -> Result<(), AsmError> {
        if self.group.instrs.try_push(alu).is_err() {
            return Err(AsmError::new(notes.span, GroupError::Full));
        }
        self.notes.push(notes);
        Ok(())
    }

    /// Appends the group's bytes, and starts the next.
    pub fn close(&mut self, target: Target, out: &mut Vec<u8>) -> Result<(), AsmError> {
        let result = if self.is_damaged || self.notes.is_empty() {
            Ok(())
        } else {
            self.encode(target, out)
        };
        self.group.instrs.clear();
        self.notes.clear();
        (self.is_numbered, self.last_slot, self.is_damaged) = (false, None, false);
        result
    }

    fn encode(&mut self, target: Target, out: &mut Vec<u8>) -> Result<(), AsmError> {
        let first = &self.notes[0];
        let whole = |error: GroupError| AsmError::new(first.span.clone(), error);
        let slots = self.group.slots(target);
        for (notes, &runs) in self.notes.iter().zip(&*slots) {
            let error = match (notes.slot, notes.scalar_swizzle) {
                (Some(written), _) if written != runs => SyntaxError::Slot { written, runs },
                (_, Some(scalar)) if scalar != (runs == Slot::T) => SyntaxError::SwizzleKind(runs),
                _ => continue,
            };
            return Err(AsmError::new(notes.span.clone(), error));
        }
        if first.slot.is_none() && first.annotation.is_none() {
            // The text leaves the slots to us, and Cayman may need several.
            self.group = self.group.placed(target).map_err(whole)?;
        }
        self.group.pool_literals().map_err(whole)?;
        if !self.is_numbered && first.slot.is_some() {
            self.group.choose_bank_swizzles(&slots).map_err(whole)?;
        }
        let start = out.len();
        self.group.encode(target, out).map_err(|error| whole(error.into()))?;
        for (index, (notes, &slot)) in self.notes.iter().zip(&*slots).enumerate() {
            if let Some(annotation) = notes.annotation {
                self.annotate(target, annotation, index, slot, &mut out[start..])?;
            }
        }
        Ok(())
    }

    fn annotate(
        &self,
        target: Target,
        mut line: Cursor<'s>,
        index: usize,
        slot: Slot,
        bytes: &mut [u8],
    ) -> Result<(), AsmError> {
        let (instrs, literals) = bytes.split_at_mut(self.notes.len() * SLOT);
        let own = &mut instrs.as_chunks_mut::<SLOT>().0[index];
        let shown = |own: [u8; SLOT]| {
            let bits = u64::from_le_bytes(own);
            Some((Alu::decode(target, bits)?.shown(target, slot), Alu::is_last(bits)))
        };
        let (start, before) = (line.position(), *own);
        let words = placed(self.group.instrs[index].layouts(target), 0);
        line.each_annotation(|name, line| {
            let Some(chan) = LITERAL_NAMES.iter().position(|literal| name.is(literal)) else {
                return line.annotated_field(name, &words, own);
            };
            let is_spare = self.group.literals().is_ok_and(|read| read.get(chan).is_none());
            let dword = literals.as_chunks_mut().0.get_mut(chan).filter(|_| is_spare);
            *dword.ok_or_else(|| name.error(AsmErrorKind::Overrides))? =
                line.integer::<u32>(name.text)?.to_le_bytes();
            Ok(())
        })?;
        if shown(*own) == shown(before) {
            Ok(())
        } else {
            Err(line.error_since(start, AsmErrorKind::Overrides))
        }
    }
}
