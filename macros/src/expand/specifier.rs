//! With the feature `modular-bitfield`, every type of up to 128 bits is a `Specifier`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::ast::{Body, Item};
use crate::ty::primitive;

pub fn expand(item: &Item) -> Option<TokenStream> {
    if !cfg!(feature = "modular-bitfield") || item.bits > 128 {
        return None;
    }
    let (ident, bits, bytes) = (&item.ident, item.bits, primitive(item.bits, false));
    let (from, to) = match bits {
        ..=64 => (quote!(bytes as u64), quote!(value.__to_raw() as #bytes)),
        _ => (
            quote!(__rt::support::limbs::split(bytes)),
            quote!(__rt::support::limbs::join(value.__to_raw())),
        ),
    };
    let value = match item.body {
        Body::Enum { .. } => quote!(Self::__variant(#from)),
        _ => quote!(::core::option::Option::Some(Self::__wrapping_from_raw(#from))),
    };
    let (specifier, error) = (
        quote!(__rt::support::modular_bitfield::Specifier),
        quote!(__rt::support::modular_bitfield::error),
    );
    Some(quote! {
        impl #specifier for #ident {
            const BITS: usize = #bits as usize;
            type Bytes = #bytes;
            type InOut = Self;
            #[inline]
            fn into_bytes(value: Self) -> ::core::result::Result<#bytes, #error::OutOfBounds> {
                ::core::result::Result::Ok(#to)
            }
            #[inline]
            fn from_bytes(bytes: #bytes) -> ::core::result::Result<Self, #error::InvalidBitPattern<#bytes>> {
                #value.filter(|_| bytes.unbounded_shr(#bits) == 0).ok_or(#error::InvalidBitPattern::new(bytes))
            }
        }
    })
}
