//! Spellings that the printer and the parser share. Each list is in the order of its field's values.

use crate::operand::Reg;

/// The letter of each of a register's up to 16 elements.
pub(super) const ELEMENTS: &str = "xyzwefghijklmnop";
pub(super) const INT_MODS: [&str; 4] = ["sext", "zext", "replicate", "lshift"];
pub(super) const INT_OUTMODS: [&str; 4] = ["ssat", "usat", "keeplo", "keephi"];
pub(super) const FLOAT_OUTMODS: [&str; 4] = ["", "clamp_0_inf", "clamp_m1_1", "clamp_0_1"];
pub(super) const INDEX_FORMATS: [&str; 4] = ["", "u64", "u32", "s32"];
pub(super) const VARYING_MODIFIERS: [&str; 5] = ["", "div_y", "div_z", "div_w", "cubemap"];
pub(super) const EXECUTIONS: [&str; 4] = ["reserved", "skip", "kill", ""];
pub(super) const SAMPLERS: [&str; 4] = ["?sampler", "fsampler", "usampler", "isampler"];
pub(super) const AXES: [&str; 2] = ["x", "y"];
pub(super) const TEXTURE_MODES: [&str; 12] =
    ["", "", "", "", "", "shadow", "gather.shadow", "", "gatherX", "gatherY", "gatherZ", "gatherW"];
/// Before the number of a store's source that is no register of the load/store unit.
pub(super) const RESERVED: &str = "RESERVED";
/// The line that ends a bundle in the lossless listing.
pub(super) const SEPARATOR: &str = "--";

isa_common::table! {
    /// The words that start a line and are no opcode.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) enum Keyword {
        Br, "br";
        Brx, "brx";
        Alu, "alu";
        Constants, "uconstants";
        Fill, "fill";
        Writeout, "writeout";
        Break, "break";
        Next, "next";
    }
}

isa_common::table! {
    /// The two places in a load/store bundle.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) enum Slot {
        First, "ldst0";
        Second, "ldst1";
    }
}

isa_common::table! {
    /// The names of registers besides [`Reg`]'s own.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) enum Alias: Reg {
        U8, "U8", Reg::R15;
        U9, "U9", Reg::R14;
        U10, "U10", Reg::R13;
        U11, "U11", Reg::R12;
        U12, "U12", Reg::R11;
        U13, "U13", Reg::R10;
        U14, "U14", Reg::R9;
        U15, "U15", Reg::R8;
        R16, "R16", Reg::U7;
        R17, "R17", Reg::U6;
        R18, "R18", Reg::U5;
        R19, "R19", Reg::U4;
        R20, "R20", Reg::U3;
        R21, "R21", Reg::U2;
        R22, "R22", Reg::U1;
        R23, "R23", Reg::U0;
        R24, "R24", Reg::Tmp0;
        R25, "R25", Reg::Tmp1;
        Const, "CONST", Reg::CONSTANT;
        Ta0, "TA0", Reg::TA0;
        Ta1, "TA1", Reg::TA1;
        PcSp, "PC_SP", Reg::PC_SP;
    }
}

impl Reg {
    /// The other name, if there is one.
    const fn alias(self) -> &'static str {
        let mut rest = Alias::ALL;
        while let [alias, tail @ ..] = rest {
            if *alias.info() as u8 == self as u8 {
                return alias.name();
            }
            rest = tail;
        }
        self.name()
    }

    /// Whether its number names one register for a writer and another for a reader.
    pub(super) const fn differs_when_read(self) -> bool {
        matches!(self, Self::CONSTANT | Self::TA0 | Self::TA1 | Self::PC_SP)
    }

    /// The name as an ALU source. r8 to r15 are taken for uniforms until they are written.
    pub(super) const fn read_name(self, written: bool) -> &'static str {
        match self {
            _ if self.differs_when_read() => self.alias(),
            _ if self.work_number().is_some() && !written => self.alias(),
            _ => self.name(),
        }
    }

    /// The name as the destination of a load.
    pub(super) const fn loaded_name(self) -> &'static str {
        match self {
            Self::Al0 | Self::At0 | Self::At1 => self.name(),
            _ if self.work_number().is_some() => self.name(),
            _ => self.alias(),
        }
    }
}
