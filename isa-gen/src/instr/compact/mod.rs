//! Between the 8-byte and the 16-byte form.

mod tables;

use gpu_instr::{gpu_instr, i13, u1, u5, u9};

use self::tables::{
    CONTROL, CONTROL3, GEN7_DATATYPE, GEN8_DATATYPE, Gen7Groups, Gen8Groups, SOURCE, SOURCE3,
    SUBREG, Subregs, TernaryGroups,
};
use super::EncodeError;
use super::native::Native;
use crate::Target;
use crate::op::{Form, Opcode};
use crate::word::{
    Compact3Src, CompactInstruction, Gen7NativeInstruction, Gen8NativeInstruction, RegFile,
};

/// What a compacted word holds that its expansion does not.
#[gpu_instr(bits = 15)]
pub(crate) struct Spare {
    /// Bit 28, or with three sources bit 7.
    pub reserved0: u1,
    /// With three sources, bits 27:19.
    pub reserved1: u9,
    /// The subregister of source 1 in the chosen table entry, where an immediate hides it.
    pub src1_subreg: u5,
}

impl Spare {
    pub const NONE: Self = Self::new();
}

/// Copies the fields that both forms have under one name.
macro_rules! copy {
    ($from:ident => $to:ident: $($get:ident $set:ident)*) => { $($to.$set($from.$get());)* };
}

macro_rules! copy_plain {
    ($from:ident => $to:ident) => {
        copy!($from => $to: opcode set_opcode debug_control set_debug_control
            acc_wr_control set_acc_wr_control destreg_or_condmod set_destreg_or_condmod
            dest_reg_nr set_dest_reg_nr src0_reg_nr set_src0_reg_nr src1_reg_nr set_src1_reg_nr)
    };
}

macro_rules! copy_ternary {
    ($from:ident => $to:ident) => {
        copy!($from => $to: opcode set_opcode debug_control set_debug_control
            saturate set_saturate dest_reg_nr set_dest_reg_nr
            src0_rep_ctrl set_src0_rep_ctrl src0_subreg_nr set_src0_subreg_nr src0_reg_nr set_src0_reg_nr
            src1_rep_ctrl set_src1_rep_ctrl src1_subreg_nr set_src1_subreg_nr src1_reg_nr set_src1_reg_nr
            src2_rep_ctrl set_src2_rep_ctrl src2_subreg_nr set_src2_subreg_nr src2_reg_nr set_src2_reg_nr)
    };
}

/// A table's entries, each with its bits where a native word has them.
macro_rules! scattered {
    ($groups:ident.$with:ident($table:ident)) => {{
        let (mut words, mut index) = ([0; 32], 0);
        while index < words.len() {
            words[index] = $groups::new().$with($table[index]).to_bits();
            index += 1;
        }
        words
    }};
}

/// Declares both directions for one generation's instructions of up to two sources.
macro_rules! generation {
    ($expand:ident, $compact:ident, $groups:ident, $native:ident, $datatypes:ident) => {
        #[inline(always)]
        fn $expand(word: CompactInstruction) -> (u128, Spare) {
            static CONTROLS: [u128; 32] = scattered!($groups.with_control(CONTROL));
            static DATATYPES: [u128; 32] = scattered!($groups.with_datatype($datatypes));
            static SUBREGS: [u128; 32] = scattered!($groups.with_subreg(SUBREG));
            let indexed = CONTROLS[usize::from(word.control_index())]
                | DATATYPES[usize::from(word.datatype_index())]
                | SUBREGS[usize::from(word.subreg_index())];
            let mut groups = $groups::from_bits(indexed)
                .with_src0(SOURCE[usize::from(word.src0_index())])
                .with_src1(SOURCE[usize::from(word.src1_index())]);
            copy_plain!(word => groups);
            let mut native = $native::from_bits(groups.to_bits());
            let mut spare = Spare::NONE.with_reserved0(word.reserved());
            if has_immediate(native) {
                native.put_dword3(i32::from(word.immediate()).cast_unsigned());
                spare.set_src1_subreg(Subregs::from_bits(SUBREG[usize::from(word.subreg_index())]).src1());
            }
            (native.to_bits(), spare)
        }

        fn $compact(bits: u128, spare: Spare) -> Result<u64, EncodeError> {
            let (groups, native) = ($groups::from_bits(bits), $native::from_bits(bits));
            let mut word = CompactInstruction::new()
                .with_cmpt_control(true)
                .with_reserved(spare.reserved0())
                .with_control_index(index(&CONTROL, groups.control(), "controls")?)
                .with_datatype_index(index(&$datatypes, groups.datatype(), "files and types")?)
                .with_src0_index(index(&SOURCE, groups.src0(), "region or modifiers of src0")?);
            copy_plain!(groups => word);
            let mut subregs = Subregs::from_bits(groups.subreg());
            if has_immediate(native) {
                let immediate = i13::try_from(native.dword3().cast_signed());
                word.set_immediate(immediate.map_err(|_| EncodeError::NotCompactable("immediate"))?);
                subregs.set_src1(spare.src1_subreg());
            } else {
                word.set_src1_index(index(&SOURCE, groups.src1(), "region or modifiers of src1")?);
            }
            word.set_subreg_index(index(&SUBREG, subregs.to_bits(), "subregisters")?);
            exact($expand(word), (bits, spare)).map(|()| word.to_bits())
        }
    };
}

