//! The assembler: lines, labels and directives.

mod instruction;
mod operand;
mod prefix;

use alloc::vec::Vec;
use core::str::FromStr;

use isa_common::{AsmError, AsmErrors, Cursor, Symbols};

use super::SyntaxError;
use crate::program::{BRANCH_REACH, INSTR_BYTES};
use crate::{Instr, Target};
use instruction::instruction;

fn cursor(source: &str) -> Cursor<'_> {
    Cursor::new(source, Some(b';'))
}

/// Turns assembly text into bytes. It reorders nothing, appends nothing and sets no flag.
///
/// # Errors
/// Every fault in the text.
pub fn assemble(_target: Target, source: &str) -> Result<Vec<u8>, AsmErrors> {
    let mut bytes = Vec::new();
    let mut labels = Symbols::default();
    let mut branches = Vec::new();
    let mut errors = cursor(source).statements(|line| {
        while let Some(name) = line.label_definition() {
            labels.define(name, index_at(&bytes, line, name.start)?)?;
        }
        if line.at_line_end() {
            return Ok(());
        }
        if line.peek() == b'.' {
            return directive(line, &mut bytes);
        }
        let (start, mut names_label) = (*line, false);
        let instr = instruction(line, &mut |_| {
            names_label = true;
            Ok(0)
        });
        let index = index_at(&bytes, line, start.position())?;
        // A faulty line keeps its room, so that distances across it are still judged rightly.
        bytes.extend_from_slice(
            &instr.as_ref().map_or([0; INSTR_BYTES], |instr| instr.to_le_bytes()),
        );
        instr?;
        if names_label {
            branches.push((index, start));
        }
        Ok(())
    });
    // Now that the labels are known, each line that names one is read again.
    AsmErrors::pass(&mut errors, branches, |(index, mut line)| {
        let branch = instruction(&mut line, &mut |name| {
            let distance = *labels.resolve("label", name)? as i64 - index as i64;
            BRANCH_REACH.fit(name.text, distance).map_err(|error| name.error(error))
        })?;
        bytes.as_chunks_mut().0[index] = branch.to_le_bytes();
        Ok(())
    });
    AsmErrors::check(source, errors).map(|()| bytes)
}

/// The index of the next instruction, for the text from `start` on.
fn index_at(bytes: &[u8], line: &Cursor<'_>, start: usize) -> Result<usize, AsmError> {
    match bytes.len() % INSTR_BYTES {
        0 => Ok(bytes.len() / INSTR_BYTES),
        odd => Err(line.error_since(start, SyntaxError::Misaligned(odd))),
    }
}

fn directive(line: &mut Cursor<'_>, bytes: &mut Vec<u8>) -> Result<(), AsmError> {
    let name = line.take_while(|byte| byte == b'.' || byte.is_ascii_alphanumeric());
    if name.is(".raw") { line.data(bytes) } else { Err(name.unknown("directive", [".raw"])) }
}

/// Reads one instruction. A branch gives its distance, since there are no labels.
impl FromStr for Instr {
    type Err = AsmErrors;

    fn from_str(source: &str) -> Result<Self, AsmErrors> {
        let mut line = cursor(source);
        let parsed = instruction(&mut line, &mut |name| Err(name.unknown("label", [])));
        let parsed = parsed.and_then(|instr| match line.skip_lines() {
            true => Err(line.expected("the end of the text")),
            false => Ok(instr),
        });
        parsed.map_err(|error| AsmErrors::new(source, alloc::vec![error]))
    }
}
