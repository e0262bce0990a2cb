//! The documentation of generated items. Each string starts with a space, as a `///` line does.

use std::fmt::Write;

use quote::ToTokens;

use crate::ast::{Field, Item, Role};
use crate::ty::text;

/// A field's bits as `5` or `3..=7`, if they are known. A join lists its parts, lowest first.
pub fn range(fields: &[Field], field: &Field) -> Option<String> {
    if let Role::Join(parts) = &field.role {
        let parts = parts.iter().map(|&part| range(fields, &fields[part]));
        return Some(parts.collect::<Option<Vec<_>>>()?.join(", "));
    }
    Some(match (field.lsb.get()?, field.width.get()?) {
        (lsb, ..=1) => lsb.to_string(),
        (lsb, width) => format!("{lsb}..={}", lsb.saturating_add(width - 1)),
    })
}

fn noun(field: &Field) -> &'static str {
    if field.width.get() == Some(1) { "bit" } else { "bits" }
}

/// What follows the user's own comment on a getter.
pub fn getter(field: &Field, range: &Option<String>) -> String {
    match range {
        Some(range) => format!("\n\n Reads {} {range}.", noun(field)),
        None => format!("\n\n Reads `{}`.", field.name),
    }
}

/// The comments of `with_x` and `set_x`.
pub fn setters(field: &Field, range: &Option<String>) -> (String, String) {
    let name = &field.name;
    let place =
        range.as_ref().map_or_else(String::new, |range| format!(" ({} {range})", noun(field)));
    (format!(" A copy with another `{name}`{place}."), format!(" Writes `{name}`{place}."))
}

pub fn twin(item: &Item) -> String {
    format!(" The fields of [`{}`], to build or take apart a whole word at once.", item.name)
}

pub fn twin_field(item: &Item, field: &Field) -> String {
    match field.has_getter() {
        true => format!(" See [`{}::{}()`].", item.name, field.name),
        false => format!(" `{}`.", field.name),
    }
}

pub fn kind(item: &Item) -> String {
    format!(" The member that the tags of a [`{}`] select.", item.name)
}

pub fn width(item: &Item) -> String {
    format!("\n\n Width in bits: {}.", item.bits)
}

/// The bit table of a struct or union.
pub fn table(item: &Item, fields: &[Field]) -> String {
    let code =
        |value: &syn::Expr| format!("`{}`", text(&value.to_token_stream()).replace('|', "\\|"));
    let mut table = width(item) + "\n\n | Bits | Field | Type | |\n |---|---|---|---|\n";
    for field in fields {
        let value = field.given().map(code);
        let note = match (&field.role, value) {
            (Role::Tag, Some(value)) => format!("tag {value}"),
            (Role::MustBe, Some(value)) => format!("must be {value}"),
            (_, Some(value)) => format!("default {value}"),
            (Role::Padding, _) => "padding".to_owned(),
            (Role::Join(_), _) => "joined, lowest part first".to_owned(),
            (Role::Part, _) => "part of a join".to_owned(),
            (Role::Fallback, _) => "fallback".to_owned(),
            (Role::Shared, _) => "shared by the members".to_owned(),
            _ => String::new(),
        };
        let range = range(fields, field).unwrap_or_default();
        let _ = writeln!(table, " | {range} | `{}` | `{}` | {note} |", field.name, field.ty.text);
    }
    table
}
