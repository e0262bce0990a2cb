//! Where the words of an ALU bundle lie in its bytes.

use gpu_instr::{Word, gpu_instr, u4, u11, u17};

use isa_common::lookup;

use super::Undecodable;
use super::bundle::MAX_BUNDLE;
use super::frame::{self, Window};
use crate::op::{AluOp, QUADWORD, Unit};
use crate::word::{
    AluControl, BranchExtended, CompactBranch, Constants, RegInfo, ScalarAlu, ScalarInstr,
    VectorAlu, VectorInstr,
};

/// An [`AluControl`] with the bits that enable words as one number.
#[gpu_instr(bits = 32)]
struct Enables {
    _tags: u17,
    all: u11,
    _unknown: u4,
}

/// The offsets of a bundle's words. The register words follow the control word, in the same order.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Plan {
    regs: [u8; Unit::ALL.len()],
    /// A unit that is not enabled has the offset of the first body.
    bodies: [u8; Unit::ALL.len()],
    has_instrs: bool,
    /// It has instructions, and no branch.
    is_only_instrs: bool,
    /// The compact branch, then the extended one, if enabled.
    branches: u8,
    end: u8,
    /// The end of the last word's quadword.
    filled: u8,
}

impl Plan {
    const EMPTY: Self = Self {
        regs: [0; _],
        bodies: [0; _],
        has_instrs: false,
        is_only_instrs: false,
        branches: 0,
        end: 0,
        filled: 0,
    };

    const fn new(control: AluControl) -> Self {
        let (mut plan, mut at, mut unit) = (Self::EMPTY, AluControl::BYTES, 0);
        while unit < Unit::ALL.len() {
            plan.regs[unit] = at as u8;
            at += control.enables(Unit::ALL[unit]) as usize * RegInfo::BYTES;
            unit += 1;
        }
        plan.has_instrs = at > AluControl::BYTES;
        (plan.bodies, unit) = ([at as u8; _], 0);
        while unit < Unit::ALL.len() {
            if control.enables(Unit::ALL[unit]) {
                plan.bodies[unit] = at as u8;
                at += if Unit::ALL[unit].is_scalar() { ScalarAlu::BYTES } else { VectorAlu::BYTES };
            }
            unit += 1;
        }
        plan.branches = at as u8;
        at += control.br_compact() as usize * CompactBranch::BYTES;
        plan.end = (at + control.branch() as usize * BranchExtended::BYTES) as u8;
        plan.is_only_instrs = plan.has_instrs && plan.end == plan.branches;
        plan.filled = plan.end.next_multiple_of(QUADWORD as u8);
        plan
    }
}

impl AluControl {
    #[inline(always)]
    pub(crate) const fn enables(self, unit: Unit) -> bool {
        match unit {
            Unit::Vmul => self.vmul(),
            Unit::Sadd => self.sadd(),
            Unit::Vadd => self.vadd(),
            Unit::Smul => self.smul(),
            Unit::Vlut => self.vlut(),
        }
    }

    #[inline(always)]
    fn plan(self) -> &'static Plan {
        static PLANS: [Plan; 1 << u11::BITS] = lookup!(1 << u11::BITS, Plan::EMPTY, |all| {
            let enables = Enables::new().with_all(u11::wrapping_new(all as u16));
            Plan::new(AluControl::from_bits(enables.to_bits()))
        });
        &PLANS[usize::from(Enables::from_bits(self.to_bits()).all().get())]
    }

    /// The bytes of this word and of those that it enables.
    #[inline]
    pub(crate) fn words_len(self) -> usize {
        self.plan().end.into()
    }
}

/// An instruction as its unit has it.
#[derive(Clone, Copy)]
pub(crate) enum UnitInstr {
    Vector(VectorInstr),
    Scalar(ScalarInstr),
}

impl UnitInstr {
    #[inline(always)]
    pub fn to_vector(self) -> VectorInstr {
        match self {
            Self::Vector(instr) => instr,
            Self::Scalar(instr) => instr.to_vector(),
        }
    }

    #[inline(always)]
    pub fn inline(self) -> Option<u16> {
        match self {
            Self::Vector(instr) => instr.inline(),
            Self::Scalar(instr) => instr.inline(),
        }
    }
}

/// The bytes of an ALU bundle, whose size suits its control word.
#[derive(Clone, Copy)]
pub(crate) struct AluFrame<'a> {
    window: &'a Window,
    pub control: AluControl,
    plan: &'static Plan,
}

