//! The packed bytes of vISA, and the enums that its one-byte fields hold.
//!
//! An instruction has no fixed width: it is a run of these words, plain numbers and operands, in
//! the order of its [`Form`](crate::op::Form).

/// Declares an enum that a field holds and the text spells.
macro_rules! choices {
    ($(
        $(#[$($attribute:tt)*])*
        $enum:ident: $bits:tt {
            $($(#[$($row:tt)*])* $variant:ident = $code:literal, $name:literal;)+
        }
    )+) => {$(
        isa_common::table! {
            $(#[$($attribute)*])*
            #[gpu_instr::gpu_instr(bits = $bits)]
            pub enum $enum {
                $($(#[$($row)*])* $variant = $code, $name;)+
            }
        }

        impl $enum {
            /// Each number with its spelling.
            pub const CHOICES: &'static [(u32, &'static str)] = &[$(($code, $name)),+];

            /// The variant that a field's number stands for.
            pub const fn from_code(code: u32) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl From<$enum> for crate::operand::Operand {
            fn from(choice: $enum) -> Self {
                Self::Field(choice as u32)
            }
        }
    )+};
}

mod common;
mod lsc;
mod message;

use gpu_instr::Layout;

pub use self::common::*;
pub use self::lsc::*;
pub use self::message::*;
use crate::operand::Operand;

macro_rules! words {
    (others: $($other:ident)+; fields: $($field:ident)+) => {
        /// Every word type's layout.
        pub const LAYOUTS: &[&Layout] = &[$($other::LAYOUT,)+ $($field::LAYOUT,)+];

        $(impl From<$field> for Operand {
            fn from(word: $field) -> Self {
                Self::Field(word.to_bits().into())
            }
        })+
    };
}

words! {
    others: Exec Predicate OperandTag Region TypeAlign InputKind ElementCount NarrowSamplerOp
        LscCacheBits SendDescriptor;
    fields: Comparison Lifetime ChannelMask SampleMode UnormMode SamplerOp Atomic OwordBlock
        FenceMask SendModifiers RenderTargetMode ConvolveMode HdcConvolveMode DpasParams
}
