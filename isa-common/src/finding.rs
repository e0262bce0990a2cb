//! What `check` says about a program.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::error::Error;
use core::fmt;

/// The reason of a finding whose instruction set is not known at compile time.
///
/// `downcast_ref` gives back the instruction set's own type.
pub type AnyReason = Box<dyn Error + Send + Sync>;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Unusual or wasteful, or against a rule that shipped programs also break.
    Warning,
    /// The hardware would compute a wrong result, or the bytes are no program.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// An instruction set's list of ways to break its rules.
pub trait Rule: Error + Send + Sync + 'static {
    /// How much this matters.
    fn severity(&self) -> Severity;
}

/// One broken rule, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{severity} at byte {offset:#x}: {reason}")]
pub struct Finding<R = AnyReason> {
    /// How much it matters.
    pub severity: Severity,
    /// The instruction's distance from the start of the program, in bytes.
    pub offset: usize,
    /// What was found, and what is allowed.
    pub reason: R,
}

impl<R: Rule> Finding<R> {
    /// A finding at a byte offset, with the rule's severity.
    pub fn new(offset: usize, reason: R) -> Self {
        Self { severity: reason.severity(), offset, reason }
    }

    /// The same findings in the form that [`Isa::check`](crate::Isa::check) returns.
    pub fn erase_all(findings: Vec<Self>) -> Vec<Finding> {
        findings.into_iter().map(Self::erase).collect()
    }

    fn erase(self) -> Finding {
        Finding { severity: self.severity, offset: self.offset, reason: Box::new(self.reason) }
    }
}

impl Finding {
    /// An error at a byte offset, for any reason: a failure to decode, say.
    pub fn error(offset: usize, reason: impl Into<AnyReason>) -> Self {
        Self { severity: Severity::Error, offset, reason: reason.into() }
    }
}

impl<R> Finding<R> {
    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Gathers the first 100,000 findings and counts the rest.
///
/// Bytes that are no program break a rule in every word, and a finding is far larger than a word.
#[derive(Clone, Debug)]
pub struct Findings<R> {
    listed: Vec<Finding<R>>,
    unlisted: Unlisted,
}

impl<R> Default for Findings<R> {
    fn default() -> Self {
        Self { listed: Vec::new(), unlisted: Unlisted::default() }
    }
}

impl<R: Rule> Findings<R> {
    const MAX: usize = 100_000;

    /// Notes a broken rule at a byte offset.
    pub fn push(&mut self, offset: usize, reason: R) {
        match reason.severity() {
            _ if self.listed.len() < Self::MAX => self.listed.push(Finding::new(offset, reason)),
            Severity::Error => self.unlisted.errors += 1,
            Severity::Warning => self.unlisted.warnings += 1,
        }
    }

    /// The list, in order of position. If any were left out, a finding at `end` counts them.
    pub fn finish(mut self, end: usize) -> Vec<Finding<R>>
    where
        R: From<Unlisted>,
    {
        if self.unlisted != Unlisted::default() {
            self.listed.push(Finding::new(end, self.unlisted.into()));
        }
        self.listed.sort_by_key(|finding| finding.offset);
        self.listed
    }
}

/// Stands for the findings after the first 100,000. It is a warning if they all are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{errors} more errors and {warnings} more warnings are not listed")]
pub struct Unlisted {
    /// The errors among them.
    pub errors: usize,
    /// The warnings among them.
    pub warnings: usize,
}

/// The errors for which a builder refuses a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejected<R>(pub Vec<Finding<R>>);

impl<R> Rejected<R> {
    /// Lets warnings pass.
    ///
    /// # Errors
    /// The findings that are errors, if there are any.
    pub fn if_errors(mut findings: Vec<Finding<R>>) -> Result<(), Self> {
        findings.retain(Finding::is_error);
        if findings.is_empty() { Ok(()) } else { Err(Self(findings)) }
    }
}

impl<R: fmt::Display> fmt::Display for Rejected<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::prose::write_lines(f, &self.0)
    }
}

impl<R: Error> Error for Rejected<R> {}
