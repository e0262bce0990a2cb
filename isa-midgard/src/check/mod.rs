//! The hardware's rules, as far as Mesa's compiler and disassembler state them.

mod alu;
mod fault;
mod flow;
mod memory;
mod uniforms;

use alloc::vec::Vec;

pub use fault::Fault;
use isa_common::Finding;

use crate::Target;
use crate::operand::Reg;
use crate::program::Bundle;

/// Takes the faults of one bundle.
type Report<'a> = &'a mut dyn FnMut(Fault);

pub(crate) fn check(target: Target, bundles: &[Bundle]) -> Vec<Finding<Fault>> {
    let (flow, mut findings) = (flow::Flow::new(bundles), Vec::new());
    let mut displaced = uniforms::Displaced::new(bundles);
    for (index, bundle) in bundles.iter().enumerate() {
        let report = &mut |fault| findings.push(Finding::new(flow.offset(index), fault));
        match (bundle.defined(), bundle) {
            (Err(error), _) => report(error.into()),
            (_, Bundle::Alu(bundle)) => alu::check(target, bundle, report),
            (_, Bundle::LoadStore(bundle)) => memory::load_store(*bundle, report),
            (_, Bundle::Texture(word)) => {
                memory::texture(target, *word, &bundles[index + 1..], report)
            }
            (_, Bundle::Padding | Bundle::Raw(_)) => {}
        }
        displaced.check(target, bundle, report);
        flow.check(index, report);
    }
    findings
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
