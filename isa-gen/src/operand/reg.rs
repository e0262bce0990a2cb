//! Registers, their types, and destinations.

use gpu_instr::{gpu_instr, u4};

use super::{Flag, HorizStride, WriteMask};

/// The size of a general register.
pub const GRF_BYTES: usize = 32;
/// How many general registers a thread has.
pub const GRF_COUNT: usize = 128;

isa_common::table! {
    /// The type of a register's elements. The last three need Gen8.
    #[gpu_instr(bits = 4)]
    pub enum Type {
        UD = 0, "UD";
        D = 1, "D";
        UW = 2, "UW";
        W = 3, "W";
        UB = 4, "UB";
        B = 5, "B";
        DF = 6, "DF";
        F = 7, "F";
        UQ = 8, "UQ";
        Q = 9, "Q";
        HF = 10, "HF";
    }
}

impl Type {
    /// An element's bytes.
    #[inline]
    pub const fn size(self) -> usize {
        1 << self.size_log2()
    }

    #[inline]
    pub(crate) const fn size_log2(self) -> u8 {
        match self {
            Self::UB | Self::B => 0,
            Self::UW | Self::W | Self::HF => 1,
            Self::UD | Self::D | Self::F => 2,
            Self::UQ | Self::Q | Self::DF => 3,
        }
    }

    /// Whether it is `HF`, `F` or `DF`.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::HF | Self::F | Self::DF)
    }
}

isa_common::table! {
    /// A kind of architecture register.
    #[gpu_instr(bits = 4)]
    pub enum Arf {
        /// Discards what is written.
        Null = 0, "null";
        /// Addresses of indirect operands, and a computed message descriptor.
        Address = 1, "a";
        /// The accumulators.
        Accumulator = 2, "acc";
        /// The flag registers.
        Flag = 3, "f";
        /// The enabled channels; Intel calls it `ce`.
        Mask = 4, "mask";
        /// Message control.
        MaskStack = 5, "ms";
        /// The stack pointer; Intel calls it `sp`.
        MaskStackDepth = 6, "msd";
        /// The thread's state.
        State = 7, "sr";
        /// Floating-point modes and exceptions.
        Control = 8, "cr";
        /// What `wait` waits for.
        Notification = 9, "n";
        /// The instruction pointer.
        Ip = 10, "ip";
        /// The threads that `sendc` waits for.
        ThreadDependency = 11, "tdr";
        /// The timestamp.
        Timestamp = 12, "tm";
    }
}

impl Arf {
    /// Whether the text gives it no region and no type.
    pub(crate) const fn is_bare(self) -> bool {
        matches!(self, Self::Ip | Self::ThreadDependency)
    }
}

/// The number of an architecture register.
#[gpu_instr(bits = 8)]
pub struct ArfNr {
    /// Which one of its kind.
    pub index: u4,
    /// Its kind.
    #[bits(4)]
    pub kind: Result<Arf, u4>,
}

/// A file of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum File {
    /// Architecture registers, numbered by [`ArfNr`].
    Arf,
    /// General registers.
    Grf,
    /// Message registers, which these targets no longer have.
    Mrf,
}

/// Where an operand starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// In a register that the instruction names.
    Direct {
        /// The register's file.
        file: File,
        /// Its number.
        nr: u8,
        /// The offset within it, in bytes.
        byte: u16,
    },
    /// In the general registers, at an address from `a0`.
    Indirect {
        /// The subregister of `a0` with the address, which counts bytes.
        subreg: u8,
        /// Added to the address.
        offset: i16,
    },
}

/// A typed register. As an operand it stands for consecutive elements, one for each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reg {
    /// Where its first element is.
    pub location: Location,
    /// The type of its elements.
    pub ty: Type,
}

/// General register `nr`, holding floats until it is retyped.
pub const fn g(nr: u8) -> Reg {
    Reg::direct(File::Grf, nr, Type::F)
}

macro_rules! retypes {
    ($($method:ident $ty:ident)*) => {$(
        #[doc = concat!("The same bytes as `", stringify!($ty), "`.")]
        #[must_use]
        pub const fn $method(self) -> Self {
            self.retype(Type::$ty)
        }
    )*};
}

