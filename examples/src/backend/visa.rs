//! Intel's vISA. Each value is a variable of eight floats, one for each invocation of a thread.
//! Intel's finalizer picks the real registers and schedules the code.
//!
//! The kernel's arguments are two buffers. Each holds, for one thread group after another, the
//! eight floats of each input or output.

use std::error::Error;

use isa_visa::prelude::*;

use super::Backend;
use crate::front::{self, Binary, Condition, Op, Reg, Shader, Source, Unary};

const CHANNELS: u16 = 8;
const SIMD: Exec = Exec::SIMD8;
/// The size of one value in a buffer, whose offsets count owords of 16 bytes.
const BLOCK: Owords = Owords::X2;
const BLOCK_OWORDS: u32 = BLOCK.bytes() / Owords::X1.bytes();

impl Backend for Target {
    /// A thread has 128. The rest are left to the finalizer, so that it need not spill.
    fn registers(&self) -> u32 {
        100
    }

    fn emit(&self, shader: &Shader) -> Result<Vec<u8>, Box<dyn Error>> {
        let mut b = Builder::new(*self);
        b.kernel("shader");
        b.attribute("SimdSize", CHANNELS.into());
        let (inputs, outputs) = (b.surface("inputs"), b.surface("outputs"));
        b.input(inputs);
        b.input(outputs);
        // A message's payload has to start a register, also where it fills only half of one.
        let declare = |n| b.aligned_var(&format!("r{n}"), Type::F, CHANNELS, Align::Grf);
        let mut kernel = Kernel {
            values: (0..shader.registers).map(declare).collect(),
            offset: b.var("offset", Type::Ud, 1),
            holds: b.predicate(CHANNELS),
            b,
        };
        for input in 0..shader.inputs {
            let offset = kernel.offset_of(input, shader.inputs);
            kernel.b.push(oword_ld(BLOCK, inputs, offset, kernel.var(Reg(input))));
        }
        kernel.block(&shader.body);
        for (output, reg) in (0..).zip(&shader.outputs) {
            let offset = kernel.offset_of(output, shader.outputs.len().try_into()?);
            kernel.b.push(oword_st(BLOCK, outputs, offset, kernel.var(*reg)));
        }
        kernel.b.push(ret(Exec::SIMD1));
        Ok(kernel.b.finish()?.encode()?)
    }
}

struct Kernel {
    b: Builder,
    values: Vec<Var>,
    offset: Var,
    holds: Predicate,
}

impl Kernel {
    fn var(&self, reg: Reg) -> Var {
        self.values[reg.0 as usize]
    }

    fn source(&self, source: Source) -> Vector {
        let var = self.var(source.reg);
        if source.negate { -var } else { var.into() }
    }

    /// Where this thread group has one of its `count` values in a buffer.
    fn offset_of(&mut self, index: u32, count: u32) -> Var {
        let (group, offset) = (Var::GROUP_ID_X.scalar(), self.offset);
        self.b.push(mul(Exec::UNIFORM, offset, group, count * BLOCK_OWORDS));
        self.b.push(add(Exec::UNIFORM, offset, offset, index * BLOCK_OWORDS));
        offset
    }

    fn block(&mut self, ops: &[Op]) {
        for op in ops {
            match op {
                Op::Const(dst, number) => self.b.push(mov(SIMD, self.var(*dst), *number)),
                Op::Unary(dst, op, a) => {
                    let instruction = match op {
                        Unary::Move => mov,
                        Unary::Sqrt => sqrt,
                        Unary::Reciprocal => inv,
                    };
                    self.b.push(instruction(SIMD, self.var(*dst), self.source(*a)));
                }
                Op::Binary(dst, op, left, right) => {
                    let instruction = match op {
                        Binary::Add => add,
                        Binary::Mul => mul,
                        Binary::Min => min,
                        Binary::Max => max,
                    };
                    let (left, right) = (self.source(*left), self.source(*right));
                    self.b.push(instruction(SIMD, self.var(*dst), left, right));
                }
                // `goto` moves single channels, which wait at the label for the others.
                Op::If(condition, then, otherwise) => {
                    let (skip, join) = (self.b.label("else"), self.b.label("end_if"));
                    self.compare(condition);
                    self.b.push_branch(goto(SIMD).when(!self.holds), skip);
                    self.block(then);
                    if !otherwise.is_empty() {
                        self.b.push_branch(goto(SIMD), join);
                    }
                    self.b.bind(skip);
                    self.block(otherwise);
                    self.b.bind(join);
                }
                Op::DoWhile(body, condition) => {
                    let again = self.b.label("loop");
                    self.b.bind(again);
                    self.block(body);
                    self.compare(condition);
                    self.b.push_branch(goto(SIMD).when(self.holds), again);
                }
            }
        }
    }

    fn compare(&mut self, condition: &Condition) {
        let relation = match condition.relation {
            front::Relation::Less => Relation::Lt,
            front::Relation::LessOrEqual => Relation::Le,
            front::Relation::Equal => Relation::Eq,
            front::Relation::NotEqual => Relation::Ne,
        };
        let (a, b) = (self.source(condition.a), self.source(condition.b));
        self.b.push(cmp(relation, SIMD, self.holds, a, b));
    }
}
