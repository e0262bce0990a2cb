//! ALU instructions.

use gpu_instr::u2;
use isa_common::{Sink, Text, lookup, texts};

use super::letters::Mark;
use super::{Printer, letters, number};
use crate::op::{AluOp, NumberKind};
use crate::operand::{Reg, Swizzle};
use crate::text::assumed::{self, BareBodies};
use crate::text::hidden;
use crate::text::names::{FLOAT_OUTMODS, INT_MODS, INT_OUTMODS};
use crate::word::{
    ExpandMode, FloatMod, RegInfo, RegMode, ScalarInstr, ShrinkMode, VectorAluSrc, VectorInstr,
};

/// What the printer needs of an operation, in one place.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row {
    /// With the letter of the type: in the lossless listing, and in Mesa's.
    mnemonics: [Text; 2],
    bodies: BareBodies,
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
            bodies: BareBodies::new(op),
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
    texts!(32, |reg| Text::EMPTY.and_number(8 << mode).and(" ").and(Reg::ALL[reg].name()))
});

/// By whether the register was written, and its number.
pub(super) static SOURCES: [[Text<8>; 32]; 2] = lookup!(2, [Text::EMPTY; 32], |written| {
    texts!(32, |reg| Text::new(", ").and(Reg::ALL[reg].read_name(written == 1)))
});

/// By whether the result is an integer, whether it shrinks, and the modifier.
static OUTMODS: [[[Text<32>; 4]; 2]; 2] = lookup!(2, [[Text::EMPTY; 4]; 2], |integer| {
    lookup!(2, [Text::EMPTY; 4], |shrinks| {
        texts!(4, |outmod| match integer {
            0 => Text::EMPTY
                .and_if(shrinks == 1, ".shrink")
                .and_if(outmod != 0, ".")
                .and(FLOAT_OUTMODS[outmod]),
            _ => Text::EMPTY.and_if(shrinks == 1, ".").and_if(shrinks == 1, INT_OUTMODS[outmod]),
        })
    })
});

/// By modifier: what is done to the sign of a float.
static SIGNS: [Text<8>; 4] = texts!(4, |bits| {
    let modifier = FloatMod::from_bits(u2::wrapping_new(bits as u8));
    Text::EMPTY.and_if(modifier.abs(), ".abs").and_if(modifier.neg(), ".neg")
});

/// By whether the source is an integer, whether it is widened, and the modifier.
static MODS: [[[Text; 4]; 2]; 2] = lookup!(2, [[Text::EMPTY; 4]; 2], |integer| {
    lookup!(2, [Text::EMPTY; 4], |widened| {
        texts!(4, |bits| match integer {
            0 => Text::new(SIGNS[bits].as_str()).and_if(widened == 1, ".widen"),
            _ => Text::EMPTY.and_if(widened == 1, ".").and_if(widened == 1, INT_MODS[bits]),
        })
    })
});

