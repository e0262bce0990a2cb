//! The arguments of `#[gpu_instr(...)]`.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, LitStr, Path, Token};

use crate::errors::Errors;
use crate::number::Stated;

pub struct Options {
    /// `None` after an error.
    pub bits: Option<Stated>,
    pub tagged: Option<Span>,
    pub custom: Option<Span>,
    pub custom_debug: bool,
    /// The derives of the twin.
    pub fields_derive: Vec<Path>,
    /// The path of the runtime crate.
    pub krate: TokenStream,
}

impl Options {
    pub fn parse(args: TokenStream, errors: &mut Errors) -> Self {
        let mut options = Self {
            bits: None,
            tagged: None,
            custom: None,
            custom_debug: false,
            fields_derive: Vec::new(),
            krate: quote!(::gpu_instr),
        };
        let args = Vec::from_iter(args);
        let is_comma = |token: &_| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
        let mut seen = Vec::new();
        for arg in args.split(is_comma).filter(|arg| !arg.is_empty()) {
            let parser = |input: ParseStream<'_>| options.parse_one(input, &mut seen);
            errors.keep(parser.parse2(arg.iter().cloned().collect()));
        }
        if options.bits.is_none() && !errors.any() {
            errors.at(Span::call_site(), "state the width, as in `#[gpu_instr(bits = 32)]`");
        }
        options
    }

    fn parse_one(&mut self, input: ParseStream<'_>, seen: &mut Vec<Ident>) -> syn::Result<()> {
        let span = input.span();
        let unknown = || {
            let known = "`bits = N`, `tagged`, `custom`, `custom_debug`, `fields_derive(..)` or `crate = path`";
            syn::Error::new(span, format!("expected {known}"))
        };
        let name = Ident::parse_any(input).map_err(|_| unknown())?;
        if seen.contains(&name) {
            return Err(syn::Error::new(span, format!("`{name}` is given twice; remove one")));
        }
        match name.to_string().as_str() {
            "bits" => {
                input.parse::<Token![=]>()?;
                self.bits = Some(Stated::parse(input, "the width", 1)?);
            }
            "crate" => {
                input.parse::<Token![=]>()?;
                let path: Path = match input.parse::<Option<LitStr>>()? {
                    Some(text) => text.parse()?,
                    None => input.parse()?,
                };
                self.krate = path.into_token_stream();
            }
            "fields_derive" => {
                let paths;
                syn::parenthesized!(paths in input);
                self.fields_derive
                    .extend(paths.parse_terminated(Path::parse_mod_style, Token![,])?);
            }
            "tagged" => self.tagged = Some(span),
            "custom" => self.custom = Some(span),
            "custom_debug" => self.custom_debug = true,
            _ => return Err(unknown()),
        }
        seen.push(name);
        Ok(())
    }
}
