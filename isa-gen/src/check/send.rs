//! Rules about messages.

use super::{Checker, Fault};
use crate::Target;
use crate::instr::{Function, Operand, Options};
use crate::op::Sfid;
use crate::operand::{Arf, GRF_COUNT};

/// The first register that a thread's last message can come from.
const FIRST_EOT_REGISTER: u8 = 112;

impl Checker<'_> {
    pub(super) fn send(&mut self) {
        let instr = self.instr;
        if let Function::Send(sfid @ (Sfid::DataCache1 | Sfid::Cre)) = instr.function {
            self.forbid(self.target == Target::Gen7, Fault::SharedFunction(sfid));
        }
        let elsewhere = instr.src[1]
            .as_reg()
            .is_some_and(|source| source.reg.arf_kind() != Some(Arf::Address));
        self.forbid(
            elsewhere,
            Fault::Unsupported {
                operand: Operand::Src(1),
                what: "a register other than a0",
            },
        );
        let Some((payload, nr)) = instr.src[0]
            .as_reg()
            .and_then(|source| Some((source.reg, source.reg.grf()?)))
        else {
            return self.forbid(true, Fault::Payload);
        };
        let ends = instr.has(Options::EOT);
        self.forbid(ends && nr < FIRST_EOT_REGISTER, Fault::EotRegister { nr });
        let lengths = instr
            .descriptor()
            .map(|word| (word.msg_length().get(), word.response_length().get()));
        let (sent, length) = lengths.unwrap_or((1, 0));
        self.forbid(sent == 0, Fault::EmptyMessage);
        self.forbid(ends && length != 0, Fault::EotResponse { length });
        self.within_file(Operand::Src(0), payload, sent.into());
        self.within_file(Operand::Dst, instr.dst.reg, length.into());
        if let (Target::Gen8, Some(dst), 1..) =
            (self.target, instr.dst.reg.grf().map(usize::from), length)
        {
            let overlaps = usize::from(nr) + usize::from(sent) > dst;
            self.forbid(
                overlaps && dst + usize::from(length) == GRF_COUNT,
                Fault::ResponseOverlap,
            );
        }
    }
}
