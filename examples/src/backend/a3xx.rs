//! Adreno a3xx. The machine is scalar, so each value is one component of a register.
//!
//! The driver loads the inputs into `r0.x` onwards, and takes the outputs from there too.

use std::error::Error;

use isa_a3xx::operand::GPR_COUNT;
use isa_a3xx::prelude::*;

use super::Backend;
use crate::front::{Binary, Condition, MAX_PORTS, Op, Reg, Relation, Shader, Source, Unary};

/// The first components are kept for the inputs and outputs.
const PORTS: u32 = MAX_PORTS as u32;

impl Backend for Target {
    fn registers(&self) -> u32 {
        GPR_COUNT * 4 - PORTS
    }

    fn emit(&self, shader: &Shader) -> Result<Vec<u8>, Box<dyn Error>> {
        let mut b = Builder::new(*self);
        for input in 0..shader.inputs {
            b.push(mov(Type::F32, register(Reg(input)), r(0).plus(input))?);
        }
        block(&mut b, &shader.body)?;
        for (output, reg) in (0..).zip(&shader.outputs) {
            b.push(mov(Type::F32, r(0).plus(output), register(*reg))?);
        }
        b.push(end());
        // This adds the delay slots and sync flags, so nothing above has to think of them.
        Ok(b.finish_legalized()?.encode())
    }
}

fn register(reg: Reg) -> Register {
    r(0).plus(PORTS + reg.0)
}

fn source(source: Source) -> Operand {
    if source.negate { -register(source.reg) } else { register(source.reg).into() }
}

fn block(b: &mut Builder, ops: &[Op]) -> Result<(), BuildError> {
    for op in ops {
        match op {
            Op::Const(dst, number) => b.push(mov(Type::F32, register(*dst), *number)?),
            Op::Unary(dst, op, a) => {
                let (dst, a) = (register(*dst), source(*a));
                match op {
                    // `mov` takes no modifiers.
                    Unary::Move => b.push(absneg_f(dst, a)?),
                    Unary::Sqrt => b.push(sqrt(dst, a)?),
                    Unary::Reciprocal => b.push(rcp(dst, a)?),
                }
            }
            Op::Binary(dst, op, left, right) => {
                let instruction = match op {
                    Binary::Add => add_f,
                    Binary::Mul => mul_f,
                    Binary::Min => min_f,
                    Binary::Max => max_f,
                };
                b.push(instruction(register(*dst), source(*left), source(*right))?);
            }
            Op::If(condition, then, otherwise) => {
                let (skip, join) = (b.label("else"), b.label("end if"));
                compare(b, condition)?;
                b.br(-P0, skip)?;
                block(b, then)?;
                if !otherwise.is_empty() {
                    b.jump(join);
                }
                b.bind(skip);
                block(b, otherwise)?;
                b.bind(join);
            }
            Op::DoWhile(body, condition) => {
                let again = b.label("loop");
                b.bind(again);
                block(b, body)?;
                compare(b, condition)?;
                b.br(P0, again)?;
            }
        }
    }
    Ok(())
}

fn compare(b: &mut Builder, condition: &Condition) -> Result<(), OperandError> {
    let cond = match condition.relation {
        Relation::Less => Cond::Lt,
        Relation::LessOrEqual => Cond::Le,
        Relation::Equal => Cond::Eq,
        Relation::NotEqual => Cond::Ne,
    };
    b.push(cmps_f(cond, P0, source(condition.a), source(condition.b))?);
    Ok(())
}
