//! The attributes of items and fields, sorted by where they go.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, Ident, Meta, Path, Token};

use crate::errors::Errors;
use crate::number::Stated;

/// The attributes that are not this macro's own.
#[derive(Default)]
pub struct Passed {
    /// Doc comments and `#[doc(alias)]`.
    pub docs: Vec<Attribute>,
    /// The string literals of `#[doc(alias)]`.
    pub aliases: Vec<TokenStream>,
    /// `#[deprecated]`, `#[doc(hidden)]` and lint levels, which hold for all that is generated.
    pub inherited: Vec<Attribute>,
    pub derives: Vec<Path>,
    pub other: Vec<Attribute>,
}

impl Passed {
    pub fn parse(attrs: Vec<Attribute>, errors: &mut Errors) -> Self {
        let mut passed = Self::default();
        for attr in attrs {
            passed.add(&name(&attr), attr, errors);
        }
        passed
    }

    /// Whether one of the other attributes has this name.
    pub fn has(&self, name: &str) -> bool {
        self.other.iter().any(|attr| attr.path().is_ident(name))
    }

    pub fn derive(&self, name: &str) -> Option<&Path> {
        self.derives.iter().find(|path| is_named(path, name))
    }

    fn add(&mut self, name: &str, attr: Attribute, errors: &mut Errors) {
        match (name, &attr.meta) {
            ("doc", Meta::List(list)) => {
                let mut tokens = list.tokens.clone().into_iter();
                if !tokens.any(|token| matches!(token, TokenTree::Ident(name) if name == "alias")) {
                    return self.inherited.push(attr);
                }
                strings(tokens.collect(), &mut self.aliases);
                self.docs.push(attr);
            }
            ("doc", _) => self.docs.push(attr),
            ("deprecated" | "allow" | "warn" | "deny" | "forbid", _) => self.inherited.push(attr),
            // Not every generated item will have the lint that it expects.
            ("expect", Meta::List(syn::MetaList { tokens, .. })) => {
                self.inherited.push(syn::parse_quote!(#[allow(#tokens)]));
            }
            ("derive", _) => {
                let paths = attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
                self.derives.extend(errors.keep(paths).into_iter().flatten());
            }
            _ => self.other.push(attr),
        }
    }
}

pub fn is_named(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

fn strings(tokens: TokenStream, out: &mut Vec<TokenStream>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => strings(group.stream(), out),
            TokenTree::Literal(_) => out.push(token.into()),
            _ => {}
        }
    }
}

pub fn name(attr: &Attribute) -> String {
    attr.path().get_ident().map_or_else(String::new, Ident::to_string)
}

/// The expression in an attribute. One that syn's small parser doesn't know is left to the compiler.
fn value(attr: &Attribute) -> syn::Result<Expr> {
    attr.parse_args().or_else(|error| match &attr.meta {
        Meta::List(list) if !list.tokens.is_empty() => Ok(Expr::Verbatim(list.tokens.clone())),
        _ => Err(error),
    })
}

/// A field's attributes.
#[derive(Default)]
pub struct FieldAttrs {
    pub at: Option<Stated>,
    pub bits: Option<Stated>,
    pub tag: Option<Expr>,
    pub must_be: Option<Expr>,
    pub default: Option<Expr>,
    /// `#[default]` without a value, as a union member has it.
    pub bare_default: bool,
    pub join: Option<Vec<Ident>>,
    /// The macro's own attributes, well-formed or not.
    pub own: Vec<(&'static str, Span)>,
    pub passed: Passed,
}

impl FieldAttrs {
    pub fn parse(attrs: Vec<Attribute>, errors: &mut Errors) -> Self {
        let mut parsed = Self::default();
        for attr in attrs {
            let name = name(&attr);
            let own = ["at", "bits", "tag", "must_be", "default", "join", "fallback"];
            let Some(own) = own.into_iter().find(|own| *own == name) else {
                parsed.passed.add(&name, attr, errors);
                continue;
            };
            if parsed.span(own).is_some() {
                errors.on(attr, format!("#[{own}] is given twice; remove one"));
                continue;
            }
            parsed.own.push((own, attr.meta.span()));
            errors.keep(parsed.add(own, &attr));
        }
        parsed
    }

    fn add(&mut self, name: &str, attr: &Attribute) -> syn::Result<()> {
        let stated = |what, min| {
            attr.parse_args_with(|input: ParseStream<'_>| Stated::parse(input, what, min))
        };
        match (name, &attr.meta) {
            ("at", _) => self.at = Some(stated("the position", 0)?),
            ("bits", _) => self.bits = Some(stated("the width", 1)?),
            ("tag", _) => self.tag = Some(value(attr)?),
            ("must_be", _) => self.must_be = Some(value(attr)?),
            ("default", Meta::Path(_)) => self.bare_default = true,
            ("default", _) => self.default = Some(value(attr)?),
            ("join", _) => {
                let parts = attr.parse_args_with(Punctuated::<_, Token![,]>::parse_terminated)?;
                self.join = Some(parts.into_iter().collect());
            }
            _ => drop(attr.meta.require_path_only()?),
        }
        Ok(())
    }

    /// Where one of the macro's own attributes is written.
    pub fn span(&self, name: &str) -> Option<Span> {
        self.own.iter().find(|own| own.0 == name).map(|own| own.1)
    }
}
