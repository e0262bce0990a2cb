//! The entries of a `LAYOUT` constant.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

use super::ident;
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

/// A tag or `must_be` value as an `i128`. It may be an integer, a `bool` or a variant.
pub fn number(value: &Expr) -> TokenStream {
    quote_spanned!(value.span()=> (#value) as i128)
}

/// The raw bits of a field's fixed value, as a `u128`.
pub fn raw(field: &Field, value: &Expr) -> TokenStream {
    match (field.literal(value), number(value), &field.width) {
        (Some(Ok(raw)), ..) => quote!(#raw),
        (_, number, width) => quote!(__rt::support::limbs::low_bits(#number as u128, #width)),
    }
}

pub fn field(fields: &[Field], field: &Field) -> TokenStream {
    let (name, lsb, aliases) = (&field.name, &field.lsb, &field.attrs.passed.aliases);
    let is_simple = field.role == Role::Plain && aliases.is_empty();
    let layout = match field.ty.shape {
        Shape::Bool if is_simple => return quote!(__rt::support::flag(#name, #lsb)),
        Shape::Int {
            bits,
            signed: false,
        } if is_simple => {
            return quote!(__rt::support::unsigned(#name, #lsb, #bits));
        }
        _ => of(&field.ty),
    };
    let (role, payload) = match &field.role {
        Role::Plain if is_simple => return quote!(__rt::support::field(#name, #lsb, #layout)),
        Role::Plain => ("Plain", None),
        Role::Padding => ("Padding", None),
        Role::Tag => ("Tag", field.fixed().map(|value| raw(field, value))),
        Role::MustBe => ("MustBe", field.fixed().map(|value| raw(field, value))),
        Role::Join(parts) => {
            let parts = parts.iter().map(|&part| {
                let Field {
                    name, lsb, width, ..
                } = &fields[part];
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