impl Reg {
    /// `null`, as floats.
    pub const NULL: Self = Self::arf(Arf::Null, u4::ZERO).f();
    /// `acc0`, as floats.
    pub const ACC0: Self = Self::arf(Arf::Accumulator, u4::ZERO).f();
    /// `acc1`, as floats.
    pub const ACC1: Self = Self::arf(Arf::Accumulator, u4!(1)).f();
    /// `a0`, as unsigned words.
    pub const A0: Self = Self::arf(Arf::Address, u4::ZERO).uw();
    /// `n0`, which a barrier signals.
    pub const N0: Self = Self::arf(Arf::Notification, u4::ZERO);
    /// `ip`.
    pub const IP: Self = Self::arf(Arf::Ip, u4::ZERO);

    #[inline]
    pub(crate) const fn direct(file: File, nr: u8, ty: Type) -> Self {
        Self { location: Location::Direct { file, nr, byte: 0 }, ty }
    }

    /// An architecture register, as `UD`.
    pub const fn arf(kind: Arf, index: u4) -> Self {
        Self::direct(File::Arf, ArfNr::new().with_kind(kind).with_index(index).to_bits(), Type::UD)
    }

    /// `g[a0.subreg offset]`, as floats.
    pub const fn indirect(subreg: u8, offset: i16) -> Self {
        Self { location: Location::Indirect { subreg, offset }, ty: Type::F }
    }

    /// The same bytes as another type.
    #[must_use]
    pub const fn retype(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    retypes!(f F df DF hf HF d D ud UD w W uw UW b B ub UB q Q uq UQ);

    /// The operand that starts so many elements further on, which may be in a later register.
    #[must_use]
    pub fn at(mut self, element: u8) -> Self {
        let bytes = u16::from(element) << self.ty.size_log2();
        // What overflows is left out of range, for encoding to refuse.
        match &mut self.location {
            Location::Direct { file, nr, byte } => {
                *byte = byte.saturating_add(bytes);
                let later = u8::try_from(usize::from(*nr) + usize::from(*byte) / GRF_BYTES);
                if let (File::Grf, Ok(later)) = (file, later) {
                    (*nr, *byte) = (later, *byte % GRF_BYTES as u16);
                }
            }
            Location::Indirect { offset, .. } => *offset = offset.saturating_add_unsigned(bytes),
        }
        self
    }

    /// As a destination whose elements are 1, 2 or 4 apart. Another stride fails the build.
    pub const fn dst_stride<const STRIDE: usize>(self) -> Dst {
        let stride = const { HorizStride::of(STRIDE).expect("a stride is 1, 2 or 4") };
        Dst { stride, ..Dst::of(self) }
    }

    /// As an Align16 destination that writes only some components.
    pub const fn mask(self, mask: WriteMask) -> Dst {
        Dst { mask, ..Dst::of(self) }
    }

    /// The kind of architecture register that it is.
    #[inline]
    pub(crate) const fn arf_kind(self) -> Option<Arf> {
        match self.location {
            Location::Direct { file: File::Arf, nr, .. } => match ArfNr::from_bits(nr).kind() {
                Ok(kind) => Some(kind),
                Err(_) => None,
            },
            _ => None,
        }
    }

    /// Whether it is `null`.
    #[inline]
    pub const fn is_null(self) -> bool {
        matches!(self.arf_kind(), Some(Arf::Null))
    }

    /// The number of the general register that it names directly.
    #[inline]
    pub const fn grf(self) -> Option<u8> {
        match self.location {
            Location::Direct { file: File::Grf, nr, .. } => Some(nr),
            _ => None,
        }
    }

    /// Its offset in the register, in bytes, unless that is known only when it runs.
    #[inline]
    pub const fn byte(self) -> Option<usize> {
        match self.location {
            Location::Direct { byte, .. } => Some(byte as usize),
            Location::Indirect { .. } => None,
        }
    }
}

/// A flag's bits as an operand.
impl From<Flag> for Reg {
    fn from(flag: Flag) -> Self {
        Self::arf(Arf::Flag, flag.reg().into()).uw().at(flag.subreg().get())
    }
}

/// Where an instruction writes. A [`Reg`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dst {
    /// The first element.
    pub reg: Reg,
    /// Elements from one channel to the next.
    pub stride: HorizStride,
    /// The components that are written; all of them in Align1.
    pub mask: WriteMask,
}

impl Dst {
    /// No destination.
    pub const NULL: Self = Self::of(Reg::NULL);

    pub(crate) const fn of(reg: Reg) -> Self {
        Self { reg, stride: HorizStride::H1, mask: WriteMask::XYZW }
    }
}

impl From<Reg> for Dst {
    fn from(reg: Reg) -> Self {
        Self::of(reg)
    }
}
