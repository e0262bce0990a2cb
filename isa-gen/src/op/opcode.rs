//! The opcode table.

use gpu_instr::u7;

use self::Form::{Bare, Binary, Call, Jump, Nop, Return, Send, Ternary, Unary, Wait};
use crate::Target::{self, Gen7, Gen8, Gen75};

/// The operands that an opcode takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// None, and no controls either.
    Nop,
    /// None.
    Bare,
    /// A destination and a source.
    Unary,
    /// A destination and two sources.
    Binary,
    /// A destination and three sources, all general registers.
    Ternary,
    /// A destination, a payload and a message descriptor.
    Send,
    /// A notification register, given as the destination.
    Wait,
    /// A jump; `jmpi`, `brd` and `brc` can take a source instead.
    Jump,
    /// A destination for the return address, and a jump or a source.
    Call,
    /// A source with the return address.
    Return,
}

impl Form {
    /// Whether there is a destination.
    pub const fn has_dst(self) -> bool {
        matches!(self, Unary | Binary | Ternary | Send | Wait | Call)
    }

    /// How many sources there are, not counting one that stands for a jump.
    pub const fn sources(self) -> usize {
        match self {
            Nop | Bare | Wait | Jump | Call => 0,
            Unary | Return => 1,
            Binary | Send => 2,
            Ternary => 3,
        }
    }
}

bitflags::bitflags! {
    /// What is special about an opcode.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Traits: u8 {
        /// Its sources are integers.
        const INTEGER = 1;
        /// Its sources are floats.
        const FLOAT = 2;
        /// It works on bits: from Gen8 on, negating a source inverts it.
        const LOGIC = 4;
        /// A condition does not write the flag register.
        const KEEPS_FLAG = 8;
        /// It reads the accumulator without naming it.
        const READS_ACC = 16;
        /// It writes the accumulator without naming it.
        const WRITES_ACC = 32;
        /// Its sources can be neither negated nor `(abs)`.
        const PLAIN_SOURCES = 64;
    }
}

/// An opcode's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Info {
    /// Its operands.
    pub form: Form,
    /// What is special about it.
    pub traits: Traits,
    code: u7,
    first: Target,
    last: Target,
    uip_since: Option<Target>,
}

const fn op(code: u8, form: Form) -> Info {
    Info {
        form,
        traits: Traits::empty(),
        code: u7::new(code).expect("an opcode has 7 bits"),
        first: Gen7,
        last: Gen8,
        uip_since: None,
    }
}

impl Info {
    const fn with(mut self, traits: Traits) -> Self {
        self.traits = self.traits.union(traits);
        self
    }

    const fn only(self, first: Target, last: Target) -> Self {
        Self { first, last, ..self }
    }

    const fn uip(mut self, since: Target) -> Self {
        self.uip_since = Some(since);
        self
    }
}

