//! The enums of small fields. Each names every value, so reading one can't fail.

use gpu_instr::gpu_instr;

/// Which pixels pass a control flow instruction's test.
#[gpu_instr(bits = 2)]
pub enum Cond {
    /// The active ones.
    Active = 0,
    /// None.
    False = 1,
    /// The active ones, if the boolean constant is set.
    Bool = 2,
    /// The active ones, if the boolean constant is clear.
    NotBool = 3,
}

/// How much of a constant buffer a clause locks into one set of the constant cache.
#[gpu_instr(bits = 2)]
pub enum KcacheMode {
    /// Nothing.
    Nop = 0,
    /// One line of 16 constants.
    Lock1 = 1,
    /// Two lines.
    Lock2 = 2,
    /// Two lines, at an address to which the loop index is added.
    LockLoopIndex = 3,
}

/// The index register that is added to the number of a buffer, a texture or a sampler.
#[gpu_instr(bits = 2)]
pub enum CfIndex {
    /// Neither.
    None = 0,
    /// `CF_INDEX_0`.
    Index0 = 1,
    /// `CF_INDEX_1`.
    Index1 = 2,
    /// Reserved.
    Reserved = 3,
}

/// What the relative operands of an ALU instruction add.
#[gpu_instr(bits = 3)]
pub enum IndexMode {
    /// `AR.x`.
    ArX = 0,
    /// `AR.y`; before Evergreen.
    ArY = 1,
    /// `AR.z`; before Evergreen.
    ArZ = 2,
    /// `AR.w`; before Evergreen.
    ArW = 3,
    /// The loop index.
    Loop = 4,
    /// Nothing, and the register is a global one.
    Global = 5,
    /// `AR.x`, and the register is a global one.
    GlobalArX = 6,
    /// Reserved.
    Reserved = 7,
}

impl IndexMode {
    /// Whether it adds the address register, which a `MOVA` of the same clause must have loaded.
    pub(crate) const fn uses_ar(self) -> bool {
        !matches!(self, Self::Loop | Self::Global | Self::Reserved)
    }
}

/// Whether the predicate gates an ALU instruction.
#[gpu_instr(bits = 2)]
pub enum PredSel {
    /// It always runs.
    Off = 0,
    /// Reserved.
    Reserved = 1,
    /// It runs where the predicate is 0.
    Zero = 2,
    /// It runs where the predicate is 1.
    One = 3,
}

isa_common::table! {
    /// Scales a float result.
    #[gpu_instr(bits = 2)]
    pub enum Omod {
        Off = 0, "*1";
        Mul2 = 1, "*2";
        Mul4 = 2, "*4";
        Div2 = 3, "/2";
    }
}

/// The cycle, 0 to 2, in which each source is read.
///
/// The t slot reads the same numbers as [`SCL_210`](Self::SCL_210) and the constants after it.
#[gpu_instr(bits = 3)]
pub enum BankSwizzle {
    /// `VEC_012`.
    Vec012 = 0,
    /// `VEC_021`.
    Vec021 = 1,
    /// `VEC_120`.
    Vec120 = 2,
    /// `VEC_102`.
    Vec102 = 3,
    /// `VEC_201`.
    Vec201 = 4,
    /// `VEC_210`.
    Vec210 = 5,
    /// Reserved.
    Reserved6 = 6,
    /// Reserved.
    Reserved7 = 7,
}

impl BankSwizzle {
    /// `SCL_210`.
    pub const SCL_210: Self = Self::Vec012;
    /// `SCL_122`.
    pub const SCL_122: Self = Self::Vec021;
    /// `SCL_212`.
    pub const SCL_212: Self = Self::Vec120;
    /// `SCL_221`.
    pub const SCL_221: Self = Self::Vec102;

    /// The swizzles of the t slot or of a vector slot, with their names, in order of number.
    ///
    /// A name's digits are the cycles of the three sources.
    pub(crate) const fn of_slot(scalar: bool) -> &'static [(Self, &'static str)] {
        if scalar {
            &[
                (Self::SCL_210, "SCL_210"),
                (Self::SCL_122, "SCL_122"),
                (Self::SCL_212, "SCL_212"),
                (Self::SCL_221, "SCL_221"),
            ]
        } else {
            &[
                (Self::Vec012, "VEC_012"),
                (Self::Vec021, "VEC_021"),
                (Self::Vec120, "VEC_120"),
                (Self::Vec102, "VEC_102"),
                (Self::Vec201, "VEC_201"),
                (Self::Vec210, "VEC_210"),
            ]
        }
    }

    /// Its name in the t slot or in a vector slot. `None` where it is reserved.
    #[inline]
    pub fn name(self, scalar: bool) -> Option<&'static str> {
        Some(Self::of_slot(scalar).get(self as usize)?.1)
    }

    /// The cycle of each source. `None` where it is reserved.
    #[inline]
    pub(crate) fn cycles(self, scalar: bool) -> Option<[u8; 3]> {
        const fn cycles(names: &[(BankSwizzle, &str)]) -> [Option<[u8; 3]>; 8] {
            let mut table = [None; 8];
            let mut rest = names;
            while let [(swizzle, name), tail @ ..] = rest {
                if let [.., a, b, c] = *name.as_bytes() {
                    table[*swizzle as usize] = Some([a - b'0', b - b'0', c - b'0']);
                }
                rest = tail;
            }
            table
        }
        const CYCLES: &[[Option<[u8; 3]>; 8]; 2] =
            &[cycles(BankSwizzle::of_slot(false)), cycles(BankSwizzle::of_slot(true))];
        CYCLES[usize::from(scalar)][self as usize]
    }
}

/// What a Cayman predicate or kill instruction does to the pixels that fail.
#[gpu_instr(bits = 2)]
pub enum ExecuteMaskOp {
    /// Makes them inactive.
    Deactivate = 0,
    /// Takes them out of the loop.
    Break = 1,
    /// Sends them to the loop's next round.
    Continue = 2,
    /// Kills them.
    Kill = 3,
}

isa_common::table! {
    /// What Cayman's `MOVA_INT` loads.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum MovaDst {
        ArX = 0, "AR_X";
        Pc = 1, "PC";
        CfIdx0 = 2, "CF_IDX0";
        CfIdx1 = 3, "CF_IDX1";
    }
}

/// Which offset a vertex fetch adds to its index.
#[gpu_instr(bits = 2)]
pub enum FetchType {
    /// The base vertex.
    Vertex = 0,
    /// The first instance.
    Instance = 1,
    /// Neither.
    NoIndexOffset = 2,
    /// Reserved.
    Reserved = 3,
}

/// How fetched integers become results.
#[gpu_instr(bits = 2)]
pub enum NumFormat {
    /// Floats from 0 or -1 to 1.
    Norm = 0,
    /// Integers.
    Int = 1,
    /// Floats of the same value.
    Scaled = 2,
    /// Reserved.
    Reserved = 3,
}

/// Which bytes a fetch swaps.
#[gpu_instr(bits = 2)]
pub enum EndianSwap {
    /// None.
    None = 0,
    /// Those of each 16 bits.
    In16 = 1,
    /// Those of each 32 bits.
    In32 = 2,
    /// Those of each 64 bits.
    In64 = 3,
}
