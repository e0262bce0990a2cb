//! `Display` through the printer.

use core::fmt::{self, Display, Formatter};

use isa_common::Sink;

use super::print;
use crate::Program;
use crate::operand::{Operand, Register};
use crate::word::{Cat0, Cat1, Cat2, Cat3, Cat4, Cat5, Cat6, Instr};

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Sink::display(f, |out| print::print_all(self.instrs(), |instr| instr, out))
    }
}

impl Display for Instr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Sink::display(f, |out| {
            if print::instruction(*self, |_| None, out).is_err() {
                out.str(".raw ").data(&self.to_le_bytes());
            }
        })
    }
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Sink::display(f, |out| print::operand(*self, out))
    }
}

macro_rules! display_as {
    ($whole:ident: $($part:ident)*) => {$(
        impl Display for $part {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                $whole::from(*self).fmt(f)
            }
        }
    )*};
}

display_as!(Instr: Cat0 Cat1 Cat2 Cat3 Cat4 Cat5 Cat6);
display_as!(Operand: Register);
