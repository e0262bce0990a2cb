//! Registers, lanes and swizzles.

use gpu_instr::{gpu_instr, u4};

use crate::Target;

isa_common::table! {
    /// A 128-bit register, as ALU instructions and loads name it.
    ///
    /// Numbers 26, 28, 29 and 31 are one register when written and another when read. The variants
    /// are named for the writer; the constants give the reader's names.
    #[gpu_instr(bits = 5)]
    pub enum Reg {
        R0 = 0, "R0";
        R1 = 1, "R1";
        R2 = 2, "R2";
        R3 = 3, "R3";
        R4 = 4, "R4";
        R5 = 5, "R5";
        R6 = 6, "R6";
        R7 = 7, "R7";
        /// r8 to r15 hold uniforms 15 to 8 where a shader has that many.
        R8 = 8, "R8";
        R9 = 9, "R9";
        R10 = 10, "R10";
        R11 = 11, "R11";
        R12 = 12, "R12";
        R13 = 13, "R13";
        R14 = 14, "R14";
        R15 = 15, "R15";
        U7 = 16, "U7";
        U6 = 17, "U6";
        U5 = 18, "U5";
        U4 = 19, "U4";
        U3 = 20, "U3";
        U2 = 21, "U2";
        U1 = 22, "U1";
        U0 = 23, "U0";
        /// Carries a result from a bundle's first stage to its second.
        Tmp0 = 24, "TMP0";
        /// Carries a result from a bundle's first stage to its second.
        Tmp1 = 25, "TMP1";
        /// An argument of the load/store unit.
        Al0 = 26, "AL0";
        /// An argument of the load/store unit.
        Al1 = 27, "AL1";
        /// An argument of T860's texture unit.
        At0 = 28, "AT0";
        /// An argument of T860's texture unit.
        At1 = 29, "AT1";
        R30 = 30, "R30";
        /// The condition of a select or a branch in the same bundle.
        R31 = 31, "R31";
    }
}

impl Reg {
    /// How many work registers there are, and how many uniforms.
    #[doc(alias = "MAX_WORK_REGISTERS")]
    pub const WORK_COUNT: u8 = 16;
    /// Read by the ALU: the bundle's constants.
    #[doc(alias = "REGISTER_CONSTANT")]
    pub const CONSTANT: Self = Self::Al0;
    /// Read by the ALU: a result of T860's texture unit.
    pub const TA0: Self = Self::At0;
    /// Read by the ALU: a result of T860's texture unit.
    pub const TA1: Self = Self::At1;
    /// Read by the ALU: the program counter and the stack pointer.
    pub const PC_SP: Self = Self::R31;
    /// Written by the ALU: the condition.
    #[doc(alias = "REGISTER_SELECT")]
    pub const CONDITION: Self = Self::R31;

    /// Work register 0 to 15.
    pub const fn work(number: u8) -> Option<Self> {
        if number < Self::WORK_COUNT { Some(Self::ALL[number as usize]) } else { None }
    }

    /// Uniform 0 to 15. From 8 up, each takes the place of a work register.
    pub const fn uniform(number: u8) -> Option<Self> {
        if number < Self::WORK_COUNT {
            Some(Self::ALL[(Self::U0 as u8 - number) as usize])
        } else {
            None
        }
    }

    /// The work register that this can be.
    pub const fn work_number(self) -> Option<u8> {
        if (self as u8) < Self::WORK_COUNT { Some(self as u8) } else { None }
    }

    /// The uniform that this can be.
    pub const fn uniform_number(self) -> Option<u8> {
        match (Self::U0 as u8).checked_sub(self as u8) {
            Some(number) if number < Self::WORK_COUNT => Some(number),
            _ => None,
        }
    }

    /// Whether what is written to it lasts only to the end of the bundle.
    pub const fn is_pipeline(self) -> bool {
        matches!(self, Self::Tmp0 | Self::Tmp1 | Self::R31)
    }
}

isa_common::table! {
    /// A register that the load/store unit reads.
    #[gpu_instr(bits = 3)]
    pub enum LdstReg {
        /// What was written to [`Reg::Al0`].
        Al0 = 0, "AL0";
        /// What was written to [`Reg::Al1`].
        Al1 = 1, "AL1";
        /// The program counter in xy, the stack pointer in zw.
        PcSp = 2, "PC_SP";
        /// The thread's storage in xy, the workgroup's in zw.
        LocalStoragePtr = 3, "LOCAL_STORAGE_PTR";
        LocalThreadId = 4, "LOCAL_THREAD_ID";
        GroupId = 5, "GROUP_ID";
        GlobalThreadId = 6, "GLOBAL_THREAD_ID";
        Zero = 7, "0";
    }
}

