//! Whole programs: control flow, with its ALU and fetch clauses.
//!
//! ```
//! use isa_r600::prelude::*;
//!
//! let source = "ALU\n MUL R0.x, R0.x, 2.5\nEXPORT_DONE PIXEL 0 R0.xxxx EOP";
//! let mut program = Program::decode(Target::R700, &Target::R700.assemble(source)?)?;
//! for group in program.groups_mut() {
//!     group.instrs_mut()[0].clamp = true;
//! }
//! assert!(program.to_string().contains("MUL_sat"));
//!
//! // The builder lays it out afresh, for any class.
//! let cayman = program.to_builder().finish_for(Target::Cayman)?;
//! assert!(cayman.to_string().contains("CF_END"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod error;
mod footprint;
mod lower;
mod scan;
mod split;
mod stack;

use alloc::vec::Vec;
use core::ops::Range;

use isa_common::{Label, LabelError, Labels};

pub use builder::Builder;
pub use error::{BuildError, DecodeError, StepError, Undecodable};
pub use footprint::Footprint;
pub(crate) use scan::{Claims, Step, Walk};
pub(crate) use stack::Stack;

use crate::instr::{SLOT, Slot64, join_slots, slots_of};
use crate::target::per_class;
use crate::{Cf, EncodeError, Fetch, Group, Target};

/// What a control flow instruction runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clause {
    /// Nothing.
    None,
    /// ALU groups.
    Alu(Vec<Group>),
    /// Fetches.
    Fetch(Vec<Fetch>),
    /// The clause of the earlier node with this index.
    Shared(usize),
}

/// A control flow instruction with its clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The instruction.
    pub cf: Cf,
    /// What it runs.
    pub clause: Clause,
    slots: Range<usize>,
    clause_slots: Option<Range<usize>>,
}

impl Node {
    fn new(slot: usize, cf: Cf, clause: Clause) -> Self {
        Self { slots: slot..slot + cf.size(), clause_slots: cf.clause(), cf, clause }
    }

    /// The instruction's distance from the start of the program, in bytes.
    pub fn offset(&self) -> usize {
        self.slots.start * SLOT
    }

    /// Where the instruction and its clause are, in slots.
    pub(crate) fn slots(&self) -> (Range<usize>, Range<usize>) {
        (self.slots.clone(), self.clause_slots.clone().unwrap_or_default())
    }

    #[inline(always)]
    fn emit(&self, target: Target, out: &mut [Slot64]) -> Result<(), EncodeError> {
        let misfit = || EncodeError::Layout { op: self.cf.op().name(), offset: self.offset() };
        if self.cf.size() != self.slots.len() || self.cf.clause() != self.clause_slots {
            return Err(misfit());
        }
        let (own, clause) = self.slots();
        for (slot, bits) in out[own].iter_mut().zip(slots_of(self.cf.encode_inline(target)?)) {
            *slot = bits;
        }
        let mut room = &mut out[clause];
        match (&self.clause, &self.cf) {
            (Clause::Alu(groups), Cf::Alu(_)) => {
                for group in groups {
                    let size = group.emit(target, room)?.ok_or_else(misfit)?;
                    room = &mut room[size..];
                }
            }
            (Clause::Fetch(fetches), Cf::Flow(_)) => {
                for fetch in fetches {
                    let (pair, rest) = room.split_first_chunk_mut().ok_or_else(misfit)?;
                    *pair = slots_of(fetch.encode(target)?);
                    room = rest;
                }
            }
            (Clause::Shared(_), _) => return Ok(()),
            _ => {}
        }
        if room.is_empty() { Ok(()) } else { Err(misfit()) }
    }
}

/// A program for one class, laid out.
///
/// Patch it in place where no size changes. For anything else, go through
/// [`to_builder`](Self::to_builder).
#[derive(Clone, Debug)]
pub struct Program {
    target: Target,
    nodes: Vec<Node>,
    /// Padding and unreached words that aren't zero, with their slots.
    unreached: Vec<(usize, Slot64)>,
    slots: usize,
    labels: Labels,
}

impl Program {
    /// Takes a whole program or a fetch shader apart. It applies no rule and loses no bit.
    ///
    /// # Errors
    /// An opcode is unknown, a clause is cut off or overlaps something else, or control flow passes
    /// 32 MiB.
    pub fn decode(target: Target, bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::decode_each(target, bytes, |_| {})
    }

