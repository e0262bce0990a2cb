//! Expressions that read and write a run of bits.
//!
//! Where the position is known they are plain shifts with literal masks, which are fast even in
//! an unoptimised build.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::number::{Count, ones};
use crate::ty::{Shape, Ty, is_primitive, primitive};

/// The bits of a word: one primitive, or above 64 bits an array of `u64`.
#[derive(Clone)]
pub struct Storage {
    /// The expression that names it.
    pub place: TokenStream,
    pub limb: Ident,
    pub limbs: usize,
}

/// A field's new bits.
pub enum Write {
    /// `bits`, within `mask`, replace those of one limb.
    Limb { index: usize, mask: TokenStream, bits: TokenStream },
    /// A statement that changes the storage.
    Statement(TokenStream),
}

/// A position and a width.
#[derive(Clone)]
pub struct Run {
    pub lsb: Count,
    pub width: Count,
}

impl Run {
    pub fn low(width: Count) -> Self {
        Self { lsb: 0.into(), width }
    }

    /// The limb, the shift within it, and the width, if they are known and at most two limbs hold it.
    fn known(&self) -> Option<(usize, u32, u32)> {
        let (lsb, width) = (self.lsb.get()?, self.width.get().filter(|&width| width <= 64)?);
        Some((lsb as usize / 64, lsb % 64, width))
    }
}

impl Storage {
    pub fn new(place: TokenStream, bits: u32) -> Self {
        Self { place, limb: primitive(bits.min(64), false), limbs: bits.div_ceil(64) as usize }
    }

    pub fn at(&self, place: TokenStream) -> Self {
        Self { place, ..self.clone() }
    }

