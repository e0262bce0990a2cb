//! The port of Mesa's `midgard.h`: every word, under its C name without the `midgard_` prefix.
//!
//! Where the C reads a field with shifts (inline constants, the arguments of load/store
//! operations, texture offsets), a further word names those bits.

mod alu;
mod branch;
mod constants;
mod inline;
mod load_store;
mod load_store_view;
mod texture;

pub use alu::*;
pub use branch::*;
pub use constants::Constants;
use gpu_instr::Layout;
pub use inline::*;
pub use load_store::*;
pub use load_store_view::*;
pub use texture::*;

/// The layout of every word type.
pub const LAYOUTS: &[&Layout] = &[
    AluControl::LAYOUT,
    RegInfo::LAYOUT,
    VectorAluSrc::LAYOUT,
    VectorAlu::LAYOUT,
    VectorInstr::LAYOUT,
    VectorInline::LAYOUT,
    ScalarAluSrc::LAYOUT,
    ScalarAluSrc2::LAYOUT,
    ScalarAlu::LAYOUT,
    ScalarInstr::LAYOUT,
    ScalarInline::LAYOUT,
    SrcMod::LAYOUT,
    FloatMod::LAYOUT,
    Outmod::LAYOUT,
    crate::operand::Swizzle::LAYOUT,
    BranchUncond::LAYOUT,
    BranchCond::LAYOUT,
    Writeout::LAYOUT,
    CompactBranch::LAYOUT,
    BranchExtended::LAYOUT,
    LoadStore::LAYOUT,
    LoadStoreWord::LAYOUT,
    LoadStoreView::LAYOUT,
    UboView::LAYOUT,
    AttributeView::LAYOUT,
    VaryingView::LAYOUT,
    AtomicView::LAYOUT,
    ColourView::LAYOUT,
    TilebufferView::LAYOUT,
    TrapView::LAYOUT,
    VaryingParams::LAYOUT,
    LdstRegisterSelect::LAYOUT,
    TextureWord::LAYOUT,
    TextureBarrierWord::LAYOUT,
    TexRegisterSelect::LAYOUT,
    TexHandleRegister::LAYOUT,
    TexOffset::LAYOUT,
    TexOffsetImmediate::LAYOUT,
    TexOffsetRegister::LAYOUT,
];
