//! The hardware's compaction tables, and where their entries' bits lie in a native word.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u5, u6, u7, u10, u12, u15, u18, u19, u21, u24, u46};

macro_rules! entries {
    ($type:ident: $($value:literal)*) => { [$($type!($value)),*] };
}

/// By `control_index`.
pub(super) static CONTROL: [u19; 32] = entries![u19:
    0x00002 0x04000 0x04001 0x04002 0x04003 0x04004 0x04005 0x04007
    0x04008 0x04009 0x0400d 0x06000 0x06001 0x06002 0x06003 0x06004
    0x06005 0x06007 0x06009 0x0600d 0x06010 0x06100 0x08000 0x08002
    0x08004 0x08100 0x16000 0x16010 0x18000 0x18100 0x28000 0x28100
];

/// By `datatype_index`, on Gen7.
pub(super) static GEN7_DATATYPE: [u18; 32] = entries![u18:
    0x8001 0x8020 0x8021 0x8061 0x80bd 0x82fd 0x83a1 0x83a5
    0x83bd 0x8421 0x8c20 0x8c21 0x94a5 0x9ca4 0x9ca5 0xf3bd
    0xf79d 0xf7bc 0xf7bd 0xffbc 0x020c 0x803d 0x80a5 0x8420
    0x94a4 0x9c84 0xa509 0xdfbd 0xffbd 0xbdac 0xa528 0xad28
];

/// By `datatype_index`, on Gen8.
pub(super) static GEN8_DATATYPE: [u21; 32] = entries![u21:
    0x40001 0x40040 0x40041 0x400c1 0x4015d 0x405dd 0x40741 0x40745
    0x4075d 0x41041 0x43040 0x43041 0x45145 0x47144 0x47145 0x5c75d
    0x5d71d 0x5d75c 0x5d75d 0x5f75c 0x0040c 0x4005d 0x40145 0x41040
    0x45144 0x47104 0x49209 0x5775d 0x5f75d 0x4f34c 0x49248 0x4b248
];

/// By `subreg_index`.
pub(super) static SUBREG: [u15; 32] = entries![u15:
    0x0000 0x0001 0x0008 0x000f 0x0010 0x0080 0x0100 0x0180
    0x0200 0x0210 0x0280 0x1000 0x1001 0x1081 0x1082 0x1083
    0x1084 0x1087 0x1088 0x108e 0x108f 0x1180 0x11e8 0x2000
    0x2180 0x3000 0x3c87 0x4000 0x5000 0x6000 0x7000 0x701c
];

/// By `src0_index` and `src1_index`.
pub(super) static SOURCE: [u12; 32] = entries![u12:
    0x000 0x002 0x010 0x012 0x018 0x020 0x028 0x048
    0x050 0x070 0x078 0x300 0x302 0x308 0x310 0x312
    0x320 0x328 0x338 0x340 0x342 0x348 0x350 0x360
    0x368 0x370 0x371 0x378 0x468 0x469 0x46a 0x588
];

/// By the `control_index` of three sources.
pub(super) static CONTROL3: [u24; 4] = entries![u24:
    0x806001 0x006001 0x008001 0x008021
];

/// By the `source_index` of three sources.
pub(super) static SOURCE3: [u46; 4] = entries![u46:
    0x7272720f000 0x7272720f002 0x7272720f008 0x7272720f020
];

/// An entry of [`SUBREG`].
#[gpu_instr(bits = 15)]
pub(super) struct Subregs {
    _dest_and_src0: u10,
    pub src1: u5,
}

/// A native Gen7 word, grouped as compaction does.
#[gpu_instr(bits = 128)]
pub(super) struct Gen7Groups {
    pub opcode: u7,
    _pad0: u1,
    controls: u16,
    pub destreg_or_condmod: u4,
    pub acc_wr_control: bool,
    _cmpt_control: u1,
    pub debug_control: bool,
    saturate: u1,
    #[at(32)]
    types: u15,
    _nib_ctrl: u1,
    dest_subreg_nr: u5,
    pub dest_reg_nr: u8,
    dest_mode: u3,
    #[at(64)]
    src0_subreg_nr: u5,
    pub src0_reg_nr: u8,
    pub src0: u12,
    flag: u2,
    _pad1: u5,
    #[at(96)]
    src1_subreg_nr: u5,
    pub src1_reg_nr: u8,
    pub src1: u12,
    _pad2: u7,
    #[join(controls, saturate, flag)]
    pub control: u19,
    #[join(types, dest_mode)]
    pub datatype: u18,
    #[join(dest_subreg_nr, src0_subreg_nr, src1_subreg_nr)]
    pub subreg: u15,
}

/// A native Gen8 word, grouped as compaction does.
#[gpu_instr(bits = 128)]
pub(super) struct Gen8Groups {
    pub opcode: u7,
    _pad0: u1,
    access_mode: u1,
    dependency_control: u2,
    _nib_ctrl: u1,
    controls: u12,
    pub destreg_or_condmod: u4,
    pub acc_wr_control: bool,
    _cmpt_control: u1,
    pub debug_control: bool,
    saturate_and_flag: u3,
    #[at(34)]
    mask_control: u1,
    types: u12,
    _pad1: u1,
    dest_subreg_nr: u5,
    pub dest_reg_nr: u8,
    dest_mode: u3,
    #[at(64)]
    src0_subreg_nr: u5,
    pub src0_reg_nr: u8,
    pub src0: u12,
    src1_types: u6,
    _pad2: u1,
    #[at(96)]
    src1_subreg_nr: u5,
    pub src1_reg_nr: u8,
    pub src1: u12,
    _pad3: u7,
    #[join(access_mode, mask_control, dependency_control, controls, saturate_and_flag)]
    pub control: u19,
    #[join(types, src1_types, dest_mode)]
    pub datatype: u21,
    #[join(dest_subreg_nr, src0_subreg_nr, src1_subreg_nr)]
    pub subreg: u15,
}

/// A native Gen8 word with three sources, grouped as compaction does.
#[gpu_instr(bits = 128)]
pub(super) struct TernaryGroups {
    pub opcode: u7,
    _pad0: u1,
    controls: u21,
    _cmpt_control: u1,
    pub debug_control: bool,
    pub saturate: bool,
    #[at(32)]
    flag_and_mask_control: u3,
    _half_types: u2,
    modifiers_to_dest_subreg: u19,
    pub dest_reg_nr: u7,
    _dest_reg_top: u1,
    #[at(64)]
    pub src0_rep_ctrl: bool,
    src0_swizzle: u8,
    pub src0_subreg_nr: u3,
    pub src0_reg_nr: u7,
    src0_reg_top: u1,
    _src0_subreg_nr_w: u1,
    #[at(85)]
    pub src1_rep_ctrl: bool,
    src1_swizzle: u8,
    pub src1_subreg_nr: u3,
    pub src1_reg_nr: u7,
    src1_reg_top: u1,
    _src1_subreg_nr_w: u1,
    #[at(106)]
    pub src2_rep_ctrl: bool,
    src2_swizzle: u8,
    pub src2_subreg_nr: u3,
    pub src2_reg_nr: u7,
    src2_reg_top: u1,
    _src2_subreg_nr_w: u1,
    _pad1: u1,
    #[join(controls, flag_and_mask_control)]
    pub control: u24,
    #[join(
        modifiers_to_dest_subreg,
        src0_swizzle,
        src1_swizzle,
        src2_swizzle,
        src0_reg_top,
        src1_reg_top,
        src2_reg_top
    )]
    pub source: u46,
}
