//! Dividing a run of instructions into bundles, in order. The builder and the assembler share this.

use alloc::vec::Vec;

use super::pack::Ready;
use super::{Misfit, Pack};
use crate::instr::{Access, Place};
use crate::op::QUADWORD;
use crate::operand::Reg;
use crate::operand::slots::ones;

/// An instruction that does not fit even a new bundle.
pub(crate) struct Stuck {
    /// The first instruction with which it must share its bundle; itself if there is none.
    pub first: usize,
    pub index: usize,
    pub reason: Misfit,
}

/// Adds each group of instructions to the open bundle, or else to a new one.
pub(crate) fn pack(run: &[Ready], mut emit: impl FnMut(&Pack)) -> Result<(), Stuck> {
    let starts = group_starts(run);
    let (mut open, mut first) = (Pack::new(), 0);
    while first < run.len() {
        let end = (first + 1..run.len()).find(|next| starts[*next]).unwrap_or(run.len());
        let add = |pack: &mut Pack| {
            (first..end).try_for_each(|index| {
                pack.add(&run[index]).map_err(|reason| Stuck { first, index, reason })
            })
        };
        let mut grown = open.clone();
        if add(&mut grown).is_err() {
            grown = Pack::new();
            add(&mut grown)?;
            emit(&open);
        }
        (open, first) = (grown, end);
    }
    if !open.is_empty() {
        emit(&open);
    }
    Ok(())
}

/// For each instruction, whether a bundle can start there: no pipeline register carries a value
/// past that point.
fn group_starts(run: &[Ready]) -> Vec<bool> {
    let pipeline = |access: Access| match access.place {
        Place::Reg(Reg::Tmp0) => Some((0, access.bytes)),
        Place::Reg(Reg::Tmp1) => Some((1, access.bytes)),
        Place::Reg(Reg::CONDITION) => Some((2, u16::MAX)),
        _ => None,
    };
    let bytes = |access| {
        let (reg, bytes): (usize, u16) = pipeline(access).unwrap_or_default();
        let [low, high] = bytes.to_le_bytes();
        let bytes = ones(low).chain(ones(high).map(|byte| byte + 8));
        bytes.map(move |byte| reg * QUADWORD + usize::from(byte))
    };
    let mut writers = [usize::MAX; 3 * QUADWORD];
    let mut earliest_writer = Vec::with_capacity(run.len());
    for (index, ready) in run.iter().enumerate() {
        let writer = |byte: usize| writers[byte];
        let earliest = match ready {
            Ready::Alu(draft) => draft.instr.reads().flat_map(bytes).map(writer).min(),
            Ready::Branch(branch) => branch.word.reads().flat_map(bytes).map(writer).min(),
            _ => None,
        };
        earliest_writer.push(earliest.unwrap_or(index));
        if let Ready::Alu(draft) = ready {
            draft.instr.writes().flat_map(bytes).for_each(|byte| writers[byte] = index);
        }
    }
    let mut starts = alloc::vec![false; run.len()];
    let mut needed_from = usize::MAX;
    for (index, earliest) in earliest_writer.into_iter().enumerate().rev() {
        needed_from = needed_from.min(earliest);
        starts[index] = needed_from >= index;
    }
    starts
}
