//! Prints ALU instructions that have no modifier straight from their words. Most have none, and
//! decoding one costs as much as printing it.

use gpu_instr::u13;
use isa_common::{Sink, Text};

use super::alu::{
    CHANS, FIELD_NAMES, PADDED_OPS, annotate, bank_swizzle, destination, prefix, source,
};
use crate::instr::{Slot, Slot64, join, split};
use crate::op::{AluFlags, AluForm};
use crate::operand::{AluSrc, IndexMode, Omod, PredSel, R0};
use crate::text::spelling::spelling;
use crate::word::{AluWord0, AluWord1Op2R6, AluWord1Op2R7EgCm, AluWord1Op3};
use crate::{AluOp, Target};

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

static UNUSUAL: [[u64; AluOp::ALL.len()]; 4] = {
    let mut table = [[0; _]; 4];
    let mut cell = 0;
    while cell < 4 * AluOp::ALL.len() {
        table[cell % 4][cell / 4] = unusual(Target::ALL[cell % 4], AluOp::ALL[cell / 4]);
        cell += 1;
    }
    table
};

/// Prints what [`alu`](super::alu()) would, or nothing. Says which.
#[inline(always)]
pub(super) fn usual_alu(
    out: &mut Sink<'_>,
    target: Target,
    lead: &Text<8>,
    bits: &Slot64,
    op: AluOp,
    slot: Slot,
    literals: &[u32; 4],
) -> bool {
    let found = u64::from_le_bytes(*bits);
    if found & UNUSUAL[target as usize][op as usize] != 0 {
        return false;
    }
    let [low, high] = split(found);
    let (word0, word1) = (AluWord0::from_bits(low), AluWord1Op3::from_bits(high));
    let count = op.info().sources;
    let writes = count == 3 || AluWord1Op2R7EgCm::from_bits(high).write_mask();
    out.burst(
        #[inline(always)]
        |line| {
            line.put(lead).put(prefix(0, PredSel::Off, slot)).put(&PADDED_OPS[op as usize]);
            line.put(destination(target, writes, word1.dst()))
                .put(&CHANS[word1.dst_chan() as usize]);
        },
    );
    let mut hidden = 0;
    if count > 0 {
        hidden |= usual_source(out, target, word0.src0(), true, literals);
        if count > 1 {
            hidden |= usual_source(out, target, word0.src1(), false, literals);
            if count > 2 {
                hidden |= usual_source(out, target, word1.src2(), false, literals);
            }
        }
    }
    if !bank_swizzle(out, word1.bank_swizzle(), slot) || hidden != 0 {
        annotate(out, target, slot, bits, None);
    } else if !writes && word1.dst() != R0 && !out.is_plain() {
        let assumed = join([low, word1.with_dst(R0).to_bits()]);
        out.annotation().differences_in(&FIELD_NAMES[op.words(target)], found, assumed);
    }
    true
}

/// Returns the bits that its text may not show.
#[inline(always)]
fn usual_source(
    out: &mut Sink<'_>,
    target: Target,
    word: AluSrc,
    is_first: bool,
    literals: &[u32; 4],
) -> u16 {
    source(out, target, word.with_rel(false), false, is_first, IndexMode::ArX, literals);
    word.to_bits().get() & spelling(target, word).hidden.to_bits().get()
}
