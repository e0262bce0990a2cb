//! A small shader compiler: one [`front`] end, and a [`backend`] for each instruction set.
//!
//! ```
//! # #[cfg(feature = "a3xx")] {
//! let backend = gpu_instr_examples::backend::find("a3xx").ok_or("no such target")?;
//! let program = gpu_instr_examples::compile(backend, "in x\nout sqrt(x * x + 1)")?;
//! assert!(backend.listing(&program)?.contains("sqrt"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

pub mod backend;
pub mod front;
pub mod vc4;

use std::error::Error;

use backend::Backend;

/// Compiles a shader's source to the bytes that a GPU reads.
///
/// # Errors
/// The source has a fault, or needs more than the target has.
pub fn compile(backend: &dyn Backend, source: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut shader = front::parse(source)?;
    front::allocate(&mut shader, backend.registers())?;
    backend.emit(&shader)
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/porting.md")]
struct PortingGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tools.md")]
struct Tools;

#[cfg(all(doctest, feature = "a3xx"))]
#[doc = include_str!("../../README.md")]
struct Readme;
