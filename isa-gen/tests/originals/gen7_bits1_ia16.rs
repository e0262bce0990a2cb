// Gen7's `bits1.ia16` as the C declares it. It lacks `src1_reg_file` and `src1_reg_type`, so every
// later field lands five bits too low.
use gpu_instr::*;

#[gpu_instr(bits = 32)]
pub struct Ia16 {
    pub dest_reg_file: u2,
    pub dest_reg_type: u3,
    pub src0_reg_file: u2,
    pub src0_reg_type: u3,
    pub nib_ctrl: u1,
    pub dest_writemask: u4,
    pub dest_indirect_offset: i6,
    pub dest_subreg_nr: u3,
    pub dest_horiz_stride: u2,
    pub dest_address_mode: u1,
}

fn main() {}
