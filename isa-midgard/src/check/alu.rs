//! The rules within an ALU bundle.

use super::{Fault, Report, destination, undefined};
use crate::Target;
use crate::instr::Span;
use crate::op::{AluOp, Unit, Units};
use crate::operand::slots::bytes_of;
use crate::operand::{Lane, Reg};
use crate::program::AluBundle;
use crate::program::units::{BRANCH_CONDITION_UNIT, MAX_INSTRS};
use crate::word::{
    AluControl, JmpWriteoutOp, OutmodInt, ScalarAluSrc, ScalarInstr, ShrinkMode, VectorAluSrc,
    VectorInstr,
};

/// What each unit that has an instruction writes.
struct Results {
    units: Units,
    spans: [Span; MAX_INSTRS],
}

impl Results {
    #[inline(always)]
    fn writers(&self, reg: Reg) -> Units {
        self.units.and(Units::such_that(|unit| self.spans[unit as usize].reg == reg))
    }

    fn bytes(&self, unit: Unit) -> u16 {
        self.spans[unit as usize].bytes
    }

    /// A reader takes its condition from `unit`'s stage.
    fn condition(&self, reader: &'static str, unit: Unit, report: Report<'_>) {
        let writers = self.writers(Reg::CONDITION);
        if !writers.iter().any(|writer| writer.stage() == unit.stage()) {
            report(Fault::NoCondition { reader, unit });
        } else if !writers.contains(unit) {
            report(Fault::ConditionUnit { reader, unit });
        } else if unit.is_scalar() && !is_lane_w(self.bytes(unit)) {
            report(Fault::ConditionLane(reader));
        }
    }
}

/// Whether a scalar result of 32 or 16 bits is in lane w.
fn is_lane_w(bytes: u16) -> bool {
    [4, 2].into_iter().any(|size| bytes == bytes_of(size, Lane::W as u8))
}

