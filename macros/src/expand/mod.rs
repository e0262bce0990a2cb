//! The generated code.
//!
//! Types stand where the item stood. Impls and checks go into an anonymous constant, in which
//! `__rt` names the runtime crate.

mod bits;
mod checks;
mod derives;
mod docs;
mod enums;
mod given;
mod layout;
mod scalar;
mod specifier;
mod structs;
mod unions;
mod word;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

use crate::ast::{Body, Item};

/// The two halves of an expansion.
#[derive(Default)]
struct Output {
    types: TokenStream,
    impls: TokenStream,
}

/// A broken item gets all its names and signatures, but no real code.
pub fn item(item: &Item) -> TokenStream {
    let broken = item.is_broken();
    let Output { types, impls } = match &item.body {
        Body::Struct { fields, .. } => structs::expand(&word::Word::new(item, fields, broken)),
        Body::Union { fields } => unions::expand(&word::Word::new(item, fields, broken)),
        Body::Enum { variants } => enums::expand(item, variants, broken),
        Body::Newtype { field, ty } => scalar::newtype(item, field, ty, broken),
        Body::Custom(input) => scalar::custom(item, input),
        Body::Refused(input) => return input.to_token_stream(),
    };
    let (krate, specifier) = (&item.options.krate, specifier::expand(item));
    let checks = checks::expand(item);
    let quiet = broken.then(|| quote!(, warnings));
    quote! {
        #types
        #[allow(arithmetic_overflow, dead_code, deprecated, non_snake_case, unused_braces, unused_imports, unused_parens, clippy::all, clippy::pedantic #quiet)]
        const _: () = {
            use #krate as __rt;
            #impls
            #specifier
            #checks
        };
    }
}

/// What every kind of item tells the runtime about itself.
struct FieldTypeImpl {
    /// A `Kind`.
    kind: TokenStream,
    default: TokenStream,
    /// `u64`, or `[u64; N]`.
    raw: TokenStream,
    /// From `raw`, which may have bits set above the width.
    from_raw: TokenStream,
    /// From `self`.
    to_raw: TokenStream,
    /// From `self` and `padding`, if it can be false.
    is_intact: Option<TokenStream>,
    /// Whether layouts print the type through its `Debug`.
    own_debug: bool,
}

impl FieldTypeImpl {
    /// The impls, with `methods` in the inherent one.
    fn expand(self, item: &Item, methods: TokenStream) -> TokenStream {
        let Self { kind, default, raw, from_raw, to_raw, is_intact, own_debug } = self;
        let Item { ident, name, bits, .. } = item;
        let aliases = &item.attrs.aliases;
        let debug = match own_debug && item.bits <= 64 {
            true => {
                quote!(Some(|raw, f| ::core::fmt::Debug::fmt(&Self::__wrapping_from_raw(raw), f)))
            }
            false => quote!(None),
        };
        // The compiler reports a repeated error once, and skips the checks of other types that
        // need a constant with an error in it.
        let layout = item.error.clone().unwrap_or_else(|| {
            quote!(&__rt::Layout {
                name: #name,
                aliases: &[#(#aliases),*],
                bits: #bits,
                kind: #kind,
                debug: ::core::option::Option::#debug,
            })
        });
        let width = item.options.bits.map_or_else(|| layout.clone(), |_| quote!(#bits));
        let is_intact = is_intact.map(|body| {
            quote! {
                #[inline(always)]
                fn __is_intact(self, padding: bool) -> bool { #body }
            }
        });
        let automatic = item.options.custom.is_none().then(|| {
            quote! {
                __rt::put_your_derive_below_gpu_instr!(Clone for #ident);
                __rt::put_your_derive_below_gpu_instr!(Default for #ident);
            }
        });
        quote! {
            impl #ident {
                /// The width in bits.
                pub const BITS: u32 = #bits;
                /// Where the bits are and what they mean.
                pub const LAYOUT: &'static __rt::Layout = __rt::support::layout_of::<Self>();

                #methods

                #[doc(hidden)]
                #[inline(always)]
                pub const fn __wrapping_from_raw(raw: #raw) -> Self { #from_raw }

                #[doc(hidden)]
                #[inline(always)]
                pub const fn __to_raw(self) -> #raw { #to_raw }
            }

            impl __rt::FieldType for #ident {
                const BITS: u32 = #width;
                const LAYOUT: &'static __rt::Layout = #layout;
                const DEFAULT: Self = #default;
                type Raw = #raw;
                type Codec = Self;
                #is_intact
            }

            #automatic
        }
    }
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}
