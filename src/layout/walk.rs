//! Visiting the fields of a layout, at every depth.

use core::fmt;
use core::ops::Deref;

use super::{Field, Kind, Layout, Place, Role};

/// How a [`Node`] is reached from its parent.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// It is this field.
    Field(&'static Field),
    /// It is the element with this index.
    Index(u32),
}

/// A [`Place`] with the path that leads to it. `Display` prints the path: `srcs[1].gpr.reg`.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    /// The enclosing field. A field of the outermost word has none.
    pub parent: Option<&'a Node<'a>>,
    /// The last step of the path.
    pub step: Step,
    /// The position, type and role.
    pub place: Place,
    container: Place,
}

impl Deref for Node<'_> {
    type Target = Place;

    fn deref(&self) -> &Place {
        &self.place
    }
}

impl Node<'_> {
    /// The field's own name. An element has the name of its array.
    #[must_use]
    pub fn name(&self) -> &'static str {
        match self.step {
            Step::Field(field) => field.name,
            Step::Index(_) => self.parent.map_or("", Node::name),
        }
    }

    /// The number of fields that enclose this one.
    #[must_use]
    pub fn depth(&self) -> usize {
        self.parent.map_or(0, |parent| parent.depth() + 1)
    }

    /// Whether a walk ends here: at a scalar, or at a field of any type that is padding, fixed,
    /// joined, part of a join or shared.
    #[must_use]
    pub fn is_leaf(&self) -> bool {
        !matches!(self.role, Role::Plain | Role::Member | Role::Fallback)
            || !matches!(
                self.layout.kind,
                Kind::Struct { .. } | Kind::Union { .. } | Kind::Array { .. }
            )
    }

    /// False for a field of a tagged union other than the member that `bytes` select. Where they
    /// select none, the shared fields are active.
    #[must_use]
    pub fn is_active(&self, bytes: &[u8]) -> bool {
        match (self.container.layout.kind, self.step) {
            (Kind::Union { tagged: true, .. }, Step::Field(field)) => self
                .container
                .active_member(bytes)
                .map_or(field.role == Role::Shared, |member| member.name == field.name),
            _ => true,
        }
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(parent) = self.parent {
            parent.fmt(f)?;
        }
        match self.step {
            Step::Field(field) if self.parent.is_some() => write!(f, ".{}", field.name),
            Step::Field(field) => f.write_str(field.name),
            Step::Index(index) => write!(f, "[{index}]"),
        }
    }
}

impl Layout {
    /// Visits each field before the fields within it, in the order of declaration. `visit`
    /// returns whether to go into the field, so it can choose among a plain union's members.
    pub fn walk(&'static self, mut visit: impl FnMut(&Node<'_>) -> bool) {
        walk(self.place(), None, &mut visit);
    }

    /// Visits every [leaf](Node::is_leaf), through all members of all unions.
    pub fn for_each_leaf(&'static self, mut visit: impl FnMut(&Node<'_>)) {
        self.walk(|node| {
            if node.is_leaf() {
                visit(node);
            }
            true
        });
    }

    /// Visits the leaves that are in use in `bytes`: through the selected member of a tagged
    /// union, and through all members of a plain one. A nested tagged union that no member
    /// claims is itself a leaf.
    pub fn for_each_active_leaf(&'static self, bytes: &[u8], mut visit: impl FnMut(&Node<'_>)) {
        self.walk(|node| {
            if !node.is_active(bytes) {
                return false;
            }
            let tagged = matches!(node.layout.kind, Kind::Union { tagged: true, .. });
            let leaf = node.is_leaf() || tagged && node.active_member(bytes).is_none();
            if leaf {
                visit(node);
            }
            !leaf
        });
    }

    /// Visits the `#[must_be]` fields that have another value in `bytes`. It looks where
    /// [`Word::must_be_ok`](crate::Word::must_be_ok) does.
    pub fn for_each_violation(&'static self, bytes: &[u8], mut visit: impl FnMut(&Node<'_>)) {
        self.walk(|node| {
            if node.is_violated(bytes) {
                visit(node);
            }
            !matches!(node.container.layout.kind, Kind::Union { tagged: false, .. })
                && node.is_active(bytes)
        });
    }
}

fn walk(container: Place, parent: Option<&Node<'_>>, visit: &mut dyn FnMut(&Node<'_>) -> bool) {
    let fields = container.layout.fields().iter().map(|f| (Step::Field(f), container.child(f)));
    let elements = (0..).map_while(|index| Some((Step::Index(index), container.element(index)?)));
    for (step, place) in fields.chain(elements) {
        let node = Node { parent, step, place, container };
        if visit(&node) && !node.is_leaf() {
            walk(place, Some(&node), visit);
        }
    }
}
