//! Reads the ALU instructions that have no rare field set. Most have none, and with those fields as
//! constants the printer is a fraction of its size.

use gpu_instr::u13;
use isa_common::lookup;

use crate::instr::{join, source_bits, source_words, split};
use crate::op::{AluFlags, AluForm};
use crate::operand::{AluSrc, Dst, IndexMode, Omod, PredSel, R0, Src};
use crate::word::{AluWord0, AluWord1Op2R6, AluWord1Op2R7EgCm, AluWord1Op3};
use crate::{Alu, AluOp, Target};

/// The bits of which an opcode has none set in a usual instruction.
const fn unusual(target: Target, op: AluOp) -> u64 {
    const fn src(op: AluOp, at: u8) -> AluSrc {
        if at < op.info().sources {
            AluSrc::new().with_rel(true)
        } else {
            AluSrc::from_bits(u13::MAX)
        }
    }
    const SPECIAL: AluFlags = AluFlags::MOVA.union(AluFlags::PRED).union(AluFlags::KILL);
    let word0 = AluWord0::new().with_src0(src(op, 0)).with_src1(src(op, 1));
    let word0 = word0.with_index_mode(IndexMode::Reserved).with_pred_sel(PredSel::One);
    let shared = AluWord1Op3::new().with_clamp(true).with_dst(R0.relative());
    let op2 =
        AluWord1Op2R7EgCm::from_bits(shared.to_bits()).with_src0_abs(true).with_src1_abs(true);
    let op2 = op2.with_update_exec_mask(true).with_update_pred(true);
    let word1 = match (op.info().form, target) {
        (AluForm::Lds, _) => u32::MAX,
        (_, Target::Cayman) if op.is(SPECIAL) => u32::MAX,
        (AluForm::Op3, _) => shared.with_src2(src(op, 2)).to_bits(),
        (_, Target::R600) => AluWord1Op2R6::from_bits(op2.to_bits())
            .with_fog_merge(true)
            .with_omod(Omod::Div2)
            .to_bits(),
        _ => op2.with_omod(Omod::Div2).to_bits(),
    };
    join([word0.to_bits(), word1])
}

static UNUSUAL: [[u64; AluOp::ALL.len()]; 4] = lookup!(4, [0; _], |class| {
    lookup!(AluOp::ALL.len(), 0, |op| unusual(Target::ALL[class], AluOp::ALL[op]))
});

/// What [`Alu::decode`] gives, as far as the printer can tell. `None` if a rare field is set.
#[inline(always)]
pub(super) fn usual(target: Target, op: AluOp, bits: u64) -> Option<Alu> {
    if bits & UNUSUAL[target as usize][op as usize] != 0 {
        return None;
    }
    let (source_count, word1) = (op.info().sources, split(bits)[1]);
    let (shared, is_op3) = (AluWord1Op3::from_bits(word1), source_count == 3);
    let [a, b, c] = source_words(bits & source_bits(op));
    let src = |word: AluSrc| Src { word: word.with_rel(false), ..Src::UNUSED };
    Some(Alu {
        op,
        dst: Dst {
            reg: shared.dst().with_rel(false),
            chan: shared.dst_chan(),
            write: is_op3 | AluWord1Op2R7EgCm::from_bits(word1).write_mask(),
        },
        src: [src(a), src(b), src(c)],
        source_count,
        bank_swizzle: Some(shared.bank_swizzle()),
        ..Alu::NOP
    })
}
