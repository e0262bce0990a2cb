//! Spellings that the printer and the parser share.

use isa_common::Text;

use crate::word::{Cat1, Cat5, Comp, REG_A0, Type};

/// A move's rounding, indexed by `pos_inf` and then by `even`.
pub(super) const ROUNDINGS: [[&str; 2]; 2] = [["", "(even)"], ["(pos_infinity)", "(neg_infinity)"]];

/// A move into the address register that has a mnemonic of its own.
pub(super) struct AddressMove {
    pub mnemonic: Text,
    pub dst: &'static str,
    pub comp: Comp,
    pub r#type: Type,
}

pub(super) const ADDRESS_MOVES: [AddressMove; 2] = [
    AddressMove { mnemonic: Text::new("mova"), dst: "a0.x", comp: Comp::X, r#type: Type::S16 },
    AddressMove { mnemonic: Text::new("mova1"), dst: "a1.x", comp: Comp::Y, r#type: Type::U16 },
];

impl AddressMove {
    #[inline(always)]
    pub fn of(word: Cat1) -> Option<&'static Self> {
        if u32::from(word.dst().num()) != REG_A0 || word.dst_rel() {
            return None;
        }
        let parts = (word.dst().comp(), word.src_type(), word.dst_type());
        ADDRESS_MOVES.iter().find(|mova| parts == (mova.comp, mova.r#type, mova.r#type))
    }
}

/// A flag of a texture instruction: its suffix, getter and setter.
pub(super) type TextureFlag = (&'static str, fn(Cat5) -> bool, fn(Cat5, bool) -> Cat5);

/// In the order in which they are printed.
pub(super) const TEXTURE_FLAGS: [TextureFlag; 6] = [
    ("3d", |word| word.is_3d(), Cat5::with_is_3d),
    ("a", |word| word.is_a(), Cat5::with_is_a),
    ("o", |word| word.is_o(), Cat5::with_is_o),
    ("p", |word| word.is_p(), Cat5::with_is_p),
    ("s", |word| word.is_s(), Cat5::with_is_s),
    ("s2en", |word| word.is_s2en(), Cat5::with_is_s2en),
];