generation!(expand_gen7, compact_gen7, Gen7Groups, Gen7NativeInstruction, GEN7_DATATYPE);
generation!(expand_gen8, compact_gen8, Gen8Groups, Gen8NativeInstruction, GEN8_DATATYPE);

fn expand_ternary(word: Compact3Src) -> (u128, Spare) {
    let mut groups = TernaryGroups::new()
        .with_control(CONTROL3[usize::from(word.control_index())])
        .with_source(SOURCE3[usize::from(word.source_index())]);
    copy_ternary!(word => groups);
    (
        groups.to_bits(),
        Spare::NONE.with_reserved0(word.reserved0()).with_reserved1(word.reserved1()),
    )
}

fn compact_ternary(bits: u128, spare: Spare) -> Result<u64, EncodeError> {
    let groups = TernaryGroups::from_bits(bits);
    let mut word = Compact3Src::new()
        .with_cmpt_control(true)
        .with_reserved0(spare.reserved0())
        .with_reserved1(spare.reserved1())
        .with_control_index(index(&CONTROL3, groups.control(), "controls")?)
        .with_source_index(index(&SOURCE3, groups.source(), "types, swizzles or modifiers")?);
    copy_ternary!(groups => word);
    exact(expand_ternary(word), (bits, spare)).map(|()| word.to_bits())
}

/// The native word that a compacted one stands for.
#[inline(always)]
pub(super) fn expand(target: Target, bits: u64) -> (u128, Spare) {
    let word = CompactInstruction::from_bits(bits);
    match target {
        Target::Gen8 if is_ternary(target, word) => expand_ternary(Compact3Src::from_bits(bits)),
        Target::Gen8 => expand_gen8(word),
        _ => expand_gen7(word),
    }
}

/// The compacted word that expands to exactly these bits.
pub(super) fn compact(target: Target, bits: u128, spare: Spare) -> Result<u64, EncodeError> {
    let opcode = CompactInstruction::new().with_opcode(Gen8Groups::from_bits(bits).opcode());
    match target {
        Target::Gen8 if is_ternary(target, opcode) => compact_ternary(bits, spare),
        Target::Gen8 => compact_gen8(bits, spare),
        _ if is_ternary(target, opcode) => {
            Err(EncodeError::NotCompactable("third source before Gen8"))
        }
        _ => compact_gen7(bits, spare),
    }
}

#[inline(always)]
fn is_ternary(target: Target, word: CompactInstruction) -> bool {
    Opcode::from_code(target, word.opcode()).is_some_and(|op| op.form() == Form::Ternary)
}

#[inline(always)]
fn has_immediate(native: impl Native) -> bool {
    native.class(0).0 == RegFile::Imm || native.class(1).0 == RegFile::Imm
}

#[inline]
fn index<T: PartialEq, I: TryFrom<usize>>(
    table: &[T],
    entry: T,
    what: &'static str,
) -> Result<I, EncodeError> {
    let place = table.iter().position(|other| *other == entry);
    place.and_then(|place| place.try_into().ok()).ok_or(EncodeError::NotCompactable(what))
}

/// Some bits are in no table and no field, so only expanding again shows that none was lost.
fn exact(expanded: (u128, Spare), wanted: (u128, Spare)) -> Result<(), EncodeError> {
    if expanded == wanted {
        Ok(())
    } else {
        Err(EncodeError::NotCompactable("first channel, register numbers or reserved bits"))
    }
}