pub(super) fn check(target: Target, bundle: &AluBundle, report: Report<'_>) {
    // Taking an empty unit's blank instruction is faster than a branch that the CPU can't predict.
    let vector = Option::<VectorInstr>::unwrap_or_default;
    let [sadd, smul] = [bundle.sadd.unwrap_or_default(), bundle.smul.unwrap_or_default()];
    let instrs = [
        vector(bundle.vmul),
        sadd.to_vector(),
        vector(bundle.vadd),
        smul.to_vector(),
        vector(bundle.vlut),
    ];
    let control = bundle.control();
    let units = Units::such_that(|unit| control.enables(unit));
    let mut results = Results { units, spans: Default::default() };
    for unit in units.iter() {
        results.spans[unit as usize] = instrs[unit as usize].result_span();
    }
    for unit in units.iter() {
        let instr = instrs[unit as usize];
        if let Ok(op) = instr.alu().op() {
            let sources = instr.source_spans(op);
            fields(unit, op, instr, sources, report);
            data_flow(unit, op, sources, bundle, &results, report);
        }
    }
    scalar_fields(Unit::Sadd, sadd, report);
    scalar_fields(Unit::Smul, smul, report);
    let mut uses_tilebuffer = false;
    for branch in bundle.branches() {
        if branch.is_conditional() {
            results.condition("branch", BRANCH_CONDITION_UNIT, report);
        }
        if branch.op() == Ok(JmpWriteoutOp::Writeout) && results.writers(Reg::R0).is_empty() {
            report(Fault::WriteoutColour);
        }
        uses_tilebuffer |= branch.uses_tilebuffer();
    }
    match (target.has_writeout_tags(), bundle.writeout) {
        (false, true) => report(Fault::UpperTag(control.r#type())),
        (true, writeout) if writeout != uses_tilebuffer => report(Fault::WriteoutTag),
        _ => {}
    }
    let unknown = bundle.header.unknown_bits();
    if unknown != AluControl::new() || bundle.fill != [0; _] {
        report(Fault::UnknownBits("the bundle"));
    }
}

#[inline(always)]
fn fields(unit: Unit, op: AluOp, instr: VectorInstr, sources: [Span; 2], report: Report<'_>) {
    let (alu, mode) = (instr.alu(), instr.alu().reg_mode());
    let (info, units) = (op.info(), op.info().units);
    if !units.contains(unit) && !units.is_empty() {
        report(Fault::WrongUnit { op, unit, units });
    }
    if info.channel_count.is_some() && !alu.written_slots().is_power_of_two() {
        report(Fault::ReductionMask { op, lanes: alu.written_slots().count_ones() });
    }
    let reads_several = |index: usize, src: VectorAluSrc| {
        sources[index].bytes.count_ones() > src.element_size(mode).into()
    };
    if (info.is_look_up() & !alu.written_slots().is_power_of_two())
        && (reads_several(0, alu.src1()) || reads_several(1, alu.src2()))
    {
        report(Fault::LookUpLanes(op));
    }
    let odd_expand = |src: VectorAluSrc| mode.defined(src.expand_mode()) != src.expand_mode();
    let keeps_width = info.writes_integers() & (alu.shrink() == ShrinkMode::None);
    let fields = [
        ("src1.expand_mode", odd_expand(alu.src1())),
        ("src2.expand_mode", odd_expand(alu.src2()) & !instr.regs().src2_imm()),
        ("shrink_mode", alu.shrink_mode() != Ok(alu.shrink())),
        ("mask", alu.mask() != mode.mask_of(alu.written_slots())),
        ("outmod", keeps_width & (alu.outmod().int() != OutmodInt::Keeplo)),
    ];
    undefined(unit.name(), fields, report);
    destination(instr.regs().out_reg(), report);
}

#[inline(always)]
fn scalar_fields(unit: Unit, instr: ScalarInstr, report: Report<'_>) {
    let (alu, is_register) = (instr.alu(), !instr.regs().src2_imm());
    let misaligned = |src: ScalarAluSrc| src.full() & (src.component().get() % 2 == 1);
    let fields = [
        ("src1.component", misaligned(alu.src1())),
        ("src2.component", is_register & misaligned(alu.src2().src())),
        ("output_component", alu.output_full() & (alu.output_component().get() % 2 == 1)),
    ];
    undefined(unit.name(), fields, report);
    if alu.reserved() || (is_register & (alu.src2().rest().get() != 0)) {
        report(Fault::UnknownBits(unit.name()));
    }
}

#[inline(always)]
fn data_flow(
    unit: Unit,
    op: AluOp,
    sources: [Span; 2],
    bundle: &AluBundle,
    results: &Results,
    report: Report<'_>,
) {
    for Span { reg, bytes } in sources {
        if (reg == Reg::CONSTANT) & (bytes != 0) & bundle.constants.is_none() {
            report(Fault::NoConstants(unit));
        }
        if matches!(reg, Reg::Tmp0 | Reg::Tmp1) & (bytes != 0) {
            let earlier =
                results.writers(reg).iter().filter(|writer| writer.stage() < unit.stage());
            match bytes & earlier.fold(0, |all, writer| all | results.bytes(writer)) {
                0 => report(Fault::PipelineUnwritten { unit, reg }),
                written if written != bytes => report(Fault::PipelinePartlyWritten { unit, reg }),
                _ => {}
            }
        }
    }
    if let Some(source) = op.condition_unit() {
        results.condition("select", source, report);
    }
    let result @ Span { reg, .. } = results.spans[unit as usize];
    let clashes = Units::such_that(|first| {
        (first < unit)
            & (first.stage() == unit.stage())
            & results.spans[first as usize].overlaps(result)
    });
    // A pipeline register is also where unwanted results go.
    for first in clashes.iter().filter(|_| !reg.is_pipeline()) {
        report(Fault::WriteClash { first, second: unit, reg });
    }
}
