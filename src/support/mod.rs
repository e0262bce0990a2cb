//! What generated code calls. None of it is public API.

pub mod check;
mod codec;
pub mod given;
pub mod limbs;
mod message;
mod put;
pub mod tags;

use core::fmt;

#[cfg(feature = "modular-bitfield")]
pub use modular_bitfield;
pub use put::*;

use crate::layout::{Field, Kind, Layout, Role};
use crate::{FieldType, Word};

/// Writes the impls that a `#[derive]` above `#[gpu_instr]` would collide with.
///
/// Such a derive is gone before the attribute runs, so the attribute can't report it. The compiler
/// names this macro in its own error, and the name says what to do.
#[doc(hidden)]
#[macro_export]
macro_rules! put_your_derive_below_gpu_instr {
    (Clone for $name:ident) => {
        impl ::core::marker::Copy for $name {}
        impl ::core::clone::Clone for $name {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }
    };
    (Default for $name:ident) => {
        impl ::core::default::Default for $name {
            #[inline]
            fn default() -> Self {
                <Self as $crate::FieldType>::DEFAULT
            }
        }
    };
    (Debug for $name:ident) => {
        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::support::debug(*self, f)
            }
        }
    };
}

/// A [`Layout`] with no aliases and no `Debug` of its own.
pub const fn layout(name: &'static str, bits: u32, kind: Kind) -> Layout {
    Layout { name, aliases: &[], bits, kind, debug: None }
}

/// `T::LAYOUT`. Behind a call, `cargo check` doesn't evaluate it for every type.
pub const fn layout_of<T: FieldType>() -> &'static Layout {
    T::LAYOUT
}

/// The [`Layout`] of an array.
pub const fn array(element: &'static Layout, len: u32) -> Layout {
    layout("", element.bits * len, Kind::Array { element, len })
}

/// Whether a struct's own padding, or else its own `must_be` fields, are as in `new`.
#[inline(always)]
pub fn is_as_new<W: Word, const L: usize>(limbs: [u64; L], new: [u64; L], padding: bool) -> bool {
    let masks = const { [mask::<L>(W::LAYOUT, false), mask(W::LAYOUT, true)] };
    // An iterator here is not always inlined.
    let (mut differing, mut index) = (0, 0);
    while index < L {
        differing |= (limbs[index] ^ new[index]) & masks[usize::from(padding)][index];
        index += 1;
    }
    differing == 0
}

const fn mask<const L: usize>(layout: &Layout, padding: bool) -> [u64; L] {
    let (mut mask, mut fields) = ([0; L], layout.fields());
    while let [field, rest @ ..] = fields {
        if let (Role::Padding, true) | (Role::MustBe(_), false) = (field.role, padding) {
            limbs::fill(&mut mask, field.lsb, field.width());
        }
        fields = rest;
    }
    mask
}

/// A plain [`Field`].
pub const fn field(name: &'static str, lsb: u32, layout: &'static Layout) -> Field {
    Field { name, aliases: &[], lsb, layout, role: Role::Plain }
}

/// The layouts of the integers of one kind, by width less one. Each step doubles the list.
macro_rules! integers {
    ($kind:ident [$($bits:expr),*]) => { [$(&layout("", $bits, Kind::$kind)),*] };
    ($kind:ident [$($bits:expr),*] $step:literal $($rest:literal)*) => {
        integers!($kind [$($bits,)* $($bits + $step),*] $($rest)*)
    };
}

/// A plain `uN` field. With no trait to look up, it compiles faster than [`field`].
pub const fn unsigned(name: &'static str, lsb: u32, bits: u32) -> Field {
    const LAYOUTS: [&Layout; 128] = integers!(Unsigned [1] 1 2 4 8 16 32 64);
    field(name, lsb, LAYOUTS[bits as usize - 1])
}

/// A plain `bool` field.
pub const fn flag(name: &'static str, lsb: u32) -> Field {
    field(name, lsb, <bool as FieldType>::LAYOUT)
}

/// A word's `Debug`.
pub fn debug<W: Word>(word: W, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    fmt::Debug::fmt(&W::LAYOUT.place().value(word.le_bytes().as_ref()), f)
}

/// The `Debug` of the twin `name`, which holds `word`.
pub fn debug_twin<W: Word>(word: W, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let in_twin = |role| matches!(role, Role::Plain | Role::Join(_));
    W::LAYOUT.place().value(word.le_bytes().as_ref()).fields(f, name, in_twin)
}
