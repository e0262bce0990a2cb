//! Control flow instructions.

use arrayvec::ArrayVec;
use gpu_instr::{u2, u3, u4, u5, u6, u7, u12, u13, u22};

use crate::Target;
use crate::op::{CfKind, CfOp, RatInst};
use crate::operand::{CfIndex, Chan, ChanMask, Cond, Constant, Elem, KcacheMode, R0, Reg, Swizzle};
use crate::word::CfGwsWord0EgCm;

/// A control flow instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cf {
    /// A branch, a fetch clause, or anything else that has no type of its own.
    Flow(Flow),
    /// An ALU clause.
    Alu(AluClause),
    /// An export.
    Export(Export),
    /// A memory write.
    Mem(MemWrite),
}

/// The flags that control flow instructions share. Not every instruction has each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CfFlags {
    /// Waits for all earlier instructions.
    pub barrier: bool,
    /// Treats invalid pixels as inactive.
    pub valid_pixel_mode: bool,
    /// Runs all four pixels of a quad if any is active.
    pub whole_quad_mode: bool,
    /// Ends the program. The builder sets it; Cayman has `CF_END` instead.
    pub end_of_program: bool,
    /// Asks for an acknowledgement, which `WAIT_ACK` awaits.
    pub mark: bool,
}

impl CfFlags {
    /// Only the barrier, which is always safe.
    pub const BARRIER: Self = Self {
        barrier: true,
        valid_pixel_mode: false,
        whole_quad_mode: false,
        end_of_program: false,
        mark: false,
    };
}

/// A branch, a fetch clause's instruction, or another plain control flow instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    /// What it does.
    pub op: CfOp,
    /// The clause or branch target, in 64-bit slots. The builder sets it.
    pub addr: u32,
    /// The clause's length less one, which the builder sets, or the stream of a vertex.
    pub count: u6,
    /// How many stack entries to pop.
    pub pop_count: u3,
    /// Which pixels pass the test.
    pub cond: Cond,
    /// Which loop or boolean constant to use.
    pub cf_const: u5,
    /// R600, R700: what a call adds to the nesting counter.
    pub call_count: u6,
    /// Evergreen, Cayman: where `JUMPTABLE` takes its index from.
    pub jumptable_sel: u3,
    /// The flags.
    pub flags: CfFlags,
    /// The reserved bits that were set when it was decoded.
    pub stray: u128,
}

impl Flow {
    /// The instruction with a barrier, and nothing else set.
    pub const fn new(op: CfOp) -> Self {
        Self {
            op,
            addr: 0,
            count: u6::MIN,
            pop_count: u3::MIN,
            cond: Cond::Active,
            cf_const: u5::MIN,
            call_count: u6::MIN,
            jumptable_sel: u3::MIN,
            flags: CfFlags::BARRIER,
            stray: 0,
        }
    }

    /// The same, popping so many stack entries.
    #[must_use]
    pub const fn popping(self, pop_count: u3) -> Self {
        Self { pop_count, ..self }
    }

    /// `EMIT_VERTEX` or its kin, on a stream.
    pub fn on_stream(op: CfOp, stream: u2) -> Self {
        Self {
            count: u6::wrapping_new(stream.get()),
            ..Self::new(op)
        }
    }

    /// `WAVE_SYNC`, whose first dword takes the place of the address.
    pub const fn wave_sync(word: CfGwsWord0EgCm) -> Self {
        Self {
            addr: word.to_bits(),
            ..Self::new(CfOp::WaveSync)
        }
    }
}

impl From<CfOp> for Flow {
    fn from(op: CfOp) -> Self {
        Self::new(op)
    }
}

/// One set of the constant cache: up to 32 constants that an ALU clause can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kcache {
    /// How many lines it locks.
    pub mode: KcacheMode,
    /// The constant buffer.
    pub bank: u4,
    /// The first line.
    pub addr: u8,
    /// Evergreen, Cayman: the index register added to `bank`.
    pub index_mode: CfIndex,
}

impl Kcache {
    /// Locks nothing.
    pub const NONE: Self = Self {
        mode: KcacheMode::Nop,
        bank: u4::MIN,
        addr: 0,
        index_mode: CfIndex::None,
    };
    /// The constants in a line.
    pub const LINE: u16 = 16;

    /// How many constants it locks.
    pub const fn size(self) -> u16 {
        match self.mode {
            KcacheMode::Nop => 0,
            KcacheMode::Lock1 => Self::LINE,
            KcacheMode::Lock2 | KcacheMode::LockLoopIndex => 2 * Self::LINE,
        }
    }