isa_common::table! {
    /// One of four lanes.
    #[gpu_instr(bits = 2)]
    pub enum Lane {
        X = 0, "x";
        Y = 1, "y";
        Z = 2, "z";
        W = 3, "w";
    }
}

/// The element that each of four lanes reads.
#[gpu_instr(bits = 8)]
pub struct Swizzle {
    /// For the first lane.
    #[bits(2)]
    pub x: Lane,
    /// For the second lane.
    #[bits(2)]
    pub y: Lane,
    /// For the third lane.
    #[bits(2)]
    pub z: Lane,
    /// For the fourth lane.
    #[bits(2)]
    pub w: Lane,
}

impl Swizzle {
    /// Each lane reads its own element.
    pub const IDENTITY: Self = Self::of([Lane::X, Lane::Y, Lane::Z, Lane::W]);

    /// From the element for each lane.
    #[inline]
    pub const fn of([x, y, z, w]: [Lane; 4]) -> Self {
        Self::from_fields(SwizzleFields { x, y, z, w })
    }

    /// Every lane reads the same element.
    #[inline]
    pub const fn splat(lane: Lane) -> Self {
        Self::of([lane; 4])
    }

    /// The element for each lane.
    #[inline]
    pub const fn lanes(self) -> [Lane; 4] {
        [self.x(), self.y(), self.z(), self.w()]
    }

    /// The element for a lane, whose number wraps at four.
    #[inline(always)]
    pub(crate) const fn lane(self, lane: u8) -> Lane {
        static LANES: [[Lane; 4]; 256] =
            isa_common::lookup!(256, [Lane::X; 4], |bits| Swizzle::from_bits(bits as u8).lanes());
        LANES[self.to_bits() as usize][lane as usize % 4]
    }

    /// Gives each lane outside the mask the element of the lane before it, or of the first lane
    /// inside. This is what the assembler chooses for an ALU source.
    #[inline]
    pub(crate) const fn filled(self, mask: u8) -> Self {
        static FILLED: [[Swizzle; 256]; 16] = Swizzle::fill_table(false);
        FILLED[mask as usize % 16][self.to_bits() as usize]
    }

    /// As [`filled`](Self::filled), but counting on towards w, as Mesa's loads mostly do.
    #[inline]
    pub(crate) fn counted_on(self, mask: u4) -> Self {
        static COUNTED: [[Swizzle; 256]; 16] = Swizzle::fill_table(true);
        COUNTED[usize::from(mask.get() % 16)][usize::from(self.to_bits())]
    }

    const fn fill_table(count_on: bool) -> [[Self; 256]; 16] {
        isa_common::lookup!(16, [Self::new(); 256], |mask| {
            isa_common::lookup!(256, Self::new(), |bits| Self::from_bits(bits as u8)
                .fill(mask as u8, count_on))
        })
    }

    const fn fill(self, mask: u8, count_on: bool) -> Self {
        let mut lanes = self.lanes();
        let first = mask.trailing_zeros() as usize;
        let mut last = if mask == 0 { Lane::X } else { lanes[first] };
        let mut lane = 0;
        while lane < lanes.len() {
            if mask & (1 << lane) != 0 {
                last = lanes[lane];
            } else if count_on && lane > first && !matches!(last, Lane::W) {
                last = Lane::ALL[last as usize + 1];
            }
            lanes[lane] = last;
            lane += 1;
        }
        Self::of(lanes)
    }
}

/// One of the texture unit's two inputs, or of its two results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TexReg {
    /// The first.
    T0,
    /// The second.
    T1,
}

impl TexReg {
    /// The register that the ALU writes to fill this input.
    pub const fn input(self, target: Target) -> Reg {
        match target {
            Target::T720 => [Reg::Al0, Reg::Al1][self as usize],
            Target::T860 => [Reg::At0, Reg::At1][self as usize],
        }
    }

    /// The register that the ALU reads to get this result.
    pub const fn result(self, target: Target) -> Reg {
        match target {
            Target::T720 => [Reg::R0, Reg::R1][self as usize],
            Target::T860 => [Reg::TA0, Reg::TA1][self as usize],
        }
    }

    pub(crate) const fn selected(select: bool) -> Self {
        if select { Self::T1 } else { Self::T0 }
    }

    pub(crate) const fn select(self) -> bool {
        matches!(self, Self::T1)
    }
}
