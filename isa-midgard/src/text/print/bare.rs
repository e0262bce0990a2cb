//! The most usual ALU instructions, printed from tables alone.
//!
//! A *bare* instruction has 32 bits, nothing to annotate, no modifier but `abs` and `neg`, and a
//! register as first source. It does not turn a uniform into a work register.

use core::hint::cold_path;

use gpu_instr::{Word, gpu_instr, u5, u6};
use isa_common::text::Burst;
use isa_common::{Sink, Text, lookup, texts};

use super::alu::{self, DESTINATIONS, Pool, SIGNS, Source};
use super::{Printer, letters, number};
use crate::op::{AluOp, NumberKind};
use crate::operand::{Reg, Swizzle};
use crate::program::alu_frame::UnitInstr::{self, Scalar, Vector};
use crate::text::assumed::BareBodies;
use crate::word::{RegMode, ScalarAluSrc, VectorInstr};

const MODE: RegMode = RegMode::Bits32;

/// A [`RegInfo`](crate::word::RegInfo) with numbers, which are ready to index a table.
#[gpu_instr(bits = 16)]
struct Numbers {
    first: u5,
    second: u5,
    out: u5,
    is_inline: bool,
}

/// What the printer needs of an opcode, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row {
    mnemonic: Text,
    bodies: BareBodies,
    /// The slots that a reduction reads; else 0.
    reduced: u8,
    kind: NumberKind,
    op: AluOp,
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Mask {
    text: Text<8>,
    slots: u8,
    /// Whether it enables only whole lanes.
    is_bare: bool,
}

/// The pieces of a listing's bare lines, in one place so that one address finds them all.
struct Tables {
    /// An opcode that is not defined has the row of another, whose bodies it never matches.
    rows: [Row; 256],
    destinations: [Text<8>; 32],
    /// By a vector instruction's mask.
    masks: [Mask; 256],
    /// By a scalar instruction's lane.
    lanes: [Mask; 4],
    signs: [Text<8>; 4],
    /// The swizzle and the signs of a scalar source.
    scalars: [Text; 1 << ScalarAluSrc::BITS],
    /// By the slots that are read.
    swizzles: [[Text<8>; 256]; 16],
}

