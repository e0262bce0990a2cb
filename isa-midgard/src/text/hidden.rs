//! Annotations: the fields in which a word differs from the [assumed](super::assumed) one.

use alloc::vec::Vec;

use gpu_instr::{FieldType, Layout, Word, u1, u2, u11};
use isa_common::{AsmError, AsmErrorKind, Cursor, PlacedWord, Sink};

use crate::explain::field_at;
use crate::word::{AluControl, LoadStoreWord, ScalarAlu, TextureWord, VectorAlu};

/// A word that can have an annotation.
pub(super) trait Annotated: Word {
    /// Fields that reflection passes over because a plain union holds them: the name in an
    /// annotation, the path in the layout, and the type to show.
    const IN_UNIONS: &[(&str, &str, &Layout)] = &[];

    fn words() -> Vec<PlacedWord> {
        let placed = |&(name, path, shown): &(&'static str, &str, &'static Layout)| {
            let (lsb, _) = field_at(Self::LAYOUT, path)?;
            Some(PlacedWord::new(name, lsb, shown))
        };
        let whole = PlacedWord::new("", 0, Self::LAYOUT);
        core::iter::once(whole).chain(Self::IN_UNIONS.iter().filter_map(placed)).collect()
    }
}

impl Annotated for AluControl {}

impl Annotated for LoadStoreWord {}

impl Annotated for VectorAlu {
    const IN_UNIONS: &[(&str, &str, &Layout)] = &[
        ("src1.mod", "src1.mod", u2::LAYOUT),
        ("src2.mod", "src2.mod", u2::LAYOUT),
        ("outmod", "outmod", u2::LAYOUT),
    ];
}

impl Annotated for ScalarAlu {
    const IN_UNIONS: &[(&str, &str, &Layout)] = &[
        ("src1.mod", "src1.mod", u2::LAYOUT),
        ("src2.src.mod", "src2.src.mod", u2::LAYOUT),
        ("outmod", "outmod", u2::LAYOUT),
    ];
}

impl Annotated for TextureWord {
    const IN_UNIONS: &[(&str, &str, &Layout)] = &[
        ("offset.low", "offset", u11::LAYOUT),
        ("offset.zero", "offset.register.zero", u1::LAYOUT),
    ];
}

#[inline(always)]
pub(super) fn print<W: Annotated>(out: &mut Sink<'_>, found: W, assumed: W) {
    #[cold]
    #[inline(never)]
    fn differences<W: Annotated>(out: &mut Sink<'_>, found: W, assumed: W) {
        if !out.is_plain() {
            out.annotate(&W::words(), found.le_bytes().as_ref(), assumed.le_bytes().as_ref());
        }
    }
    if found != assumed {
        differences(out, found, assumed);
    }
}

/// Applies an annotation, if one is next. `shown` gives what the text of a word stands for.
#[inline]
pub(super) fn parse<W: Annotated, S: PartialEq>(
    line: &mut Cursor<'_>,
    word: W,
    shown: impl Fn(W) -> S,
) -> Result<W, AsmError> {
    if !line.sees("{") {
        return Ok(word);
    }
    let (start, mut bytes) = (line.position(), word.le_bytes());
    line.annotations(&W::words(), bytes.as_mut())?;
    let annotated =
        W::from_le_slice(bytes.as_ref()).filter(|annotated| shown(*annotated) == shown(word));
    annotated.ok_or_else(|| line.error_since(start, AsmErrorKind::Overrides))
}
