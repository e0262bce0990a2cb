//! What structs and unions share: the type, its conversions and its accessors.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::bits::{self, Run, Storage, Write};
use super::{FieldTypeImpl, Output, derives, docs, given, layout};
use crate::ast::{Field, Item, Role};
use crate::number::{Count, ones};
use crate::ty::{Ty, is_primitive};

pub struct Word<'a> {
    pub item: &'a Item,
    pub fields: &'a [Field],
    pub broken: bool,
    /// `self.0`.
    pub own: Storage,
    /// A local variable, for a word under construction.
    pub local: Storage,
}

/// What a struct or a union adds.
pub struct Parts {
    pub kind: TokenStream,
    /// The storage of a new word.
    pub default: TokenStream,
    pub is_intact: Option<TokenStream>,
    pub methods: TokenStream,
    pub beside: Output,
}

impl<'a> Word<'a> {
    pub fn new(item: &'a Item, fields: &'a [Field], broken: bool) -> Self {
        // Limbs can't be borrowed from a `#[repr(packed)]` word, but a copy of them can.
        let may_be_packed = item.bits > 64 && item.attrs.has("repr");
        let place = if may_be_packed { quote!(({ self.0 })) } else { quote!(self.0) };
        let own = Storage::new(place, item.bits);
        Self { item, fields, broken, local: own.at(quote!(limbs)), own }
    }

