//! What the fields that the words have as bare numbers mean, for `explain`.

use isa_common::Reading;

use super::{Function, Instr, Options};
use crate::op::Form;
use crate::operand::{Imm, ImmType, Src};

impl Instr {
    pub(crate) fn add_meanings(&self, reading: &mut Reading) {
        // A message descriptor may have an `opcode` too.
        let is_compact = self.has(Options::COMPACTED);
        reading.set_meaning(if is_compact { "opcode" } else { "header.opcode" }, self.op);
        let field = "destreg_or_condmod";
        match self.function {
            Function::None => reading.set_meaning(field, "none"),
            Function::Cond(cond) => reading.set_meaning(field, format_args!("condition .{cond}")),
            Function::Math(math) => reading.set_meaning(field, format_args!("function {math}")),
            Function::Send(sfid) => reading.set_meaning(field, format_args!("send to {sfid}")),
        }
        let control = self.pred.map_or("none", |pred| pred.control.name());
        reading.set_meaning("predicate_control", control);
        let channels = format_args!("from channel {}", self.first_channel);
        reading.set_meaning("quarter_control", channels);
        // The operand fields of a jump need not hold operands.
        if self.jip.is_some() {
            return;
        }
        reading.set_meaning("dest_reg_type", self.dst.reg.ty);
        reading.set_meaning("dest_type", self.dst.reg.ty);
        if self.op.form() == Form::Ternary {
            reading.set_meaning("src_type", self.src[0].ty());
        }
        // A computed jump's only source may be the word's second.
        let first = self.op.distance_source().unwrap_or(0);
        for (index, source) in (first..).zip(self.sources()) {
            let field = format_args!("src{index}_reg_type");
            match *source {
                Src::Reg(source) => reading.set_meaning(field, source.reg.ty),
                Src::Imm(imm) => {
                    reading.set_meaning(field, imm.ty());
                    add_value(imm, reading);
                }
            }
        }
    }
}

fn add_value(imm: Imm, reading: &mut Reading) {
    let (field, bits) = ("bits3.ud", imm.bits());
    match (imm.ty(), imm.as_vf()) {
        (_, Some(floats)) => reading.set_meaning(field, format_args!("{floats:?}")),
        (ImmType::D, _) => reading.set_meaning(field, bits as i32),
        (ImmType::W, _) => reading.set_meaning("imm_low", bits as i16),
        (ImmType::F, _) => {
            reading.set_meaning(field, format_args!("{:?}", f32::from_bits(bits as u32)));
        }
        (ImmType::DF, _) => {
            let value = f64::from_bits(bits);
            reading.set_meaning("bits2.ud", format_args!("the low half of {value:?}"));
            reading.set_meaning(field, format_args!("the high half of {value:?}"));
        }
        _ => {}
    }
}
