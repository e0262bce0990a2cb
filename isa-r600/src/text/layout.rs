//! Places what the assembler has read: control flow first, then clauses and data.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use gpu_instr::{u6, u7, u22};
use isa_common::text::Backlog;
use isa_common::{AsmError, AsmErrors, Symbols, Token};

use super::{MAX_FILL, SyntaxError};
use crate::instr::SLOT;
use crate::queue::Queue;
use crate::{AluClause, Cf, EncodeError, Target};

/// A branch that waits for its label's address.
pub(super) struct Branch<'s> {
    pub slot: usize,
    pub span: Range<usize>,
    pub label: Token<'s>,
}

/// A clause, or the data after `.org`.
pub(super) struct Piece {
    /// The slot of a clause's control flow instruction.
    pub runner: usize,
    /// Its slot, if the text gives one.
    pub slot: Option<usize>,
    /// Its count, if the text gives one.
    pub count: Option<u8>,
    /// The bytes that a count counts: one slot or two. For data it is 1.
    pub unit: u8,
    /// Its bytes in [`Draft::content`].
    pub bytes: Range<usize>,
    pub is_shared: bool,
    pub span: Range<usize>,
}

/// A program with no layout yet.
pub(super) struct Draft<'s> {
    /// Control flow, without the addresses and counts that `finish` works out.
    pub flow: Vec<u8>,
    branches: Backlog<Branch<'s>>,
    pub pieces: Queue<Piece>,
    pub content: Vec<u8>,
    pub labels: Symbols<'s>,
}

impl Piece {
    /// Confirms that a clause's lines make the count that the text gives, and one that fits.
    pub fn verify_count(&self, target: Target) -> Result<(), SyntaxError> {
        let found = self.found();
        let max = match target {
            _ if usize::from(self.unit) == SLOT => AluClause::MAX_SLOTS,
            Target::R600 | Target::R700 => target.max_fetches(),
            Target::Evergreen | Target::Cayman => usize::from(u6::MAX) + 1,
        };
        match self.count.map(usize::from) {
            Some(stated) if stated != found => Err(SyntaxError::Count { stated, found }),
            _ if !(1..=max).contains(&found) => Err(SyntaxError::ClauseSize { found, max }),
            _ => Ok(()),
        }
    }

    /// The count that its lines make.
    pub fn found(&self) -> usize {
        self.bytes.len() / usize::from(self.unit)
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

impl<'s> Draft<'s> {
    /// An empty draft, with room for about what a listing of so many bytes holds.
    pub fn new(source_len: usize) -> Self {
        Self {
            flow: Vec::with_capacity(source_len / 32),
            branches: Backlog::default(),
            pieces: Queue::default(),
            content: Vec::with_capacity(source_len / 6),
            labels: Symbols::default(),
        }
    }

    /// Notes a branch, and now and then completes those whose labels are known.
    pub fn add_branch(&mut self, target: Target, branch: Branch<'s>) {
        if self.branches.is_due() {
            self.branches.thin(|Branch { slot, label, .. }| {
                let (to, own) = (self.labels.get(label.text), &mut self.flow[slot * SLOT..]);
                to.is_none_or(|to| set_address(target, own, *to, None).is_err())
            });
        }
        self.branches.push(branch);
    }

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
        AsmErrors::pass(errors, core::mem::take(&mut self.branches), |branch| {
            let to = *self.labels.resolve("label", branch.label)?;
            let set = set_address(target, &mut self.flow[branch.slot * SLOT..], to, None);
            set.map_err(|cause| AsmError::new(branch.span, cause))
        });
        AsmErrors::pass(errors, self.pieces.iter().filter(|piece| piece.unit > 1), |piece| {
            // A count that doesn't fit has had its error.
            let count = (piece.is_shared || piece.verify_count(target).is_ok())
                .then(|| piece.count.unwrap_or(piece.found() as u8).max(1) - 1);
            let (runner, slot) =
                (&mut self.flow[piece.runner * SLOT..], piece.slot.unwrap_or(usize::MAX));
            set_address(target, runner, slot, count)
                .map_err(|cause| AsmError::new(piece.span.clone(), cause))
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
                owner.unit != piece.unit || Some(owner.found()) != piece.count.map(usize::from)
            }) {
                errors.push(piece.error(SyntaxError::NotShared));
            }
        }
    }
}

/// Completes the control flow instruction at the start of `flow`.
fn set_address(
    target: Target,
    flow: &mut [u8],
    slot: usize,
    count: Option<u8>,
) -> Result<(), EncodeError> {
    let too_large = |max: u32| EncodeError::TooLarge {
        field: "the address in slots",
        value: slot,
        max: max as usize,
        target,
    };
    let mut cf = Cf::decode(target, flow).expect("the assembler has encoded it");
    match &mut cf {
        Cf::Alu(clause) => {
            clause.addr = u22::try_from(slot).map_err(|_| too_large(u22::MAX.get()))?;
            clause.count = count.and_then(u7::new).unwrap_or(clause.count);
        }
        Cf::Flow(flow) => {
            flow.addr = u32::try_from(slot).map_err(|_| too_large(u32::MAX))?;
            flow.count = count.and_then(u6::new).unwrap_or(flow.count);
        }
        _ => {}
    }
    let len = cf.size() * SLOT;
    flow[..len].copy_from_slice(&cf.encode(target)?.to_le_bytes()[..len]);
    Ok(())
}
