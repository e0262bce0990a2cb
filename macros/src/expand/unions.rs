//! A union: conversions from its members, and for a tagged one `kind()`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::bits::Write;
use super::structs::{default_of, nested_is_intact};
use super::word::{Parts, Word};
use super::{Output, docs, layout};
use crate::ast::{Field, Item, Role};

pub fn expand(word: &Word<'_>) -> Output {
    let (fields, tagged) = (word.layout_fields(), word.item.options.tagged.is_some());
    let mut parts = Parts {
        kind: quote!(__rt::layout::Kind::Union { fields: #fields, tagged: #tagged }),
        default: initial(word),
        is_intact: None,
        methods: TokenStream::new(),
        beside: Output { types: TokenStream::new(), impls: conversions(word) },
    };
    if tagged {
        add_kind(word, &mut parts);
    }
    word.expand(parts)
}

fn members<'a>(word: &Word<'a>) -> impl Iterator<Item = (usize, &'a Field)> + use<'a> {
    word.fields.iter().enumerate().filter(|(_, field)| field.is_member())
}

/// The storage of a union that holds `value` as a member.
fn holding(word: &Word<'_>, index: usize, value: &TokenStream) -> TokenStream {
    let mut writes: Vec<Write> = Vec::new();
    word.write(&word.local, index, &word.fields[index].ty, value, &mut writes);
    word.local.build(|_| None, writes)
}

/// A new union is its `#[default]` member, or else its first.
fn initial(word: &Word<'_>) -> TokenStream {
    let marked = members(word).find(|(_, member)| member.attrs.bare_default);
    let chosen = marked.or_else(|| members(word).next());
    match chosen
        .and_then(|(index, member)| Some((index, &member.ty.tokens, default_of(&member.ty)?)))
    {
        Some((index, ty, value)) => {
            let storage = holding(word, index, &quote!(value));
            quote!({ let value: #ty = #value; #storage })
        }
        None => word.local.build(|_| None, Vec::new()),
    }
}

/// `From` each member that is a `#[gpu_instr]` type. Two members of one type have the same bits.
fn conversions(word: &Word<'_>) -> TokenStream {
    let (ident, mut seen, mut impls) = (&word.item.ident, Vec::new(), TokenStream::new());
    for (index, member) in members(word).filter(|(_, member)| member.ty.is_named()) {
        let ty = &member.ty.tokens;
        let name = &member.ty.text;
        if !seen.contains(&name) {
            seen.push(name);
            let storage = holding(word, index, &quote!(member));
            impls.extend(quote! {
                impl ::core::convert::From<#ty> for #ident {
                    #[inline(always)]
                    fn from(member: #ty) -> Self { Self(#storage) }
                }
            });
        }
    }
    impls
}

fn patterns_name(index: usize) -> Ident {
    format_ident!("__TAGS_{index}")
}

fn add_kind(word: &Word<'_>, parts: &mut Parts) {
    let item @ Item { vis, .. } = word.item;
    let kind = item.sibling("Kind");
    let (mut variants, mut tests, mut arms) = (Vec::new(), Vec::new(), Vec::new());
    let mut otherwise = None;
    for (index, member) in members(word) {
        let (variant, ty, value) = (member.variant(), &member.ty.tokens, word.read(index));
        let (doc, inherited) = (docs::twin_field(item, member), &member.attrs.passed.inherited);
        variants.push(quote!(#[doc = #doc] #(#inherited)* #variant(#ty)));
        let intact = nested_is_intact(&member.ty, quote!(member));
        arms.extend(intact.map(|intact| quote!(#kind::#variant(member) => #intact,)));
        if member.role == Role::Fallback {
            otherwise = Some(quote!(#kind::#variant(#value)));
        } else if !word.broken {
            let (patterns, limbs) = (patterns_name(index), word.own.array());
            tests.push(quote! {
                if __rt::support::tags::claims(&#patterns, #limbs) { #kind::#variant(#value) } else
            });
        }
    }
    let otherwise = otherwise.unwrap_or_else(|| {
        variants.push(quote!(
            #[doc = " The tags are those of no member."]
            Unclaimed
        ));
        quote!(#kind::Unclaimed)
    });
    parts.methods = quote! {
        /// The member whose tags these bits have.
        #[inline(always)] #[must_use]
        pub const fn kind(self) -> #kind { #(#tests)* { #otherwise } }
    };
    parts.is_intact =
        Some(quote!(match self.kind() { #(#arms)* #[allow(unreachable_patterns)] _ => true }));
    let (doc, inherited) = (docs::kind(item), &item.attrs.inherited);
    let eq =
        (!members(word).any(|(_, member)| member.ty.has_float())).then(|| quote!(::core::cmp::Eq));
    parts.beside.types = quote! {
        #[doc = #doc]
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq, #eq)]
        #(#inherited)*
        #[allow(dead_code, deprecated, private_interfaces, clippy::all, clippy::pedantic)]
        #vis enum #kind { #(#variants),* }
    };
    if !word.broken {
        parts.beside.impls.extend(tag_patterns(word));
    }
}

/// Each member's tags as masks, and the proof that they are disjoint.
fn tag_patterns(word: &Word<'_>) -> TokenStream {
    let (limbs, name) = (word.own.limbs, &word.item.name);
    let (mut out, mut table) = (TokenStream::new(), Vec::new());
    for (index, member) in members(word).filter(|(_, member)| member.role == Role::Member) {
        let (patterns, layout, place) = (patterns_name(index), layout::of(&member.ty), table.len());
        let check = quote_spanned!(member.ident.span()=> __rt::support::tags::check(#name, __MEMBERS, #place));
        out.extend(quote! {
            const #patterns: [__rt::support::tags::Pattern<#limbs>; __rt::support::tags::count(#layout)] =
                __rt::support::tags::patterns(#layout);
            const _: () = #check;
        });
        let name = &member.name;
        table.push(quote!((#name, &#patterns)));
    }
    quote! {
        const __MEMBERS: &[__rt::support::tags::Member<'static, #limbs>] = &[#(#table),*];
        #out
    }
}
