//! A kernel or a function, with its tables.

use alloc::vec::Vec;

use crate::Instr;
use crate::operand::{Addr, Location, Storage, Surface, Var};
use crate::word::{InputClass, InputKind, LabelKind, Type, TypeAlign};

/// An index into a routine's [`Strings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StringId(pub u32);

/// The names that a routine uses. They are bytes in no fixed encoding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strings {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Strings {
    /// The longest string that a file may have, which is the longest that Intel's parser reads.
    pub const MAX_LEN: usize = 4095;

    /// Adds a string.
    pub fn push(&mut self, string: impl AsRef<[u8]>) -> StringId {
        self.bytes.extend_from_slice(string.as_ref());
        self.ends.push(self.bytes.len());
        StringId(u32::try_from(self.ends.len() - 1).unwrap_or(u32::MAX))
    }

    /// The string at an index.
    #[inline]
    pub fn get(&self, id: StringId) -> Option<&[u8]> {
        let index = id.0 as usize;
        let end = *self.ends.get(index)?;
        self.bytes.get(index.checked_sub(1).map_or(0, |before| self.ends[before])..end)
    }

    /// The strings in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        (0..self.ends.len()).map(|index| self.get(StringId(index as u32)).unwrap_or_default())
    }
}

/// A named property of a routine or a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "attribute_info_t")]
pub struct Attribute {
    /// Its name.
    pub name: StringId,
    /// Up to 255 bytes. The name says whether they are a little-endian number or a string.
    pub value: Vec<u8>,
}

impl Attribute {
    /// The value as a number. With no bytes it is 1.
    pub fn number(&self) -> Option<i32> {
        match self.value[..] {
            [] => Some(1),
            [a] => Some(a.cast_signed().into()),
            [a, b] => Some(i16::from_le_bytes([a, b]).into()),
            [a, b, c, d] => Some(i32::from_le_bytes([a, b, c, d])),
            _ => None,
        }
    }
}

/// The declaration of a general variable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "var_info_t")]
pub struct Variable {
    /// Its name.
    pub name: StringId,
    /// The type of its elements, and its alignment.
    pub ty: TypeAlign,
    /// How many elements it has.
    pub elements: u16,
    /// The variable whose bytes it shares, or [`Var::NULL`] if it has its own.
    pub alias: Var,
    /// Its first byte within that variable.
    pub alias_offset: u16,
    /// Obsolete, and 0: 1 meant an alias of a variable at file scope.
    pub alias_scope: u8,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
}

impl Variable {
    /// A variable with bytes of its own.
    pub const fn new(name: StringId, ty: TypeAlign, elements: u16) -> Self {
        Self {
            name,
            ty,
            elements,
            alias: Var::NULL,
            alias_offset: 0,
            alias_scope: 0,
            attributes: Vec::new(),
        }
    }

    /// Its size.
    pub const fn bytes(&self) -> u32 {
        self.elements as u32 * self.ty.ty().bytes()
    }
}

/// The declaration of an address, predicate, sampler or surface variable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "addr_info_t", alias = "pred_info_t", alias = "state_info_t")]
pub struct Decl {
    /// Its name.
    pub name: StringId,
    /// How many elements it has.
    pub elements: u16,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
}

/// The declaration of a label. An instruction gives it its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "label_info_t")]
pub struct LabelDecl {
    /// Its name.
    pub name: StringId,
    /// What it marks, or the byte that means nothing.
    pub kind: Result<LabelKind, u8>,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
}

/// A variable that has its value when a kernel starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "input_info_t")]
pub struct Input {
    /// Which table has the variable, and who fills it.
    pub kind: InputKind,
    /// The variable's number.
    pub id: u32,
    /// Its first byte in the thread's registers.
    pub offset: i16,
    /// Its size in bytes.
    pub size: u16,
}

impl Input {
    /// The variable, unless the kind names no table.
    pub fn storage(&self) -> Option<Storage> {
        let narrow = u16::try_from(self.id).unwrap_or(u16::MAX);
        Some(match self.kind.class().ok()? {
            InputClass::General => Storage::General(Var(self.id)),
            InputClass::Sampler => Storage::Sampler(narrow),
            InputClass::Surface => Storage::Surface(narrow),
        })
    }

    /// An ordinary input, unless the variable is of a kind that can't be one.
    pub fn new(variable: Storage, offset: i16, size: u16) -> Option<Self> {
        let (class, id) = match variable {
            Storage::General(var) => (InputClass::General, var.0),
            Storage::Sampler(id) => (InputClass::Sampler, id.into()),
            Storage::Surface(id) => (InputClass::Surface, id.into()),
            _ => return None,
        };
        Some(Self { kind: InputKind::new().with_class(class), id, offset, size })
    }
}

/// Machine code that was compiled from a kernel, and stored with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "gen_binary_info")]
pub struct GenBinary {
    /// Intel's number for the GPU.
    pub platform: u8,
    /// The code.
    pub code: Vec<u8>,
}

/// Who starts a routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutineKind {
    /// The host.
    Kernel,
    /// Another routine. Intel's writer leaves these fields 0, and states the sizes in the
    /// attributes `ArgSize` and `RetValSize`.
    Function {
        /// Whether other files can call it.
        linkage: u8,
        /// The registers of its arguments.
        input_size: u8,
        /// The registers of its result.
        return_size: u8,
    },
}

