//! The ALU opcode table.

use gpu_instr::gpu_instr;

use super::Unit::{Sadd, Smul, Vadd, Vlut, Vmul};
use super::{AluInfo, NumberKind, Unit, Units};

const VMUL: Units = Units::of(&[Vmul]);
const VADD: Units = Units::of(&[Vadd]);
const VLUT: Units = Units::of(&[Vlut]);
const ADD: Units = Units::of(&[Sadd, Vadd]);
const MUL: Units = Units::of(&[Vmul, Smul]);
const MUL_LUT: Units = Units::of(&[Vmul, Smul, Vlut]);
const VECTOR: Units = Units::of(&[Vmul, Vadd]);
const SELECT: Units = Units::of(&[Vadd, Smul]);
const MOST: Units = Units::of(&[Vmul, Sadd, Vadd, Smul]);
const ALL: Units = Units::of(Unit::ALL);
const UNKNOWN: Units = Units::of(&[]);

const fn float(units: Units) -> AluInfo {
    AluInfo::new(NumberKind::Float, units)
}

const fn signed(units: Units) -> AluInfo {
    AluInfo::new(NumberKind::Signed, units)
}

const fn unsigned(units: Units) -> AluInfo {
    AluInfo::new(NumberKind::Unsigned, units)
}

const fn bitwise(units: Units) -> AluInfo {
    AluInfo::new(NumberKind::Bitwise, units)
}

