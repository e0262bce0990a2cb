//! Instructions in one line of Rust.
//!
//! Constructors cut a source's rows to what the hardware allows for the execution size, without
//! changing which elements are read. A swizzle or write mask selects Align16.

use core::fmt;

use super::{EncodeError, Function, Instr, Options};
use crate::op::{Cond, Form, MathFn, Opcode, Sfid};
use crate::operand::{
    Dst, ExecSize, Flag, Imm, ImmType, Pred, Reg, Src, SrcReg, Swizzle, Type, WriteMask,
};
use crate::word::AccessMode;
use crate::{Message, Target};

macro_rules! unary {
    ($($name:ident $op:ident)*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](Opcode::", stringify!($op), ").")]
        pub fn $name(exec: ExecSize, dst: impl Into<Dst>, src: impl Into<Src>) -> Self {
            Self::unary(Opcode::$op, exec, dst, src)
        }
    )*};
}

macro_rules! binary {
    ($($name:ident $op:ident)*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](Opcode::", stringify!($op), ").")]
        pub fn $name(exec: ExecSize, dst: impl Into<Dst>, src0: impl Into<SrcReg>, src1: impl Into<Src>) -> Self {
            Self::binary(Opcode::$op, exec, dst, src0, src1)
        }
    )*};
}

macro_rules! ternary {
    ($($name:ident $op:ident)*) => {$(
        #[doc = concat!("[`", stringify!($name), "`](Opcode::", stringify!($op), ").")]
        pub fn $name(
            exec: ExecSize,
            dst: impl Into<Dst>,
            src0: impl Into<SrcReg>,
            src1: impl Into<SrcReg>,
            src2: impl Into<SrcReg>,
        ) -> Self {
            Self::ternary(Opcode::$op, exec, dst, [src0.into(), src1.into(), src2.into()])
        }
    )*};
}

impl Instr {
    unary!(mov Mov movi Movi not Not dim Dim f32to16 F32to16 f16to32 F16to32 bfrev Bfrev frc Frc
        rndu Rndu rndd Rndd rnde Rnde rndz Rndz lzd Lzd fbh Fbh fbl Fbl cbit Cbit);
    binary!(sel Sel and And or Or xor Xor shr Shr shl Shl smov Smov asr Asr bfi1 Bfi1 add Add
        mul Mul avg Avg mac Mac mach Mach addc Addc subb Subb sad2 Sad2 sada2 Sada2 dp4 Dp4 dph Dph
        dp3 Dp3 dp2 Dp2 line Line pln Pln);
    ternary!(csel Csel bfe Bfe bfi2 Bfi2 mad Mad lrp Lrp madm Madm);

    /// Any instruction with one source.
    pub fn unary(op: Opcode, exec: ExecSize, dst: impl Into<Dst>, src: impl Into<Src>) -> Self {
        Self::with_operands(op, exec, dst.into(), [src.into(), Src::NULL, Src::NULL])
    }

    /// Any instruction with two sources.
    pub fn binary(
        op: Opcode,
        exec: ExecSize,
        dst: impl Into<Dst>,
        src0: impl Into<SrcReg>,
        src1: impl Into<Src>,
    ) -> Self {
        Self::with_operands(op, exec, dst.into(), [Src::Reg(src0.into()), src1.into(), Src::NULL])
    }

    /// Any instruction with three sources.
    pub fn ternary(op: Opcode, exec: ExecSize, dst: impl Into<Dst>, sources: [SrcReg; 3]) -> Self {
        Self::with_operands(op, exec, dst.into(), sources.map(Src::Reg))
    }

    /// `cmp` into a flag alone. Before Gen8 that needs [`Options::SWITCH`], which a builder adds.
    ///
    /// For the mask as well, set [`dst`](Self::dst).
    pub fn cmp(
        exec: ExecSize,
        cond: Cond,
        flag: Flag,
        src0: impl Into<SrcReg>,
        src1: impl Into<Src>,
    ) -> Self {
        let src0 = src0.into();
        let ty = match src0.reg.ty {
            Type::B => Type::W,
            Type::UB => Type::UW,
            ty => ty,
        };
        Self::binary(Opcode::Cmp, exec, Reg::NULL.retype(ty), src0, src1).cond(cond, flag)
    }

