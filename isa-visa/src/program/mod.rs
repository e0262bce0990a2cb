//! Whole `.isa` files: reading, writing and building.

mod builder;
pub(crate) mod codec;
mod error;
mod routine;

use alloc::vec::Vec;
use core::fmt;

use isa_common::{Finding, Label, LabelError, Labels};

pub use self::builder::{BuildError, Builder};
use self::codec::{Arrangement, Directory, Offsets, Writer};
pub use self::error::{Damage, DecodeError, EncodeError};
pub use self::routine::{
    Attribute, Decl, GenBinary, Input, LabelDecl, Routine, RoutineKind, StringId, Strings, Variable,
};
use crate::check::{self, Fault};
use crate::{Instr, Op, Target};

isa_common::table! {
    /// The format of a file, which sets the width of some fields.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Version: [u8; 2] {
        V3_1, "3.1", [3, 1];
        /// `gather4_typed` and `scatter4_typed` gain a predicate and a level of detail.
        V3_2, "3.2", [3, 2];
        V3_3, "3.3", [3, 3];
        /// Variable numbers and string indices grow to 32 bits.
        V3_4, "3.4", [3, 4];
        /// The count of inputs grows to 32 bits.
        V3_5, "3.5", [3, 5];
        /// `raw_sends` gains its shared function.
        V3_6, "3.6", [3, 6];
        /// The length of a routine's name grows to 16 bits.
        V3_7, "3.7", [3, 7];
        V3_8, "3.8", [3, 8];
        V3_9, "3.9", [3, 9];
        /// Sampler sub-opcodes grow to 16 bits.
        V4_0, "4.0", [4, 0];
        V4_1, "4.1", [4, 1];
    }
}

impl Version {
    /// What the builder writes, and the assembler unless the text says otherwise.
    pub const LATEST: Self = Self::V4_1;
}

/// A whole `.isa` file. `Display` gives its text.
#[derive(Clone, Debug)]
#[doc(alias = "common_isa_header")]
pub struct Program {
    /// The GPU that it is meant for.
    pub target: Target,
    /// The format in which it is written.
    pub version: Version,
    /// Its kernels and functions. A file has the kernels first.
    pub routines: Vec<Routine>,
    arrangement: Arrangement,
    /// The builder's labels, at their byte offsets.
    labels: Vec<Labels>,
}

impl Program {
    /// A program of these routines.
    pub fn new(target: Target, version: Version, routines: Vec<Routine>) -> Self {
        Self {
            target,
            version,
            routines,
            arrangement: Arrangement::default(),
            labels: Vec::new(),
        }
    }

    /// Reads a file. [`encode`](Self::encode) gives back the same bytes.
    ///
    /// # Errors
    /// The file is damaged, or of an unknown format. An instruction carries no length, so nothing
    /// after an unknown opcode can be read.
    pub fn decode(target: Target, bytes: &[u8]) -> Result<Self, DecodeError> {
        let directory = Directory::read(bytes)?;
        let mut routines = Vec::new();
        let mut instr = Instr::new(Op::Barrier);
        for entry in &directory.entries {
            let (mut routine, mut code) = directory.routine(entry)?;
            while !code.is_empty() {
                code.instr(&mut instr)?;
                routine.code.push(instr.clone());
            }
            routine.gen_binaries = directory.gen_binaries(entry);
            routines.push(routine);
        }
        Ok(Self {
            arrangement: directory.arrangement(),
            ..Self::new(target, directory.version, routines)
        })
    }

    /// Writes the file.
    ///
    /// # Errors
    /// Something does not fit its field in this [`version`](Self::version). That never holds for a
    /// program as [`decode`](Self::decode) or [`Builder::finish`] returned it.
    pub fn encode(&self) -> Result<Vec<u8>, EncodeError> {
        self.write().0.finish()
    }

    /// Holds the program against the rules of vISA. The offsets are those in its file.
    pub fn check(&self) -> Vec<Finding<Fault>> {
        let (writer, offsets) = self.write();
        check::program(self, writer.finish().err(), &offsets)
    }

    /// Where in the file the builder put a label.
    ///
    /// # Errors
    /// The label is unbound, or from another builder.
    pub fn label_offset(&self, label: Label) -> Result<usize, LabelError> {
        let mut positions = self.labels.iter().map(|labels| labels.position(label));
        positions
            .find(|position| *position != Err(LabelError::Foreign))
            .unwrap_or(Err(LabelError::Foreign))
    }

    /// The file, and where each of the routines is in it.
    fn write(&self) -> (Writer, Vec<Offsets>) {
        let mut code_offsets = alloc::vec![Vec::new(); self.routines.len()];
        let mut writer = Writer::new(self.version);
        let starts = writer.file(&self.routines, &self.arrangement, |writer, index| {
            for instr in &self.routines[index].code {
                code_offsets[index].push(writer.len());
                writer.instr(instr);
            }
        });
        let offsets = starts.into_iter().zip(code_offsets);
        (
            writer,
            offsets
                .map(|(start, code)| Offsets { start, code })
                .collect(),
        )
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        isa_common::Sink::display(f, |out| crate::text::print_program(self, out))
    }
}
