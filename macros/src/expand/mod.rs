//! The generated code.
//!
//! Types stand where the item stood. Impls and checks go into an anonymous constant, in which
//! `__rt` names the runtime crate.

mod bits;
mod checks;
mod docs;
mod enums;
mod layout;
mod scalar;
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

/// If the item is `broken`, it gets all its names and signatures, but no checks and no real code.
pub fn item(item: &Item, broken: bool) -> TokenStream {
    let Output { types, impls } = match &item.body {
        Body::Struct { fields, .. } => structs::expand(&word::Word::new(item, fields, broken)),
        Body::Union { fields } => unions::expand(&word::Word::new(item, fields, broken)),
        Body::Enum { variants } => enums::expand(item, variants, broken),
        Body::Newtype { field, ty } => scalar::newtype(item, field, ty, broken),
        Body::Custom(input) => scalar::custom(item, input),
        Body::Refused(input) => return input.to_token_stream(),
    };
    let krate = &item.options.krate;
    let (checks, quiet) = match broken {
        true => (
            quote!(),
            quote!(, warnings, arithmetic_overflow, overflowing_literals),
        ),
        false => (checks::expand(item), quote!()),
    };
    quote! {
        #types
        #[allow(dead_code, deprecated, non_snake_case, unused_parens, clippy::all, clippy::pedantic #quiet)]
        const _: () = {
            use #krate as __rt;
            #impls
            #checks
        };
    }
}

/// The attributes of the type: those of the user, and the derives that every type has.
///
/// The macro writes `Default` itself, and `Debug` unless `derive_debug`.
fn type_attrs(item: &Item, derive_debug: bool) -> TokenStream {
    let attrs = &item.attrs;
    let automatic = [
        "Clone",
        "Copy",
        "PartialEq",
        "Eq",
        "Hash",
        "Debug",
        "Default",
    ];
    let is_extra = |path: &&syn::Path| {
        path.segments
            .last()
            .is_none_or(|last| !automatic.iter().any(|name| last.ident == name))
    };
    let extra = attrs.derives.iter().filter(is_extra);
    let debug = (derive_debug && !item.options.custom_debug).then(|| quote!(::core::fmt::Debug,));
    let (docs, inherited, other) = (&attrs.docs, &attrs.inherited, &attrs.other);
    quote! {
        #(#docs)*
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq,
            ::core::hash::Hash, #debug #(#extra),*
        )]
        #(#inherited)*
        #(#other)*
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
        let Self {
            kind,
            default,
            raw,
            from_raw,
            to_raw,
            is_intact,
            own_debug,
        } = self;
        let Item {
            ident, name, bits, ..
        } = item;
        let aliases = &item.attrs.aliases;
        let debug = match own_debug && item.bits <= 64 {
            true => quote!(Some(|raw, f| ::core::fmt::Debug::fmt(
                &Self::__wrapping_from_raw(raw),
                f
            ))),
            false => quote!(None),
        };
        let is_intact = is_intact.map(|body| {
            quote! {
                #[inline(always)]
                fn __is_intact(self, padding: bool) -> bool { #body }
            }
        });
        let default_impl = item.options.custom.is_none().then(|| {
            quote! {
                impl ::core::default::Default for #ident {
                    #[inline]
                    fn default() -> Self { <Self as __rt::FieldType>::DEFAULT }
                }
            }
        });
        quote! {
            impl #ident {
                /// The width in bits.
                pub const BITS: u32 = #bits;
                /// Where the bits are and what they mean.
                pub const LAYOUT: &'static __rt::Layout = &__rt::Layout {
                    name: #name,
                    aliases: &[#(#aliases),*],
                    bits: #bits,
                    kind: #kind,
                    debug: ::core::option::Option::#debug,
                };

                #methods

                #[doc(hidden)]
                #[inline(always)]
                pub const fn __wrapping_from_raw(raw: #raw) -> Self { #from_raw }

                #[doc(hidden)]
                #[inline(always)]
                pub const fn __to_raw(self) -> #raw { #to_raw }
            }

            impl __rt::FieldType for #ident {
                const BITS: u32 = #bits;
                const LAYOUT: &'static __rt::Layout = Self::LAYOUT;
                const DEFAULT: Self = #default;
                type Raw = #raw;
                type Codec = Self;
                #is_intact
            }

            #default_impl
        }
    }
}

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}
