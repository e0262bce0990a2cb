//! What a listing calls a routine's variables and labels.
//!
//! A file's names may repeat, or be no identifiers. Intel's parser needs both.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashMap;
use isa_common::text::is_word_byte;

use super::mnemonic;
use crate::operand::{Addr, PREDEFINED_SURFACES, Storage, Var};
use crate::program::{Decl, Routine, StringId};

/// How much of a name that has to change is kept, which bounds the memory for repeats.
const KEPT: usize = 200;

/// Intel's keywords, besides the mnemonics.
#[rustfmt::skip]
const KEYWORDS: [&str; 25] = [
    "arg", "bss", "bti", "flat", "ss", "asin", "acos", "atan", "file", "loc", "func", "label",
    "lsc_read_state_info", "lsc_apndctr_atomic_add", "lsc_apndctr_atomic_sub",
    "AVS_16_FULL", "AVS_16_DOWN_SAMPLE", "AVS_8_FULL", "AVS_8_DOWN_SAMPLE",
    "AVS_4x4", "AVS_4x8", "AVS_8x4", "AVS_8x8", "AVS_16x4", "AVS_16x8",
];

pub(crate) struct Names<'a> {
    variables: Vec<Cow<'a, str>>,
    labels: Vec<Cow<'a, str>>,
}

impl<'a> Names<'a> {
    pub fn of(routine: &'a Routine) -> Self {
        let variables = routine.variables.iter().map(|variable| variable.name);
        let is_taken = |name: &str| {
            numbered(name).is_some_and(|storage| match storage {
                Storage::General(var) => var.predefined().is_some(),
                _ => routine.knows(storage),
            })
        };
        Self {
            variables: unique(
                routine,
                variables,
                |index| format!("V{:04}", index + Var::FIRST.0 as usize),
                is_taken,
            ),
            labels: unique(
                routine,
                routine.labels.iter().map(|label| label.name),
                |index| format!("L{index}"),
                |_| false,
            ),
        }
    }

    #[inline]
    pub fn variable(&self, var: Var) -> Option<&str> {
        match var.index() {
            Some(index) => self.variables.get(index).map(|name| &**name),
            None => var.predefined().map(|predefined| predefined.name),
        }
    }

    pub fn label(&self, label: u16) -> Option<&str> {
        self.labels.get(usize::from(label)).map(|name| &**name)
    }
}

/// The name that a listing keeps for any variable but a general one.
pub(super) fn decl_name<'a>(routine: &'a Routine, storage: Storage, decl: &Decl) -> Cow<'a, str> {
    match (storage, routine.strings.get(decl.name)) {
        (Storage::Sampler(_) | Storage::Surface(_), Some(name @ [_, ..])) => identifier(name),
        _ => {
            let (letter, id) = storage.number();
            format!("{letter}{id}").into()
        }
    }
}

/// The variable that a name such as `P3` or `T6` stands for by its number.
pub(super) fn numbered(name: &str) -> Option<Storage> {
    if let Some(id) = PREDEFINED_SURFACES.iter().position(|surface| *surface == name) {
        return Some(Storage::Surface(id as u16));
    }
    let [letter, b'0'] = *name.as_bytes() else {
        let [letter, b'1'..=b'9', ..] = *name.as_bytes() else {
            return None;
        };
        return with_number(letter, name.get(1..)?.parse().ok()?);
    };
    with_number(letter, 0)
}

fn with_number(letter: u8, id: u16) -> Option<Storage> {
    Some(match letter {
        b'V' => Storage::General(Var(id.into())),
        b'A' => Storage::Address(Addr(id)),
        b'P' => Storage::Predicate(id),
        b'S' => Storage::Sampler(id),
        b'T' => Storage::Surface(id),
        _ => return None,
    })
}

/// The name itself, if Intel's parser reads it as an identifier.
pub(super) fn as_identifier(name: &[u8]) -> Option<&str> {
    let starts_well = name.first().is_some_and(|first| !first.is_ascii_digit());
    let name =
        str::from_utf8(name).ok().filter(|name| starts_well && name.bytes().all(is_word_byte))?;
    let is_mnemonic = mnemonic::find(name).is_some_and(|(_, usual)| usual == name);
    (!is_mnemonic && !KEYWORDS.contains(&name)).then_some(name)
}

/// The name, changed if need be into an identifier as Intel's printer changes it.
pub(super) fn identifier(name: &[u8]) -> Cow<'_, str> {
    if let Some(name) = as_identifier(name) {
        return name.into();
    }
    let mut changed =
        String::from(if name.first().is_some_and(u8::is_ascii_digit) { "_" } else { "" });
    changed.extend(
        name.iter().take(KEPT).map(
            |byte| {
                if is_word_byte(*byte) { char::from(*byte) } else { '_' }
            },
        ),
    );
    if as_identifier(changed.as_bytes()).is_none() {
        changed.push('_');
    }
    changed.into()
}

/// A distinct identifier for each name. A repeat gets `_0`, `_1` and so on.
fn unique(
    routine: &Routine,
    names: impl ExactSizeIterator<Item = StringId>,
    unnamed: impl Fn(usize) -> String,
    is_taken: impl Fn(&str) -> bool,
) -> Vec<Cow<'_, str>> {
    // Each name in use, with the next suffix to try on it.
    let mut used: HashMap<Cow<'_, str>, u32> = HashMap::with_capacity(names.len());
    let distinct = names.enumerate().map(|(index, name)| {
        let name = match routine.strings.get(name).unwrap_or_default() {
            [] => unnamed(index).into(),
            name => identifier(name),
        };
        if !is_taken(&name) && used.try_insert(name.clone(), 0).is_ok() {
            return name;
        }
        let stem = &name[..name.len().min(KEPT)];
        loop {
            let suffix = used.entry(Cow::Owned(stem.into())).or_default();
            let candidate: Cow<'_, str> = format!("{stem}_{suffix}").into();
            *suffix += 1;
            if used.try_insert(candidate.clone(), 0).is_ok() {
                return candidate;
            }
        }
    });
    distinct.collect()
}