    /// A constant's place in the set, if the set always holds it.
    pub fn index_of(self, constant: Constant) -> Option<u5> {
        let index = constant
            .index()
            .get()
            .checked_sub(u16::from(self.addr) * Self::LINE)?;
        let same_buffer = (self.bank, self.index_mode) == (constant.bank(), constant.index_mode());
        let held = same_buffer && index < self.size() && self.mode != KcacheMode::LockLoopIndex;
        u5::try_from(index).ok().filter(|_| held)
    }

    /// Locks these constants too, in the fewest of the free sets. `None` if those are too few.
    pub(crate) fn cover(
        target: Target,
        mut sets: [Self; 4],
        constants: impl IntoIterator<Item = Constant>,
    ) -> Option<[Self; 4]> {
        let mut lines = ArrayVec::<_, 8>::new();
        for constant in constants {
            let addr = (constant.index().get() / Self::LINE) as u8;
            let line = Self {
                mode: KcacheMode::Lock1,
                bank: constant.bank(),
                addr,
                index_mode: constant.index_mode(),
            };
            if !lines.contains(&line) && sets.iter().all(|set| set.index_of(constant).is_none()) {
                lines.try_push(line).ok()?;
            }
        }
        lines.sort_unstable_by_key(|line| (line.bank.get(), line.index_mode as u8, line.addr));
        let mut free = sets[..target.kcache_sets()]
            .iter_mut()
            .filter(|set| set.size() == 0);
        let mut lines = lines.into_iter().peekable();
        while let Some(mut line) = lines.next() {
            let next = line.addr.checked_add(1).map(|addr| Self { addr, ..line });
            if lines.next_if(|line| Some(*line) == next).is_some() {
                line.mode = KcacheMode::Lock2;
            }
            *free.next()? = line;
        }
        Some(sets)
    }
}

/// The instruction that runs an ALU clause, with its `ALU_EXT` prefix if it needs one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AluClause {
    /// What happens to the stack before or after the clause.
    pub op: CfOp,
    /// The clause, in 64-bit slots. The builder sets it.
    pub addr: u22,
    /// The clause's length in slots, less one. The builder sets it.
    pub count: u7,
    /// The constants that it locks. R600 and R700 have two sets.
    pub kcache: [Kcache; 4],
    /// Has the prefix even where `kcache` doesn't need it.
    pub force_ext: bool,
    /// R600: the clause indexes constants differently for each pixel.
    pub uses_waterfall: bool,
    /// R700 and later: uses the other shader stage's constants.
    pub alt_const: bool,
    /// The flags.
    pub flags: CfFlags,
    /// The reserved bits that were set when it was decoded, and the prefix's barrier if it differs.
    pub stray: u128,
}

impl AluClause {
    /// The most slots in a clause.
    pub const MAX_SLOTS: usize = u7::MAX.get() as usize + 1;

    /// The instruction with a barrier, and no constants locked.
    pub const fn new(op: CfOp) -> Self {
        Self {
            op,
            addr: u22::MIN,
            count: u7::MIN,
            kcache: [Kcache::NONE; 4],
            force_ext: false,
            uses_waterfall: false,
            alt_const: false,
            flags: CfFlags::BARRIER,
            stray: 0,
        }
    }

    /// Whether it has the `ALU_EXT` prefix.
    #[inline]
    pub fn is_extended(&self) -> bool {
        let [a, b, c, d] = self.kcache;
        self.force_ext
            || [c, d] != [Kcache::NONE; 2]
            || [a.index_mode, b.index_mode] != [CfIndex::None; 2]
    }
}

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
    pub stray: u128,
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
        Self::new(
            ExportType::Pixel,
            u13::wrapping_new(buffer.get().into()),
            rw,
        )
    }

    /// To a position; the first is the vertex's own.
    pub fn position(index: u2, rw: Reg) -> Self {
        const FIRST_POSITION: u16 = 60;
        Self::new(
            ExportType::Pos,
            u13::wrapping_new(FIRST_POSITION + u16::from(index.get())),
            rw,
        )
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
        Self {
            op: CfOp::ExportDone,
            ..self
        }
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
    pub stray: u128,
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
        Self {
            rat_id,
            rat_inst: inst.into(),
            ..write
        }
    }

    /// The same as `WRITE_IND`, which adds the index in a register.
    #[must_use]
    pub const fn indexed(self, index_gpr: u7) -> Self {
        Self {
            kind: MemType::WriteInd,
            index_gpr,
            ..self
        }
    }
}

