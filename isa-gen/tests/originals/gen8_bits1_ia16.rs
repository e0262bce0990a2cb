// Gen8's `bits1.ia16` as the C declares it. `dest_subreg_nr` has 4 bits in the hardware, so the stride
// and the address mode land one bit too low.
use gpu_instr::*;

#[gpu_instr(bits = 32)]
pub struct Ia16 {
    pub flag_sub_reg_nr: u1,
    pub flag_reg_nr: u1,
    pub mask_control: u1,
    pub dest_reg_file: u2,
    pub dest_reg_type: u4,
    pub src0_reg_file: u2,
    pub src0_reg_type: u4,
    pub dest_indirect_offset_9: i1,
    pub dest_writemask: u4,
    pub dest_indirect_offset: i5,
    pub dest_subreg_nr: u3,
    pub dest_horiz_stride: u2,
    pub dest_address_mode: u1,
}

fn main() {}
