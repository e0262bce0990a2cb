//! From a whole source to bytes.

use alloc::vec::Vec;

use isa_common::{AsmError, AsmErrorKind, AsmErrors, Cursor, Symbols};

use super::SyntaxError;
use super::parse::Statement;
use crate::Target;
use crate::instr::{EncodeError, Encoded, Fetched, Operand};

/// Turns assembly text into bytes. It reorders, compacts and appends nothing unasked.
///
/// # Errors
/// Every fault in the text.
pub fn assemble(target: Target, source: &str) -> Result<Vec<u8>, AsmErrors> {
    let mut bytes = Vec::new();
    let mut labels = Symbols::default();
    // The instructions that name labels are read again at the end: a `Statement` is too large to keep.
    let mut jumps = Vec::new();
    let mut in_faulty_send = false;
    let mut errors = Cursor::new(source, None).statements(|line| {
        if core::mem::take(&mut in_faulty_send) && skip_description(line) {
            return Ok(());
        }
        while !line.at_line_end() {
            if line.eat_word(".raw") || line.eat_word(".padding") {
                return line.data(&mut bytes);
            }
            let (start, mut statement) = (*line, Statement::new());
            match statement.parse(line, target) {
                Ok(Some(label)) => labels.define(label, bytes.len())?,
                Ok(None) if statement.labels.iter().any(Option::is_some) => {
                    let offset = bytes.len();
                    bytes.resize(offset + statement.instr.size(), 0);
                    jumps.push((offset, start));
                }
                Ok(None) => statement.encode(target)?.append_to(&mut bytes),
                Err(error) => {
                    in_faulty_send = statement.awaits_description();
                    return Err(error);
                }
            }
        }
        Ok(())
    });
    AsmErrors::pass(&mut errors, jumps, |(offset, mut line)| {
        let mut statement = Statement::new();
        statement.parse(&mut line, target)?;
        statement.aim(target, offset, &labels)?;
        let encoded = statement.encode(target)?;
        bytes[offset..][..encoded.len()].copy_from_slice(&encoded);
        Ok(())
    });
    AsmErrors::check(source, errors).map(|()| bytes)
}

/// Passes over the second line of a send whose first was faulty.
#[cold]
fn skip_description(line: &mut Cursor<'_>) -> bool {
    let mut ahead = *line;
    let is_description = super::parse::shared_function(&mut ahead).is_ok();
    if is_description {
        line.take_while(|byte| !matches!(byte, b'\n' | b'\r'));
    }
    is_description
}

impl Statement<'_> {
    fn aim(&mut self, target: Target, offset: usize, labels: &Symbols<'_>) -> Result<(), AsmError> {
        for (index, name) in self.labels.into_iter().enumerate() {
            if let Some(name) = name {
                let to = *labels.resolve("label", name)?;
                self.instr
                    .aim(target, offset, index, to)
                    .map_err(|error| name.error(error.for_label(name.text)))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn encode(&self, target: Target) -> Result<Encoded, AsmError> {
        let usual = self.instr.usual_bits(target).map_err(|error| self.refuse(error))?;
        if self.hidden.is_none() && self.descriptor_bits.is_none() {
            return usual.write(target).map_err(|error| self.refuse(error));
        }
        self.encode_with_hidden(target, usual)
    }

    #[inline(never)]
    fn encode_with_hidden(&self, target: Target, usual: Fetched) -> Result<Encoded, AsmError> {
        let mut bits = self.hidden.as_ref().map_or(usual, |(hidden, _)| hidden.apply(usual));
        if let Some((dword, _)) = self.descriptor_bits {
            bits.set_dword3(dword);
        }
        let shown = |bits: &Fetched| {
            let mut instr = bits.meaning(target).ok()?;
            instr.forget_hidden();
            Some(instr)
        };
        let found = shown(&bits);
        // Some instructions have two spellings, such as `jmpi` with a number and with a label.
        let says_the_same =
            found.as_ref() == Some(&self.instr) || (found.is_some() && found == shown(&usual));
        if says_the_same && bits.is_consistent() {
            return bits.write(target).map_err(|error| self.refuse(error));
        }
        Err(match (&self.hidden, &self.descriptor_bits) {
            (Some((_, span)), _) => AsmError::new(span.clone(), AsmErrorKind::Overrides),
            (_, Some((_, span))) => AsmError::new(span.clone(), SyntaxError::DescriptorBits),
            _ => AsmError::new(self.span.clone(), AsmErrorKind::Overrides),
        })
    }

    #[cold]
    fn refuse(&self, error: EncodeError) -> AsmError {
        let span = match error {
            EncodeError::Operand { operand: Operand::Dst, .. } => self.operands.first(),
            EncodeError::Operand { operand: Operand::Src(index), .. } => {
                self.operands.get(index + 1)
            }
            _ => None,
        };
        let span = span.filter(|span| !span.is_empty()).unwrap_or(&self.span);
        AsmError::new(span.clone(), AsmErrorKind::isa(error))
    }
}