    /// The smaller of two values: `sel.l`.
    pub fn min(
        exec: ExecSize,
        dst: impl Into<Dst>,
        src0: impl Into<SrcReg>,
        src1: impl Into<Src>,
    ) -> Self {
        Self::sel(exec, dst, src0, src1).cond(Cond::Lt, Flag::F0_0)
    }

    /// The larger of two values: `sel.ge`.
    pub fn max(
        exec: ExecSize,
        dst: impl Into<Dst>,
        src0: impl Into<SrcReg>,
        src1: impl Into<Src>,
    ) -> Self {
        Self::sel(exec, dst, src0, src1).cond(Cond::Ge, Flag::F0_0)
    }

    /// `math` with one source.
    pub fn math(
        function: MathFn,
        exec: ExecSize,
        dst: impl Into<Dst>,
        src: impl Into<SrcReg>,
    ) -> Self {
        Self::math2(function, exec, dst, src, Src::NULL)
    }

    /// `math` with two sources.
    pub fn math2(
        function: MathFn,
        exec: ExecSize,
        dst: impl Into<Dst>,
        src0: impl Into<SrcReg>,
        src1: impl Into<Src>,
    ) -> Self {
        Self {
            function: Function::Math(function),
            ..Self::binary(Opcode::Math, exec, dst, src0, src1)
        }
    }

    /// Sends the registers from `payload` on, and writes any answer from `dst` on.
    pub fn send(exec: ExecSize, dst: Reg, payload: Reg, message: Message) -> Self {
        Self::send_indirect(exec, dst, payload, message.sfid()).with_message(message)
    }

    /// As [`send`](Self::send), but in pixel order, as a render target write must be.
    pub fn sendc(exec: ExecSize, dst: Reg, payload: Reg, message: Message) -> Self {
        Self { op: Opcode::Sendc, ..Self::send(exec, dst, payload, message) }
    }

    /// A send whose descriptor is in `a0.0`.
    pub fn send_indirect(exec: ExecSize, dst: Reg, payload: Reg, sfid: Sfid) -> Self {
        let descriptor = Self::descriptor_register(AccessMode::Align1);
        Self {
            function: Function::Send(sfid),
            ..Self::binary(Opcode::Send, exec, dst.uw(), payload.ud(), descriptor)
        }
    }

    /// The same send with another message.
    #[must_use]
    pub fn with_message(mut self, message: Message) -> Self {
        let descriptor = message.descriptor();
        self.function = Function::Send(message.sfid());
        self.src[1] = descriptor.with_end_of_thread(false).to_bits().into();
        self.options.set(Options::EOT, descriptor.end_of_thread());
        self
    }

    /// Waits on a notification register, such as [`Reg::N0`] after a barrier message.
    pub fn wait(notification: Reg) -> Self {
        Self { dst: notification.into(), ..Self::new(Opcode::Wait, ExecSize::X1).we_all() }
    }

    /// A jump for [`Builder::push_branch`](crate::Builder::push_branch) to aim: `goto`, `halt`, `brd` and so on.
    pub const fn jump(op: Opcode, exec: ExecSize) -> Self {
        Self { jip: Some(0), ..Self::new(op, exec) }
    }

    /// `jmpi`, for a builder to aim.
    pub const fn jmpi() -> Self {
        Self::jump(Opcode::Jmpi, ExecSize::X1).we_all()
    }

    /// `call`, for a builder to aim. It saves the way back in two dwords at `link`.
    pub fn call(exec: ExecSize, link: Reg) -> Self {
        Self { dst: link.d().into(), ..Self::jump(Opcode::Call, exec) }
    }

    /// `ret` through what a `call` saved.
    pub fn ret(exec: ExecSize, link: Reg) -> Self {
        Self {
            src: [link.d().region::<2, 2, 1>().into(), Src::NULL, Src::NULL],
            ..Self::new(Opcode::Ret, exec)
        }
    }

    /// `nop`.
    #[inline]
    pub const fn nop() -> Self {
        Self::new(Opcode::Nop, ExecSize::X1)
    }

    /// With more options.
    #[must_use]
    pub const fn with(mut self, options: Options) -> Self {
        self.options = self.options.union(options);
        self
    }

