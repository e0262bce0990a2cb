//! The hardware's words, one type for each format of Mesa's `sb_bc_fmt_def.inc`.
//!
//! A name ends with the classes that have the word: `R6`, `R7`, `Eg`, `Cm`. Reserved fields are
//! named by their first bit, counted from the start of the instruction.
//!
//! ```
//! use gpu_instr::u4;
//! use isa_r600::word::CfWord1R6R7;
//!
//! // `COUNT` and `COUNT_3` read and write as one value.
//! assert_eq!(CfWord1R6R7::new().with_count(u4!(9)).to_bits(), 0x0008_0400);
//! ```

mod alu;
mod cf;
mod export;
mod mem;
mod tex;
mod vtx;

use gpu_instr::{Layout, gpu_instr};

pub use alu::*;
pub use cf::*;
pub use export::*;
pub use mem::*;
pub use tex::*;
pub use vtx::*;

/// The unused fourth dword of every fetch instruction.
#[gpu_instr(bits = 32)]
pub struct FetchWord3 {
    #[must_be(0)]
    _reserved_96: u16,
    #[must_be(0)]
    _reserved_112: u16,
}

/// Every word type.
pub static LAYOUTS: &[&Layout] = &[
    CfWord0R6R7::LAYOUT,
    CfWord0EgCm::LAYOUT,
    CfGwsWord0EgCm::LAYOUT,
    CfWord1R6R7::LAYOUT,
    CfWord1Eg::LAYOUT,
    CfWord1Cm::LAYOUT,
    CfAluWord0::LAYOUT,
    CfAluWord1R6::LAYOUT,
    CfAluWord1R7EgCm::LAYOUT,
    CfAluWord0ExtEgCm::LAYOUT,
    CfAluWord1ExtEgCm::LAYOUT,
    CfAllocExportWord0::LAYOUT,
    CfAllocExportWord0RatEgCm::LAYOUT,
    CfAllocExportWord1BufR6R7::LAYOUT,
    CfAllocExportWord1BufEg::LAYOUT,
    CfAllocExportWord1BufCm::LAYOUT,
    CfAllocExportWord1SwizR6R7::LAYOUT,
    CfAllocExportWord1SwizEg::LAYOUT,
    CfAllocExportWord1SwizCm::LAYOUT,
    AluWord0::LAYOUT,
    AluWord1Op2R6::LAYOUT,
    AluWord1Op2R7EgCm::LAYOUT,
    AluWord1Op2MovaCm::LAYOUT,
    AluWord1Op2ExecMaskCm::LAYOUT,
    AluWord1Op3::LAYOUT,
    AluLdsIdxOpEgCm::LAYOUT,
    AluWord1LdsDirectLiteralLoEgCm::LAYOUT,
    AluWord1LdsDirectLiteralHiEgCm::LAYOUT,
    VtxWord0R6R7Eg::LAYOUT,
    VtxWord0Cm::LAYOUT,
    VtxWord1Gpr::LAYOUT,
    VtxWord1Sem::LAYOUT,
    VtxWord2R6::LAYOUT,
    VtxWord2R7::LAYOUT,
    VtxWord2Eg::LAYOUT,
    VtxWord2Cm::LAYOUT,
    TexWord0R6::LAYOUT,
    TexWord0R7::LAYOUT,
    TexWord0EgCm::LAYOUT,
    TexWord1::LAYOUT,
    TexWord2::LAYOUT,
    MemGdsWord0EgCm::LAYOUT,
    MemGdsWord1EgCm::LAYOUT,
    MemGdsWord2EgCm::LAYOUT,
    MemRdWord0R7EgCm::LAYOUT,
    MemRdWord1R7EgCm::LAYOUT,
    MemRdWord2R7EgCm::LAYOUT,
    FetchWord3::LAYOUT,
];
