//! AMD R600 to Cayman. Each value is one channel of a register, and independent operations share a
//! group.
//!
//! The result is a vertex shader. The driver loads the inputs into `R0.x` onwards; the outputs
//! become parameters, four in each, and the first four are the position too.

use std::error::Error;

use isa_r600::operand::Reg as Gpr;
use isa_r600::prelude::*;

use super::Backend;
use crate::front::{Binary, Condition, MAX_PORTS, Op, Reg, Relation, Shader, Source, Unary};

/// The first channels are kept for the inputs and outputs.
const PORTS: u32 = (MAX_PORTS as u32).next_multiple_of(4);

impl Backend for Target {
    fn registers(&self) -> u32 {
        u32::from(Gpr::COUNT) * 4 - PORTS
    }

    fn emit(&self, shader: &Shader) -> Result<Vec<u8>, Box<dyn Error>> {
        let mut code = Scheduler { b: Builder::new(*self), group: Group::new() };
        for input in 0..shader.inputs {
            code.push(Alu::mov(register(Reg(input))?, channel(input)?));
        }
        code.block(&shader.body)?;
        for (output, reg) in (0..).zip(&shader.outputs) {
            code.push(Alu::mov(channel(output)?, register(*reg)?));
        }

        let b = code.flush();
        let mut params = shader.outputs.chunks(4).zip(0..).peekable();
        while let Some((outputs, param)) = params.next() {
            let mut sels = Swizzle::XYZW.sels();
            sels[outputs.len()..].fill(Sel::Zero);
            let (from, sels) = (channel(4 * param)?.reg, Swizzle::of(sels));
            if param == 0 {
                b.push(Export::position(u2!(0), from).swizzled(sels).done());
            }
            let export = Export::param(param.try_into()?, from).swizzled(sels);
            b.push(if params.peek().is_some() { export } else { export.done() });
        }
        // This makes the clauses, and chooses slots, literal channels and bank swizzles.
        Ok(code.b.finish()?.encode()?)
    }
}

fn channel(index: u32) -> Result<Elem, &'static str> {
    Elem::nth(index as usize).ok_or("out of registers")
}

fn register(reg: Reg) -> Result<Elem, &'static str> {
    channel(PORTS + reg.0)
}

fn source(source: Source) -> Result<Src, &'static str> {
    let elem = register(source.reg)?;
    Ok(if source.negate { -elem } else { elem.into() })
}

/// The hardware has only `>` and `>=`, so the sides are swapped.
fn comparison(
    condition: &Condition,
    [gt, ge, eq, ne]: [AluOp; 4],
) -> Result<(AluOp, Src, Src), &'static str> {
    let op = match condition.relation {
        Relation::Less => gt,
        Relation::LessOrEqual => ge,
        Relation::Equal => eq,
        Relation::NotEqual => ne,
    };
    Ok((op, source(condition.b)?, source(condition.a)?))
}

/// Packs instructions into groups, in order.
struct Scheduler {
    b: Builder,
    group: Group,
}

impl Scheduler {
    fn push(&mut self, alu: Alu) {
        // A group reads before it writes, so a result is there only for the next group.
        let depends = alu.reads().any(|read| self.group.writes().any(|written| written == read));
        if depends || self.group.try_push(self.b.target(), alu).is_err() {
            self.flush();
            self.group = alu.into();
        }
    }

    /// Ends the group, so that control flow can follow.
    fn flush(&mut self) -> &mut Builder {
        if !self.group.instrs().is_empty() {
            self.b.push(std::mem::take(&mut self.group));
        }
        &mut self.b
    }

    fn block(&mut self, ops: &[Op]) -> Result<(), &'static str> {
        use AluOp::{PredSete, PredSetge, PredSetgt, PredSetne, Sete, Setge, Setgt, Setne};
        for op in ops {
            match op {
                Op::Const(dst, number) => self.push(Alu::mov(register(*dst)?, *number)),
                Op::Unary(dst, op, a) => {
                    let op = match op {
                        Unary::Move => AluOp::Mov,
                        Unary::Sqrt => AluOp::SqrtIeee,
                        Unary::Reciprocal => AluOp::RecipIeee,
                    };
                    self.push(Alu::op1(op, register(*dst)?, source(*a)?));
                }
                Op::Binary(dst, op, a, b) => {
                    let op = match op {
                        Binary::Add => AluOp::Add,
                        Binary::Mul => AluOp::MulIeee,
                        Binary::Min => AluOp::MinDx10,
                        Binary::Max => AluOp::MaxDx10,
                    };
                    self.push(Alu::op2(op, register(*dst)?, source(*a)?, source(*b)?));
                }
                Op::If(condition, then, otherwise) => {
                    let (op, a, b) =
                        comparison(condition, [PredSetgt, PredSetge, PredSete, PredSetne])?;
                    self.flush().begin_if(Alu::test(op, a, b));
                    self.block(then)?;
                    if !otherwise.is_empty() {
                        self.flush().begin_else();
                        self.block(otherwise)?;
                    }
                    self.flush().end_if();
                }
                Op::DoWhile(body, condition) => {
                    self.flush().begin_loop();
                    self.block(body)?;
                    // The opposite comparison would go wrong for a NaN, so test this one's result.
                    let (op, a, b) = comparison(condition, [Setgt, Setge, Sete, Setne])?;
                    self.flush().push(Alu::op2(op, Dst::none(Chan::X), a, b));
                    self.b.break_if(Alu::test(PredSete, Src::pv(Chan::X), 0.0));
                    self.b.end_loop();
                }
            }
        }
        Ok(())
    }
}
