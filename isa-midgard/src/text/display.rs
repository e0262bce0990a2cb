//! `Display` for programs, bundles and words: `{}` is lossless, and `{:#}` is Mesa's text.

use alloc::string::String;
use core::fmt::{self, Display};

use isa_common::{ListOptions, Sink, Text};

use super::print::{Printer, print_bytes};
use crate::op::Tag;
use crate::program::Bundle;
use crate::program::alu_frame::UnitInstr::{Scalar, Vector};
use crate::program::frame::SPARE;
use crate::program::landings::Landings;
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
    print: impl FnOnce(&mut Printer<'_>, &mut Sink<'_>),
) -> fmt::Result {
    let (mut text, plain) = (String::new(), f.alternate());
    let options = ListOptions { plain, ..ListOptions::default() };
    // A `String` takes all text, and undefined bytes are shown as `.raw`.
    let _ = Sink::run(&mut text, options, |out| {
        print(&mut Printer::alone(target, &Landings::default()), out)
    });
    f.write_str(text.trim_end().trim_end_matches(super::names::SEPARATOR).trim_end())
}

impl Bundle {
    /// The bundle's lines, without its next tag.
    pub fn display(&self, target: Target) -> impl Display {
        fmt::from_fn(move |f| {
            if *self == Self::Padding {
                return f.write_str(".padding");
            }
            let (bytes, next) =
                (crate::program::encode(&[*self]), self.next_tag().unwrap_or(Tag::Break));
            alone(f, target, |printer, out| {
                _ = printer.frame(out, 0, &bytes, &mut { SPARE }, |_| next)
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
    ($($word:ty: |$printer:ident, $out:ident, $this:ident| $op:expr, $print:expr;)*) => {$(
        impl Display for $word {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $this = *self;
                match $op {
                    Ok(_) => alone(f, Target::T860, |$printer, $out| $print),
                    Err(opcode) => write!(f, "(undefined opcode {opcode:#04x})"),
                }
            }
        }
    )*};
}

display! {
    VectorInstr: |printer, out, instr| instr.alu().op(), printer.instr(out, &Text::EMPTY, Vector(instr), None);
    ScalarInstr: |printer, out, instr| instr.alu().op(), printer.instr(out, &Text::EMPTY, Scalar(instr), None);
    LoadStoreWord: |printer, out, word| word.op(), printer.load_store(out, &Text::EMPTY, word);
    BranchExtended: |printer, out, word| word.op(), printer.branch(out, word, false, 0);
    CompactBranch: |printer, out, word| word.cond().op(), printer.branch(out, word.extend(), true, 0);
}
