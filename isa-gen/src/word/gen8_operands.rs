//! The members of the Gen8 unions that hold operands.

use gpu_instr::{gpu_instr, i1, i6, i10, u1, u2, u3, u4, u5, u6, u9};

use super::{AddressMode, RegFile};
use crate::operand::{Channel, HorizStride, Swizzle, VertStride, Width, WriteMask};

/// `bits1.da1` of Gen8: direct, Align1.
#[gpu_instr(bits = 32)]
#[doc(alias = "da1")]
pub struct Gen8Bits1Da1 {
    /// The half of the flag register.
    pub flag_sub_reg_nr: u1,
    /// The flag register.
    pub flag_reg_nr: u1,
    /// Run every channel, whatever the execution mask (`WE_all`).
    pub mask_control: bool,
    /// The register file.
    #[bits(2)]
    pub dest_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub dest_reg_type: u4,
    /// The register file.
    #[bits(2)]
    pub src0_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub src0_reg_type: u4,
    _pad: u1,
    /// The offset in bytes.
    pub dest_subreg_nr: u5,
    /// The register.
    pub dest_reg_nr: u8,
    /// Elements between neighbours in a row.
    #[bits(2)]
    pub dest_horiz_stride: HorizStride,
    /// Direct or indirect.
    #[bits(1)]
    pub dest_address_mode: AddressMode,
}

/// `bits1.ia1` of Gen8: indirect, Align1.
#[gpu_instr(bits = 32)]
#[doc(alias = "ia1")]
pub struct Gen8Bits1Ia1 {
    /// The half of the flag register.
    pub flag_sub_reg_nr: u1,
    /// The flag register.
    pub flag_reg_nr: u1,
    /// Run every channel, whatever the execution mask (`WE_all`).
    pub mask_control: bool,
    /// The register file.
    #[bits(2)]
    pub dest_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub dest_reg_type: u4,
    /// The register file.
    #[bits(2)]
    pub src0_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub src0_reg_type: u4,
    dest_indirect_offset_9: i1,
    dest_indirect_offset_low: u9,
    /// The subregister of `a0` that holds the address.
    pub dest_subreg_nr: u4,
    /// Elements between neighbours in a row.
    #[bits(2)]
    pub dest_horiz_stride: HorizStride,
    /// Direct or indirect.
    #[bits(1)]
    pub dest_address_mode: AddressMode,
    /// Added to the address, in bytes.
    #[join(dest_indirect_offset_low, dest_indirect_offset_9)]
    pub dest_indirect_offset: i10,
}

/// `bits1.da16` of Gen8: direct, Align16.
#[gpu_instr(bits = 32)]
#[doc(alias = "da16")]
pub struct Gen8Bits1Da16 {
    /// The half of the flag register.
    pub flag_sub_reg_nr: u1,
    /// The flag register.
    pub flag_reg_nr: u1,
    /// Run every channel, whatever the execution mask (`WE_all`).
    pub mask_control: bool,
    /// The register file.
    #[bits(2)]
    pub dest_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub dest_reg_type: u4,
    /// The register file.
    #[bits(2)]
    pub src0_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub src0_reg_type: u4,
    _pad: u1,
    /// The components that are written.
    #[bits(4)]
    pub dest_writemask: WriteMask,
    /// The upper half of the register.
    pub dest_subreg_nr: bool,
    /// The register.
    pub dest_reg_nr: u8,
    /// Elements between neighbours in a row.
    #[bits(2)]
    pub dest_horiz_stride: HorizStride,
    /// Direct or indirect.
    #[bits(1)]
    pub dest_address_mode: AddressMode,
}

/// `bits1.ia16` of Gen8: indirect, Align16.
#[gpu_instr(bits = 32)]
#[doc(alias = "ia16")]
pub struct Gen8Bits1Ia16 {
    /// The half of the flag register.
    pub flag_sub_reg_nr: u1,
    /// The flag register.
    pub flag_reg_nr: u1,
    /// Run every channel, whatever the execution mask (`WE_all`).
    pub mask_control: bool,
    /// The register file.
    #[bits(2)]
    pub dest_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub dest_reg_type: u4,
    /// The register file.
    #[bits(2)]
    pub src0_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub src0_reg_type: u4,
    dest_indirect_offset_9: i1,
    /// The components that are written.
    #[bits(4)]
    pub dest_writemask: WriteMask,
    dest_indirect_offset_low: u5,
    /// The subregister of `a0` that holds the address.
    pub dest_subreg_nr: u4,
    /// Elements between neighbours in a row.
    #[bits(2)]
    pub dest_horiz_stride: HorizStride,
    /// Direct or indirect.
    #[bits(1)]
    pub dest_address_mode: AddressMode,
    /// Added to the address, in units of 16 bytes.
    #[join(dest_indirect_offset_low, dest_indirect_offset_9)]
    pub dest_indirect_offset: i6,
}

