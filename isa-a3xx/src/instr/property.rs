//! What can be asked of an instruction of any category.

use core::fmt;

use gpu_instr::{u2, u3};

use super::Undecodable;
use crate::op::{Cat0Opc, Cat2Opc, Cat4Opc, Cat5Opc, Cat6Opc, MemForm, Opc, Space};
use crate::word::{Cat0, Cat2, Cat4, Cat5, Cat6, Instr, InstrKind};

/// A flag that waits for results which take an unknown time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sync {
    /// `(ss)`: special functions and local loads.
    Ss,
    /// `(sy)`: textures and other loads.
    Sy,
}

impl Sync {
    pub(crate) const fn awaits(self) -> &'static str {
        match self {
            Self::Ss => "a special function or a local load",
            Self::Sy => "a texture result or a load",
        }
    }
}

impl fmt::Display for Sync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Ss { "(ss)" } else { "(sy)" })
    }
}

/// Evaluates `$then` on the word of categories 1 to 4, which have `repeat`, `ss` and `ul`.
macro_rules! on_alu {
    ($instr:expr, |$word:ident| $then:expr, $($pattern:pat => $otherwise:expr),+) => {
        match $instr.kind() {
            InstrKind::Cat1($word) => $then,
            InstrKind::Cat2($word) => $then,
            InstrKind::Cat3($word) => $then,
            InstrKind::Cat4($word) => $then,
            $($pattern => $otherwise),+
        }
    };
}

/// `defined_opc`: the opcode, if it and the operands that it uses have a meaning.
macro_rules! defined_opc {
    ($($word:ident $category:literal -> $table:ident $(if $operands:ident)?;)*) => {$(
        impl $word {
            #[inline(always)]
            pub(crate) fn defined_opc(self) -> Result<$table, Undecodable> {
                let hole = |number| Undecodable::Opcode { category: $category, number };
                let opc = self.opc().map_err(|number| hole(number.get()))?;
                $($operands(self, opc)?;)?
                Ok(opc)
            }
        }
    )*};
}

defined_opc! {
    Cat0 0 -> Cat0Opc;
    Cat2 2 -> Cat2Opc if alu_operands;
    Cat4 4 -> Cat4Opc if sfu_operand;
    Cat5 5 -> Cat5Opc;
    Cat6 6 -> Cat6Opc;
}

#[inline(always)]
fn alu_operands(word: Cat2, opc: Cat2Opc) -> Result<(), Undecodable> {
    word.src1().defined()?;
    if opc.info().sources == 2 {
        word.src2().defined()?;
    }
    match word.cond() {
        Err(number) if opc.info().compares => Err(Undecodable::Condition(number.get())),
        _ => Ok(()),
    }
}

#[inline(always)]
fn sfu_operand(word: Cat4, _: Cat4Opc) -> Result<(), Undecodable> {
    word.src().defined()
}

impl Instr {
    /// The opcode.
    ///
    /// # Errors
    /// The opcode, or an operand that it uses, is not defined.
    #[doc(alias("instr_opc", "opc_cat"))]
    #[inline(always)]
    pub fn opc(self) -> Result<Opc, Undecodable> {
        match self.kind() {
            InstrKind::Cat0(word) => word.defined_opc().map(Opc::Cat0),
            InstrKind::Cat1(_) => Ok(Opc::Cat1),
            InstrKind::Cat2(word) => word.defined_opc().map(Opc::Cat2),
            InstrKind::Cat3(word) => Ok(Opc::Cat3(word.opc())),
            InstrKind::Cat4(word) => word.defined_opc().map(Opc::Cat4),
            InstrKind::Cat5(word) => word.defined_opc().map(Opc::Cat5),
            InstrKind::Cat6(word) => word.defined_opc().map(Opc::Cat6),
            InstrKind::Unclaimed => Err(Undecodable::Category),
        }
    }

    /// The opcode of a flow instruction.
    #[inline(always)]
    pub fn flow_opc(self) -> Option<Cat0Opc> {
        match self.kind() {
            InstrKind::Cat0(word) => word.opc().ok(),
            _ => None,
        }
    }

