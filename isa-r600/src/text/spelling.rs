//! How the text spells each source selector.

use gpu_instr::u9;
use isa_common::{Text, lookup, texts};

use crate::Target;
use crate::operand::{AluSrc, Chan, Reg, Special, Src, SrcKind};

/// What follows a source's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A channel. The number can be relative.
    Numbered,
    /// A channel.
    Vector,
    /// Nothing.
    Bare,
    /// Nothing, and Mesa has no name for it.
    Unnamed,
    /// The value, and a channel.
    Literal,
    /// The value.
    Direct,
}

#[derive(Clone, Copy)]
// A row of 32 bytes is found with a shift.
#[repr(align(32))]
pub(super) struct Spelling {
    /// The name and the channel of a source that is not relative.
    pub text: Text<16>,
    pub form: Form,
    /// The bits of the source's word that the text may not show.
    pub hidden: AluSrc,
}

impl Spelling {
    /// That of a source which is not read.
    pub const NONE: Self = Self { text: Text::EMPTY, form: Form::Bare, hidden: AluSrc::new() };
}

/// A numbered source's name and number.
pub(super) const fn name_and_number(kind: SrcKind) -> Option<(&'static str, u8)> {
    Some(match kind {
        SrcKind::Gpr(reg) => register(reg),
        SrcKind::Kcache { set, index } => {
            (["KC0", "KC1", "KC2", "KC3"][set.get() as usize], index.get())
        }
        SrcKind::Cfile(index) => ("C", index),
        SrcKind::Param(index) => ("Param", index.get()),
        _ => return None,
    })
}

pub(super) const fn register(reg: Reg) -> (&'static str, u8) {
    match reg.temporary() {
        Some(number) => ("T", number),
        None => ("R", reg.gpr().get()),
    }
}

const fn spell(target: Target, sel: u9) -> Spelling {
    use Special as S;
    let kind = Src::from_word(target, AluSrc::new().with_sel(sel), false).kind();
    let numeric = Text::new("??IMM_").and_number(sel.get() as usize);
    let (text, form) = match (name_and_number(kind), kind) {
        (Some((name, number)), _) => {
            let locked = matches!(kind, SrcKind::Kcache { .. });
            (
                Text::new(name).and_if(locked, "[").and_number(number as usize).and_if(locked, "]"),
                Form::Numbered,
            )
        }
        (_, SrcKind::Literal(_)) => (Text::EMPTY, Form::Literal),
        (_, SrcKind::Special(S::LdsDirectA | S::LdsDirectB)) if !target.since_evergreen() => {
            (numeric, Form::Bare)
        }
        (_, SrcKind::Special(special)) => {
            let form = match special {
                S::LdsOqA | S::LdsOqB | S::LdsOqAPop | S::LdsOqBPop | S::Pv => Form::Vector,
                S::LdsDirectA | S::LdsDirectB => Form::Direct,
                _ if special as u8 > S::SeId as u8 && (special as u8) < S::Zero as u8 => {
                    Form::Unnamed
                }
                _ => Form::Bare,
            };
            (if matches!(form, Form::Unnamed) { numeric } else { Text::new(special.name()) }, form)
        }
        _ => (numeric, Form::Bare),
    };
    let hidden = match form {
        Form::Numbered => AluSrc::new(),
        Form::Vector | Form::Literal => AluSrc::new().with_rel(true),
        Form::Bare | Form::Unnamed | Form::Direct => {
            AluSrc::new().with_rel(true).with_chan(Chan::W)
        }
    };
    let hidden = hidden.with_neg(matches!(kind, SrcKind::Special(S::OneInt)));
    Spelling { text, form, hidden }
}

const SELECTORS: usize = u9::MAX.get() as usize + 1;

/// The spelling of each channel and selector on a class.
type Spellings = [[Spelling; SELECTORS]; 4];

const fn table(target: Target) -> Spellings {
    let names =
        lookup!(SELECTORS, Spelling::NONE, |sel| spell(target, u9::wrapping_new(sel as u16)));
    lookup!(4, names, |chan| lookup!(SELECTORS, Spelling::NONE, |sel| {
        let Spelling { text, form, hidden } = names[sel];
        let has_chan = matches!(form, Form::Numbered | Form::Vector);
        Spelling { text: text.and_if(has_chan, CHANS[chan].as_str()), form, hidden }
    }))
}

pub(super) const CHANS: &[Text<2>; 4] =
    &texts!(4, |chan| Text::new(".").and(Chan::ALL[chan].name()));

#[inline(always)]
pub(super) fn spelling(target: Target, src: AluSrc) -> &'static Spelling {
    static OLD: Spellings = table(Target::R700);
    static NEW: Spellings = table(Target::Evergreen);
    let table = if target.since_evergreen() { &NEW } else { &OLD };
    &table[src.chan() as usize][usize::from(src.sel())]
}
