//! `gpu-isa check`.

use anstyle::Style;
use isa_common::{Finding, Severity};

use crate::failure::{Failure, Outcome};
use crate::highlight::{ERROR, WARNING};
use crate::input::Programs;
use crate::output::Stdout;
use crate::targets::{self, TargetOption};

/// Hold programs against the hardware's rules
///
/// Each finding is a line, FILE:OFFSET: SEVERITY: REASON, with the offset in bytes. Errors give
/// exit status 1; warnings alone give 0.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gpu-isa check --target a3xx shader.bin
  gpu-isa check --target gen8 kernels/*.bin")]
pub struct Check {
    #[command(flatten)]
    target: TargetOption,
    #[command(flatten)]
    programs: Programs,
}

impl Check {
    pub fn run(self, outcome: &mut Outcome) -> Result<(), Failure> {
        let (isa, mut stdout) = (self.target.isa, Stdout::new());
        self.programs.each(isa, outcome, |program, outcome| {
            let findings = isa.check(program.bytes);
            // The status has to cover every file, also when nobody reads the findings any more.
            match print(&mut stdout, program.name, &findings) {
                Ok(()) | Err(Failure::ClosedPipe) => {}
                Err(failure) => return Err(failure),
            }
            let errors = findings.iter().filter(|finding| finding.is_error()).count();
            if errors > 0 {
                let failure = Failure::faulty(program.name, super::counted(errors, "error"));
                outcome.record(Err(failure.hinting(targets::hint_for_program(isa, program.bytes))));
            }
            Ok(())
        })
    }
}

fn print(stdout: &mut Stdout, name: &str, findings: &[Finding]) -> Result<(), Failure> {
    for Finding { severity, offset, reason } in findings {
        let style = match severity {
            _ if !stdout.colour => Style::new(),
            Severity::Error => ERROR,
            Severity::Warning => WARNING,
        };
        stdout.print(format_args!("{name}:{offset:#x}: {style}{severity}:{style:#} {reason}\n"))?;
    }
    stdout.flush()
}
