//! What the macro can tell about a field's type from its name.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericArgument, PathArguments, Type, TypePath};

use crate::errors::Errors;
use crate::number::{Count, Integer};

pub struct Ty {
    pub shape: Shape,
    /// The type as the user wrote it.
    pub written: TokenStream,
    /// The same, for messages and docs.
    pub text: String,
    /// The type in generated code. Built-in names are spelled out, so that a local type of the
    /// same name gives one error, from its guard.
    pub tokens: TokenStream,
    pub span: Span,
    /// Whether this stands in for a type that was refused.
    pub faulty: bool,
}

pub enum Shape {
    Bool,
    Int {
        bits: u32,
        signed: bool,
    },
    Float {
        bits: u32,
    },
    /// `Result<Enum, uN>`.
    Fallible {
        ok: Box<Ty>,
        raw: Box<Ty>,
    },
    Array {
        element: Box<Ty>,
        len: Count,
        len_tokens: TokenStream,
    },
    /// Anything else, which has to be a `FieldType`.
    Named,
}

impl Ty {
    pub fn parse(ty: &Type, krate: &TokenStream, errors: &mut Errors) -> Self {
        let (shape, span) = match ty {
            Type::Group(group) => return Self::parse(&group.elem, krate, errors),
            Type::Paren(paren) => return Self::parse(&paren.elem, krate, errors),
            Type::Path(path) => {
                let last = path.path.segments.last();
                let span = last.map_or_else(Span::call_site, |last| last.ident.span());
                let Some(shape) = path_shape(path, krate, errors) else {
                    return Self::faulty(krate);
                };
                (shape, span)
            }
            Type::Array(array) => {
                let len_tokens = array.len.to_token_stream();
                let len = match Integer::of(&array.len) {
                    Some(len) => u32::try_from(len.magnitude).unwrap_or(u32::MAX).into(),
                    None => Count::expr(quote!(((#len_tokens) as u32))),
                };
                if len.get() == Some(0) {
                    errors.on(&array.len, "a field needs at least one bit; remove this array");
                    return Self::faulty(krate);
                }
                let element = Box::new(Self::parse(&array.elem, krate, errors));
                (Shape::Array { element, len, len_tokens }, ty.span())
            }
            Type::Macro(_) => (Shape::Named, ty.span()),
            _ => {
                let allowed = "`bool`, `uN`, `iN`, a float, an array or a #[gpu_instr] type";
                errors.on(ty, format!("this can't be a field; use {allowed}"));
                return Self::faulty(krate);
            }
        };
        Self::new(shape, ty.to_token_stream(), span, krate)
    }

    fn faulty(krate: &TokenStream) -> Self {
        Self { faulty: true, ..Self::unsigned(1, krate) }
    }

    /// The `uN` of this width.
    pub fn unsigned(bits: u32, krate: &TokenStream) -> Self {
        let name = int_name(bits, false).into_token_stream();
        let mut ty = Self::new(Shape::Int { bits, signed: false }, name, Span::call_site(), krate);
        ty.written = ty.tokens.clone();
        ty
    }

    fn new(shape: Shape, written: TokenStream, span: Span, krate: &TokenStream) -> Self {
        let tokens = match &shape {
            Shape::Int { bits, signed } if !is_primitive(*bits) => {
                let name = int_name(*bits, *signed);
                quote!(#krate::#name)
            }
            Shape::Fallible { ok, raw } => {
                let (ok, raw) = (&ok.tokens, &raw.tokens);
                quote!(::core::result::Result<#ok, #raw>)
            }
            Shape::Array { element, len_tokens, .. } => {
                let element = &element.tokens;
                quote!([#element; #len_tokens])
            }
            _ => written.clone(),
        };
        Self { faulty: false, text: text(&written), shape, written, tokens, span }
    }

    pub fn width(&self) -> Count {
        match &self.shape {
            Shape::Bool => 1.into(),
            Shape::Int { bits, .. } | Shape::Float { bits } => (*bits).into(),
            Shape::Fallible { raw, .. } => raw.width(),
            Shape::Array { element, len, .. } => element.width().times(len),
            Shape::Named => Count::expr(self.item("BITS")),
        }
    }

    /// An associated item of the type's `FieldType` impl.
    pub fn item(&self, name: &str) -> TokenStream {
        let (ty, name) = (&self.tokens, Ident::new(name, self.span));
        quote_spanned!(self.span=> <#ty as __rt::FieldType>::#name)
    }

    /// The type that setters take.
    pub fn input(&self) -> &Self {
        match &self.shape {
            Shape::Fallible { ok, .. } => ok,
            _ => self,
        }
    }

    /// The type within any arrays.
    pub fn scalar(&self) -> &Self {
        match &self.shape {
            Shape::Array { element, .. } => element.scalar(),
            _ => self,
        }
    }

    pub fn is_signed(&self) -> bool {
        matches!(self.shape, Shape::Int { signed: true, .. })
    }

    pub fn has_float(&self) -> bool {
        matches!(self.scalar().shape, Shape::Float { .. })
    }

    pub fn is_named(&self) -> bool {
        matches!(self.shape, Shape::Named)
    }
}

fn path_shape(ty: &TypePath, krate: &TokenStream, errors: &mut Errors) -> Option<Shape> {
    let Some(last) = ty.path.segments.last().filter(|_| ty.qself.is_none()) else {
        return Some(Shape::Named);
    };
    let name = last.ident.to_string();
    Some(match (name.as_str(), &last.arguments) {
        ("Result", PathArguments::AngleBracketed(generics)) => {
            let args = Vec::from_iter(&generics.args);
            let [GenericArgument::Type(ok), GenericArgument::Type(raw)] = args[..] else {
                return Some(Shape::Named);
            };
            let [ok, raw] = [ok, raw].map(|ty| Box::new(Ty::parse(ty, krate, errors)));
            if ok.is_named() && matches!(raw.shape, Shape::Int { bits: ..=64, signed: false }) {
                return Some(Shape::Fallible { ok, raw });
            }
            errors.on(ty, "write `Result<Enum, uN>`, where N is the width of the enum");
            return None;
        }
        (_, PathArguments::AngleBracketed(_) | PathArguments::Parenthesized(_)) => Shape::Named,
        ("bool", _) => Shape::Bool,
        ("f32", _) => Shape::Float { bits: 32 },
        ("f64", _) => Shape::Float { bits: 64 },
        (name, _) => match name.split_at_checked(1).map(|(sign, bits)| (sign, bits.parse())) {
            Some((sign @ ("u" | "i"), Ok(bits @ 1..=128))) => {
                Shape::Int { bits, signed: sign == "i" }
            }
            _ => Shape::Named,
        },
    })
}

/// Tokens as rustfmt would space a type or a simple value.
pub fn text(tokens: &TokenStream) -> String {
    let text = tokens.to_string();
    if !text.contains(char::is_whitespace) {
        return text;
    }
    String::from_iter(text.split_whitespace()).replace(',', ", ").replace(';', "; ")
}

pub fn is_primitive(bits: u32) -> bool {
    matches!(bits, 8 | 16 | 32 | 64 | 128)
}

pub fn int_name(bits: u32, signed: bool) -> Ident {
    let sign = if signed { 'i' } else { 'u' };
    Ident::new(&format!("{sign}{bits}"), Span::call_site())
}

/// The smallest primitive that holds `bits` bits.
pub fn primitive(bits: u32, signed: bool) -> Ident {
    int_name(bits.next_power_of_two().max(8), signed)
}
