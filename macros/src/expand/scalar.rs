//! A user's own type as a field: a newtype, or a `custom` type with its own conversions.

use quote::{quote, quote_spanned};
use syn::DeriveInput;

use super::bits::{Run, Storage, to_limb};
use super::structs::{default_of, nested_is_intact};
use super::{FieldTypeImpl, Output, derives, docs, ident, layout};
use crate::ast::Item;
use crate::ty::{Shape, Ty};

pub fn newtype(item: &Item, field: &syn::Field, inner: &Ty, broken: bool) -> Output {
    let (raw, run) = (Storage::new(quote!(raw), 64), Run::low(item.bits.into()));
    let mut writes = Vec::new();
    raw.write(inner, &run, &quote!(self.0), &mut writes);
    let (from_raw, to_raw) = match broken {
        true => (quote!(loop {}), quote!(0)),
        false => (raw.read(inner, &run), raw.build(|_| None, writes)),
    };
    let number = Ty::unsigned(item.bits, &quote!(__rt));
    let (ty, from_bits) = (&number.tokens, to_limb(&number, &quote!(bits), &ident("u64")));
    let to_bits = raw.at(quote!(self.__to_raw())).read(&number, &run);
    let methods = quote! {
        /// The value with these bits.
        #[inline(always)] #[must_use]
        pub const fn from_bits(bits: #ty) -> Self { Self::__wrapping_from_raw(#from_bits) }
        /// The value's bits.
        #[inline(always)] #[must_use]
        pub const fn to_bits(self) -> #ty { #to_bits }
    };
    let layout = layout::of(inner);
    let field_type = FieldTypeImpl {
        kind: match inner.shape {
            // Unlike its enum, a `Result` has no holes.
            Shape::Fallible { .. } => quote!(__rt::layout::Kind::Unsigned),
            _ => quote!((#layout).kind),
        },
        default: default_of(inner)
            .map_or(quote!(Self::__wrapping_from_raw(0)), |value| quote!(Self(#value))),
        raw: quote!(u64),
        from_raw: quote!(Self(#from_raw)),
        to_raw,
        is_intact: nested_is_intact(inner, quote!(self.0)),
        own_debug: true,
    };
    let (Item { vis, ident, .. }, attrs, doc) =
        (item, derives::for_scalar(item, inner.has_float()), docs::width(item));
    let (field_attrs, field_vis, inner) = (&field.attrs, &field.vis, &inner.tokens);
    Output {
        types: quote!(#attrs #[doc = #doc] #vis struct #ident(#(#field_attrs)* #field_vis #inner);),
        impls: field_type.expand(item, methods),
    }
}

pub fn custom(item: &Item, input: &DeriveInput) -> Output {
    let (number, span) = (Ty::unsigned(item.bits, &quote!(__rt)), item.ident.span());
    let (name, ty) = (&item.ident, &number.tokens);
    let bits = Storage::new(quote!(raw), 64).read(&number, &Run::low(item.bits.into()));
    let (from_bits, to_bits) =
        (quote_spanned!(span=> #name::from_bits), quote_spanned!(span=> #name::to_bits));
    let raw = to_limb(&number, &quote!(bits), &ident("u64"));
    let field_type = FieldTypeImpl {
        kind: quote!(__rt::layout::Kind::Unsigned),
        default: quote!(Self::__wrapping_from_raw(0)),
        raw: quote!(u64),
        from_raw: quote!(#from_bits(#bits)),
        to_raw: quote!(let bits: #ty = #to_bits(self); #raw),
        is_intact: None,
        own_debug: true,
    };
    Output { types: quote!(#input), impls: field_type.expand(item, quote!()) }
}
