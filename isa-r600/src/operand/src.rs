//! The sources of ALU instructions.

use core::ops::Neg;

use gpu_instr::{gpu_instr, u2, u4, u5, u6, u7, u9, u12, u14};

use super::{CfIndex, Chan, Elem, Reg};
use crate::Target;

/// The first selector of each of the constant cache's four sets.
const KCACHE: [u16; 4] = [128, 160, 256, 288];
/// From here up, selectors mean one thing before Evergreen and another since.
const CFILE: u16 = 256;
const PARAM: u16 = 448;

/// A source as its word holds it. The fields are `SRCn_SEL` and the three after it in the C.
#[gpu_instr(bits = 13)]
pub struct AluSrc {
    /// What it reads.
    pub sel: u9,
    /// Whether an index is added to `sel`.
    pub rel: bool,
    /// The channel.
    #[bits(2)]
    pub chan: Chan,
    /// Whether it is negated.
    pub neg: bool,
}

isa_common::table! {
    /// A source that is neither a register nor a constant from a buffer.
    ///
    /// Those up to `PrimMaskLo` came with Evergreen.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Special {
        LdsOqA = 219, "LDS_OQ_A";
        LdsOqB = 220, "LDS_OQ_B";
        LdsOqAPop = 221, "LDS_OQ_A_POP";
        LdsOqBPop = 222, "LDS_OQ_B_POP";
        /// Reads the local data share where literal x says.
        LdsDirectA = 223, "LDS_A";
        /// Reads the local data share where literal y says.
        LdsDirectB = 224, "LDS_B";
        TimeHi = 227, "TIME_HI";
        TimeLo = 228, "TIME_LO";
        MaskHi = 229, "MASK_HI";
        MaskLo = 230, "MASK_LO";
        HwWaveId = 231, "HW_WAVE_ID";
        SimdId = 232, "SIMD_ID";
        SeId = 233, "SE_ID";
        HwThreadgrpId = 234, "HW_THREADGRP_ID";
        WaveIdInGrp = 235, "WAVE_ID_IN_GRP";
        NumThreadgrpWaves = 236, "NUM_THREADGRP_WAVES";
        HwAluOdd = 237, "HW_ALU_ODD";
        LoopIdx = 238, "LOOP_IDX";
        ParamBaseAddr = 240, "PARAM_BASE_ADDR";
        NewPrimMask = 241, "NEW_PRIM_MASK";
        PrimMaskHi = 242, "PRIM_MASK_HI";
        PrimMaskLo = 243, "PRIM_MASK_LO";
        OneDblL = 244, "ONE_DBL_L";
        OneDblM = 245, "ONE_DBL_M";
        HalfDblL = 246, "HALF_DBL_L";
        HalfDblM = 247, "HALF_DBL_M";
        Zero = 248, "0";
        One = 249, "1.0";
        OneInt = 250, "1";
        MinusOneInt = 251, "-1";
        Half = 252, "0.5";
        /// One of the group's four literals.
        Literal = 253, "LITERAL";
        /// What a vector slot of the group before computed.
        Pv = 254, "PV";
        /// What the t slot of the group before computed.
        Ps = 255, "PS";
    }
}

impl Special {
    /// The source with this selector.
    #[inline]
    pub(crate) const fn from_sel(sel: u16) -> Option<Self> {
        static BY_SEL: [Option<Special>; 256] = {
            let (mut table, mut rest) = ([None; 256], Special::ALL);
            while let [special, tail @ ..] = rest {
                table[*special as usize] = Some(*special);
                rest = tail;
            }
            table
        };
        if sel < CFILE { BY_SEL[sel as usize] } else { None }
    }

    /// Whether a class has it.
    pub fn exists_on(self, target: Target) -> bool {
        match self {
            Self::Ps => target.has_scalar_slot(),
            _ => self as u8 > Self::PrimMaskLo as u8 || target >= Target::Evergreen,
        }
    }
}

/// A place in a constant buffer. The builder locks it into the constant cache.
#[gpu_instr(bits = 32)]
pub struct Constant {
    /// The constant's number; each has four channels.
    pub index: u12,
    /// The constant buffer.
    pub bank: u4,
    /// The index register added to `bank`.
    #[bits(2)]
    pub index_mode: CfIndex,
    _unused: u14,
}

/// What a source reads. See [`Src::kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SrcKind {
    /// A register.
    Gpr(Reg),
    /// A constant that the clause has locked.
    Kcache {
        /// Which of the clause's sets.
        set: u2,
        /// The constant's place in the set.
        index: u5,
    },
    /// A constant that the builder has yet to lock.
    Constant(Constant),
    /// An entry of the constant file, which R600 and R700 have.
    Cfile(u8),
    /// An interpolation parameter, which Evergreen and Cayman have.
    Param(u6),
    /// A literal's bits.
    Literal(u32),
    /// An inline constant, an earlier result or a hardware value.
    Special(Special),
    /// A selector with no meaning.
    Reserved(u9),
}

