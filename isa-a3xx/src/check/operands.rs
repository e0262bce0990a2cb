//! The rules that one instruction can break by itself.

use alloc::string::ToString;

use gpu_instr::Word;
use gpu_instr::layout::Role;

use super::Fault;
use crate::instr::Access;
use crate::op::{Domain, Opc};
use crate::operand::{CONST_COUNT, File, GPR_COUNT, REG_NULL, Slot, Value};
use crate::text::words_in_use;
use crate::word::{Instr, REG_A0};

const MAX_NOP_REPEAT: u8 = 5;
const MAX_ALU_REPEAT: u8 = 3;

type Report<'a> = &'a mut dyn FnMut(Fault);

pub(super) fn check(instr: Instr, report: Report<'_>) {
    let opc = match instr.opc() {
        Ok(opc) => opc,
        Err(undefined) => return report(Fault::Undecodable(undefined)),
    };
    fixed_fields(instr, opc, report);
    let limit = if matches!(opc, Opc::Cat0(_)) { MAX_NOP_REPEAT } else { MAX_ALU_REPEAT };
    if instr.repeat() > limit {
        report(Fault::Repeat { opc, found: instr.repeat(), limit });
    }
    let accesses = instr.accesses();
    for access in accesses.iter().flatten() {
        existence(*access, report);
        modifiers(*access, opc, report);
        if access.operand.file().is_none()
            && let Err(error) = opc.typed(access.slot, access.operand)
        {
            report(Fault::ImmediateType(error));
        }
    }
    let [dst, src1, src2, _] = accesses.map(|access| access.map(|access| access.operand));
    match (opc, src1.map(|src| src.file()), src2.map(|src| src.file())) {
        (Opc::Cat1, ..) if [dst, src1].iter().flatten().all(|operand| operand.is_relative()) => {
            report(Fault::TwoRelative);
        }
        (Opc::Cat1, Some(None), _) => immediate(instr, report),
        (Opc::Cat2(_), Some(Some(File::Const)), Some(Some(File::Const))) => {
            report(Fault::TwoConstants)
        }
        (Opc::Cat2(_), Some(None), Some(None)) => report(Fault::TwoImmediates),
        (Opc::Cat3(_), _, Some(Some(File::Const))) => report(Fault::ConstantInMiddle(opc)),
        (Opc::Cat4(_), Some(None | Some(File::Const)), _) => report(Fault::SfuSource(opc)),
        (Opc::Cat6(memory), ..) if !memory.info().established => report(Fault::Unconfirmed(opc)),
        _ => {}
    }
}

fn fixed_fields(instr: Instr, opc: Opc, report: Report<'_>) {
    // Only these have fixed fields, and a glance at them spares most words the walk.
    let (mov, memory) = (instr.cat1(), instr.cat6());
    let is_sound = match opc {
        Opc::Cat1 => {
            mov.must_be_ok() && (mov.src_im() || mov.src_rel() || mov.src().reg().must_be_ok())
        }
        Opc::Cat6(opc) if opc.info().form == crate::op::MemForm::Store => memory.b().must_be_ok(),
        Opc::Cat6(_) => memory.a().must_be_ok(),
        _ => true,
    };
    if is_sound {
        return;
    }
    let bytes = instr.to_le_bytes();
    for word in words_in_use(instr) {
        word.layout.for_each_violation(&bytes, |node| {
            if let (Role::MustBe(required), Some(found)) = (node.role, node.read(&bytes)) {
                let field = node.name().trim_start_matches('_').to_string();
                report(Fault::MustBe { field, found: found as u64, required: required as u64 });
            }
        });
    }
}

fn existence(access: Access, report: Report<'_>) {
    let missing = access.registers().find(|(_, register)| match register.file {
        File::Gpr => !matches!(register.num, ..GPR_COUNT | REG_A0..=REG_NULL),
        File::Const => register.num >= CONST_COUNT,
    });
    match (missing, access.slot) {
        (Some((_, register)), slot) if register.file == File::Gpr => {
            report(Fault::NoSuchRegister { slot, register })
        }
        (Some((_, register)), slot) => report(Fault::NoSuchConstant { slot, register }),
        (None, _) => {}
    }
}

fn modifiers(Access { slot, operand, .. }: Access, opc: Opc, report: Report<'_>) {
    let domain = match opc {
        Opc::Cat2(opc) if slot != Slot::Dst => opc.info().domain,
        Opc::Cat3(opc) => opc.info().domain,
        _ => return,
    };
    let modifier = match domain {
        Domain::Integer | Domain::Bits if operand.abs => "(abs)",
        Domain::Integer if operand.neg => "(neg)",
        _ => return,
    };
    report(Fault::Modifier { opc, slot, modifier });
}

fn immediate(instr: Instr, report: Report<'_>) {
    let r#type = instr.cat1().src_type();
    if let Value::Int(value) = instr.cat1().source().value {
        // Compilers extend the sign of a narrow value through the whole field.
        let (extended, range) = (i64::from(instr.cat1().src().iim_val()), 1 << r#type.size());
        if value >= range && !(-range / 2..0).contains(&extended) {
            report(Fault::WideImmediate { value, r#type });
        }
    }
}
