//! The hardware's rules, as far as Mesa's compiler and disassembler state them.

mod alu;
mod fault;
mod flow;
mod memory;
mod uniforms;

use alloc::vec::Vec;

pub use fault::Fault;
use isa_common::{Finding, Findings};
use uniforms::{Displaced, Written};

use crate::Target;
use crate::op::QUADWORD;
use crate::operand::Reg;
use crate::program::{Bundle, frame};

/// Takes the faults of one bundle.
type Report<'a> = &'a mut dyn FnMut(Fault);

/// It decodes as it goes, as bundles take several times the memory of their bytes.
pub(crate) fn check(target: Target, program: &[u8]) -> Vec<Finding<Fault>> {
    let flow = flow::Flow::new(program);
    let (findings, written) = pass(target, program, &flow, Displaced::default());
    // One rule needs to know what the whole program writes, but few programs can break it.
    match written.displaced() {
        displaced if displaced.is_empty() => findings,
        displaced => pass(target, program, &flow, displaced).0,
    }
}

fn pass(
    target: Target,
    program: &[u8],
    flow: &flow::Flow<'_>,
    mut displaced: Displaced,
) -> (Vec<Finding<Fault>>, Written) {
    let (mut findings, mut written) = (Findings::default(), Written::default());
    for (offset, bundle) in frame::bundles(program) {
        let report = &mut |fault| findings.push(offset, fault);
        match (bundle.defined(), &bundle) {
            (Err(error), _) => report(error.into()),
            (_, Bundle::Alu(bundle)) => alu::check(target, bundle, report),
            (_, Bundle::LoadStore(bundle)) => memory::load_store(*bundle, report),
            (_, Bundle::Texture(word)) => {
                memory::texture(target, *word, &program[offset + QUADWORD..], report)
            }
            (_, Bundle::Padding | Bundle::Raw(_)) => {}
        }
        written.add(&bundle);
        displaced.check(target, &bundle, report);
        flow.check(offset, &bundle, report);
    }
    (findings.finish(program.len()), written)
}

fn destination(reg: Reg, report: Report<'_>) {
    if reg.uniform_number().is_some() && reg.work_number().is_none() {
        report(Fault::WritesUniform(reg));
    }
}

/// Reports each field whose condition holds as having no meaning.
#[inline(always)]
fn undefined<const N: usize>(
    owner: &'static str,
    fields: [(&'static str, bool); N],
    report: Report<'_>,
) {
    if !fields.iter().fold(false, |any, (_, undefined)| any | undefined) {
        return;
    }
    for (field, _) in fields.into_iter().filter(|(_, undefined)| *undefined) {
        report(Fault::Undefined { owner, field });
    }
}