    /// For `br`, `jump` and `call`, how many instructions away the target is.
    #[inline(always)]
    pub fn branch_distance(self) -> Option<i16> {
        // One test of both, since a scan for branches can't guess which words are `nop`s.
        let branches = self.cat0().opc().is_ok_and(|opc| opc.info().branches);
        (branches & matches!(self.kind(), InstrKind::Cat0(_))).then_some(self.cat0().immed())
    }

    /// The index of the target, if this is a branch at `index` that doesn't go before the start.
    #[inline(always)]
    pub fn branch_target(self, index: usize) -> Option<usize> {
        index.checked_add_signed(self.branch_distance()?.into())
    }

    /// Whether the next instruction can run after this one.
    pub fn falls_through(self) -> bool {
        self.flow_opc().is_none_or(|opc| opc.info().falls_through)
    }

    /// The flag with which a later instruction waits for this one's result. An ALU result needs
    /// [delay slots](Self::delay_after) instead.
    pub fn result_sync(self) -> Option<Sync> {
        match self.opc().ok()? {
            Opc::Cat4(_) | Opc::Cat6(Cat6Opc::Resinfo) => Some(Sync::Ss),
            Opc::Cat5(_) => Some(Sync::Sy),
            Opc::Cat6(opc) if opc.info().form == MemForm::Load => {
                let is_local = opc.info().space == Some(Space::Local) && opc != Cat6Opc::L2g;
                Some(if is_local { Sync::Ss } else { Sync::Sy })
            }
            _ => None,
        }
    }

    /// `(rptN)`: how many more times it runs. Categories 5 and 6 don't repeat.
    #[inline(always)]
    pub fn repeat(self) -> u8 {
        on_alu!(self, |word| word.repeat().get(), InstrKind::Cat0(word) => word.repeat().get(), _ => 0)
    }

    /// `(ss)`. Categories 5 and 6 have no such bit.
    #[inline(always)]
    pub fn ss(self) -> bool {
        on_alu!(self, |word| word.ss(), InstrKind::Cat0(word) => word.ss(), _ => false)
    }

    /// `(ul)`. Only categories 1 to 4 have this bit.
    #[inline(always)]
    pub fn ul(self) -> bool {
        on_alu!(self, |word| word.ul(), _ => false)
    }

    /// `(sat)`. Only categories 2 to 4 have this bit.
    #[inline(always)]
    pub fn sat(self) -> bool {
        self.saturated() == Some(self)
    }

    /// With `(rptN)`, if the category can hold it.
    pub fn repeated(self, count: u8) -> Option<Self> {
        Some(match self.kind() {
            InstrKind::Cat0(word) => word.with_repeat(u3::new(count)?).into(),
            InstrKind::Cat1(word) => word.with_repeat(u3::new(count)?).into(),
            InstrKind::Cat2(word) => word.with_repeat(u2::new(count)?).into(),
            InstrKind::Cat3(word) => word.with_repeat(u2::new(count)?).into(),
            InstrKind::Cat4(word) => word.with_repeat(u2::new(count)?).into(),
            _ => return None,
        })
    }

    /// With `(ss)`, if the category has it.
    pub fn marked_ss(self) -> Option<Self> {
        on_alu!(self, |word| Some(word.with_ss(true).into()),
            InstrKind::Cat0(word) => Some(word.with_ss(true).into()), _ => None)
    }

    /// With `(ul)`, if the category has it.
    pub fn marked_ul(self) -> Option<Self> {
        on_alu!(self, |word| Some(word.with_ul(true).into()), _ => None)
    }

    /// With `(sat)`, if the category has it.
    #[inline(always)]
    pub fn saturated(self) -> Option<Self> {
        match self.kind() {
            InstrKind::Cat2(word) => Some(word.with_sat(true).into()),
            InstrKind::Cat3(word) => Some(word.with_sat(true).into()),
            InstrKind::Cat4(word) => Some(word.with_sat(true).into()),
            _ => None,
        }
    }
}
