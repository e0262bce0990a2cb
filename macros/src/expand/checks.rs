//! The checks that need other types' widths. Each is a constant of its own, so that all fail at
//! once, and has the span of the tokens that it is about.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{given, layout};
use crate::ast::{Body, Field, Item, Role};
use crate::number::Count;
use crate::position::{Anchor, joined_width};
use crate::ty::{Shape, Ty, int_name, is_primitive};

#[derive(Default)]
struct Checks {
    constants: TokenStream,
    /// Types that are ill-formed if a name such as `u11` stands for another type.
    guards: TokenStream,
    seen: Vec<String>,
}

pub fn expand(item: &Item) -> TokenStream {
    let mut checks = Checks::default();
    match &item.body {
        Body::Struct { fields, anchors } => {
            anchors.iter().for_each(|anchor| checks.anchor(item, anchor));
            (0..fields.len()).for_each(|index| checks.field(item, fields, index));
        }
        Body::Union { fields } => {
            (0..fields.len()).for_each(|index| checks.field(item, fields, index))
        }
        Body::Enum { variants } => {
            for variant in variants.iter().filter(|variant| variant.value.is_none()) {
                let (name, variant, bits) = (&item.ident, &variant.syntax.ident, item.bits);
                let what = format!("`{variant}`");
                checks.add(
                    variant.span(),
                    "fits",
                    quote!(#what, #name::#variant as i128, #bits, false),
                );
            }
        }
        Body::Newtype { ty, .. } => {
            checks.ty(ty);
            checks.width(&format!("the field of {}", item.name), ty, &item.bits.into(), ty.span);
        }
        Body::Custom(_) | Body::Refused(_) => {}
    }
    let Checks { constants, guards, .. } = checks;
    let guards = (!guards.is_empty()).then(|| quote!(struct __Guards(#guards);));
    let constants = item.options.bits.map(|_| constants);
    quote!(#constants #guards)
}

impl Checks {
    fn add(&mut self, span: Span, function: &str, args: TokenStream) {
        let function = syn::Ident::new(function, span);
        let call = quote_spanned!(span=> __rt::support::check::#function(#args));
        self.constants.extend(quote!(const _: () = #call;));
    }

    fn anchor(&mut self, item: &Item, Anchor { field, stated, found, total }: &Anchor) {
        let (function, name) = match field {
            Some(field) => ("position", format!("`{field}`")),
            None => ("covered", item.name.clone()),
        };
        let declared = stated.value;
        self.add(stated.span, function, quote!(#name, #found, #total, #declared));
    }

    fn width(&mut self, what: &str, ty: &Ty, declared: &Count, span: Span) {
        let found = ty.width();
        if found.get().is_none() || declared.get().is_none() {
            self.add(span, "width", quote!(#what, #found, #declared));
        }
    }

    fn field(&mut self, item: &Item, fields: &[Field], index: usize) {
        let field @ Field { name, ty, .. } = &fields[index];
        // A hole matters only to code that reads the field.
        if field.has_getter() || field.is_member() || !ty.scalar().is_named() {
            self.ty(ty);
        }
        if field.is_member() {
            self.width(&format!("member `{name}` of {}", item.name), ty, &field.width, ty.span);
        } else if let Some(stated) = field.attrs.bits {
            self.width(&format!("the type of `{name}`"), ty, &field.width, stated.span);
        }
        match &field.role {
            Role::Join(parts) if !parts.is_empty() => {
                let sum = joined_width(fields, parts);
                self.width(&format!("to hold its parts, `{name}`"), ty, &sum, ty.span);
                if sum.get().is_none() {
                    self.add(ty.span, "join", quote!(#sum));
                }
            }
            Role::Shared => {
                let union = &item.ident;
                self.add(field.ident.span(), "shared", quote!(#union::LAYOUT, #index));
            }
            _ => {}
        }
        if let Some(value) = given::computed(field).filter(|_| !given::is_u128(field)) {
            let (word, number) = (&item.ident, given::constant_name(index));
            let (what, layout) = (format!("the value of `{name}`"), layout::of(ty));
            self.add(
                value.span(),
                "fits",
                quote!(#what, #word::#number, #layout.bits, #layout.is_signed()),
            );
        }
    }

    fn ty(&mut self, ty: &Ty) {
        let ty = ty.scalar();
        let (written, name) = (&ty.written, &ty.text);
        if self.seen.contains(name) {
            return;
        }
        match &ty.shape {
            Shape::Named => self.add(ty.span, "no_holes", ty.item("LAYOUT")),
            Shape::Fallible { ok, raw } => {
                self.ty(raw);
                let what = format!("to go with `{}`, `{}`", raw.text, ok.text);
                self.width(&what, ok, &raw.width(), ok.span);
            }
            &Shape::Int { bits, signed } => {
                let name = int_name(bits, signed);
                let assumed = if is_primitive(bits) {
                    quote!(::core::primitive::#name)
                } else {
                    quote!(__rt::#name)
                };
                self.guards.extend(
                    quote_spanned!(ty.span=> __rt::support::check::Guard<#written, #assumed>,),
                );
            }
            Shape::Bool | Shape::Float { .. } | Shape::Array { .. } => {}
        }
        self.seen.push(name.clone());
    }
}
