//! ALU instructions.

use isa_common::{Sink, Text, texts};

use super::letters::Mark;
use super::{Printer, letters, number};
use crate::lookup;
use crate::op::{AluOp, NumberKind};
use crate::operand::{Reg, Swizzle};
use crate::text::names::{FLOAT_OUTMODS, INT_MODS, INT_OUTMODS};
use crate::text::{assumed, hidden};
use crate::word::{
    Constants, ExpandMode, RegMode, ScalarInstr, ShrinkMode, VectorAluSrc, VectorInstr,
};

/// By opcode: the mnemonic and the letter of the type, in the lossless listing and in Mesa's.
static MNEMONICS: [[Text; 256]; 2] = lookup!(2, [Text::EMPTY; 256], |plain| {
    let (mut texts, mut ops) = ([Text::EMPTY; 256], AluOp::ALL);
    while let [op, rest @ ..] = ops {
        let info = op.info();
        let unsigned =
            plain == 0 && info.twin.is_some() && matches!(info.kind, NumberKind::Unsigned);
        let letter = if unsigned {
            ".u"
        } else if info.writes_integers() {
            ".i"
        } else {
            ".f"
        };
        texts[*op as usize] = Text::new(op.mnemonic()).and(letter);
        ops = rest;
    }
    texts
});

/// By width and register: the rest of the type, and the destination.
static DESTINATIONS: [[Text<8>; 32]; 4] = lookup!(4, [Text::EMPTY; 32], |mode| {
    texts!(32, |reg| Text::EMPTY
        .and_number(8 << mode)
        .and(" ")
        .and(Reg::ALL[reg].name()))
});

/// By whether the register was written, and its number.
static SOURCES: [[Text<8>; 32]; 2] = lookup!(2, [Text::EMPTY; 32], |written| {
    texts!(32, |reg| Text::new(", ")
        .and(Reg::ALL[reg].read_name(written == 1)))
});

/// By whether the result is an integer, whether it shrinks, and the modifier.
static OUTMODS: [[[Text<32>; 4]; 2]; 2] = lookup!(2, [[Text::EMPTY; 4]; 2], |integer| {
    lookup!(2, [Text::EMPTY; 4], |shrinks| {
        texts!(4, |outmod| match integer {
            0 => Text::EMPTY
                .and_if(shrinks == 1, ".shrink")
                .and_if(outmod != 0, ".")
                .and(FLOAT_OUTMODS[outmod]),
            _ => Text::EMPTY
                .and_if(shrinks == 1, ".")
                .and_if(shrinks == 1, INT_OUTMODS[outmod]),
        })
    })
});

/// By whether the source is an integer, whether it is widened, and the modifier.
static MODS: [[[Text; 4]; 2]; 2] = lookup!(2, [[Text::EMPTY; 4]; 2], |integer| {
    lookup!(2, [Text::EMPTY; 4], |widened| {
        texts!(4, |bits| match integer {
            0 => {
                let modifier =
                    crate::word::FloatMod::from_bits(gpu_instr::u2::wrapping_new(bits as u8));
                let signed = Text::EMPTY
                    .and_if(modifier.abs(), ".abs")
                    .and_if(modifier.neg(), ".neg");
                signed.and_if(widened == 1, ".widen")
            }
            _ => Text::EMPTY
                .and_if(widened == 1, ".")
                .and_if(widened == 1, INT_MODS[bits]),
        })
    })
});

impl Printer<'_> {
    #[inline(never)]
    pub fn vector(&mut self, out: &mut Sink<'_>, found: VectorInstr) {
        let Ok(op) = found.alu().op() else { return };
        let doubled = op.doubles_first();
        if assumed::is_bare_vector(found, op) {
            self.instr::<true>(out, found, op, doubled);
        } else {
            let assumed = self.modified(out, found, op, doubled);
            hidden::print(out, found.alu(), assumed.alu());
        }
        out.newline();
    }

    #[inline(never)]
    pub fn scalar(&mut self, out: &mut Sink<'_>, found: ScalarInstr) {
        let Ok(op) = found.alu().op() else { return };
        let doubled = op.doubles_first() && !out.is_plain();
        if assumed::is_bare_scalar(found, op) {
            self.instr::<true>(out, found.to_vector(), op, doubled);
        } else {
            let assumed = self.modified(out, found.to_vector(), op, doubled);
            hidden::print(out, found.alu(), assumed.to_scalar().unwrap_or(found).alu());
        }
        out.newline();
    }

    /// Prints any instruction, and gives the one that its text stands for.
    #[inline(never)]
    fn modified(
        &mut self,
        out: &mut Sink<'_>,
        found: VectorInstr,
        op: AluOp,
        doubled: bool,
    ) -> VectorInstr {
        let assumed = assumed::vector(found, op);
        self.instr::<false>(out, assumed, op, doubled);
        assumed
    }

    /// Most instructions are `BARE`: of 32 bits, with no modifier. Their copy of this is far shorter.
    #[inline(always)]
    fn instr<const BARE: bool>(
        &mut self,
        out: &mut Sink<'_>,
        instr: VectorInstr,
        op: AluOp,
        doubled: bool,
    ) {
        let (regs, alu) = (instr.regs(), instr.alu());
        let alu = if BARE {
            alu.with_reg_mode(RegMode::Bits32)
                .with_shrink_mode(ShrinkMode::None)
        } else {
            alu
        };
        let (mode, read) = (alu.reg_mode(), alu.read_slots(op));
        self.written |= 1 << regs.out_reg() as u8;
        out.put(&MNEMONICS[usize::from(out.is_plain())][op as usize]);
        out.put(&DESTINATIONS[mode as usize][regs.out_reg() as usize]);
        let shrinks = alu.shrink_mode() != Ok(ShrinkMode::None);
        if shrinks || alu.mask() != u8::MAX {
            letters::mask(out, alu);
        }
        if !BARE {
            let outmods = &OUTMODS[usize::from(op.info().writes_integers())][usize::from(shrinks)];
            out.put(&outmods[alu.outmod().int() as usize]);
        }
        let source = |src: VectorAluSrc| Source {
            op,
            mode,
            read,
            src: if BARE { src.bare() } else { src },
        };
        self.source::<BARE>(out, regs.src1_reg(), source(alu.src1()), doubled);
        match instr.inline() {
            Some(value) => number::inline(out, op, mode, value),
            None => self.source::<BARE>(out, regs.src2_reg(), source(alu.src2()), false),
        }
    }

    #[inline(always)]
    fn source<const BARE: bool>(
        &mut self,
        out: &mut Sink<'_>,
        reg: Reg,
        source: Source,
        doubled: bool,
    ) {
        let Source { op, src, .. } = source;
        if reg == Reg::CONSTANT
            && let Some(constants) = self.constants
        {
            self.constants_shown |= number::values::<BARE>(out, source, &Constants(*constants));
            if out.is_plain() {
                return;
            }
        } else {
            let written = self.written >> reg as u8 & 1;
            out.put(&SOURCES[written as usize][reg as usize]);
            if src.swizzle() != Swizzle::IDENTITY || src.expand_mode() != ExpandMode::Passthrough {
                letters::swizzle(out, Mark::Dot, source);
            }
        }
        if doubled {
            out.str(".x2");
        }
        if !BARE {
            let mods = &MODS[usize::from(op.info().reads_integers())]
                [usize::from(src.expand_mode().widens())];
            out.put(&mods[src.r#mod().int() as usize]);
        }
    }
}

/// A source with what its instruction says about it.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub op: AluOp,
    pub mode: RegMode,
    /// The slots that are read.
    pub read: u8,
    pub src: VectorAluSrc,
}
