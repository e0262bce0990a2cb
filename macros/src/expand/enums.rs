//! An enum, with or without holes.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use super::bits::{Run, Storage, literal, to_limb};
use super::{FieldTypeImpl, Output, derives, docs, ident};
use crate::ast::{Item, Variant};
use crate::number::ones;
use crate::ty::{Ty, primitive};

/// Whether a table decodes the enum. LLVM makes plain arithmetic of a `match` on a few variants
/// or a short run of them, and an indirect jump of others.
fn is_tabled(bits: u32, variants: &[Variant]) -> bool {
    let values = variants.iter().map(|variant| Some(variant.value?.magnitude));
    let Some(values) = values.collect::<Option<Vec<_>>>() else {
        return false;
    };
    let is_short_run =
        values.len() <= 16 && values.iter().all(|&value| value < values.len() as u128);
    bits <= 8 && values.len() > 3 && !is_short_run
}

pub fn expand(item: &Item, variants: &[Variant], broken: bool) -> Output {
    let marked = variants.iter().find(|variant| variant.default.is_some());
    let first = &variants[0].syntax.ident;
    let (mut patterns, mut names, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    for Variant { syntax, value, .. } in variants.iter().filter(|_| !broken) {
        let (variant, name) = (&syntax.ident, syntax.ident.unraw().to_string());
        let known = value.map(|value| literal(value.magnitude as u64));
        let number = known.clone().unwrap_or_else(|| quote!(Self::#variant as u64));
        patterns.push(known.unwrap_or_else(|| quote!(raw if raw as u64 == #number)));
        rows.push(quote!(__rt::layout::Variant { name: #name, value: #number }));
        names.push(variant);
    }
    let mask = ones(item.bits) as u64;
    let has_holes = variants.len() as u128 <= mask.into();
    // A match on the enum's own width folds to nothing; one on `u64` can become a jump table.
    let repr = primitive(item.bits, false);
    let (ident, index) = (&item.ident, quote!((raw & #mask) as usize));
    let is_tabled = !broken && is_tabled(item.bits, variants);
    let from_raw = match has_holes {
        true => quote!(match Self::__variant(raw) {
            ::core::option::Option::Some(variant) => variant,
            ::core::option::Option::None => Self::#first,
        }),
        false if is_tabled => quote!({
            const TABLE: &[#ident; #mask as usize + 1] = &{
                let mut table = [#ident::#first; #mask as usize + 1];
                #(table[#patterns] = #ident::#names;)*
                table
            };
            TABLE[#index]
        }),
        false => {
            quote!(match (raw & #mask) as #repr { #(#patterns => Self::#names,)* _ => Self::#first })
        }
    };
    let variant = match has_holes {
        false => quote!(::core::option::Option::Some(Self::__wrapping_from_raw(raw))),
        true if is_tabled => quote! {
            const TABLE: &[::core::option::Option<#ident>; #mask as usize + 1] = &{
                let mut table = [::core::option::Option::None; #mask as usize + 1];
                #(table[#patterns] = ::core::option::Option::Some(#ident::#names);)*
                table
            };
            TABLE[#index]
        },
        true => quote!(::core::option::Option::Some(match (raw & #mask) as #repr {
            #(#patterns => Self::#names,)*
            _ => return ::core::option::Option::None,
        })),
    };
    let conversions = conversions(item, has_holes);
    let methods = quote! {
        #conversions
        #[doc(hidden)]
        #[inline(always)]
        pub const fn __variant(raw: u64) -> ::core::option::Option<Self> {
            #variant
        }
    };
    let field_type = FieldTypeImpl {
        kind: quote!(__rt::layout::Kind::Enum { variants: &[#(#rows),*] }),
        default: match marked.map(|variant| &variant.syntax.ident) {
            Some(marked) => quote!(Self::#marked),
            None => quote!(Self::__wrapping_from_raw(0)),
        },
        raw: quote!(u64),
        from_raw,
        to_raw: quote!(self as u64),
        is_intact: None,
        own_debug: item.options.custom_debug && !has_holes,
    };
    Output { types: declaration(item, variants, broken), impls: field_type.expand(item, methods) }
}

fn declaration(item: &Item, variants: &[Variant], broken: bool) -> TokenStream {
    let Item { vis, ident, .. } = item;
    // A computed discriminant has the type `isize` unless the user says otherwise.
    let all_known = variants.iter().all(|variant| variant.value.is_some());
    let repr =
        (!item.attrs.has("repr") && all_known).then(|| primitive(item.bits, false)).into_iter();
    let repr = repr.filter(|_| !broken);
    let variants = variants.iter().map(|Variant { syntax, .. }| {
        let (attrs, ident) = (&syntax.attrs, &syntax.ident);
        let value = syntax.discriminant.iter().filter(|_| !broken).map(|(_, value)| value);
        quote!(#(#attrs)* #ident #(= #value)*)
    });
    let (attrs, doc) = (derives::for_scalar(item, false), docs::width(item));
    quote! {
        #attrs #[doc = #doc] #(#[repr(#repr)])*
        #vis enum #ident { #(#variants),* }
    }
}

fn conversions(item: &Item, has_holes: bool) -> TokenStream {
    let number = Ty::unsigned(item.bits, &quote!(__rt));
    let (ty, raw) = (&number.tokens, to_limb(&number, &quote!(bits), &ident("u64")));
    let from_bits = match has_holes {
        true => quote! {
            /// The variant with this number.
            ///
            /// # Errors
            ///
            /// The number, if no variant has it.
            #[inline(always)]
            pub const fn from_bits(bits: #ty) -> ::core::result::Result<Self, #ty> {
                match Self::__variant(#raw) {
                    ::core::option::Option::Some(variant) => ::core::result::Result::Ok(variant),
                    ::core::option::Option::None => ::core::result::Result::Err(bits),
                }
            }
        },
        false => quote! {
            /// The variant with this number.
            #[inline(always)] #[must_use]
            pub const fn from_bits(bits: #ty) -> Self { Self::__wrapping_from_raw(#raw) }
        },
    };
    let to_bits = Storage::new(quote!(self), 64).read(&number, &Run::low(item.bits.into()));
    quote! {
        #from_bits
        /// The variant's number.
        #[inline(always)] #[must_use]
        pub const fn to_bits(self) -> #ty { #to_bits }
    }
}
