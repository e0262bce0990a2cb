//! Checks that need other types' widths, which a macro can't see. Each runs in a constant, so
//! that its panic is a compile error.

use super::message::Message;
use crate::OutOfRange;
use crate::layout::{Field, Kind, Layout, Role};

/// `what` is `declared` bits wide.
#[track_caller]
pub const fn width(what: &str, found: u32, declared: u32) {
    if found != declared {
        Message::new(what)
            .text(" must be ")
            .count(declared)
            .text(" bits wide, but has ")
            .count(found)
            .fail()
    }
}

/// Well-formed only if a field's type, named `uN` or `iN`, is the integer that the macro assumed.
pub struct Guard<Found: Is<Assumed>, Assumed>(Found, Assumed);

#[diagnostic::on_unimplemented(
    message = "this name must stand for the integer `{Assumed}`, but here it is `{Self}`",
    label = "a field type named `uN` or `iN` has exactly N bits",
    note = "rename your own type, or import this name from gpu_instr"
)]
pub trait Is<Assumed> {}

#[diagnostic::do_not_recommend]
impl<T> Is<T> for T {}

/// The parts of a join fit a `u64`.
#[track_caller]
pub const fn join(bits: u32) {
    assert!(bits <= 64, "a join has at most 64 bits; split it in two");
}

/// The fields of `word` fill it. `found` and `total` are as in [`position`].
#[track_caller]
pub const fn covered(word: &str, found: u32, total: u32, declared: u32) {
    if found != declared && total != declared {
        Message::new(word)
            .text(" declares ")
            .count(declared)
            .text(" bits, its fields cover ")
            .count(found)
            .fail()
    }
}

/// `#[at]` is right. `found` counts from the last `#[at]` and `total` from bit 0. They differ only
/// after an error, and then one of them is right, so that one slip is one error.
#[track_caller]
pub const fn position(field: &str, found: u32, total: u32, declared: u32) {
    if found != declared && total != declared {
        Message::new(field)
            .text(" is declared at bit ")
            .count(declared)
            .text(", but the fields before it end at bit ")
            .count(found)
            .fail()
    }
}

/// `value` fits an integer of `bits` bits.
#[track_caller]
pub const fn fits(what: &str, value: i128, bits: u32, signed: bool) {
    if bits > 128 {
        return fits(what, value, 128, signed);
    }
    if let Some(range) = OutOfRange::of(value, bits, signed) {
        let max = if range.max() > i128::MAX as u128 { i128::MAX } else { range.max() as i128 };
        Message::new(what)
            .text(" is ")
            .number(value)
            .text(if signed { ", which does not fit i" } else { ", which does not fit u" })
            .count(bits)
            .text(" (")
            .number(range.min())
            .text(" to ")
            .number(max)
            .text(")")
            .fail()
    }
}

/// Every value of a field of this type can be read.
#[track_caller]
pub const fn no_holes(layout: &Layout) {
    if layout.has_holes() {
        Message::new(layout.name)
            .text(" lacks a variant for some values, so declare the field as `Result<")
            .text(layout.name)
            .text(", u")
            .count(layout.bits)
            .text(">`")
            .fail()
    }
}

/// Every member of `union` has the field at `index`, at the same bits.
#[track_caller]
pub const fn shared(union: &Layout, index: usize) {
    let shared = &union.fields()[index];
    if let Some(member) = member_without(union, 0, shared) {
        Message::new("member `")
            .text(member.name)
            .text("` of ")
            .text(union.name)
            .text(" has no field `")
            .text(shared.name)
            .text("` of width ")
            .count(shared.width())
            .text(" at bit ")
            .count(shared.lsb)
            .fail()
    }
}

/// A member that has fields, but not `shared`. A member such as `raw: u64` agrees with any field.
const fn member_without(union: &Layout, lsb: u32, shared: &Field) -> Option<&'static Field> {
    let mut fields = union.fields();
    while let [member, rest @ ..] = fields {
        let has_fields = !matches!(member.role, Role::Shared) && !member.layout.fields().is_empty();
        if has_fields && !contains(member.layout, lsb, shared) {
            return Some(member);
        }
        fields = rest;
    }
    None
}

const fn contains(layout: &Layout, base: u32, shared: &Field) -> bool {
    if let Kind::Union { .. } = layout.kind {
        return member_without(layout, base, shared).is_none();
    }
    let mut fields = layout.fields();
    while let [field, rest @ ..] = fields {
        let lsb = base + field.lsb;
        let covers = lsb <= shared.lsb && shared.lsb + shared.width() <= lsb + field.width();
        if covers && !matches!(field.role, Role::Join(_)) {
            return field.width() == shared.width() && same_name(field.name, shared.name)
                || contains(field.layout, lsb, shared);
        }
        fields = rest;
    }
    false
}

/// A member may hide the field behind a `_`, as a tag does.
const fn same_name(member: &str, shared: &str) -> bool {
    let (mut member, mut shared) = (member.as_bytes(), shared.as_bytes());
    if let [b'_', rest @ ..] = member {
        member = rest;
    }
    while let ([a, member_rest @ ..], [b, shared_rest @ ..]) = (member, shared) {
        if *a != *b {
            return false;
        }
        (member, shared) = (member_rest, shared_rest);
    }
    member.is_empty() && shared.is_empty()
}
