//! Programs to bytes and back.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hint::black_box;
use core::iter::repeat_n;
use core::ops::Range;

use isa_common::Labels;

use super::node::Contents;
use super::scan::MAX_FLOW;
use super::{Claims, DecodeError, Groups, Node, Program, Undecodable, Walk};
use crate::instr::{RawGroup, SLOT, Slot64, join_slots, slots_of};
use crate::target::per_class;
use crate::{AluClause, Cf, EncodeError, Fetch, Target};

/// Takes a program and the index of its newest node.
type Visitor<'a> = &'a mut dyn FnMut(&Program, usize);

impl Program {
    /// Takes a whole program or a fetch shader apart. It applies no rule and loses no bit.
    ///
    /// # Errors
    /// An opcode is unknown, a clause is cut off or overlaps something else, or control flow passes
    /// 32 MiB.
    pub fn decode(target: Target, bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut program = Self::decode_each(target, bytes, None)?;
        if program.nodes.iter().any(Node::is_shared) {
            let mut owners = BTreeMap::new();
            for node in program.nodes.iter_mut().filter(|node| !node.clause_slots().is_empty()) {
                let mut contents =
                    *owners.entry(node.clause_slots().start).or_insert(node.contents);
                contents.is_shared = node.is_shared();
                node.contents = contents;
            }
        }
        Ok(program)
    }

    /// With `visit`, each clause is dropped once that has seen it, and only the control flow
    /// of the result means anything.
    pub(crate) fn decode_each(
        target: Target,
        bytes: &[u8],
        mut visit: Option<Visitor<'_>>,
    ) -> Result<Self, DecodeError> {
        let (slots, odd) = bytes.as_chunks();
        if !odd.is_empty() {
            return Err(Undecodable::Truncated(odd.len()).at(slots.len()));
        }
        let mut program = Self::with_room(target, slots, visit.is_none());
        let mut claims = Claims::new(slots.len());
        per_class!(target, |target| {
            let mut walk = Walk::new(slots);
            while let Some((own, cf)) = walk.step(target) {
                let slot = own.start;
                if slot >= MAX_FLOW {
                    return Err(Undecodable::TooLong.at(slot));
                }
                let cf = cf.ok_or(Undecodable::Cf(target).at(slot))?;
                let is_shared = claims.claim(own.end, &cf).map_err(|reason| reason.at(slot))?;
                let mut contents = match cf.clause().filter(|_| !is_shared) {
                    Some(range) if matches!(cf, Cf::Alu(_)) => {
                        program.decode_groups(target, slots, range)?
                    }
                    Some(range) => program.decode_fetches(target, slots, range)?,
                    None => Contents::default(),
                };
                contents.is_shared = is_shared;
                program.nodes.push(Node::new(slot, cf.with_stray(target, &slots[own]), contents));
                if let Some(visit) = &mut visit {
                    visit(&program, program.nodes.len() - 1);
                    program.groups.clear();
                    program.fetches.clear();
                }
            }
            Ok(())
        })?;
        if visit.is_some() {
            return Ok(program);
        }
        let flow_end = program.nodes.last().map_or(0, |node| node.slots().end);
        let unreached = claims.gaps(flow_end).flatten().map(|slot| (slot, slots[slot]));
        program.unreached = unreached.filter(|(_, bits)| *bits != [0; SLOT]).collect();
        Ok(program)
    }

    /// An empty program that can take what these slots hold without growing.
    fn with_room(target: Target, slots: &[Slot64], keeps_clauses: bool) -> Self {
        let (mut walk, mut nodes, mut alu_slots, mut fetch_slots) = (Walk::new(slots), 0, 0, 0);
        while let Some((_, Some(cf))) = walk.step(target).filter(|_| nodes < MAX_FLOW) {
            let sum = if matches!(cf, Cf::Alu(_)) { &mut alu_slots } else { &mut fetch_slots };
            *sum += cf.clause().map_or(0, |clause| clause.len());
            nodes += 1;
        }
        // Shared and faulty clauses can add up to more than there is.
        let limit = if keeps_clauses { slots.len() } else { slots.len().min(AluClause::MAX_SLOTS) };
        Self {
            target,
            nodes: Vec::with_capacity(nodes),
            groups: Groups::with_capacity(limit.min(alu_slots)),
            fetches: Vec::with_capacity(limit.min(fetch_slots) / 2),
            unreached: Vec::new(),
            slots: slots.len(),
            labels: Labels::default(),
        }
    }

