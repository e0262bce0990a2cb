//! The other meanings of a load/store word's fields.

use gpu_instr::{gpu_instr, i9, u1, u3, u4, u5, u9, u10, u17, u18, u22, u25, u31, u35, u38, u42};

use super::LoadStoreWord;
use crate::operand::{Lane, LdstReg};

/// A load/store word as each [`LoadStoreForm`](crate::op::LoadStoreForm) reads it.
#[gpu_instr(bits = 60)]
pub union LoadStoreView {
    /// As the header names the fields.
    pub word: LoadStoreWord,
    /// For `LD_UBO`.
    pub ubo: UboView,
    /// For attributes, varyings, images and special values.
    pub attribute: AttributeView,
    /// For `LD_VARY` with no vertex.
    pub varying: VaryingView,
    /// For atomics.
    pub atomic: AtomicView,
    /// For `PACK` and `UNPACK`.
    pub colour: ColourView,
    /// For the tilebuffer.
    pub tilebuffer: TilebufferView,
    /// For `TRAP`.
    pub trap: TrapView,
}

/// The arguments of `LD_UBO`.
#[gpu_instr(bits = 60)]
pub struct UboView {
    _result: u25,
    /// The buffer, as a number.
    #[doc(alias = "midgard_unpack_ubo_index_imm")]
    pub buffer: u8,
    _index: u9,
    /// By the header, `buffer` holds and `arg_reg` does not. Mesa's compiler fills in `buffer`
    /// and leaves this clear.
    #[at(42)]
    pub immediate: bool,
    _unknown: u1,
    /// Bytes added to the index.
    #[doc(alias = "UNPACK_LDST_UBO_OFS")]
    pub offset: i16,
}

/// The arguments of an operation on an attribute table or a special value.
#[gpu_instr(bits = 60)]
pub struct AttributeView {
    _result_and_vertex: u31,
    /// The attribute's descriptor gives the type, which has 32 bits.
    pub auto32: bool,
    /// Use the table of varyings.
    pub secondary: bool,
    _index: u9,
    /// Added to the vertex in `arg_reg`, if `bitsize_toggle` is set.
    #[at(42)]
    #[doc(alias = "UNPACK_LDST_VERTEX_OFS")]
    pub vertex_offset: i9,
    /// The slot or selector, to which the index is added.
    #[doc(alias = "UNPACK_LDST_ATTRIB_OFS", alias = "UNPACK_LDST_SELECTOR_OFS")]
    pub slot: i9,
}

/// The interpolation of `LD_VARY`.
#[gpu_instr(bits = 60)]
pub struct VaryingView {
    _arguments: u42,
    /// The first byte of [`VaryingParams`](super::VaryingParams).
    pub params: u8,
    _slot: u10,
}

/// The operand of an atomic, which takes the swizzle's place.
#[gpu_instr(bits = 60)]
pub struct AtomicView {
    _result: u17,
    /// The operand's lane.
    #[bits(2)]
    pub src_comp: Lane,
    /// The operand's register.
    #[bits(3)]
    pub src_reg: LdstReg,
    _unused: u3,
    _address: u35,
}

/// The format of `PACK` and `UNPACK`.
#[gpu_instr(bits = 60)]
pub struct ColourView {
    _registers: u38,
    /// The pixel format, as a descriptor gives it.
    pub format: u22,
}

/// The arguments of a tilebuffer access, as Mesa's compiler fills them in.
#[gpu_instr(bits = 60)]
pub struct TilebufferView {
    _result: u25,
    /// The sample, unless `sample_register` is set.
    pub sample: u5,
    _unknown30: u3,
    /// The render target.
    pub target: u5,
    _unknown38: u4,
    /// `arg_reg` and `arg_comp` name the sample.
    #[at(42)]
    pub sample_register: bool,
    _unknown43: u17,
}

/// The operand of `TRAP`.
#[gpu_instr(bits = 60)]
pub struct TrapView {
    _unused: u42,
    /// The code.
    pub code: u18,
}

impl LoadStoreWord {
    /// The same bits under each form's names.
    #[inline]
    pub const fn view(self) -> LoadStoreView {
        LoadStoreView::new().with_word(self)
    }

    /// Changes the word through a view.
    #[inline]
    #[must_use]
    pub fn edit(self, change: impl FnOnce(&mut LoadStoreView)) -> Self {
        let mut view = self.view();
        change(&mut view);
        view.word()
    }
}
