//! The form of every instruction, and the vocabulary in which they are written.

/// Declares forms: a name, the template that [`Form::new`] reads, and the slots.
macro_rules! forms {
    ($($name:ident = $template:expr, [$($slot:expr),* $(,)?];)+) => {$(
        pub(in crate::op) static $name: Form = Form::new(const { &[$($slot),*] }, $template);
    )+};
}

/// A field that is one part, with the slot's name.
macro_rules! whole {
    ($name:literal, $width:ident, $spelling:expr) => {
        whole!($name, $width, $spelling, 0)
    };
    ($name:literal, $width:ident, $spelling:expr, $default:expr) => {
        field(
            $name,
            Width::$width,
            const { &[Part { name: $name, mask: Width::$width.mask(), spelling: $spelling }] },
            $default as u32,
            None,
        )
    };
}

/// A byte that holds one of some choices, and starts as the first.
macro_rules! choice {
    ($name:literal, $choices:expr) => {
        whole!($name, U8, Choice($choices))
    };
}

/// A packed word, whose parts are the fields of its type.
macro_rules! packed {
    ($name:literal, $width:ident, $word:ident { $($part:ident $(+ $more:ident)?: $spelling:expr),+ $(,)? }) => {
        field(
            $name,
            Width::$width,
            const { &[$(Part {
                name: stringify!($part),
                mask: mask($word::LAYOUT, stringify!($part)) $(| mask($word::LAYOUT, stringify!($more)))?,
                spelling: $spelling,
            }),+] },
            0,
            Some($word::LAYOUT),
        )
    };
}

pub(super) mod alu;
pub(super) mod flow;
pub(super) mod lsc;
pub(super) mod memory;
pub(super) mod sampler;

use gpu_instr::Layout;

use super::Spelling::{Choice, Decimal, Flag, Hex};
use super::{Classes, Field, Form, Kind, Part, Presence, Rules, Sizes, Slot, Types, Width};
use crate::word::*;

const ANY: Types = Types::ANY;
const UB: Types = Types::of(&[Type::Ub]);
const UW: Types = Types::of(&[Type::Uw]);
const UD: Types = Types::of(&[Type::Ud]);
const UQ: Types = Types::of(&[Type::Uq]);
const F: Types = Types::of(&[Type::F]);
const HF: Types = Types::of(&[Type::Hf]);
const DF: Types = Types::of(&[Type::Df]);
const BYTE: Types = Types::BYTE;
const WORD: Types = Types::WORD;
const DWORD: Types = Types::DWORD;
const INTEGER: Types = Types::INTEGER;
const NARROW: Types = Types::NARROW_INTEGER;
const DWORD_OR_F: Types = DWORD.or(F);

const EXEC: Slot = Slot::new("exec", Kind::Exec(Sizes::ANY));
const PRED: Slot = Slot::new("pred", Kind::Predicate);
const SURFACE: Slot = Slot::new("surface", Kind::Surface);
const IMAGE: Slot = SURFACE.with(Rules::NOT_SLM);
const SAMPLER: Slot = Slot::new("sampler", Kind::Sampler);
const CHANNELS: Slot = packed!("mask", U8, ChannelMask { channels: Choice(Channels::CHOICES) });

const fn exec(sizes: &[ExecSize]) -> Slot {
    Slot::new("exec", Kind::Exec(Sizes::of(sizes)))
}

const fn dst(types: Types) -> Slot {
    src("dst", types).only(Classes::DESTINATION).written()
}

const fn src(name: &'static str, types: Types) -> Slot {
    Slot { types, ..Slot::new(name, Kind::Vector(Classes::SOURCE)) }
}

const fn scalar(name: &'static str, types: Types) -> Slot {
    src(name, types).with(Rules::SCALAR)
}

const fn raw(name: &'static str, types: Types) -> Slot {
    Slot { types, ..Slot::new(name, Kind::Raw) }
}

const fn raw_dst(types: Types) -> Slot {
    raw("dst", types).written()
}

/// A field that Intel's reader skips.
const fn unused(name: &'static str, width: Width, default: u32) -> Slot {
    field(name, width, &[], default, None)
}

const fn field(
    name: &'static str,
    width: Width,
    parts: &'static [Part],
    mut default: u32,
    layout: Option<&'static Layout>,
) -> Slot {
    // A part starts as its first value, unless it has a default.
    let mut rest = parts;
    while let [part, tail @ ..] = rest {
        if let (0, Choice(&[(first, _), ..]) | Decimal(first, _)) =
            (part.get(default), part.spelling)
        {
            default = part.set(default, first).expect("a part's first value does not fit it");
        }
        rest = tail;
    }

    Slot::new(name, Kind::Field(Field { width, parts, default, layout }))
}

/// The bits of a word's field.
const fn mask(layout: &Layout, name: &str) -> u32 {
    let mut rest = layout.fields();
    while let [field, tail @ ..] = rest {
        if field.name.eq_ignore_ascii_case(name) {
            return u32::MAX >> (u32::BITS - field.width()) << field.lsb;
        }
        rest = tail;
    }
    panic!("the word has no such field")
}

/// Some choices and then some more: other spellings that Intel's parser takes, say.
const fn joined<const N: usize>(
    first: &[(u32, &'static str)],
    second: &[(u32, &'static str)],
) -> [(u32, &'static str); N] {
    assert!(N == first.len() + second.len());
    let mut all = [(0, ""); N];
    let (head, tail) = all.split_at_mut(first.len());
    head.copy_from_slice(first);
    tail.copy_from_slice(second);
    all
}
