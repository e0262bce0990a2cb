//! Filling one bundle.

use super::pool::Pool;
use super::units::{Assignment, MAX_INSTRS};
use super::{AluBundle, Bundle};
use crate::Target;
use crate::instr::Goal;
use crate::instr::{Branch, Instr};
use crate::op::{AluOp, LoadStoreForm, LoadStoreOp, Tag, Unit, Units};
use crate::operand::OperandError;
use crate::operand::lower::Draft;
use crate::word::{LoadStore, LoadStoreWord, TextureWord, VectorInstr};

/// Why an instruction does not go into a bundle.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// It has no encoding in any bundle.
    #[error(transparent)]
    Operand(#[from] OperandError),
    /// The opcode table names no unit.
    #[error("no unit is known to run {op}; name one")]
    NoUnit {
        /// The operation.
        op: AluOp,
    },
    /// The unit that was asked for can't run it.
    #[error("this {op} can't run on {unit}, only on {units}")]
    WrongUnit {
        /// The operation.
        op: AluOp,
        /// The unit that was asked for.
        unit: Unit,
        /// The units that can run it.
        units: Units,
    },
    /// Other instructions need every unit that can run it.
    #[error("this {op} needs {units}, which the bundle's other instructions take")]
    UnitsTaken {
        /// The operation.
        op: AluOp,
        /// The units that can run it.
        units: Units,
    },
    /// No free unit comes after an instruction on which it depends.
    #[error("this {op} needs {units}, and none is free after the instructions that it depends on")]
    Depends {
        /// The operation.
        op: AluOp,
        /// The units that can run it.
        units: Units,
    },
    /// The instruction that computes its condition can't run on the unit from which it is read.
    #[error("the condition must be computed on {unit}; compute it earlier and move it to R31")]
    Condition {
        /// The unit.
        unit: Unit,
    },
    /// A select and a conditional branch would share a bundle, which Mesa never lets them.
    #[error("a select and a conditional branch can't share a bundle")]
    TwoConditions,
    /// The 16 bytes have no room for its values where a swizzle reaches them.
    #[error("the bundle's constants have no room for these values")]
    Constants,
    /// The bundle is of another kind, is full, or has its branch.
    #[error("it can't join a bundle that has {0}")]
    Closed(&'static str),
    /// The two load/store operations can't run side by side.
    #[error(transparent)]
    Pair(#[from] PairFault),
}

/// Why two load/store operations can't share a bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PairFault {
    /// They run at once, so the second would see the old value.
    #[error("the second load/store operation reads what the first writes, but they run at once")]
    ReadsResult,
    /// They write the same bytes.
    #[error("both load/store operations write the same lanes of a register")]
    SameResult,
    /// Mesa keeps these apart, for a suspected fault of the hardware.
    #[error("ST_VARY.f32 can share a bundle only with another ST_VARY.f32")]
    StoreVarying,
    /// Their order in memory might change. The builder avoids this; `check` can't know.
    #[error("one of the two load/store operations writes memory that the other may access")]
    Memory,
}

impl PairFault {
    /// What is wrong with two words as a pair, whatever their addresses are.
    pub(crate) fn of(first: LoadStoreWord, second: LoadStoreWord) -> Option<Self> {
        let stores_varying = |word: LoadStoreWord| word.op() == Ok(LoadStoreOp::StVary32);
        let written = |access| first.writes().any(|write| write.overlaps(access));
        if [first, second].iter().any(|word| word.op() == Ok(LoadStoreOp::LdStNoop)) {
            None
        } else if stores_varying(first) != stores_varying(second) {
            Some(Self::StoreVarying)
        } else if second.reads().any(written) {
            Some(Self::ReadsResult)
        } else {
            second.writes().any(written).then_some(Self::SameResult)
        }
    }

    fn in_memory(first: LoadStoreWord, second: LoadStoreWord) -> Option<Self> {
        let [a, b] = [first.op().ok()?.info(), second.op().ok()?.info()];
        let changes = [a, b].iter().any(|info| info.is_store || info.is_atomic());
        let varyings = a.form == LoadStoreForm::Varying && b.form == LoadStoreForm::Varying;
        let apart = varyings
            && first.index_reg() == second.index_reg()
            && first.index_reg() == crate::operand::LdstReg::Zero
            && first.view().attribute().slot() != second.view().attribute().slot();
        (changes && !apart && !a.has_source() && !b.has_source()).then_some(Self::Memory)
    }
}

/// An instruction whose operands are encoded.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ready {
    Alu(Draft),
    Branch(Branch),
    LoadStore(LoadStoreWord),
    Texture(TextureWord),
}

impl Ready {
    #[inline]
    pub fn new(instr: &Instr) -> Result<Self, Misfit> {
        Ok(match instr {
            Instr::Alu(alu) => Self::Alu(alu.lower()?),
            Instr::Branch(branch) => Self::Branch(*branch),
            Instr::LoadStore(word) => Self::LoadStore(*word),
            Instr::Texture(word) => Self::Texture(*word),
        })
    }
}