/// `bits1.da3src` of Gen8: three sources.
#[gpu_instr(bits = 32)]
#[doc(alias = "da3src")]
pub struct Gen8Bits1Da3src {
    /// The half of the flag register.
    pub flag_sub_reg_nr: u1,
    /// The flag register.
    pub flag_reg_nr: u1,
    /// Run every channel, whatever the execution mask (`WE_all`).
    pub mask_control: bool,
    /// This source is a half float (Cherryview).
    pub src2_type: bool,
    /// This source is a half float (Cherryview).
    pub src1_type: bool,
    /// Take the absolute value.
    pub src0_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src0_negate: bool,
    /// Take the absolute value.
    pub src1_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src1_negate: bool,
    /// Take the absolute value.
    pub src2_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src2_negate: bool,
    /// The sources' type.
    pub src_type: u3,
    /// The destination's type.
    pub dest_type: u3,
    /// The components that are written.
    #[bits(4)]
    pub dest_writemask: WriteMask,
    /// The offset in dwords.
    pub dest_subreg_nr: u3,
    /// The register.
    pub dest_reg_nr: u8,
}

/// `bits2.da1` of Gen8: direct, Align1.
#[gpu_instr(bits = 32)]
#[doc(alias = "da1")]
pub struct Gen8Bits2Da1 {
    /// The offset in bytes.
    pub src0_subreg_nr: u5,
    /// The register.
    pub src0_reg_nr: u8,
    /// Take the absolute value.
    pub src0_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src0_negate: bool,
    /// Direct or indirect.
    #[bits(1)]
    pub src0_address_mode: AddressMode,
    /// Elements between neighbours in a row.
    #[bits(2)]
    pub src0_horiz_stride: HorizStride,
    /// Elements in a row.
    #[bits(3)]
    pub src0_width: Result<Width, u3>,
    /// Elements between the starts of rows.
    #[bits(4)]
    pub src0_vert_stride: Result<VertStride, u4>,
    /// The register file.
    #[bits(2)]
    pub src1_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub src1_reg_type: u4,
    _pad: u1,
}

/// `bits2.ia1` of Gen8: indirect, Align1.
#[gpu_instr(bits = 32)]
#[doc(alias = "ia1")]
pub struct Gen8Bits2Ia1 {
    src0_indirect_offset_low: u9,
    /// The subregister of `a0` that holds the address.
    pub src0_subreg_nr: u4,
    /// Take the absolute value.
    pub src0_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src0_negate: bool,
    /// Direct or indirect.
    #[bits(1)]
    pub src0_address_mode: AddressMode,
    /// Elements between neighbours in a row.
    #[bits(2)]
    pub src0_horiz_stride: HorizStride,
    /// Elements in a row.
    #[bits(3)]
    pub src0_width: Result<Width, u3>,
    /// Elements between the starts of rows.
    #[bits(4)]
    pub src0_vert_stride: Result<VertStride, u4>,
    /// The register file.
    #[bits(2)]
    pub src1_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub src1_reg_type: u4,
    src0_indirect_offset_9: i1,
    /// Added to the address, in bytes.
    #[join(src0_indirect_offset_low, src0_indirect_offset_9)]
    pub src0_indirect_offset: i10,
}

/// `bits2.da16` of Gen8: direct, Align16.
#[gpu_instr(bits = 32)]
#[doc(alias = "da16")]
pub struct Gen8Bits2Da16 {
    /// The component read for x.
    #[bits(2)]
    pub src0_swz_x: Channel,
    /// The component read for y.
    #[bits(2)]
    pub src0_swz_y: Channel,
    /// The upper half of the register.
    pub src0_subreg_nr: bool,
    /// The register.
    pub src0_reg_nr: u8,
    /// Take the absolute value.
    pub src0_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src0_negate: bool,
    /// Direct or indirect.
    #[bits(1)]
    pub src0_address_mode: AddressMode,
    /// The component read for z.
    #[bits(2)]
    pub src0_swz_z: Channel,
    /// The component read for w.
    #[bits(2)]
    pub src0_swz_w: Channel,
    _pad0: u1,
    /// Elements between the starts of rows.
    #[bits(4)]
    pub src0_vert_stride: Result<VertStride, u4>,
    /// The register file.
    #[bits(2)]
    pub src1_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub src1_reg_type: u4,
    _pad: u1,
}

