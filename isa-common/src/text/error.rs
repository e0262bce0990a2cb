//! What is wrong with assembly text, and where.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::error::Error;
use core::fmt;
use core::ops::Range;

use crate::{AnyReason, LabelError};

/// The cause of an [`AsmError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AsmErrorKind {
    /// Something else has to stand here.
    #[error("expected {expected}, found {found}")]
    Expected {
        /// What is allowed.
        expected: String,
        /// What stands here.
        found: String,
    },
    /// A name means nothing.
    #[error("unknown {what} `{found}`{}", Suggestion(near))]
    Unknown {
        /// What kind of name it should be.
        what: &'static str,
        /// The name.
        found: String,
        /// A known name that is spelled nearly so.
        near: Option<String>,
    },
    /// A number does not fit its field.
    #[error("{found} does not fit {what}, which takes {min} to {max}")]
    OutOfRange {
        /// The field.
        what: String,
        /// The number as it was written.
        found: String,
        /// The least that fits.
        min: i128,
        /// The most that fits.
        max: i128,
    },
    /// A float would become infinite or zero.
    #[error("{found} is outside the range of a {bits}-bit float")]
    FloatRange {
        /// The number as it was written.
        found: String,
        /// The float's width.
        bits: u32,
    },
    /// A name is defined a second time.
    #[error("`{name}` is already defined")]
    Redefined {
        /// The name.
        name: String,
    },
    /// An annotation sets a field that the instruction's text also sets.
    #[error("this annotation would change what the instruction's text says; edit the text instead")]
    Overrides,
    /// A block comment has no end.
    #[error("this comment is never closed with `*/`")]
    OpenComment,
    /// There are more errors than [`AsmErrors::MAX`].
    #[error("there are over {} errors; the rest are not reported", AsmErrors::MAX)]
    TooMany,
    /// A branch can't reach its label.
    #[error(transparent)]
    Label(#[from] LabelError),
    /// A reason of the instruction set's own: a form that has no encoding, say.
    #[error(transparent)]
    Isa(AnyReason),
}

impl AsmErrorKind {
    /// Wraps a reason of the instruction set's own.
    pub fn isa(reason: impl Error + Send + Sync + 'static) -> Self {
        Self::Isa(Box::new(reason))
    }
}

struct Suggestion<'a>(&'a Option<String>);

impl fmt::Display for Suggestion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(near) => write!(f, "; did you mean `{near}`?"),
            None => Ok(()),
        }
    }
}

#[derive(Debug)]
struct Details {
    kind: AsmErrorKind,
    span: Range<usize>,
    line: usize,
    column: usize,
}

/// One fault in assembly text. It is one pointer wide, which keeps a parser's results small.
#[derive(Debug, thiserror::Error)]
#[error("{}:{}: {}", .0.line, .0.column, .0.kind)]
pub struct AsmError(Box<Details>);

impl AsmError {
    /// An error about a range of the source's bytes.
    #[cold]
    pub fn new(span: Range<usize>, kind: impl Into<AsmErrorKind>) -> Self {
        Self(Box::new(Details { kind: kind.into(), span, line: 0, column: 0 }))
    }

    /// The cause.
    pub fn kind(&self) -> &AsmErrorKind {
        &self.0.kind
    }

    /// The source's bytes that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// The line, from 1. [`AsmErrors::check`] fills it in.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column in characters, from 1. [`AsmErrors::check`] fills it in.
    pub fn column(&self) -> usize {
        self.0.column
    }
}

/// Every fault in a source text, in order.
#[derive(Debug)]
pub struct AsmErrors(pub Vec<AsmError>);

impl AsmErrors {
    /// The most errors that are reported, so that a large file of the wrong kind is refused quickly.
    pub const MAX: usize = 10_000;

    /// Runs a later pass, such as that over the branches to labels, until there are too many errors.
    ///
    /// ```
    /// use isa_common::{AsmError, AsmErrorKind, AsmErrors};
    ///
    /// let mut errors = Vec::new();
    /// AsmErrors::pass(&mut errors, 0.., |at| Err(AsmError::new(at..at, AsmErrorKind::Overrides)));
    /// let errors = AsmErrors::new("", errors).0;
    /// assert!(matches!(errors[AsmErrors::MAX].kind(), AsmErrorKind::TooMany));
    /// ```
    pub fn pass<T>(
        errors: &mut Vec<AsmError>,
        items: impl IntoIterator<Item = T>,
        mut visit: impl FnMut(T) -> Result<(), AsmError>,
    ) {
        let room = (Self::MAX + 1).saturating_sub(errors.len());
        let found = items.into_iter().filter_map(|item| visit(item).err());
        errors.extend(found.take(room));
    }

    /// Ends an assembler's work.
    ///
    /// # Errors
    /// The errors, if there are any: sorted, and with their lines and columns.
    pub fn check(source: &str, errors: Vec<AsmError>) -> Result<(), Self> {
        if errors.is_empty() { Ok(()) } else { Err(Self::new(source, errors)) }
    }

    /// Sorts the errors in a source, and fills in their lines and columns.
    pub fn new(source: &str, mut errors: Vec<AsmError>) -> Self {
        // Before sorting, since a later pass misses the labels in the lines that were never read.
        errors.truncate(Self::MAX + 1);
        errors.sort_by_key(|error| error.0.span.start);
        if let Some(AsmError(surplus)) = errors.get_mut(Self::MAX) {
            surplus.kind = AsmErrorKind::TooMany;
        }
        let (mut line, mut column) = (1, 1);
        let mut characters = source.char_indices().peekable();
        for AsmError(error) in &mut errors {
            while let Some((_, character)) = characters.next_if(|(at, _)| *at < error.span.start) {
                match character {
                    '\r' if matches!(characters.peek(), Some((_, '\n'))) => {}
                    '\r' | '\n' => (line, column) = (line + 1, 1),
                    '\u{feff}' => {}
                    _ => column += 1,
                }
            }
            (error.line, error.column) = (line, column);
        }
        Self(errors)
    }
}

impl fmt::Display for AsmErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::prose::write_lines(f, &self.0)
    }
}

impl Error for AsmErrors {}
