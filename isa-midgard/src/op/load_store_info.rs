//! What a row of the load/store table says.

use crate::word::RegMode;

/// What the argument fields of a load/store word mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoadStoreForm {
    /// Nothing: an empty slot.
    Noop,
    /// A source register and a colour format, to pack or unpack.
    Colour,
    /// A source register.
    Move,
    /// A source register of floats or halves, for a perspective division or a cube map.
    Project,
    /// An address to compute.
    Lea,
    /// An address to read or write.
    Memory,
    /// An address and an operand.
    Atomic,
    /// An address, an operand and a value to compare with.
    CompareExchange,
    /// A uniform buffer and an offset in it.
    Ubo,
    /// An attribute slot and a vertex.
    Attribute,
    /// A varying slot and a vertex, or how to interpolate.
    Varying,
    /// An image slot and the coordinates of a texel to read or write.
    Image,
    /// An image slot and the coordinates of a texel whose address is computed.
    LeaImage,
    /// The selector of a special value.
    Special,
    /// A render target and a sample.
    Tilebuffer,
    /// A trap code.
    Trap,
}

/// The properties of a [`LoadStoreOp`](super::LoadStoreOp).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "mir_ldst_op_props")]
#[non_exhaustive]
pub struct LoadStoreInfo {
    /// What its arguments are.
    pub form: LoadStoreForm,
    /// The width of its lanes.
    #[doc(alias = "GET_LDST_SIZE")]
    pub reg_mode: Option<RegMode>,
    /// Whether its main register is a source.
    #[doc(alias = "LDST_STORE")]
    pub is_store: bool,
    /// Whether its mask has a meaning of its own, so that an optimiser must leave it.
    #[doc(alias = "LDST_SPECIAL_MASK")]
    pub special_mask: bool,
}

impl LoadStoreInfo {
    /// Whether it computes a memory address from a base, an index and an offset.
    #[doc(alias = "LDST_ADDRESS")]
    pub const fn has_address(&self) -> bool {
        self.is_atomic() || matches!(self.form, LoadStoreForm::Lea | LoadStoreForm::Memory)
    }

    /// Whether it goes through an attribute table, as varyings and images also do.
    #[doc(alias = "LDST_ATTRIB")]
    pub const fn uses_attribute(&self) -> bool {
        self.is_image() || matches!(self.form, LoadStoreForm::Attribute | LoadStoreForm::Varying)
    }

    /// Whether it takes image coordinates.
    #[doc(alias = "OP_IS_IMAGE")]
    pub const fn is_image(&self) -> bool {
        matches!(self.form, LoadStoreForm::Image | LoadStoreForm::LeaImage)
    }

    /// Whether it reads and writes memory in one step.
    #[doc(alias = "LDST_ATOMIC")]
    pub const fn is_atomic(&self) -> bool {
        matches!(self.form, LoadStoreForm::Atomic | LoadStoreForm::CompareExchange)
    }

    /// Whether it is no store, yet must be kept when its result is unused.
    #[doc(alias = "LDST_SIDE_FX")]
    pub const fn has_side_effects(&self) -> bool {
        self.is_atomic()
    }

    /// Whether its swizzle applies to a source in `arg_reg`.
    pub(crate) const fn has_source(&self) -> bool {
        matches!(self.form, LoadStoreForm::Colour | LoadStoreForm::Move | LoadStoreForm::Project)
    }

    /// Whether it writes its main register.
    pub const fn has_result(&self) -> bool {
        !self.is_store && self.reg_mode.is_some()
    }

    pub(super) const fn special_mask(mut self) -> Self {
        self.special_mask = true;
        self
    }
}

pub(super) const fn bare(form: LoadStoreForm) -> LoadStoreInfo {
    LoadStoreInfo { form, reg_mode: None, is_store: false, special_mask: false }
}

pub(super) const fn load(form: LoadStoreForm, mode: RegMode) -> LoadStoreInfo {
    LoadStoreInfo { reg_mode: Some(mode), ..bare(form) }
}

pub(super) const fn store(form: LoadStoreForm, mode: RegMode) -> LoadStoreInfo {
    LoadStoreInfo { is_store: true, ..load(form, mode) }
}