impl<'a> AluFrame<'a> {
    /// The window starts with an ALU tag.
    #[inline(always)]
    pub fn new(window: &'a Window) -> Result<Self, Undecodable> {
        let control = frame::control(window);
        let (tag, plan) = (control.r#type(), control.plan());
        match tag.stride().wrapping_sub(plan.filled.into()) {
            ..=QUADWORD => Ok(Self { window, control, plan }),
            _ => Err(Undecodable::Size { tag, needed: plan.end.into() }),
        }
    }

    #[inline(always)]
    pub fn has_instrs(self) -> bool {
        self.plan.has_instrs
    }

    /// Whether it has instructions and, but for constants, nothing else to list.
    #[inline(always)]
    pub fn is_only_instrs(self) -> bool {
        self.plan.is_only_instrs && !self.control.r#type().is_writeout() && !self.has_fill()
    }

    /// The instruction of a unit that is enabled.
    #[inline(always)]
    pub fn instr(self, unit: Unit) -> UnitInstr {
        match unit.is_scalar() {
            true => UnitInstr::Scalar(self.scalar(unit)),
            false => UnitInstr::Vector(self.vector(unit)),
        }
    }

    #[inline(always)]
    fn vector(self, unit: Unit) -> VectorInstr {
        let (regs, body) = (self.plan.regs[unit as usize], self.plan.bodies[unit as usize]);
        VectorInstr::new().with_regs(self.word(regs)).with_alu(self.word(body))
    }

    #[inline(always)]
    fn scalar(self, unit: Unit) -> ScalarInstr {
        let (regs, body) = (self.plan.regs[unit as usize], self.plan.bodies[unit as usize]);
        ScalarInstr::new().with_regs(self.word(regs)).with_alu(self.word(body))
    }

    /// Whether each unit's opcode, which is the first byte of either kind of body, is defined.
    #[inline(always)]
    pub fn has_defined_ops(self) -> bool {
        // Looking at all five is faster than a loop whose length the CPU can't predict.
        let is_defined = |at: &u8| AluOp::from_bits(self.bytes::<1>(*at)[0]).is_ok();
        !self.has_instrs() || self.plan.bodies.iter().all(is_defined)
    }

    #[inline(always)]
    pub fn has_defined_branches(self) -> bool {
        self.compact().is_none_or(|branch| branch.cond().op().is_ok())
            && self.extended().is_none_or(|branch| branch.op().is_ok())
    }

    #[inline(always)]
    pub fn compact(self) -> Option<CompactBranch> {
        self.control.br_compact().then(|| self.word(self.plan.branches))
    }

    #[inline(always)]
    pub fn extended(self) -> Option<BranchExtended> {
        self.control.branch().then(|| self.word(self.plan.end - BranchExtended::BYTES as u8))
    }

    /// The branches, in the extended form.
    #[inline]
    pub fn branches(self) -> impl Iterator<Item = BranchExtended> {
        self.compact().map(CompactBranch::extend).into_iter().chain(self.extended())
    }

    /// What lies between the last word and the end of its quadword.
    pub fn fill(self) -> &'a [u8] {
        let plan = self.plan;
        &self.window[plan.end.into()..plan.filled.into()]
    }

    /// Whether any byte of the fill is not zero.
    #[inline(always)]
    pub fn has_fill(self) -> bool {
        static FILL: [u128; QUADWORD] =
            lookup!(QUADWORD, 0, |used| if used == 0 { 0 } else { u128::MAX << (used * 8) });
        let plan = self.plan;
        let last = u128::from_le_bytes(*self.quadword(plan.end - 1));
        last & FILL[usize::from(plan.end) % QUADWORD] != 0
    }

    #[inline(always)]
    pub fn constants(self) -> Option<&'a [u8; QUADWORD]> {
        let filled = self.plan.filled;
        (self.control.r#type().stride() != filled.into()).then(|| self.quadword(filled))
    }

    #[inline(always)]
    fn quadword(self, at: u8) -> &'a [u8; QUADWORD] {
        &self.window.as_chunks().0[usize::from(at) / QUADWORD % (MAX_BUNDLE / QUADWORD)]
    }

    #[inline(always)]
    fn bytes<const N: usize>(self, at: u8) -> [u8; N] {
        self.window[usize::from(at) % MAX_BUNDLE..].first_chunk().copied().unwrap_or([0; N])
    }

    /// The word at an offset that the plan gives.
    #[inline(always)]
    fn word<W: Word>(self, at: u8) -> W {
        // One load of eight bytes is cheaper than two for six.
        let bytes = u64::from_le_bytes(self.bytes(at)).to_le_bytes();
        W::from_le_slice(&bytes[..W::BYTES]).unwrap_or_default()
    }
}

impl From<AluFrame<'_>> for super::AluBundle {
    #[inline]
    fn from(frame: AluFrame<'_>) -> Self {
        let vector = |unit| frame.control.enables(unit).then_some(frame.vector(unit));
        let scalar = |unit| frame.control.enables(unit).then_some(frame.scalar(unit));
        let mut bundle = Self {
            header: frame.control.without_contents(),
            vmul: vector(Unit::Vmul),
            sadd: scalar(Unit::Sadd),
            vadd: vector(Unit::Vadd),
            smul: scalar(Unit::Smul),
            vlut: vector(Unit::Vlut),
            compact: frame.compact(),
            extended: frame.extended(),
            constants: frame.constants().copied().map(Constants),
            writeout: frame.control.r#type().is_writeout(),
            ..Self::default()
        };
        if frame.has_fill() {
            bundle.fill[..frame.fill().len()].copy_from_slice(frame.fill());
        }
        bundle
    }
}
