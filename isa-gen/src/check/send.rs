//! Rules about messages.

use super::{Checker, Fault};
use crate::instr::{Function, Operand, Options};
use crate::op::{Sfid, UrbOp};
use crate::operand::{Arf, GRF_COUNT};
use crate::{Message, Target};

/// The first register that a thread's last message can come from.
const FIRST_EOT_REGISTER: u8 = 112;

impl Checker<'_> {
    pub(super) fn send(&mut self) {
        let instr = self.instr;
        if let Function::Send(sfid @ (Sfid::DataCache1 | Sfid::Cre)) = instr.function {
            self.forbid(self.target == Target::Gen7, Fault::SharedFunction(sfid));
        }
        self.urb();
        let elsewhere =
            instr.src[1].as_reg().is_some_and(|source| source.reg.arf_kind() != Some(Arf::Address));
        self.forbid(
            elsewhere,
            Fault::Unsupported { operand: Operand::Src(1), what: "a register other than a0" },
        );
        let Some((payload, nr)) =
            instr.src[0].as_reg().and_then(|source| Some((source.reg, source.reg.grf()?)))
        else {
            return self.forbid(true, Fault::Payload);
        };
        let ends = instr.has(Options::EOT);
        self.forbid(ends && nr < FIRST_EOT_REGISTER, Fault::EotRegister { nr });
        let lengths =
            instr.descriptor().map(|word| (word.msg_length().get(), word.response_length().get()));
        let (sent, length) = lengths.unwrap_or((1, 0));
        self.forbid(sent == 0, Fault::EmptyMessage);
        self.forbid(ends && length != 0, Fault::EotResponse { length });
        self.within_file(Operand::Src(0), payload, sent.into());
        self.within_file(Operand::Dst, instr.dst.reg, length.into());
        if let (Target::Gen8, Some(dst), 1..) =
            (self.target, instr.dst.reg.grf().map(usize::from), length)
        {
            let overlaps = usize::from(nr) + usize::from(sent) > dst;
            self.forbid(overlaps && dst + usize::from(length) == GRF_COUNT, Fault::ResponseOverlap);
        }
    }

    fn urb(&mut self) {
        let Some(message) = self.instr.message(self.target) else {
            return;
        };
        let op = match message {
            Message::Gen7Urb(word) => UrbOp::from_bits(word.opcode().into()),
            Message::Gen8Urb(word) => word.opcode(),
            _ => return,
        };
        let exists = match op {
            Ok(UrbOp::AtomicAdd) => self.target > Target::Gen7,
            Ok(UrbOp::Simd8Read | UrbOp::Simd8Write) => self.target == Target::Gen8,
            op => op.is_ok(),
        };
        let descriptor = message.descriptor();
        self.forbid(!exists, Fault::Urb("an operation that this target has"));
        self.forbid(!descriptor.header_present(), Fault::Urb("a header"));
        self.forbid(
            op == Ok(UrbOp::Simd8Read) && descriptor.response_length().get() == 0,
            Fault::Urb("a response to read into"),
        );
    }
}
