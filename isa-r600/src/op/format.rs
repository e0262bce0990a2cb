//! Names for the numbers in `RAT_INST` and `DATA_FORMAT`.
//!
//! The words hold plain numbers there, since listings print numbers and any may occur.

use gpu_instr::u6;

isa_common::table! {
    /// What a write to a random access target does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum RatInst {
        Nop = 0, "NOP";
        StoreTyped = 1, "STORE_TYPED";
        StoreRaw = 2, "STORE_RAW";
        StoreRawFdenorm = 3, "STORE_RAW_FDENORM";
        CmpxchgInt = 4, "CMPXCHG_INT";
        CmpxchgFlt = 5, "CMPXCHG_FLT";
        CmpxchgFdenorm = 6, "CMPXCHG_FDENORM";
        Add = 7, "ADD";
        Sub = 8, "SUB";
        Rsub = 9, "RSUB";
        MinInt = 10, "MIN_INT";
        MinUint = 11, "MIN_UINT";
        MaxInt = 12, "MAX_INT";
        MaxUint = 13, "MAX_UINT";
        And = 14, "AND";
        Or = 15, "OR";
        Xor = 16, "XOR";
        Mskor = 17, "MSKOR";
        IncUint = 18, "INC_UINT";
        DecUint = 19, "DEC_UINT";
        StoreDword = 20, "STORE_DWORD";
        StoreShort = 21, "STORE_SHORT";
        StoreByte = 22, "STORE_BYTE";
        NopRtn = 32, "NOP_RTN";
        XchgRtn = 34, "XCHG_RTN";
        XchgFdenormRtn = 35, "XCHG_FDENORM_RTN";
        CmpxchgIntRtn = 36, "CMPXCHG_INT_RTN";
        CmpxchgFltRtn = 37, "CMPXCHG_FLT_RTN";
        CmpxchgFdenormRtn = 38, "CMPXCHG_FDENORM_RTN";
        AddRtn = 39, "ADD_RTN";
        SubRtn = 40, "SUB_RTN";
        RsubRtn = 41, "RSUB_RTN";
        MinIntRtn = 42, "MIN_INT_RTN";
        MinUintRtn = 43, "MIN_UINT_RTN";
        MaxIntRtn = 44, "MAX_INT_RTN";
        MaxUintRtn = 45, "MAX_UINT_RTN";
        AndRtn = 46, "AND_RTN";
        OrRtn = 47, "OR_RTN";
        XorRtn = 48, "XOR_RTN";
        MskorRtn = 49, "MSKOR_RTN";
        IncUintRtn = 50, "INC_UINT_RTN";
        DecUintRtn = 51, "DEC_UINT_RTN";
    }
}

isa_common::table! {
    /// The channels of an element in a buffer, with their widths in bits.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum DataFormat {
        Invalid = 0, "FMT_INVALID";
        Int8 = 1, "FMT_8";
        Int4x2 = 2, "FMT_4_4";
        Int3_3_2 = 3, "FMT_3_3_2";
        Int16 = 5, "FMT_16";
        Float16 = 6, "FMT_16_FLOAT";
        Int8x2 = 7, "FMT_8_8";
        Int5_6_5 = 8, "FMT_5_6_5";
        Int6_5_5 = 9, "FMT_6_5_5";
        Int1_5_5_5 = 10, "FMT_1_5_5_5";
        Int4x4 = 11, "FMT_4_4_4_4";
        Int5_5_5_1 = 12, "FMT_5_5_5_1";
        Int32 = 13, "FMT_32";
        Float32 = 14, "FMT_32_FLOAT";
        Int16x2 = 15, "FMT_16_16";
        Float16x2 = 16, "FMT_16_16_FLOAT";
        Int8_24 = 17, "FMT_8_24";
        Float8_24 = 18, "FMT_8_24_FLOAT";
        Int24_8 = 19, "FMT_24_8";
        Float24_8 = 20, "FMT_24_8_FLOAT";
        Int10_11_11 = 21, "FMT_10_11_11";
        Float10_11_11 = 22, "FMT_10_11_11_FLOAT";
        Int11_11_10 = 23, "FMT_11_11_10";
        Float11_11_10 = 24, "FMT_11_11_10_FLOAT";
        Int2_10_10_10 = 25, "FMT_2_10_10_10";
        Int8x4 = 26, "FMT_8_8_8_8";
        Int10_10_10_2 = 27, "FMT_10_10_10_2";
        Int32x2 = 29, "FMT_32_32";
        Float32x2 = 30, "FMT_32_32_FLOAT";
        Int16x4 = 31, "FMT_16_16_16_16";
        Float16x4 = 32, "FMT_16_16_16_16_FLOAT";
        Int32x4 = 34, "FMT_32_32_32_32";
        Float32x4 = 35, "FMT_32_32_32_32_FLOAT";
        Int8x3 = 44, "FMT_8_8_8";
        Int16x3 = 45, "FMT_16_16_16";
        Float16x3 = 46, "FMT_16_16_16_FLOAT";
        Int32x3 = 47, "FMT_32_32_32";
        Float32x3 = 48, "FMT_32_32_32_FLOAT";
    }
}

impl From<RatInst> for u6 {
    fn from(inst: RatInst) -> Self {
        Self::wrapping_new(inst as u8)
    }
}

impl From<DataFormat> for u6 {
    fn from(format: DataFormat) -> Self {
        Self::wrapping_new(format as u8)
    }
}
