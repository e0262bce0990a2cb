//! ALU instructions.

use gpu_instr::{u2, u5};
use isa_common::{Sink, Text, lookup, texts};

use super::letters::Mark;
use super::{Printer, letters, number};
use crate::op::{AluOp, NumberKind, QUADWORD};
use crate::operand::{Reg, Swizzle};
use crate::program::alu_frame::UnitInstr;
use crate::text::names::{FLOAT_OUTMODS, INT_MODS, INT_OUTMODS};
use crate::text::{assumed, hidden};
use crate::word::{ExpandMode, FloatMod, RegMode, ShrinkMode, VectorAluSrc, VectorInstr};

/// The constants of an instruction's bundle, if it has any.
pub(super) type Pool<'a> = Option<&'a [u8; QUADWORD]>;

/// With the letter of the type.
pub(super) const fn mnemonic(op: AluOp, plain: bool) -> Text {
    let info = op.info();
    Text::new(op.mnemonic()).and(match info.kind {
        NumberKind::Unsigned if info.twin.is_some() && !plain => ".u",
        _ if info.writes_integers() => ".i",
        _ => ".f",
    })
}

/// By width and register: the rest of the type, and the destination.
pub(super) static DESTINATIONS: [[Text<8>; 32]; 4] = lookup!(4, [Text::EMPTY; 32], |mode| {
    texts!(32, |reg| Text::EMPTY.and_number(8 << mode).and(" ").and(Reg::ALL[reg].name()))
});

/// The names of the registers as sources, which depend on what the text has written so far.
#[derive(Clone, Copy)]
pub(super) struct Sources {
    names: [Text<8>; 32],
    /// Those whose name changes when they are written.
    is_uniform: [bool; 32],
}

impl Sources {
    pub const UNWRITTEN: Self = Self::new(false);
    pub const WRITTEN: Self = Self::new(true);

    const fn new(written: bool) -> Self {
        Self {
            names: texts!(32, |reg| Text::new(", ").and(Reg::ALL[reg].read_name(written))),
            is_uniform: lookup!(32, false, |reg| {
                let reg = Reg::ALL[reg];
                !written && reg.work_number().is_some() && reg.uniform_number().is_some()
            }),
        }
    }

    /// With the comma before it.
    #[inline(always)]
    pub fn name(&self, reg: u5) -> &Text<8> {
        &self.names[usize::from(reg.get())]
    }

    #[inline(always)]
    pub fn is_uniform(&self, reg: u5) -> bool {
        self.is_uniform[usize::from(reg.get())]
    }

    #[inline(always)]
    pub fn note_write(&mut self, reg: Reg) {
        if self.is_uniform[reg as usize] {
            self.names[reg as usize] = Self::WRITTEN.names[reg as usize];
            self.is_uniform[reg as usize] = false;
        }
    }
}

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
pub(super) static SIGNS: [Text<8>; 4] = texts!(4, |bits| {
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

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    /// Prints any instruction whose opcode is defined.
    pub fn instr(
        &mut self,
        out: &mut Sink<'_>,
        unit: &Text<8>,
        found: UnitInstr,
        constants: Pool<'_>,
    ) {
        let vector = found.to_vector();
        let Ok(op) = vector.alu().op() else { return };
        let shows_doubling = matches!(found, UnitInstr::Vector(_)) || !self.is_plain(out);
        let assumed = self.text(out, unit, vector, op, constants, shows_doubling);
        match found {
            UnitInstr::Vector(found) => hidden::print(out, found.alu(), assumed.alu()),
            UnitInstr::Scalar(found) => {
                hidden::print(out, found.alu(), assumed.to_scalar().unwrap_or(found).alu())
            }
        }
        out.newline();
    }

    /// Prints all but the annotation, and gives the instruction that this stands for.
    #[inline(always)]
    fn text(
        &mut self,
        out: &mut Sink<'_>,
        unit: &Text<8>,
        found: VectorInstr,
        op: AluOp,
        constants: Pool<'_>,
        shows_doubling: bool,
    ) -> VectorInstr {
        let (instr, info) = (assumed::vector(found, op), op.info());
        let (regs, alu) = (instr.regs(), instr.alu());
        let (mode, read) = (alu.reg_mode(), alu.read_slots(op));
        self.sources.note_write(regs.out_reg());
        let (mnemonic, destination) = (
            super::bare::mnemonic(op, self.is_plain(out)),
            &DESTINATIONS[mode as usize][regs.out_reg() as usize],
        );
        out.burst(|out| _ = out.put(unit).put(mnemonic).put(destination));
        let shrinks = alu.shrink_mode() != Ok(ShrinkMode::None);
        if shrinks || alu.mask() != u8::MAX {
            letters::mask(out, alu);
        }
        let outmods = &OUTMODS[usize::from(info.writes_integers())][usize::from(shrinks)];
        out.put(&outmods[alu.outmod().int() as usize]);
        let source = |src| Source { kind: info.kind, mode, read, src };
        let doubled = op.doubles_first() && shows_doubling;
        self.source(out, regs.src1_reg(), source(alu.src1()), constants, doubled);
        match instr.inline() {
            Some(value) => number::inline(out, op, mode, value),
            None => self.source(out, regs.src2_reg(), source(alu.src2()), constants, false),
        }
        instr
    }

    #[inline(never)]
    fn any_values(&mut self, out: &mut Sink<'_>, source: Source, constants: &[u8; QUADWORD]) {
        self.values(out, source, constants);
    }

    #[inline(always)]
    pub(super) fn values(
        &mut self,
        out: &mut Sink<'_>,
        source: Source,
        constants: &[u8; QUADWORD],
    ) {
        self.constants_shown |=
            number::values(out, source, self.is_plain(out), constants, &mut self.recent);
    }

    #[inline(always)]
    pub(super) fn source(
        &mut self,
        out: &mut Sink<'_>,
        reg: Reg,
        source: Source,
        constants: Pool<'_>,
        doubled: bool,
    ) {
        let src = source.src;
        if reg == Reg::CONSTANT
            && let Some(constants) = constants
        {
            self.any_values(out, source, constants);
            if out.is_plain() {
                return;
            }
        } else {
            out.put(self.sources.name(reg.to_bits()));
            if src.swizzle() != Swizzle::IDENTITY || src.expand_mode() != ExpandMode::Passthrough {
                letters::swizzle(out, Mark::Dot, self.is_plain(out), source);
            }
        }
        if doubled {
            out.str(".x2");
        }
        let mods = &MODS[usize::from(source.kind != NumberKind::Float)];
        out.put(&mods[usize::from(src.expand_mode().widens())][src.r#mod().int() as usize]);
    }
}

/// A source with what its instruction says about it.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub kind: NumberKind,
    pub mode: RegMode,
    /// The slots that are read.
    pub read: u8,
    pub src: VectorAluSrc,
}
