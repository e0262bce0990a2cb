//! Where the words of an ALU bundle lie in its bytes.

use gpu_instr::{Word, gpu_instr, u4, u11, u17};

use isa_common::lookup;

use super::Undecodable;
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
    /// The compact branch, then the extended one, if enabled.
    branches: u8,
    end: u8,
    /// The end of the last word's quadword.
    filled: u8,
}

impl Plan {
    const EMPTY: Self =
        Self { regs: [0; _], bodies: [0; _], has_instrs: false, branches: 0, end: 0, filled: 0 };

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
        plan.filled = plan.end.next_multiple_of(QUADWORD as u8);
        plan
    }
}

impl AluControl {
    #[inline(always)]
    const fn enables(self, unit: Unit) -> bool {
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

/// The bytes of an ALU bundle, whose size suits its control word.
#[derive(Clone, Copy)]
pub(crate) struct AluFrame<'a> {
    pub control: AluControl,
    plan: &'static Plan,
    /// Whole quadwords, without the constants.
    words: &'a [u8],
    constants: Option<&'a [u8; QUADWORD]>,
}

impl<'a> AluFrame<'a> {
    /// `bytes` has the length that the control word's tag says.
    #[inline(always)]
    pub fn new(control: AluControl, bytes: &'a [u8]) -> Result<Self, Undecodable> {
        let plan = control.plan();
        let needed = usize::from(plan.end);
        match bytes.split_at_checked(plan.filled.into()) {
            Some((words, rest)) if rest.len() <= QUADWORD => {
                Ok(Self { control, plan, words, constants: rest.first_chunk() })
            }
            _ => Err(Undecodable::Size { tag: control.r#type(), needed }),
        }
    }

    #[inline(always)]
    pub fn has_instrs(self) -> bool {
        self.plan.has_instrs
    }

    /// The instruction of a vector unit.
    #[inline(always)]
    pub fn vector(self, unit: Unit) -> Option<VectorInstr> {
        let (regs, alu) = self.unit_words(unit)?;
        Some(VectorInstr::new().with_regs(regs).with_alu(alu))
    }

    /// The instruction of a scalar unit.
    #[inline(always)]
    pub fn scalar(self, unit: Unit) -> Option<ScalarInstr> {
        let (regs, alu) = self.unit_words(unit)?;
        Some(ScalarInstr::new().with_regs(regs).with_alu(alu))
    }

    #[inline(always)]
    fn unit_words<W: Word>(self, unit: Unit) -> Option<(RegInfo, W)> {
        if !self.control.enables(unit) {
            return None;
        }
        let (regs, body) = (self.plan.regs[unit as usize], self.plan.bodies[unit as usize]);
        Some((self.word(regs.into()), self.word(body.into())))
    }

    /// Whether each unit's opcode, which is the first byte of either kind of body, is defined.
    #[inline(always)]
    pub fn has_defined_ops(self) -> bool {
        // Looking at all five is faster than a loop whose length the CPU can't predict.
        let is_defined = |at: &u8| AluOp::from_bits(self.words[usize::from(*at)]).is_ok();
        !self.has_instrs() || self.plan.bodies.iter().all(is_defined)
    }

    #[inline(always)]
    pub fn compact(self) -> Option<CompactBranch> {
        self.control.br_compact().then(|| self.word(self.plan.branches.into()))
    }

    #[inline(always)]
    pub fn extended(self) -> Option<BranchExtended> {
        self.control.branch().then(|| self.word(usize::from(self.plan.end) - BranchExtended::BYTES))
    }

    /// The branches, in the extended form.
    #[inline]
    pub fn branches(self) -> impl Iterator<Item = BranchExtended> {
        self.compact().map(CompactBranch::extend).into_iter().chain(self.extended())
    }

    /// What lies between the last word and the end of its quadword.
    pub fn fill(self) -> &'a [u8] {
        &self.words[usize::from(self.plan.end)..]
    }

    /// Whether any byte of the fill is not zero.
    #[inline(always)]
    pub fn has_fill(self) -> bool {
        static FILL: [u128; QUADWORD] =
            lookup!(QUADWORD, 0, |used| if used == 0 { 0 } else { u128::MAX << (used * 8) });
        let last = self.words.last_chunk().copied().map_or(0, u128::from_le_bytes);
        last & FILL[usize::from(self.plan.end) % QUADWORD] != 0
    }

    #[inline(always)]
    pub fn constants(self) -> Option<&'a [u8; QUADWORD]> {
        self.constants
    }

    /// The word at an offset that the plan gives.
    #[inline(always)]
    fn word<W: Word>(self, at: usize) -> W {
        W::from_le_slice(&self.words[at..at + W::BYTES]).unwrap_or_default()
    }
}

impl From<AluFrame<'_>> for super::AluBundle {
    #[inline]
    fn from(frame: AluFrame<'_>) -> Self {
        let mut bundle = Self {
            header: frame.control.without_contents(),
            vmul: frame.vector(Unit::Vmul),
            sadd: frame.scalar(Unit::Sadd),
            vadd: frame.vector(Unit::Vadd),
            smul: frame.scalar(Unit::Smul),
            vlut: frame.vector(Unit::Vlut),
            compact: frame.compact(),
            extended: frame.extended(),
            constants: frame.constants.copied().map(Constants),
            writeout: frame.control.r#type().is_writeout(),
            ..Self::default()
        };
        if frame.has_fill() {
            bundle.fill[..frame.fill().len()].copy_from_slice(frame.fill());
        }
        bundle
    }
}
