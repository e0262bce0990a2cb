//! The value of a field's `#[tag]`, `#[must_be]` or `#[default]`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Lit, UnOp};

use super::bits::encode;
use super::layout;
use crate::ast::Field;
use crate::number::Integer;
use crate::ty::{Shape, is_primitive};

/// Whether `value` gives the field's bits as a number. Otherwise it has the setter's type.
pub fn is_number(field: &Field, value: &Expr) -> bool {
    match field.ty.shape {
        _ if field.fixed().is_some() => true,
        Shape::Array { .. } | Shape::Float { .. } => false,
        Shape::Int { bits, .. } if !is_primitive(bits) => true,
        _ => Integer::of(value).is_some() || is_untyped(value),
    }
}

/// Whether `value` is arithmetic on integer literals that have no suffix.
fn is_untyped(value: &Expr) -> bool {
    use syn::BinOp::{Add, BitAnd, BitOr, BitXor, Div, Mul, Rem, Shl, Shr, Sub};
    match value {
        Expr::Lit(literal) => matches!(&literal.lit, Lit::Int(int) if int.suffix().is_empty()),
        Expr::Group(group) => is_untyped(&group.expr),
        Expr::Paren(paren) => is_untyped(&paren.expr),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Neg(_)) && is_untyped(&unary.expr),
        Expr::Binary(binary) => match binary.op {
            Shl(_) | Shr(_) => is_untyped(&binary.left),
            Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_) | BitAnd(_) | BitOr(_) | BitXor(_) => {
                is_untyped(&binary.left) && is_untyped(&binary.right)
            }
            _ => false,
        },
        _ => false,
    }
}

/// The field's value, if it is a number that only the compiler can compute.
pub fn computed(field: &Field) -> Option<&Expr> {
    field.given().filter(|value| is_number(field, value) && field.literal(value).is_none())
}

/// The word's constant that holds the [`computed`] value of the field at `index`.
pub fn constant_name(index: usize) -> Ident {
    format_ident!("__GIVEN_{index}")
}

/// Whether the field's values go beyond an `i128`. They are then given as a `u128`, which fits.
pub fn is_u128(field: &Field) -> bool {
    matches!(field.ty.shape, Shape::Int { bits: 128, signed: false })
}

/// The declaration of [`constant_name`].
pub fn constant(index: usize, field: &Field) -> Option<TokenStream> {
    let (name, value) = (constant_name(index), computed(field)?);
    let number = number(field, value);
    Some(quote!(const #name: i128 = #number;))
}

fn number(field: &Field, value: &Expr) -> TokenStream {
    if is_u128(field) {
        return quote!(::core::primitive::u128::cast_signed(#value));
    }
    // Left to itself, `1 << 40` would be an `i32`.
    if is_untyped(value) {
        return quote!(#value);
    }
    let (ty, span) = (&field.ty, value.span());
    let typed = match ty.shape {
        Shape::Int { bits, .. } if !is_primitive(bits) => quote!(typed.get() as i128),
        Shape::Named if field.width.at_least() <= 64 => {
            let (raw, layout) = (encode(ty, &quote!(typed)), layout::of(ty));
            quote!(__rt::support::given::number(#raw, #layout))
        }
        _ => return quote_spanned!(span=> (#value) as i128),
    };
    let (ty, other) = (&ty.tokens, Ident::new("other", span));
    let cast = quote_spanned!(span=> #other as i128);
    quote!({
        let value = #value;
        let probe = || __rt::support::given::Probe::<#ty, _>::new(&value).outcome();
        match __rt::support::given::outcome_of(&probe).sort(value) {
            ::core::result::Result::Ok(typed) => #typed,
            ::core::result::Result::Err(#other) => #cast,
        }
    })
}

/// The raw bits of the number `value` of the field at `index`, as a `u128`.
pub fn raw(index: usize, field: &Field, value: &Expr) -> TokenStream {
    let (name, width) = (constant_name(index), &field.width);
    match field.literal(value) {
        // One that doesn't fit has its error already.
        Some(raw) => raw.map_or(quote!(0), |raw| quote!(#raw)),
        None => quote!(__rt::support::limbs::low_bits(Self::#name as u128, #width)),
    }
}
