//! Keeps text that was slow to format.

use super::{Sink, Text};

/// The latest `COUNT` texts of up to `N` bytes, by key. A program repeats its few constants.
///
/// `COUNT` is a power of two, from 2 up.
///
/// ```
/// use isa_common::text::Recent;
/// use isa_common::{ListOptions, Sink};
///
/// let (mut text, mut recent) = (String::new(), Recent::<8, 16>::NONE);
/// Sink::run(&mut text, ListOptions::default(), |out| {
///     recent.put(out, 7, |out| _ = out.float(2.5f32));
///     recent.put(out.str(" "), 7, |_| unreachable!());
/// })?;
/// assert_eq!(text, "2.5 2.5");
/// # Ok::<(), isa_common::ListError>(())
/// ```
pub struct Recent<const N: usize, const COUNT: usize>([(u64, Text<N>); COUNT]);

impl<const N: usize, const COUNT: usize> Recent<N, COUNT> {
    /// Holds nothing.
    pub const NONE: Self = Self([(0, Text::EMPTY); COUNT]);

    /// Writes the text of a key, which `print` writes unless it is kept. The text has no line break.
    #[inline(always)]
    pub fn put(&mut self, out: &mut Sink<'_>, key: u64, print: impl FnOnce(&mut Sink<'_>)) {
        const { assert!(COUNT > 1 && COUNT.is_power_of_two()) };
        // Fibonacci hashing.
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - COUNT.ilog2());
        match &mut self.0[hash as usize] {
            (known, text) if *known == key && !text.is_empty() => _ = out.put(text),
            entry => Self::replace(entry, out, key, print),
        }
    }

    #[inline(never)]
    fn replace(
        entry: &mut (u64, Text<N>),
        out: &mut Sink<'_>,
        key: u64,
        print: impl FnOnce(&mut Sink<'_>),
    ) {
        let start = out.column();
        print(out);
        if let Some(text) = out.since(start) {
            *entry = (key, text);
        }
    }
}
