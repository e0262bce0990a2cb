//! One target of each instruction set, and the programs that it is timed on.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use gpu_instr_examples::backend::Backend;
use gpu_instr_examples::front::{self, Shader};

use crate::{Fallible, random};

/// The size of the large generated program.
const LARGE_BYTES: usize = 4_000_000;
/// How many programs of a hundredth of that size are generated.
const MEDIUM_COUNT: u32 = 100;
/// Files with these prefixes are lists of instructions, not compiled programs.
const SYNTHETIC: [&str; 6] = ["sweep", "fdre-", "vector-", "iga-", "xorg-", "damaged"];

/// Decodes a program, and returns what encodes it again.
type Decode = fn(&[u8]) -> Box<dyn Fn()>;

pub struct Family {
    pub target: &'static dyn Backend,
    /// The fastest existing tool at listing.
    pub peer: &'static str,
    pub decode: Decode,
}

pub struct Inputs {
    pub family: Family,
    /// From small to large.
    pub programs: Vec<Vec<u8>>,
    /// Generated, and as large as `large` together.
    pub medium: Vec<Vec<u8>>,
    pub large: Vec<u8>,
    pub large_shader: Shader,
    pub large_statements: u32,
}

macro_rules! family {
    ($isa:ident $target:ident, $peer:literal $(, $unwrap:ident)?) => {
        Family {
            target: &$isa::Target::$target,
            peer: $peer,
            decode: |bytes| {
                let program = $isa::Program::decode($isa::Target::$target, bytes)$(.$unwrap())?;
                Box::new(move || drop(black_box(program.encode())))
            },
        }
    };
}

impl Family {
    pub fn all() -> [Self; 5] {
        [
            family!(isa_a3xx A3xx, "freedreno 2014", unwrap),
            family!(isa_midgard T860, "Mesa"),
            family!(isa_gen Gen8, "Mesa", unwrap),
            family!(isa_r600 Evergreen, "Mesa sb", unwrap),
            family!(isa_visa Tgllp, "GenX_IR", unwrap),
        ]
    }

    pub fn shader(&self, seed: u64, statements: u32) -> Fallible<Shader> {
        let mut shader = front::parse(&random::shader_of(seed, statements))?;
        front::allocate(&mut shader, self.target.registers())?;
        Ok(shader)
    }

    pub fn inputs(self, corpus: Option<&Path>, seed: u64) -> Fallible<Inputs> {
        let mut programs = Vec::new();
        if let Some(corpus) = corpus {
            let name = self.target.name();
            for path in files_in(corpus, name.trim_start_matches("visa-"))? {
                programs.push(std::fs::read(path)?);
            }
        }
        if programs.is_empty() {
            for seed in seed..seed + 100 {
                programs.push(self.target.emit(&self.shader(seed, 10)?)?);
            }
        }
        programs.sort_by_key(Vec::len);

        let probe = self.target.emit(&self.shader(seed, 1000)?)?;
        let large_statements = (LARGE_BYTES * 1000 / probe.len()) as u32;
        let large_shader = self.shader(seed, large_statements)?;
        let large = self.target.emit(&large_shader)?;
        let mut medium = Vec::new();
        for seed in (seed + 1..).take(MEDIUM_COUNT as usize) {
            medium.push(self.target.emit(&self.shader(seed, large_statements / MEDIUM_COUNT)?)?);
        }
        Ok(Inputs { family: self, programs, medium, large, large_shader, large_statements })
    }
}

/// The compiled programs in any folder called `name`.
fn files_in(folder: &Path, name: &str) -> Fallible<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            found.extend(files_in(&entry.path(), name)?);
        } else if folder.ends_with(name)
            && file.ends_with(".bin")
            && !SYNTHETIC.iter().any(|prefix| file.starts_with(prefix))
        {
            found.push(entry.path());
        }
    }
    Ok(found)
}
