//! ALU instructions.

use isa_common::{Text, texts};

use super::{Printer, letters, number};
use crate::lookup;
use crate::op::{AluOp, NumberKind};
use crate::operand::{Reg, Swizzle};
use crate::text::names::{FLOAT_OUTMODS, INT_MODS, INT_OUTMODS};
use crate::text::{assumed, hidden};
use crate::word::{
    ExpandMode, RegMode, ScalarInstr, ShrinkMode, VectorAlu, VectorAluSrc, VectorInstr,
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

impl Printer<'_, '_> {
    pub fn vector(&mut self, found: VectorInstr) {
        let Ok(op) = found.alu().op() else { return };
        let assumed = assumed::vector(found, op);
        self.instr(assumed, op, op.doubles_first());
        hidden::print(self.out, found.alu(), assumed.alu());
        self.out.newline();
    }

    pub fn scalar(&mut self, found: ScalarInstr) {
        let Ok(op) = found.alu().op() else { return };
        let assumed = assumed::vector(found.to_vector(), op);
        self.instr(assumed, op, op.doubles_first() && !self.plain);
        hidden::print(
            self.out,
            found.alu(),
            assumed.to_scalar().unwrap_or(found).alu(),
        );
        self.out.newline();
    }

    fn instr(&mut self, instr: VectorInstr, op: AluOp, doubled: bool) {
        let (regs, alu) = (instr.regs(), instr.alu());
        self.written |= 1 << regs.out_reg() as u8;
        self.out
            .put(&MNEMONICS[usize::from(self.plain)][op as usize]);
        self.out
            .put(&DESTINATIONS[alu.reg_mode() as usize][regs.out_reg() as usize]);
        self.result(alu, op);
        let (mode, read) = (alu.reg_mode(), alu.read_slots(op));
        self.source(op, mode, regs.src1_reg(), alu.src1(), read, doubled);
        match instr.inline() {
            Some(value) => number::inline(self.out.str(", "), op, mode, value),
            None => self.source(op, mode, regs.src2_reg(), alu.src2(), read, false),
        }
    }

    #[inline(always)]
    fn result(&mut self, alu: VectorAlu, op: AluOp) {
        let shrinks = alu.shrink_mode() != Ok(ShrinkMode::None);
        if shrinks || alu.mask() != u8::MAX {
            letters::mask(self.out.str("."), alu);
        }
        let outmods = &OUTMODS[usize::from(op.info().writes_integers())][usize::from(shrinks)];
        self.out.put(&outmods[alu.outmod().int() as usize]);
    }

    #[inline(always)]
    fn source(
        &mut self,
        op: AluOp,
        mode: RegMode,
        reg: Reg,
        src: VectorAluSrc,
        read: u8,
        doubled: bool,
    ) {
        match self.constants {
            Some(constants) if reg == Reg::CONSTANT => {
                number::values(self.out.str(", "), op, mode, src, read, constants);
                if self.plain {
                    return;
                }
                self.constants_shown |= src.bytes(mode, read);
                letters::swizzle(self.out.str("@"), mode, src, read);
            }
            _ => {
                let written = self.written >> reg as u8 & 1;
                self.out.put(&SOURCES[written as usize][reg as usize]);
                if src.swizzle() != Swizzle::IDENTITY
                    || src.expand_mode() != ExpandMode::Passthrough
                {
                    letters::swizzle(self.out.str("."), mode, src, read);
                }
            }
        }
        if doubled {
            self.out.str(".x2");
        }
        let mods =
            &MODS[usize::from(op.info().reads_integers())][usize::from(src.expand_mode().widens())];
        self.out.put(&mods[src.r#mod().int() as usize]);
    }
}
