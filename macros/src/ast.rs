//! The item as the later steps see it.

use proc_macro2::{Span, TokenStream};
use quote::format_ident;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Expr, Fields, Ident, Visibility};

use crate::attr::{self, FieldAttrs, Passed};
use crate::errors::Errors;
use crate::number::{Count, Integer};
use crate::options::Options;
use crate::position::{self, Anchor};
use crate::ty::Ty;
use crate::valid;

pub struct Item {
    pub options: Options,
    pub attrs: Passed,
    pub vis: Visibility,
    pub ident: Ident,
    pub name: String,
    pub bits: u32,
    pub body: Body,
    /// A `compile_error!`, if the macro has found any.
    pub error: Option<TokenStream>,
}

pub enum Body {
    Struct {
        fields: Vec<Field>,
        anchors: Vec<Anchor>,
    },
    Union {
        fields: Vec<Field>,
    },
    Enum {
        variants: Vec<Variant>,
    },
    /// `struct Name(Inner);`
    Newtype {
        field: Box<syn::Field>,
        ty: Ty,
    },
    /// A type with `from_bits` and `to_bits` of its own.
    Custom(Box<DeriveInput>),
    /// An item that can't be expanded at all, without the macro's attributes.
    Refused(Box<DeriveInput>),
}

pub struct Field {
    pub attrs: FieldAttrs,
    pub vis: Visibility,
    pub ident: Ident,
    /// Without `r#`.
    pub name: String,
    pub ty: Ty,
    pub role: Role,
    pub lsb: Count,
    pub width: Count,
}

#[derive(PartialEq)]
pub enum Role {
    Plain,
    Padding,
    Tag,
    MustBe,
    /// With the indices of its parts.
    Join(Vec<usize>),
    Part,
    Member,
    Fallback,
    Shared,
}

pub struct Variant {
    pub syntax: syn::Variant,
    /// `None` if only the compiler can compute it.
    pub value: Option<Integer>,
    pub default: Option<Span>,
}

impl Item {
    pub fn parse(input: DeriveInput, options: Options, errors: &mut Errors) -> Self {
        let mut item = Self {
            attrs: Passed::parse(input.attrs.clone(), errors),
            vis: input.vis.clone(),
            ident: input.ident.clone(),
            name: input.ident.unraw().to_string(),
            bits: options.bits.map_or(64, |bits| bits.value),
            body: Body::Union { fields: Vec::new() },
            error: None,
            options,
        };
        item.body = item.parse_body(input, errors);
        valid::item(&mut item, errors);
        item.error = errors.first();
        item
    }

    fn parse_body(&self, input: DeriveInput, errors: &mut Errors) -> Body {
        if !valid::outline(&input, self, errors) {
            return Body::Refused(Box::new(without_field_attrs(input)));
        }
        if self.options.custom.is_some() {
            return Body::Custom(Box::new(input));
        }
        match input.data {
            Data::Struct(data) => match data.fields {
                Fields::Unnamed(mut fields) if fields.unnamed.len() == 1 => {
                    let field = Box::new(std::mem::take(&mut fields.unnamed)[0].clone());
                    let ty = Ty::parse(&field.ty, &self.options.krate, errors);
                    Body::Newtype { field, ty }
                }
                fields => {
                    let mut fields = self.parse_fields(fields, Field::role_in_struct, errors);
                    resolve_joins(&mut fields, errors);
                    let anchors = position::place_struct(self, &mut fields, errors);
                    Body::Struct { fields, anchors }
                }
            },
            Data::Union(data) => {
                let mut fields = self.parse_fields(data.fields.named, Field::role_in_union, errors);
                position::place_union(self, &mut fields, errors);
                Body::Union { fields }
            }
            Data::Enum(data) => Body::Enum { variants: parse_variants(data.variants) },
        }
    }

    fn parse_fields(
        &self,
        fields: impl IntoIterator<Item = syn::Field>,
        role: fn(&Field) -> Role,
        errors: &mut Errors,
    ) -> Vec<Field> {
        let parse = |syntax: syn::Field| {
            if let Some((_, default)) = &syntax.default {
                errors.on(default, "write a field's default as `#[default(value)]`");
            }
            let ident = syntax.ident?;
            let attrs = FieldAttrs::parse(syntax.attrs, errors);
            let ty = Ty::parse(&syntax.ty, &self.options.krate, errors);
            let mut field = Field {
                name: ident.unraw().to_string(),
                width: position::width(&ty, attrs.bits, errors),
                lsb: Count::default(),
                role: Role::Plain,
                vis: syntax.vis,
                attrs,
                ident,
                ty,
            };
            field.role = role(&field);
            Some(field)
        };
        fields.into_iter().filter_map(parse).collect()
    }

    /// Whether the item is sure not to compile. Then its positions may be anything.
    pub fn is_broken(&self) -> bool {
        let is_doomed = matches!(&self.body, Body::Struct { anchors, .. } if anchors.iter().any(Anchor::is_missed));
        is_doomed || self.error.is_some()
    }