    #[inline(always)]
    fn decode_groups(
        &mut self,
        target: Target,
        slots: &[Slot64],
        mut range: Range<usize>,
    ) -> Result<Contents, DecodeError> {
        let (first, mut heads) = (self.groups.len(), RawGroup::ROOM);
        while !range.is_empty() {
            let Some(group) = RawGroup::find(target, &slots[range.clone()], &mut heads) else {
                return Err(Undecodable::Group(target).at(range.start));
            };
            self.groups.push_raw(target, &group);
            range.start += group.size();
        }
        Ok(Contents::alus(first..self.groups.len()))
    }

    fn decode_fetches(
        &mut self,
        target: Target,
        slots: &[Slot64],
        range: Range<usize>,
    ) -> Result<Contents, DecodeError> {
        let first = self.fetches.len();
        for slot in range.step_by(2) {
            let fetch = Fetch::decode(target, join_slots(&slots[slot..]));
            self.fetches.push(fetch.ok_or(Undecodable::Fetch(target).at(slot))?);
        }
        Ok(Contents::fetches(first))
    }

    /// The bytes that the hardware runs.
    ///
    /// # Errors
    /// A patch set something that the class lacks, or changed a size or a clause's place.
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError> {
        per_class!(self.target, |target| {
            // A visible zero would make this a `calloc`, which doubles a small program's time.
            let mut out = Vec::from_iter(repeat_n(black_box([0; SLOT]), self.slots));
            for &(slot, bits) in &self.unreached {
                out[slot] = bits;
            }
            for node in &self.nodes {
                self.emit(
                    target,
                    node,
                    node.slots().start,
                    Some(node.clause_slots().start),
                    &mut out,
                )?;
            }
            Ok(out.into_flattened())
        })
    }

    /// Writes a node's instruction to a slot of `out`. Its clause goes to `clause_slot`, unless it
    /// is an earlier node's.
    #[inline(always)]
    pub(crate) fn emit(
        &self,
        target: Target,
        node: &Node,
        slot: usize,
        clause_slot: Option<usize>,
        out: &mut [Slot64],
    ) -> Result<(), EncodeError> {
        node.cf.by_variant(
            #[inline(always)]
            |cf| {
                let (size, clause) = (cf.size(), cf.clause());
                if !node.has_layout(size, clause.clone()) {
                    return Err(node.misfit());
                }
                let [first, second] = slots_of(cf.encode_inline(target)?);
                out[slot] = first;
                if size > 1 {
                    out[slot + 1] = second;
                }
                let (Some(clause), Some(start), false) = (clause, clause_slot, node.is_shared())
                else {
                    return Ok(());
                };
                let room = &mut out[start..][..clause.len()];
                let fits = match cf {
                    Cf::Alu(_) => self.groups.emit(target, node.alus(), room)? == Some(room.len()),
                    _ => emit_fetches(target, &self.fetches[node.fetches()], room)?,
                };
                if fits { Ok(()) } else { Err(node.misfit()) }
            },
        )
    }
}

/// Says whether they fill the room.
#[inline(always)]
fn emit_fetches(
    target: Target,
    fetches: &[Fetch],
    room: &mut [Slot64],
) -> Result<bool, EncodeError> {
    for (fetch, pair) in fetches.iter().zip(room.as_chunks_mut().0) {
        *pair = slots_of(fetch.encode_inline(target)?);
    }
    Ok(2 * fetches.len() == room.len())
}

impl Node {
    #[cold]
    fn misfit(&self) -> EncodeError {
        EncodeError::Layout { op: self.cf.op().name(), offset: self.offset() }
    }
}
