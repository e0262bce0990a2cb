//! Opcodes and bundle tags with their properties, one table row each.
//!
//! A number or a name that stands twice in a table does not compile.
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
