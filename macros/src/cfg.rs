//! `#[cfg]` and `#[cfg_attr]` on fields and variants.
//!
//! A macro can't evaluate a predicate, so it emits the item twice, under `cfg(p)` and under
//! `cfg(not(p))`. The compiler drops one and calls the macro on the other.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Fields, Meta, Token};

/// Both forms of `input`, if it has a predicate.
pub fn split(input: &DeriveInput, krate: &TokenStream, args: &TokenStream) -> Option<TokenStream> {
    let first = |attrs: &[Attribute]| attrs.iter().find_map(condition);
    let (predicate, _) = match &input.data {
        Data::Struct(data) => data.fields.iter().find_map(|field| first(&field.attrs)),
        Data::Union(data) => data.fields.named.iter().find_map(|field| first(&field.attrs)),
        Data::Enum(data) => data.variants.iter().find_map(|variant| first(&variant.attrs)),
    }?;
    let [yes, no] = [true, false].map(|holds| assume(input.clone(), &predicate.to_string(), holds));
    Some(quote! {
        #[cfg(#predicate)] #[#krate::gpu_instr(#args)] #yes
        #[cfg(not(#predicate))] #[#krate::gpu_instr(#args)] #no
    })
}

/// The predicate of a `cfg`, or that of a `cfg_attr` with its attributes.
fn condition(attr: &Attribute) -> Option<(TokenStream, Option<Punctuated<Meta, Token![,]>>)> {
    let Meta::List(list) = &attr.meta else {
        return None;
    };
    let name = list.path.get_ident()?.to_string();
    if name != "cfg" && name != "cfg_attr" {
        return None;
    }
    let mut tokens = list.tokens.clone().into_iter();
    let is_comma = |token: &_| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    let predicate = tokens.by_ref().take_while(|token| !is_comma(token)).collect();
    if name == "cfg" {
        return Some((predicate, None));
    }
    let attrs = Punctuated::parse_terminated.parse2(tokens.collect()).ok()?;
    Some((predicate, Some(attrs)))
}

fn assume(mut input: DeriveInput, predicate: &str, holds: bool) -> DeriveInput {
    let stays = |attrs: &mut Vec<Attribute>| {
        let mut stays = true;
        for attr in std::mem::take(attrs) {
            match condition(&attr).filter(|(found, _)| found.to_string() == predicate) {
                None => attrs.push(attr),
                Some((_, None)) => stays = holds,
                Some((_, Some(metas))) if holds => {
                    attrs.extend(metas.into_iter().map(|meta| Attribute { meta, ..attr.clone() }));
                }
                Some(_) => {}
            }
        }
        stays
    };
    match &mut input.data {
        Data::Struct(data) => match &mut data.fields {
            Fields::Named(fields) => retain(&mut fields.named, |f| stays(&mut f.attrs)),
            Fields::Unnamed(fields) => retain(&mut fields.unnamed, |f| stays(&mut f.attrs)),
            Fields::Unit => {}
        },
        Data::Union(data) => retain(&mut data.fields.named, |f| stays(&mut f.attrs)),
        Data::Enum(data) => retain(&mut data.variants, |variant| stays(&mut variant.attrs)),
    }
    input
}

fn retain<T>(list: &mut Punctuated<T, Token![,]>, stays: impl Fn(&mut T) -> bool) {
    let items = std::mem::take(list).into_iter();
    list.extend(items.filter_map(|mut item| stays(&mut item).then_some(item)));
}
