//! One instruction type for all three targets, and its way to and from the words.

mod compact;
mod construct;
mod decode;
mod encode;
mod error;
mod fetch;
mod jump;
mod meanings;
mod native;
pub(crate) mod read;
mod usage;
mod validate;
mod words;

pub use error::{EncodeError, Operand, Problem, Undecodable};
pub use fetch::Encoded;
pub use jump::JumpError;
pub use usage::RegSet;

pub(crate) use compact::Spare;
pub(crate) use encode::{put_immediate, scalar_swizzle};
pub(crate) use fetch::Fetched;
pub(crate) use jump::put_jumps;
pub(crate) use native::{Native, Scattered};
pub(crate) use words::Member;

use crate::op::{Cond, Form, MathFn, Opcode, Sfid, Traits};
use crate::operand::{Dst, ExecSize, Flag, Pred, Src};
use crate::word::{AccessMode, GenericGen5};
use crate::{Message, Target};

/// The bytes of a native instruction.
pub const NATIVE_BYTES: usize = 16;
/// The bytes of a compacted instruction.
pub const COMPACT_BYTES: usize = 8;

bitflags::bitflags! {
    /// An instruction's switches.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Options: u16 {
        /// `WE_all`: every channel runs, whatever the execution mask.
        const WE_ALL = 1;
        /// `NoDDClr`: the destination stays marked as busy.
        const NO_DD_CLEAR = 1 << 1;
        /// `NoDDChk`: it does not wait for its destination.
        const NO_DD_CHECK = 1 << 2;
        /// `compacted`: it has 8 bytes.
        const COMPACTED = 1 << 3;
        /// `atomic`: no other thread runs before the next instruction.
        const ATOMIC = 1 << 4;
        /// `switch`: another thread runs next.
        const SWITCH = 1 << 5;
        /// `AccWrEnable`: it also writes the accumulator.
        const ACC_WRITE = 1 << 6;
        /// `BranchCtrl`, of Gen8's `if`, `else` and `goto`.
        const BRANCH_CONTROL = 1 << 7;
        /// `EOT`: the thread ends with this message.
        const EOT = 1 << 8;
        /// `.sat`: the result is clamped.
        const SATURATE = 1 << 9;
        /// `.breakpoint`.
        const BREAKPOINT = 1 << 10;
    }
}

/// What the header's `destreg_or_condmod` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    /// Nothing.
    None,
    /// A condition; any opcode but `math` and the sends can have one.
    Cond(Cond),
    /// What `math` computes.
    Math(MathFn),
    /// Where a send goes.
    Send(Sfid),
}

impl Function {
    #[inline(always)]
    pub(crate) fn writes_flag(self, op: Opcode) -> bool {
        match self {
            Self::Cond(_) => !op.is(Traits::KEEPS_FLAG),
            Self::Math(function) => function.is_macro(),
            _ => false,
        }
    }
}

/// An instruction, in terms that are the same on every target.
///
/// Operands that its [`Form`] lacks are [`Dst::NULL`] and [`Src::NULL`]. A decoded instruction also
/// remembers what its compiler left in unused fields, and encodes to the very same bytes.
///
/// ```
/// use isa_gen::prelude::*;
///
/// let add = Instr::add(X8, g(4), -g(2), 1.0).cond(Cond::Gt, Flag::F0_1);
/// for &target in Target::ALL {
///     assert_eq!(Instr::decode(target, &add.encode(target)?)?, add);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instr {
    /// What it does.
    pub op: Opcode,
    /// How many channels it has.
    pub exec: ExecSize,
    /// The first bit that it uses of the execution mask and the flags: 0, 4, ... 28.
    pub first_channel: u8,
    /// How it addresses its operands.
    pub mode: AccessMode,
    /// Which channels run.
    pub pred: Option<Pred>,
    /// Its condition, math function or shared function.
    pub function: Function,
    /// The flag that it writes, if [`writes_flag`](Self::writes_flag). A predicate must use the same.
    pub flag: Flag,
    /// Its switches.
    pub options: Options,
    /// Where it writes.
    pub dst: Dst,
    /// What it reads. A send has its payload, then its descriptor.
    pub src: [Src; 3],
    /// Where it jumps, in bytes from its own start; for `calla`, from the program's.
    ///
    /// It is `None` where source 0 gives the distance.
    pub jip: Option<i32>,
    /// Its second target, likewise, on the targets where [`Opcode::has_uip`].
    pub uip: Option<i32>,
    unused: Option<Unused>,
}

/// How a decoded instruction differs from the usual encoding of its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Unused {
    target: Target,
    /// Which bits of the native word differ. Bytes keep the instruction's alignment low.
    mask: [u8; NATIVE_BYTES],
    /// What they are in the usual encoding.
    usual: [u8; NATIVE_BYTES],
    spare: Spare,
}

impl Instr {
    /// An Align1 instruction with no operands yet.
    #[inline]
    pub const fn new(op: Opcode, exec: ExecSize) -> Self {
        Self {
            op,
            exec,
            first_channel: 0,
            mode: AccessMode::Align1,
            pred: None,
            function: Function::None,
            flag: Flag::F0_0,
            options: Options::empty(),
            dst: Dst::NULL,
            src: [Src::NULL; 3],
            jip: None,
            uip: None,
            unused: None,
        }
    }

    /// Whether it has any of these options.
    #[inline]
    pub const fn has(&self, options: Options) -> bool {
        self.options.intersects(options)
    }

    /// Its bytes: 8 if compacted, else 16.
    #[inline]
    pub const fn size(&self) -> usize {
        if self.has(Options::COMPACTED) { COMPACT_BYTES } else { NATIVE_BYTES }
    }

    /// The sources that it has.
    #[inline]
    pub fn sources(&self) -> &[Src] {
        let count = match self.op.form() {
            Form::Jump | Form::Call => usize::from(self.jip.is_none()),
            form => form.sources(),
        };
        &self.src[..count]
    }

    /// The sources that it reads: not the `null` that some `math` and `movi` have as their second.
    pub(crate) fn sources_read(&self) -> &[Src] {
        match (self.function, self.op) {
            (Function::Math(function), _) => &self.src[..function.sources()],
            (_, Opcode::Movi) => &self.src[..1],
            _ => self.sources(),
        }
    }

    /// Whether it writes [`flag`](Self::flag).
    #[inline]
    pub fn writes_flag(&self) -> bool {
        self.function.writes_flag(self.op)
    }

    /// A send's descriptor with its end-of-thread bit, unless it is in a register.
    #[inline]
    pub fn descriptor(&self) -> Option<GenericGen5> {
        let (Function::Send(_), Src::Imm(imm)) = (self.function, self.src[1]) else {
            return None;
        };
        let descriptor = GenericGen5::from_bits(imm.bits().try_into().ok()?);
        Some(descriptor.with_end_of_thread(self.has(Options::EOT)))
    }

    /// A send's message, unless its descriptor is in a register.
    pub fn message(&self, target: Target) -> Option<Message> {
        let Function::Send(sfid) = self.function else {
            return None;
        };
        Some(Message::decode(target, sfid, self.descriptor()?))
    }

    /// The same instruction without what a compiler left in its unused fields.
    #[must_use]
    pub const fn normalized(self) -> Self {
        Self { unused: None, ..self }
    }
}
