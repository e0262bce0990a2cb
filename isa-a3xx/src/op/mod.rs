//! Opcodes and their properties. The C header's `opc_t` is one enum for each category here.

mod alu;
mod flow;
mod memory;
mod texture;

use core::fmt;

use isa_common::{NameIndex, lookup, slots_for};

pub use alu::{Alu3Info, AluInfo, Cat2Opc, Cat3Opc, Cat4Opc, Domain};
pub use flow::{Cat0Opc, FlowInfo};
pub use memory::{Cat6Opc, MemForm, MemInfo, Space};
pub use texture::{Cat5Opc, TexInfo, TexSource};

/// Placeholders for a compiler's own use. They have no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "opc_t")]
pub enum MetaOpc {
    /// Marks a shader input.
    Input = 0,
    /// Marks a shader output.
    Output = 1,
    /// Fan-out: one of several registers that an instruction writes.
    Fo = 2,
    /// Fan-in: gathers consecutive registers for an instruction to read.
    Fi = 3,
    /// Control flow before it is lowered.
    Flow = 4,
    /// Joins values from several paths.
    Phi = 5,
    /// Relative addressing before it is lowered.
    Deref = 6,
}

/// An opcode of any category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "opc_t")]
pub enum Opc {
    /// Flow control.
    Cat0(Cat0Opc),
    /// A move. It has no opcode field: `mov`, `cov` and `mova` follow from its types.
    Cat1,
    /// Arithmetic with one or two sources.
    Cat2(Cat2Opc),
    /// Arithmetic with three sources.
    Cat3(Cat3Opc),
    /// A special function.
    Cat4(Cat4Opc),
    /// A texture instruction.
    Cat5(Cat5Opc),
    /// A memory instruction.
    Cat6(Cat6Opc),
}

/// The part of the GPU that runs an instruction, which decides how its result is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// Category 0.
    Flow,
    /// Categories 1 to 3. Results are ready after a fixed delay.
    Alu,
    /// Category 4.
    Sfu,
    /// Category 5.
    Texture,
    /// Category 6.
    Memory,
}

const OPCODES: usize = 140;

impl Opc {
    /// Every opcode, by category and number.
    pub const ALL: &'static [Self] = &{
        let (mut all, mut len) = ([Self::Cat1; OPCODES], 0);
        macro_rules! append {
            ($($variant:ident $table:ident),*) => {$(
                let mut rest = $table::ALL;
                while let [opc, tail @ ..] = rest {
                    (all[len], len, rest) = (Self::$variant(*opc), len + 1, tail);
                }
            )*};
        }
        append!(Cat0 Cat0Opc);
        len += 1;
        append!(Cat2 Cat2Opc, Cat3 Cat3Opc, Cat4 Cat4Opc, Cat5 Cat5Opc, Cat6 Cat6Opc);
        assert!(len == OPCODES);
        all
    };

    /// The mnemonic, without suffixes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cat0(opc) => opc.name(),
            Self::Cat1 => "mov",
            Self::Cat2(opc) => opc.name(),
            Self::Cat3(opc) => opc.name(),
            Self::Cat4(opc) => opc.name(),
            Self::Cat5(opc) => opc.name(),
            Self::Cat6(opc) => opc.name(),
        }
    }

    /// The opcode with this [`name`](Self::name), in any letter case.
    #[inline]
    pub fn from_name(name: &str) -> Option<Self> {
        static NAMES: [&str; OPCODES] = lookup!(OPCODES, "", |row| Opc::ALL[row].name());
        static INDEX: NameIndex<{ slots_for(OPCODES) }> = NameIndex::new(&NAMES);
        INDEX.find(name).map(|row| Self::ALL[row])
    }

    /// The unit that runs it.
    pub const fn unit(self) -> Unit {
        match self {
            Self::Cat0(_) => Unit::Flow,
            Self::Cat1 | Self::Cat2(_) | Self::Cat3(_) => Unit::Alu,
            Self::Cat4(_) => Unit::Sfu,
            Self::Cat5(_) => Unit::Texture,
            Self::Cat6(_) => Unit::Memory,
        }
    }
}

impl fmt::Display for Opc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
