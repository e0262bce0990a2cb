//! A struct: its first value, its fixed bits and its twin.

use proc_macro2::TokenStream;
use quote::quote;

use super::bits::{Write, literal};
use super::word::{Parts, Word};
use super::{Output, derives, docs, given};
use crate::ast::{Field, Item, Role};
use crate::attr::Passed;
use crate::ty::{Shape, Ty};

pub fn expand(word: &Word<'_>) -> Output {
    let fields = word.layout_fields();
    let (methods, beside) = twin(word);
    word.expand(Parts {
        kind: quote!(__rt::layout::Kind::Struct { fields: #fields }),
        default: initial(word, |_| true),
        is_intact: is_intact(word),
        methods,
        beside,
    })
}

/// The value that a type has in a new word, unless all its bits are zero.
pub fn default_of(ty: &Ty) -> Option<TokenStream> {
    match &ty.shape {
        Shape::Bool | Shape::Int { .. } | Shape::Float { .. } => None,
        Shape::Fallible { ok, .. } => {
            default_of(ok).map(|ok| quote!(::core::result::Result::Ok(#ok)))
        }
        Shape::Array { element, len_tokens, .. } => {
            default_of(element).map(|element| quote!([#element; #len_tokens]))
        }
        Shape::Named => Some(ty.item("DEFAULT")),
    }
}

/// The storage of a new word, as far as the fields that `include` accepts go.
fn initial(word: &Word<'_>, include: fn(&Field) -> bool) -> TokenStream {
    let (mut known, mut statements) = (vec![0; word.own.limbs], TokenStream::new());
    let mut fields = Vec::from_iter(word.fields.iter().enumerate());
    fields.retain(|(_, field)| !word.broken && include(field));
    // A join's default wins over those of its parts.
    fields.sort_by_key(|(_, field)| field.is_join());
    for (index, field) in fields {
        let (given, mut writes) = (field.given(), Vec::new());
        let raw = given.and_then(|value| field.literal(value)?.ok());
        match (given, raw, field.lsb.get()) {
            (_, Some(raw), Some(lsb)) if !field.is_join() => {
                for bit in (0..128).filter(|bit| raw >> bit & 1 != 0).map(|bit| lsb + bit) {
                    known[bit as usize / 64] |= 1 << (bit % 64);
                }
            }
            (Some(value), ..) if given::is_number(field, value) => {
                write_number(word, index, &given::raw(index, field, value), &mut writes);
            }
            (Some(value), ..) => {
                let ty = field.ty.input();
                let tokens = &ty.tokens;
                statements.extend(quote!(let value: #tokens = #value;));
                word.write(&word.local, index, ty, &quote!(value), &mut writes);
            }
            (None, ..) => {
                let Some(value) = default_of(&field.ty).filter(|_| field.in_twin()) else {
                    continue;
                };
                let tokens = &field.ty.tokens;
                statements.extend(quote!(let value: #tokens = #value;));
                word.write(&word.local, index, &field.ty, &quote!(value), &mut writes);
            }
        }
        statements.extend(word.local.statements(writes));
    }
    let statements = (!statements.is_empty()).then_some(Write::Statement(statements));
    word.local.build(|index| Some(literal(known[index])), Vec::from_iter(statements))
}

/// Writes `raw`, a `u128`.
fn write_number(word: &Word<'_>, index: usize, raw: &TokenStream, out: &mut Vec<Write>) {
    if word.own.limbs == 1 || word.fields[index].is_join() {
        let ty = Ty::unsigned(64, &quote!(__rt));
        return word.write(&word.local, index, &ty, &quote!((#raw as u64)), out);
    }
    let (place, run) = (&word.local.place, word.run(index));
    let (lsb, width) = (run.lsb, run.width);
    out.push(Write::Statement(quote!(__rt::support::limbs::put(&mut #place, #lsb, #width, #raw);)));
}

/// Whether `value`, of type `ty`, has its padding or `must_be` fields intact, if it can have any.
pub fn nested_is_intact(ty: &Ty, value: TokenStream) -> Option<TokenStream> {
    match &ty.shape {
        Shape::Named => Some(quote!(__rt::FieldType::__is_intact(#value, padding))),
        Shape::Array { element, .. } => {
            let each = nested_is_intact(element, quote!(*element))?;
            Some(quote!(::core::iter::Iterator::all(&mut (#value).iter(), |element| #each)))
        }
        _ => None,
    }
}

fn is_intact(word: &Word<'_>) -> Option<TokenStream> {
    let plain = word.fields.iter().enumerate().filter(|(_, field)| field.role == Role::Plain);
    let nested = plain.filter(|(_, field)| field.ty.scalar().is_named());
    let mut tests = Vec::from_iter(
        nested.filter_map(|(index, field)| nested_is_intact(&field.ty, word.read(index))),
    );
    if word.fields.iter().any(|field| matches!(field.role, Role::Padding | Role::MustBe)) {
        let (limbs, new) = (word.own.array(), word.own.at(quote!(Self::new().0)).array());
        tests.push(quote!(__rt::support::is_as_new::<Self, _>(#limbs, #new, padding)));
    }
    (!tests.is_empty()).then(|| quote!(#(#tests)&*))
}

/// The methods that lead to and from the twin, and the twin.
fn twin(word: &Word<'_>) -> (TokenStream, Output) {
    let item @ Item { vis, ident, .. } = word.item;
    let twin = item.sibling("Fields");
    let (mut declarations, mut reads, mut writes) = (Vec::new(), Vec::new(), Vec::new());
    for (index, field) in word.fields.iter().enumerate().filter(|(_, field)| field.in_twin()) {
        let Field { vis, ident, ty, .. } = field;
        let (tokens, Passed { inherited, other, .. }) = (&ty.tokens, &field.attrs.passed);
        let (doc, value) = (docs::twin_field(item, field), word.read(index));
        declarations.push(quote!(#[doc = #doc] #(#inherited)* #(#other)* #vis #ident: #tokens));
        reads.push(quote!(#ident: #value));
        word.write(&word.local, index, ty, &quote!(fields.#ident), &mut writes);
    }
    let is_fixed = |field: &Field| matches!(field.role, Role::Tag | Role::MustBe | Role::Padding);
    let fixed = word.fields.iter().any(is_fixed).then(|| initial(word, is_fixed));
    let constant = word.own.at(quote!(Self::__FIXED));
    let storage = word.local.build(|index| fixed.as_ref().map(|_| constant.limb(index)), writes);
    let (fixed, storage_type) = (fixed.into_iter(), word.own.ty());
    let fixed = fixed.map(|fixed| quote!(const __FIXED: #storage_type = #fixed;));
    let methods = quote! {
        #(#fixed)*
        /// The word with these fields. Its tags, `must_be` fields and padding are as in a new word.
        #[inline(always)] #[must_use]
        pub const fn from_fields(fields: #twin) -> Self { Self(#storage) }
        /// Every field but the tags, `must_be` fields and padding.
        #[inline(always)] #[must_use]
        pub const fn to_fields(self) -> #twin { #twin { #(#reads),* } }
    };
    let (doc, name, inherited) = (docs::twin(item), twin.to_string(), &item.attrs.inherited);
    let derives = Vec::from_iter(derives::extra(&item.options.fields_derive, &[]));
    let derives = (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]));
    let types = quote! {
        #[doc = #doc]
        #derives
        #(#inherited)*
        #[allow(dead_code, deprecated, clippy::all, clippy::pedantic)]
        #vis struct #twin { #(#declarations),* }
    };
    // Written out, these cost the compiler the same for any number of fields.
    let impls = quote! {
        impl ::core::marker::Copy for #twin {}
        impl ::core::clone::Clone for #twin {
            #[inline]
            fn clone(&self) -> Self { *self }
        }
        impl ::core::cmp::Eq for #twin {}
        impl ::core::cmp::PartialEq for #twin {
            #[inline]
            fn eq(&self, other: &Self) -> bool { #ident::from_fields(*self) == #ident::from_fields(*other) }
        }
        impl ::core::default::Default for #twin {
            #[inline]
            fn default() -> Self { #ident::new().to_fields() }
        }
        impl ::core::fmt::Debug for #twin {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __rt::support::debug_twin(#ident::from_fields(*self), #name, f)
            }
        }
        impl ::core::convert::From<#twin> for #ident {
            #[inline(always)]
            fn from(fields: #twin) -> Self { Self::from_fields(fields) }
        }
        impl ::core::convert::From<#ident> for #twin {
            #[inline(always)]
            fn from(word: #ident) -> Self { word.to_fields() }
        }
    };
    (methods, Output { types, impls })
}
