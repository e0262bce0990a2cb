//! The options of a listing, and its outcome.

use core::fmt;

use crate::Finding;

/// How to list. The default is the lossless listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ListOptions {
    /// Print the reference tool's syntax, which hides bits, with no additions.
    pub plain: bool,
    /// Start each line with its address and hex, as a comment.
    pub addresses: bool,
}

impl ListOptions {
    /// The reference tool's syntax.
    pub const PLAIN: Self = Self { plain: true, addresses: false };
}

/// Why a listing is not that of a sound program.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    /// The destination refused the text.
    #[error("the listing could not be written")]
    Write,
    /// The program has faults. All that could be listed was.
    #[error("{first}{}", More(count.saturating_sub(1)))]
    Faulty {
        /// The first fault.
        first: Finding,
        /// How many there are in all.
        count: usize,
    },
}

struct More(usize);

impl fmt::Display for More {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => Ok(()),
            more => write!(f, " (and {more} more)"),
        }
    }
}
