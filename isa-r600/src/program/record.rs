//! What a builder keeps of the calls to it.

use gpu_instr::u3;
use isa_common::Label;

use crate::queue::Queue;
use crate::{Alu, Cf, CfOp, Fetch, Flow, Group};

/// One thing that a call asks for.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Cf(Cf),
    Group(&'a Group),
    Fetch(Fetch),
    Branch(Flow, Label),
    Bind(Label),
    /// Pushes the execute mask, and narrows it by this group.
    Test(&'a Group),
    Pop,
    EndClause,
    End,
}

/// An [`Item`] without what the other queues hold.
#[derive(Clone, Copy, Debug)]
enum Tag {
    Cf,
    Group {
        is_test: bool,
        len: u8,
        has_spare: bool,
    },
    Fetch,
    Branch,
    /// A branch that has nothing else set, as most have.
    Jump(CfOp, u3),
    Bind,
    Pop,
    EndClause,
    End,
}

/// Items in order. They differ so much in size that each kind of content has a queue of its own.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// Each with whether it starts a step.
    tags: Queue<(bool, Tag)>,
    cfs: Queue<Cf>,
    alus: Queue<Alu>,
    spares: Queue<[u32; 4]>,
    fetches: Queue<Fetch>,
    labels: Queue<Label>,
}

/// Where a branch is in a [`Record`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    tag: usize,
    label: usize,
}

impl Record {
    /// Returns the place that the item has if it is a branch.
    #[inline(always)]
    pub fn push(&mut self, starts_step: bool, item: Item<'_>) -> Place {
        let place = Place { tag: self.tags.len(), label: self.labels.len() };
        let tag = match item {
            Item::Cf(cf) => {
                self.cfs.push(cf);
                Tag::Cf
            }
            Item::Group(group) => self.group(group, false),
            Item::Test(group) => self.group(group, true),
            Item::Fetch(fetch) => {
                self.fetches.push(fetch);
                Tag::Fetch
            }
            Item::Branch(flow, to) => {
                self.labels.push(to);
                if flow == Flow::new(flow.op).popping(flow.pop_count) {
                    Tag::Jump(flow.op, flow.pop_count)
                } else {
                    self.cfs.push(flow.into());
                    Tag::Branch
                }
            }
            Item::Bind(label) => {
                self.labels.push(label);
                Tag::Bind
            }
            Item::Pop => Tag::Pop,
            Item::EndClause => Tag::EndClause,
            Item::End => Tag::End,
        };
        self.tags.push((starts_step, tag));
        place
    }

    fn group(&mut self, group: &Group, is_test: bool) -> Tag {
        let has_spare = group.spare != [0; 4];
        if has_spare {
            self.spares.push(group.spare);
        }
        group.instrs().iter().for_each(|alu| self.alus.push(*alu));
        Tag::Group { is_test, len: group.instrs.len() as u8, has_spare }
    }

    /// Sends an `if`'s jump to its second arm, so that it pops nothing.
    pub fn redirect(&mut self, jump: Place, to: Label) {
        self.tags.get_mut(jump.tag).1 = Tag::Jump(CfOp::Jump, u3::MIN);
        *self.labels.get_mut(jump.label) = to;
    }

    /// How many ALU instructions and fetches it has.
    pub fn counts(&self) -> [usize; 2] {
        [self.alus.len(), self.fetches.len()]
    }

    /// Hands over each item with its step, and frees the memory as it goes.
    #[inline(always)]
    pub fn replay<E>(
        self,
        mut each: impl FnMut(usize, Item<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut cfs, mut labels) = (self.cfs.into_iter(), self.labels.into_iter());
        let (mut alus, mut spares) = (self.alus.into_iter(), self.spares.into_iter());
        let (mut fetches, mut group, mut steps) = (self.fetches.into_iter(), Group::new(), 0);
        for (starts_step, tag) in self.tags {
            steps += usize::from(starts_step);
            let item = match tag {
                Tag::Cf => cfs.next().map(Item::Cf),
                Tag::Group { is_test, len, has_spare } => {
                    group.instrs.clear();
                    for alu in alus.by_ref().take(len.into()) {
                        group.instrs.push(alu);
                    }
                    group.spare = if has_spare { spares.next() } else { None }.unwrap_or_default();
                    Some(if is_test { Item::Test(&group) } else { Item::Group(&group) })
                }
                Tag::Fetch => fetches.next().map(Item::Fetch),
                Tag::Branch => match (cfs.next(), labels.next()) {
                    (Some(Cf::Flow(flow)), Some(to)) => Some(Item::Branch(flow, to)),
                    _ => None,
                },
                Tag::Jump(op, pops) => {
                    labels.next().map(|to| Item::Branch(Flow::new(op).popping(pops), to))
                }
                Tag::Bind => labels.next().map(Item::Bind),
                Tag::Pop => Some(Item::Pop),
                Tag::EndClause => Some(Item::EndClause),
                Tag::End => Some(Item::End),
            };
            each(steps - 1, item.expect("`push` queues what each tag needs"))?;
        }
        Ok(())
    }
}
