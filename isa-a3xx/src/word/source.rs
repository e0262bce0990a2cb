//! The source operands of categories 1 to 4.

use gpu_instr::{gpu_instr, i10, i11, u1, u2, u3, u10, u20, u21};

use super::{Flut, Reg11, Reg12};

/// A move's source. The move's `src_im`, `src_c` and `src_type` pick the member.
#[gpu_instr(bits = 32)]
pub union Cat1Src {
    /// A register or constant.
    pub reg: Cat1Reg,
    /// A register or constant relative to `a0.x`.
    pub rel: Cat1Rel,
    /// An integer immediate.
    pub iim_val: i32,
    /// An `f32` immediate.
    pub fim_val: f32,
    /// An `f16` or `s16` immediate.
    pub half: Cat1Half,
}

/// A move from a register or constant.
#[gpu_instr(bits = 32)]
pub struct Cat1Reg {
    /// The register or constant.
    #[bits(11)]
    pub src: Reg11,
    /// With its lowest bit set, a register would be relative.
    #[must_be(0)]
    _pad: u21,
}

/// A move from a register or constant relative to `a0.x`.
#[gpu_instr(bits = 32)]
pub struct Cat1Rel {
    /// What is added to `a0.x`, in components.
    pub off: i10,
    /// It is a constant.
    pub src_rel_c: bool,
    /// It is relative.
    pub src_rel: bool,
    _unknown: u20,
}

/// A move from an `f16` or `s16` immediate.
#[gpu_instr(bits = 32)]
pub struct Cat1Half {
    /// The value's bits.
    pub him_val: u16,
    _high: u16,
}

/// A source of category 2 or 4.
#[gpu_instr(bits = 16, tagged)]
pub union Src {
    /// A register.
    pub gpr: SrcGpr,
    /// A register or constant relative to `a0.x`.
    #[doc(alias("rel1", "rel2"))]
    pub rel: SrcRel,
    /// A constant.
    #[doc(alias("c1", "c2"))]
    pub c: SrcConst,
    /// An integer immediate.
    #[doc(alias("src1_im", "src2_im", "src_im"))]
    pub im: SrcImm,
    /// A float from the table.
    pub flut: SrcFlut,
    /// `(neg)`.
    #[at(14)]
    #[doc(alias("src1_neg", "src2_neg", "src_neg"))]
    pub neg: bool,
    /// `(abs)`.
    #[at(15)]
    #[doc(alias("src1_abs", "src2_abs", "src_abs"))]
    pub abs: bool,
}

/// Declares a member of [`Src`]: its own 14 bits, then the modifiers.
macro_rules! src_member {
    ($(#[$($attribute:tt)*])* $name:ident { $($fields:tt)* }) => {
        $(#[$($attribute)*])*
        #[gpu_instr(bits = 16)]
        pub struct $name {
            $($fields)*
            /// `(neg)`.
            pub neg: bool,
            /// `(abs)`.
            pub abs: bool,
        }
    };
}

src_member! {
    /// A register source.
    SrcGpr {
        /// The register.
        #[bits(11)]
        #[doc(alias("src1", "src2"))]
        pub src: Reg11,
        #[tag(0)]
        #[doc(alias("must_be_zero1", "must_be_zero2"))]
        _must_be_zero: u2,
        #[tag(0)]
        #[doc(alias("src1_im", "src2_im"))]
        _src_im: u1,
    }
}

src_member! {
    /// A source relative to `a0.x`.
    #[doc(alias("rel1", "rel2"))]
    SrcRel {
        /// What is added to `a0.x`, in components.
        #[doc(alias("src1", "src2"))]
        pub src: i10,
        /// It is a constant.
        #[doc(alias("src1_c", "src2_c"))]
        pub src_c: bool,
        #[tag(1)]
        #[doc(alias("src1_rel", "src2_rel"))]
        _src_rel: u1,
        #[tag(0)]
        _must_be_zero: u1,
        #[tag(0)]
        _src_im: u1,
    }
}

src_member! {
    /// A constant source.
    #[doc(alias("c1", "c2"))]
    SrcConst {
        /// The constant.
        #[bits(12)]
        #[doc(alias("src1", "src2"))]
        pub src: Reg12,
        #[tag(1)]
        #[doc(alias("src1_c", "src2_c"))]
        _src_c: u1,
        _dummy: u1,
    }
}

src_member! {
    /// An integer immediate source.
    SrcImm {
        /// The value.
        #[doc(alias("src1", "src2", "iim_val"))]
        pub src: i11,
        #[tag(0)]
        _must_be_zero: u2,
        #[tag(1)]
        _src_im: u1,
    }
}

src_member! {
    /// A float immediate source.
    SrcFlut {
        /// The table's entry.
        pub entry: Result<Flut, u10>,
        /// It is a half float.
        pub half: bool,
        #[tag(5)]
        _form: u3,
    }
}

/// The first or third source of category 3.
#[gpu_instr(bits = 13, tagged)]
pub union Cat3Src {
    /// A register.
    pub gpr: Cat3Gpr,
    /// A register or constant relative to `a0.x`.
    #[doc(alias("rel1", "rel2"))]
    pub rel: Cat3Rel,
    /// A constant.
    #[doc(alias("c1", "c2"))]
    pub c: Cat3Const,
}

/// A register source of category 3.
#[gpu_instr(bits = 13)]
pub struct Cat3Gpr {
    /// The register.
    #[bits(11)]
    #[doc(alias("src1", "src3"))]
    pub src: Reg11,
    #[tag(0)]
    #[doc(alias("must_be_zero1", "must_be_zero2"))]
    _must_be_zero: u2,
}

/// A source of category 3 relative to `a0.x`.
#[gpu_instr(bits = 13)]
#[doc(alias("rel1", "rel2"))]
pub struct Cat3Rel {
    /// What is added to `a0.x`, in components.
    #[doc(alias("src1", "src3"))]
    pub src: i10,
    /// It is a constant.
    #[doc(alias("src1_c", "src3_c"))]
    pub src_c: bool,
    #[tag(1)]
    #[doc(alias("src1_rel", "src3_rel"))]
    _src_rel: u1,
    #[tag(0)]
    _must_be_zero: u1,
}

/// A constant source of category 3.
#[gpu_instr(bits = 13)]
#[doc(alias("c1", "c2"))]
pub struct Cat3Const {
    /// The constant.
    #[bits(12)]
    #[doc(alias("src1", "src3"))]
    pub src: Reg12,
    #[tag(1)]
    #[doc(alias("src1_c", "src3_c"))]
    _src_c: u1,
}