/// The same field of whichever instruction a [`Cf`] is.
macro_rules! any {
    ($cf:expr, $instr:ident => $value:expr) => {
        match $cf {
            Cf::Flow($instr) => $value,
            Cf::Alu($instr) => $value,
            Cf::Export($instr) => $value,
            Cf::Mem($instr) => $value,
        }
    };
}

impl Cf {
    /// What it does.
    #[inline]
    pub const fn op(&self) -> CfOp {
        any!(self, instr => instr.op)
    }

    /// Its flags.
    #[inline]
    pub const fn flags(&self) -> CfFlags {
        any!(self, instr => instr.flags)
    }

    /// Its flags, to patch.
    pub const fn flags_mut(&mut self) -> &mut CfFlags {
        any!(self, instr => &mut instr.flags)
    }

    #[inline]
    pub(crate) const fn stray(&self) -> u128 {
        any!(self, instr => instr.stray)
    }

    #[inline]
    pub(crate) const fn stray_mut(&mut self) -> &mut u128 {
        any!(self, instr => &mut instr.stray)
    }

    /// How many 64-bit slots it takes: two with `ALU_EXT`, and otherwise one.
    #[inline]
    pub fn size(&self) -> usize {
        1 + usize::from(matches!(self, Self::Alu(clause) if clause.is_extended()))
    }

    /// The slot of the instruction to which it branches.
    #[inline]
    pub fn branch_target(&self) -> Option<usize> {
        match self {
            Self::Flow(flow) if flow.op.has_target() => usize::try_from(flow.addr).ok(),
            _ => None,
        }
    }

    /// The slots of its clause.
    #[inline]
    pub fn clause(&self) -> Option<core::ops::Range<usize>> {
        let (start, len) = match self {
            Self::Alu(clause) => (clause.addr.get(), usize::from(clause.count.get()) + 1),
            Self::Flow(flow) if flow.op.kind() == CfKind::Fetch => {
                (flow.addr, 2 * (usize::from(flow.count.get()) + 1))
            }
            _ => return None,
        };
        let start = usize::try_from(start).unwrap_or(usize::MAX);
        Some(start..start.saturating_add(len))
    }

    /// Whether the program or the subroutine ends with it.
    #[inline]
    pub fn ends(&self) -> bool {
        self.flags().end_of_program || matches!(self.op(), CfOp::CfEnd | CfOp::Ret)
    }

    /// The register channels that it reads itself, not counting its clause.
    pub fn reads(&self) -> impl Iterator<Item = Elem> + use<> {
        let none = ChanMask::new();
        let (data, index) = match self {
            Self::Export(export) => (
                export
                    .rw
                    .elems(export.burst_count.get(), export.sel.selected()),
                R0.elems(0, none),
            ),
            Self::Mem(mem) => {
                let coordinates = match mem.op.kind() {
                    _ if !mem.kind.is_indexed() => 0,
                    CfKind::Rat => 3,
                    _ => 1,
                };
                let index = Chan::ALL.iter().copied().take(coordinates).collect();
                let data = if mem.kind.is_read() {
                    none
                } else {
                    mem.comp_mask
                };
                (
                    mem.rw.elems(mem.burst_count.get(), data),
                    R0.with_gpr(mem.index_gpr).elems(0, index),
                )
            }
            _ => (R0.elems(0, none), R0.elems(0, none)),
        };
        data.chain(index)
    }

    /// The register channels that it writes itself, as R600's scratch reads do.
    pub fn writes(&self) -> impl Iterator<Item = Elem> + use<> {
        match self {
            Self::Mem(mem) if mem.kind.is_read() => {
                mem.rw.elems(mem.burst_count.get(), mem.comp_mask)
            }
            _ => R0.elems(0, ChanMask::new()),
        }
    }
}

variants!(Cf: Flow(Flow), Alu(AluClause), Export(Export), Mem(MemWrite));

/// The instruction with a barrier, and nothing else set.
impl From<CfOp> for Cf {
    fn from(op: CfOp) -> Self {
        match op.kind() {
            CfKind::Alu => AluClause::new(op).into(),
            CfKind::Export => Export {
                op,
                ..Export::new(ExportType::Pixel, u13::MIN, R0)
            }
            .into(),
            CfKind::Mem | CfKind::Rat => MemWrite::new(op, u13::MIN, R0).into(),
            _ => Flow::new(op).into(),
        }
    }
}