isa_common::table! {
    /// An arithmetic operation. `Fadd` is the C's `midgard_alu_op_fadd`.
    #[gpu_instr(bits = 8)]
    #[doc(alias = "midgard_alu_op", alias = "alu_opcode_props")]
    pub enum AluOp: AluInfo {
        Fadd = 0x10, "FADD", float(ADD).commutes();
        FaddRtz = 0x11, "FADD.rtz", float(ADD).commutes();
        FaddRtn = 0x12, "FADD.rtn", float(ADD).commutes();
        FaddRtp = 0x13, "FADD.rtp", float(ADD).commutes();
        Fmul = 0x14, "FMUL", float(MUL_LUT).commutes();
        FmulRtz = 0x15, "FMUL.rtz", float(MUL_LUT).commutes();
        FmulRtn = 0x16, "FMUL.rtn", float(MUL_LUT).commutes();
        FmulRtp = 0x17, "FMUL.rtp", float(MUL_LUT).commutes();
        Fmin = 0x28, "FMIN", float(MOST).commutes();
        FminNan = 0x29, "FMIN.nan", float(MOST).commutes();
        Fabsmin = 0x2A, "FABSMIN", float(MOST).commutes();
        FabsminNan = 0x2B, "FABSMIN.nan", float(MOST).commutes();
        Fmax = 0x2C, "FMAX", float(MOST).commutes();
        FmaxNan = 0x2D, "FMAX.nan", float(MOST).commutes();
        Fabsmax = 0x2E, "FABSMAX", float(MOST).commutes();
        FabsmaxNan = 0x2F, "FABSMAX.nan", float(MOST).commutes();
        Fmov = 0x30, "FMOV", float(ALL).flipped_r24();
        FmovRtz = 0x31, "FMOV.rtz", float(ALL).flipped_r24();
        FmovRtn = 0x32, "FMOV.rtn", float(ALL).flipped_r24();
        FmovRtp = 0x33, "FMOV.rtp", float(ALL).flipped_r24();
        Froundeven = 0x34, "FROUNDEVEN", float(ADD).unary();
        Ftrunc = 0x35, "FTRUNC", float(ADD).unary();
        Ffloor = 0x36, "FFLOOR", float(ADD).unary();
        Fceil = 0x37, "FCEIL", float(ADD).unary();
        Ffma = 0x38, "FMA", float(VLUT);
        FfmaRtz = 0x39, "FMA.rtz", float(VLUT);
        FfmaRtn = 0x3A, "FMA.rtn", float(VLUT);
        FfmaRtp = 0x3B, "FMA.rtp", float(VLUT);
        Fdot3 = 0x3C, "FDOT3", float(VMUL).channels(3).commutes();
        Fdot3r = 0x3D, "FDOT3R", float(VMUL).channels(3).commutes();
        Fdot4 = 0x3E, "FDOT4", float(VMUL).channels(4).commutes();
        Freduce = 0x3F, "FREDUCE", float(UNKNOWN);
        Iadd = 0x40, "ADD", signed(MOST).commutes();
        Ishladd = 0x41, "ADD.x2", signed(MUL).twin(AluOp::Iadd);
        Isub = 0x46, "SUB", signed(MOST);
        Ishlsub = 0x47, "SUB.x2", signed(MUL).twin(AluOp::Isub);
        Iaddsat = 0x48, "ADDSAT", signed(ADD).commutes();
        Uaddsat = 0x49, "ADDSAT.u", unsigned(ADD).commutes().twin(AluOp::Iaddsat);
        Isubsat = 0x4E, "SUBSAT", signed(ADD);
        Usubsat = 0x4F, "SUBSAT.u", unsigned(ADD).twin(AluOp::Isubsat);
        Imul = 0x58, "MUL", signed(MUL).commutes();
        Iwmul = 0x59, "WMUL.s", signed(VMUL).commutes();
        Uwmul = 0x5A, "WMUL.u", unsigned(VMUL).commutes();
        Iuwmul = 0x5B, "WMUL.su", signed(VMUL);
        Imin = 0x60, "MIN", signed(MOST).commutes();
        Umin = 0x61, "MIN.u", unsigned(MOST).commutes().twin(AluOp::Imin);
        Imax = 0x62, "MAX", signed(MOST).commutes();
        Umax = 0x63, "MAX.u", unsigned(MOST).commutes().twin(AluOp::Imax);
        Iavg = 0x64, "AVG.rtz", signed(ADD).commutes();
        Uavg = 0x65, "AVG.rtz.u", unsigned(ADD).commutes().twin(AluOp::Iavg);
        Iravg = 0x66, "AVG.round", signed(ADD).commutes();
        Uravg = 0x67, "AVG.round.u", unsigned(ADD).commutes().twin(AluOp::Iravg);
        Iasr = 0x68, "ASR", signed(ADD);
        Ilsr = 0x69, "LSR", signed(ADD);
        Ishlsat = 0x6C, "SHL.sat", signed(ADD);
        Ushlsat = 0x6D, "SHL.sat.u", unsigned(ADD).twin(AluOp::Ishlsat);
        Ishl = 0x6E, "SHL", signed(ADD);
        Iand = 0x70, "AND", bitwise(MOST).commutes();
        Ior = 0x71, "OR", bitwise(MOST).commutes();
        Inand = 0x72, "NAND", bitwise(MOST).commutes();
        Inor = 0x73, "NOR", bitwise(MOST).commutes();
        Iandnot = 0x74, "ANDNOT", bitwise(MOST);
        Iornot = 0x75, "ORNOT", bitwise(MOST);
        Ixor = 0x76, "XOR", bitwise(MOST).commutes();
        Inxor = 0x77, "NXOR", bitwise(MOST).commutes();
        Iclz = 0x78, "CLZ", bitwise(ADD).unary();
        Ipopcnt = 0x7A, "POPCNT", bitwise(VADD).unary();
        Imov = 0x7B, "MOV", signed(ALL).flipped_r24();
        Iabsdiff = 0x7C, "ABSDIFF", signed(ADD).commutes();
        Uabsdiff = 0x7D, "ABSDIFF.u", unsigned(ADD).commutes().twin(AluOp::Iabsdiff);
        Ichoose = 0x7E, "CHOOSE", signed(ADD);
        Feq = 0x80, "FCMP.eq", float(MOST).commutes().converts();
        Fne = 0x81, "FCMP.ne", float(MOST).commutes().converts();
        Flt = 0x82, "FCMP.lt", float(MOST).converts();
        Fle = 0x83, "FCMP.le", float(MOST).converts();
        FballEq = 0x88, "FCMP.all.eq", float(VECTOR).channels(4).commutes().converts();
        FballNeq = 0x89, "FCMP.all.ne", float(VECTOR).channels(4).commutes().converts();
        FballLt = 0x8A, "FCMP.all.lt", float(VECTOR).channels(4).converts();
        FballLte = 0x8B, "FCMP.all.le", float(VECTOR).channels(4).converts();
        FbanyEq = 0x90, "FCMP.any.eq", float(VECTOR).channels(4).commutes().converts();
        FbanyNeq = 0x91, "FCMP.any.ne", float(VECTOR).channels(4).commutes().converts();
        FbanyLt = 0x92, "FCMP.any.lt", float(VECTOR).channels(4).converts();
        FbanyLte = 0x93, "FCMP.any.le", float(VECTOR).channels(4).converts();
        F2iRte = 0x98, "F2I", float(ADD).converts().rounds().unary();
        F2iRtz = 0x99, "F2I.rtz", float(ADD).converts().unary();
        F2iRtn = 0x9A, "F2I.rtn", float(ADD).converts().unary();
        F2iRtp = 0x9B, "F2I.rtp", float(ADD).converts().unary();
        F2uRte = 0x9C, "F2U", float(ADD).converts().rounds().unary();
        F2uRtz = 0x9D, "F2U.rtz", float(ADD).converts().unary();
        F2uRtn = 0x9E, "F2U.rtn", float(ADD).converts().unary();
        F2uRtp = 0x9F, "F2U.rtp", float(ADD).converts().unary();
        Ieq = 0xA0, "CMP.eq", signed(MOST).commutes();
        Ine = 0xA1, "CMP.ne", signed(MOST).commutes();
        Ult = 0xA2, "CMP.lt.u", unsigned(MOST).twin(AluOp::Ilt);
        Ule = 0xA3, "CMP.le.u", unsigned(MOST).twin(AluOp::Ile);
        Ilt = 0xA4, "CMP.lt", signed(MOST);
        Ile = 0xA5, "CMP.le", signed(MOST);
        IballEq = 0xA8, "CMP.all.eq", signed(VECTOR).channels(4).commutes();
        IballNeq = 0xA9, "CMP.all.ne", signed(VECTOR).channels(4).commutes();
        UballLt = 0xAA, "CMP.all.lt.u", unsigned(VECTOR).channels(4).twin(AluOp::IballLt);
        UballLte = 0xAB, "CMP.all.le.u", unsigned(VECTOR).channels(4).twin(AluOp::IballLte);
        IballLt = 0xAC, "CMP.all.lt", signed(VECTOR).channels(4);
        IballLte = 0xAD, "CMP.all.le", signed(VECTOR).channels(4);
        IbanyEq = 0xB0, "CMP.any.eq", signed(VECTOR).channels(4).commutes();
        IbanyNeq = 0xB1, "CMP.any.ne", signed(VECTOR).channels(4).commutes();
        UbanyLt = 0xB2, "CMP.any.lt.u", unsigned(VECTOR).channels(4).twin(AluOp::IbanyLt);
        UbanyLte = 0xB3, "CMP.any.le.u", unsigned(VECTOR).channels(4).twin(AluOp::IbanyLte);
        IbanyLt = 0xB4, "CMP.any.lt", signed(VECTOR).channels(4);
        IbanyLte = 0xB5, "CMP.any.le", signed(VECTOR).channels(4);
        I2fRte = 0xB8, "I2F", signed(ADD).converts().unary();
        I2fRtz = 0xB9, "I2F.rtz", signed(ADD).converts().unary();
        I2fRtn = 0xBA, "I2F.rtn", signed(ADD).converts().unary();
        I2fRtp = 0xBB, "I2F.rtp", signed(ADD).converts().unary();
        U2fRte = 0xBC, "U2F", unsigned(ADD).converts().unary();
        U2fRtz = 0xBD, "U2F.rtz", unsigned(ADD).converts().unary();
        U2fRtn = 0xBE, "U2F.rtn", unsigned(ADD).converts().unary();
        U2fRtp = 0xBF, "U2F.rtp", unsigned(ADD).converts().unary();
        IcselV = 0xC0, "CSEL.vector", signed(SELECT);
        Icsel = 0xC1, "CSEL.scalar", signed(SELECT);
        FcselV = 0xC4, "FCSEL.vector", float(SELECT);
        Fcsel = 0xC5, "FCSEL.scalar", float(SELECT);
        Froundaway = 0xC6, "FROUNDAWAY", float(ADD).unary();
        Fatan2Pt2 = 0xE8, "FATAN2_PT2", float(VLUT);
        FpowPt1 = 0xEC, "FPOW_PT1", float(VLUT);
        FpownPt1 = 0xED, "FPOWN_PT1", float(VLUT);
        FpowrPt1 = 0xEE, "FPOWR_PT1", float(VLUT);
        Frcp = 0xF0, "FRCP", float(VLUT).unary();
        Frsqrt = 0xF2, "FRSQRT", float(VLUT).unary();
        Fsqrt = 0xF3, "FSQRT", float(VLUT).unary();
        Fexp2 = 0xF4, "FEXP2", float(VLUT).unary();
        Flog2 = 0xF5, "FLOG2", float(VLUT).unary();
        Fsinpi = 0xF6, "FSINPI", float(VLUT).unary();
        Fcospi = 0xF7, "FCOSPI", float(VLUT).unary();
        Fatan2Pt1 = 0xF9, "FATAN2_PT1", float(VLUT);
    }
}
