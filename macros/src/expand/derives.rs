//! The user's derives, and what some of them need to be right on a word's storage.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Meta, Path};

use super::bits::Storage;
use crate::ast::Item;
use crate::attr::is_named;

/// The traits that every type has, whether or not the user derives them.
const AUTOMATIC: [&str; 7] = ["Clone", "Copy", "PartialEq", "Eq", "Hash", "Debug", "Default"];

/// Those of `derives` that the macro doesn't provide, nor `also`.
pub fn extra<'a>(derives: &'a [Path], also: &'a [&str]) -> impl Iterator<Item = &'a Path> {
    let is_extra =
        move |path: &&Path| !AUTOMATIC.iter().chain(also).any(|name| is_named(path, name));
    derives.iter().filter(is_extra)
}

/// The attributes of an enum or a newtype, which derives `Debug` too.
pub fn for_scalar(item: &Item, has_float: bool) -> TokenStream {
    let debug = (!item.options.custom_debug).then(|| quote!(::core::fmt::Debug,));
    let exact = (!has_float).then(|| quote!(::core::cmp::Eq, ::core::hash::Hash,));
    let extra = extra(&item.attrs.derives, &[]);
    attributes(item, quote!(#debug #exact #(#extra),*), item.attrs.other.iter())
}

/// The attributes of a word, and the impls that they call for.
pub fn for_word(item: &Item, storage: &Storage) -> (TokenStream, TokenStream) {
    let (ident, bits) = (&item.ident, item.bits);
    let (mut more, mut impls) = (TokenStream::new(), TokenStream::new());
    if !item.attrs.has("repr") {
        more.extend(quote!(#[repr(transparent)]));
    }
    // A derive would compare the lowest limb first.
    let ordered = storage.limbs > 1 && item.attrs.derive("PartialOrd").is_some();
    if ordered {
        impls.extend(quote! {
            impl ::core::cmp::Ord for #ident {
                fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                    ::core::cmp::Ord::cmp(&self.to_be_bytes(), &other.to_be_bytes())
                }
            }
            impl ::core::cmp::PartialOrd for #ident {
                fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                    ::core::option::Option::Some(::core::cmp::Ord::cmp(self, other))
                }
            }
        });
    }
    // A derive would accept bits above the width.
    let checked = !item.fills_storage()
        && item.attrs.derive("Deserialize").is_some()
        && !item.attrs.other.iter().any(|attr| serde_options(attr).contains("from ="));
    if checked {
        let (ty, last, used) =
            (storage.ty(), storage.at(quote!(raw)).limb(storage.limbs - 1), bits % 64);
        let name = ty.to_string();
        more.extend(quote!(#[serde(try_from = #name, into = #name)]));
        impls.extend(quote! {
            #[doc(hidden)]
            impl ::core::convert::TryFrom<#ty> for #ident {
                type Error = __rt::BytesError;
                fn try_from(raw: #ty) -> ::core::result::Result<Self, __rt::BytesError> {
                    match #last >> #used {
                        0 => ::core::result::Result::Ok(Self(raw)),
                        _ => ::core::result::Result::Err(__rt::BytesError::ExcessBits { offset: 0, bits: #bits }),
                    }
                }
            }
            #[doc(hidden)]
            impl ::core::convert::From<#ident> for #ty {
                fn from(word: #ident) -> Self { word.0 }
            }
        });
    }
    let extra = extra(&item.attrs.derives, if ordered { &["PartialOrd", "Ord"] } else { &[] });
    // `try_from` and `into` are transparent already, and serde refuses to have both.
    let other =
        item.attrs.other.iter().filter(|attr| !checked || serde_options(attr) != "transparent");
    let attrs = attributes(item, quote!(::core::cmp::Eq, ::core::hash::Hash, #(#extra),*), other);
    (quote!(#attrs #more), impls)
}

fn serde_options(attr: &Attribute) -> String {
    match &attr.meta {
        Meta::List(list) if list.path.is_ident("serde") => list.tokens.to_string(),
        _ => String::new(),
    }
}

fn attributes<'a>(
    item: &Item,
    derives: TokenStream,
    other: impl Iterator<Item = &'a Attribute>,
) -> TokenStream {
    let (docs, inherited) = (&item.attrs.docs, &item.attrs.inherited);
    quote! {
        #(#docs)*
        #[derive(::core::cmp::PartialEq, #derives)]
        #(#inherited)*
        #(#other)*
    }
}
