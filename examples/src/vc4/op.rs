//! The enums, each variant with its spelling.

use gpu_instr::gpu_instr;

isa_common::table! {
    /// What the adder does.
    #[gpu_instr(bits = 5)]
    pub enum AddOp {
        Nop = 0, "nop"; Fadd = 1, "fadd"; Fsub = 2, "fsub"; Fmin = 3, "fmin"; Fmax = 4, "fmax";
        Fminabs = 5, "fminabs"; Fmaxabs = 6, "fmaxabs"; Ftoi = 7, "ftoi"; Itof = 8, "itof";
        Add = 12, "add"; Sub = 13, "sub"; Shr = 14, "shr"; Asr = 15, "asr"; Ror = 16, "ror";
        Shl = 17, "shl"; Min = 18, "min"; Max = 19, "max"; And = 20, "and"; Or = 21, "or";
        Xor = 22, "xor"; Not = 23, "not"; Clz = 24, "clz"; V8adds = 30, "v8adds";
        V8subs = 31, "v8subs";
    }
}

isa_common::table! {
    /// What the multiplier does.
    #[gpu_instr(bits = 3)]
    pub enum MulOp {
        Nop = 0, "nop"; Fmul = 1, "fmul"; Mul24 = 2, "mul24"; V8muld = 3, "v8muld";
        V8min = 4, "v8min"; V8max = 5, "v8max"; V8adds = 6, "v8adds"; V8subs = 7, "v8subs";
    }
}

isa_common::table! {
    /// Where a source comes from: an accumulator, or what is read from a register file.
    #[gpu_instr(bits = 3)]
    pub enum Mux {
        R0 = 0, "r0"; R1 = 1, "r1"; R2 = 2, "r2"; R3 = 3, "r3"; R4 = 4, "r4"; R5 = 5, "r5";
        A = 6, "ra"; B = 7, "rb";
    }
}

isa_common::table! {
    /// When a result is written: a flag (zero, negative, carry) is set or clear.
    #[gpu_instr(bits = 3)]
    pub enum Cond {
        Never = 0, "never"; Always = 1, "always"; Zs = 2, "zs"; Zc = 3, "zc"; Ns = 4, "ns";
        Nc = 5, "nc"; Cs = 6, "cs"; Cc = 7, "cc";
    }
}
