//! The procedural macros of `gpu-instr`, which re-exports and documents them.
//!
//! An item is parsed (`ast`), given positions (`position`), validated (`valid`) and expanded
//! (`expand`). Mistakes are collected on the way, and the item is expanded in spite of them, so
//! that its users don't fail as well.

#![forbid(unsafe_code)]

mod ast;
mod attr;
mod cfg;
mod errors;
mod expand;
mod number;
mod options;
mod position;
mod set;
mod ty;
mod valid;

use proc_macro::TokenStream;

use errors::Errors;
use options::Options;

/// Declares a struct, union or enum of so many bits.
#[proc_macro_attribute]
pub fn gpu_instr(args: TokenStream, item: TokenStream) -> TokenStream {
    let input = match syn::parse::<syn::DeriveInput>(item.clone()) {
        Ok(input) => input,
        Err(error) => {
            let message = format!("#[gpu_instr] can't read this item: {error}");
            let error = syn::Error::new(error.span(), message).into_compile_error();
            return TokenStream::from_iter([error.into(), item]);
        }
    };
    let mut errors = Errors::default();
    let options = Options::parse(args.clone().into(), &mut errors);
    if let Some(branches) = cfg::split(&input, &options.krate, &args.into()) {
        return branches.into();
    }
    let item = ast::Item::parse(input, options, &mut errors);
    let expansion = expand::item(&item);
    TokenStream::from_iter([TokenStream::from(errors.into_tokens()), expansion.into()])
}

/// Writes a field at any depth in one statement.
#[proc_macro]
pub fn set(input: TokenStream) -> TokenStream {
    syn::parse::<set::Assignment>(input)
        .map_or_else(syn::Error::into_compile_error, |set| set.expand())
        .into()
}
