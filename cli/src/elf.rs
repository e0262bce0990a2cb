//! The programs in an ELF object, one for each function.

use isa_common::Isa;
use object::read::elf::{ElfFile32, FileHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind};

/// Names can share their bytes, so that a small file could have a huge amount of them.
const NAME_BYTES_PER_BYTE: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum ElfError {
    #[error("this is an ELF file, but {0} programs are read as bare bytes")]
    NotForTarget(&'static str),
    #[error("this is no sound 32-bit little-endian ELF object: {0}")]
    Damaged(#[from] object::Error),
    #[error("this ELF object is for machine {found}, but {target} is machine {expected}")]
    Machine { found: u16, target: &'static str, expected: u16 },
    #[error("this ELF object was compiled for another GPU; use `--target {0}`")]
    Target(&'static str),
    #[error(
        "the names of this ELF object's functions add up to over {NAME_BYTES_PER_BYTE} times its size"
    )]
    Names,
    #[error("function {0:?} lies outside its section, or overlaps another")]
    Misplaced(String),
    #[error("this ELF object has no function symbols")]
    NoFunctions,
}

pub fn is_elf(bytes: &[u8]) -> bool {
    bytes.starts_with(&object::elf::ELFMAG)
}

/// Each function's name and code, in the order of their addresses.
pub fn functions<'a>(isa: &dyn Isa, bytes: &'a [u8]) -> Result<Vec<(&'a str, &'a [u8])>, ElfError> {
    let target = isa.name();
    let expected = isa.elf_machine().ok_or(ElfError::NotForTarget(target))?;
    let file = ElfFile32::<LittleEndian>::parse(bytes)?;
    let found = file.elf_header().e_machine(LittleEndian).0;
    if found != expected {
        return Err(ElfError::Machine { found, target, expected });
    }
    let compiled_for = isa.elf_target(file.elf_header().e_flags(LittleEndian).0);
    if let Some(other) = compiled_for.filter(|other| *other != target) {
        return Err(ElfError::Target(other));
    }
    let mut name_bytes = bytes.len().saturating_mul(NAME_BYTES_PER_BYTE);
    let mut functions = Vec::new();
    for symbol in file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
        let Some(section) = symbol.section_index() else {
            continue;
        };
        let name = symbol.name()?;
        name_bytes = name_bytes.checked_sub(name.len()).ok_or(ElfError::Names)?;
        let code = file.section_by_index(section)?.data_range(symbol.address(), symbol.size())?;
        functions.push((name, code.ok_or_else(|| ElfError::Misplaced(name.into()))?));
    }
    // An alias names the same code again. Any other overlap would let a small file list hugely.
    functions.sort_by_key(|(_, code)| (code.as_ptr(), code.len()));
    functions.dedup_by_key(|(_, code)| code.as_ptr_range());
    match functions.array_windows().find(|[a, b]| a.1.as_ptr_range().end > b.1.as_ptr()) {
        Some([_, (name, _)]) => Err(ElfError::Misplaced((*name).into())),
        None if functions.is_empty() => Err(ElfError::NoFunctions),
        None => Ok(functions),
    }
}
