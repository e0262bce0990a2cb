//! Files in: programs as bytes, hex dumps or ELF objects, and assembly text.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use isa_common::Isa;

use crate::buffer::Buffer;
use crate::failure::{Failure, Outcome};
use crate::{elf, snippet};

/// The most that `disasm` and `check` read from one file.
const MAX_PROGRAM_BYTES: usize = 250_000_000;
/// The most that `asm` reads.
const MAX_SOURCE_BYTES: usize = 500_000_000;
/// Fewer printable bytes than this could well be a piece of a program.
const SURELY_TEXT: usize = 16;

/// The files that `disasm` and `check` take.
#[derive(clap::Args)]
pub struct Programs {
    /// Read the files as hex dumps [default: those that are text]
    #[arg(long, conflicts_with = "binary")]
    hex: bool,
    /// Read the files as bare bytes, even if they look like text or ELF
    #[arg(long)]
    binary: bool,
    /// Programs: bare bytes, hex dumps or ELF objects; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

/// One program: a file, or a function in it.
pub struct Program<'a> {
    /// What messages call it.
    pub name: &'a str,
    pub path: &'a Path,
    pub function: Option<&'a str>,
    pub bytes: &'a [u8],
}

impl Programs {
    /// Visits each program. A file that can't be read is recorded; an error of `visit` ends all.
    pub fn each(
        &self,
        isa: &dyn Isa,
        outcome: &mut Outcome,
        mut visit: impl FnMut(Program<'_>, &mut Outcome) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut buffer = Buffer::default();
        for path in &self.files {
            let name = name_of(path);
            let bytes = match self.read(path, &name, &mut buffer) {
                Ok(bytes) => bytes,
                Err(failure) => {
                    outcome.record(Err(failure));
                    continue;
                }
            };
            let whole = Program { name: &name, path, function: None, bytes: &bytes };
            if self.binary || !elf::is_elf(&bytes) {
                visit(whole, outcome)?;
                continue;
            }
            match elf::functions(isa, &bytes) {
                Err(error) => outcome.record(Err(Failure::faulty(&name, error))),
                Ok(functions) => {
                    for (function, bytes) in functions {
                        let name = &format!("{name}({})", printable(function));
                        let function = Some(function);
                        visit(Program { name, function, bytes, ..whole }, outcome)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn read<'b>(
        &self,
        path: &Path,
        name: &str,
        buffer: &'b mut Buffer,
    ) -> Result<Cow<'b, [u8]>, Failure> {
        let bytes = read(path, name, MAX_PROGRAM_BYTES, buffer)?;
        if self.binary || !(self.hex || is_text(bytes) || is_utf16(bytes)) {
            return Ok(bytes.into());
        }
        let text = as_text(bytes, name)?;
        isa_common::parse_hex_dump(&text).map(Cow::Owned).map_err(|errors| {
            // Text that is no dump at all has an error on every line.
            snippet::show(name, &text, &errors.0[..1]);
            Failure::faulty(name, "this is text, but not a hex dump of a program").hinting(Some(
                "assembly text goes to `gpu-isa asm`; `--binary` reads any file as bytes".into(),
            ))
        })
    }
}

/// Reads assembly text.
pub fn read_source<'b>(
    path: &Path,
    name: &str,
    buffer: &'b mut Buffer,
) -> Result<Cow<'b, str>, Failure> {
    as_text(read(path, name, MAX_SOURCE_BYTES, buffer)?, name)
}

/// What messages call a file.
pub fn name_of(path: &Path) -> Cow<'_, str> {
    match path.to_str() {
        _ if is_standard_stream(path) => "<stdin>".into(),
        Some(name) => printable(name),
        None => printable(&path.to_string_lossy()).into_owned().into(),
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Spells out control characters, so that a name can't end a comment or drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable.into()
}

fn read<'b>(
    path: &Path,
    name: &str,
    limit: usize,
    buffer: &'b mut Buffer,
) -> Result<&'b [u8], Failure> {
    let bytes = if is_standard_stream(path) {
        buffer.read(io::stdin(), || Ok(0), limit)
    } else {
        File::open(path).and_then(|file| buffer.read(&file, || Ok(file.metadata()?.len()), limit))
    };
    bytes.map_err(|error| Failure::io("read", name, &error))?.ok_or_else(|| {
        Failure::faulty(name, format!("larger than the limit of {} MB", limit / 1_000_000))
    })
}

fn as_text<'b>(bytes: &'b [u8], name: &str) -> Result<Cow<'b, str>, Failure> {
    if is_utf16(bytes) {
        return Err(Failure::faulty(name, "this text is UTF-16; save it as UTF-8"));
    }
    if bytes.contains(&0) {
        let hint = Some("a compiled program goes to `gpu-isa disasm`, without `--hex`".into());
        return Err(Failure::faulty(name, "this is a binary file, not text").hinting(hint));
    }
    // Bytes that aren't UTF-8 are harmless in a comment, and an error anywhere else. The strict
    // check is many times faster than the lossy one.
    Ok(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed))
}

fn is_text_byte(byte: u8) -> bool {
    !byte.is_ascii_control() || byte.is_ascii_whitespace()
}

/// Whether there are no control bytes and it is UTF-8 or mostly ASCII, which no real program manages.
fn is_text(bytes: &[u8]) -> bool {
    let is_whole_line = bytes.len() >= SURELY_TEXT / 2 && bytes.ends_with(b"\n");
    let ascii = || bytes.iter().filter(|byte| byte.is_ascii()).count();
    (bytes.len() >= SURELY_TEXT || is_whole_line || bytes.starts_with(b"0x"))
        && bytes.iter().all(|byte| is_text_byte(*byte))
        && (str::from_utf8(bytes).is_ok() || ascii() * 4 >= bytes.len() * 3)
}

/// Whether the file starts as UTF-16 text does, with or without a byte order mark.
fn is_utf16(bytes: &[u8]) -> bool {
    let units = bytes.as_chunks().0;
    [u16::from_le_bytes, u16::from_be_bytes].into_iter().any(|unit_of| {
        let start = || units.iter().take(64).map(|unit| unit_of(*unit));
        let marked = start().next() == Some(0xfeff);
        let plain = start().all(|unit| u8::try_from(unit).map_or(marked, is_text_byte));
        if !plain {
            return false;
        }
        let ascii = start().filter(|unit| matches!(unit, 9 | 10 | 13 | 32..127)).count();
        ascii >= if marked { 3 } else { SURELY_TEXT } && ascii * 2 > start().count()
    })
}
