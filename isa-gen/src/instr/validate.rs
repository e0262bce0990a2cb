//! Finds what an [`Instr`] can say but no word can hold, so that encoding drops nothing.

use super::{EncodeError, Function, Instr, Operand, Options, Problem};
use crate::Target;
use crate::op::{Form, Opcode};
use crate::operand::{
    Dst, ExecSize, HorizStride, Imm, ImmType, Region, Src, SrcReg, Swizzle, WriteMask,
};
use crate::word::{AccessMode, Gen7Bits2, GenericGen5};

impl Instr {
    pub(super) fn validate(&self, target: Target) -> Result<(), EncodeError> {
        let (op, form) = (self.op, self.op.form());
        if !op.exists_on(target) {
            return Err(EncodeError::Opcode { op, target });
        }
        self.validate_controls(target)?;
        self.validate_jumps(target)?;
        self.validate_dst(form).map_err(|problem| problem.of(Operand::Dst))?;
        let count = self.sources().len();
        for (index, source) in self.src.iter().enumerate() {
            let outcome = match source {
                _ if index >= count => require(*source == Src::NULL, Problem::Surplus),
                Src::Reg(source) => self.validate_register(form, index, source),
                Src::Imm(_) if index + 1 < count || form == Form::Ternary => {
                    Err(Problem::Immediate)
                }
                Src::Imm(imm) => self.validate_immediate(form, *imm),
            };
            outcome.map_err(|problem| problem.of(Operand::Src(index)))?;
        }
        Ok(())
    }

    fn unwanted(&self, present: bool, what: &'static str) -> Result<(), EncodeError> {
        require(!present, EncodeError::Unwanted { op: self.op, what })
    }

    fn needed(&self, present: bool, what: &'static str) -> Result<(), EncodeError> {
        require(present, EncodeError::Missing { op: self.op, what })
    }

    fn validate_controls(&self, target: Target) -> Result<(), EncodeError> {
        let form = self.op.form();
        if form == Form::Nop {
            let bare = Self::new(self.op, ExecSize::X1).with(self.options & Options::COMPACTED);
            return self.unwanted(self.normalized() != bare, "controls or operands");
        }
        let (math, send) = (self.op == Opcode::Math, form == Form::Send);
        match self.function {
            Function::Math(_) => self.unwanted(!math, "a math function")?,
            Function::Send(_) => self.unwanted(!send, "a shared function")?,
            Function::Cond(_) => self.unwanted(math || send, "a condition")?,
            Function::None => self.needed(!math && !send, "a function")?,
        }
        require(
            self.first_channel.is_multiple_of(4),
            EncodeError::FirstChannel(self.first_channel),
        )?;
        if let Some(pred) = self.pred {
            require(!self.writes_flag() || pred.flag == self.flag, EncodeError::TwoFlags)?;
        }
        let flag = self.pred.map(|pred| pred.flag);
        if let Some(bits2) = self.over_flag(target)
            && let Some(flag) = flag.or(self.writes_flag().then_some(self.flag))
        {
            let held = Gen7Bits2::from_bits(bits2).da1();
            self.unwanted(
                (held.flag_reg_nr(), held.flag_sub_reg_nr()) != (flag.reg(), flag.subreg()),
                "a flag other than bits 26:25 of its immediate or UIP, which share that field,",
            )?;
        }
        let branches = self.op.has_branch_control(target);
        self.unwanted(self.has(Options::EOT) && !send, "EOT")?;
        self.unwanted(self.has(Options::BRANCH_CONTROL) && !branches, "BranchCtrl")?;
        self.unwanted(self.has(Options::ACC_WRITE) && branches, "AccWrEnable")?;
        self.unwanted(
            self.options.contains(Options::ATOMIC | Options::SWITCH),
            "both atomic and switch",
        )?;
        self.needed(form != Form::Ternary || self.mode == AccessMode::Align16, "align16")
    }

    fn validate_jumps(&self, target: Target) -> Result<(), EncodeError> {
        let jumps = matches!(self.op.form(), Form::Jump | Form::Call);
        self.unwanted(self.jip.is_some() && !jumps, "a JIP")?;
        self.needed(!jumps || self.jip.is_some() || self.op.distance_source().is_some(), "a JIP")?;
        let has_uip = self.jip.is_some() && self.op.has_uip(target);
        self.unwanted(self.uip.is_some() && !has_uip, "a UIP")?;
        self.needed(self.uip.is_some() || !has_uip, "a UIP")
    }

    fn validate_dst(&self, form: Form) -> Result<(), Problem> {
        if !form.has_dst() {
            return require(self.dst == Dst::NULL, Problem::Surplus);
        }
        if form == Form::Ternary {
            require(self.dst.reg.grf().is_some(), Problem::NotGrf)?;
            require(self.dst.stride == HorizStride::H1, Problem::Shape("stride 1"))?;
        }
        require(
            self.mode == AccessMode::Align16 || self.dst.mask == WriteMask::XYZW,
            Problem::NeedsAlign16,
        )
    }

    fn validate_register(&self, form: Form, index: usize, source: &SrcReg) -> Result<(), Problem> {
        match form {
            Form::Ternary => {
                require(source.reg.grf().is_some(), Problem::NotGrf)?;
                require(source.reg.ty == self.src[0].ty(), Problem::MixedTypes)?;
                let scalar = source.region == Region::SCALAR && source.swizzle == Swizzle::XYZW;
                let shape = Problem::Shape("the region <4,4,1>, or <0,1,0> without a swizzle");
                return require(scalar || source.region == Region::VECTORS, shape);
            }
            Form::Send if index == 1 => {
                require(source.reg.byte().is_some(), Problem::Shape("a direct address"))?
            }
            Form::Jump | Form::Call if self.op != Opcode::Jmpi => {
                require(
                    source.reg.grf().is_some() || source.reg.byte().is_none(),
                    Problem::NotGrf,
                )?;
            }
            _ => {}
        }
        match self.mode {
            AccessMode::Align1 => require(source.swizzle == Swizzle::XYZW, Problem::NeedsAlign16),
            AccessMode::Align16 => {
                let shape = Problem::Shape("rows of four consecutive elements in align16");
                require(source.region == Region::vectors(source.region.vert), shape)
            }
        }
    }

    fn validate_immediate(&self, form: Form, imm: Imm) -> Result<(), Problem> {
        let wrong_type = Problem::Type(imm.ty().name());
        match form {
            Form::Send => {
                require(imm.ty() == ImmType::UD, wrong_type)?;
                let ends = GenericGen5::from_bits(imm.bits() as u32).end_of_thread();
                require(
                    !ends || self.has(Options::EOT),
                    Problem::Shape("its top bit clear, or the option EOT"),
                )
            }
            Form::Jump | Form::Call if self.op != Opcode::Jmpi => Err(Problem::NotGrf),
            Form::Unary | Form::Return => {
                require(self.op != Opcode::Dim || imm.ty() != ImmType::F, wrong_type)
            }
            _ => require(imm.ty().width() < 64, Problem::WideImmediate),
        }
    }
}

#[inline(always)]
fn require<E>(holds: bool, error: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(error) }
}
