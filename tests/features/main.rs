//! The features `modular-bitfield` and `serde`.

mod modular;
mod serde;
