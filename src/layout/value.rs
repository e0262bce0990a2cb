//! Printing a value from its layout. Every word's `Debug` is this one.

use core::fmt::{self, Debug, Formatter};

use super::{Field, Kind, Place, Role};

/// The value of a [`Place`] in some bytes. `Display` and `Debug` both print it as Rust would.
///
/// Tags, `must_be` fields and padding show only where they differ from their value or from zero.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) place: Place,
    pub(super) bytes: &'a [u8],
}

impl Value<'_> {
    fn child(&self, field: &Field) -> Self {
        Self { place: self.place.child(field), bytes: self.bytes }
    }

    fn is_worth_showing(&self) -> bool {
        match self.place.role {
            Role::Tag(value) | Role::MustBe(value) => !self.place.holds(self.bytes, value),
            Role::Padding => !self.place.holds(self.bytes, 0),
            Role::Part | Role::Shared => false,
            Role::Plain | Role::Join(_) | Role::Member | Role::Fallback => true,
        }
    }

    /// Prints a struct or a plain union under `name`, with the fields that `keep` accepts.
    pub(crate) fn fields(
        &self,
        f: &mut Formatter<'_>,
        name: &str,
        keep: fn(Role) -> bool,
    ) -> fmt::Result {
        let mut out = f.debug_struct(name);
        for field in self.place.layout.fields() {
            let value = self.child(field);
            if keep(field.role) && value.is_worth_showing() {
                out.field(field.name, &value);
            }
        }
        out.finish()
    }

    fn tagged_union(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { place, bytes } = *self;
        let mut out = f.debug_struct(place.layout.name);
        match (place.active_member(bytes), place.read(bytes)) {
            (Some(member), _) => out.field(member.name, &self.child(member)).finish(),
            (None, Some(raw)) => out.field("unclaimed", &format_args!("{raw:#x}")).finish(),
            (None, None) => out.finish_non_exhaustive(),
        }
    }
}

impl Debug for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { place, bytes } = *self;
        let layout = place.layout;
        let raw = place.read(bytes);
        if let (Some(debug), Some(raw)) = (layout.debug, raw) {
            return debug(raw as u64, f);
        }
        if let (Role::Join(_), Some(raw)) = (place.role, raw) {
            return layout.place().value(&raw.to_le_bytes()).fmt(f);
        }
        match (layout.kind, raw) {
            (Kind::Union { tagged: true, .. }, _) => self.tagged_union(f),
            (Kind::Struct { .. } | Kind::Union { .. }, _) => self.fields(f, layout.name, |_| true),
            (Kind::Array { .. }, _) => {
                let elements = (0..).map_while(|index| place.element(index));
                f.debug_list().entries(elements.map(|element| element.value(bytes))).finish()
            }
            (_, None) => f.write_str("?"),
            (Kind::Bool, Some(raw)) => (raw != 0).fmt(f),
            (Kind::Unsigned, Some(raw)) => raw.fmt(f),
            (Kind::Signed, Some(_)) => place.read_int(bytes).unwrap_or_default().fmt(f),
            (Kind::Float, Some(raw)) if layout.bits == 32 => f32::from_bits(raw as u32).fmt(f),
            (Kind::Float, Some(raw)) => f64::from_bits(raw as u64).fmt(f),
            (Kind::Enum { variants }, Some(raw)) => {
                match variants.iter().find(|variant| u128::from(variant.value) == raw) {
                    Some(variant) => f.write_str(variant.name),
                    None => write!(f, "Err({raw})"),
                }
            }
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(self, f)
    }
}