    /// With its result clamped.
    #[must_use]
    pub const fn sat(self) -> Self {
        self.with(Options::SATURATE)
    }

    /// On every channel, whatever the execution mask.
    #[must_use]
    pub const fn we_all(self) -> Self {
        self.with(Options::WE_ALL)
    }

    /// As the thread's last message.
    #[must_use]
    pub const fn eot(self) -> Self {
        self.with(Options::EOT)
    }

    /// Only on the channels that a predicate enables: `.when(Flag::F0_0)`, `.when(!Flag::F0_0)`.
    #[must_use]
    pub fn when(self, pred: impl Into<Pred>) -> Self {
        Self { pred: Some(pred.into()), ..self }
    }

    /// With a condition, whose outcome goes to `flag` unless the opcode uses it up.
    #[must_use]
    pub fn cond(mut self, cond: Cond, flag: Flag) -> Self {
        self.function = Function::Cond(cond);
        if self.writes_flag() {
            self.flag = flag;
        }
        self
    }

    /// On the channels from `first` on, as for the second half of a split instruction.
    #[must_use]
    pub const fn at_channel(self, first: u8) -> Self {
        Self { first_channel: first, ..self }
    }

    /// In Align16, with its sources named as that mode needs.
    #[must_use]
    pub fn align16(mut self) -> Self {
        let three_sources = self.op.form() == Form::Ternary;
        self.mode = AccessMode::Align16;
        self.refit(|source| source.for_align16(three_sources))
    }

    /// The 8-byte form, if the target has one that computes the same. Jumps, sends and `nop` get none.
    ///
    /// A `mov` of an immediate may come back retyped, as the tables lack `F` and `D` immediates
    /// there: 0.0 becomes a `VF`, and a `D` copied to a `D` becomes a `UD`.
    pub fn compacted(&self, target: Target) -> Option<Self> {
        self.compaction_candidate().filter(|small| small.encode(target).is_ok())
    }

    /// As [`compacted`](Self::compacted), but the tables may lack it.
    #[inline]
    pub(crate) fn compaction_candidate(&self) -> Option<Self> {
        if !matches!(self.op.form(), Form::Unary | Form::Binary | Form::Ternary) {
            return None;
        }
        let mut small = self.with(Options::COMPACTED);
        if let (Opcode::Mov, Src::Imm(imm)) = (self.op, self.src[0]) {
            let plain_copy = self.function == Function::None
                && !self.has(Options::SATURATE | Options::ACC_WRITE);
            let vector_fits = self.dst.stride.get() == 1
                && self.dst.reg.byte().is_some_and(|byte| byte.is_multiple_of(16));
            match (self.dst.reg.ty, imm.ty()) {
                (Type::F, ImmType::F) if imm.bits() == 0 && vector_fits => {
                    small.src[0] = Imm::of(ImmType::VF, 0).into()
                }
                (Type::D, ImmType::D) if plain_copy && self.dst.reg.grf().is_some() => {
                    (small.dst.reg.ty, small.src[0]) =
                        (Type::UD, Imm::of(ImmType::UD, imm.bits()).into());
                }
                _ => {}
            }
        }
        Some(small)
    }

    /// Its line of the lossless listing, with any jumps as numbers.
    ///
    /// # Errors
    /// The target has no encoding for it.
    pub fn display(&self, target: Target) -> Result<impl fmt::Display + use<>, EncodeError> {
        Ok(crate::text::of_first(target, &self.encode(target)?))
    }

    fn with_operands(op: Opcode, exec: ExecSize, dst: Dst, src: [Src; 3]) -> Self {
        let instr = Self { dst, src, ..Self::new(op, exec) };
        let swizzled = src
            .iter()
            .filter_map(|source| source.as_reg())
            .any(|source| source.swizzle != Swizzle::XYZW);
        if swizzled || dst.mask != WriteMask::XYZW || op.form() == Form::Ternary {
            instr.align16()
        } else {
            instr.refit(|source| source.for_align1(exec))
        }
    }

    fn refit(mut self, fit: impl Fn(SrcReg) -> SrcReg) -> Self {
        let count = self.sources().len();
        for source in &mut self.src[..count] {
            if let Src::Reg(source) = source {
                *source = fit(*source);
            }
        }
        self
    }
}
