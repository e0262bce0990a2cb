//! The names that a source defines.

use hashbrown::DefaultHashBuilder;
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::{AsmError, AsmErrorKind, Token};

/// How many of a file's names are tried for a suggestion, which keeps many errors linear.
const SUGGESTED_SYMBOLS: usize = 256;

/// The names that a source defines: labels with their positions, unless `T` says otherwise.
///
/// Unlike mnemonics, these are case-sensitive.
#[derive(Clone, Debug)]
pub struct Symbols<'s, T = usize> {
    /// In source order, so that suggestions don't depend on hashing and near names share a cache line.
    values: IndexMap<&'s str, T, DefaultHashBuilder>,
}

impl<T> Default for Symbols<'_, T> {
    fn default() -> Self {
        Self { values: IndexMap::default() }
    }
}

impl<'s, T> Symbols<'s, T> {
    /// Defines a name.
    ///
    /// # Errors
    /// It is already defined.
    pub fn define(&mut self, name: Token<'s>, value: T) -> Result<(), AsmError> {
        let Entry::Vacant(entry) = self.values.entry(name.text) else {
            return Err(name.error(AsmErrorKind::Redefined { name: name.quoted() }));
        };
        entry.insert(value);
        Ok(())
    }

    /// What a name stands for, if it is defined.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&T> {
        self.values.get(name)
    }

    /// What a name stands for.
    ///
    /// # Errors
    /// It is an unknown `what`; the error suggests a near name.
    #[inline]
    pub fn resolve(&self, what: &'static str, name: Token<'_>) -> Result<&T, AsmError> {
        self.get(name.text)
            .ok_or_else(|| name.unknown(what, self.values.keys().copied().take(SUGGESTED_SYMBOLS)))
    }
}
