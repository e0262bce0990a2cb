//! Short strings that a listing copies with one fixed-size move.

/// The largest `N` of a [`Text`] that a [`Sink`](crate::Sink) takes.
pub(super) const MAX_TEXT: usize = 64;

/// A string of at most `N` bytes, padded to `N`.
///
/// Copying all `N` bytes and advancing by the real length is far cheaper than a copy of variable
/// size. Build these at compile time, singly or with [`texts!`](crate::texts!).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text<const N: usize = 16> {
    pub(super) bytes: [u8; N],
    pub(super) len: u8,
}

impl<const N: usize> Text<N> {
    /// The empty string.
    pub const EMPTY: Self = {
        assert!(N <= MAX_TEXT, "a Text holds at most 64 bytes");
        Self { bytes: [0; N], len: 0 }
    };

    /// Pads a string.
    ///
    /// # Panics
    /// When it is longer than `N`, which in a constant is a compile error.
    pub const fn new(text: &str) -> Self {
        Self::EMPTY.and(text)
    }

    /// Appends a string.
    ///
    /// # Panics
    /// As [`new`](Self::new).
    #[must_use]
    pub const fn and(mut self, text: &str) -> Self {
        let mut rest = text.as_bytes();
        while let [byte, tail @ ..] = rest {
            self = self.and_byte(*byte);
            rest = tail;
        }
        self
    }

    /// Appends a string if the condition holds.
    ///
    /// # Panics
    /// As [`new`](Self::new).
    #[must_use]
    pub const fn and_if(self, condition: bool, text: &str) -> Self {
        if condition { self.and(text) } else { self }
    }

    /// Appends a number in decimal.
    ///
    /// # Panics
    /// As [`new`](Self::new).
    #[must_use]
    pub const fn and_number(mut self, number: usize) -> Self {
        if number >= 10 {
            self = self.and_number(number / 10);
        }
        self.and_byte(b'0' + (number % 10) as u8)
    }

    /// Whether it is the empty string.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it is this string, in any letter case.
    #[inline]
    pub fn is(&self, text: &str) -> bool {
        usize::from(self.len) == text.len()
            && crate::name_index::same_name(&self.bytes[..text.len()], text.as_bytes())
    }

    /// The string without its padding.
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len as usize).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }

    const fn and_byte(mut self, byte: u8) -> Self {
        assert!((self.len as usize) < N, "the string is too long for its Text");
        self.bytes[self.len as usize] = byte;
        self.len += 1;
        self
    }
}

/// The smallest fast `N` for a [`Text`] that holds any of these names.
pub const fn width_for(mut names: &[&str]) -> usize {
    let mut width = 8;
    while let [name, rest @ ..] = names {
        while width < name.len() {
            width *= 2;
        }
        names = rest;
    }
    width
}

/// Builds an array of [`Text`] at compile time, from an expression in the index.
///
/// ```
/// use isa_common::{Text, texts};
///
/// static REGISTERS: [Text<4>; 128] = texts!(128, |n| Text::new("r").and_number(n));
/// assert_eq!(REGISTERS[42].as_str(), "r42");
/// ```
#[macro_export]
macro_rules! texts {
    ($count:expr, |$index:ident| $text:expr) => {
        $crate::lookup!($count, $crate::Text::EMPTY, |$index| $text)
    };
}
