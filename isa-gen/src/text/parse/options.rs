//! The options in braces.

use isa_common::{AsmError, AsmErrorKind, Cursor, Token};

use super::Statement;
use crate::instr::{EncodeError, Operand, Options, Problem};
use crate::operand::{Src, SrcReg};
use crate::text::SyntaxError;
use crate::word::AccessMode;

enum Sets {
    Mode(AccessMode),
    Switch(Options),
    FirstChannel(u8),
}

isa_common::table! {
    #[derive(Clone, Copy)]
    #[allow(dead_code, reason = "the listing has its own tables")]
    enum Keyword: Sets {
        Align1, "align1", Sets::Mode(AccessMode::Align1);
        Align16, "align16", Sets::Mode(AccessMode::Align16);
        WeAll, "WE_all", Sets::Switch(Options::WE_ALL);
        NoDdClear, "NoDDClr", Sets::Switch(Options::NO_DD_CLEAR);
        NoDdCheck, "NoDDChk", Sets::Switch(Options::NO_DD_CHECK);
        Compacted, "compacted", Sets::Switch(Options::COMPACTED);
        Atomic, "atomic", Sets::Switch(Options::ATOMIC);
        Switch, "switch", Sets::Switch(Options::SWITCH);
        AccWrite, "AccWrEnable", Sets::Switch(Options::ACC_WRITE);
        BranchControl, "BranchCtrl", Sets::Switch(Options::BRANCH_CONTROL);
        Eot, "EOT", Sets::Switch(Options::EOT);
        Half1, "1H", Sets::FirstChannel(0);
        Half2, "2H", Sets::FirstChannel(16);
        Quarter1, "1Q", Sets::FirstChannel(0);
        Quarter2, "2Q", Sets::FirstChannel(8);
        Quarter3, "3Q", Sets::FirstChannel(16);
        Quarter4, "4Q", Sets::FirstChannel(24);
        Nibble1, "1N", Sets::FirstChannel(0);
        Nibble2, "2N", Sets::FirstChannel(4);
        Nibble3, "3N", Sets::FirstChannel(8);
        Nibble4, "4N", Sets::FirstChannel(12);
        Nibble5, "5N", Sets::FirstChannel(16);
        Nibble6, "6N", Sets::FirstChannel(20);
        Nibble7, "7N", Sets::FirstChannel(24);
        Nibble8, "8N", Sets::FirstChannel(28);
    }
}

impl Statement<'_> {
    /// Takes `{ ... }` if it is next, and settles the access mode.
    #[inline]
    pub(super) fn options(&mut self, cursor: &mut Cursor<'_>) -> Result<(), AsmError> {
        let (mut mode, mut first_channel) = (None, None);
        if cursor.eat("{") {
            while !cursor.eat("}") {
                let word = cursor.expect_word("an option or `}`")?;
                match *word.lookup::<Keyword>("option")?.info() {
                    Sets::Mode(value) => set_once(&mut mode, value, word, "the access mode")?,
                    Sets::FirstChannel(value) => {
                        set_once(&mut first_channel, value, word, "the first channel")?
                    }
                    Sets::Switch(option) => self.instr.options |= option,
                }
                cursor.eat(",");
            }
        }
        self.instr.first_channel = first_channel.unwrap_or(0);
        self.instr.mode = mode.unwrap_or(self.default_mode());
        match (self.instr.mode, self.vector_operand) {
            (AccessMode::Align1, Some(index)) => return Err(self.needs_align16(index)),
            (AccessMode::Align16, _) if self.has_bare_source => self.bare_sources_to_align16(),
            _ => {}
        }
        Ok(())
    }

    #[cold]
    fn needs_align16(&self, index: usize) -> AsmError {
        let operand = index.checked_sub(1).map_or(Operand::Dst, Operand::Src);
        let error = EncodeError::Operand { operand, problem: Problem::NeedsAlign16 };
        AsmError::new(self.operands[index].clone(), AsmErrorKind::isa(error))
    }

    #[cold]
    fn bare_sources_to_align16(&mut self) {
        for source in &mut self.instr.src {
            if let Src::Reg(source) = source
                && source.reg.arf_kind().is_some_and(|kind| kind.is_bare())
            {
                *source = SrcReg {
                    negate: source.negate,
                    abs: source.abs,
                    ..source.reg.scalar_in(AccessMode::Align16)
                };
            }
        }
    }
}

#[inline(always)]
fn set_once<T: PartialEq>(
    slot: &mut Option<T>,
    value: T,
    word: Token<'_>,
    what: &'static str,
) -> Result<(), AsmError> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(word.error(SyntaxError::Conflict(what)));
    }
    *slot = Some(value);
    Ok(())
}
