//! Arm Mali Midgard, as a vertex shader. Each value is one lane of a work register.
//!
//! Inputs are attributes and outputs are varyings, four to a slot. The builder chooses the units,
//! fills the bundles and places the constants.

use std::error::Error;

use isa_midgard::prelude::*;

use super::Backend;
use crate::front::{self, Binary, Op, Relation, Shader, Source, Unary};

const LANES: usize = Lane::ALL.len();

impl Backend for Target {
    fn registers(&self) -> u32 {
        u32::from(Reg::WORK_COUNT) * LANES as u32
    }

    fn emit(&self, shader: &Shader) -> Result<Vec<u8>, Box<dyn Error>> {
        let mut b = Builder::new(*self);
        for (slot, first) in (0..).zip((0..shader.inputs as usize).step_by(LANES)) {
            b.push(LoadStoreWord::load_attribute(Reg::ALL[first / LANES], slot));
        }
        block(&mut b, &shader.body);
        for (slot, outputs) in (0..).zip(shader.outputs.chunks(LANES)) {
            // The load/store unit reads no work register, so values reach it through AL0.
            for (to, output) in Lane::ALL.iter().zip(outputs.iter().cycle()) {
                b.push(Alu::mov(Al0.at([*to]), lane(*output)));
            }
            b.push(LoadStoreWord::store_varying(slot, LdstReg::Al0));
        }
        Ok(b.finish()?.encode())
    }
}

fn lane(front::Reg(number): front::Reg) -> Select {
    let number = number as usize;
    Reg::ALL[number / LANES].at([Lane::ALL[number % LANES]])
}

fn source(source: Source) -> Src {
    if source.negate { -lane(source.reg) } else { lane(source.reg).into() }
}

fn block(b: &mut Builder, ops: &[Op]) {
    for op in ops {
        match op {
            Op::Const(dst, number) => b.push(Alu::mov(lane(*dst), *number)),
            Op::Unary(dst, op, a) => {
                let op = match op {
                    Unary::Move => AluOp::Fmov,
                    Unary::Sqrt => AluOp::Fsqrt,
                    Unary::Reciprocal => AluOp::Frcp,
                };
                b.push(Alu::unary(op, lane(*dst), source(*a)));
            }
            Op::Binary(dst, op, left, right) => {
                let op = match op {
                    Binary::Add => AluOp::Fadd,
                    Binary::Mul => AluOp::Fmul,
                    Binary::Min => AluOp::Fmin,
                    Binary::Max => AluOp::Fmax,
                };
                b.push(Alu::new(op, lane(*dst), source(*left), source(*right)));
            }
            Op::If(condition, then, otherwise) => {
                let (skip, join) = (b.label("else"), b.label("end if"));
                b.push(compare(condition));
                b.push(Branch::if_false(skip));
                block(b, then);
                if !otherwise.is_empty() {
                    b.push(Branch::jump(join));
                }
                b.bind(skip);
                block(b, otherwise);
                b.bind(join);
            }
            Op::DoWhile(body, condition) => {
                let again = b.label("loop");
                b.bind(again);
                block(b, body);
                b.push(compare(condition));
                b.push(Branch::if_true(again));
            }
        }
    }
}

/// The builder keeps this in one bundle with the branch that reads it.
fn compare(condition: &front::Condition) -> Alu {
    let op = match condition.relation {
        Relation::Less => AluOp::Flt,
        Relation::LessOrEqual => AluOp::Fle,
        Relation::Equal => AluOp::Feq,
        Relation::NotEqual => AluOp::Fne,
    };
    Alu::new(op, Reg::CONDITION.w(), source(condition.a), source(condition.b))
}
