//! Arithmetic, logic and moves.

use super::*;
use crate::word::OperandClass::{Address, Predicate, State};

const ALU: &str = "{}{dst:sat} {exec} {dst..}";

const NUMBER: Types = Types::NUMBER;
const FACTOR: Types = NARROW.or(Types::FLOAT);
const F_HF: Types = F.or(HF);
const F_DF: Types = F.or(DF);
const IEEE: Types = F_HF.or(DF);
const WORD_DWORD: Types = WORD.or(DWORD);
const ROTATABLE: Types = WORD_DWORD.or(Types::QWORD);
const CONVERTIBLE: Types = BYTE.or(UD).or(F_HF);
const BFLOAT_OR_F: Types = F_HF.or(UW);
const ACCUMULATOR: Types = DWORD_OR_F.or(HF).or(WORD).or(Types::of(&[Type::Bf]));

const EXEC_FROM_4: Slot = exec(&[ExecSize::S4, ExecSize::S8, ExecSize::S16, ExecSize::S32]);
const BITS_DST: Slot = out(INTEGER).also(Predicate);
const SAD_DST: Slot = out(WORD).sat().with(Rules::STRIDE_2);

const fn out(types: Types) -> Slot {
    dst(types).strict()
}

const fn src0(types: Types) -> Slot {
    src("src0", types)
}

const fn src1(types: Types) -> Slot {
    src("src1", types)
}

const fn src2(types: Types) -> Slot {
    src("src2", types)
}

const fn dense(slot: Slot) -> Slot {
    slot.with(Rules::STRIDE_1)
}