/// What varies among the instructions that [`BareBodies`] accepts.
struct Bare {
    regs: RegInfo,
    written: u8,
    sources: [VectorAluSrc; 2],
    inline: Option<u16>,
}

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    #[inline(always)]
    pub fn vector(&mut self, out: &mut Sink<'_>, unit: &Text<8>, found: VectorInstr) {
        let (regs, alu) = (found.regs(), found.alu());
        let Ok(op) = alu.op() else { return };
        let row = &ROWS[op as usize];
        if row.bodies.has_vector(found) && regs.src1_reg() != Reg::CONSTANT {
            let (written, sources) =
                (RegMode::Bits32.slots_of(alu.mask()), [alu.src1(), alu.src2()]);
            return self.bare(
                out,
                unit,
                op,
                Bare { regs, written, sources, inline: found.inline() },
            );
        }
        let assumed = self.any(out, unit, found, op, true);
        hidden::print(out, alu, assumed.alu());
        out.newline();
    }

    #[inline(always)]
    pub fn scalar(&mut self, out: &mut Sink<'_>, unit: &Text<8>, found: ScalarInstr) {
        let (regs, alu) = (found.regs(), found.alu());
        let Ok(op) = alu.op() else { return };
        let row = &ROWS[op as usize];
        if row.bodies.has_scalar(found) && regs.src1_reg() != Reg::CONSTANT {
            let written = 1 << (alu.output_component().get() / 2);
            let sources = [alu.src1().to_vector(), alu.src2().src().to_vector()];
            return self.bare(
                out,
                unit,
                op,
                Bare { regs, written, sources, inline: found.inline() },
            );
        }
        self.any_scalar(out, unit, found, op);
    }

    /// Prints from tables alone the most usual instructions: of 32 bits, with no modifier but `abs`
    /// and `neg`, and with a register as first source.
    #[inline(always)]
    fn bare(&mut self, out: &mut Sink<'_>, unit: &Text<8>, op: AluOp, instr: Bare) {
        let Bare { regs, written, sources: [first, src], inline } = instr;
        let (row, mode, plain) = (&ROWS[op as usize], RegMode::Bits32, self.is_plain(out));
        let read = row.reduced.unwrap_or(written);
        let swizzle = |src: VectorAluSrc| {
            &letters::bare_swizzles(plain, read)[usize::from(src.swizzle().to_bits())]
        };
        let signs = |src: VectorAluSrc| &SIGNS[src.r#mod().int() as usize];
        self.note_write(regs.out_reg());
        let mut is_done = true;
        out.burst(
            #[inline(always)]
            |out| {
                out.put(unit).put(&row.mnemonics[usize::from(plain)]);
                out.put(&DESTINATIONS[mode as usize][regs.out_reg() as usize])
                    .put(letters::bare_mask(plain, written));
                out.put(&self.sources[regs.src1_reg() as usize])
                    .put(swizzle(first))
                    .put(signs(first));
                match inline.map(|value| number::usual_inline(row.kind, value)) {
                    None if regs.src2_reg() != Reg::CONSTANT => {
                        _ = out
                            .put(&self.sources[regs.src2_reg() as usize])
                            .put(swizzle(src))
                            .put(signs(src))
                            .newline()
                    }
                    Some(text) if !text.is_empty() => _ = out.put(text).newline(),
                    _ => is_done = false,
                }
            },
        );
        if !is_done {
            self.bare_constant(out, inline, Source { op, mode, read, src });
        }
    }

    /// Ends a line of [`bare`](Self::bare) with a constant that no table has.
    #[inline(never)]
    fn bare_constant(&mut self, out: &mut Sink<'_>, inline: Option<u16>, source: Source) {
        match (inline, self.constants) {
            (Some(value), _) => number::inline(out, source.op, source.mode, value),
            (None, Some(constants)) if source.src == source.src.bare() => {
                self.constants_shown |=
                    number::values::<true>(out, &source, constants, &mut self.recent);
            }
            // Only a float has a modifier here.
            (None, _) => self.source(out, Reg::CONSTANT, &source, &MODS[0], false),
        }
        out.newline();
    }

    #[inline(never)]
    fn any_scalar(&mut self, out: &mut Sink<'_>, unit: &Text<8>, found: ScalarInstr, op: AluOp) {
        let assumed = self.any(out, unit, found.to_vector(), op, !out.is_plain());
        hidden::print(out, found.alu(), assumed.to_scalar().unwrap_or(found).alu());
        out.newline();
    }

    /// Prints any instruction, and gives the one that its text stands for.
    #[inline(never)]
    fn any(
        &mut self,
        out: &mut Sink<'_>,
        unit: &Text<8>,
        found: VectorInstr,
        op: AluOp,
        shows_doubling: bool,
    ) -> VectorInstr {
        let (instr, row, info) = (assumed::vector(found, op), &ROWS[op as usize], op.info());
        let (regs, alu) = (instr.regs(), instr.alu());
        let (mode, read) = (alu.reg_mode(), alu.read_slots(op));
        self.note_write(regs.out_reg());
        let (mnemonic, destination) = (
            &row.mnemonics[usize::from(self.is_plain(out))],
            &DESTINATIONS[mode as usize][regs.out_reg() as usize],
        );
        out.burst(|out| _ = out.put(unit).put(mnemonic).put(destination));
        let shrinks = alu.shrink_mode() != Ok(ShrinkMode::None);
        if shrinks || alu.mask() != u8::MAX {
            letters::mask(out, alu);
        }
        let outmods = &OUTMODS[usize::from(info.writes_integers())][usize::from(shrinks)];
        out.put(&outmods[alu.outmod().int() as usize]);
        let mods = &MODS[usize::from(info.reads_integers())];
        let source = |src| Source { op, mode, read, src };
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
            self.constants_shown |=
                number::values::<false>(out, source, constants, &mut self.recent);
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
        self.sources[reg as usize] = SOURCES[1][reg as usize];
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
