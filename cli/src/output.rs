//! Results out: text on standard output, and files that are replaced whole or not at all.

use std::fmt;
use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};

use crate::failure::Failure;

const STDOUT_BUFFER: usize = 64 << 10;

/// Buffered standard output, as a [`fmt::Write`] that keeps the cause of its failure.
pub struct Stdout {
    stream: BufWriter<AutoStream<StdoutLock<'static>>>,
    error: Option<io::Error>,
    /// Whether the reader is a terminal that wants colour.
    pub colour: bool,
}

impl Stdout {
    pub fn new() -> Self {
        let stdout = io::stdout().lock();
        let colour = AutoStream::choice(&stdout) != ColorChoice::Never;
        // Plain text holds no escapes, so it need not be searched for them.
        let stream =
            if colour { AutoStream::always(stdout) } else { AutoStream::always_ansi(stdout) };
        Self { stream: BufWriter::with_capacity(STDOUT_BUFFER, stream), error: None, colour }
    }

    /// The cause of the last [`fmt::Error`].
    pub fn failure(&mut self) -> Failure {
        Failure::stdout(self.error.take().unwrap_or(io::ErrorKind::Other.into()))
    }

    /// Writes text.
    pub fn print(&mut self, text: impl fmt::Display) -> Result<(), Failure> {
        write!(self.stream, "{text}").map_err(Failure::stdout)
    }

    /// Hands on what is buffered: at the end, and before a message on standard error.
    pub fn flush(&mut self) -> Result<(), Failure> {
        self.stream.flush().map_err(Failure::stdout)
    }
}

impl fmt::Write for Stdout {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.stream.write_all(text.as_bytes()).map_err(|error| {
            self.error = Some(error);
            fmt::Error
        })
    }
}

/// Refuses an output that is the input under any name.
pub fn spare(source: &Path, output: &Path) -> Result<(), Failure> {
    match (fs::canonicalize(source), fs::canonicalize(output)) {
        (Ok(input), Ok(output)) if input == output => Err(Failure::Call(format!(
            "the output would replace the source, {}",
            crate::input::name_of(source)
        ))),
        _ => Ok(()),
    }
}

/// Writes a file. If that fails, a file that was there is as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| Failure::io("write", crate::input::name_of(path), &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // This refuses a folder, and a file that we may not write but could rename over.
        let mut file = OpenOptions::new().write(true).open(path)?;
        if !old.is_file() {
            return file.write_all(bytes);
        }
    }
    // A symbolic link stays one.
    let path = &fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut new = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |name| {
        OpenOptions::new().write(true).create_new(true).open(name)
    })?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.persist(path)?;
    Ok(())
}
