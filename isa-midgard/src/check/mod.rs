//! The hardware's rules, as far as Mesa's compiler and disassembler state them.

mod alu;
mod fault;
mod flow;
mod memory;
mod uniforms;

use alloc::vec::Vec;

pub use fault::Fault;
use isa_common::{Finding, Findings};

use crate::Target;
use crate::op::QUADWORD;
use crate::operand::Reg;
use crate::program::{Bundle, frame};

/// Takes the faults of one bundle.
type Report<'a> = &'a mut dyn FnMut(Fault);

/// It decodes as it goes, as bundles take several times the memory of their bytes.
pub(crate) fn check(target: Target, program: &[u8]) -> Vec<Finding<Fault>> {
    let (flow, mut written) = (flow::Flow::new(program), uniforms::Written::default());
    for (_, bundle) in frame::bundles(program) {
        written.add(&bundle);
    }
    let (mut displaced, mut findings) = (written.displaced(), Findings::default());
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
        displaced.check(target, &bundle, report);
        flow.check(offset, &bundle, report);
    }
    findings.finish(program.len())
}

fn destination(reg: Reg, report: Report<'_>) {
    if reg.uniform_number().is_some() && reg.work_number().is_none() {
        report(Fault::WritesUniform(reg));
    }
}

/// Reports each field whose condition holds as having no meaning.
fn undefined<const N: usize>(
    owner: &'static str,
    fields: [(&'static str, bool); N],
    report: Report<'_>,
) {
    for (field, _) in fields.into_iter().filter(|(_, undefined)| *undefined) {
        report(Fault::Undefined { owner, field });
    }
}