    /// Where a field is. A position that the compiler computes is a constant, computed once.
    pub fn run(&self, index: usize) -> Run {
        let field = &self.fields[index];
        let lsb = match field.lsb.get() {
            Some(lsb) => lsb.into(),
            None => {
                let name = lsb_name(index);
                Count::expr(quote!(Self::#name))
            }
        };
        Run { lsb, width: field.width.clone() }
    }

    /// Each part's run in the word and in the joined value.
    fn part_runs(&self, parts: &[usize]) -> Vec<(Run, Run)> {
        let mut lsb = Count::default();
        let runs = |&part: &usize| {
            let run = self.run(part);
            let within = Run { lsb: lsb.clone(), width: run.width.clone() };
            lsb = lsb.plus(&run.width);
            (run, within)
        };
        parts.iter().map(runs).collect()
    }

    /// The value of a field of `self`.
    pub fn read(&self, index: usize) -> TokenStream {
        let field = &self.fields[index];
        if self.broken {
            return quote!(loop {});
        }
        let Role::Join(parts) = &field.role else {
            return self.own.read(&field.ty, &self.run(index));
        };
        let (joined, mut writes) = (Storage::new(quote!(joined), 64), Vec::new());
        for (run, within) in self.part_runs(parts) {
            let (raw, mask) = (self.own.read_raw(&run), bits::mask(&run.width));
            joined.write_raw(&within, &quote!((#raw as u64 & #mask)), &mut writes);
        }
        let raw = joined.build(|_| None, writes);
        let value = joined.read(&field.ty, &Run::low(field.width.clone()));
        quote!({ let joined: u64 = #raw; #value })
    }

    /// Writes `value` of type `ty` to a field of `storage`.
    pub fn write(
        &self,
        storage: &Storage,
        index: usize,
        ty: &Ty,
        value: &TokenStream,
        out: &mut Vec<Write>,
    ) {
        let field = &self.fields[index];
        if self.broken {
            return;
        }
        let Role::Join(parts) = &field.role else {
            return storage.write(ty, &self.run(index), value, out);
        };
        let (joined, mut writes) = (Storage::new(quote!(joined), 64), Vec::new());
        joined.write(ty, &Run::low(field.width.clone()), value, &mut writes);
        let raw = joined.build(|_| None, writes);
        let (joined, limb) = (joined.at(quote!((#raw))), &storage.limb);
        for (run, within) in self.part_runs(parts) {
            let (raw, mask) = (joined.read_raw(&within), bits::mask(&run.width));
            storage.write_raw(&run, &quote!(((#raw & #mask) as #limb)), out);
        }
    }

    /// `self` with `value` in a field.
    fn with(&self, index: usize) -> TokenStream {
        let field = &self.fields[index];
        let is_direct = !self.broken && !field.is_join();
        let call = is_direct.then(|| self.own.put(&field.ty, &self.run(index)));
        call.flatten().unwrap_or_else(|| {
            let mut writes = Vec::new();
            self.write(&self.local, index, field.ty.input(), &quote!(value), &mut writes);
            self.local.rebuild(&self.own, writes)
        })
    }

    fn accessors(&self, index: usize) -> TokenStream {
        let field @ Field { vis, ident, ty, .. } = &self.fields[index];
        let mut out = given::constant(index, field).unwrap_or_default();
        if field.lsb.get().is_none() {
            let (name, lsb) = (lsb_name(index), &field.lsb);
            out.extend(quote!(const #name: u32 = #lsb;));
        }
        if !field.has_getter() {
            return out;
        }
        let (docs, inherited) = (&field.attrs.passed.docs, &field.attrs.passed.inherited);
        let range = docs::range(self.fields, field);
        let (doc, output, value) = (docs::getter(field, &range), &ty.tokens, self.read(index));
        out.extend(quote! {
            #(#docs)* #[doc = #doc] #(#inherited)* #[inline(always)]
            #vis const fn #ident(self) -> #output { #value }
        });
        if !field.has_setters() {
            return out;
        }
        let (input, copy) = (&ty.input().tokens, self.with(index));
        let with = format_ident!("with_{}", field.name, span = ident.span());
        let set = format_ident!("set_{}", field.name, span = ident.span());
        let (with_doc, set_doc) = docs::setters(field, &range);
        out.extend(quote! {
            #[doc = #with_doc] #(#inherited)* #[inline(always)] #[must_use]
            #vis const fn #with(self, value: #input) -> Self { #copy }
            #[doc = #set_doc] #(#inherited)* #[inline(always)]
            #vis const fn #set(&mut self, value: #input) { *self = self.#with(value) }
        });
        out
    }

    /// `from_bits` and `to_bits`, for words that an integer can hold.
    fn integer_conversions(&self) -> Option<TokenStream> {
        let bits = Some(self.item.bits).filter(|&bits| bits <= 128)?;
        let (ty, run) = (Ty::unsigned(bits, &quote!(__rt)), Run::low(bits.into()));
        let (from, to) = match bits {
            8 | 16 | 32 | 64 => (quote!(bits), quote!(self.0)),
            128 => (
                quote!([bits as u64, (bits >> 64) as u64]),
                quote!(self.0[0] as u128 | (self.0[1] as u128) << 64),
            ),
            ..64 => (quote!(bits.get()), self.own.read(&ty, &run)),
            _ => (quote!(__rt::support::limbs::split(bits.get())), self.own.read(&ty, &run)),
        };
        let ty = ty.tokens;
        Some(quote! {
            /// The word with these bits, whatever they are.
            #[inline(always)] #[must_use]
            pub const fn from_bits(bits: #ty) -> Self { Self(#from) }
            /// The word's bits.
            #[inline(always)] #[must_use]
            pub const fn to_bits(self) -> #ty { #to }
        })
    }

    fn byte_conversions(&self) -> (TokenStream, TokenStream) {
        let (ident, bits, limb, limbs) =
            (&self.item.ident, self.item.bits, &self.own.limb, self.own.limbs);
        let len = bits.div_ceil(8) as usize;
        let (from, to) = if limbs == 1 && is_primitive(8 * len as u32) {
            (quote!(#limb::from_le_bytes(bytes)), quote!(self.0.to_le_bytes()))
        } else {
            let (array, first) = (self.own.array(), (limbs == 1).then(|| quote!([0] as #limb)));
            (
                quote!(__rt::support::limbs::from_le::<#limbs, #len>(bytes) #first),
                quote!(__rt::support::limbs::to_le(#array)),
            )
        };
        let (output, from, checked, note) = match (bits % 8, len - 1) {
            (0, _) => (
                quote!(Self),
                quote!(Self(#from)),
                quote!(::core::option::Option::Some(Self::from_le_bytes(bytes))),
                None,
            ),
            (used, last) => (
                quote!(::core::option::Option<Self>),
                quote!(match bytes[#last] >> #used {
                    0 => ::core::option::Option::Some(Self(#from)),
                    _ => ::core::option::Option::None,
                }),
                quote!(Self::from_le_bytes(bytes)),
                Some(quote!(#[doc = " `None` if a bit above its width is set."])),
            ),
        };
        let methods = quote! {
            /// The word in these bytes, least significant first.
            #note #[inline(always)] #[must_use]
            pub const fn from_le_bytes(bytes: __Bytes) -> #output { #from }
            /// The word in these bytes, most significant first.
            #note #[inline(always)] #[must_use]
            pub const fn from_be_bytes(bytes: __Bytes) -> #output {
                Self::from_le_bytes(__rt::support::limbs::reversed(bytes))
            }
            /// The word's bytes, least significant first.
            #[inline(always)] #[must_use]
            pub const fn to_le_bytes(self) -> __Bytes { #to }
            /// The word's bytes, most significant first.
            #[inline(always)] #[must_use]
            pub const fn to_be_bytes(self) -> __Bytes {
                __rt::support::limbs::reversed(self.to_le_bytes())
            }
        };
        let word_impl = quote! {
            // Each array length is a constant for the compiler to check, so there is only one.
            type __Bytes = [u8; #len];
            impl __rt::Word for #ident {
                type Bytes = __Bytes;
                #[inline(always)]
                fn le_bytes(self) -> __Bytes { self.to_le_bytes() }
                #[inline(always)]
                fn __from_le(bytes: __Bytes) -> ::core::option::Option<Self> { #checked }
            }
        };
        (methods, word_impl)
    }

    pub fn expand(&self, parts: Parts) -> Output {
        let item @ Item { vis, ident, bits, .. } = self.item;
        let Parts { kind, default, is_intact, methods, beside } = parts;
        let (limb, limbs) = (&self.own.limb, self.own.limbs);
        // Code in the word's module can reach its storage, so a spare bit is dropped both ways.
        let masked = |source: TokenStream, limb: &Ident| {
            let source = self.own.at(source);
            source.collect(|index| {
                let (raw, mask) = (source.limb(index), ones(bits - 64 * index as u32) as u64);
                if item.fills_storage() {
                    quote!(#raw as #limb)
                } else {
                    quote!((#raw as u64 & #mask) as #limb)
                }
            })
        };
        let from_raw = masked(quote!(raw), limb);
        let field_type = FieldTypeImpl {
            kind,
            default: quote!(Self(#default)),
            raw: if limbs == 1 { quote!(u64) } else { self.own.ty() },
            from_raw: quote!(Self(#from_raw)),
            to_raw: masked(quote!(self.0), &format_ident!("u64")),
            is_intact: is_intact.filter(|_| !self.broken),
            own_debug: item.options.custom_debug,
        };
        let accessors = (0..self.fields.len()).map(|index| self.accessors(index));
        let integer_conversions = self.integer_conversions();
        let (byte_conversions, word_impl) = self.byte_conversions();
        let mut impls = field_type.expand(
            item,
            quote! {
                /// A word with its tags, `must_be` fields and defaults set, and zero elsewhere.
                #[inline(always)] #[must_use]
                pub const fn new() -> Self { <Self as __rt::FieldType>::DEFAULT }
                #integer_conversions
                #byte_conversions
                #methods
                #(#accessors)*
            },
        );
        let put = format_ident!("in_{limb}");
        impls.extend([quote!(use __rt::support::#put as __put;), word_impl, beside.impls]);
        if !item.options.custom_debug {
            impls.extend(quote!(__rt::put_your_derive_below_gpu_instr!(Debug for #ident);));
        }
        let ((attrs, derived), table) =
            (derives::for_word(item, &self.own), docs::table(item, self.fields));
        impls.extend(derived);
        let (storage, beside) = (self.own.ty(), beside.types);
        let types = quote! {
            #attrs #[doc = #table]
            #vis struct #ident(#storage);
            #beside
        };
        Output { types, impls }
    }

    /// The `&[Field]` of the layout.
    pub fn layout_fields(&self) -> TokenStream {
        let fields = (0..self.fields.len()).map(|index| layout::field(self.fields, index));
        // A variable keeps the array from being promoted, which `cargo check` would evaluate.
        quote!(&{ let fields = [#(#fields),*]; fields })
    }
}

fn lsb_name(index: usize) -> Ident {
    format_ident!("__LSB_{index}")
}
