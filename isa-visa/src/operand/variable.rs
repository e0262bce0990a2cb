//! The numbers by which a routine knows its variables.

use core::ops::Not;

use super::Raw;
use crate::word::{PredControl, Predicate, StateClass, Type};

/// A general variable: an array of elements that the finalizer places in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

/// An address variable, for indirect operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Addr(pub u16);

/// A surface variable, which holds the binding table index of a buffer or an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface(pub u8);

/// A sampler variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler(pub u8);

/// Something that an instruction reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// A general variable. [`Routine::base`](crate::program::Routine::base) sees through aliases.
    General(Var),
    /// An address variable.
    Address(Addr),
    /// Whichever variables an address variable points into.
    Indirect(Addr),
    /// The predicate variable with this number.
    Predicate(u16),
    /// The surface variable with this number, not the memory behind it.
    Surface(u16),
    /// The sampler variable with this number.
    Sampler(u16),
}

impl Storage {
    /// The letter and the number by which a listing knows it, as in `P3`.
    pub(crate) fn number(self) -> (&'static str, u32) {
        match self {
            Self::General(Var(id)) => ("V", id),
            Self::Address(Addr(id)) | Self::Indirect(Addr(id)) => ("A", id.into()),
            Self::Predicate(id) => ("P", id.into()),
            Self::Surface(id) => ("T", id.into()),
            Self::Sampler(id) => ("S", id.into()),
        }
    }
}

/// A variable that every routine has.
pub(crate) struct Predefined {
    pub name: &'static str,
    pub ty: Type,
    /// The bytes at which a destination may start.
    pub writable: core::ops::Range<u32>,
}

macro_rules! predefined {
    ($($id:literal $constant:ident $name:literal $ty:ident $writable:expr, $doc:literal;)+) => {
        pub(crate) static PREDEFINED: &[Predefined] =
            &[$(Predefined { name: $name, ty: Type::$ty, writable: $writable }),+];

        impl Var {$(
            #[doc = concat!("`", $name, "`: ", $doc)]
            pub const $constant: Self = Self($id);
        )+}
    };
}

const READ_ONLY: core::ops::Range<u32> = 0..0;
const WRITABLE: core::ops::Range<u32> = 0..u32::MAX;

predefined! {
    0 NULL "%null" Ud WRITABLE, "no operand.";
    1 THREAD_X "%thread_x" Uw READ_ONLY, "the thread's column in a media walk.";
    2 THREAD_Y "%thread_y" Uw READ_ONLY, "the thread's row in a media walk.";
    3 GROUP_ID_X "%group_id_x" Ud READ_ONLY, "the thread group's first coordinate.";
    4 GROUP_ID_Y "%group_id_y" Ud READ_ONLY, "the thread group's second coordinate.";
    5 GROUP_ID_Z "%group_id_z" Ud READ_ONLY, "the thread group's third coordinate.";
    6 TSC "%tsc" Ud 16..17, "the time stamp.";
    7 R0 "%r0" Ud READ_ONLY, "the thread's header.";
    8 ARG "%arg" Ud WRITABLE, "a function's arguments.";
    9 RETVAL "%retval" Ud WRITABLE, "a function's result.";
    10 SP "%sp" Uq WRITABLE, "the stack pointer.";
    11 FP "%fp" Uq WRITABLE, "the frame pointer.";
    12 HW_ID "%hw_id" Ud READ_ONLY, "the hardware thread's number.";
    13 SR0 "%sr0" Ud 8..13, "the state register.";
    14 CR0 "%cr0" Ud WRITABLE, "the control register.";
    15 CE0 "%ce0" Ud READ_ONLY, "the enabled channels.";
    16 DBG0 "%dbg0" Ud WRITABLE, "the debug register.";
    17 COLOR "%color" Uw READ_ONLY, "the thread's colour in a media walk.";
    18 IMPL_ARG_BUF_PTR "%impl_arg_buf_ptr" Uq WRITABLE, "the address of the implicit arguments.";
    19 LOCAL_ID_BUF_PTR "%local_id_buf_ptr" Uq WRITABLE, "the address of the local ids.";
    20 MSG0 "%msg0" Ud READ_ONLY, "the message control register.";
}

pub(crate) static PREDEFINED_SURFACES: [&str; Surface::FIRST.0 as usize] =
    ["%slm", "T1", "T2", "TSS", "%bss", "%scratch"];

impl Var {
    /// The first variable that a routine declares. Those below are predefined or reserved.
    pub const FIRST: Self = Self(32);

    /// The variable from a byte offset on, as a message's payload.
    pub const fn raw(self, offset: u16) -> Raw {
        Raw { var: self, offset }
    }

    pub(crate) fn predefined(self) -> Option<&'static Predefined> {
        PREDEFINED.get(self.0 as usize)
    }

    /// Its place among a routine's declarations.
    #[inline]
    pub(crate) fn index(self) -> Option<usize> {
        Some(self.0.checked_sub(Self::FIRST.0)? as usize)
    }
}

impl Surface {
    /// `%slm`: shared local memory.
    pub const SLM: Self = Self(0);
    /// `%bss`: a bindless surface.
    pub const BINDLESS: Self = Self(4);
    /// `%scratch`: stateless memory.
    pub const SCRATCH: Self = Self(5);
    /// The first surface that a routine declares.
    pub const FIRST: Self = Self(6);
    /// The size of an element of a surface or sampler variable.
    pub(crate) const ELEMENT_BYTES: u32 = 4;
}

impl Sampler {
    /// `S31`: a bindless sampler, which every routine has.
    pub const BINDLESS: Self = Self(31);
}

impl StateClass {
    pub(crate) const fn storage(self, id: u16) -> Storage {
        match self {
            Self::Surface => Storage::Surface(id),
            Self::Sampler => Storage::Sampler(id),
        }
    }
}

impl Predicate {
    /// No predicate.
    pub const NONE: Self = Self::new();

    /// True for every channel if any of its bits is set.
    #[must_use]
    pub const fn any(self) -> Self {
        self.with_control(PredControl::Any)
    }

    /// True for every channel if all of its bits are set.
    #[must_use]
    pub const fn all(self) -> Self {
        self.with_control(PredControl::All)
    }
}

impl Not for Predicate {
    type Output = Self;

    fn not(self) -> Self {
        self.with_inverse(!self.inverse())
    }
}

impl From<Var> for Storage {
    fn from(var: Var) -> Self {
        Self::General(var)
    }
}

impl From<Predicate> for Storage {
    fn from(predicate: Predicate) -> Self {
        Self::Predicate(predicate.id().get())
    }
}

impl From<Surface> for Storage {
    fn from(surface: Surface) -> Self {
        Self::Surface(surface.0.into())
    }
}

impl From<Sampler> for Storage {
    fn from(sampler: Sampler) -> Self {
        Self::Sampler(sampler.0.into())
    }
}
