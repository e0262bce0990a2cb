//! What a row of the ALU table says.

use super::{AluOp, Unit, Units};

/// How an operation reads the bits of its sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NumberKind {
    /// As floats.
    Float,
    /// As signed integers, or as integers whose sign makes no difference.
    Signed,
    /// As unsigned integers.
    Unsigned,
    /// Bit by bit.
    Bitwise,
}

/// Which of its two source fields an operation reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sources {
    /// Both.
    Both,
    /// The first. The second is an inline 0.
    First,
    /// The second. The first is r24.
    #[doc(alias = "QUIRK_FLIPPED_R24")]
    Second,
}

/// Which way a result is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "midgard_roundmode")]
pub enum RoundMode {
    /// To the nearest, ties to even.
    Rte,
    /// Towards zero.
    Rtz,
    /// Towards negative infinity.
    Rtn,
    /// Towards positive infinity.
    Rtp,
}

/// The properties of an [`AluOp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "mir_op_props")]
#[non_exhaustive]
pub struct AluInfo {
    /// The units that implement it. None is known for `FREDUCE`.
    pub units: Units,
    /// What its sources are.
    pub kind: NumberKind,
    /// Which sources it reads.
    pub sources: Sources,
    /// Whether the sources can be swapped.
    #[doc(alias = "OP_COMMUTES")]
    pub commutes: bool,
    /// For a reduction, how many lanes it reads to write one.
    #[doc(alias = "OP_CHANNEL_COUNT")]
    pub channel_count: Option<u8>,
    /// Whether it turns floats into integers, or integers into floats.
    #[doc(alias = "OP_TYPE_CONVERT")]
    pub converts_type: bool,
    /// Whether [`AluOp::with_rounding`] applies.
    #[doc(alias = "MIDGARD_ROUNDS")]
    pub rounds: bool,
    /// The signed or unshifted operation whose mnemonic it shares in Mesa's listings.
    pub twin: Option<AluOp>,
}

impl AluInfo {
    /// Whether the sources are integers.
    #[doc(alias = "midgard_is_integer_op")]
    pub const fn reads_integers(&self) -> bool {
        !matches!(self.kind, NumberKind::Float)
    }

    /// Whether the result is an integer.
    #[doc(alias = "midgard_is_integer_out_op")]
    pub const fn writes_integers(&self) -> bool {
        self.reads_integers() != self.converts_type
    }

    /// Whether only `vlut` has it. It then computes one value, for all the lanes that it writes.
    pub(crate) const fn is_look_up(&self) -> bool {
        self.units.is_only(Unit::Vlut)
    }

    pub(super) const fn new(kind: NumberKind, units: Units) -> Self {
        Self {
            units,
            kind,
            sources: Sources::Both,
            commutes: false,
            channel_count: None,
            converts_type: false,
            rounds: false,
            twin: None,
        }
    }

    pub(super) const fn commutes(mut self) -> Self {
        self.commutes = true;
        self
    }

    pub(super) const fn channels(mut self, count: u8) -> Self {
        self.channel_count = Some(count);
        self
    }

    pub(super) const fn converts(mut self) -> Self {
        self.converts_type = true;
        self
    }

    pub(super) const fn rounds(mut self) -> Self {
        self.rounds = true;
        self
    }

    pub(super) const fn unary(mut self) -> Self {
        self.sources = Sources::First;
        self
    }

    pub(super) const fn flipped_r24(mut self) -> Self {
        self.sources = Sources::Second;
        self
    }

    pub(super) const fn twin(mut self, op: AluOp) -> Self {
        self.twin = Some(op);
        self
    }
}

impl AluOp {
    /// The name in Mesa's listings, which twins share.
    pub const fn mnemonic(self) -> &'static str {
        match self.info().twin {
            Some(twin) => twin.name(),
            None => self.name(),
        }
    }

    /// The same float-to-integer conversion with another rounding, if its [`info`](Self::info) says that it rounds.
    pub const fn with_rounding(self, mode: RoundMode) -> Option<Self> {
        let modes = match self {
            Self::F2iRte => [self, Self::F2iRtz, Self::F2iRtn, Self::F2iRtp],
            Self::F2uRte => [self, Self::F2uRtz, Self::F2uRtn, Self::F2uRtp],
            _ => return None,
        };
        Some(modes[mode as usize])
    }

    /// Whether it chooses between its sources by the condition in r31.
    #[doc(alias = "OP_IS_CSEL")]
    pub const fn is_select(self) -> bool {
        self.is_vector_select() || matches!(self, Self::Icsel | Self::Fcsel)
    }

    /// Whether it chooses by a condition for each lane.
    #[doc(alias = "OP_IS_CSEL_V")]
    pub(crate) const fn is_vector_select(self) -> bool {
        matches!(self, Self::IcselV | Self::FcselV)
    }

    /// Whether it only moves or masks bits, so that a float is as good a source as an integer.
    pub(crate) const fn moves_bits(self) -> bool {
        let info = self.info();
        matches!(info.kind, NumberKind::Bitwise)
            || matches!(info.sources, Sources::Second)
            || self.is_select()
    }

    /// Whether it doubles its first source.
    pub(crate) const fn doubles_first(self) -> bool {
        matches!(self, Self::Ishladd | Self::Ishlsub)
    }
}
