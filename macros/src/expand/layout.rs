//! The entries of a `LAYOUT` constant.

use proc_macro2::TokenStream;
use quote::quote;

use super::{given, ident};
use crate::ast::{Field, Role};
use crate::ty::{Shape, Ty};

/// The `&'static Layout` of a type.
pub fn of(ty: &Ty) -> TokenStream {
    match &ty.shape {
        Shape::Fallible { ok, .. } => of(ok),
        Shape::Array { element, len, .. } => {
            let element = of(element);
            quote!(&const { __rt::support::array(#element, #len) })
        }
        _ => ty.item("LAYOUT"),
    }
}

pub fn field(fields: &[Field], index: usize) -> TokenStream {
    let field = &fields[index];
    let fixed = field.fixed().map(|value| given::raw(index, field, value));
    let (name, lsb, aliases) = (&field.name, &field.lsb, &field.attrs.passed.aliases);
    let is_simple = field.role == Role::Plain && aliases.is_empty();
    let layout = match field.ty.shape {
        Shape::Bool if is_simple => return quote!(__rt::support::flag(#name, #lsb)),
        Shape::Int { bits, signed: false } if is_simple => {
            return quote!(__rt::support::unsigned(#name, #lsb, #bits));
        }
        _ => of(&field.ty),
    };
    let (role, payload) = match &field.role {
        Role::Plain if is_simple => return quote!(__rt::support::field(#name, #lsb, #layout)),
        Role::Plain => ("Plain", None),
        Role::Padding => ("Padding", None),
        Role::Tag => ("Tag", fixed),
        Role::MustBe => ("MustBe", fixed),
        Role::Join(parts) => {
            let parts = parts.iter().map(|&part| {
                let Field { name, lsb, width, .. } = &fields[part];
                quote!(__rt::layout::Part { name: #name, lsb: #lsb, width: #width })
            });
            ("Join", Some(quote!(&[#(#parts),*])))
        }
        Role::Part => ("Part", None),
        Role::Member => ("Member", None),
        Role::Fallback => ("Fallback", None),
        Role::Shared => ("Shared", None),
    };
    let (role, payload) = (ident(role), payload.into_iter());
    quote! {
        __rt::layout::Field {
            name: #name,
            aliases: &[#(#aliases),*],
            lsb: #lsb,
            layout: #layout,
            role: __rt::layout::Role::#role #((#payload))*,
        }
    }
}
