//! Exports and memory writes.

use gpu_instr::{u2, u3, u4, u5, u6, u7, u12, u13};

use super::CfFlags;
use crate::op::{CfKind, CfOp, RatInst};
use crate::operand::{CfIndex, ChanMask, Reg, Swizzle};

isa_common::table! {
    /// Where an export goes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum ExportType {
        Pixel, "PIXEL";
        Pos, "POS";
        Param, "PARAM";
        Reserved, "RESERVED";
    }
}

/// An export of one register, or of a run of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    /// `EXPORT`, or `EXPORT_DONE` for the last of its type.
    pub op: CfOp,
    /// Where it goes.
    pub kind: ExportType,
    /// The first colour buffer, position or parameter.
    pub array_base: u13,
    /// The first register.
    pub rw: Reg,
    /// What each exported channel holds.
    pub sel: Swizzle,
    /// How many further registers follow the first.
    pub burst_count: u4,
    /// Not used by exports.
    pub index_gpr: u7,
    /// The dwords in an element, less one.
    pub elem_size: u2,
    /// The flags.
    pub flags: CfFlags,
    /// The reserved bits that were set when it was decoded.
    pub stray: u64,
}

impl Export {
    /// An `EXPORT` of a register's four channels.
    pub const fn new(kind: ExportType, array_base: u13, rw: Reg) -> Self {
        Self {
            op: CfOp::Export,
            kind,
            array_base,
            rw,
            sel: Swizzle::XYZW,
            burst_count: u4::MIN,
            index_gpr: u7::MIN,
            elem_size: u2::MAX,
            flags: CfFlags::BARRIER,
            stray: 0,
        }
    }

    /// To a colour buffer.
    pub fn pixel(buffer: u3, rw: Reg) -> Self {
        Self::new(ExportType::Pixel, u13::wrapping_new(buffer.get().into()), rw)
    }

    /// To a position; the first is the vertex's own.
    pub fn position(index: u2, rw: Reg) -> Self {
        const FIRST_POSITION: u16 = 60;
        Self::new(ExportType::Pos, u13::wrapping_new(FIRST_POSITION + u16::from(index.get())), rw)
    }

    /// To a parameter that the pixel shader interpolates.
    pub fn param(index: u5, rw: Reg) -> Self {
        Self::new(ExportType::Param, u13::wrapping_new(index.get().into()), rw)
    }

    /// The same, with its channels chosen.
    #[must_use]
    pub const fn swizzled(self, sel: Swizzle) -> Self {
        Self { sel, ..self }
    }

    /// The same as `EXPORT_DONE`, which the last export of each type must be.
    #[must_use]
    pub const fn done(self) -> Self {
        Self { op: CfOp::ExportDone, ..self }
    }
}

isa_common::table! {
    /// The kind of a memory access.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum MemType {
        Write, "WRITE";
        WriteInd, "WRITE_IND";
        WriteAck, "WRITE_ACK";
        WriteIndAck, "WRITE_IND_ACK";
        /// Only R600's `MEM_SCRATCH` reads.
        Read, "READ";
        /// Only R600's `MEM_SCRATCH` reads.
        ReadInd, "READ_IND";
    }
}

impl MemType {
    /// Whether it adds the index register.
    pub const fn is_indexed(self) -> bool {
        matches!(self, Self::WriteInd | Self::WriteIndAck | Self::ReadInd)
    }

    /// Whether it reads memory into the register.
    pub const fn is_read(self) -> bool {
        matches!(self, Self::Read | Self::ReadInd)
    }
}

/// A write to a ring, a stream, scratch memory or a random access target (RAT).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemWrite {
    /// Which memory.
    pub op: CfOp,
    /// The kind of access.
    pub kind: MemType,
    /// The first element; not for a RAT.
    pub array_base: u13,
    /// The array's size, to which the index is clamped.
    pub arr_size: u12,
    /// The first register.
    pub rw: Reg,
    /// Which channels are written.
    pub comp_mask: ChanMask,
    /// How many further registers follow the first.
    pub burst_count: u4,
    /// The register that holds the index.
    pub index_gpr: u7,
    /// The dwords in an element, less one.
    pub elem_size: u2,
    /// Which RAT.
    pub rat_id: u4,
    /// The number of a [`RatInst`].
    pub rat_inst: u6,
    /// The index register added to `rat_id`.
    pub rat_index_mode: CfIndex,
    /// The flags.
    pub flags: CfFlags,
    /// The reserved bits that were set when it was decoded.
    pub stray: u64,
}

impl MemWrite {
    /// Writes a register's four channels to an element.
    pub const fn new(op: CfOp, array_base: u13, rw: Reg) -> Self {
        let rat = matches!(op.kind(), CfKind::Rat);
        Self {
            op,
            kind: MemType::Write,
            array_base,
            arr_size: if rat { u12::MIN } else { u12::MAX },
            rw,
            comp_mask: ChanMask::XYZW,
            burst_count: u4::MIN,
            index_gpr: u7::MIN,
            elem_size: if rat { u2::MIN } else { u2::MAX },
            rat_id: u4::MIN,
            rat_inst: u6::MIN,
            rat_index_mode: CfIndex::None,
            flags: CfFlags::BARRIER,
            stray: 0,
        }
    }

    /// A `MEM_RAT` operation on `data`, at the coordinates in register `index`.
    pub fn rat(inst: RatInst, rat_id: u4, data: Reg, index: u7) -> Self {
        let write = Self::new(CfOp::MemRat, u13::MIN, data).indexed(index);
        Self { rat_id, rat_inst: inst.into(), ..write }
    }

    /// The same as `WRITE_IND`, which adds the index in a register.
    #[must_use]
    pub const fn indexed(self, index_gpr: u7) -> Self {
        Self { kind: MemType::WriteInd, index_gpr, ..self }
    }
}
