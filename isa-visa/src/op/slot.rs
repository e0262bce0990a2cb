//! One place in an instruction's bytes, and what may stand there.

use gpu_instr::Layout;

use super::{Classes, Sizes, Types};
use crate::program::Version;
use crate::word::{LabelKind, OperandClass};

/// One place in an instruction's bytes.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "OpndDesc")]
pub struct Slot {
    /// The name by which [`Instr::get`](crate::Instr::get) and messages know it.
    pub name: &'static str,
    /// What stands here.
    pub kind: Kind,
    /// When it is there at all.
    pub presence: Presence,
    /// Whether the instruction writes the variable, rather than reads it.
    pub written: bool,
    /// The types that a vector or raw operand may have.
    pub types: Types,
    /// Further constraints.
    pub rules: Rules,
    /// The bytes that a raw operand covers, where the opcode alone fixes that; else 0.
    pub bytes: u16,
}

/// What stands in a [`Slot`].
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// An [`Exec`](crate::word::Exec) of one of these sizes.
    Exec(Sizes),
    /// The execution size, stored as an [`ElementCount`](crate::word::ElementCount).
    ElementCount,
    /// A [`Predicate`](crate::word::Predicate).
    Predicate,
    /// A byte that counts the [repeated](Presence::Repeated) operands, and its least and most.
    Count(u8, u8),
    /// A number or a packed word.
    Field(Field),
    /// A tagged operand of one of these classes.
    Vector(Classes),
    /// A variable and a byte offset.
    Raw,
    /// A surface's number.
    Surface,
    /// A sampler's number.
    Sampler,
    /// The number of a label, which should be of this kind.
    Label(LabelKind),
    /// The index of a string.
    String(Width),
}

/// A number or a packed word in an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// How it is stored.
    pub width: Width,
    /// The parts that mean something. Intel's reader ignores all other bits.
    pub parts: &'static [Part],
    /// The value in a new instruction.
    pub default: u32,
    /// Its word type, if it is packed.
    pub layout: Option<&'static Layout>,
}

/// How a number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// One byte.
    U8,
    /// Two bytes.
    U16,
    /// Four bytes.
    U32,
    /// Four bytes, and two before format 3.4.
    Id,
    /// A [`SamplerOp`](crate::word::SamplerOp), and a narrow one before format 4.0.
    SamplerOp,
}

/// Some bits of a [`Field`] that the text spells as one.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// The name by which [`Instr::option`](crate::Instr::option) and messages know it.
    pub name: &'static str,
    /// Its bits in the field.
    pub mask: u32,
    /// Its values, and how they are written.
    pub spelling: Spelling,
}

/// The values of a [`Part`], and how they are written.
#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    /// Each value has a name. Where it has several, the first is printed.
    Choice(&'static [(u32, &'static str)]),
    /// A number, with the least and the most that are sound.
    Decimal(u32, u32),
    /// Any number, in hex digits.
    Hex,
    /// One bit, written as this text when it is set.
    Flag(&'static str),
}

/// When a [`Slot`] is in the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Always.
    Always,
    /// From this format on; before it, the value is 0.
    Since(Version),
    /// When these bits of the instruction's first operand have this value.
    When {
        /// The bits.
        mask: u32,
        /// Their value, in place.
        bits: u32,
    },
    /// As often as the [`Kind::Count`] before it says. Only the last slot repeats.
    Repeated,
}

bitflags::bitflags! {
    /// Constraints on an operand.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Rules: u16 {
        /// The destination can saturate.
        const SATURATE = 1;
        /// The destination can saturate if it is a float.
        const SATURATE_FLOAT = 1 << 1;
        /// One element is read, whatever the execution size.
        const SCALAR = 1 << 2;
        /// The elements lie side by side.
        const STRIDE_1 = 1 << 3;
        /// Every second element is used.
        const STRIDE_2 = 1 << 4;
        /// Intel's verifier refuses other types or sizes; without this they are only undocumented.
        const STRICT = 1 << 5;
        /// The surface is not shared local memory.
        const NOT_SLM = 1 << 6;
        /// The operand is `%null`.
        const NULL = 1 << 7;
        /// The operand is not `%null`.
        const NOT_NULL = 1 << 8;
        /// A general or state operand stands for its address.
        const ADDRESS_OF = 1 << 9;
        /// Only the origin counts; the region is not used.
        const ORIGIN = 1 << 10;
        /// Before format 3.4 this is a plain 16-bit number.
        const ONCE_PLAIN = 1 << 11;
    }
}

