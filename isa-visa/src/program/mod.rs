//! Whole `.isa` files: reading, writing and building.

mod builder;
pub(crate) mod codec;
mod error;
mod routine;
mod version;

use alloc::vec::Vec;
use core::fmt;

use isa_common::{Finding, Label, LabelError, Labels};

pub use self::builder::Builder;
use self::codec::{Arrangement, Directory, Offsets, Writer};
pub use self::error::{BuildError, DecodeError, EncodeError, Undecodable};
pub use self::routine::{
    Attribute, Decl, GenBinary, Input, LabelDecl, Routine, RoutineKind, StringId, Strings, Variable,
};
pub use self::version::Version;
use crate::check::{self, Fault};
use crate::{Instr, Op, Target};

/// A whole `.isa` file. `Display` gives its text.
#[derive(Clone, Debug)]
#[doc(alias = "common_isa_header")]
pub struct Program {
    pub(crate) target: Target,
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
        Self { target, version, routines, arrangement: Arrangement::default(), labels: Vec::new() }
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

    /// The GPU that it is meant for.
    pub fn target(&self) -> Target {
        self.target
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
        (writer, offsets.map(|(start, code)| Offsets { start, code }).collect())
    }
}

/// Labels don't count, nor where the routines are in the file.
impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        (self.target, self.version) == (other.target, other.version)
            && self.routines == other.routines
    }
}

impl Eq for Program {}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        isa_common::Sink::display(f, |out| crate::text::print_program(self, out))
    }
}