/// `bits2.ia16` of Gen8: indirect, Align16.
#[gpu_instr(bits = 32)]
#[doc(alias = "ia16")]
pub struct Gen8Bits2Ia16 {
    /// The component read for x.
    #[bits(2)]
    pub src0_swz_x: Channel,
    /// The component read for y.
    #[bits(2)]
    pub src0_swz_y: Channel,
    src0_indirect_offset_low: u5,
    /// The subregister of `a0` that holds the address.
    pub src0_subreg_nr: u4,
    /// Take the absolute value.
    pub src0_abs: bool,
    /// Negate; in Gen8 logic, invert.
    pub src0_negate: bool,
    /// Direct or indirect.
    #[bits(1)]
    pub src0_address_mode: AddressMode,
    /// The component read for z.
    #[bits(2)]
    pub src0_swz_z: Channel,
    /// The component read for w.
    #[bits(2)]
    pub src0_swz_w: Channel,
    _pad0: u1,
    /// Elements between the starts of rows.
    #[bits(4)]
    pub src0_vert_stride: Result<VertStride, u4>,
    /// The register file.
    #[bits(2)]
    pub src1_reg_file: RegFile,
    /// The type, coded as the file demands.
    pub src1_reg_type: u4,
    src0_indirect_offset_9: i1,
    /// Added to the address, in units of 16 bytes.
    #[join(src0_indirect_offset_low, src0_indirect_offset_9)]
    pub src0_indirect_offset: i6,
}

/// `bits2.da3src` of Gen8: three sources.
#[gpu_instr(bits = 32)]
#[doc(alias = "da3src")]
pub struct Gen8Bits2Da3src {
    /// Replicate one element.
    pub src0_rep_ctrl: bool,
    /// The components that are read.
    #[bits(8)]
    pub src0_swizzle: Swizzle,
    /// The offset in dwords.
    pub src0_subreg_nr: u3,
    /// The register.
    pub src0_reg_nr: u8,
    /// Two more bytes of offset (Cherryview).
    pub src0_subreg_nr_w: bool,
    /// Replicate one element.
    pub src1_rep_ctrl: bool,
    /// The components that are read.
    #[bits(8)]
    pub src1_swizzle: Swizzle,
    /// Low bits of the offset; [`ThreeSources`](super::ThreeSources) has it whole.
    pub src1_subreg_nr_low: u2,
}

/// `bits2.gen8_branch` of Gen8: a jump distance, in bytes.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen8_branch")]
pub struct Gen8Bits2Branch {
    /// Where the channels come together.
    pub uip: i32,
}

/// `bits3.ia1` of Gen8: indirect, Align1.
#[gpu_instr(bits = 32)]
#[doc(alias = "ia1")]
pub struct Gen8Bits3Ia1 {
    src1_indirect_offset_low: u9,
    /// The subregister of `a0` that holds the address.
    pub src1_subreg_nr: u4,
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
    src1_indirect_offset_9: i1,
    _pad1: u6,
    /// Added to the address, in bytes.
    #[join(src1_indirect_offset_low, src1_indirect_offset_9)]
    pub src1_indirect_offset: i10,
}

/// `bits3.ia16` of Gen8: indirect, Align16.
#[gpu_instr(bits = 32)]
#[doc(alias = "ia16")]
pub struct Gen8Bits3Ia16 {
    /// The component read for x.
    #[bits(2)]
    pub src1_swz_x: Channel,
    /// The component read for y.
    #[bits(2)]
    pub src1_swz_y: Channel,
    src1_indirect_offset_low: u5,
    /// The subregister of `a0` that holds the address.
    pub src1_subreg_nr: u4,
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
    src1_indirect_offset_9: i1,
    _pad2: u6,
    /// Added to the address, in units of 16 bytes.
    #[join(src1_indirect_offset_low, src1_indirect_offset_9)]
    pub src1_indirect_offset: i6,
}

/// `bits3.da3src` of Gen8: three sources.
#[gpu_instr(bits = 32)]
#[doc(alias = "da3src")]
pub struct Gen8Bits3Da3src {
    /// Top bit of the offset; [`ThreeSources`](super::ThreeSources) has it whole.
    pub src1_subreg_nr_high: u1,
    /// The register.
    pub src1_reg_nr: u8,
    /// Two more bytes of offset (Cherryview).
    pub src1_subreg_nr_w: bool,
    /// Replicate one element.
    pub src2_rep_ctrl: bool,
    /// The components that are read.
    #[bits(8)]
    pub src2_swizzle: Swizzle,
    /// The offset in dwords.
    pub src2_subreg_nr: u3,
    /// The register.
    pub src2_reg_nr: u8,
    /// Two more bytes of offset (Cherryview).
    pub src2_subreg_nr_w: bool,
    _pad: u1,
}

/// `bits3.gen8_branch` of Gen8: a jump distance, in bytes.
#[gpu_instr(bits = 32)]
#[doc(alias = "gen8_branch")]
pub struct Gen8Bits3Branch {
    /// Where to go when no channel is left.
    pub jip: i32,
}
