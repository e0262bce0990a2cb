//! Dividing a run of instructions into bundles, in order. The builder and the assembler share this.

use alloc::vec::Vec;

use super::pack::Ready;
use super::{Misfit, Pack};
use crate::instr::Span;
use crate::op::QUADWORD;
use crate::operand::Reg;
use crate::operand::lower::Draft;

/// An instruction that does not fit even a new bundle.
pub(crate) struct Stuck {
    /// The first instruction with which it must share its bundle; itself if there is none.
    pub first: usize,
    pub index: usize,
    pub reason: Misfit,
}

/// Adds each group of instructions to the open bundle, or else to a new one.
pub(crate) fn pack(run: &[Ready], mut emit: impl FnMut(&Pack)) -> Result<(), Stuck> {
    let (mut open, mut first) = (Pack::new(), 0);
    for end in group_starts(run).into_iter().skip(1).chain([run.len()]) {
        let add = |pack: &mut Pack| {
            (first..end).try_for_each(|index| {
                pack.add(&run[index]).map_err(|reason| Stuck { first, index, reason })
            })
        };
        let before = open.clone();
        if add(&mut open).is_err() {
            open = Pack::new();
            add(&mut open)?;
            emit(&before);
        }
        first = end;
    }
    if !open.is_empty() {
        emit(&open);
    }
    Ok(())
}

/// The instructions at which a bundle can start: no pipeline register carries a value past there.
fn group_starts(run: &[Ready]) -> Vec<usize> {
    let (mut starts, mut writers) = (Vec::with_capacity(run.len()), Writers::NONE);
    for (index, ready) in run.iter().enumerate() {
        let earliest = match ready {
            Ready::Alu(draft) => writers.add(index, draft),
            Ready::Branch(branch) if branch.word.is_conditional() => writers.condition,
            _ => Writers::NOBODY,
        };
        starts.push(index);
        while starts.pop_if(|start| *start > earliest).is_some() {}
    }
    starts
}

/// The latest instruction to write each part of the pipeline registers.
struct Writers {
    /// The bytes of `TMP0` and `TMP1`.
    bytes: [[usize; QUADWORD]; 2],
    condition: usize,
}

impl Writers {
    const NOBODY: usize = usize::MAX;
    const NONE: Self = Self { bytes: [[Self::NOBODY; _]; _], condition: Self::NOBODY };

    /// Takes an instruction, and gives the earliest one whose result it reads from the pipeline.
    #[inline]
    fn add(&mut self, index: usize, draft: &Draft) -> usize {
        let mut earliest = if draft.op.is_select() { self.condition } else { Self::NOBODY };
        for source in draft.instr.source_spans(draft.op) {
            self.for_each(source, |writer| earliest = earliest.min(*writer));
        }
        let result = draft.instr.result_span();
        self.for_each(result, |writer| *writer = index);
        if result.reg == Reg::CONDITION && result.bytes != 0 {
            self.condition = index;
        }
        earliest
    }

    #[inline(always)]
    fn for_each(&mut self, Span { reg, bytes }: Span, mut visit: impl FnMut(&mut usize)) {
        if matches!(reg, Reg::Tmp0 | Reg::Tmp1) & (bytes != 0) {
            let writers = self.bytes[usize::from(reg == Reg::Tmp1)].iter_mut().enumerate();
            writers
                .filter(|(byte, _)| bytes >> byte & 1 != 0)
                .for_each(|(_, writer)| visit(writer));
        }
    }
}
