//! `Display` for programs, bundles and words: `{}` is lossless, and `{:#}` is Mesa's text.

use alloc::string::String;
use core::fmt::{self, Display};

use isa_common::{ListOptions, Sink};

use super::print::{Printer, print_bytes};
use crate::op::Tag;
use crate::program::Bundle;
use crate::word::{
    BranchExtended, CompactBranch, LoadStoreWord, ScalarInstr, TextureWord, VectorInstr,
};
use crate::{Program, Target};

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Sink::display(f, |out| print_bytes(self.target(), &self.encode(), out))
    }
}

/// Prints out of a program's context: with numbers for targets, and no line end after the last.
fn alone(
    f: &mut fmt::Formatter<'_>,
    target: Target,
    print: impl FnOnce(&mut Printer<'_, '_>),
) -> fmt::Result {
    let (mut text, plain) = (String::new(), f.alternate());
    let options = ListOptions {
        plain,
        ..ListOptions::default()
    };
    // A `String` takes all text, and undefined bytes are shown as `.raw`.
    let _ = Sink::run(&mut text, options, |out| {
        print(&mut Printer::alone(target, out))
    });
    f.write_str(
        text.trim_end()
            .trim_end_matches(super::names::SEPARATOR)
            .trim_end(),
    )
}

impl Bundle {
    /// The bundle's lines, without its next tag.
    pub fn display(&self, target: Target) -> impl Display {
        fmt::from_fn(move |f| {
            let (bytes, next) = (
                crate::program::encode(&[*self]),
                self.next_tag().unwrap_or(Tag::Break),
            );
            alone(f, target, |printer| {
                printer.frame(0, &bytes, Ok(self), next)
            })
        })
    }
}

impl TextureWord {
    /// The operation's line, whose registers depend on the target.
    pub fn display(self, target: Target) -> impl Display {
        fmt::from_fn(move |f| Bundle::Texture(self).display(target).fmt(f))
    }
}

macro_rules! display {
    ($($word:ty: |$printer:ident, $this:ident| $op:expr, $print:expr;)*) => {$(
        impl Display for $word {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $this = *self;
                match $op {
                    Ok(_) => alone(f, Target::default(), |$printer| $print),
                    Err(opcode) => write!(f, "(undefined opcode {opcode:#04x})"),
                }
            }
        }
    )*};
}

display! {
    VectorInstr: |printer, instr| instr.alu().op(), printer.vector(instr);
    ScalarInstr: |printer, instr| instr.alu().op(), printer.scalar(instr);
    LoadStoreWord: |printer, word| word.op(), printer.load_store(word);
    BranchExtended: |printer, word| word.op(), printer.branch(word, false);
    CompactBranch: |printer, word| word.cond().op(), printer.branch(word.extend(), true);
}
