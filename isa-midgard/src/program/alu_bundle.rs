//! An ALU bundle, and its bytes.

use alloc::vec::Vec;

use gpu_instr::{Layout, Word};

use super::bundle::MAX_BUNDLE;
use crate::op::{QUADWORD, Tag, Unit};
use crate::word::{AluControl, BranchExtended, CompactBranch, Constants, ScalarInstr, VectorInstr};

/// The most bytes that can lie between a bundle's last word and the end of its quadword.
pub(crate) const MAX_FILL: usize = QUADWORD - 2;

/// Up to five ALU instructions, a branch and constants.
///
/// Its tag and size follow from what it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AluBundle {
    /// The next tag and the unknown bits. [`control`](Self::control) fills in the other fields.
    pub header: AluControl,
    /// On the vector multiplier.
    pub vmul: Option<VectorInstr>,
    /// On the scalar adder.
    pub sadd: Option<ScalarInstr>,
    /// On the vector adder.
    pub vadd: Option<VectorInstr>,
    /// On the scalar multiplier.
    pub smul: Option<ScalarInstr>,
    /// On the look-up unit.
    pub vlut: Option<VectorInstr>,
    /// A 16-bit branch.
    pub compact: Option<CompactBranch>,
    /// A 48-bit branch.
    pub extended: Option<BranchExtended>,
    /// What fills the last word's quadword: zeros in all known code. Only what fits is encoded.
    pub fill: [u8; MAX_FILL],
    /// What r26 reads.
    pub constants: Option<Constants>,
    /// Whether it has one of the upper tags.
    pub writeout: bool,
}

impl AluBundle {
    /// A unit's instruction, in the vector form.
    #[inline]
    pub fn instr(&self, unit: Unit) -> Option<VectorInstr> {
        match unit {
            Unit::Vmul => self.vmul,
            Unit::Sadd => self.sadd.map(ScalarInstr::to_vector),
            Unit::Vadd => self.vadd,
            Unit::Smul => self.smul.map(ScalarInstr::to_vector),
            Unit::Vlut => self.vlut,
        }
    }

    /// The instructions with their units, in the vector form.
    pub fn instrs(&self) -> impl Iterator<Item = (Unit, VectorInstr)> + Clone {
        let units = Unit::ALL.iter();
        units.filter_map(|unit| Some((*unit, self.instr(*unit)?)))
    }

    /// The branches, in the extended form.
    #[inline]
    pub fn branches(&self) -> impl Iterator<Item = BranchExtended> + Clone + use<> {
        let compact = self.compact.map(CompactBranch::extend);
        compact.into_iter().chain(self.extended)
    }

    /// Gives a unit an instruction. A scalar unit is left empty if it has no scalar form.
    pub(crate) fn put(&mut self, unit: Unit, instr: VectorInstr) {
        match unit {
            Unit::Vmul => self.vmul = Some(instr),
            Unit::Sadd => self.sadd = instr.to_scalar(),
            Unit::Vadd => self.vadd = Some(instr),
            Unit::Smul => self.smul = instr.to_scalar(),
            Unit::Vlut => self.vlut = Some(instr),
        }
    }

    /// The bundle's first word.
    #[inline]
    pub fn control(&self) -> AluControl {
        let control = (self.header)
            .with_vmul(self.vmul.is_some())
            .with_sadd(self.sadd.is_some())
            .with_vadd(self.vadd.is_some())
            .with_smul(self.smul.is_some())
            .with_vlut(self.vlut.is_some())
            .with_br_compact(self.compact.is_some())
            .with_branch(self.extended.is_some());
        let quadwords =
            control.words_len().div_ceil(QUADWORD) + usize::from(self.constants.is_some());
        control.with_type(Tag::alu(quadwords, self.writeout))
    }

    /// How many bytes of [`fill`](Self::fill) are encoded.
    #[inline]
    pub(crate) fn fill_len(&self) -> usize {
        let len = self.control().words_len();
        len.next_multiple_of(QUADWORD) - len
    }

    pub(crate) fn encode_into(&self, out: &mut Vec<u8>) {
        // Each part is written, at its full size, whether it is there or not. What follows covers it.
        let (mut room, mut end) = ([0; MAX_BUNDLE + QUADWORD], 0);
        let mut put = |bytes: &[u8], len: usize| {
            room[end % MAX_BUNDLE..][..bytes.len()].copy_from_slice(bytes);
            end += len;
        };
        self.for_each_word(
            #[inline(always)]
            |_, _, bytes, is_there| put(bytes, bytes.len() * usize::from(is_there)),
        );
        put(&self.fill, self.fill_len());
        put(
            &self.constants.unwrap_or_default().0,
            QUADWORD * usize::from(self.constants.is_some()),
        );
        out.extend_from_slice(&room[..end]);
    }

    /// Visits each word that a bundle can have, in the order of their bytes: its name, its layout,
    /// its bytes, and whether this bundle has it.
    #[inline(always)]
    pub(crate) fn for_each_word(
        &self,
        mut visit: impl FnMut(&'static str, &'static Layout, &[u8], bool),
    ) {
        macro_rules! visit {
            ($($name:literal: $word:expr;)*) => {$(
                let (word, is_there) = ($word.unwrap_or_default(), $word.is_some());
                visit($name, layout_of(word), word.le_bytes().as_ref(), is_there);
            )*};
        }
        visit! {
            "control": Some(self.control());
            "vmul.regs": self.vmul.map(VectorInstr::regs);
            "sadd.regs": self.sadd.map(ScalarInstr::regs);
            "vadd.regs": self.vadd.map(VectorInstr::regs);
            "smul.regs": self.smul.map(ScalarInstr::regs);
            "vlut.regs": self.vlut.map(VectorInstr::regs);
            "vmul": self.vmul.map(VectorInstr::alu);
            "sadd": self.sadd.map(ScalarInstr::alu);
            "vadd": self.vadd.map(VectorInstr::alu);
            "smul": self.smul.map(ScalarInstr::alu);
            "vlut": self.vlut.map(VectorInstr::alu);
            "br": self.compact;
            "brx": self.extended;
        }
    }
}

fn layout_of<W: Word>(_: W) -> &'static Layout {
    W::LAYOUT
}

impl AluControl {
    /// Only the bits that have no known meaning.
    #[inline]
    pub(crate) fn unknown_bits(self) -> Self {
        self.without_contents().with_next_type(Tag::Invalid)
    }

    /// Clears the fields that follow from what a bundle holds.
    #[inline]
    pub(super) fn without_contents(self) -> Self {
        let units = self.with_vmul(false).with_sadd(false).with_vadd(false).with_smul(false);
        let branches = units.with_vlut(false).with_br_compact(false).with_branch(false);
        branches.with_type(Tag::Invalid)
    }
}
