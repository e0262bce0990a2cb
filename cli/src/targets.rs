//! The targets that this build knows. Nothing else here names an ISA crate.

use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use isa_common::{Finding, Isa, ListOptions};

/// How much of a faulty program, or of its text, other targets are tried on.
const TRIAL_BYTES: usize = 1 << 20;
const TRIAL_SOURCE_LINES: usize = 100;

/// Every target, in the order of `--help`.
pub static ALL: LazyLock<Vec<&'static dyn Isa>> =
    LazyLock::new(|| families().into_iter().flat_map(|(_, all)| all).collect());

/// Each ISA's name and targets.
pub fn families() -> Vec<(&'static str, Vec<&'static dyn Isa>)> {
    vec![
        #[cfg(feature = "a3xx")]
        ("a3xx", family(isa_a3xx::Target::ALL)),
        #[cfg(feature = "midgard")]
        ("midgard", family(isa_midgard::Target::ALL)),
        #[cfg(feature = "gen")]
        ("gen", family(isa_gen::Target::ALL)),
        #[cfg(feature = "r600")]
        ("r600", family(isa_r600::Target::ALL)),
        #[cfg(feature = "visa")]
        ("visa", family(isa_visa::Target::ALL)),
    ]
}

#[allow(dead_code, reason = "a build may have no ISA")]
fn family<T: Isa>(targets: &'static [T]) -> Vec<&'static dyn Isa> {
    targets.iter().map(|target| target as &dyn Isa).collect()
}

/// The `--target` option.
#[derive(clap::Args, Clone, Copy)]
pub struct TargetOption {
    /// The GPU
    #[arg(short = 't', long = "target", value_name = "T", ignore_case = true, value_parser = parser())]
    pub isa: &'static dyn Isa,
}

fn parser() -> impl TypedValueParser<Value = &'static dyn Isa> {
    PossibleValuesParser::new(ALL.iter().map(|isa| isa.name())).try_map(|name| {
        let found = ALL.iter().find(|isa| isa.name().eq_ignore_ascii_case(&name));
        found.copied().ok_or("no such target")
    })
}

/// Names the targets for which a program that `chosen` finds faulty is sound, or at least decodes.
pub fn hint_for_program(chosen: &dyn Isa, program: &[u8]) -> Option<String> {
    if program.len() > TRIAL_BYTES {
        // A part of a program is sound for no target, and trying all on the whole is slow.
        return Some(format!("is `--target {}` right?", chosen.name()));
    }
    let decodes = |isa: &dyn Isa| isa.list(program, ListOptions::PLAIN, &mut String::new()).is_ok();
    let is_sound =
        |isa: &dyn Isa| decodes(isa) && !isa.check(program).iter().any(Finding::is_error);
    hint(chosen, "this is a sound program", is_sound).or_else(|| match decodes(chosen) {
        true => None,
        false => hint(chosen, "all of this decodes", decodes),
    })
}

/// Names the targets that make far more sense than `chosen` of the start of a source.
pub fn hint_for_source(chosen: &dyn Isa, source: &str) -> Option<String> {
    let source = &source[..source.floor_char_boundary(TRIAL_BYTES)];
    let lines = source.split_inclusive('\n').take(TRIAL_SOURCE_LINES);
    let start = &source[..lines.map(str::len).sum()];
    let errors = |isa: &dyn Isa| isa.assemble(start).map_or_else(|errors| errors.0.len(), |_| 0);
    let ours = errors(chosen);
    hint(chosen, "this looks like text", |isa| errors(isa) * 4 < ours)
}

fn hint(chosen: &dyn Isa, what: &str, suits: impl Fn(&dyn Isa) -> bool) -> Option<String> {
    let others = ALL.iter().filter(|isa| isa.name() != chosen.name());
    let names: Vec<_> = others.filter(|isa| suits(**isa)).map(|isa| isa.name()).collect();
    (!names.is_empty()).then(|| {
        let (chosen, names) = (chosen.name(), names.join(" or "));
        format!("is `--target {chosen}` right? {what} for {names}")
    })
}
