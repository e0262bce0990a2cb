//! Whole programs: decoding, encoding and building.

mod alu_bundle;
pub(crate) mod alu_frame;
mod builder;
mod bundle;
mod error;
mod footprint;
pub(crate) mod frame;
pub(crate) mod landings;
pub(crate) mod link;
pub(crate) mod pack;
pub(crate) mod pool;
pub(crate) mod schedule;
mod splice;
mod tape;
pub(crate) mod units;

use alloc::vec::Vec;

use isa_common::{Finding, Label, LabelError, Labels};

pub use alu_bundle::AluBundle;
pub use builder::Builder;
pub use bundle::{Bundle, Raw, Undecodable};
pub use error::BuildError;
pub use footprint::Footprint;
pub use pack::{Misfit, Pack, PairFault};

use crate::Target;
use crate::check::{self, Fault};
use crate::op::{QUADWORD, Tag};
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
        Self { target, bundles, labels }
    }

    /// Decodes any bytes. What is no bundle becomes [`Bundle::Raw`], and [`check`](Self::check)
    /// says why.
    pub fn decode(target: Target, bytes: &[u8]) -> Self {
        Self::new(target, frame::bundles(bytes).map(|(_, bundle)| bundle).collect())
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
}

/// Labels don't count.
impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target && self.bundles == other.bundles
    }
}

impl Eq for Program {}

pub(crate) fn encode(bundles: &[Bundle]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(bundles.len() * 2 * QUADWORD);
    bundles.iter().for_each(|bundle| bundle.encode_into(&mut bytes));
    bytes
}

impl BranchExtended {
    /// The target's offset in bytes, for a branch whose bundle ends at `end`. A discard has none,
    /// nor has a branch to before the program.
    #[inline]
    pub fn branch_target(self, end: usize) -> Option<usize> {
        end.checked_add_signed(isize::try_from(self.distance()?).ok()? * QUADWORD as isize)
    }
}
