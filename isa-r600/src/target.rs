//! The hardware classes, and the instruction set as tools see it.

use alloc::vec;
use alloc::vec::Vec;

use gpu_instr::Layout;
use isa_common::{AsmErrors, Finding, Isa, Reading, Sink};

use crate::{check, text, word};

/// `EM_AMDGPU`, which LLVM gives its R600 objects too.
const ELF_MACHINE: u16 = 224;

isa_common::table! {
    /// A hardware class, from the oldest up.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Target {
        /// Radeon HD 2000 and 3000.
        R600, "r600";
        /// Radeon HD 4000.
        R700, "r700";
        /// Radeon HD 5000, and HD 6000 below 6900.
        Evergreen, "evergreen";
        /// Radeon HD 6900, and Aruba.
        Cayman, "cayman";
    }
}

/// Compiles a hot loop once for each class, so that it has no test of the class in it. The body is
/// that of a closure.
macro_rules! per_class {
    ($target:expr, |$class:ident| $body:expr) => {
        per_class!($target, $class, $body, R600 R700 Evergreen Cayman)
    };
    ($target:expr, $class:ident, $body:expr, $($variant:ident)+) => {
        match $target {
            $(Target::$variant => $crate::target::apart(|| {
                let $class = Target::$variant;
                $body
            }),)+
        }
    };
}
pub(crate) use per_class;

/// Runs a closure as a function of its own, with all the registers to itself.
#[inline(never)]
pub(crate) fn apart<R>(body: impl FnOnce() -> R) -> R {
    body()
}

impl Target {
    /// Whether a group has the t slot.
    #[inline]
    pub const fn has_scalar_slot(self) -> bool {
        !matches!(self, Self::Cayman)
    }

    /// How many sets of constants an ALU clause can lock.
    pub const fn kcache_sets(self) -> usize {
        if self.since_evergreen() { 4 } else { 2 }
    }

    /// The most instructions in a fetch clause.
    pub const fn max_fetches(self) -> usize {
        if matches!(self, Self::R600) { 8 } else { 16 }
    }

    #[inline]
    pub(crate) const fn since_evergreen(self) -> bool {
        matches!(self, Self::Evergreen | Self::Cayman)
    }
}

impl Isa for Target {
    fn name(&self) -> &'static str {
        Self::name(*self)
    }

    fn layouts(&self) -> &'static [&'static Layout] {
        word::LAYOUTS
    }

    fn print(&self, program: &[u8], out: &mut Sink<'_>) {
        text::print_bytes(*self, program, out);
    }

    fn assemble(&self, source: &str) -> Result<Vec<u8>, AsmErrors> {
        text::assemble(*self, source)
    }

    fn check(&self, program: &[u8]) -> Vec<Finding> {
        match check::check_bytes(*self, program) {
            Ok(findings) => Finding::erase_all(findings),
            Err(error) => vec![error.into()],
        }
    }

    fn explain(&self, bytes: &[u8]) -> Result<Vec<Reading>, Finding> {
        text::explain(*self, bytes)
    }

    fn elf_machine(&self) -> Option<u16> {
        Some(ELF_MACHINE)
    }

    /// The low byte is one of LLVM's `EF_AMDGPU_MACH_R600_*`.
    fn elf_target(&self, flags: u32) -> Option<&'static str> {
        Some(Self::name(match flags.to_le_bytes()[0] {
            0x01..=0x04 => Self::R600,
            0x05..=0x07 => Self::R700,
            0x08..=0x0e | 0x10 => Self::Evergreen,
            0x0f => Self::Cayman,
            _ => return None,
        }))
    }
}