/// A bundle being filled, for a scheduler that chooses what runs together.
///
/// Instructions are added in program order, and the bundle computes what they would one after
/// another. [`Builder::push_bundle`](super::Builder::push_bundle) takes the result.
///
/// ```
/// use isa_midgard::op::AluOp::{Frcp, Fsqrt};
/// use isa_midgard::prelude::*;
///
/// let mut pack = Pack::new();
/// pack.try_push(Alu::unary(Frcp, R0.x(), R0.x()))?;
/// let why = pack.fits(Alu::unary(Fsqrt, R0.y(), R0.y())).unwrap_err();
/// assert_eq!(why.to_string(), "this FSQRT needs vlut, which the bundle's other instructions take");
/// # Ok::<(), isa_midgard::program::Misfit>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pack {
    instrs: [Option<VectorInstr>; MAX_INSTRS],
    assignment: Assignment,
    pool: Pool,
    pub(crate) branch: Option<Branch>,
    memory: [Option<LoadStoreWord>; 2],
    texture: Option<TextureWord>,
}

impl Pack {
    /// An empty bundle, of no kind yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it has no instruction.
    pub fn is_empty(&self) -> bool {
        self.contents().is_none()
    }

    /// How many instructions it has.
    pub(crate) fn len(&self) -> usize {
        let others = usize::from(self.branch.is_some()) + usize::from(self.texture.is_some());
        self.assignment.len() + self.memory.iter().flatten().count() + others
    }

    /// The units of its ALU instructions, in the order in which they were added.
    pub fn units(&self) -> &[Unit] {
        self.assignment.units()
    }

    /// Asks whether [`try_push`](Self::try_push) would succeed.
    ///
    /// # Errors
    /// Why it would not.
    pub fn fits(&self, instr: impl Into<Instr>) -> Result<(), Misfit> {
        self.clone().add(&Ready::new(&instr.into())?)
    }

    /// Adds an instruction. Those before it may move to other units.
    ///
    /// # Errors
    /// Why it does not fit. The bundle is then as it was.
    pub fn try_push(&mut self, instr: impl Into<Instr>) -> Result<(), Misfit> {
        let mut grown = self.clone();
        grown.add(&Ready::new(&instr.into())?)?;
        *self = grown;
        Ok(())
    }

    fn contents(&self) -> Option<&'static str> {
        Some(match self {
            Self { branch: Some(_), .. } => "its branch",
            Self { texture: Some(_), .. } => "a texture operation",
            Self { memory: [_, Some(_)], .. } => "two load/store operations",
            Self { memory: [Some(_), _], .. } => "a load/store operation",
            Self { instrs: [Some(_), ..], .. } => "ALU instructions",
            _ => return None,
        })
    }

    /// As [`try_push`](Self::try_push), but after an error the bundle is of no use.
    pub(super) fn add(&mut self, ready: &Ready) -> Result<(), Misfit> {
        let takes_alu = self.instrs[0].is_some() && self.branch.is_none();
        let joins = match ready {
            Ready::Alu(_) => takes_alu,
            // A loop on the bundle itself would repeat the others.
            Ready::Branch(branch) => takes_alu && branch.goal != Goal::ThisBundle,
            Ready::LoadStore(_) => matches!(self.memory, [Some(_), None]),
            Ready::Texture(_) => false,
        };
        if let Some(contents) = self.contents().filter(|_| !joins) {
            return Err(Misfit::Closed(contents));
        }
        match *ready {
            Ready::Alu(mut draft) => {
                self.assignment.add(&draft, false)?;
                self.pool.place(&mut draft)?;
                self.instrs[self.assignment.len() - 1] = Some(draft.instr);
            }
            Ready::Branch(branch) => {
                if branch.word.is_conditional() {
                    let mut ops = self.instrs.iter().flatten().flat_map(|instr| instr.alu().op());
                    if ops.any(AluOp::is_select) {
                        return Err(Misfit::TwoConditions);
                    }
                    self.assignment.feed_branch()?;
                }
                self.branch = Some(branch);
            }
            Ready::LoadStore(word) => match self.memory[0] {
                None => self.memory[0] = Some(word),
                Some(first) => {
                    match PairFault::of(first, word).or(PairFault::in_memory(first, word)) {
                        Some(fault) => return Err(fault.into()),
                        None => self.memory[1] = Some(word),
                    }
                }
            },
            Ready::Texture(word) => self.texture = Some(word),
        }
        Ok(())
    }

    /// The bundle, without its branch and its next tag.
    pub(crate) fn bundle(&self, target: Target) -> Bundle {
        if let Some(word) = self.texture {
            return Bundle::Texture(word);
        }
        if let [Some(first), second] = self.memory {
            return Bundle::LoadStore(LoadStore::pair(first, second));
        }
        let uses_tilebuffer = self.branch.is_some_and(|branch| branch.word.uses_tilebuffer());
        let mut bundle = AluBundle {
            constants: self.pool.constants(),
            writeout: uses_tilebuffer && target.has_writeout_tags(),
            ..AluBundle::default()
        };
        for (unit, instr) in self.units().iter().zip(self.instrs.iter().flatten()) {
            bundle.put(*unit, *instr);
        }
        Bundle::Alu(bundle)
    }
}

impl LoadStore {
    /// The bundle of one or two operations, with no next tag.
    pub fn pair(first: LoadStoreWord, second: Option<LoadStoreWord>) -> Self {
        let bundle = Self::new().with_type(Tag::LoadStore4).with_word1(first);
        bundle.with_word2(second.unwrap_or(LoadStoreWord::NOOP))
    }
}