    pub fn ty(&self) -> TokenStream {
        match (&self.limb, self.limbs) {
            (limb, 1) => quote!(#limb),
            (limb, limbs) => quote!([#limb; #limbs]),
        }
    }

    pub fn limb(&self, index: usize) -> TokenStream {
        let place = &self.place;
        if self.limbs == 1 { place.clone() } else { quote!(#place[#index]) }
    }

    /// A value of the storage's type.
    pub fn collect(&self, limb: impl Fn(usize) -> TokenStream) -> TokenStream {
        let limbs = (0..self.limbs).map(&limb);
        if self.limbs == 1 { limb(0) } else { quote!([#(#limbs),*]) }
    }

    /// The storage as `[u64; N]`.
    pub fn array(&self) -> TokenStream {
        let place = &self.place;
        if self.limbs == 1 { quote!([#place as u64]) } else { place.clone() }
    }

    /// A limb that has the run, of up to 64 bits, at bit 0 and anything above it.
    pub fn read_raw(&self, run: &Run) -> TokenStream {
        let (place, Run { lsb, width }) = (&self.place, run);
        match run.known() {
            Some((index, 0, _)) => self.limb(index),
            Some((_, shift, _)) if self.limbs == 1 => quote!((#place >> #shift)),
            _ if self.limbs == 1 => quote!((#place >> #lsb)),
            Some((index, shift, width)) if shift + width <= 64 => {
                quote!((#place[#index] >> #shift))
            }
            Some((index, shift, _)) => {
                let (next, rest) = (index + 1, 64 - shift);
                quote!((#place[#index] >> #shift | #place[#next] << #rest))
            }
            None => quote!(__rt::support::limbs::Run::<u64>::read(&#place, #lsb, #width)),
        }
    }

    /// Writes `raw`, a limb that has no bit set above the run's width, of up to 64 bits.
    pub fn write_raw(&self, run: &Run, raw: &TokenStream, out: &mut Vec<Write>) {
        let (place, limb, Run { lsb, width }) = (&self.place, &self.limb, run);
        match run.known() {
            Some((index, shift, width)) => {
                let mask = ones(width) << shift;
                let bits = if shift == 0 { raw.clone() } else { quote!(#raw << #shift) };
                out.push(Write::Limb { index, mask: literal(mask as u64), bits });
                if shift + width > 64 {
                    let (mask, rest) = (literal((mask >> 64) as u64), 64 - shift);
                    out.push(Write::Limb { index: index + 1, mask, bits: quote!(#raw >> #rest) });
                }
            }
            None if self.limbs == 1 => {
                let mask = mask(width);
                let mask = quote!(((#mask as #limb) << #lsb));
                out.push(Write::Limb { index: 0, mask, bits: quote!(#raw << #lsb) });
            }
            None => out.push(Write::Statement(quote! {
                __rt::support::limbs::Run::<u64>::write(&mut #place, #lsb, #width, #raw);
            })),
        }
    }

    /// Whether the run may have over 64 bits, so that only the type knows its raw form.
    fn is_wide(&self, run: &Run) -> bool {
        self.limbs > 1 && run.width.get().is_none_or(|width| width > 64)
    }

    /// The value of type `ty` in `run`.
    pub fn read(&self, ty: &Ty, run: &Run) -> TokenStream {
        self.read_within(ty, run, 0)
    }

    fn read_within(&self, ty: &Ty, run: &Run, depth: usize) -> TokenStream {
        let (place, tokens, Run { lsb, width }) = (&self.place, &ty.tokens, run);
        match &ty.shape {
            Shape::Array { element, len_tokens, .. } => {
                let (index, items) = (format_ident!("i{depth}_"), format_ident!("items{depth}"));
                let (first, each) = element_runs(ty, element, run, &index);
                let [first, each] =
                    [first, each].map(|run| self.read_within(element, &run, depth + 1));
                quote!({
                    let (mut #items, mut #index) = ([#first; #len_tokens], 1);
                    while #index < #len_tokens {
                        #items[#index] = #each;
                        #index += 1;
                    }
                    #items
                })
            }
            _ if self.is_wide(run) => {
                let raw = ty.item("Raw");
                decode(ty, quote!(__rt::support::limbs::Run::<#raw>::read(&#place, #lsb, #width)))
            }
            Shape::Bool => match run.known() {
                Some((index, shift, _)) => {
                    let (limb, bit) = (self.limb(index), literal(1 << shift));
                    quote!(#limb & #bit != 0)
                }
                None => {
                    let raw = self.read_raw(run);
                    quote!(#raw & 1 != 0)
                }
            },
            &Shape::Int { bits, signed } => {
                let (raw, base) = (self.read_raw(run), primitive(bits, signed));
                match is_primitive(bits) {
                    true => quote!(#raw as #base),
                    false => quote!(#tokens::wrapping_new(#raw as #base)),
                }
            }
            &Shape::Float { bits } => {
                let (raw, base) = (self.read_raw(run), primitive(bits, false));
                quote!(<#tokens>::from_bits(#raw as #base))
            }
            Shape::Fallible { ok, raw } => {
                let (number, ok, raw) = (self.read(raw, run), &ok.tokens, self.read_raw(run));
                let variant = quote_spanned!(ty.span=> <#ok>::__variant);
                quote!(match #variant(#raw as u64) {
                    ::core::option::Option::Some(variant) => ::core::result::Result::Ok(variant),
                    ::core::option::Option::None => ::core::result::Result::Err(#number),
                })
            }
            Shape::Named => {
                let raw = self.read_raw(run);
                decode(ty, quote!(#raw as u64))
            }
        }
    }

    /// Writes `value`, of type `ty`, to `run`. It may evaluate `value` more than once.
    pub fn write(&self, ty: &Ty, run: &Run, value: &TokenStream, out: &mut Vec<Write>) {
        self.write_within(ty, run, value, 0, out);
    }

    fn write_within(
        &self,
        ty: &Ty,
        run: &Run,
        value: &TokenStream,
        depth: usize,
        out: &mut Vec<Write>,
    ) {
        let (place, Run { lsb, width }) = (&self.place, run);
        if let Shape::Array { element, len_tokens, .. } = &ty.shape {
            let (index, mut each) = (format_ident!("i{depth}_"), Vec::new());
            let run = element_runs(ty, element, run, &index).1;
            self.write_within(element, &run, &quote!(#value[#index]), depth + 1, &mut each);
            let each = self.statements(each);
            out.push(Write::Statement(quote!({
                let mut #index = 0;
                while #index < #len_tokens {
                    #each
                    #index += 1;
                }
            })));
        } else if self.is_wide(run) {
            let (raw_type, raw) = (ty.item("Raw"), encode(ty, value));
            out.push(Write::Statement(quote! {
                __rt::support::limbs::Run::<#raw_type>::write(&mut #place, #lsb, #width, #raw);
            }));
        } else {
            self.write_raw(run, &to_limb(ty, value, &self.limb), out);
        }
    }

    /// The word `self` with `value` in `run`, through one call, if it is a `bool` or an `Int` and
    /// the word has one limb. `__put` is the runtime's module for that limb.
    pub fn put(&self, ty: &Ty, run: &Run) -> Option<TokenStream> {
        let shift = run.lsb.get().filter(|_| self.limbs == 1)?;
        let function = match ty.shape {
            Shape::Bool => format_ident!("bool"),
            Shape::Int { bits, signed } if !is_primitive(bits) => primitive(bits, signed),
            _ => return None,
        };
        Some(quote!(Self(__put::#function(self.0, value, #shift))))
    }

    /// `writes` as statements that change the storage in place.
    pub fn statements(&self, writes: Vec<Write>) -> TokenStream {
        let statement = |write| match write {
            Write::Limb { index, mask, bits } => {
                let limb = self.limb(index);
                quote!(#limb = #limb & !#mask | #bits;)
            }
            Write::Statement(statement) => statement,
        };
        writes.into_iter().map(statement).collect()
    }

    /// A word that has the bits of `old`, changed by `writes` to this local storage.
    pub fn rebuild(&self, old: &Self, writes: Vec<Write>) -> TokenStream {
        let (place, old) = (&self.place, &old.place);
        if let ([Write::Limb { mask, bits, .. }], 1) = (&writes[..], self.limbs) {
            return quote!(Self(#old & !#mask | #bits));
        }
        let statements = self.statements(writes);
        quote!(let mut #place = #old; #statements Self(#place))
    }

    /// The value of storage that starts as `base`, which is zero wherever `writes` go.
    ///
    /// It is one OR expression for each limb, unless a write is a statement.
    pub fn build(
        &self,
        base: impl Fn(usize) -> Option<TokenStream>,
        writes: Vec<Write>,
    ) -> TokenStream {
        let mut terms: Vec<_> = (0..self.limbs).map(|index| Vec::from_iter(base(index))).collect();
        let mut statements = Vec::new();
        for write in writes {
            match write {
                Write::Limb { index, bits, .. } => terms[index].push(bits),
                Write::Statement(statement) => statements.push(statement),
            }
        }
        let value = self.collect(|index| match &terms[index][..] {
            [] => quote!(0),
            terms => quote!(#(#terms)|*),
        });
        let (place, ty) = (&self.place, self.ty());
        match statements.is_empty() {
            true => value,
            false => quote!({ let mut #place: #ty = #value; #(#statements)* #place }),
        }
    }
}

/// The runs of an array's first element, and of the one at `index`.
fn element_runs(array: &Ty, element: &Ty, run: &Run, index: &Ident) -> (Run, Run) {
    let width = match (&array.shape, element.width().get(), run.width.get()) {
        (Shape::Array { len, .. }, None, Some(total)) => {
            len.get().and_then(|len| total.checked_div(len)).map(Count::from)
        }
        _ => None,
    };
    let width = width.unwrap_or_else(|| element.width());
    let lsb = run.lsb.plus(&width.times(&Count::expr(quote!(#index as u32))));
    (Run { lsb: run.lsb.clone(), width: width.clone() }, Run { lsb, width })
}

/// The bits of `value`, a scalar of up to 64 bits, as a `limb`.
pub fn to_limb(ty: &Ty, value: &TokenStream, limb: &Ident) -> TokenStream {
    match &ty.shape {
        Shape::Bool => quote!((#value as #limb)),
        &Shape::Int { bits, signed } => {
            let number = if is_primitive(bits) { value.clone() } else { quote!(#value.get()) };
            let mask = signed.then(|| literal(ones(bits) as u64)).into_iter();
            quote!((#number as #limb #(& #mask)*))
        }
        Shape::Float { .. } => quote!((#value.to_bits() as #limb)),
        Shape::Fallible { ok, raw } => {
            let (ok, raw) =
                (to_limb(ok, &quote!(variant), limb), to_limb(raw, &quote!(number), limb));
            quote!((match #value {
                ::core::result::Result::Ok(variant) => #ok,
                ::core::result::Result::Err(number) => #raw,
            }))
        }
        Shape::Array { .. } | Shape::Named => {
            let raw = encode(ty, value);
            quote!((#raw as #limb))
        }
    }
}

fn decode(ty: &Ty, raw: TokenStream) -> TokenStream {
    let codec = ty.item("Codec");
    quote!(<#codec>::__wrapping_from_raw(#raw))
}

pub fn encode(ty: &Ty, value: &TokenStream) -> TokenStream {
    let codec = ty.item("Codec");
    quote!(<#codec>::__to_raw(#value))
}

/// `width` ones, as a `u64`.
pub fn mask(width: &Count) -> TokenStream {
    match width.get() {
        Some(width) => {
            let mask = ones(width) as u64;
            quote!(#mask)
        }
        None => quote!(const { __rt::support::limbs::mask(0, #width) }),
    }
}

/// A number without a type.
pub fn literal(number: u64) -> TokenStream {
    proc_macro2::TokenTree::from(Literal::u64_unsuffixed(number)).into()
}
