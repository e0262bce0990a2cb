//! What generated code calls. None of it is public API.

pub mod check;
mod codec;
pub mod limbs;
mod message;
pub mod tags;

use core::fmt;

use crate::Word;
use crate::layout::{Field, Kind, Layout, Role};

/// A [`Layout`] with no aliases and no `Debug` of its own.
pub const fn layout(name: &'static str, bits: u32, kind: Kind) -> Layout {
    Layout {
        name,
        aliases: &[],
        bits,
        kind,
        debug: None,
    }
}

/// A plain [`Field`].
pub const fn field(name: &'static str, lsb: u32, layout: &'static Layout) -> Field {
    Field {
        name,
        aliases: &[],
        lsb,
        layout,
        role: Role::Plain,
    }
}

/// A word's `Debug`.
pub fn debug<W: Word>(word: W, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    fmt::Debug::fmt(&W::LAYOUT.place().value(word.le_bytes().as_ref()), f)
}

/// The `Debug` of the twin `name`, which holds `word`.
pub fn debug_twin<W: Word>(word: W, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let in_twin = |role| matches!(role, Role::Plain | Role::Join(_));
    W::LAYOUT
        .place()
        .value(word.le_bytes().as_ref())
        .fields(f, name, in_twin)
}
