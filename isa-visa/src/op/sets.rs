//! The sets in which the table states what an operand may be.

use core::fmt;

use crate::word::{ExecSize, OperandClass, Type};

macro_rules! set {
    ($(#[$doc:meta])* $set:ident of $member:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $set(u16);

        impl $set {
            /// Everything.
            pub const ANY: Self = Self::of($member::ALL);

            /// The set of these members.
            pub const fn of(members: &[$member]) -> Self {
                match members {
                    [] => Self(0),
                    [first, rest @ ..] => Self(1 << *first as u16).or(Self::of(rest)),
                }
            }

            /// The union.
            #[must_use]
            pub const fn or(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// Whether this is a member.
            pub const fn contains(self, member: $member) -> bool {
                self.0 & (1 << member as u16) != 0
            }

            /// The members.
            pub fn iter(self) -> impl Iterator<Item = $member> {
                $member::ALL.iter().copied().filter(move |member| self.contains(*member))
            }
        }

        impl fmt::Display for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&isa_common::alternatives(self.iter()))
            }
        }
    };
}

set! {
    /// A set of types.
    Types of Type
}
set! {
    /// A set of operand classes.
    Classes of OperandClass
}
set! {
    /// A set of execution sizes.
    Sizes of ExecSize
}

impl Types {
    /// `ub` and `b`.
    pub const BYTE: Self = Self::of(&[Type::Ub, Type::B]);
    /// `uw` and `w`.
    pub const WORD: Self = Self::of(&[Type::Uw, Type::W]);
    /// `ud` and `d`.
    pub const DWORD: Self = Self::of(&[Type::Ud, Type::D]);
    /// `uq` and `q`.
    pub const QWORD: Self = Self::of(&[Type::Uq, Type::Q]);
    /// The integers of up to 32 bits.
    pub const NARROW_INTEGER: Self = Self::BYTE.or(Self::WORD).or(Self::DWORD);
    /// Every integer.
    #[doc(alias = "TYPE_INTEGER")]
    pub const INTEGER: Self = Self::NARROW_INTEGER.or(Self::QWORD);
    /// Every float.
    #[doc(alias = "TYPE_FLOAT_ALL")]
    pub const FLOAT: Self = Self::of(&[Type::F, Type::Df, Type::Hf, Type::Bf]);
    /// Every type that a variable can have.
    pub const NUMBER: Self = Self::INTEGER.or(Self::FLOAT);
}

impl Classes {
    /// General variables alone.
    pub const GENERAL: Self = Self::of(&[OperandClass::General]);
    /// What most instructions can write.
    #[doc(alias = "OPND_VECTOR_DST_G_I")]
    pub const DESTINATION: Self = Self::of(&[OperandClass::General, OperandClass::Indirect]);
    /// What most instructions can read.
    #[doc(alias = "OPND_VECTOR_SRC_G_I_IMM")]
    pub const SOURCE: Self = Self::DESTINATION.or(Self::of(&[OperandClass::Immediate]));
    /// General variables and immediates.
    pub const DIRECT: Self = Self::of(&[OperandClass::General, OperandClass::Immediate]);
}