impl Width {
    /// All the bits, in the latest format.
    pub(crate) const fn mask(self) -> u32 {
        match self {
            Self::U8 => u8::MAX as u32,
            Self::U16 | Self::SamplerOp => u16::MAX as u32,
            Self::U32 | Self::Id => u32::MAX,
        }
    }

    /// A whole field as one part.
    pub(crate) const fn whole(self, name: &'static str) -> Part {
        Part { name, mask: self.mask(), spelling: Spelling::Hex }
    }
}

impl Part {
    /// Its value in a field.
    #[inline]
    pub const fn get(&self, field: u32) -> u32 {
        (field & self.mask) >> self.mask.trailing_zeros()
    }

    /// The largest value that its bits hold.
    pub const fn max(&self) -> u32 {
        self.get(u32::MAX)
    }

    /// The field with this part replaced, if the value fits.
    pub const fn set(&self, field: u32, value: u32) -> Option<u32> {
        if value > self.max() {
            return None;
        }
        Some(field & !self.mask | value << self.mask.trailing_zeros())
    }

    /// The name of its value in a field, if it is a choice and that value has one.
    #[inline]
    pub fn choice(&self, field: u32) -> Option<&'static str> {
        let Spelling::Choice(choices) = self.spelling else {
            return None;
        };
        let value = self.get(field);
        choices.iter().find(|(code, _)| *code == value).map(|(_, name)| *name)
    }

    /// Whether its value in a field means something.
    pub(crate) fn is_sound(&self, field: u32) -> bool {
        match self.spelling {
            Spelling::Choice(_) => self.choice(field).is_some(),
            Spelling::Decimal(min, max) => (min..=max).contains(&self.get(field)),
            Spelling::Hex | Spelling::Flag(_) => true,
        }
    }
}

impl Slot {
    pub(super) const fn new(name: &'static str, kind: Kind) -> Self {
        Self {
            name,
            kind,
            presence: Presence::Always,
            written: false,
            types: Types::ANY,
            rules: Rules::empty(),
            bytes: 0,
        }
    }

    /// Whether it has an entry in [`Instr::operands`](crate::Instr::operands). The execution size,
    /// the predicate and a count don't.
    #[inline]
    pub const fn is_operand(&self) -> bool {
        !matches!(self.kind, Kind::Exec(_) | Kind::ElementCount | Kind::Predicate | Kind::Count(..))
    }

    /// The parts, if it is a field.
    #[inline]
    pub const fn parts(&self) -> &'static [Part] {
        match self.kind {
            Kind::Field(field) => field.parts,
            _ => &[],
        }
    }

    pub(super) const fn with(mut self, rules: Rules) -> Self {
        self.rules = self.rules.union(rules);
        self
    }

    pub(super) const fn strict(self) -> Self {
        self.with(Rules::STRICT)
    }

    pub(super) const fn sat(self) -> Self {
        self.with(Rules::SATURATE)
    }

    pub(super) const fn written(mut self) -> Self {
        self.written = true;
        self
    }

    pub(super) const fn covering(mut self, bytes: u16) -> Self {
        self.bytes = bytes;
        self
    }

    pub(super) const fn present(mut self, presence: Presence) -> Self {
        self.presence = presence;
        self
    }

    pub(super) const fn only(mut self, classes: Classes) -> Self {
        self.kind = Kind::Vector(classes);
        self
    }

    pub(super) const fn also(self, class: OperandClass) -> Self {
        match self.kind {
            Kind::Vector(classes) => self.only(classes.or(Classes::of(&[class]))),
            _ => panic!("only a vector operand has classes"),
        }
    }
}
