//! Places what the assembler has read: control flow first, then clauses and data.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use gpu_instr::{u6, u7, u22};
use isa_common::{AsmError, AsmErrorKind, AsmErrors, Symbols, Token};

use super::{MAX_FILL, SyntaxError};
use crate::instr::SLOT;
use crate::{AluClause, Cf, EncodeError, Target};

/// A control flow instruction that waits for its address.
pub(super) struct Pending<'s> {
    pub cf: Cf,
    pub slot: usize,
    pub span: Range<usize>,
    pub label: Option<Token<'s>>,
    /// Its clause, among the pieces.
    pub piece: Option<usize>,
}

/// A clause, or the data after `.org`.
pub(super) struct Piece {
    /// Its slot, if the text gives one.
    pub slot: Option<usize>,
    /// Its count, if the text gives one.
    pub count: Option<usize>,
    /// The bytes that a count counts: one slot or two.
    pub unit: usize,
    /// Its bytes in [`Draft::content`].
    pub bytes: Range<usize>,
    pub is_shared: bool,
    pub span: Range<usize>,
}

/// A program with no layout yet.
#[derive(Default)]
pub(super) struct Draft<'s> {
    /// Control flow, with zeros for the pending instructions.
    pub flow: Vec<u8>,
    pub pending: Vec<Pending<'s>>,
    pub pieces: Vec<Piece>,
    pub content: Vec<u8>,
    pub labels: Symbols<'s>,
}

impl Piece {
    /// Confirms that a clause's lines make the count that the text gives, and one that fits.
    pub fn verify_count(&self, target: Target) -> Result<(), SyntaxError> {
        let found = self.bytes.len() / self.unit;
        let max = match target {
            _ if self.unit == SLOT => AluClause::MAX_SLOTS,
            Target::R600 | Target::R700 => target.max_fetches(),
            Target::Evergreen | Target::Cayman => usize::from(u6::MAX) + 1,
        };
        match self.count {
            Some(stated) if stated != found => Err(SyntaxError::Count { stated, found }),
            _ if !(1..=max).contains(&found) => Err(SyntaxError::ClauseSize { found, max }),
            _ => Ok(()),
        }
    }

    fn start(&self) -> u64 {
        self.slot.unwrap_or_default() as u64 * SLOT as u64
    }

    fn end(&self) -> u64 {
        self.start() + self.bytes.len() as u64
    }

    fn error(&self, error: SyntaxError) -> AsmError {
        AsmError::new(self.span.clone(), error)
    }
}

impl Draft<'_> {
    /// The program's bytes, which mean nothing if there are errors.
    pub fn finish(mut self, target: Target, errors: &mut Vec<AsmError>) -> Vec<u8> {
        // What has no address goes after all that has one.
        let placed = self.pieces.iter().filter(|piece| piece.slot.is_some());
        let mut end = placed.map(Piece::end).fold(self.flow.len() as u64, u64::max);
        for piece in self.pieces.iter_mut().filter(|piece| piece.slot.is_none()) {
            piece.slot =
                usize::try_from(end.next_multiple_of(piece.unit as u64) / SLOT as u64).ok();
            end = piece.end();
        }
        let pending = core::mem::take(&mut self.pending);
        AsmErrors::pass(errors, &pending, |pending| {
            let bits = self.resolve(target, pending)?;
            let own = &mut self.flow[pending.slot * SLOT..][..pending.cf.size() * SLOT];
            own.copy_from_slice(&bits.to_le_bytes()[..own.len()]);
            Ok(())
        });
        // After a faulty line, sizes are wrong and would only give further errors.
        if errors.is_empty() {
            self.verify_places(errors);
        }
        if !errors.is_empty() {
            return Vec::new();
        }
        let pieces = self.pieces.iter().filter(|piece| !piece.bytes.is_empty());
        let mut bytes =
            vec![0; pieces.clone().map(Piece::end).fold(self.flow.len() as u64, u64::max) as usize];
        bytes[..self.flow.len()].copy_from_slice(&self.flow);
        for piece in pieces {
            bytes[piece.start() as usize..piece.end() as usize]
                .copy_from_slice(&self.content[piece.bytes.clone()]);
        }
        bytes
    }

    fn resolve(&self, target: Target, pending: &Pending<'_>) -> Result<u128, AsmError> {
        let error = |kind: AsmErrorKind| AsmError::new(pending.span.clone(), kind);
        let too_large = |value: usize, max: u32| {
            error(
                EncodeError::TooLarge {
                    field: "the address in slots",
                    value,
                    max: max as usize,
                    target,
                }
                .into(),
            )
        };
        let mut cf = pending.cf;
        let piece = pending.piece.map(|piece| &self.pieces[piece]);
        let slot = match pending.label {
            Some(label) => Some(*self.labels.resolve("label", label)?),
            None => piece.and_then(|piece| piece.slot),
        };
        // A count that doesn't fit has had its error.
        let count = piece.filter(|piece| piece.is_shared || piece.verify_count(target).is_ok());
        let count = count
            .map(|piece| (piece.count.unwrap_or(piece.bytes.len() / piece.unit).max(1) - 1) as u8);
        match (&mut cf, slot) {
            (Cf::Alu(clause), Some(slot)) => {
                clause.addr = u22::try_from(slot).map_err(|_| too_large(slot, u22::MAX.get()))?;
                clause.count = count.and_then(u7::new).unwrap_or(clause.count);
            }
            (Cf::Flow(flow), Some(slot)) => {
                flow.addr = u32::try_from(slot).map_err(|_| too_large(slot, u32::MAX))?;
                flow.count = count.and_then(u6::new).unwrap_or(flow.count);
            }
            _ => {}
        }
        cf.encode(target).map_err(|cause| error(cause.into()))
    }

    fn verify_places(&self, errors: &mut Vec<AsmError>) {
        let mut placed: Vec<_> =
            self.pieces.iter().filter(|piece| !piece.bytes.is_empty()).collect();
        placed.sort_by_key(|piece| piece.slot);
        let mut end = self.flow.len() as u64;
        let mut fill = Some((MAX_FILL + self.content.len()) as u64);
        for piece in &placed {
            match (piece.start().checked_sub(end), fill) {
                (None, _) => errors.push(piece.error(SyntaxError::Overlap {
                    start: piece.start() / 4,
                    end: end.div_ceil(4),
                })),
                (Some(gap), Some(left)) => {
                    fill = left.checked_sub(gap);
                    errors.extend(fill.is_none().then(|| piece.error(SyntaxError::Gap(gap))));
                }
                (Some(_), None) => {}
            }
            end = end.max(piece.end());
        }
        for piece in self.pieces.iter().filter(|piece| piece.is_shared) {
            let owner = placed
                .binary_search_by_key(&piece.slot, |other| other.slot)
                .ok()
                .map(|at| placed[at]);
            if owner.is_none_or(|owner| {
                owner.unit != piece.unit || Some(owner.bytes.len() / owner.unit) != piece.count
            }) {
                errors.push(piece.error(SyntaxError::NotShared));
            }
        }
    }
}
