//! The instruction that runs an ALU clause, and the constants that it locks.

use arrayvec::ArrayVec;
use gpu_instr::{u4, u5, u7, u22};

use super::CfFlags;
use crate::operand::{CfIndex, Constant, KcacheMode};
use crate::{CfOp, Target};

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
    pub const NONE: Self =
        Self { mode: KcacheMode::Nop, bank: u4::MIN, addr: 0, index_mode: CfIndex::None };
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
    pub(crate) fn index_of(self, constant: Constant) -> Option<u5> {
        let index = constant.index().get().checked_sub(u16::from(self.addr) * Self::LINE)?;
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
        let mut free = sets[..target.kcache_sets()].iter_mut().filter(|set| set.size() == 0);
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
    /// The prefix's reserved bits that were set when it was decoded, and its barrier if that differs.
    pub stray: u64,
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
    #[inline(always)]
    pub fn is_extended(&self) -> bool {
        let [a, b, c, d] = &self.kcache;
        let bits = |set: &Kcache| set.mode as u8 | set.bank.get() | set.addr | set.index_mode as u8;
        u8::from(self.force_ext) | a.index_mode as u8 | b.index_mode as u8 | bits(c) | bits(d) != 0
    }
}
