//! Which member of each union an instruction uses.

use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::FieldType;
use isa_common::PlacedWord;

use super::{Instr, Options};
use crate::Target;
use crate::op::Form;
use crate::operand::{Location, Reg, Src};
use crate::word::{self, AccessMode, Compact3Src, CompactInstruction};

macro_rules! members {
    ($($variant:ident $name:literal at $lsb:literal: $gen7:ty, $gen8:ty;)*) => {
        /// A dword of a native instruction, as one of its union's members.
        #[derive(Clone, Copy)]
        pub(crate) enum Member {
            $($variant,)*
        }

        impl Member {
            /// For each, its word before Gen8 and on Gen8.
            pub const WORDS: &[[PlacedWord; 2]] =
                &[$([PlacedWord::new($name, $lsb, <$gen7>::LAYOUT), PlacedWord::new($name, $lsb, <$gen8>::LAYOUT)],)*];
        }
    };
}

members! {
    Header "header" at 0: word::Gen7Header, word::Gen8Header;
    Bits1Da1 "bits1.da1" at 32: word::Gen7Bits1Da1, word::Gen8Bits1Da1;
    Bits1Da16 "bits1.da16" at 32: word::Gen7Bits1Da16, word::Gen8Bits1Da16;
    Bits1Ia1 "bits1.ia1" at 32: word::Gen7Bits1Ia1, word::Gen8Bits1Ia1;
    Bits1Ia16 "bits1.ia16" at 32: word::Gen7Bits1Ia16, word::Gen8Bits1Ia16;
    Bits1Da3src "bits1.da3src" at 32: word::Gen7Bits1Da3src, word::Gen8Bits1Da3src;
    Bits2Da1 "bits2.da1" at 64: word::Gen7Bits2Da1, word::Gen8Bits2Da1;
    Bits2Da16 "bits2.da16" at 64: word::Gen7Bits2Da16, word::Gen8Bits2Da16;
    Bits2Ia1 "bits2.ia1" at 64: word::Gen7Bits2Ia1, word::Gen8Bits2Ia1;
    Bits2Ia16 "bits2.ia16" at 64: word::Gen7Bits2Ia16, word::Gen8Bits2Ia16;
    Bits2Da3src "bits2.da3src" at 64: word::Gen7Bits2Da3src, word::Gen8Bits2Da3src;
    Bits3Da1 "bits3.da1" at 96: word::Bits3Da1, word::Bits3Da1;
    Bits3Da16 "bits3.da16" at 96: word::Bits3Da16, word::Bits3Da16;
    Bits3Ia1 "bits3.ia1" at 96: word::Gen7Bits3Ia1, word::Gen8Bits3Ia1;
    Bits3Ia16 "bits3.ia16" at 96: word::Gen7Bits3Ia16, word::Gen8Bits3Ia16;
    Bits3Da3src "bits3.da3src" at 96: word::Gen7Bits3Da3src, word::Gen8Bits3Da3src;
    Bits2Ud "bits2.ud" at 64: u32, u32;
    Bits2Branch "bits2.gen8_branch" at 64: word::Gen8Bits2Branch, word::Gen8Bits2Branch;
    Bits3Ud "bits3.ud" at 96: u32, u32;
    Bits3Imm16 "bits3.imm16" at 96: word::Imm16, word::Imm16;
    ShortBranch "bits3.gen7_branch" at 96: word::Gen7Bits3Branch, word::Gen7Bits3Branch;
    LongBranch "bits3.gen8_branch" at 96: word::Gen8Bits3Branch, word::Gen8Bits3Branch;
}

/// By union and [`Instr::addressing`].
const OPERANDS: [[Member; 5]; 3] = {
    use Member::*;
    [
        [Bits1Da1, Bits1Da16, Bits1Ia1, Bits1Ia16, Bits1Da3src],
        [Bits2Da1, Bits2Da16, Bits2Ia1, Bits2Ia16, Bits2Da3src],
        [Bits3Da1, Bits3Da16, Bits3Ia1, Bits3Ia16, Bits3Da3src],
    ]
};

impl Instr {
    /// The words in its own bytes.
    pub(crate) fn words(&self, target: Target) -> Vec<PlacedWord> {
        let word = |dword| match (dword, self.message(target)) {
            (3, Some(message)) => PlacedWord::new("bits3", 3 * u32::BITS, message.layout()),
            _ => {
                Member::WORDS[self.member(target, dword) as usize]
                    [usize::from(target == Target::Gen8)]
            }
        };
        match (self.has(Options::COMPACTED), self.op.form()) {
            (true, Form::Ternary) => vec![PlacedWord::new("", 0, Compact3Src::LAYOUT)],
            (true, _) => vec![PlacedWord::new("", 0, CompactInstruction::LAYOUT)],
            (false, _) => (0..4).map(word).collect(),
        }
    }

    /// What one of the four dwords of its native form holds.
    #[inline(always)]
    pub(crate) fn member(&self, target: Target, dword: usize) -> Member {
        match dword {
            0 => Member::Header,
            1 => OPERANDS[0][self.addressing(Some(self.dst.reg))],
            2 => match self.src[0] {
                Src::Imm(imm) if imm.ty().width() == 64 => Member::Bits2Ud,
                _ if self.has_long_uip(target) => Member::Bits2Branch,
                _ => OPERANDS[1][self.source_addressing(0)],
            },
            _ => match self.sources().last() {
                Some(Src::Imm(imm)) if imm.ty().width() == 16 => Member::Bits3Imm16,
                Some(Src::Imm(_)) => Member::Bits3Ud,
                _ if self.jip.is_none() => OPERANDS[2][self.source_addressing(1)],
                _ if self.jump_field(target).short => Member::ShortBranch,
                _ => Member::LongBranch,
            },
        }
    }

    /// For the word's source with this index, which a computed jump may hold as its only one.
    fn source_addressing(&self, index: usize) -> usize {
        let source = match self.op.distance_source() {
            Some(place) => self.sources().first().filter(|_| place == index),
            None => self.sources().get(index),
        };
        self.addressing(source.and_then(|source| Some(source.as_reg()?.reg)))
    }

    /// The place of an operand's member among `da1`, `da16`, `ia1`, `ia16` and `da3src`.
    #[inline]
    fn addressing(&self, reg: Option<Reg>) -> usize {
        let indirect = reg.is_some_and(|reg| matches!(reg.location, Location::Indirect { .. }));
        if self.op.form() == Form::Ternary {
            4
        } else {
            2 * usize::from(indirect) + usize::from(self.mode == AccessMode::Align16)
        }
    }
}
