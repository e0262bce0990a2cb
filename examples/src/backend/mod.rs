//! One file for each instruction set. Each uses only its crate's public API.

#[cfg(feature = "a3xx")]
mod a3xx;

#[cfg(feature = "gen")]
mod r#gen;

#[cfg(feature = "midgard")]
mod midgard;

#[cfg(feature = "r600")]
mod r600;

#[cfg(feature = "visa")]
mod visa;

use std::error::Error;

use isa_common::Isa;

use crate::front::Shader;

/// A target that shaders compile to.
pub trait Backend: Isa {
    /// How many floats the register allocator may keep at once.
    fn registers(&self) -> u32;

    /// Turns a shader with allocated registers into the bytes that the GPU reads.
    ///
    /// # Errors
    /// The shader exceeds a limit of the target.
    fn emit(&self, shader: &Shader) -> Result<Vec<u8>, Box<dyn Error>>;
}

/// Every target.
pub fn all() -> Vec<&'static dyn Backend> {
    let families: &[Vec<&'static dyn Backend>] = &[
        #[cfg(feature = "a3xx")]
        family(isa_a3xx::Target::ALL),
        #[cfg(feature = "gen")]
        family(isa_gen::Target::ALL),
        #[cfg(feature = "midgard")]
        family(isa_midgard::Target::ALL),
        #[cfg(feature = "r600")]
        family(isa_r600::Target::ALL),
        #[cfg(feature = "visa")]
        family(isa_visa::Target::ALL),
    ];
    families.concat()
}

/// The target with this name.
pub fn find(name: &str) -> Option<&'static dyn Backend> {
    all().into_iter().find(|backend| backend.name().eq_ignore_ascii_case(name))
}

#[allow(dead_code, reason = "a build may have no backend")]
fn family<T: Backend>(targets: &'static [T]) -> Vec<&'static dyn Backend> {
    targets.iter().map(|target| target as &dyn Backend).collect()
}
