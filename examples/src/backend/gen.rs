//! Intel Gen: a compute kernel whose threads each run the shader on eight channels.
//!
//! Surface 0 has the inputs and surface 1 gets the outputs. Each holds one record for each thread
//! group of one thread: eight floats of the first value, then eight of the next.

use std::error::Error;

use isa_gen::prelude::*;

use super::Backend;
use crate::front::{self, Binary, Condition, Op, Relation, Shader, Source, Unary};

const INPUTS: u8 = 0;
const OUTPUTS: u8 = 1;

/// The hardware starts the thread with its header here.
const HEADER: Reg = g(0).ud();
/// Each channel's byte offset among eight floats.
const LANES: Reg = g(1).ud();
/// A write's payload is these two in a row.
const ADDRESS: Reg = g(2).ud();
const DATA: Reg = g(3);
/// The shader's own registers lie between these two.
const FIRST_VALUE: u8 = 4;
const LAST_MESSAGE: u8 = 127;

const FLOAT_BYTES: u16 = 4;
const VALUE_BYTES: u32 = 8 * FLOAT_BYTES as u32;
const FLAG: Flag = Flag::F0_0;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

impl Backend for Target {
    fn registers(&self) -> u32 {
        (LAST_MESSAGE - FIRST_VALUE).into()
    }

    fn emit(&self, shader: &Shader) -> Outcome<Vec<u8>> {
        let mut b = Builder::new(*self).compacting();
        b.push(Instr::mov(X8, DATA.uw(), Imm::CHANNEL_INDICES));
        b.push(Instr::mul(X8, LANES, DATA.uw(), FLOAT_BYTES));

        let read = Message::untyped_read(*self, INPUTS, SurfaceSimd::Simd8, WriteMask::X);
        open_record(&mut b, shader.inputs.try_into()?)?;
        for input in 0..shader.inputs {
            b.push(Instr::send(X8, register(front::Reg(input))?, ADDRESS, read));
            b.push(Instr::add(X8, ADDRESS, ADDRESS, VALUE_BYTES));
        }

        block(&mut b, &shader.body)?;

        let write = Message::untyped_write(*self, OUTPUTS, SurfaceSimd::Simd8, WriteMask::X);
        open_record(&mut b, shader.outputs.len())?;
        for &output in &shader.outputs {
            b.push(Instr::mov(X8, DATA, register(output)?));
            b.push(Instr::send(X8, Reg::NULL, ADDRESS, write));
            b.push(Instr::add(X8, ADDRESS, ADDRESS, VALUE_BYTES));
        }

        b.push(Instr::mov(X8, g(LAST_MESSAGE).ud(), HEADER).we_all());
        b.push(Instr::send(X8, Reg::NULL, g(LAST_MESSAGE), Message::end_thread()));
        Ok(b.finish()?.encode())
    }
}

/// Points each channel at its float of the first value in this thread's record.
fn open_record(b: &mut Builder, values: usize) -> Outcome {
    let group = HEADER.at(1).scalar();
    let record_bytes = u16::try_from(u32::try_from(values)? * VALUE_BYTES)?;
    b.push(Instr::mul(X8, ADDRESS, group, record_bytes));
    b.push(Instr::add(X8, ADDRESS, ADDRESS, LANES));
    Ok(())
}

fn block(b: &mut Builder, ops: &[Op]) -> Outcome {
    for op in ops {
        match op {
            Op::Const(dst, value) => b.push(Instr::mov(X8, register(*dst)?, *value)),
            Op::Unary(dst, op, a) => b.push(unary(*op, register(*dst)?, source(*a)?)),
            Op::Binary(dst, op, x, y) => {
                b.push(binary(*op, register(*dst)?, source(*x)?, source(*y)?))
            }
            Op::If(condition, then, otherwise) => {
                b.push(compare(condition)?);
                b.begin_if(X8, FLAG);
                block(b, then)?;
                if !otherwise.is_empty() {
                    b.begin_else();
                    block(b, otherwise)?;
                }
                b.end_if();
            }
            Op::DoWhile(body, condition) => {
                b.begin_loop(X8);
                block(b, body)?;
                b.push(compare(condition)?);
                b.end_loop_while(FLAG);
            }
        }
    }
    Ok(())
}

fn unary(op: Unary, dst: Reg, a: SrcReg) -> Instr {
    match op {
        Unary::Move => Instr::mov(X8, dst, a),
        Unary::Sqrt => Instr::math(MathFn::Sqrt, X8, dst, a),
        Unary::Reciprocal => Instr::math(MathFn::Inv, X8, dst, a),
    }
}

fn binary(op: Binary, dst: Reg, a: SrcReg, b: SrcReg) -> Instr {
    match op {
        Binary::Add => Instr::add(X8, dst, a, b),
        Binary::Mul => Instr::mul(X8, dst, a, b),
        Binary::Min => Instr::min(X8, dst, a, b),
        Binary::Max => Instr::max(X8, dst, a, b),
    }
}

fn compare(condition: &Condition) -> Outcome<Instr> {
    let cond = match condition.relation {
        Relation::Less => Cond::Lt,
        Relation::LessOrEqual => Cond::Le,
        Relation::Equal => Cond::Eq,
        Relation::NotEqual => Cond::Ne,
    };
    Ok(Instr::cmp(X8, cond, FLAG, source(condition.a)?, source(condition.b)?))
}

fn register(reg: front::Reg) -> Outcome<Reg> {
    Ok(g(u8::try_from(reg.0 + u32::from(FIRST_VALUE))?))
}

fn source(source: Source) -> Outcome<SrcReg> {
    let reg = register(source.reg)?;
    Ok(if source.negate { -reg } else { reg.into() })
}
