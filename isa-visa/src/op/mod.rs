//! The opcode table, which drives reading, writing, printing, parsing and checking.
//!
//! ```
//! use isa_visa::op::{Class, Entry, Group, Op};
//!
//! assert_eq!(Entry::of(0x0c), Some(Entry::Op(Op::Mad)));
//! assert_eq!(Op::Mad.info().class, Class::Arith);
//! assert_eq!(Op::Mad.form().sources(), 3);
//! assert_eq!(Group::LscTyped.by_name("lsc_load_quad"), Some(Op::LscTypedLoadQuad));
//! ```

mod form;
mod forms;
mod lsc;
mod sets;
mod slot;
mod table;

pub use self::form::Form;
pub(crate) use self::form::{Idiom, Item, Piece};
pub(crate) use self::forms::sampler::MIN_MAX_MODES;
pub use self::lsc::{CachingError, LscInfo, LscKind};
pub use self::sets::{Classes, Sizes, Types};
pub use self::slot::{Field, Kind, Part, Presence, Rules, Slot, Spelling, Width};
pub use self::table::Op;

/// The family of an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "ISA_Inst_Type")]
pub enum Class {
    /// Moves and conversions.
    Mov,
    /// Arithmetic.
    Arith,
    /// Bitwise operations and shifts.
    Logic,
    /// `cmp`.
    Compare,
    /// `addr_add`.
    Address,
    /// Control flow of the whole thread.
    Flow,
    /// Control flow of single channels.
    SimdFlow,
    /// Memory through surfaces.
    DataPort,
    /// The sampler.
    Sampler,
    /// Barriers and fences.
    Sync,
    /// Memory through 64-bit addresses.
    Svm,
    /// Memory through the load/store cache.
    Lsc,
    /// The rest.
    Misc,
    /// An opcode that is not in use.
    Reserved,
}

isa_common::table! {
    /// The hardware generations that the rules tell apart, oldest first.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[doc(alias = "TARGET_PLATFORM")]
    pub enum Platform {
        Bdw, "BDW";
        Skl, "SKL";
        Icllp, "ICLLP";
        Tgllp, "TGLLP";
        XeHp, "XeHP_SDV";
        Dg2, "DG2";
        Pvc, "PVC";
        PvcXt, "PVCXT";
    }
}

isa_common::table! {
    /// An opcode whose next byte is a sub-opcode.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Group {
        Va = 0x44, "va";
        VaPlus = 0x4d, "va_skl_plus";
        Svm = 0x4e, "svm";
        LscUntyped = 0x89, "lsc_untyped";
        LscTyped = 0x8a, "lsc_typed";
    }
}

/// A row of the table.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "VISA_INST_Desc", alias = "ISA_SubInst_Desc")]
pub struct Info {
    /// The instruction's first byte.
    pub opcode: u8,
    /// Its second byte, where the opcode is a [`Group`].
    pub sub_opcode: Option<u8>,
    /// Its family.
    pub class: Class,
    /// The first platform that has it.
    pub platform: Platform,
    /// Its operands and its syntax.
    pub form: &'static Form,
    spelled: Option<&'static str>,
}

/// What one of the [`COUNT`](Self::COUNT) opcode numbers stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// Nothing.
    Reserved,
    /// One operation.
    Op(Op),
    /// A table of sub-opcodes.
    Group(Group),
}

const SUB_OPCODES: usize = 32;

static ENTRIES: [Entry; Entry::COUNT] = {
    let mut entries = [Entry::Reserved; Entry::COUNT];
    let mut rest = Op::ALL;
    while let [op, tail @ ..] = rest {
        entries[op.info().opcode as usize] = match op.group() {
            Some(group) => Entry::Group(group),
            None => Entry::Op(*op),
        };
        rest = tail;
    }
    entries
};

impl Entry {
    /// How many opcode numbers there are.
    #[doc(alias = "ISA_NUM_OPCODE")]
    pub const COUNT: usize = 147;