impl Tables {
    #[inline(always)]
    fn get(plain: bool) -> &'static Self {
        static TABLES: [Tables; 2] = [Tables::new(false), Tables::new(true)];
        &TABLES[usize::from(plain)]
    }

    const fn new(plain: bool) -> Self {
        let (mut rows, mut ops) = ([Row::new(AluOp::Fadd, plain); 256], AluOp::ALL);
        while let [op, rest @ ..] = ops {
            rows[*op as usize] = Row::new(*op, plain);
            ops = rest;
        }
        Self {
            rows,
            destinations: DESTINATIONS[MODE as usize],
            masks: lookup!(256, Mask::new(0, plain), |mask| Mask::new(mask as u8, plain)),
            lanes: lookup!(4, Mask::new(0, plain), |lane| Mask::new(
                MODE.mask_of(1 << lane),
                plain
            )),
            signs: SIGNS,
            scalars: texts!(1 << ScalarAluSrc::BITS, |bits| {
                let src = ScalarAluSrc::from_bits(u6::wrapping_new(bits as u8)).to_vector();
                // All its lanes read one element, so any of them gives the same text.
                Text::new(letters::bare_swizzle(plain, 1, src.swizzle()).as_str())
                    .and(SIGNS[src.r#mod().int() as usize].as_str())
            }),
            swizzles: lookup!(16, [Text::EMPTY; 256], |read| {
                texts!(256, |bits| letters::bare_swizzle(
                    plain,
                    read as u8,
                    Swizzle::from_bits(bits as u8)
                ))
            }),
        }
    }

    /// The row for a body of either kind, whose first byte is the opcode.
    #[inline(always)]
    fn row(&self, body: impl Word) -> &Row {
        &self.rows[usize::from(body.le_bytes().as_ref()[0])]
    }

    /// Writes what follows the register's name in source 0 or 1.
    #[inline(always)]
    fn suffix(&self, out: &mut Burst<'_>, instr: UnitInstr, index: usize, read: u8) {
        match instr {
            Vector(instr) => {
                let src = [instr.alu().src1(), instr.alu().src2()][index];
                let swizzles = &self.swizzles[usize::from(read % 16)];
                out.put(&swizzles[usize::from(src.swizzle().to_bits())]);
                out.put(&self.signs[src.r#mod().int() as usize]);
            }
            Scalar(instr) => {
                let src = [instr.alu().src1(), instr.alu().src2().src()][index];
                out.put(&self.scalars[usize::from(src.to_bits().get())]);
            }
        }
    }
}

impl Row {
    const fn new(op: AluOp, plain: bool) -> Self {
        Self {
            mnemonic: alu::mnemonic(op, plain),
            bodies: BareBodies::new(op),
            reduced: match MODE.reduced_slots(op) {
                Some(slots) => slots,
                None => 0,
            },
            kind: op.info().kind,
            op,
        }
    }

    /// The slots whose sources are read.
    #[inline(always)]
    fn read(&self, mask: &Mask) -> u8 {
        if self.reduced == 0 {
            return mask.slots;
        }
        cold_path();
        self.reduced
    }
}

impl Mask {
    const fn new(mask: u8, plain: bool) -> Self {
        let slots = MODE.slots_of(mask);
        Self { text: letters::bare_mask(plain, slots), slots, is_bare: MODE.mask_of(slots) == mask }
    }
}

#[inline(always)]
pub(super) fn mnemonic(op: AluOp, plain: bool) -> &'static Text {
    &Tables::get(plain).rows[op as usize].mnemonic
}

/// How much of an instruction's line the tables gave.
pub(super) enum Printed {
    /// It is not bare.
    Nothing,
    /// All but a constant as second source, which is for [`Printer::bare_constant`].
    Start,
    All,
}

impl<const DEFAULT: bool> Printer<'_, DEFAULT> {
    #[inline(always)]
    pub(super) fn bare(
        &self,
        out: &mut Burst<'_>,
        plain: bool,
        unit: &Text<8>,
        instr: UnitInstr,
    ) -> Printed {
        const CONSTANT: u5 = Reg::CONSTANT.to_bits();
        let tables = Tables::get(plain);
        let (regs, row, mask, has_bare_body) = match instr {
            Vector(instr) => {
                let (alu, row) = (instr.alu(), tables.row(instr.alu()));
                let mask = &tables.masks[usize::from(alu.mask())];
                (instr.regs(), row, mask, row.bodies.has_vector(instr) && mask.is_bare)
            }
            Scalar(instr) => {
                let (alu, row) = (instr.alu(), tables.row(instr.alu()));
                let mask = &tables.lanes[usize::from(alu.output_component().get() / 2)];
                (instr.regs(), row, mask, row.bodies.has_scalar(instr))
            }
        };
        let regs = Numbers::from_bits(regs.to_bits());
        if !has_bare_body || regs.first() == CONSTANT || self.sources.is_uniform(regs.out()) {
            cold_path();
            return Printed::Nothing;
        }
        out.put(unit).put(&row.mnemonic);
        out.put(&tables.destinations[usize::from(regs.out().get())]).put(&mask.text);
        tables.suffix(out.put(self.sources.name(regs.first())), instr, 0, row.read(mask));
        if let Some(value) = instr.inline() {
            let Some(text) = number::usual_inline(row.kind, value) else {
                cold_path();
                return Printed::Start;
            };
            out.put(text);
        } else if regs.second() == CONSTANT {
            cold_path();
            return Printed::Start;
        } else {
            tables.suffix(out.put(self.sources.name(regs.second())), instr, 1, row.read(mask));
        }
        out.newline();
        Printed::All
    }

    /// Ends the line of a bare instruction with a constant that no table has.
    #[inline(never)]
    pub(super) fn bare_constant(
        &mut self,
        out: &mut Sink<'_>,
        instr: VectorInstr,
        constants: Pool<'_>,
    ) {
        let (alu, plain) = (instr.alu(), self.is_plain(out));
        let row = Tables::get(plain).row(alu);
        let read = row.read(&Tables::get(plain).masks[usize::from(alu.mask())]);
        let source = |src| Source { kind: row.kind, mode: MODE, read, src };
        match (instr.inline(), constants) {
            (Some(value), _) => number::inline(out, row.op, MODE, value),
            (None, Some(constants)) if alu.src2() == alu.src2().bare() => {
                self.values(out, source(alu.src2().bare()), constants)
            }
            (None, _) => self.source(out, Reg::CONSTANT, source(alu.src2()), constants, false),
        }
        out.newline();
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use gpu_instr::u48;
    use isa_common::ListOptions;

    use super::*;
    use crate::Target;
    use crate::program::landings::Landings;
    use crate::word::{RegInfo, ScalarAlu, ScalarInstr, VectorAlu};

    /// The line from the tables, if there is one, and that of the general printer.
    fn lines(instr: UnitInstr, plain: bool) -> (Option<String>, String) {
        let (options, landings) = (ListOptions { plain, addresses: false }, Landings::default());
        let mut printer = Printer::<false>::alone(Target::T860, &landings);
        let (mut bare, mut general, mut printed) = (String::new(), String::new(), Printed::Nothing);
        let constants = Some(&core::array::from_fn(|byte| byte as u8));
        let print = |out: &mut Sink<'_>| {
            out.burst(|out| printed = printer.bare(out, plain, &Text::EMPTY, instr));
            if let Printed::Start = printed {
                printer.bare_constant(out, instr.to_vector(), constants);
            }
        };
        Sink::run(&mut bare, options, print).unwrap();
        let print = |out: &mut Sink<'_>| printer.instr(out, &Text::EMPTY, instr, constants);
        Sink::run(&mut general, options, print).unwrap();
        ((!matches!(printed, Printed::Nothing)).then_some(bare), general)
    }

    /// Each opcode, defined or not, in a bare body with one bit of the instruction changed.
    #[test]
    fn bare_lines_are_those_of_the_general_printer() {
        let regs = RegInfo::new().with_src2_reg(Reg::Tmp0);
        let mut count = 0;
        for (opcode, row) in (0..=u8::MAX).zip(&Tables::get(false).rows) {
            let (op, (vector, scalar)) = (AluOp::from_bits(opcode), row.bodies.blank());
            let (mut vector, mut scalar) = (vector.with_mask(0x0f).le_bytes(), scalar.le_bytes());
            (vector[0], scalar[0]) = (opcode, opcode);
            let vector =
                VectorInstr::new().with_regs(regs).with_alu(VectorAlu::from_le_bytes(vector));
            let scalar =
                ScalarInstr::new().with_regs(regs).with_alu(ScalarAlu::from_le_bytes(scalar));
            for (bit, plain) in (0..u64::BITS).flat_map(|bit| [(bit, false), (bit, true)]) {
                let vector = VectorInstr::from_bits(vector.to_bits() ^ 1 << bit);
                let scalar = u48::wrapping_new(scalar.to_bits().get() ^ 1 << bit);
                for instr in [Vector(vector), Scalar(ScalarInstr::from_bits(scalar))] {
                    if let (Some(bare), general) = lines(instr, plain) {
                        assert_eq!(bare, general, "{op:?}, bit {bit}");
                        count += 1;
                    }
                }
            }
        }
        assert!(count > 100 * AluOp::ALL.len());
    }
}
