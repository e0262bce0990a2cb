//! Linear-scan register allocation.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Condition, Op, Reg, Shader};

/// More values are alive at once than the target has registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "out of registers: the shader keeps {needed} values at once, but the target holds {available}"
)]
pub struct OutOfRegisters {
    /// The most values that are alive at once.
    pub needed: u32,
    /// The target's registers.
    pub available: u32,
}

/// Renumbers a parsed shader's registers, so that values which are never alive together share one.
///
/// # Errors
/// It still needs more than are `available`.
pub fn allocate(shader: &mut Shader, available: u32) -> Result<(), OutOfRegisters> {
    let lives = lives(shader);
    let mut by_birth: Vec<_> = (0..lives.len()).collect();
    by_birth.sort_by_key(|value| lives[*value].born);

    let mut homes = vec![Reg(0); lives.len()];
    let (mut alive, mut free, mut needed) = (BinaryHeap::new(), BinaryHeap::new(), 0);
    for value in by_birth.into_iter().filter(|value| lives[*value].born != UNBORN) {
        while let Some(&Reverse((_, home))) =
            alive.peek().filter(|Reverse((dies, _))| *dies < lives[value].born)
        {
            alive.pop();
            free.push(Reverse(home));
        }
        let Reverse(home) = free.pop().unwrap_or(Reverse(needed));
        needed = needed.max(home + 1);
        alive.push(Reverse((lives[value].dies, home)));
        homes[value] = Reg(home);
    }
    if needed > available {
        return Err(OutOfRegisters { needed, available });
    }

    let rename = |reg: &mut Reg| *reg = homes[reg.0 as usize];
    walk(&mut shader.body, &mut |event| {
        if let Event::Read(reg) | Event::Write(reg) = event {
            rename(reg);
        }
    });
    shader.outputs.iter_mut().for_each(rename);
    shader.registers = needed;
    Ok(())
}

const UNBORN: usize = usize::MAX;

/// The first and last events at which a value matters.
#[derive(Clone, Copy)]
struct Life {
    born: usize,
    dies: usize,
}

fn lives(shader: &mut Shader) -> Vec<Life> {
    let mut lives = vec![Life { born: UNBORN, dies: 0 }; shader.registers as usize];
    lives[..shader.inputs as usize].fill(Life { born: 0, dies: 0 });
    // Each open loop's start, and the values that it mentions.
    let mut loops: Vec<(usize, Vec<usize>)> = Vec::new();
    let mut now = 0;
    walk(&mut shader.body, &mut |event| {
        now += 1;
        match event {
            Event::Read(reg) | Event::Write(reg) => {
                let value = reg.0 as usize;
                lives[value] = Life { born: lives[value].born.min(now), dies: now };
                loops.iter_mut().for_each(|(_, mentioned)| mentioned.push(value));
            }
            Event::EnterLoop => loops.push((now, Vec::new())),
            Event::LeaveLoop => {
                // The next round needs whatever came from before the loop.
                let (start, mut mentioned) = loops.pop().unwrap_or_default();
                mentioned.retain(|value| lives[*value].born < start);
                mentioned.into_iter().for_each(|value| lives[value].dies = now);
            }
        }
    });
    shader.outputs.iter().for_each(|reg| lives[reg.0 as usize].dies = usize::MAX);
    lives
}

enum Event<'a> {
    Read(&'a mut Reg),
    Write(&'a mut Reg),
    EnterLoop,
    LeaveLoop,
}

fn walk(block: &mut [Op], visit: &mut dyn FnMut(Event<'_>)) {
    let test = |Condition { a, b, .. }: &mut Condition, visit: &mut dyn FnMut(Event<'_>)| {
        visit(Event::Read(&mut a.reg));
        visit(Event::Read(&mut b.reg));
    };
    for op in block {
        match op {
            Op::Const(dst, _) => visit(Event::Write(dst)),
            Op::Unary(dst, _, a) => {
                visit(Event::Read(&mut a.reg));
                visit(Event::Write(dst));
            }
            Op::Binary(dst, _, a, b) => {
                visit(Event::Read(&mut a.reg));
                visit(Event::Read(&mut b.reg));
                visit(Event::Write(dst));
            }
            Op::If(condition, then, otherwise) => {
                test(condition, visit);
                walk(then, visit);
                walk(otherwise, visit);
            }
            Op::DoWhile(body, condition) => {
                visit(Event::EnterLoop);
                walk(body, visit);
                test(condition, visit);
                visit(Event::LeaveLoop);
            }
        }
    }
}