    /// Whether a word has no spare bits in its storage.
    pub fn fills_storage(&self) -> bool {
        matches!(self.bits, 8 | 16 | 32) || self.bits.is_multiple_of(64)
    }

    /// The name of a type generated beside this one.
    pub fn sibling(&self, suffix: &str) -> Ident {
        format_ident!("{}{suffix}", self.name, span = self.ident.span())
    }
}

impl Field {
    fn role_in_struct(&self) -> Role {
        let has = |name| self.attrs.span(name).is_some();
        if has("join") {
            Role::Join(Vec::new())
        } else if has("tag") {
            Role::Tag
        } else if has("must_be") {
            Role::MustBe
        } else if self.name.starts_with('_') {
            Role::Padding
        } else {
            Role::Plain
        }
    }

    fn role_in_union(&self) -> Role {
        if self.attrs.span("at").is_some() {
            Role::Shared
        } else if self.attrs.span("fallback").is_some() {
            Role::Fallback
        } else {
            Role::Member
        }
    }

    /// The value of `#[tag]` or `#[must_be]`.
    pub fn fixed(&self) -> Option<&Expr> {
        self.attrs.tag.as_ref().or(self.attrs.must_be.as_ref())
    }

    /// The value of `#[tag]`, `#[must_be]` or `#[default]`.
    pub fn given(&self) -> Option<&Expr> {
        self.fixed().or(self.attrs.default.as_ref())
    }

    pub fn has_getter(&self) -> bool {
        !self.name.starts_with('_')
    }

    pub fn has_setters(&self) -> bool {
        self.has_getter() && !matches!(self.role, Role::Tag | Role::MustBe)
    }

    pub fn is_member(&self) -> bool {
        matches!(self.role, Role::Member | Role::Fallback)
    }

    pub fn is_join(&self) -> bool {
        matches!(self.role, Role::Join(_))
    }

    pub fn in_twin(&self) -> bool {
        self.role == Role::Plain || self.is_join()
    }

    /// A member's variant in the union's `Kind` enum: its name in camel case.
    pub fn variant(&self) -> Ident {
        let capitalised = self.name.split('_').flat_map(|word| {
            let mut letters = word.chars();
            let first = letters.next().map(|first| first.to_ascii_uppercase());
            first.into_iter().chain(letters)
        });
        let mut variant: Ident =
            syn::parse_str(&String::from_iter(capitalised)).unwrap_or_else(|_| self.ident.clone());
        variant.set_span(self.ident.span());
        variant
    }
}

fn resolve_joins(fields: &mut [Field], errors: &mut Errors) {
    for index in 0..fields.len() {
        let Some(names) = fields[index].attrs.join.clone() else {
            continue;
        };
        let mut parts = Vec::new();
        for name in &names {
            let Some(part) = fields.iter().position(|field| name.unraw() == field.name) else {
                errors.on(name, format!("there is no field `{name}` to join"));
                continue;
            };
            match fields[part].role {
                Role::Plain | Role::Padding => {
                    fields[part].role = Role::Part;
                    parts.push(part);
                }
                Role::Part => errors.on(name, format!("`{name}` is already part of a join")),
                _ => errors.on(name, "only an ordinary field can be part of a join"),
            }
        }
        if names.is_empty() {
            errors.on(&fields[index].ident, "name the parts, lowest first: `#[join(low, high)]`");
        }
        // Without its parts, a faulty join gets no second error about its width.
        if parts.len() == names.len() {
            fields[index].role = Role::Join(parts);
        }
    }
}

fn parse_variants(variants: impl IntoIterator<Item = syn::Variant>) -> Vec<Variant> {
    let mut next = Some(Integer { negative: false, magnitude: 0 });
    let parse = |mut syntax: syn::Variant| {
        let default = syntax.attrs.extract_if(.., |attr| attr::name(attr) == "default").last();
        let value = syntax.discriminant.as_ref().map_or(next, |(_, expr)| Integer::of(expr));
        next = value
            .filter(|value| !value.negative)
            .map(|value| Integer { magnitude: value.magnitude.saturating_add(1), ..value });
        Variant { default: default.map(|_| syntax.ident.span()), syntax, value }
    };
    variants.into_iter().map(parse).collect()
}

fn without_field_attrs(mut input: DeriveInput) -> DeriveInput {
    let docs_only = |attrs: &mut Vec<_>| attrs.retain(|attr| attr::name(attr) == "doc");
    match &mut input.data {
        Data::Struct(data) => data.fields.iter_mut().for_each(|f| docs_only(&mut f.attrs)),
        Data::Union(data) => data.fields.named.iter_mut().for_each(|f| docs_only(&mut f.attrs)),
        Data::Enum(data) => data.variants.iter_mut().for_each(|v| docs_only(&mut v.attrs)),
    }
    input
}
