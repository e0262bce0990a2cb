//! Rules about registers, channels and single opcodes.

use super::{Checker, Fault};
use crate::instr::{Function, Operand, Options};
use crate::op::{Form, MathFn, Opcode, Traits};
use crate::operand::{Arf, ArfNr, File, GRF_BYTES, Location, Reg, Src, Type};
use crate::{Instr, Target};

const FLAG_REGISTER_BITS: usize = 32;

impl Instr {
    pub(crate) fn needs_switch(&self, target: Target) -> bool {
        target < Target::Gen8
            && self.compares()
            && self.dst.reg.is_null()
            && !self.has(Options::SWITCH)
    }

    pub(crate) fn is_too_wide_after(&self, previous: &Self, target: Target) -> bool {
        target == Target::Gen8
            && previous.function == Function::Math(MathFn::Pow)
            && matches!(self.op.form(), Form::Unary | Form::Binary | Form::Ternary)
            && !self.dst.reg.is_null()
            && self.dst_bytes(target) > GRF_BYTES
    }

    fn takes_modifiers(&self) -> bool {
        !self.op.is(Traits::PLAIN_SOURCES)
            && !matches!(self.function, Function::Math(function) if function.is_integer())
    }

    /// Whether it wants a whole product with a second factor that may not fit 16 bits.
    fn multiplies_dwords(&self) -> bool {
        let is_wide = |factor: Src| match factor {
            _ if !matches!(factor.ty(), Type::D | Type::UD) => false,
            Src::Imm(imm) => u16::try_from(imm.bits()).is_err(),
            Src::Reg(_) => true,
        };
        self.op == Opcode::Mul
            && is_wide(self.src[1])
            && self.dst.reg.arf_kind() != Some(Arf::Accumulator)
    }

    fn compares(&self) -> bool {
        matches!(self.op, Opcode::Cmp | Opcode::Cmpn)
    }
}

impl Checker<'_> {
    pub(super) fn operation(&mut self, previous: &Instr) {
        let (instr, target) = (self.instr, self.target);
        self.forbid(instr.op == Opcode::Illegal, Fault::Illegal);
        self.register(Operand::Dst, instr.dst.reg);
        for (operand, source) in self.register_sources() {
            self.register(operand, source.reg);
            let modified = source.negate || source.abs;
            self.forbid(
                modified && !instr.takes_modifiers(),
                Fault::Unsupported { operand, what: "negated or (abs)" },
            );
            self.forbid(
                source.reg.is_null() && instr.op.form() != Form::Send,
                Fault::NullSource { operand },
            );
            self.forbid(
                source.reg.arf_kind() == Some(Arf::Accumulator)
                    && (operand != Operand::Src(0)
                        || matches!(instr.op, Opcode::Mul | Opcode::Math)),
                Fault::Accumulator { operand },
            );
            self.forbid(
                source.abs && instr.op.inverts_on(target),
                Fault::Unsupported { operand, what: "(abs)" },
            );
        }
        self.channels();
        if instr.compares() || instr.op == Opcode::Csel {
            self.forbid(instr.function == Function::None, Fault::NoCondition(instr.op));
            self.forbid(instr.needs_switch(target), Fault::NeedsSwitch);
            let into_arf = instr.dst.reg.arf_kind().is_some_and(|kind| kind != Arf::Null);
            self.forbid(target < Target::Gen8 && into_arf, Fault::CompareIntoArf);
        }
        self.forbid(target < Target::Gen8 && instr.multiplies_dwords(), Fault::NarrowMultiply);
        if let Function::Math(function) = instr.function {
            self.math(function);
        }
        self.forbid(instr.is_too_wide_after(previous, target), Fault::WideAfterPow);
    }

    fn register(&mut self, operand: Operand, reg: Reg) {
        match reg.location {
            Location::Direct { file: File::Mrf, .. } => {
                self.forbid(true, Fault::MessageRegister { operand })
            }
            Location::Direct { file: File::Arf, nr, .. } => {
                let arf = ArfNr::from_bits(nr);
                let exists = match arf.kind() {
                    Ok(Arf::Flag) => arf.index().get() < 2,
                    Ok(Arf::Address) => arf.index().get() == 0,
                    kind => kind.is_ok(),
                };
                self.forbid(!exists, Fault::NoSuchRegister { operand, nr });
            }
            _ => {}
        }
    }

    fn channels(&mut self) {
        let instr = self.instr;
        let (first, channels) = (instr.first_channel, instr.exec.get());
        // Gen7 counts a `DF` as two channels, but its groups as one.
        let doubled = self.target == Target::Gen7 && instr.operand_types().any(|ty| ty.size() == 8);
        let channels = if doubled { channels.div_ceil(2) } else { channels };
        self.forbid(
            !usize::from(first).is_multiple_of(channels),
            Fault::FirstChannel { first, channels },
        );
        if let Some(flag) =
            instr.pred.map(|pred| pred.flag).or(instr.writes_flag().then_some(instr.flag))
        {
            let last =
                usize::from(flag.subreg()) * FLAG_REGISTER_BITS / 2 + usize::from(first) + channels
                    - 1;
            self.forbid(last >= FLAG_REGISTER_BITS, Fault::FlagOverrun { last });
        }
    }

    fn math(&mut self, function: MathFn) {
        let before_gen8 = self.target < Target::Gen8;
        self.forbid(
            self.instr.dst.reg.arf_kind() == Some(Arf::Accumulator),
            Fault::Accumulator { operand: Operand::Dst },
        );
        self.forbid(before_gen8 && function.is_macro(), Fault::MacroFunction(function));
        if let Some(index) =
            self.instr.sources_read().iter().position(|source| matches!(source, Src::Imm(_)))
        {
            self.forbid(
                before_gen8,
                Fault::Unsupported { operand: Operand::Src(index), what: "an immediate" },
            );
        }
    }
}
