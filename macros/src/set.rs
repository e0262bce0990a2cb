//! `set!(word.a.b[2].c = value)`: read along the path, then write back outwards.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, Token, token};

pub struct Assignment {
    root: Root,
    steps: Vec<Step>,
    value: TokenStream,
}

enum Root {
    Variable(Ident),
    /// Any other place, in parentheses.
    Place(TokenStream),
}

enum Step {
    Field(Ident),
    Index(TokenStream),
}

impl Parse for Assignment {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let usage = "expected `word.field = value`, or `(place).field = value`";
        let root = if input.peek(token::Paren) {
            let place;
            syn::parenthesized!(place in input);
            Root::Place(place.parse()?)
        } else {
            Root::Variable(Ident::parse_any(input).map_err(|_| input.error(usage))?)
        };
        let mut steps = Vec::new();
        loop {
            if input.peek(token::Bracket) {
                let index;
                syn::bracketed!(index in input);
                steps.push(Step::Index(index.parse()?));
            } else if input.peek(Token![.]) && input.peek2(Ident) {
                input.parse::<Token![.]>()?;
                steps.push(Step::Field(input.parse()?));
            } else {
                break;
            }
        }
        if steps.is_empty() || input.parse::<Token![=]>().is_err() || input.is_empty() {
            return Err(input.error(usage));
        }
        Ok(Self { root, steps, value: input.parse()? })
    }
}

impl Assignment {
    pub fn expand(&self) -> TokenStream {
        let local =
            |name: &str, depth: usize| format_ident!("{name}{depth}", span = Span::mixed_site());
        let (value, new) = (&self.value, local("level", self.steps.len()));
        let mut reads = quote!(let #new = #value;);
        let mut outer = match &self.root {
            Root::Variable(variable) => variable.clone(),
            Root::Place(place) => {
                let root = local("level", 0);
                reads.extend(quote!(let #root = &mut (#place);));
                root
            }
        };
        let mut writes = TokenStream::new();
        for (depth, step) in (1..).zip(&self.steps) {
            let inner = local("level", depth);
            let (read, write) = match step {
                Step::Field(name) => {
                    let setter = format_ident!("set_{}", name, span = name.span());
                    (quote!(#outer.#name()), quote!(#outer.#setter(#inner);))
                }
                Step::Index(expr) => {
                    let index = local("index", depth);
                    reads.extend(quote!(let #index: usize = #expr;));
                    (quote!(#outer[#index]), quote!(#outer[#index] = #inner;))
                }
            };
            if depth < self.steps.len() {
                reads.extend(quote!(let mut #inner = #read;));
            }
            writes = quote!(#write #writes);
            outer = inner;
        }
        quote!({ #reads #writes })
    }
}
