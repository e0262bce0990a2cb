//! Inline constants, which are scattered over an instruction's two words.

use gpu_instr::{gpu_instr, u1, u2, u3, u5, u7, u12, u14, u23};

use super::{ScalarInstr, VectorInstr};

/// A [`VectorInstr`] whose second source is an inline constant.
#[gpu_instr(bits = 64)]
pub struct VectorInline {
    _src1_reg: u5,
    bits_11_15: u5,
    _out_reg: u5,
    /// The constant is in use.
    pub src2_imm: bool,
    _op_mode_src1: u23,
    _src2_mod: u2,
    #[at(41)]
    bits_8_10: u3,
    bits_0_7: u8,
    _output: u12,
    /// A half float, or an integer that is sign-extended.
    #[join(bits_0_7, bits_8_10, bits_11_15)]
    pub value: u16,
}

/// A [`ScalarInstr`] whose second source is an inline constant.
#[gpu_instr(bits = 48)]
pub struct ScalarInline {
    _src1_reg: u5,
    bits_11_15: u5,
    _out_reg: u5,
    /// The constant is in use.
    pub src2_imm: bool,
    _op_src1: u14,
    #[at(30)]
    bits_9_10: u2,
    bit_8: u1,
    bits_5_7: u3,
    bits_0_4: u5,
    _output: u7,
    /// A half float, or an integer that is sign-extended.
    #[join(bits_0_4, bits_5_7, bit_8, bits_9_10, bits_11_15)]
    pub value: u16,
}

macro_rules! inline_accessors {
    ($instr:ident, $view:ident) => {
        impl $instr {
            /// The inline constant, if the second source is one.
            #[inline]
            pub const fn inline(self) -> Option<u16> {
                let view = $view::from_bits(self.to_bits());
                if view.src2_imm() { Some(view.value()) } else { None }
            }

            /// Makes the second source an inline constant.
            #[inline]
            #[must_use]
            pub const fn with_inline(self, value: u16) -> Self {
                let view = $view::from_bits(self.to_bits());
                Self::from_bits(view.with_src2_imm(true).with_value(value).to_bits())
            }
        }
    };
}

inline_accessors!(VectorInstr, VectorInline);
inline_accessors!(ScalarInstr, ScalarInline);
