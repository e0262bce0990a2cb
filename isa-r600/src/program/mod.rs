//! Whole programs: control flow, with its ALU and fetch clauses.
//!
//! ```
//! use isa_r600::prelude::*;
//!
//! let source = "ALU\n MUL R0.x, R0.x, 2.5\nEXPORT_DONE PIXEL 0 R0.xxxx EOP";
//! let mut program = Program::decode(Target::R700, &Target::R700.assemble(source)?)?;
//! for alu in program.alus_mut() {
//!     alu.clamp = true;
//! }
//! assert!(program.to_string().contains("MUL_sat"));
//!
//! // The builder lays it out afresh, for any class.
//! let cayman = program.to_builder().finish_for(Target::Cayman)?;
//! assert!(cayman.to_string().contains("CF_END"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod codec;
mod error;
mod footprint;
mod groups;
mod lower;
mod node;
mod rebuild;
mod record;
mod scan;
mod split;
mod stack;

use alloc::vec::Vec;

use isa_common::{Label, LabelError, Labels};

pub use builder::Builder;
pub use error::{BuildError, DecodeError, StepError, Undecodable};
pub use footprint::Footprint;
use groups::Groups;
pub use node::Node;
pub(crate) use scan::{Claims, Walk};
pub(crate) use stack::Stack;

use crate::instr::{SLOT, Slot64};
use crate::{Alu, Cf, Fetch, Group, Target};

/// A program for one class, laid out.
///
/// A patch that changes no size [`encode`](Self::encode)s in place. After any other, go through
/// [`to_builder`](Self::to_builder). To add or remove instructions, use
/// [`to_builder_with`](Self::to_builder_with).
///
/// A clause that several nodes run is held once, so a patch to it is a patch to them all.
#[derive(Clone, Debug)]
pub struct Program {
    target: Target,
    nodes: Vec<Node>,
    groups: Groups,
    fetches: Vec<Fetch>,
    /// Padding and unreached words that aren't zero, with their slots.
    unreached: Vec<(usize, Slot64)>,
    slots: usize,
    labels: Labels,
}

impl Program {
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

    /// The instructions of its nodes, to patch.
    // A node is never lent whole: its place and its clause's mean something only where it is.
    pub fn cfs_mut(&mut self) -> impl Iterator<Item = &mut Cf> {
        self.nodes.iter_mut().map(|node| &mut node.cf)
    }

    /// The instructions of all its ALU clauses.
    pub fn alus(&self) -> &[Alu] {
        self.groups.instrs()
    }

    /// The instructions of all its ALU clauses, to patch.
    pub fn alus_mut(&mut self) -> &mut [Alu] {
        self.groups.instrs_mut()
    }

    /// The groups of all its ALU clauses.
    pub fn groups(&self) -> impl Iterator<Item = Group<&[Alu]>> {
        self.groups.iter(0..self.groups.len())
    }

    /// The groups of all its ALU clauses, to patch.
    pub fn groups_mut(&mut self) -> impl Iterator<Item = Group<&mut [Alu]>> {
        self.groups.iter_mut(0..self.groups.len())
    }

    /// The instructions of all its fetch clauses.
    pub fn fetches(&self) -> &[Fetch] {
        &self.fetches
    }

    /// The instructions of all its fetch clauses, to patch.
    pub fn fetches_mut(&mut self) -> &mut [Fetch] {
        &mut self.fetches
    }

    /// The instruction of the node with this index, to patch.
    pub fn cf_of_mut(&mut self, node: usize) -> Option<&mut Cf> {
        Some(&mut self.nodes.get_mut(node)?.cf)
    }

    /// The groups that the node with this index runs, if any.
    pub fn groups_of(&self, node: usize) -> impl Iterator<Item = Group<&[Alu]>> {
        self.groups.iter(self.nodes.get(node).map_or(0..0, Node::alus))
    }

    /// The groups that the node with this index runs, to patch.
    pub fn groups_of_mut(&mut self, node: usize) -> impl Iterator<Item = Group<&mut [Alu]>> {
        self.groups.iter_mut(self.nodes.get(node).map_or(0..0, Node::alus))
    }

    /// The fetches that the node with this index runs, if any.
    pub fn fetches_of(&self, node: usize) -> &[Fetch] {
        &self.fetches[self.nodes.get(node).map_or(0..0, Node::fetches)]
    }

    /// The fetches that the node with this index runs, to patch.
    pub fn fetches_of_mut(&mut self, node: usize) -> &mut [Fetch] {
        &mut self.fetches[self.nodes.get(node).map_or(0..0, Node::fetches)]
    }

    /// Where a label of the builder that made it is bound, in bytes.
    ///
    /// # Errors
    /// The label is unbound, or from another builder.
    pub fn label_offset(&self, label: Label) -> Result<usize, LabelError> {
        Ok(self.labels.position(label)? * SLOT)
    }
}

/// Labels don't count.
impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        (self.target, self.slots) == (other.target, other.slots)
            && self.nodes == other.nodes
            && self.groups == other.groups
            && self.fetches == other.fetches
            && self.unreached == other.unreached
    }
}

impl Eq for Program {}