impl RoutineKind {
    /// A function as Intel's writer stores one.
    pub const FUNCTION: Self = Self::Function { linkage: 0, input_size: 0, return_size: 0 };
}

/// A kernel or a function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "kernel_format_t")]
pub struct Routine {
    /// Which of the two.
    pub kind: RoutineKind,
    /// Its name in the file's header.
    pub name: Vec<u8>,
    /// Its name among its strings, which Intel's reader ignores.
    pub name_id: StringId,
    /// The names of everything below.
    pub strings: Strings,
    /// The general variables, from [`Var::FIRST`] on.
    pub variables: Vec<Variable>,
    /// The address variables, from 0 on.
    pub addresses: Vec<Decl>,
    /// The predicate variables, from 1 on.
    pub predicates: Vec<Decl>,
    /// The labels, from 0 on.
    pub labels: Vec<LabelDecl>,
    /// The samplers, from 0 on.
    pub samplers: Vec<Decl>,
    /// The surfaces, from [`Surface::FIRST`] on.
    pub surfaces: Vec<Decl>,
    /// A kernel's inputs.
    pub inputs: Vec<Input>,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
    /// Its instructions.
    pub code: Vec<Instr>,
    /// A kernel's machine code, which editing [`code`](Self::code) leaves stale.
    pub gen_binaries: Vec<GenBinary>,
}

impl Routine {
    /// A routine with nothing but its name.
    pub fn new(kind: RoutineKind, name: impl AsRef<[u8]>) -> Self {
        let mut strings = Strings::default();
        Self {
            kind,
            name: name.as_ref().into(),
            name_id: strings.push(name),
            strings,
            variables: Vec::new(),
            addresses: Vec::new(),
            predicates: Vec::new(),
            labels: Vec::new(),
            samplers: Vec::new(),
            surfaces: Vec::new(),
            inputs: Vec::new(),
            attributes: Vec::new(),
            code: Vec::new(),
            gen_binaries: Vec::new(),
        }
    }

    /// Whether it is a kernel.
    pub fn is_kernel(&self) -> bool {
        self.kind == RoutineKind::Kernel
    }

    /// The declaration of a general variable. A predefined one has none.
    #[inline]
    pub fn variable(&self, var: Var) -> Option<&Variable> {
        self.variables.get(var.index()?)
    }

    /// The variable that owns a variable's bytes, and where in it they start.
    pub fn base(&self, mut var: Var) -> (Var, u32) {
        let mut offset = 0u32;
        while let Some(variable) =
            self.variable(var).filter(|v| v.alias != Var::NULL && v.alias < var)
        {
            offset = offset.saturating_add(variable.alias_offset.into());
            var = variable.alias;
        }
        (var, offset)
    }

    /// The type of a general variable's elements, unless there is no such variable.
    pub fn type_of(&self, var: Var) -> Option<Type> {
        self.variable(var).map(|variable| variable.ty.ty()).or(var.predefined().map(|var| var.ty))
    }

    /// The type of a vector operand.
    pub(crate) fn type_at(&self, location: &Location) -> Option<Type> {
        match *location {
            Location::General { var, .. } => self.type_of(var),
            Location::Indirect { ty, .. } | Location::Immediate { ty, .. } => Some(ty.ty()),
            Location::Address { .. } => Some(Type::Uw),
            Location::Predicate(_) => Some(Type::Bool),
            Location::State { .. } => Some(Type::Ud),
        }
    }

    /// The declaration of any variable but a general one.
    pub(crate) fn decl(&self, storage: Storage) -> Option<&Decl> {
        let (table, index) = match storage {
            Storage::General(_) => return None,
            Storage::Address(Addr(id)) | Storage::Indirect(Addr(id)) => (&self.addresses, id),
            Storage::Predicate(id) => (&self.predicates, id.checked_sub(1)?),
            Storage::Sampler(id) => (&self.samplers, id),
            Storage::Surface(id) => (&self.surfaces, id.checked_sub(Surface::FIRST.0.into())?),
        };
        table.get(usize::from(index))
    }

    /// Every declaration but those of general variables, in the order of a listing.
    pub(crate) fn decls(&self) -> impl Iterator<Item = (Storage, &Decl)> {
        fn numbered(
            table: &[Decl],
            first: u16,
            storage: fn(u16) -> Storage,
        ) -> impl Iterator<Item = (Storage, &Decl)> {
            (first..=u16::MAX).map(storage).zip(table)
        }
        numbered(&self.addresses, 0, |id| Storage::Address(Addr(id)))
            .chain(numbered(&self.predicates, 1, Storage::Predicate))
            .chain(numbered(&self.samplers, 0, Storage::Sampler))
            .chain(numbered(&self.surfaces, Surface::FIRST.0.into(), Storage::Surface))
    }

    /// Whether a variable is declared or predefined.
    pub(crate) fn knows(&self, storage: Storage) -> bool {
        match storage {
            Storage::General(var) => self.type_of(var).is_some(),
            Storage::Surface(id) if id < Surface::FIRST.0.into() => true,
            _ => {
                self.decl(storage).is_some() || storage == crate::operand::Sampler::BINDLESS.into()
            }
        }
    }

    /// The size of a declared variable that can be an input.
    pub(crate) fn bytes_of(&self, storage: Storage) -> Option<u32> {
        match storage {
            Storage::General(var) => Some(self.variable(var)?.bytes()),
            _ => Some(u32::from(self.decl(storage)?.elements) * Surface::ELEMENT_BYTES),
        }
    }
}
