//! Which member of each union an instruction uses.

use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::{FieldType, Layout};
use isa_common::PlacedWord;

use super::{Instr, Options};
use crate::Target;
use crate::op::Form;
use crate::operand::{Location, Reg, Src};
use crate::word::{
    AccessMode, Bits3Da1, Bits3Da16, Compact3Src, CompactInstruction, Gen7Bits1Da1,
    Gen7Bits1Da3src, Gen7Bits1Da16, Gen7Bits1Ia1, Gen7Bits1Ia16, Gen7Bits2Da1, Gen7Bits2Da3src,
    Gen7Bits2Da16, Gen7Bits2Ia1, Gen7Bits2Ia16, Gen7Bits3Branch, Gen7Bits3Da3src, Gen7Bits3Ia1,
    Gen7Bits3Ia16, Gen7Header, Gen8Bits1Da1, Gen8Bits1Da3src, Gen8Bits1Da16, Gen8Bits1Ia1,
    Gen8Bits1Ia16, Gen8Bits2Branch, Gen8Bits2Da1, Gen8Bits2Da3src, Gen8Bits2Da16, Gen8Bits2Ia1,
    Gen8Bits2Ia16, Gen8Bits3Branch, Gen8Bits3Da3src, Gen8Bits3Ia1, Gen8Bits3Ia16, Gen8Header,
    Imm16,
};

/// The members that all three unions have, in the order of [`MEMBERS`].
#[derive(Clone, Copy)]
enum Member {
    Da1,
    Da16,
    Ia1,
    Ia16,
    Da3src,
}

macro_rules! members {
    ($union:literal: $($word:ident)*) => {{
        let names = [concat!($union, ".da1"), concat!($union, ".da16"), concat!($union, ".ia1"), concat!($union, ".ia16"), concat!($union, ".da3src")];
        let [da1, da16, ia1, ia16, da3src] = [$($word::LAYOUT),*];
        [(names[0], da1), (names[1], da16), (names[2], ia1), (names[3], ia16), (names[4], da3src)]
    }};
}

/// By generation, union and [`Member`].
static MEMBERS: [[[(&str, &Layout); 5]; 3]; 2] = [
    [
        members!("bits1": Gen7Bits1Da1 Gen7Bits1Da16 Gen7Bits1Ia1 Gen7Bits1Ia16 Gen7Bits1Da3src),
        members!("bits2": Gen7Bits2Da1 Gen7Bits2Da16 Gen7Bits2Ia1 Gen7Bits2Ia16 Gen7Bits2Da3src),
        members!("bits3": Bits3Da1 Bits3Da16 Gen7Bits3Ia1 Gen7Bits3Ia16 Gen7Bits3Da3src),
    ],
    [
        members!("bits1": Gen8Bits1Da1 Gen8Bits1Da16 Gen8Bits1Ia1 Gen8Bits1Ia16 Gen8Bits1Da3src),
        members!("bits2": Gen8Bits2Da1 Gen8Bits2Da16 Gen8Bits2Ia1 Gen8Bits2Ia16 Gen8Bits2Da3src),
        members!("bits3": Bits3Da1 Bits3Da16 Gen8Bits3Ia1 Gen8Bits3Ia16 Gen8Bits3Da3src),
    ],
];

impl Instr {
    /// The words in its own bytes.
    pub(crate) fn words(&self, target: Target) -> Vec<PlacedWord> {
        match (self.has(Options::COMPACTED), self.op.form()) {
            (true, Form::Ternary) => vec![PlacedWord::new("", 0, Compact3Src::LAYOUT)],
            (true, _) => vec![PlacedWord::new("", 0, CompactInstruction::LAYOUT)],
            (false, _) => (0..4)
                .map(|dword| self.native_word(target, dword))
                .collect(),
        }
    }

    /// One of the four dwords of its native form.
    #[inline]
    pub(crate) fn native_word(&self, target: Target, dword: u32) -> PlacedWord {
        let gen8 = target == Target::Gen8;
        let members = &MEMBERS[usize::from(gen8)];
        let (name, layout) = match dword {
            0 if gen8 => ("header", Gen8Header::LAYOUT),
            0 => ("header", Gen7Header::LAYOUT),
            1 => members[0][self.member(Some(self.dst.reg)) as usize],
            2 => self
                .special_bits2(target)
                .unwrap_or(members[1][self.source_member(0) as usize]),
            _ => self
                .special_bits3(target)
                .unwrap_or(members[2][self.source_member(1) as usize]),
        };
        PlacedWord::new(name, dword * u32::BITS, layout)
    }

    fn special_bits2(&self, target: Target) -> Option<(&'static str, &'static Layout)> {
        match self.src[0] {
            Src::Imm(imm) if imm.ty().width() == 64 => Some(("bits2.ud", u32::LAYOUT)),
            _ if self.uip.is_some() && target == Target::Gen8 => {
                Some(("bits2.gen8_branch", Gen8Bits2Branch::LAYOUT))
            }
            _ => None,
        }
    }

    fn special_bits3(&self, target: Target) -> Option<(&'static str, &'static Layout)> {
        Some(match (self.sources().last(), self.message(target)) {
            (_, Some(message)) => ("bits3", message.layout()),
            (Some(Src::Imm(imm)), _) if imm.ty().width() == 16 => ("bits3.imm16", Imm16::LAYOUT),
            (Some(Src::Imm(_)), _) => ("bits3.ud", u32::LAYOUT),
            _ if self.jip.is_none() => return None,
            _ if self.jump_field(target).short => ("bits3.gen7_branch", Gen7Bits3Branch::LAYOUT),
            _ => ("bits3.gen8_branch", Gen8Bits3Branch::LAYOUT),
        })
    }

    /// For the word's source with this index, which a computed jump may hold as its only one.
    fn source_member(&self, index: usize) -> Member {
        let source = match self.op.distance_source() {
            Some(place) => self.sources().first().filter(|_| place == index),
            None => self.sources().get(index),
        };
        self.member(source.and_then(|source| Some(source.as_reg()?.reg)))
    }

    fn member(&self, reg: Option<Reg>) -> Member {
        let indirect = reg.is_some_and(|reg| matches!(reg.location, Location::Indirect { .. }));
        match (self.mode, indirect) {
            _ if self.op.form() == Form::Ternary => Member::Da3src,
            (AccessMode::Align1, false) => Member::Da1,
            (AccessMode::Align16, false) => Member::Da16,
            (AccessMode::Align1, true) => Member::Ia1,
            (AccessMode::Align16, true) => Member::Ia16,
        }
    }
}
