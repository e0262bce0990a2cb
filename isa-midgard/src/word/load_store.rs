//! The words of a load/store bundle.

use gpu_instr::{gpu_instr, i18, u2, u3, u4};

use crate::op::{LoadStoreOp, Tag};
use crate::operand::{Lane, LdstReg, Reg, Swizzle};

/// A bundle of two load/store operations.
#[gpu_instr(bits = 128)]
#[doc(alias = "midgard_load_store")]
pub struct LoadStore {
    /// [`Tag::LoadStore4`].
    #[bits(4)]
    pub r#type: Tag,
    /// The next bundle's tag.
    #[bits(4)]
    pub next_type: Tag,
    /// The first operation.
    #[bits(60)]
    pub word1: LoadStoreWord,
    /// The second, or [`LoadStoreWord::NOOP`].
    #[bits(60)]
    pub word2: LoadStoreWord,
}

/// How an address reads its index.
#[gpu_instr(bits = 2)]
#[doc(alias = "midgard_index_address_format")]
pub enum IndexFormat {
    /// Not for addresses.
    Reserved = 0,
    /// 64 bits.
    U64 = 1,
    /// 32 bits, unsigned.
    U32 = 2,
    /// 32 bits, signed.
    S32 = 3,
}

/// One load/store operation.
///
/// The fields are named for an operation with an address. [`view`](Self::view) has the others.
#[gpu_instr(bits = 60)]
#[doc(alias = "midgard_load_store_word")]
pub struct LoadStoreWord {
    /// The operation.
    #[bits(8)]
    pub op: Result<LoadStoreOp, u8>,
    /// The destination. A store has the number of an [`LdstReg`] here: see [`Self::stored`].
    #[bits(5)]
    pub reg: Reg,
    /// One bit for each quarter of the value.
    pub mask: u4,
    /// The element for each lane.
    #[bits(8)]
    pub swizzle: Swizzle,
    /// The lane of the base.
    #[bits(2)]
    pub arg_comp: Lane,
    /// The register of the base.
    #[bits(3)]
    pub arg_reg: LdstReg,
    /// The base has 64 bits, not 32.
    pub bitsize_toggle: bool,
    /// The type of the index.
    #[bits(2)]
    pub index_format: IndexFormat,
    /// The lane of the index.
    #[bits(2)]
    pub index_comp: Lane,
    /// The register of the index.
    #[bits(3)]
    pub index_reg: LdstReg,
    /// How far the index is shifted left.
    pub index_shift: u4,
    /// Bytes added to the address.
    pub signed_offset: i18,
}

impl LoadStoreWord {
    /// An empty slot.
    #[doc(alias = "LDST_NOP")]
    pub const NOOP: Self = Self::new().with_op(LoadStoreOp::LdStNoop);

    /// The register that a store reads, if [`reg`](Self::reg) names one.
    pub fn stored(self) -> Option<LdstReg> {
        LdstReg::ALL.get(self.reg() as usize).copied()
    }

    /// Sets the register that a store reads.
    #[must_use]
    pub const fn with_stored(self, source: LdstReg) -> Self {
        self.with_reg(Reg::ALL[source as usize])
    }
}

/// What is done to a varying as it is loaded.
#[gpu_instr(bits = 3)]
#[doc(alias = "midgard_varying_modifier")]
pub enum VaryingModifier {
    /// Nothing.
    None = 0,
    /// Divide by y.
    PerspectiveY = 1,
    /// Divide by z.
    PerspectiveZ = 2,
    /// Divide by w.
    PerspectiveW = 3,
    /// Turn into cube map coordinates.
    Cubemap = 4,
}

/// How a varying is interpolated.
#[gpu_instr(bits = 16)]
#[doc(alias = "midgard_varying_params")]
pub struct VaryingParams {
    /// What is done to the result.
    #[bits(3)]
    pub modifier: Result<VaryingModifier, u3>,
    /// Take the provoking vertex's value.
    pub flat_shading: bool,
    /// Interpolate with perspective.
    pub perspective_correction: bool,
    /// Interpolate at the centroid.
    pub centroid_mapping: bool,
    /// Interpolate at the sample, when shading runs for each.
    pub interpolate_sample: bool,
    /// Zero in all known code.
    pub zero0: bool,
    // A `LoadStoreWord` has no room for the sample position, so it can't be set.
    _direct_sample_pos_x: u4,
    _direct_sample_pos_y: u4,
}

impl VaryingParams {
    /// GLSL's `smooth`.
    pub const SMOOTH: Self =
        Self::new().with_perspective_correction(true).with_interpolate_sample(true);
    /// GLSL's `flat`.
    pub const FLAT: Self = Self::SMOOTH.with_flat_shading(true);
}

/// The header's older view of a load/store argument. No word holds one.
#[gpu_instr(bits = 8)]
#[doc(alias = "midgard_ldst_register_select")]
pub struct LdstRegisterSelect {
    /// The lane.
    #[bits(2)]
    pub component: Lane,
    /// r27, not r26.
    pub select: bool,
    /// Not known.
    pub unknown: u2,
    /// How far it is shifted left.
    pub shift: u3,
}
