//! Opcodes and bundle tags with their properties, one table row each.
//!
//! Each is an [`isa_common::table!`], in which a number or a name that stands twice does not compile:
//!
//! ```compile_fail,E0081
//! isa_common::table! {
//!     #[derive(Clone, Copy)]
//!     enum Atomic {
//!         Add64 = 0x41, "AADD.64";
//!         Add64Be = 0x41, "AADD.64.be";
//!     }
//! }
//! ```
//!
//! The properties are constants:
//!
//! ```
//! use isa_midgard::op::{AluOp, Unit};
//!
//! const ON_LUT: bool = AluOp::Frcp.info().units.contains(Unit::Vlut);
//! assert!(ON_LUT && AluOp::Fadd.info().commutes);
//! ```

mod alu;
mod alu_info;
mod load_store;
mod load_store_info;
mod tag;
mod texture;
mod unit;

pub use alu::AluOp;
pub use alu_info::{AluInfo, NumberKind, RoundMode, Sources};
pub use load_store::LoadStoreOp;
pub use load_store_info::{LoadStoreForm, LoadStoreInfo};
pub use tag::{QUADWORD, Tag, TagInfo};
pub use texture::{TextureInfo, TextureOp};
pub use unit::{Unit, Units};