    /// What an opcode stands for, unless it is past the table.
    #[inline]
    pub fn of(opcode: u8) -> Option<Self> {
        ENTRIES.get(usize::from(opcode)).copied()
    }

    /// Its family.
    pub const fn class(self) -> Class {
        match self {
            Self::Reserved => Class::Reserved,
            Self::Op(op) => op.info().class,
            Self::Group(group) => group.class(),
        }
    }

    /// The first platform that has it.
    pub const fn platform(self) -> Platform {
        match self {
            Self::Reserved => Platform::Bdw,
            Self::Op(op) => op.info().platform,
            Self::Group(group) => group.platform(),
        }
    }
}

impl Group {
    /// The operation with this sub-opcode.
    #[doc(alias = "getSubInstDesc")]
    pub fn by_number(self, sub_opcode: u8) -> Option<Op> {
        let table: &[Option<Op>; SUB_OPCODES] = match self {
            Self::Va => const { &Self::Va.table() },
            Self::VaPlus => const { &Self::VaPlus.table() },
            Self::Svm => const { &Self::Svm.table() },
            Self::LscUntyped => const { &Self::LscUntyped.table() },
            Self::LscTyped => const { &Self::LscTyped.table() },
        };
        *table.get(usize::from(sub_opcode))?
    }

    /// The operation with this name. A typed LSC operation's `.tgm` may be left out.
    #[doc(alias = "getSubInstDescByName")]
    pub fn by_name(self, name: &str) -> Option<Op> {
        self.ops().find(|op| op.name() == name || op.name().strip_suffix(".tgm") == Some(name))
    }

    /// Its operations.
    pub fn ops(self) -> impl Iterator<Item = Op> {
        Op::ALL.iter().copied().filter(move |op| op.group() == Some(self))
    }

    const fn class(self) -> Class {
        match self {
            Self::Va | Self::VaPlus => Class::Sampler,
            Self::Svm => Class::Svm,
            Self::LscUntyped | Self::LscTyped => Class::Lsc,
        }
    }

    const fn platform(self) -> Platform {
        match self {
            Self::LscUntyped | Self::LscTyped => Platform::Dg2,
            _ => Platform::Bdw,
        }
    }

    const fn table(self) -> [Option<Op>; SUB_OPCODES] {
        let mut table = [None; SUB_OPCODES];
        let mut rest = Op::ALL;
        while let [op, tail @ ..] = rest {
            if let Some(sub_opcode) = op.info().sub_opcode
                && op.info().opcode == self as u8
            {
                table[sub_opcode as usize] = Some(*op);
            }
            rest = tail;
        }
        table
    }
}

impl Op {
    /// Its operands and its syntax.
    #[inline]
    pub const fn form(self) -> &'static Form {
        self.info().form
    }

    /// The opcode that it shares with others.
    pub const fn group(self) -> Option<Group> {
        let mut rest = Group::ALL;
        while let [group, tail @ ..] = rest {
            if *group as u8 == self.info().opcode {
                return Some(*group);
            }
            rest = tail;
        }
        None
    }

    /// How the text spells it, unless one of its options does.
    #[inline]
    pub(crate) const fn mnemonic(self) -> &'static str {
        match self.info().spelled {
            Some(mnemonic) => mnemonic,
            None => self.name(),
        }
    }
}

const fn op(opcode: u8, class: Class, form: &'static Form) -> Info {
    Info { opcode, sub_opcode: None, class, platform: Platform::Bdw, form, spelled: None }
}

const fn sub(group: Group, sub_opcode: u8, form: &'static Form) -> Info {
    Info {
        sub_opcode: Some(sub_opcode),
        ..op(group as u8, group.class(), form).since(group.platform())
    }
}

impl Info {
    const fn since(mut self, platform: Platform) -> Self {
        self.platform = platform;
        self
    }

    const fn spelled(mut self, mnemonic: &'static str) -> Self {
        self.spelled = Some(mnemonic);
        self
    }
}
