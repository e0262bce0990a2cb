//! Names for the functions that `fcall` calls, where Intel's parser takes only an identifier.
//!
//! The default listing spells `a.b` as `__escaped_a_2eb`, in the call and wherever else the
//! function is named. The assembler restores the name.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use hashbrown::HashSet;

use super::names::as_identifier;
use crate::operand::Operand;
use crate::program::Routine;
use crate::{Instr, Op};

const PREFIX: &str = "__escaped_";

/// The names that some `fcall` of a file has to escape.
#[derive(Default)]
pub(super) struct Callees(HashSet<Vec<u8>>);

impl Callees {
    pub fn note(&mut self, routine: &Routine, instr: &Instr) {
        if instr.op == Op::Fcall
            && let Some(Operand::String(id)) = instr.get("symbol")
            && let Some(name) = routine.strings.get(id).filter(|name| needs_escape(name))
        {
            self.0.insert(name.into());
        }
    }

    /// The escaped name for a place that could take the real one, if it has to change there too.
    pub fn spelling(&self, name: &[u8]) -> Option<String> {
        escape(name).filter(|_| self.0.contains(name) || unescape(name).is_some())
    }
}

/// Whether the name is no identifier, or one that reads as an escaped name.
pub(super) fn needs_escape(name: &[u8]) -> bool {
    as_identifier(name).is_none() || unescape(name).is_some()
}

/// The identifier that stands for a name, unless the name can stand for itself.
pub(super) fn escape(name: &[u8]) -> Option<String> {
    let mut escaped = needs_escape(name).then(|| String::from(PREFIX))?;
    for byte in name {
        if byte.is_ascii_alphanumeric() {
            escaped.push(char::from(*byte));
        } else {
            let _ = write!(escaped, "_{byte:02x}");
        }
    }
    Some(escaped)
}

/// The name that an identifier stands for, if it is an escaped one.
pub(super) fn unescape(escaped: &[u8]) -> Option<Vec<u8>> {
    let mut parts = escaped.strip_prefix(PREFIX.as_bytes())?.split(|byte| *byte == b'_');
    let mut name = Vec::from(parts.next()?);
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        name.push(u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?);
        name.extend(rest);
    }
    Some(name)
}