/// What a source needs beyond its word. Each is a bit, so one test covers an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Word = 0,
    SinceEvergreen = 1,
    Cfile = 2,
    /// `value` is in the literal that `literal_chan` names.
    Pooled = 4,
    /// `value` needs a literal.
    Unpooled = 8,
    /// `value` is a [`Constant`].
    Constant = 16,
}

impl Origin {
    /// That of each selector, before Evergreen and since.
    const BY_SEL: &[[Self; 512]; 2] = &{
        let mut table = [[Self::Word; 512]; 2];
        let mut sel = CFILE as usize;
        while sel < 512 {
            (table[0][sel], table[1][sel]) = (Self::Cfile, Self::SinceEvergreen);
            sel += 1;
        }
        table[0][Special::Literal as usize] = Self::Pooled;
        table[1][Special::Literal as usize] = Self::Pooled;
        table[1][Special::LdsDirectA as usize] = Self::Pooled;
        table[1][Special::LdsDirectB as usize] = Self::Pooled;
        table
    };
}

/// A source of an ALU instruction. An [`Elem`], an `f32`, an `i32` and a `u32` convert to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// In this order, one load reads `abs` and `origin`.
#[repr(C)]
pub struct Src {
    pub(crate) word: AluSrc,
    pub(crate) abs: bool,
    pub(crate) origin: Origin,
    pub(crate) value: u32,
}

impl Src {
    /// What the t slot of the group before computed.
    pub const PS: Self = Self::special(Special::Ps, Chan::X);
    /// All bits clear, as in the place of a source that an instruction doesn't read.
    pub(crate) const UNUSED: Self = Self::select(0, Chan::X, Origin::Word);

    #[inline]
    const fn select(sel: u16, chan: Chan, origin: Origin) -> Self {
        let word = AluSrc::new().with_sel(u9::wrapping_new(sel)).with_chan(chan);
        Self { word, abs: false, origin, value: 0 }
    }

    /// The source that a word means on a class. A literal reads as 0 until its group is known.
    #[inline]
    pub const fn from_word(target: Target, word: AluSrc, abs: bool) -> Self {
        let origin = Origin::BY_SEL[target.since_evergreen() as usize][word.sel().get() as usize];
        Self { word, abs, origin, value: 0 }
    }

    /// What a vector slot of the group before computed.
    pub const fn pv(chan: Chan) -> Self {
        Self::special(Special::Pv, chan)
    }

    /// An inline constant, an earlier result or a hardware value.
    #[inline]
    pub const fn special(special: Special, chan: Chan) -> Self {
        let origin = match special {
            Special::Literal | Special::LdsDirectA | Special::LdsDirectB => Origin::Pooled,
            _ => Origin::Word,
        };
        Self::select(special as u16, chan, origin)
    }

    /// A literal, even where an inline constant has these bits. The builder gives it a channel.
    pub const fn literal(bits: u32) -> Self {
        let src = Self::select(Special::Literal as u16, Chan::X, Origin::Unpooled);
        Self { value: bits, ..src }
    }

    /// A literal in a channel of your choice.
    pub const fn literal_in(chan: Chan, bits: u32) -> Self {
        Self { value: bits, ..Self::special(Special::Literal, chan) }
    }

    /// `LDS_A`: a direct read of the local data share.
    pub const fn lds_direct_a(address: crate::word::AluWord1LdsDirectLiteralLoEgCm) -> Self {
        Self { value: address.to_bits(), ..Self::special(Special::LdsDirectA, Chan::X) }
    }

    /// `LDS_B`: a direct read of the local data share.
    pub const fn lds_direct_b(address: crate::word::AluWord1LdsDirectLiteralHiEgCm) -> Self {
        Self { value: address.to_bits(), ..Self::special(Special::LdsDirectB, Chan::X) }
    }

    /// A channel of constant `index` in constant buffer `bank`. The builder locks it.
    pub const fn constant(bank: u4, index: u12, chan: Chan) -> Self {
        Self::from_constant(Constant::new().with_bank(bank).with_index(index), chan)
    }

    /// As [`constant`](Self::constant), for a buffer that an index register may choose.
    pub const fn from_constant(constant: Constant, chan: Chan) -> Self {
        Self { value: constant.to_bits(), ..Self::select(KCACHE[0], chan, Origin::Constant) }
    }

    /// A constant in one of the sets that the clause locks. Sets 2 and 3 came with Evergreen.
    #[inline]
    pub const fn kcache(set: u2, index: u5, chan: Chan) -> Self {
        let first = KCACHE[set.get() as usize];
        let origin = if first < CFILE { Origin::Word } else { Origin::SinceEvergreen };
        Self::select(first + index.get() as u16, chan, origin)
    }

