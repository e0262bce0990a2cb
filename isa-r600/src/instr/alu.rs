//! One ALU instruction.

use gpu_instr::{u6, u7};

use crate::op::{AluFlags, AluOp};
use crate::operand::{
    BankSwizzle, Chan, Dst, Elem, ExecuteMaskOp, IndexMode, MovaDst, Omod, PredSel, Src,
};

/// An ALU instruction. A [`Group`](crate::instr::Group) of up to five runs at once.
///
/// ```
/// use isa_r600::operand::{R0, R1};
/// use isa_r600::instr::Alu;
/// use isa_r600::op::AluOp;
///
/// let add = Alu::op2(AluOp::Add, R0.x(), -R1.y(), 2.5).clamped();
/// assert_eq!(add.reads().collect::<Vec<_>>(), [R1.y()]);
/// assert_eq!(add.writes(), Some(R0.x()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// The last eight fields are rarely set, and in this order one load tests them all.
#[repr(C)]
pub struct Alu {
    /// What it does.
    pub op: AluOp,
    /// Where the result goes.
    pub dst: Dst,
    /// After `source_count` of them, these hold the bits of the unread sources.
    pub(crate) src: [Src; 3],
    pub(crate) source_count: u8,
    /// Clamps the result to 0.0..=1.0.
    pub clamp: bool,
    /// The cycles in which it reads its sources. With `None` the builder chooses.
    pub bank_swizzle: Option<BankSwizzle>,
    /// Whether the predicate gates it.
    pub pred_sel: PredSel,
    /// Scales the result.
    pub omod: Omod,
    /// What its relative operands add.
    pub index_mode: IndexMode,
    /// Sets the execute mask from the result, for the clauses that follow.
    pub update_exec_mask: bool,
    /// Sets the predicate from the result, for the rest of the clause.
    pub update_pred: bool,
    /// Added to the address of a local data share operation.
    pub idx_offset: u6,
    /// R600: merges the scalar result into the export as fog.
    pub fog_merge: bool,
    /// Cayman: the number of the [`MovaDst`] that `MOVA_INT` loads.
    pub mova_dst: u7,
    /// Cayman: what a predicate or kill instruction does to the pixels that fail.
    pub execute_mask_op: ExecuteMaskOp,
}

impl Alu {
    /// Does nothing, in slot x.
    pub const NOP: Self = Self {
        op: AluOp::Nop,
        dst: Dst::none(Chan::X),
        src: [Src::UNUSED; 3],
        source_count: 0,
        clamp: false,
        omod: Omod::Off,
        pred_sel: PredSel::Off,
        index_mode: IndexMode::ArX,
        update_exec_mask: false,
        update_pred: false,
        bank_swizzle: None,
        idx_offset: u6::MIN,
        fog_merge: false,
        mova_dst: u7::MIN,
        execute_mask_op: ExecuteMaskOp::Deactivate,
    };

    /// An instruction with no source.
    #[inline]
    pub fn op0(op: AluOp, dst: impl Into<Dst>) -> Self {
        Self { op, dst: dst.into(), ..Self::NOP }
    }

    /// An instruction with one source.
    #[inline]
    pub fn op1(op: AluOp, dst: impl Into<Dst>, a: impl Into<Src>) -> Self {
        let src = [a.into(), Src::UNUSED, Src::UNUSED];
        Self { src, source_count: 1, ..Self::op0(op, dst) }
    }

    /// An instruction with two sources.
    #[inline]
    pub fn op2(op: AluOp, dst: impl Into<Dst>, a: impl Into<Src>, b: impl Into<Src>) -> Self {
        let src = [a.into(), b.into(), Src::UNUSED];
        Self { src, source_count: 2, ..Self::op0(op, dst) }
    }

    /// An instruction with three sources.
    #[inline]
    pub fn op3(
        op: AluOp,
        dst: impl Into<Dst>,
        a: impl Into<Src>,
        b: impl Into<Src>,
        c: impl Into<Src>,
    ) -> Self {
        let src = [a.into(), b.into(), c.into()];
        Self { src, source_count: 3, ..Self::op0(op, dst) }
    }

    /// `MOV`.
    #[inline]
    pub fn mov(dst: impl Into<Dst>, src: impl Into<Src>) -> Self {
        Self::op1(AluOp::Mov, dst, src)
    }

    /// `MOVA_INT`. Only Cayman loads anything but [`MovaDst::ArX`].
    pub fn mova(dst: MovaDst, src: impl Into<Src>) -> Self {
        let mova_dst = u7::wrapping_new(dst as u8);
        Self { mova_dst, ..Self::op1(AluOp::MovaInt, Dst::none(Chan::X), src) }
    }

    /// A comparison such as `PRED_SETGT` that sets the predicate and the execute mask, as
    /// [`Builder::begin_if`](crate::Builder::begin_if) wants it.
    pub fn test(op: AluOp, a: impl Into<Src>, b: impl Into<Src>) -> Self {
        let compare = Self::op2(op, Dst::none(Chan::X), a, b);
        Self { update_exec_mask: true, update_pred: true, ..compare }
    }

    /// The same, with its result clamped to 0.0..=1.0.
    #[must_use]
    pub const fn clamped(self) -> Self {
        Self { clamp: true, ..self }
    }

    /// The same, with its result scaled.
    #[must_use]
    pub const fn scaled(self, omod: Omod) -> Self {
        Self { omod, ..self }
    }

    /// The same, run only where the predicate has this value.
    #[must_use]
    pub const fn when(self, predicate: bool) -> Self {
        let pred_sel = if predicate { PredSel::One } else { PredSel::Zero };
        Self { pred_sel, ..self }
    }

    /// Its sources.
    #[inline]
    pub fn sources(&self) -> &[Src] {
        &self.src[..usize::from(self.source_count.min(3))]
    }

    /// Its sources, to patch.
    #[inline]
    pub fn sources_mut(&mut self) -> &mut [Src] {
        &mut self.src[..usize::from(self.source_count.min(3))]
    }

    /// The register channels that it reads. A relative one stands for its base.
    pub fn reads(&self) -> impl Iterator<Item = Elem> {
        self.sources().iter().filter_map(|src| src.elem())
    }

    /// The register channel that it writes. A relative one stands for its base.
    #[inline]
    pub fn writes(&self) -> Option<Elem> {
        self.dst.write.then(|| self.dst.reg.chan(self.dst.chan))
    }

    /// Whether an operand is relative.
    pub fn is_relative(&self) -> bool {
        self.writes().is_some_and(|elem| elem.reg.rel())
            || self.sources().iter().any(|src| src.is_relative())
    }

    /// Whether it reads the address register.
    pub fn reads_ar(&self) -> bool {
        matches!(self.op, AluOp::SetCfIdx0 | AluOp::SetCfIdx1)
            || (self.is_relative() && self.index_mode.uses_ar())
    }

    /// Whether it loads the address register.
    pub fn writes_ar(&self) -> bool {
        self.op.is(AluFlags::MOVA) && self.mova_dst.get() == MovaDst::ArX as u8
    }

    /// Whether it loads an index register, which only later clauses see.
    pub fn writes_cf_index(&self) -> bool {
        matches!(self.op, AluOp::SetCfIdx0 | AluOp::SetCfIdx1)
            || [MovaDst::CfIdx0 as u8, MovaDst::CfIdx1 as u8].contains(&self.mova_dst.get())
    }
}
