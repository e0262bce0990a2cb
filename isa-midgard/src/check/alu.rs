//! The rules within an ALU bundle.

use super::{Fault, Report, destination, undefined};
use crate::Target;
use crate::instr::Place;
use crate::op::{Sources, Unit};
use crate::operand::slots::bytes_of;
use crate::operand::{Lane, Reg};
use crate::program::AluBundle;
use crate::program::units::{BRANCH_CONDITION_UNIT, MAX_INSTRS};
use crate::word::{
    AluControl, JmpWriteoutOp, OutmodInt, ScalarAluSrc, ScalarInstr, ShrinkMode, VectorAluSrc,
    VectorInstr,
};

/// The register and the bytes that each unit writes.
struct Results([Option<(Reg, u16)>; MAX_INSTRS]);

impl Results {
    fn writers(&self, reg: Reg) -> impl Iterator<Item = (Unit, u16)> + Clone {
        let results = Unit::ALL.iter().zip(self.0);
        results.filter_map(move |(unit, result)| Some((*unit, result.filter(|r| r.0 == reg)?.1)))
    }

    /// A reader takes its condition from `unit`'s stage.
    fn condition(&self, reader: &'static str, unit: Unit, report: Report<'_>) {
        let mut writers = self.writers(Reg::CONDITION).map(|(writer, _)| writer);
        if !writers.clone().any(|writer| writer.stage() == unit.stage()) {
            report(Fault::NoCondition { reader, unit });
        } else if !writers.any(|writer| writer == unit) {
            report(Fault::ConditionUnit { reader, unit });
        } else if unit.is_scalar()
            && self.0[unit as usize].is_some_and(|(_, bytes)| !is_lane_w(bytes))
        {
            report(Fault::ConditionLane(reader));
        }
    }
}

/// Whether a scalar result of 32 or 16 bits is in lane w.
fn is_lane_w(bytes: u16) -> bool {
    [4, 2].into_iter().any(|size| bytes == bytes_of(size, Lane::W as u8))
}

pub(super) fn check(target: Target, bundle: &AluBundle, report: Report<'_>) {
    let instrs: [_; MAX_INSTRS] = core::array::from_fn(|unit| bundle.instr(Unit::ALL[unit]));
    let result = |instr: VectorInstr| (instr.regs().out_reg(), instr.alu().written_bytes());
    let results = Results(instrs.map(|instr| instr.map(result)));
    for (unit, instr) in Unit::ALL.iter().zip(instrs) {
        if let Some(instr) = instr {
            fields(*unit, instr, report);
            data_flow(*unit, instr, bundle, &results, report);
        }
    }
    for (unit, instr) in [(Unit::Sadd, bundle.sadd), (Unit::Smul, bundle.smul)] {
        instr.into_iter().for_each(|instr| scalar_fields(unit, instr, report));
    }
    for branch in bundle.branches() {
        if branch.is_conditional() {
            results.condition("branch", BRANCH_CONDITION_UNIT, report);
        }
        if branch.op() == Ok(JmpWriteoutOp::Writeout) && results.writers(Reg::R0).next().is_none() {
            report(Fault::WriteoutColour);
        }
    }
    let uses_tilebuffer = bundle.branches().any(|branch| branch.uses_tilebuffer());
    match (target.has_writeout_tags(), bundle.writeout) {
        (false, true) => report(Fault::UpperTag(bundle.control().r#type())),
        (true, writeout) if writeout != uses_tilebuffer => report(Fault::WriteoutTag),
        _ => {}
    }
    let unknown = bundle.header.unknown_bits();
    if unknown != AluControl::new() || bundle.fill.iter().any(|byte| *byte != 0) {
        report(Fault::UnknownBits("the bundle"));
    }
}

fn fields(unit: Unit, instr: VectorInstr, report: Report<'_>) {
    let (alu, mode) = (instr.alu(), instr.alu().reg_mode());
    let Ok(op) = alu.op() else { return };
    let (info, units) = (op.info(), op.info().units);
    if !units.contains(unit) && !units.is_empty() {
        report(Fault::WrongUnit { op, unit, units });
    }
    let lanes = alu.written_slots().count_ones();
    if info.channel_count.is_some() && lanes != 1 {
        report(Fault::ReductionMask { op, lanes });
    }
    let reads_several = |index| {
        let several = |(_, src): (Reg, VectorAluSrc)| {
            src.bytes(mode, alu.written_slots()).count_ones() > src.element_size(mode).into()
        };
        instr.source(index).is_some_and(several)
    };
    if info.is_look_up()
        && (reads_several(0) || (info.sources == Sources::Both && reads_several(1)))
    {
        report(Fault::LookUpLanes(op));
    }
    let odd_expand = |index| {
        let expand = instr.source(index).map(|(_, src)| src.expand_mode());
        expand.is_some_and(|expand| mode.defined(expand) != expand)
    };
    let keeps_width = info.writes_integers() && alu.shrink() == ShrinkMode::None;
    let fields = [
        ("src1.expand_mode", odd_expand(0)),
        ("src2.expand_mode", odd_expand(1)),
        ("shrink_mode", alu.shrink_mode() != Ok(alu.shrink())),
        ("mask", alu.mask() != mode.mask_of(alu.written_slots())),
        ("outmod", keeps_width && alu.outmod().int() != OutmodInt::Keeplo),
    ];
    undefined(unit.name(), fields, report);
    destination(instr.regs().out_reg(), report);
}

fn scalar_fields(unit: Unit, instr: ScalarInstr, report: Report<'_>) {
    let (alu, is_register) = (instr.alu(), instr.inline().is_none());
    let misaligned = |src: ScalarAluSrc| src.full() && src.component().get() % 2 == 1;
    let fields = [
        ("src1.component", misaligned(alu.src1())),
        ("src2.component", is_register && misaligned(alu.src2().src())),
        ("output_component", alu.output_full() && alu.output_component().get() % 2 == 1),
    ];
    undefined(unit.name(), fields, report);
    if alu.reserved() || (is_register && alu.src2().rest().get() != 0) {
        report(Fault::UnknownBits(unit.name()));
    }
}

fn data_flow(
    unit: Unit,
    instr: VectorInstr,
    bundle: &AluBundle,
    results: &Results,
    report: Report<'_>,
) {
    for read in instr.reads() {
        match read.place {
            Place::Constants if bundle.constants.is_none() => report(Fault::NoConstants(unit)),
            Place::Reg(reg @ (Reg::Tmp0 | Reg::Tmp1)) => {
                let earlier =
                    results.writers(reg).filter(|(writer, _)| writer.stage() < unit.stage());
                match read.bytes & earlier.fold(0, |all, (_, bytes)| all | bytes) {
                    0 => report(Fault::PipelineUnwritten { unit, reg }),
                    bytes if bytes != read.bytes => {
                        report(Fault::PipelinePartlyWritten { unit, reg })
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    if let Some(source) = instr.alu().op().ok().and_then(|op| op.condition_unit()) {
        results.condition("select", source, report);
    }
    // A pipeline register is also where unwanted results go.
    let Some((reg, bytes)) = results.0[unit as usize].filter(|(reg, _)| !reg.is_pipeline()) else {
        return;
    };
    for (first, others) in results.writers(reg) {
        if first < unit && first.stage() == unit.stage() && bytes & others != 0 {
            report(Fault::WriteClash { first, second: unit, reg });
        }
    }
}
