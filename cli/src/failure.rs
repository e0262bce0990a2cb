//! Why a command failed, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::highlight::{ERROR, HINT};

/// A reason to stop work on one file, or on all.
#[derive(Debug)]
pub enum Failure {
    /// The input has faults: status 1.
    Faulty { message: String, hint: Option<String> },
    /// A wrong call or an I/O error: status 2.
    Call(String),
    /// Whoever read our text has seen enough, which is no error.
    ClosedPipe,
}

impl Failure {
    /// A fault in the named input.
    pub fn faulty(name: &str, reason: impl Display) -> Self {
        Self::Faulty { message: format!("{name}: {reason}"), hint: None }
    }

    /// Adds the likely cause to a fault.
    pub fn hinting(self, hint: Option<String>) -> Self {
        match self {
            Self::Faulty { message, .. } => Self::Faulty { message, hint },
            other => other,
        }
    }

    /// An I/O error while doing something (`read`, `write`) to the named file.
    pub fn io(verb: &str, name: impl Display, error: &io::Error) -> Self {
        Self::Call(format!("can't {verb} {name}: {error}"))
    }

    /// An error in writing text to standard output.
    pub fn stdout(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::io("write", "to standard output", &error),
        }
    }
}

/// The worst that has happened so far, so that one bad file doesn't hide the others.
#[derive(Default)]
pub struct Outcome(u8);

impl Outcome {
    /// Reports a failure on standard error, and remembers its status.
    pub fn record(&mut self, result: Result<(), Failure>) {
        let (status, message, hint) = match result {
            Ok(()) | Err(Failure::ClosedPipe) => return,
            Err(Failure::Faulty { message, hint }) => (1, message, hint),
            Err(Failure::Call(message)) => (2, message, None),
        };
        self.0 = self.0.max(status);
        let hint = hint.map(|hint| format!("{HINT}hint:{HINT:#} {hint}\n"));
        complain(&format!("{ERROR}error:{ERROR:#} {message}\n{}", hint.unwrap_or_default()));
    }

    pub fn exit_code(&self) -> ExitCode {
        self.0.into()
    }
}

/// Writes to standard error, in colour on a terminal.
pub fn complain(text: &str) {
    // There is nowhere left to report that this failed.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
