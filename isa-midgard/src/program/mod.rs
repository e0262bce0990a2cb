//! Whole programs: decoding, encoding and building.

mod alu_bundle;
pub(crate) mod alu_frame;
mod builder;
mod bundle;
pub(crate) mod frame;
pub(crate) mod link;
pub(crate) mod pack;
pub(crate) mod pool;
pub(crate) mod schedule;
mod splice;
pub(crate) mod units;

use alloc::vec::Vec;

pub use alu_bundle::AluBundle;
pub use builder::{BuildError, Builder};
pub use bundle::{Bundle, DecodeError, Raw};

use isa_common::{Finding, Label, LabelError, Labels};

pub use pack::{Misfit, Pack, PairFault};

use crate::Target;
use crate::check::{self, Fault};
use crate::instr::{Access, Place};
use crate::op::{QUADWORD, Tag};
use crate::operand::Reg;
use crate::word::BranchExtended;

/// A shader. `{}` prints the lossless listing, and `{:#}` Mesa's.
#[derive(Clone, Debug)]
pub struct Program {
    target: Target,
    bundles: Vec<Bundle>,
    /// Their positions are offsets in bytes.
    labels: Labels,
}

impl Program {
    /// Takes bundles as they are, with their next tags and branches.
    pub fn new(target: Target, bundles: Vec<Bundle>) -> Self {
        let labels = Labels::default();
        Self {
            target,
            bundles,
            labels,
        }
    }

    /// Decodes any bytes. What is no bundle becomes [`Bundle::Raw`], and [`check`](Self::check)
    /// says why.
    pub fn decode(target: Target, bytes: &[u8]) -> Self {
        Self::new(
            target,
            frame::bundles(bytes).map(|(_, bundle)| bundle).collect(),
        )
    }

    /// The bytes.
    pub fn encode(&self) -> Vec<u8> {
        encode(&self.bundles)
    }

    /// Holds the program against the hardware's rules. The findings are in order of position.
    pub fn check(&self) -> Vec<Finding<Fault>> {
        check::check(self.target, &self.encode())
    }

    /// The GPU.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The bundles.
    pub fn bundles(&self) -> &[Bundle] {
        &self.bundles
    }

    /// The bundles, for a patch that keeps their sizes and kinds. For others there is
    /// [`splice`](Self::splice).
    pub fn bundles_mut(&mut self) -> &mut [Bundle] {
        &mut self.bundles
    }

    /// The offset in bytes of a label of the builder that made this program.
    ///
    /// # Errors
    /// The label is unbound, or from another builder.
    pub fn label_offset(&self, label: Label) -> Result<usize, LabelError> {
        self.labels.position(label)
    }

    /// The tag that the driver puts into the low bits of the shader's address.
    pub fn first_tag(&self) -> Tag {
        self.bundles.first().map_or(Tag::Break, Bundle::tag)
    }

    /// How many work registers the driver must give each thread: one more than the highest used.
    pub fn work_registers(&self) -> u8 {
        // One of r8 to r15 that is only read holds a uniform.
        let read = self
            .registers(Bundle::reads)
            .filter(|reg| reg.uniform_number().is_none());
        count(
            read.chain(self.registers(Bundle::writes))
                .filter_map(Reg::work_number),
        )
    }

    /// How many uniforms the driver must preload: one more than the highest read.
    pub fn uniform_registers(&self) -> u8 {
        let work = self.work_registers();
        let read = self
            .registers(Bundle::reads)
            .filter(|reg| *reg as u8 >= work);
        count(read.filter_map(Reg::uniform_number))
    }

    fn registers(&self, accesses: fn(&Bundle, Target) -> Vec<Access>) -> impl Iterator<Item = Reg> {
        let all = self
            .bundles
            .iter()
            .flat_map(move |bundle| accesses(bundle, self.target));
        all.filter_map(|access| match access.place {
            Place::Reg(reg) => Some(reg),
            _ => None,
        })
    }
}

fn count(numbers: impl Iterator<Item = u8>) -> u8 {
    numbers.max().map_or(0, |highest| highest + 1)
}

pub(crate) fn encode(bundles: &[Bundle]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(bundles.len() * 2 * QUADWORD);
    bundles
        .iter()
        .for_each(|bundle| bundle.encode_into(&mut bytes));
    bytes
}

impl BranchExtended {
    /// The target's offset in bytes, for a branch whose bundle ends at `end`. A discard has none,
    /// nor has a branch to before the program.
    #[inline]
    pub fn destination(self, end: usize) -> Option<usize> {
        end.checked_add_signed(isize::try_from(self.distance()?).ok()? * QUADWORD as isize)
    }
}