isa_common::table! {
    /// What an instruction does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Opcode: Info {
        /// Faults. Zeroed memory reads as this.
        Illegal, "illegal", op(0, Bare);
        Mov, "mov", op(1, Unary);
        /// Picks by the predicate, or with a condition is `min` or `max`.
        Sel, "sel", op(2, Binary).with(Traits::KEEPS_FLAG);
        /// Gathers through the address register. Source 1 is `null`.
        Movi, "movi", op(3, Binary);
        Not, "not", op(4, Unary).with(Traits::LOGIC);
        And, "and", op(5, Binary).with(Traits::LOGIC);
        Or, "or", op(6, Binary).with(Traits::LOGIC);
        Xor, "xor", op(7, Binary).with(Traits::LOGIC);
        Shr, "shr", op(8, Binary).with(Traits::INTEGER);
        Shl, "shl", op(9, Binary).with(Traits::INTEGER);
        /// Moves a 64-bit immediate, which the text types `F`.
        Dim, "dim", op(10, Unary).only(Gen75, Gen75);
        /// Scatters a byte.
        Smov, "smov", op(10, Binary).only(Gen8, Gen8).with(Traits::PLAIN_SOURCES);
        Asr, "asr", op(12, Binary).with(Traits::INTEGER);
        Cmp, "cmp", op(16, Binary);
        /// Compares, with a NaN in source 1 counting as true.
        Cmpn, "cmpn", op(17, Binary);
        /// Picks source 0 or 1 by comparing source 2 with zero.
        Csel, "csel", op(18, Ternary).with(Traits::KEEPS_FLAG).only(Gen8, Gen8);
        F32to16, "f32to16", op(19, Unary).only(Gen7, Gen75);
        F16to32, "f16to32", op(20, Unary).only(Gen7, Gen75);
        Bfrev, "bfrev", op(23, Unary).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        Bfe, "bfe", op(24, Ternary).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        Bfi1, "bfi1", op(25, Binary).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        Bfi2, "bfi2", op(26, Ternary).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        /// Jumps with the whole thread.
        Jmpi, "jmpi", op(32, Jump);
        /// A diverging branch.
        Brd, "brd", op(33, Jump);
        If, "if", op(34, Jump).with(Traits::KEEPS_FLAG).uip(Gen7);
        /// A converging branch.
        Brc, "brc", op(35, Jump).uip(Gen7);
        Else, "else", op(36, Jump).uip(Gen8);
        Endif, "endif", op(37, Jump);
        While, "while", op(39, Jump).with(Traits::KEEPS_FLAG);
        Break, "break", op(40, Jump).uip(Gen7);
        Cont, "cont", op(41, Jump).uip(Gen7);
        /// Turns channels off until the `halt` at its UIP.
        Halt, "halt", op(42, Jump).uip(Gen7);
        /// Calls an absolute address.
        Calla, "calla", op(43, Call).only(Gen75, Gen8);
        Call, "call", op(44, Call);
        Ret, "ret", op(45, Return);
        Goto, "goto", op(46, Jump).uip(Gen8).only(Gen8, Gen8);
        Join, "join", op(47, Jump).only(Gen8, Gen8);
        /// Waits for a notification.
        Wait, "wait", op(48, Wait);
        Send, "send", op(49, Send);
        /// Sends once earlier threads on the same pixels have ended.
        Sendc, "sendc", op(50, Send);
        Math, "math", op(56, Binary);
        Add, "add", op(64, Binary);
        Mul, "mul", op(65, Binary);
        Avg, "avg", op(66, Binary).with(Traits::INTEGER);
        Frc, "frc", op(67, Unary).with(Traits::FLOAT);
        Rndu, "rndu", op(68, Unary).with(Traits::FLOAT);
        Rndd, "rndd", op(69, Unary).with(Traits::FLOAT);
        Rnde, "rnde", op(70, Unary).with(Traits::FLOAT);
        Rndz, "rndz", op(71, Unary).with(Traits::FLOAT);
        Mac, "mac", op(72, Binary).with(Traits::READS_ACC);
        Mach, "mach", op(73, Binary).with(Traits::READS_ACC).with(Traits::WRITES_ACC).with(Traits::INTEGER);
        Lzd, "lzd", op(74, Unary).with(Traits::INTEGER);
        Fbh, "fbh", op(75, Unary).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        Fbl, "fbl", op(76, Unary).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        Cbit, "cbit", op(77, Unary).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        Addc, "addc", op(78, Binary).with(Traits::WRITES_ACC).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        Subb, "subb", op(79, Binary).with(Traits::WRITES_ACC).with(Traits::INTEGER).with(Traits::PLAIN_SOURCES);
        Sad2, "sad2", op(80, Binary).with(Traits::INTEGER);
        Sada2, "sada2", op(81, Binary).with(Traits::READS_ACC).with(Traits::INTEGER);
        Dp4, "dp4", op(84, Binary).with(Traits::FLOAT);
        Dph, "dph", op(85, Binary).with(Traits::FLOAT);
        Dp3, "dp3", op(86, Binary).with(Traits::FLOAT);
        Dp2, "dp2", op(87, Binary).with(Traits::FLOAT);
        Line, "line", op(89, Binary);
        Pln, "pln", op(90, Binary).with(Traits::FLOAT).with(Traits::PLAIN_SOURCES);
        /// Source 0 plus the product of sources 1 and 2.
        Mad, "mad", op(91, Ternary).with(Traits::FLOAT);
        Lrp, "lrp", op(92, Ternary).with(Traits::FLOAT);
        /// A step of IEEE division; swizzles and masks pick accumulators.
        Madm, "madm", op(93, Ternary).with(Traits::FLOAT).only(Gen8, Gen8);
        Nop, "nop", op(126, Nop);
    }
}

/// For each target, the opcode of each code. Code 10 has two meanings.
static BY_CODE: [[Option<Opcode>; 128]; Target::ALL.len()] = {
    let mut table = [[None; 128]; Target::ALL.len()];
    let mut row = 0;
    while row < Opcode::ALL.len() {
        let op = Opcode::ALL[row];
        let mut target = op.info().first as usize;
        while target <= op.info().last as usize {
            table[target][op.code().get() as usize] = Some(op);
            target += 1;
        }
        row += 1;
    }
    table
};

impl Opcode {
    /// The value of the header's `opcode` field.
    #[inline]
    pub const fn code(self) -> u7 {
        self.info().code
    }

    /// The opcode that a target has under this code.
    #[inline]
    pub fn from_code(target: Target, code: u7) -> Option<Self> {
        *BY_CODE[target as usize].get(usize::from(code.get()))?
    }

    /// Its operands.
    #[inline]
    pub fn form(self) -> Form {
        self.info().form
    }

    /// Whether it has any of these traits.
    #[inline]
    pub fn is(self, traits: Traits) -> bool {
        self.info().traits.intersects(traits)
    }

    /// Whether the target has it.
    #[inline]
    pub fn exists_on(self, target: Target) -> bool {
        (self.info().first..=self.info().last).contains(&target)
    }

    /// Whether it has a UIP beside its JIP.
    #[inline]
    pub fn has_uip(self, target: Target) -> bool {
        self.info().uip_since.is_some_and(|since| target >= since)
    }

    /// Whether the accumulator write bit means branch control instead.
    #[inline]
    pub(crate) fn has_branch_control(self, target: Target) -> bool {
        target == Gen8 && matches!(self, Self::If | Self::Else | Self::Goto)
    }

    /// Whether a source's `negate` inverts its bits.
    #[inline]
    pub(crate) fn inverts_on(self, target: Target) -> bool {
        target == Gen8 && self.is(Traits::LOGIC)
    }

    /// Which of the word's sources can hold a computed jump distance.
    pub(crate) fn distance_source(self) -> Option<usize> {
        match self {
            Self::Brd | Self::Brc => Some(0),
            Self::Jmpi | Self::Call | Self::Calla => Some(1),
            _ => None,
        }
    }
}