    /// An entry of the constant file of R600 and R700.
    pub const fn cfile(index: u8, chan: Chan) -> Self {
        Self::select(CFILE + index as u16, chan, Origin::Cfile)
    }

    /// An interpolation parameter of Evergreen and Cayman.
    pub const fn param(index: u6, chan: Chan) -> Self {
        Self::select(PARAM + index.get() as u16, chan, Origin::SinceEvergreen)
    }

    /// Its absolute value. Instructions with three sources can't take one.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self { word: self.word.with_neg(false), abs: true, ..self }
    }

    /// The same source, with the instruction's index added to its number.
    #[must_use]
    pub const fn relative(self) -> Self {
        Self { word: self.word.with_rel(true), ..self }
    }

    /// Another source, with this one's negation and absolute value.
    pub(crate) const fn moved_to(self, other: Self) -> Self {
        Self { word: other.word.with_neg(self.word.neg()), abs: self.abs, ..other }
    }

    /// What it reads.
    #[inline(always)]
    pub const fn kind(self) -> SrcKind {
        let sel = self.word.sel().get();
        match self.origin {
            Origin::Constant => return SrcKind::Constant(Constant::from_bits(self.value)),
            Origin::Cfile => return SrcKind::Cfile((sel - CFILE) as u8),
            _ => {}
        }
        if sel < KCACHE[0] {
            let reg = Reg::new().with_gpr(u7::wrapping_new(sel as u8));
            return SrcKind::Gpr(reg.with_rel(self.word.rel()));
        }
        let mut set = 0;
        while set < KCACHE.len() {
            if sel >= KCACHE[set] && sel - KCACHE[set] <= u5::MAX.get() as u16 {
                let index = u5::wrapping_new((sel - KCACHE[set]) as u8);
                return SrcKind::Kcache { set: u2::wrapping_new(set as u8), index };
            }
            set += 1;
        }
        match Special::from_sel(sel) {
            Some(Special::Literal) => SrcKind::Literal(self.value),
            Some(special) => SrcKind::Special(special),
            None if sel >= PARAM => SrcKind::Param(u6::wrapping_new((sel - PARAM) as u8)),
            None => SrcKind::Reserved(self.word.sel()),
        }
    }

    /// The channel that it reads.
    #[inline]
    pub const fn chan(self) -> Chan {
        self.word.chan()
    }

    /// Whether it is negated, which happens after the absolute value is taken.
    #[inline]
    pub const fn is_negated(self) -> bool {
        self.word.neg()
    }

    /// Whether its absolute value is taken.
    #[inline]
    pub const fn is_abs(self) -> bool {
        self.abs
    }

    /// Whether the instruction's index is added to its number.
    #[inline]
    pub const fn is_relative(self) -> bool {
        self.word.rel()
    }

    /// The channel of a register that it reads, if it reads one.
    #[inline]
    pub const fn elem(self) -> Option<Elem> {
        match self.kind() {
            SrcKind::Gpr(reg) => Some(reg.chan(self.chan())),
            _ => None,
        }
    }

    #[inline]
    pub(crate) const fn is(self, special: Special) -> bool {
        self.word.sel().get() == special as u16
    }

    /// Which of its group's literals holds its value.
    #[inline]
    pub(crate) const fn literal_chan(self) -> Option<Chan> {
        if !matches!(self.origin, Origin::Pooled) {
            return None;
        }
        if self.is(Special::Literal) {
            return Some(self.chan());
        }
        core::hint::cold_path();
        Some(if self.is(Special::LdsDirectA) { Chan::X } else { Chan::Y })
    }
}

impl Neg for Src {
    type Output = Self;

    fn neg(self) -> Self {
        Self { word: self.word.with_neg(!self.word.neg()), ..self }
    }
}

impl From<Elem> for Src {
    #[inline]
    fn from(Elem { reg, chan }: Elem) -> Self {
        let src = Self::select(reg.gpr().get().into(), chan, Origin::Word);
        Self { word: src.word.with_rel(reg.rel()), ..src }
    }
}

impl From<Special> for Src {
    fn from(special: Special) -> Self {
        Self::special(special, Chan::X)
    }
}

/// An inline constant where one has these bits, and otherwise a literal.
impl From<u32> for Src {
    fn from(bits: u32) -> Self {
        const ONE: u32 = 1f32.to_bits();
        const HALF: u32 = 0.5f32.to_bits();
        match bits {
            0 => Special::Zero.into(),
            1 => Special::OneInt.into(),
            u32::MAX => Special::MinusOneInt.into(),
            ONE => Special::One.into(),
            HALF => Special::Half.into(),
            _ => Self::literal(bits),
        }
    }
}

impl From<i32> for Src {
    fn from(number: i32) -> Self {
        number.cast_unsigned().into()
    }
}

impl From<f32> for Src {
    fn from(number: f32) -> Self {
        number.to_bits().into()
    }
}
