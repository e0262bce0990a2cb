//! Numbers that the macro may or may not be able to compute.

use std::fmt;

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, ExprLit, Lit, UnOp};

/// The widest word.
pub const MAX_BITS: u32 = 4096;

/// A position or width: a known number plus `u32` expressions that only the compiler can evaluate.
#[derive(Clone, Default)]
pub struct Count {
    known: u32,
    terms: Vec<TokenStream>,
}

impl Count {
    pub fn expr(term: TokenStream) -> Self {
        Self { known: 0, terms: vec![term] }
    }

    pub fn get(&self) -> Option<u32> {
        self.terms.is_empty().then_some(self.known)
    }

    /// The least that it can be, as no type is without bits.
    pub fn at_least(&self) -> u32 {
        self.known.saturating_add(self.terms.len() as u32)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self {
            known: self.known.saturating_add(other.known),
            terms: self.terms.iter().chain(&other.terms).cloned().collect(),
        }
    }

    pub fn times(&self, other: &Self) -> Self {
        match (self.get(), other.get()) {
            (Some(a), Some(b)) => a.saturating_mul(b).into(),
            _ => Self::expr(quote!((#self * #other))),
        }
    }
}

impl From<u32> for Count {
    fn from(known: u32) -> Self {
        Self { known, terms: Vec::new() }
    }
}

impl ToTokens for Count {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let known = Literal::u32_unsuffixed(self.known);
        match (&self.terms[..], self.known) {
            ([], _) => known.to_tokens(tokens),
            ([term], 0) => term.to_tokens(tokens),
            (terms, _) => tokens.extend(quote!((#known #(+ #terms)*))),
        }
    }
}

/// A `bool` or integer literal, with its sign.
#[derive(Clone, Copy)]
pub struct Integer {
    pub negative: bool,
    pub magnitude: u128,
}

impl Integer {
    pub fn of(expr: &Expr) -> Option<Self> {
        let magnitude = match expr {
            Expr::Group(group) => return Self::of(&group.expr),
            Expr::Paren(paren) => return Self::of(&paren.expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
                let inner = Self::of(&unary.expr)?;
                let negative = !inner.negative && inner.magnitude != 0;
                return Some(Self { negative, ..inner });
            }
            Expr::Lit(ExprLit { lit: Lit::Bool(bool), .. }) => bool.value.into(),
            Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => {
                // A `$value:literal` arrives as one token, sign and all.
                let digits = int.base10_digits();
                let magnitude = digits.trim_start_matches('-').parse().ok()?;
                let negative = digits.starts_with('-') && magnitude != 0;
                return Some(Self { negative, magnitude });
            }
            _ => return None,
        };
        Some(Self { negative: false, magnitude })
    }

    /// Two's complement in `bits` bits, or the end of a sentence that says why there is none.
    pub fn raw(self, bits: u32, signed: bool) -> Result<u128, String> {
        let ones = ones(bits);
        let max = ones >> u32::from(signed);
        let min = Self { negative: signed, magnitude: if signed { max + 1 } else { 0 } };
        match self.negative {
            true if self.magnitude <= min.magnitude => Ok(self.magnitude.wrapping_neg() & ones),
            false if self.magnitude <= max => Ok(self.magnitude),
            _ => {
                let letter = if signed { 'i' } else { 'u' };
                Err(format!("is {self}, which does not fit {letter}{bits} ({min} to {max})"))
            }
        }
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.negative { "-" } else { "" }, self.magnitude)
    }
}

/// A literal width or position, with where it was written.
#[derive(Clone, Copy)]
pub struct Stated {
    pub value: u32,
    pub span: Span,
}

impl Stated {
    pub fn parse(input: syn::parse::ParseStream<'_>, what: &str, min: u32) -> syn::Result<Self> {
        let message = || format!("{what} must be an integer literal from {min} to {MAX_BITS}");
        let span = input.span();
        let expr = input.parse::<Expr>().map_err(|_| syn::Error::new(span, message()))?;
        match Integer::of(&expr) {
            Some(Integer { negative: false, magnitude })
                if (min.into()..=MAX_BITS.into()).contains(&magnitude) =>
            {
                Ok(Self { value: magnitude as u32, span })
            }
            _ => Err(syn::Error::new_spanned(expr, message())),
        }
    }
}

/// So many low bits set, up to 128.
pub fn ones(bits: u32) -> u128 {
    !u128::MAX.unbounded_shl(bits)
}
