//! Control flow instructions.

use gpu_instr::{u2, u3, u5, u6, u13};

use super::{AluClause, Export, ExportType, MemWrite};
use crate::op::{CfKind, CfOp};
use crate::operand::{Chan, ChanMask, Cond, Elem, R0};
use crate::word::CfGwsWord0EgCm;

/// A control flow instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// A tag of its own is quicker to read than one folded into a field.
#[repr(u8)]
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
    pub stray: u64,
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
        Self { count: u6::wrapping_new(stream.get()), ..Self::new(op) }
    }

    /// `WAVE_SYNC`, whose first dword takes the place of the address.
    pub const fn wave_sync(word: CfGwsWord0EgCm) -> Self {
        Self { addr: word.to_bits(), ..Self::new(CfOp::WaveSync) }
    }
}

impl From<CfOp> for Flow {
    fn from(op: CfOp) -> Self {
        Self::new(op)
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
    /// Calls `then` in one place for each variant. Inlined there, it never tests the variant again.
    #[inline(always)]
    pub(crate) fn by_variant<R>(&self, then: impl FnOnce(&Self) -> R) -> R {
        any!(self, _instr => then(self))
    }

    /// What it does.
    #[inline(always)]
    pub const fn op(&self) -> CfOp {
        any!(self, instr => instr.op)
    }

    /// Its flags.
    #[inline(always)]
    pub const fn flags(&self) -> CfFlags {
        any!(self, instr => instr.flags)
    }

    /// Its flags, to patch.
    pub const fn flags_mut(&mut self) -> &mut CfFlags {
        any!(self, instr => &mut instr.flags)
    }

    #[inline(always)]
    pub(crate) const fn stray(&self) -> u64 {
        any!(self, instr => instr.stray)
    }

    #[inline(always)]
    pub(crate) const fn stray_mut(&mut self) -> &mut u64 {
        any!(self, instr => &mut instr.stray)
    }

    /// How many 64-bit slots it takes: two with `ALU_EXT`, and otherwise one.
    #[inline(always)]
    pub fn size(&self) -> usize {
        1 + usize::from(matches!(self, Self::Alu(clause) if clause.is_extended()))
    }

    /// The slot of the instruction to which it branches.
    #[inline(always)]
    pub fn branch_target(&self) -> Option<usize> {
        match self {
            Self::Flow(flow) if flow.op.has_target() => usize::try_from(flow.addr).ok(),
            _ => None,
        }
    }

    /// The slots of its clause.
    #[inline(always)]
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
    #[inline(always)]
    pub fn ends(&self) -> bool {
        self.flags().end_of_program || matches!(self.op(), CfOp::CfEnd | CfOp::Ret)
    }

    /// The register channels that it reads itself, not counting its clause.
    pub fn reads(&self) -> impl Iterator<Item = Elem> + use<> {
        let none = ChanMask::new();
        let (data, index) = match self {
            Self::Export(export) => (
                export.rw.elems(export.burst_count.get(), export.sel.selected()),
                R0.elems(0, none),
            ),
            Self::Mem(mem) => {
                let coordinates = match mem.op.kind() {
                    _ if !mem.kind.is_indexed() => 0,
                    CfKind::Rat => 3,
                    _ => 1,
                };
                let index = Chan::ALL.iter().copied().take(coordinates).collect();
                let data = if mem.kind.is_read() { none } else { mem.comp_mask };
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

isa_common::variants!(Cf: Flow(Flow), Alu(AluClause), Export(Export), Mem(MemWrite));

/// The instruction with a barrier, and nothing else set.
impl From<CfOp> for Cf {
    #[inline(always)]
    fn from(op: CfOp) -> Self {
        match op.kind() {
            CfKind::Alu => AluClause::new(op).into(),
            CfKind::Export => Export { op, ..Export::new(ExportType::Pixel, u13::MIN, R0) }.into(),
            CfKind::Mem | CfKind::Rat => MemWrite::new(op, u13::MIN, R0).into(),
            _ => Flow::new(op).into(),
        }
    }
}
