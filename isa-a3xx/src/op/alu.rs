//! Categories 2 to 4.

use gpu_instr::gpu_instr;
use isa_common::table;

/// What an ALU opcode takes its sources to be, which decides what `(neg)` and `(abs)` do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// Floats: both modifiers work.
    Float,
    /// Integers: neither modifier is known to work.
    Integer,
    /// Signed integers for which both modifiers work.
    Signed,
    /// Bits: `(neg)` inverts them.
    Bits,
}

/// The properties of a category 2 opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AluInfo {
    /// 1 or 2.
    pub sources: u8,
    /// What the sources are.
    pub domain: Domain,
    /// It takes a condition.
    pub compares: bool,
}

const fn unary(domain: Domain) -> AluInfo {
    AluInfo { sources: 1, domain, compares: false }
}

const fn binary(domain: Domain) -> AluInfo {
    AluInfo { sources: 2, domain, compares: false }
}

const fn compare(domain: Domain) -> AluInfo {
    AluInfo { sources: 2, domain, compares: true }
}

use Domain::{Bits, Float, Integer, Signed};

table! {
    /// Category 2: arithmetic with one or two sources.
    #[gpu_instr(bits = 6)]
    #[doc(alias = "opc_t")]
    pub enum Cat2Opc: AluInfo {
        AddF = 0, "add.f", binary(Float);
        MinF = 1, "min.f", binary(Float);
        MaxF = 2, "max.f", binary(Float);
        MulF = 3, "mul.f", binary(Float);
        SignF = 4, "sign.f", unary(Float);
        CmpsF = 5, "cmps.f", compare(Float);
        AbsnegF = 6, "absneg.f", unary(Float);
        CmpvF = 7, "cmpv.f", compare(Float);
        FloorF = 9, "floor.f", unary(Float);
        CeilF = 10, "ceil.f", unary(Float);
        RndneF = 11, "rndne.f", unary(Float);
        RndazF = 12, "rndaz.f", unary(Float);
        TruncF = 13, "trunc.f", unary(Float);
        AddU = 16, "add.u", binary(Integer);
        AddS = 17, "add.s", binary(Integer);
        SubU = 18, "sub.u", binary(Integer);
        SubS = 19, "sub.s", binary(Integer);
        CmpsU = 20, "cmps.u", compare(Integer);
        CmpsS = 21, "cmps.s", compare(Integer);
        MinU = 22, "min.u", binary(Integer);
        MinS = 23, "min.s", binary(Integer);
        MaxU = 24, "max.u", binary(Integer);
        MaxS = 25, "max.s", binary(Integer);
        AbsnegS = 26, "absneg.s", unary(Signed);
        AndB = 28, "and.b", binary(Bits);
        OrB = 29, "or.b", binary(Bits);
        NotB = 30, "not.b", unary(Bits);
        XorB = 31, "xor.b", binary(Bits);
        CmpvU = 33, "cmpv.u", compare(Integer);
        CmpvS = 34, "cmpv.s", compare(Integer);
        MulU = 48, "mul.u24", binary(Integer);
        MulS = 49, "mul.s24", binary(Integer);
        MullU = 50, "mull.u", binary(Integer);
        BfrevB = 51, "bfrev.b", unary(Bits);
        ClzS = 52, "clz.s", unary(Integer);
        ClzB = 53, "clz.b", unary(Bits);
        ShlB = 54, "shl.b", binary(Bits);
        ShrB = 55, "shr.b", binary(Bits);
        AshrB = 56, "ashr.b", binary(Bits);
        BaryF = 57, "bary.f", binary(Float);
        MgenB = 58, "mgen.b", binary(Bits);
        GetbitB = 59, "getbit.b", binary(Bits);
        Setrm = 60, "setrm", unary(Integer);
        CbitsB = 61, "cbits.b", unary(Bits);
        Shb = 62, "shb", binary(Integer);
        Msad = 63, "msad", binary(Integer);
    }
}

/// The properties of a category 3 opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alu3Info {
    /// Its sources are full registers, not half ones.
    pub full: bool,
    /// What the sources are.
    pub domain: Domain,
    /// It is a multiply-add, which reads its third source two cycles late.
    pub is_mad: bool,
}

const FULL: bool = true;
const HALF: bool = false;

const fn mad(full: bool, domain: Domain) -> Alu3Info {
    Alu3Info { full, domain, is_mad: true }
}

const fn ternary(full: bool, domain: Domain) -> Alu3Info {
    Alu3Info { full, domain, is_mad: false }
}

table! {
    /// Category 3: arithmetic with three sources.
    #[gpu_instr(bits = 4)]
    #[doc(alias = "opc_t")]
    pub enum Cat3Opc: Alu3Info {
        MadU16 = 0, "mad.u16", mad(HALF, Integer);
        MadshU16 = 1, "madsh.u16", mad(FULL, Integer);
        MadS16 = 2, "mad.s16", mad(HALF, Integer);
        MadshM16 = 3, "madsh.m16", mad(FULL, Integer);
        MadU24 = 4, "mad.u24", mad(FULL, Integer);
        MadS24 = 5, "mad.s24", mad(FULL, Integer);
        MadF16 = 6, "mad.f16", mad(HALF, Float);
        MadF32 = 7, "mad.f32", mad(FULL, Float);
        SelB16 = 8, "sel.b16", ternary(HALF, Integer);
        SelB32 = 9, "sel.b32", ternary(FULL, Integer);
        SelS16 = 10, "sel.s16", ternary(HALF, Integer);
        SelS32 = 11, "sel.s32", ternary(FULL, Integer);
        SelF16 = 12, "sel.f16", ternary(HALF, Float);
        SelF32 = 13, "sel.f32", ternary(FULL, Float);
        SadS16 = 14, "sad.s16", ternary(HALF, Integer);
        SadS32 = 15, "sad.s32", ternary(HALF, Integer);
    }
}

table! {
    /// Category 4: the special function unit.
    #[gpu_instr(bits = 6)]
    #[doc(alias = "opc_t")]
    pub enum Cat4Opc {
        Rcp = 0, "rcp";
        Rsq = 1, "rsq";
        Log2 = 2, "log2";
        Exp2 = 3, "exp2";
        Sin = 4, "sin";
        Cos = 5, "cos";
        Sqrt = 6, "sqrt";
    }
}