forms! {
    ADD = ALU, [EXEC, PRED, out(NUMBER).sat(), src0(NUMBER), src1(NUMBER)];
    AVG = ALU, [EXEC, PRED, out(NARROW).sat(), src0(NARROW), src1(NARROW)];
    DIV = ALU, [EXEC, PRED, out(INTEGER.or(IEEE)).with(Rules::SATURATE_FLOAT),
        src0(NARROW.or(IEEE)).strict(), src1(NARROW.or(IEEE)).strict()];
    DOT = ALU, [EXEC_FROM_4, PRED, dense(out(F).sat()), dense(src0(F)), dense(src1(F))];
    MATH = ALU, [EXEC, PRED, out(F_HF).sat(), src0(F_HF)];
    ROOT = ALU, [EXEC, PRED, out(IEEE).sat(), src0(IEEE)];
    POW = ALU, [EXEC, PRED, out(F_HF).sat(), src0(F_HF), src1(F_HF)];
    FRC = ALU, [EXEC, PRED, out(F), src0(F)];
    ROUND = ALU, [EXEC, PRED, out(F).sat(), src0(F)];
    LINE = ALU, [EXEC_FROM_4, PRED, out(INTEGER.or(F)).sat(),
        src0(INTEGER.or(F)).only(Classes::GENERAL).with(Rules::ORIGIN), src1(INTEGER.or(F))];
    PLANE = ALU, [EXEC, PRED, out(F).sat(), src0(F).with(Rules::ORIGIN), src1(F).with(Rules::ORIGIN)];
    MAD = ALU, [EXEC, PRED, out(NUMBER).sat(), src0(NUMBER), src1(NUMBER), src2(NUMBER)];
    MUL = ALU, [EXEC, PRED, out(NUMBER).sat(), src0(FACTOR).strict(), src1(FACTOR).strict()];
    MULH = ALU, [EXEC, PRED, out(DWORD), src0(DWORD), src1(DWORD)];
    MADW = ALU, [EXEC, PRED, out(DWORD), src0(DWORD), src1(DWORD), src2(DWORD)];
    LRP = ALU, [EXEC, PRED, out(F).sat(), src0(F), src1(F), src2(F)];
    MOD = ALU, [EXEC, PRED, out(NARROW), src0(NARROW), src1(NARROW)];
    SAD2 = ALU, [EXEC, PRED, SAD_DST, src0(BYTE).strict(), src1(BYTE).strict()];
    SAD2ADD = ALU, [EXEC, PRED, SAD_DST, src0(BYTE).strict(), src1(BYTE).strict(), src2(WORD).strict()];
    LZD = ALU, [EXEC, PRED, out(UD), src0(DWORD)];
    CARRY = ALU, [EXEC, PRED, out(UD), Slot { name: "carry", ..dst(UD) }, src0(UD).strict(), src1(UD).strict()];
    SQRTM = ALU, [EXEC, PRED, out(F_DF).sat(), src0(F_DF).strict()];
    DIVM = ALU, [EXEC, PRED, out(F_DF).sat(), src0(F_DF).strict(), src1(F_DF).strict()];
    DP4A = ALU, [EXEC, PRED, out(DWORD).sat(), src0(DWORD).strict(), src1(DWORD).strict(), src2(DWORD).strict()];
    ADD3 = ALU, [EXEC, PRED, out(WORD_DWORD).sat(),
        src0(WORD_DWORD).strict(), src1(WORD_DWORD).strict(), src2(WORD_DWORD).strict()];
    ADD3O = ALU, [EXEC, PRED.written(), out(WORD_DWORD).sat(),
        src0(WORD_DWORD).strict(), src1(WORD_DWORD).strict(), src2(WORD_DWORD).strict()];
    SRND = ALU, [EXEC, out(UB.or(HF)).only(Classes::GENERAL),
        src0(F_HF).only(Classes::DIRECT).strict(), src1(F_HF).only(Classes::DIRECT).strict()];

    BITWISE = ALU, [EXEC, PRED, BITS_DST, src0(INTEGER).also(Predicate), src1(INTEGER).also(Predicate)];
    NOT = ALU, [EXEC, PRED, BITS_DST, src0(INTEGER).also(Predicate)];
    SHIFT = ALU, [EXEC, PRED, out(INTEGER).sat(), src0(INTEGER), src1(INTEGER)];
    ROTATE = ALU, [EXEC, PRED, out(ROTATABLE), src0(ROTATABLE).strict(), src1(ROTATABLE).strict()];
    CBIT = ALU, [EXEC, PRED, out(NARROW), src0(NARROW).strict()];
    FIND_BIT = ALU, [EXEC, PRED, dst(DWORD), src0(DWORD)];
    BFE = ALU, [EXEC, PRED, dst(DWORD), src0(DWORD), src1(DWORD), src2(DWORD)];
    BFI = ALU, [EXEC, PRED, dst(DWORD), src0(DWORD), src1(DWORD), src2(DWORD), src("src3", DWORD)];
    BFN = "{}.x{table}{dst:sat} {exec} {dst..src2}", [EXEC, PRED, dst(WORD_DWORD),
        src0(WORD_DWORD), src1(WORD_DWORD), src2(WORD_DWORD), whole!("table", U8, Hex)];

    MOV = ALU, [EXEC, PRED, dst(ANY).also(Address).sat(), src0(ANY).also(Predicate).also(Address)];
    SEL = ALU, [EXEC, PRED, dst(ANY).sat(), src0(ANY), src1(ANY)];
    MIN_MAX = "{which}{dst:sat} {exec} {dst..}",
        [EXEC, choice!("which", MinMax::CHOICES), dst(ANY).sat(), src0(ANY), src1(ANY)];
    SETP = ALU, [EXEC, dst(ANY).only(Classes::of(&[Predicate])), src0(INTEGER)];
    MOVS = ALU, [EXEC, dst(DWORD).only(Classes::GENERAL).also(State), src0(DWORD).also(State)];
    FCVT = ALU, [EXEC, out(CONVERTIBLE).only(Classes::GENERAL), src0(CONVERTIBLE).only(Classes::GENERAL).strict()];
    BF_CVT = ALU, [EXEC, out(BFLOAT_OR_F).only(Classes::GENERAL), src0(BFLOAT_OR_F).only(Classes::GENERAL).strict()];
    CMP = "{}.{relation} {exec} {dst..}", [EXEC,
        packed!("comparison", U8, Comparison { relation: Choice(Relation::CHOICES) }),
        dst(ANY).only(Classes::GENERAL).also(Predicate), src0(ANY), src1(ANY)];
    ADDR_ADD = "{} {exec} {dst..}", [EXEC, dst(ANY).only(Classes::of(&[Address])),
        src0(ANY).only(Classes::DESTINATION).also(Address).also(State).with(Rules::ADDRESS_OF),
        src1(BYTE.or(WORD)).strict()];

    DPAS = "{}.{src1_precision}.{src2_precision}.{depth}.{repeat} {exec} {dst..src1} {src2:bare}", [
        EXEC, raw_dst(ACCUMULATOR).strict(), raw("src0", ACCUMULATOR).strict(), raw("src1", DWORD).strict(),
        src2(DWORD).only(Classes::GENERAL).strict().with(Rules::ORIGIN),
        packed!("params", U32, DpasParams {
            src1_precision: Choice(Precision::CHOICES),
            src2_precision: Choice(Precision::CHOICES),
            depth: Choice(&[(1, "1"), (2, "2"), (4, "4"), (8, "8")]),
            repeat: Decimal(1, 8),
        })];
}
