//! Arithmetic, logic and moves. Each function is named as its mnemonic is.
//!
//! The variables' types say what kind of arithmetic is done.

use alloc::vec;

use super::Instr;
use crate::op::Op;
use crate::operand::{Dst, Lanes, Operand, Raw, Vector};
use crate::word::{Comparison, DpasParams, Exec, MinMax, Relation};

macro_rules! constructors {
    ($($name:ident = $op:ident $([$option:expr])? ($($source:ident),+) $doc:literal;)+) => {$(
        #[doc = $doc]
        pub fn $name(exec: Exec, dst: impl Into<Dst>, $($source: impl Into<Vector>),+) -> Instr {
            let operands = vec![$($option.into(),)? dst.into().into(), $(Operand::Vector($source.into())),+];
            Instr::of(Op::$op, exec, operands)
        }
    )+};
}

constructors! {
    mov = Mov(src) "Copies, converting between types.";
    movs = Movs(src) "Copies to or from a surface or sampler variable.";
    setp = Setp(bits) "Sets a predicate variable from an integer's bits.";
    sel = Sel(if_true, if_false) "Picks by the predicate that [`Instr::when`] gives.";
    min = Fminmax[MinMax::Min](a, b) "The smaller.";
    max = Fminmax[MinMax::Max](a, b) "The larger.";
    fcvt = Fcvt(src) "Converts to or from `bf8` or `tf32`.";
    srnd = Srnd(src, random) "Narrows a float, rounding stochastically.";

    add = Add(a, b) "`a + b`.";
    add3 = Add3(a, b, c) "`a + b + c`, of integers.";
    avg = Avg(a, b) "The mean of two integers, rounded up.";
    mul = Mul(a, b) "`a * b`.";
    mulh = Mulh(a, b) "The high 32 bits of `a * b`.";
    mad = Mad(a, b, c) "`a * b + c`.";
    madw = Madw(a, b, c) "`a * b + c`, with a 64-bit result in two halves.";
    div = Div(a, b) "`a / b`.";
    divm = Divm(a, b) "`a / b`, correctly rounded.";
    modulo = Mod(a, b) "`mod`: the remainder of `a / b`.";
    inv = Inv(src) "`1 / src`.";
    sqrt = Sqrt(src) "The square root.";
    sqrtm = Sqrtm(src) "The square root, correctly rounded.";
    rsqrt = Rsqrt(src) "One over the square root.";
    exp = Exp(src) "Two to the power.";
    log = Log(src) "The logarithm to base two.";
    pow = Pow(base, exponent) "The power.";
    sin = Sin(src) "The sine.";
    cos = Cos(src) "The cosine.";
    frc = Frc(src) "The fraction.";
    rndd = Rndd(src) "Rounds down.";
    rndu = Rndu(src) "Rounds up.";
    rnde = Rnde(src) "Rounds to the nearest, ties to even.";
    rndz = Rndz(src) "Rounds towards zero.";
    lrp = Lrp(weight, a, b) "`weight * a + (1 - weight) * b`.";
    dp2 = Dp2(a, b) "The dot product of two components, in each four channels.";
    dp3 = Dp3(a, b) "The dot product of three components, in each four channels.";
    dp4 = Dp4(a, b) "The dot product of each four channels.";
    dph = Dph(a, b) "The homogeneous dot product of each four channels.";
    dp4a = Dp4a(sum, a, b) "Adds the dot product of four packed bytes.";

    and = And(a, b) "`a & b`, of integers or predicates.";
    or = Or(a, b) "`a | b`, of integers or predicates.";
    xor = Xor(a, b) "`a ^ b`, of integers or predicates.";
    not = Not(src) "The complement of an integer or a predicate.";
    shl = Shl(src, count) "Shifts left.";
    shr = Shr(src, count) "Shifts right, filling with zeros.";
    asr = Asr(src, count) "Shifts right, filling with the sign.";
    rol = Rol(src, count) "Rotates left.";
    ror = Ror(src, count) "Rotates right.";
    lzd = Lzd(src) "Counts the leading zeros.";
    cbit = Cbit(src) "Counts the set bits.";
    fbl = Fbl(src) "Finds the first set bit from the low end.";
    fbh = Fbh(src) "Finds the first significant bit from the high end.";
    bfrev = Bfrev(src) "Reverses the bits.";
    bfe = Bfe(width, offset, src) "Extracts a bit field.";
    bfi = Bfi(width, offset, field, src) "Inserts a bit field.";
}

/// Compares, into a predicate variable or as all ones or zeros into a general one.
pub fn cmp(
    relation: Relation,
    exec: Exec,
    dst: impl Into<Dst>,
    a: impl Into<Vector>,
    b: impl Into<Vector>,
) -> Instr {
    let comparison = Comparison::new().with_relation(relation);
    Instr::of(
        Op::Cmp,
        exec,
        vec![comparison.into(), dst.into().into(), a.into().into(), b.into().into()],
    )
}

/// `a + b`, with the carry in a second destination.
pub fn addc(
    exec: Exec,
    dst: impl Into<Dst>,
    carry: impl Into<Dst>,
    a: impl Into<Vector>,
    b: impl Into<Vector>,
) -> Instr {
    Instr::of(
        Op::Addc,
        exec,
        vec![dst.into().into(), carry.into().into(), a.into().into(), b.into().into()],
    )
}

/// `a - b`, with the borrow in a second destination.
pub fn subb(
    exec: Exec,
    dst: impl Into<Dst>,
    borrow: impl Into<Dst>,
    a: impl Into<Vector>,
    b: impl Into<Vector>,
) -> Instr {
    Instr { op: Op::Subb, ..addc(exec, dst, borrow, a, b) }
}

/// Any bitwise function of three sources, given by its truth table.
pub fn bfn(table: u8, exec: Exec, dst: impl Into<Dst>, sources: [Vector; 3]) -> Instr {
    let [a, b, c] = sources.map(Operand::Vector);
    Instr::of(Op::Bfn, exec, vec![dst.into().into(), a, b, c, u32::from(table).into()])
}

/// Sets an address variable to an address plus some bytes. A base that is no address variable
/// stands for its own address.
pub fn addr_add(
    exec: Exec,
    dst: impl Into<Dst>,
    base: impl Into<Lanes>,
    bytes: impl Into<Vector>,
) -> Instr {
    let instr = Instr::new(Op::AddrAdd).with_exec(exec).known("dst", dst.into());
    instr.known("src0", base.into()).known("src1", bytes.into())
}

/// Adds a matrix product to `sum`.
pub fn dpas(
    params: DpasParams,
    exec: Exec,
    dst: impl Into<Raw>,
    sum: impl Into<Raw>,
    weights: impl Into<Raw>,
    activations: impl Into<Lanes>,
) -> Instr {
    let [dst, sum, weights] = [dst.into(), sum.into(), weights.into()].map(Operand::Raw);
    Instr::of(Op::Dpas, exec, vec![dst, sum, weights, activations.into().into(), params.into()])
}
