//! A function for each instruction, named as its mnemonic is.

use super::{Address, Binding, OperandError};
use crate::op::{Cat0Opc, Cat2Opc, Cat3Opc, Cat4Opc, Cat5Opc, Cat6Opc, Opc};
use crate::operand::{A0, Operand, Register, Slot};
use crate::word::{Cat0, Cat1, Cat2, Cat3, Cat4, Cat5, Cat6, Cond, Type, WriteMask};

/// `nop`.
pub const fn nop() -> Cat0 {
    Cat0::new().with_opc(Cat0Opc::Nop)
}

/// `end`.
pub const fn end() -> Cat0 {
    Cat0::new().with_opc(Cat0Opc::End)
}

/// `ret`.
pub const fn ret() -> Cat0 {
    Cat0::new().with_opc(Cat0Opc::Ret)
}

/// `kill`: discards the fragment if the predicate (`P0`, `-P0`) holds.
///
/// # Errors
/// The predicate is no component of `p0`.
pub fn kill(predicate: impl Into<Operand>) -> Result<Cat0, OperandError> {
    Cat0::build(Cat0Opc::Kill, Some(predicate.into()))
}

/// `mov`. Unlike other instructions it takes any immediate, and a relative destination.
///
/// # Errors
/// As [`Cat1::build`].
pub fn mov(
    r#type: Type,
    dst: impl Into<Operand>,
    src: impl Into<Operand>,
) -> Result<Cat1, OperandError> {
    cov(r#type, r#type, dst, src)
}

/// `cov`: a move that converts.
///
/// # Errors
/// As [`Cat1::build`].
pub fn cov(
    from: Type,
    to: Type,
    dst: impl Into<Operand>,
    src: impl Into<Operand>,
) -> Result<Cat1, OperandError> {
    Cat1::build(from, to, dst.into(), src.into())
}

/// `mova`: sets `a0.x` from a half register or an integer.
///
/// # Errors
/// As [`Cat1::build`].
pub fn mova(src: impl Into<Operand>) -> Result<Cat1, OperandError> {
    mov(Type::S16, A0, src)
}

/// `sam`: samples a texture at the coordinates that start at `coordinates`.
///
/// # Errors
/// As [`Cat5::build`], which makes the other texture instructions.
pub fn sam(
    r#type: Type,
    wrmask: WriteMask,
    dst: Register,
    coordinates: Register,
    binding: Binding,
) -> Result<Cat5, OperandError> {
    Cat5::build(Cat5Opc::Sam, r#type, wrmask, dst.into(), [Some(coordinates.into()), None], binding)
}

/// As [`Cat2::build`], but an immediate has to be of the opcode's type.
#[inline]
fn alu(
    opc: Cat2Opc,
    cond: Option<Cond>,
    dst: Register,
    src1: Operand,
    src2: Option<Operand>,
) -> Result<Cat2, OperandError> {
    let typed = |slot, source| Opc::Cat2(opc).typed(slot, source);
    let src2 = src2.map(|source| typed(Slot::Src2, source)).transpose()?;
    Cat2::build(opc, cond, dst.into(), typed(Slot::Src1, src1)?, src2)
}

/// Declares functions that differ only in their opcode, which the body knows as `$opc`.
macro_rules! functions {
    ($opc:ident: $table:ident, $parameters:tt -> $word:ident $body:block $($name:ident $variant:ident,)+) => {$(
        #[doc = concat!("[`", stringify!($table), "::", stringify!($variant), "`].\n\n# Errors")]
        #[doc = concat!("As [`", stringify!($word), "::build`].")]
        pub fn $name $parameters -> Result<$word, OperandError> {
            let $opc = $table::$variant;
            $body
        }
    )+};
}

functions! {
    opc: Cat2Opc, (dst: Register, src: impl Into<Operand>) -> Cat2 {
        alu(opc, None, dst, src.into(), None)
    }
    sign_f SignF, absneg_f AbsnegF, floor_f FloorF, ceil_f CeilF, rndne_f RndneF, rndaz_f RndazF,
    trunc_f TruncF, absneg_s AbsnegS, not_b NotB, bfrev_b BfrevB, clz_s ClzS, clz_b ClzB,
    setrm Setrm, cbits_b CbitsB,
}

functions! {
    opc: Cat2Opc, (dst: Register, src1: impl Into<Operand>, src2: impl Into<Operand>) -> Cat2 {
        alu(opc, None, dst, src1.into(), Some(src2.into()))
    }
    add_f AddF, min_f MinF, max_f MaxF, mul_f MulF, add_u AddU, add_s AddS, sub_u SubU, sub_s SubS,
    min_u MinU, min_s MinS, max_u MaxU, max_s MaxS, and_b AndB, or_b OrB, xor_b XorB, mul_u MulU,
    mul_s MulS, mull_u MullU, shl_b ShlB, shr_b ShrB, ashr_b AshrB, bary_f BaryF, mgen_b MgenB,
    getbit_b GetbitB, shb Shb, msad Msad,
}

functions! {
    opc: Cat2Opc,
    (cond: Cond, dst: Register, src1: impl Into<Operand>, src2: impl Into<Operand>) -> Cat2 {
        alu(opc, Some(cond), dst, src1.into(), Some(src2.into()))
    }
    cmps_f CmpsF, cmpv_f CmpvF, cmps_u CmpsU, cmps_s CmpsS, cmpv_u CmpvU, cmpv_s CmpvS,
}

functions! {
    opc: Cat3Opc,
    (dst: Register, a: impl Into<Operand>, b: impl Into<Operand>, c: impl Into<Operand>) -> Cat3 {
        Cat3::build(opc, dst.into(), [a.into(), b.into(), c.into()])
    }
    mad_u16 MadU16, madsh_u16 MadshU16, mad_s16 MadS16, madsh_m16 MadshM16, mad_u24 MadU24,
    mad_s24 MadS24, mad_f16 MadF16, mad_f32 MadF32, sel_b16 SelB16, sel_b32 SelB32, sel_s16 SelS16,
    sel_s32 SelS32, sel_f16 SelF16, sel_f32 SelF32, sad_s16 SadS16, sad_s32 SadS32,
}

functions! {
    opc: Cat4Opc, (dst: Register, src: impl Into<Operand>) -> Cat4 {
        Cat4::build(opc, dst.into(), src.into())
    }
    rcp Rcp, rsq Rsq, log2 Log2, exp2 Exp2, sin Sin, cos Cos, sqrt Sqrt,
}

functions! {
    opc: Cat6Opc, (r#type: Type, dst: Register, address: impl Into<Address>, count: u8) -> Cat6 {
        Cat6::build(opc, r#type, address.into(), Some(dst.into()), count)
    }
    ldg Ldg, ldl Ldl, ldp Ldp, ldlw Ldlw,
}

functions! {
    opc: Cat6Opc, (r#type: Type, address: impl Into<Address>, src: Register, count: u8) -> Cat6 {
        Cat6::build(opc, r#type, address.into(), Some(src.into()), count)
    }
    stg Stg, stl Stl, stp Stp, stlw Stlw,
}
