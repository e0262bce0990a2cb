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
    ExpandMode, Outmod, OutmodFloat, OutmodInt, RegMode, ScalarInstr, ShrinkMode, VectorAluSrc,
    VectorInstr,
};

/// What the printer needs of an operation, in one place.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row {
    /// With the letter of the type: in the lossless listing, and in Mesa's.
    mnemonics: [Text; 2],
    /// The output modifier that prints as nothing.
    outmod: Outmod,
    /// For a reduction of 32 bits, the slots that it reads.
    reduced: Option<u8>,
    doubles_first: bool,
    kind: NumberKind,
}

impl Row {
    const fn new(op: AluOp) -> Self {
        let (info, name) = (op.info(), Text::new(op.mnemonic()));
        let typed = name.and(if info.writes_integers() { ".i" } else { ".f" });
        let is_unsigned = info.twin.is_some() && matches!(info.kind, NumberKind::Unsigned);
        Self {
            mnemonics: [if is_unsigned { name.and(".u") } else { typed }, typed],
            outmod: match info.writes_integers() {
                true => Outmod::new().with_int(OutmodInt::Keeplo),
                false => Outmod::new().with_float(OutmodFloat::None),
            },
            reduced: RegMode::Bits32.reduced_slots(op),
            doubles_first: op.doubles_first(),
            kind: info.kind,
        }
    }
}

static ROWS: [Row; 256] = {
    let (mut rows, mut ops) = ([Row::new(AluOp::Fadd); 256], AluOp::ALL);
    while let [op, rest @ ..] = ops {
        rows[*op as usize] = Row::new(*op);
        ops = rest;
    }
    rows
};

#[inline(always)]
pub(super) fn kind(op: AluOp) -> NumberKind {
    ROWS[op as usize].kind
}

/// By width and register: the rest of the type, and the destination.
static DESTINATIONS: [[Text<8>; 32]; 4] = lookup!(4, [Text::EMPTY; 32], |mode| {
    texts!(32, |reg| Text::EMPTY
        .and_number(8 << mode)
        .and(" ")
        .and(Reg::ALL[reg].name()))
});

/// By whether the register was written, and its number.
pub(super) static SOURCES: [[Text<8>; 32]; 2] = lookup!(2, [Text::EMPTY; 32], |written| {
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

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    #[inline(always)]
    pub fn vector(&mut self, out: &mut Sink<'_>, found: VectorInstr) {
        let Ok(op) = found.alu().op() else { return };
        if !(assumed::is_bare_vector(found, ROWS[op as usize].outmod) && self.bare(out, found, op))
        {
            let assumed = self.any(out, found, op, true);
            hidden::print(out, found.alu(), assumed.alu());
        }
        out.newline();
    }

    #[inline(always)]
    pub fn scalar(&mut self, out: &mut Sink<'_>, found: ScalarInstr) {
        let Ok(op) = found.alu().op() else { return };
        let vector = found.to_vector();
        if !(assumed::is_bare_scalar(found, ROWS[op as usize].outmod) && self.bare(out, vector, op))
        {
            let assumed = self.any(out, vector, op, !out.is_plain());
            hidden::print(out, found.alu(), assumed.to_scalar().unwrap_or(found).alu());
        }
        out.newline();
    }

    /// Prints from tables alone the most usual instructions: of 32 bits, with no modifier, and with
    /// a register as first source. Says whether it has.
    #[inline(always)]
    fn bare(&mut self, out: &mut Sink<'_>, instr: VectorInstr, op: AluOp) -> bool {
        let (regs, alu, row, mode) = (
            instr.regs(),
            instr.alu(),
            &ROWS[op as usize],
            RegMode::Bits32,
        );
        if row.doubles_first || regs.src1_reg() == Reg::CONSTANT {
            return false;
        }
        let (written, plain) = (mode.slots_of(alu.mask()), self.is_plain(out));
        let read = row.reduced.unwrap_or(written);
        let swizzles = letters::bare_swizzles(plain, read);
        self.note_write(regs.out_reg());
        out.put(&row.mnemonics[usize::from(plain)]).put_all([
            &DESTINATIONS[mode as usize][regs.out_reg() as usize],
            letters::bare_mask(plain, written),
            &self.sources[regs.src1_reg() as usize],
            &swizzles[usize::from(alu.src1().swizzle().to_bits())],
        ]);
        let (reg, src) = (regs.src2_reg(), alu.src2());
        if let Some(value) = instr.inline() {
            number::inline(out, op, mode, value);
        } else if reg == Reg::CONSTANT
            && let Some(constants) = self.constants
        {
            self.constants_shown |= number::values::<true>(
                out,
                &Source {
                    op,
                    mode,
                    read,
                    src,
                },
                constants,
            );
        } else {
            out.put_all([
                &self.sources[reg as usize],
                &swizzles[usize::from(src.swizzle().to_bits())],
            ]);
        }
        true
    }

    /// Prints any instruction, and gives the one that its text stands for.
    #[inline(never)]
    fn any(
        &mut self,
        out: &mut Sink<'_>,
        found: VectorInstr,
        op: AluOp,
        shows_doubling: bool,
    ) -> VectorInstr {
        let (instr, row, info) = (assumed::vector(found, op), &ROWS[op as usize], op.info());
        let (regs, alu) = (instr.regs(), instr.alu());
        let (mode, read) = (alu.reg_mode(), alu.read_slots(op));
        self.note_write(regs.out_reg());
        out.put(&row.mnemonics[usize::from(out.is_plain())]);
        out.put(&DESTINATIONS[mode as usize][regs.out_reg() as usize]);
        let shrinks = alu.shrink_mode() != Ok(ShrinkMode::None);
        if shrinks || alu.mask() != u8::MAX {
            letters::mask(out, alu);
        }
        let outmods = &OUTMODS[usize::from(info.writes_integers())][usize::from(shrinks)];
        out.put(&outmods[alu.outmod().int() as usize]);
        let mods = &MODS[usize::from(info.reads_integers())];
        let source = |src| Source {
            op,
            mode,
            read,
            src,
        };
        self.source(
            out,
            regs.src1_reg(),
            &source(alu.src1()),
            mods,
            row.doubles_first && shows_doubling,
        );
        match instr.inline() {
            Some(value) => number::inline(out, op, mode, value),
            None => self.source(out, regs.src2_reg(), &source(alu.src2()), mods, false),
        }
        instr
    }

    #[inline(always)]
    fn source(
        &mut self,
        out: &mut Sink<'_>,
        reg: Reg,
        source: &Source,
        mods: &[[Text; 4]; 2],
        doubled: bool,
    ) {
        let src = source.src;
        if reg == Reg::CONSTANT
            && let Some(constants) = self.constants
        {
            self.constants_shown |= number::values::<false>(out, source, constants);
            if out.is_plain() {
                return;
            }
        } else {
            out.put(&self.sources[reg as usize]);
            if src.swizzle() != Swizzle::IDENTITY || src.expand_mode() != ExpandMode::Passthrough {
                letters::swizzle(out, Mark::Dot, source);
            }
        }
        if doubled {
            out.str(".x2");
        }
        out.put(&mods[usize::from(src.expand_mode().widens())][src.r#mod().int() as usize]);
    }

    /// From here on, the register is no uniform.
    #[inline(always)]
    pub(super) fn note_write(&mut self, reg: Reg) {
        if reg.uniform_number().is_some() {
            self.sources[reg as usize] = SOURCES[1][reg as usize];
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