    /// As `decode`, with a look at each node as it is made.
    pub(crate) fn decode_each(
        target: Target,
        bytes: &[u8],
        mut visit: impl FnMut(&mut Node),
    ) -> Result<Self, DecodeError> {
        let (slots, odd) = bytes.as_chunks();
        if !odd.is_empty() {
            return Err(Undecodable::Truncated(odd.len()).at(slots.len()));
        }
        let mut claims = Claims::new(target, slots);
        let mut nodes = Vec::<Node>::new();
        for step in Walk::new(target, slots) {
            let slot = step.slots.start;
            if slot >= scan::MAX_FLOW {
                return Err(Undecodable::TooLong.at(slot));
            }
            let cf = claims.decode(&step).map_err(|reason| reason.at(slot))?;
            let shares = claims.claim(&step, &cf).map_err(|reason| reason.at(slot))?;
            let clause = match (shares, cf.clause()) {
                (Some(owner), _) => {
                    Clause::Shared(nodes.partition_point(|node| node.slots.start < owner))
                }
                (_, Some(range)) if matches!(cf, Cf::Alu(_)) => {
                    Clause::Alu(groups(target, slots, range)?)
                }
                (_, Some(range)) => Clause::Fetch(fetches(target, slots, range)?),
                (_, None) => Clause::None,
            };
            visit(nodes.push_mut(Node::new(
                slot,
                cf.with_stray(target, &slots[step.slots]),
                clause,
            )));
        }
        let unreached = claims.gaps().flatten().map(|slot| (slot, slots[slot]));
        let unreached = unreached.filter(|(_, bits)| *bits != [0; SLOT]).collect();
        Ok(Self { target, nodes, unreached, slots: slots.len(), labels: Labels::default() })
    }

    /// The bytes that the hardware runs.
    ///
    /// # Errors
    /// A patch set something that the class lacks, or changed a size or a clause's place.
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError> {
        // `vec!` would call `calloc`, which costs a small program a quarter of its time.
        let mut out = Vec::with_capacity(self.slots);
        core::hint::black_box(&mut out).resize(self.slots, [0; SLOT]);
        emit(self.target, &self.nodes, &mut out)?;
        for &(slot, bits) in &self.unreached {
            out[slot] = bits;
        }
        Ok(out.into_flattened())
    }

    /// The class that it is for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Its length in bytes.
    pub fn size(&self) -> usize {
        self.slots * SLOT
    }

    /// Its control flow, in order.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Its control flow, to patch.
    pub fn nodes_mut(&mut self) -> &mut [Node] {
        &mut self.nodes
    }

    /// The groups of all its ALU clauses.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.nodes.iter().flat_map(|node| match &node.clause {
            Clause::Alu(groups) => groups.as_slice(),
            _ => &[],
        })
    }

    /// The groups of all its ALU clauses, to patch.
    pub fn groups_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        self.nodes.iter_mut().flat_map(|node| match &mut node.clause {
            Clause::Alu(groups) => groups.as_mut_slice(),
            _ => &mut [],
        })
    }

    /// The instructions of all its fetch clauses.
    pub fn fetches(&self) -> impl Iterator<Item = &Fetch> {
        self.nodes.iter().flat_map(|node| match &node.clause {
            Clause::Fetch(fetches) => fetches.as_slice(),
            _ => &[],
        })
    }

    /// The instructions of all its fetch clauses, to patch.
    pub fn fetches_mut(&mut self) -> impl Iterator<Item = &mut Fetch> {
        self.nodes.iter_mut().flat_map(|node| match &mut node.clause {
            Clause::Fetch(fetches) => fetches.as_mut_slice(),
            _ => &mut [],
        })
    }

    /// Where a label of the builder that made it is bound, in bytes.
    ///
    /// # Errors
    /// The label is unbound, or from another builder.
    pub fn label_offset(&self, label: Label) -> Result<usize, LabelError> {
        Ok(self.labels.position(label)? * SLOT)
    }

    /// The index of the node that starts at a slot.
    pub(crate) fn node_at(&self, slot: usize) -> Option<usize> {
        self.nodes.binary_search_by_key(&slot, |node| node.slots.start).ok()
    }

    /// What a node runs, also where it shares its clause.
    pub(crate) fn clause_of<'a>(&'a self, node: &'a Node) -> &'a Clause {
        match node.clause {
            Clause::Shared(owner) => {
                self.nodes.get(owner).map_or(&Clause::None, |owner| &owner.clause)
            }
            _ => &node.clause,
        }
    }
}

fn groups(
    target: Target,
    slots: &[Slot64],
    mut range: Range<usize>,
) -> Result<Vec<Group>, DecodeError> {
    let mut groups = Vec::new();
    while !range.is_empty() {
        let group = Group::decode(target, slots[range.clone()].as_flattened());
        range.start +=
            groups.push_mut(group.ok_or(Undecodable::Group(target).at(range.start))?).size();
    }
    groups.shrink_to_fit();
    Ok(groups)
}

fn fetches(
    target: Target,
    slots: &[Slot64],
    range: Range<usize>,
) -> Result<Vec<Fetch>, DecodeError> {
    let fetch = |slot: usize| {
        Fetch::decode(target, join_slots(&slots[slot..])).ok_or(Undecodable::Fetch(target).at(slot))
    };
    range.step_by(2).map(fetch).collect()
}

/// Writes nodes and their clauses to their places in a whole program's slots.
pub(crate) fn emit(target: Target, nodes: &[Node], out: &mut [Slot64]) -> Result<(), EncodeError> {
    per_class!(target, |target| {
        for node in nodes {
            node.emit(target, out)?;
        }
        Ok(())
    })
}

/// Labels don't count.
impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        (self.target, self.slots) == (other.target, other.slots)
            && self.nodes == other.nodes
            && self.unreached == other.unreached
    }
}

impl Eq for Program {}
