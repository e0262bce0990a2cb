//! What the two generations have in common.

use gpu_instr::{gpu_instr, u1, u3, u4, u5, u7};

use crate::operand::{Channel, HorizStride, Swizzle, VertStride, Width};

isa_common::table! {
    /// How an instruction addresses its operands.
    #[gpu_instr(bits = 1)]
    pub enum AccessMode {
        /// By element, with regions.
        Align1 = 0, "align1";
        /// By four-component vector, with swizzles and write masks.
        Align16 = 1, "align16";
    }
}

/// Where an operand's register number comes from.
#[gpu_instr(bits = 1)]
pub enum AddressMode {
    /// The instruction.
    Direct = 0,
    /// The address register.
    Indirect = 1,
}

/// Where an operand is.
#[gpu_instr(bits = 2)]
pub enum RegFile {
    /// An architecture register.
    Arf = 0,
    /// A general register.
    Grf = 1,
    /// A message register, which Gen7 dropped.
    Mrf = 2,
    /// In the instruction.
    Imm = 3,
}

/// How an instruction bears on the scheduling of threads.
#[gpu_instr(bits = 2)]
pub enum ThreadControl {
    /// The hardware decides.
    Normal = 0,
    /// No other thread runs before the next instruction.
    Atomic = 1,
    /// Another thread runs next.
    Switch = 2,
}

/// Steps of the register scoreboard that are left out, so that partial writes can overlap.
#[gpu_instr(bits = 2)]
pub struct DependencyControl {
    /// The destination stays marked as busy.
    pub no_dd_clear: bool,
    /// The instruction does not wait for its destination.
    pub no_dd_check: bool,
}

/// `bits3.da1`: direct, Align1.
#[gpu_instr(bits = 32)]
#[doc(alias = "da1")]
pub struct Bits3Da1 {
    /// The offset in bytes.
    pub src1_subreg_nr: u5,
    /// The register.
    pub src1_reg_nr: u8,
    /// Take the absolute value.
    pub src1_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src1_negate: bool,
    /// Direct or indirect.
    #[bits(1)]
    pub src1_address_mode: AddressMode,
    /// Elements between neighbours in a row.
    #[bits(2)]
    pub src1_horiz_stride: HorizStride,
    /// Elements in a row.
    #[bits(3)]
    pub src1_width: Result<Width, u3>,
    /// Elements between the starts of rows.
    #[bits(4)]
    pub src1_vert_stride: Result<VertStride, u4>,
    _pad0: u7,
}

/// `bits3.da16`: direct, Align16.
#[gpu_instr(bits = 32)]
#[doc(alias = "da16")]
pub struct Bits3Da16 {
    /// The component read for x.
    #[bits(2)]
    pub src1_swz_x: Channel,
    /// The component read for y.
    #[bits(2)]
    pub src1_swz_y: Channel,
    /// The upper half of the register.
    pub src1_subreg_nr: bool,
    /// The register.
    pub src1_reg_nr: u8,
    /// Take the absolute value.
    pub src1_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src1_negate: bool,
    /// Direct or indirect.
    #[bits(1)]
    pub src1_address_mode: AddressMode,
    /// The component read for z.
    #[bits(2)]
    pub src1_swz_z: Channel,
    /// The component read for w.
    #[bits(2)]
    pub src1_swz_w: Channel,
    _pad1: u1,
    /// Elements between the starts of rows.
    #[bits(4)]
    pub src1_vert_stride: Result<VertStride, u4>,
    _pad2: u7,
}

/// `bits3` as a 16-bit immediate. The C has no such member.
#[gpu_instr(bits = 32)]
pub struct Imm16 {
    /// The value.
    pub imm_low: u16,
    /// A copy of the value, or its sign; compilers differ.
    pub imm_high: u16,
}

/// A native instruction seen as the holder of a 64-bit immediate.
#[gpu_instr(bits = 128)]
pub struct Imm64 {
    _header_and_bits1: u64,
    /// The value.
    pub value: u64,
}

/// One source of a three-source instruction.
#[gpu_instr(bits = 21)]
pub struct Source3 {
    /// Replicate one element.
    pub rep_ctrl: bool,
    /// The components that are read.
    #[bits(8)]
    pub swizzle: Swizzle,
    /// The offset in dwords.
    pub subreg_nr: u3,
    /// The register.
    pub reg_nr: u8,
    /// Two more bytes of offset (Cherryview).
    pub subreg_nr_w: bool,
}

/// A native instruction seen as three sources.
///
/// The C's `bits2.da3src` and `bits3.da3src` cut source 1's subregister in two; here it is whole.
#[gpu_instr(bits = 128)]
pub struct ThreeSources {
    _header_and_bits1: u64,
    /// Source 0.
    #[bits(21)]
    pub src0: Source3,
    /// Source 1.
    #[bits(21)]
    pub src1: Source3,
    /// Source 2.
    #[bits(21)]
    pub src2: Source3,
    _pad: u1,
}
